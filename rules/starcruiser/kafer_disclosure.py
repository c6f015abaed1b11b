"""How the Kafers woke, which is told once a refereed battle is over."""

from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.battle.disclosure import Disclosure
from rules.core.draft import Draft
from rules.core.events import Ref
from rules.core.model import Frozen
from rules.starcruiser.ship import StarCruiserShip, WakingRoll


class Waking(Frozen):
    ship: Ref
    rolls: tuple[WakingRoll, ...]
    cq: int
    """As the battle ended."""
    lost_on: int | None = None


class WakingDisclosed(Disclosure):
    kind: Literal["waking-disclosed"] = "waking-disclosed"
    crews: tuple[Waking, ...]


def disclose_waking(draft: Draft, battle: Battle) -> None:
    crews = []
    for ship in ships_in(draft, battle):
        if (sc_ship := draft.get(StarCruiserShip, ship.id)).design.kafer:
            lost_on = None if ship.afloat else ship.fell_on_turn
            crews.append(Waking(ship=ship.ref, rolls=sc_ship.rolls, cq=sc_ship.cq, lost_on=lost_on))
            draft.update(sc_ship, rolls=())
    if crews:
        draft.emit(WakingDisclosed(crews=tuple(crews)))
