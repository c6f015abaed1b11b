"""With sensors on, the designs and ships' records that someone may not read, although their view holds them."""

from rules.campaign.fleet.designs import design_named
from rules.campaign.games import GAMES
from rules.core.model import Record
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign, Design, Ship
from rules.core.state import View


def unscanned(view: View) -> list[Record]:
    """The ships whose systems the reader has yet to scan, and while there are any, the designs that they could be.

    That is every design brought by a stranger and not yet seen, since to hide only those in use would name them.
    """
    hidden = [record for game in GAMES.values() for record in game.unscanned(view)]
    ids = {record.id for record in hidden}
    seen = {ship.design for ship in view.all(Ship) if ship.id not in ids}
    ours = {view.user, *(player.id for player in view.players(view.side or 0))}
    theirs = (each for each in view.all(CampaignDesign) if each.brought_by not in ours and each.design.name not in seen)
    return [*hidden, *theirs] if hidden else []


def design_to_read(view: View, typed: str) -> Design:
    design = design_named(view, typed)
    if any(isinstance(record, CampaignDesign) and record.design == design for record in unscanned(view)):
        raise Refusal(f"Sensors are on, so {design.name} is hidden until you scan such a ship or the battle ends.")
    return design
