"""With sensors on, the designs and sheets that someone may not read, although their view holds them."""

from rules.campaign.fleet.designs import design_named
from rules.core.model import Record
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign, Design
from rules.core.state import View
from rules.fullthrust.ship import FullThrustShip, Scan


def unscanned(view: View) -> list[Record]:
    """The sheets whose systems the reader has yet to scan, and while there are any, the designs that they could be.

    That is every design brought by a stranger and not yet seen, since to hide only those in use would name them.
    """
    ft_ships = view.all(FullThrustShip)
    hidden = [ft_ship for ft_ship in ft_ships if ft_ship.known < Scan.SYSTEMS]
    seen = {ft_ship.design.name for ft_ship in ft_ships if ft_ship.known >= Scan.SYSTEMS}
    ours = {view.user, *(player.id for player in view.players(view.side or 0))}
    theirs = (each for each in view.all(CampaignDesign) if each.brought_by not in ours and each.design.name not in seen)
    return [*hidden, *theirs] if hidden else []


def design_to_read(view: View, typed: str) -> Design:
    design = design_named(view, typed)
    if any(isinstance(record, CampaignDesign) and record.design == design for record in unscanned(view)):
        raise Refusal(f"Sensors are on, so {design.name} is hidden until you scan such a ship or the battle ends.")
    return design
