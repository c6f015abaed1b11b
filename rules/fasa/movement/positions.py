"""Where each ship is in a refereed battle, and where its enemies believe it to be."""

from heapq import nsmallest
from typing import Literal, Self

from rules.battle.approach.deployment import Deployable
from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import Hex, axial
from rules.battle.teams import team_of
from rules.core.model import Record
from rules.core.state import View
from rules.fasa.movement.geometry import Pose


class FasaPosition(Record):
    """The id is the ship's."""

    kind: Literal["fasa-position"] = "fasa-position"
    team: tuple[int, ...]
    """The sides that always know where it is."""
    at: Hex
    course: int
    trail: tuple[Hex, ...] = ()
    """The hexes that it has left in its latest turn."""
    came_from: Hex | None = None
    """Where it began its latest phase, if it moved."""
    hidden: bool = False
    """It is cloaked, so other sides have only `seen`."""
    seen: tuple[Hex, int] | None = None
    """The hex and course that other sides know, while it is hidden or has deployed in secret."""
    breached: tuple[int, ...] = ()
    """The shields that fire has passed since they were last raised."""
    deployable: Deployable | None = None

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.course)

    def shown_to(self, side: int | None) -> Self:
        if side in self.team or not (self.seen or self.deployable):
            return self
        at, course = self.seen or self.pose
        return self.replace(at=at, course=course, trail=(), came_from=None, seen=None, deployable=None)


class KnownEnemies:
    """The enemy ships that are still fighting, where one side believes them to be."""

    def __init__(self, view: View, battle: int) -> None:
        team = team_of(view, battle, view.side or 0)
        ids = (ship.id for ship in ships_in(view, view.get(Battle, battle)) if ship.active and ship.side not in team)
        self.by_id = {position.id: position for position in view.each(FasaPosition, ids)}
        self._places = {
            hidden: [(*axial(each.at), id) for id, each in self.by_id.items() if hidden in (None, each.hidden)]
            for hidden in (None, False, True)
        }

    def nearest(self, at: Hex, most: int = 1, hidden: bool | None = None) -> list[FasaPosition]:
        """`hidden` keeps to those that are cloaked, or to those that are not."""
        x, y = axial(at)
        ranked = [(abs(a - x) + abs(b - y) + abs(a - x + b - y), id) for a, b, id in self._places[hidden]]
        return [self.by_id[id] for _, id in nsmallest(most, ranked)]


def known_enemies(view: View, battle: int | None) -> KnownEnemies:
    return view.cached(KnownEnemies, battle or 0)
