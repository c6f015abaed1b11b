"""What an emergency heading change does to the ship that makes it."""

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.charts.charts import charts_of
from rules.fasa.damage import damage_superstructure, tally
from rules.fasa.events import HeadingForced
from rules.fasa.ship import FasaShip

USUAL_CHARTS = "G/H"
TO_HIT = 1
"""Lost from its shots in that phase."""


def stress_of(campaign: Campaign, fasa_ship: FasaShip, speed: int) -> tuple[int, int]:
    """The warp power and the superstructure that it costs, with so many movement points in the turn."""
    letters, charts = fasa_ship.design.stress or USUAL_CHARTS, charts_of(campaign)
    share = 1 + ("tune-turning" in fasa_ship.prepared)
    warp, superstructure = (charts.stress_damage(letter, speed) // share for letter in (letters[0], letters[-1]))
    return min(fasa_ship.warp, warp), superstructure


def suffer_stress(draft: Draft, ship: Ship, speed: int) -> None:
    fasa_ship = draft.get(FasaShip, ship.id)
    warp, superstructure = stress_of(draft, fasa_ship, speed)
    draft.update(fasa_ship, warp_lost=fasa_ship.warp_lost + warp)
    draft.emit(HeadingForced(ship=ship.ref, warp=warp, superstructure=superstructure))
    damage_superstructure(draft, ship, superstructure, None)
    tally(draft, ship)
