"""A weapon's charge: firing it, holding it over, and what it does to its own ship."""

from collections.abc import Iterator

from rules.core.options import Options
from rules.core.state import Campaign
from rules.fasa.charts.charts import charts_of
from rules.fasa.commands import SealedRefusal
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import rule_for
from rules.fasa.phases import Phases
from rules.fasa.power.state import Charge, Power
from rules.fasa.ship import FasaShip

EPB_HEXES_A_POWER = 8
KEPT_ARMED = ("disruptor_missile", "plasma_missile")


def discharge(options: Options, power: Power, mount: Mount, phases: Phases) -> tuple[Power, Charge]:
    """The ship's power after one shot, and the charge as it was before."""
    charge, rule = power.charge(mount.tag), rule_for(options, mount)
    if charge is None:
        if (mount.tag, phases.turn) in power.locked:
            raise SealedRefusal(f"{mount.tag} is locked for turn {phases.turn}, after a double charge.")
        raise SealedRefusal(f"{mount.tag} has no charge: it was not armed in turn {phases.turn}, or has lost it.")
    if not mount.takes_any_power and charge.left < charge.power:
        raise SealedRefusal(f"{mount.tag} has been drained to {charge.left} of the {charge.power} power that it needs.")
    if rule == "spiral_wave" and charge.fired_at == phases.tick:
        raise SealedRefusal(f"{mount.tag} has fired in phase {phases.phase}. Its second shot needs another phase.")
    if rule == "spiral_wave" and charge.fired_at is not None:
        power = power.replace(locked=(*power.locked, (mount.tag, phases.turn + 1)))
    return power.with_charge(charge.replace(left=charge.left - charge.shot, fired_at=phases.tick)), charge


def damage_of(campaign: Campaign, fasa_ship: FasaShip, mount: Mount, charge: Charge, distance: int) -> int:
    """For an EDT, its drain. A repaired weapon of fixed cost does half."""
    if mount.takes_any_power and not mount.damage:
        damage = charge.shot + mount.bonus_at(distance)
        capped = charge.mode == "double" and rule_for(campaign.options, mount) == "spiral_wave"
        return min(damage, mount.power) if capped else damage
    damage = charts_of(campaign).plasma_damage(mount.table, distance) if mount.table else mount.damage
    return damage // 2 if fasa_ship.state_of(mount) == "repaired" and not mount.takes_any_power else damage


def is_held(options: Options, mount: Mount, charge: Charge, turn: int) -> bool:
    """Whether it outlasts this turn."""
    rule = rule_for(options, mount)
    if rule == "spiral_wave":
        return charge.mode == "double" and charge.turn == turn
    return rule in KEPT_ARMED and charge.left == charge.power


def backlashes(options: Options, fasa_ship: FasaShip, power: Power) -> Iterator[tuple[Charge, int, int]]:
    """Each double charge of a spiral wave, the turn at whose end it decays if unfired, and the damage then."""
    for charge in power.charges:
        if charge.mode == "double" and rule_for(options, fasa_ship.design.mount(charge.tag)) == "spiral_wave":
            yield charge, charge.turn + 1, max(1, charge.left // 3)
