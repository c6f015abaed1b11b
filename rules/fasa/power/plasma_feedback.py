"""The damage that unfired plasma does to its own ship."""

from rules.core.state import Campaign
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import in_force, rule_for
from rules.fasa.power.charges import damage_of
from rules.fasa.power.state import Charge
from rules.fasa.ship import FasaShip


def feedback(campaign: Campaign, fasa_ship: FasaShip, mount: Mount, charge: Charge) -> int:
    """What a charged weapon does to its own ship when it is hit."""
    if mount.is_plasma and in_force(campaign.options, "plasma_feedback"):
        return 2 * damage_of(campaign, fasa_ship, mount, charge, 1)
    doubled = rule_for(campaign.options, mount) if charge.mode == "double" else None
    return {"spiral_wave": charge.left, "pulse_disruptor": charge.shot}.get(doubled or "", 0)
