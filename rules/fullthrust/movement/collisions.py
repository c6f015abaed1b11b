"""What a move can run into: asteroids and planets."""

from collections.abc import Sequence
from math import dist
from typing import Literal

from rules.battle.agenda import Reactable, Step
from rules.battle.awards import wreck
from rules.battle.decisions import ReactionOption
from rules.battle.maps.map_view import Body, Point
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.movement.events import CollisionRolled
from rules.fullthrust.movement.meteors_and_dust import dice_against
from rules.fullthrust.officers.reaction_effects import Dodge
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.geometry import TOLERANCE, ahead, in_the_way, passes_within
from rules.fullthrust.table.orbit_and_landing import on_ring
from rules.fullthrust.table.positions import BattleTable, Position, table_of_ship
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.towing import towed_by
from rules.officers.actions import ActionCost

CLEARANCE = 0.5
_LARGEST_OF_SIZE = (2, 6)


def drifted(body: Body) -> Body:
    return body.replace(at=ahead(body.at, body.course, body.velocity)) if body.velocity else body


def struck(bodies: Sequence[Body], path: Sequence[Point]) -> list[Body]:
    """The bodies, as they stand before they drift, that a ship on this path would meet.

    A moving one threatens only a ship that it sweeps before that moves, or that ends inside it.
    """
    moving = [
        body
        for body in bodies
        if body.velocity and body.solid
        if passes_within((body.at, drifted(body).at), path[0], body.diameter / 2)
        or in_the_way([drifted(body)], path[-1:])
    ]
    return [*in_the_way([body for body in bodies if not body.velocity], path), *moving]


def clear_of(bodies: Sequence[Body], at: Point, course: float) -> Point:
    """Nothing could fire on a ship inside a body, so it stops just outside.

    From the very centre it backs out along its course. The bodies are as they stand before they drift.
    """
    for body in in_the_way([drifted(body) for body in bodies], [at]):
        outward = at if dist(at, body.at) > TOLERANCE else ahead(body.at, course, -1)
        return on_ring(body, outward, body.diameter / 2 + CLEARANCE)
    return at


def avoiding_number(velocity: int, thrust: int) -> int:
    """The d6 score that steers clear: 1 or less is safe, and 7 or more is fatal."""
    return velocity - thrust


def collision_warning(campaign: Campaign, ship: Ship, path: Sequence[Point], velocity: int) -> str | None:
    bodies = struck(table_of_ship(campaign, ship).bodies, path)
    if bodies and (need := avoiding_number(velocity, move_limits(campaign, ship).thrust)) > 1:
        return f"it runs into {bodies[0].name}, and " + (f"needs {need}+ to survive" if need < 7 else "cannot survive")
    return None


def meteor_warning(campaign: Campaign, ship: Ship, path: Sequence[Point], velocity: int) -> str | None:
    swarms = [body for body in table_of_ship(campaign, ship).bodies if body.sort == "swarm"]
    return _dice_warning(swarms, path, velocity)


def _dice_warning(bodies: Sequence[Body], path: Sequence[Point], velocity: int) -> str | None:
    for body in bodies:
        if dice := dice_against(body, path, velocity):
            return f"{body.name} will throw {count(dice, 'die', 'dice')} at it"
    return None


def warning_for(campaign: Campaign, ship: Ship, path: Sequence[Point], velocity: int) -> str | None:
    battle_table = table_of_ship(campaign, ship)
    if collision := collision_warning(campaign, ship, path, velocity):
        return collision
    if bodies := in_the_way([drifted(body) for body in battle_table.bodies], path[-1:]):
        return f"that is inside {bodies[0].name}, so it stops just outside"
    if damage := _dice_warning(battle_table.bodies, path, velocity):
        return damage
    return None if battle_table.edges.hold(path[-1]) else "that is off the table"


class SteerClear(Step):
    """The ships that have just moved roll to miss what lay in their paths. A tow shares its tug's fate."""

    kind: Literal["steer-clear"] = "steer-clear"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        bodies = draft.get(BattleTable, draft.battle or 0).bodies
        doomed: list[int] = []
        chances = []
        for ship in (draft.get(Ship, id) for id in self.ships):
            position = draft.get(Position, ship.id)
            need = avoiding_number(position.velocity, move_limits(draft, ship).thrust)
            steers = need > 1 and not position.orbit and not position.towed_by
            draft.update(position, at=clear_of(bodies, position.at, position.course))
            for body in struck(bodies, position.path) if steers else ():
                expose(draft, ship)
                if not _clears(draft, ship, body, need):
                    chances.append(_chance_to_dodge(ship, body, key=str(len(doomed))))
                    doomed.append(ship.id)
        return [Crash(ships=tuple(doomed), chances=tuple(chances))]


def _clears(draft: Draft, ship: Ship, body: Body, need: int) -> bool:
    die = draft.dice.die(f"collision: {ship.name}") if need <= 6 else None
    draft.emit(CollisionRolled(ship=ship.ref, body=body.name, need=need, die=die))
    return die is not None and die >= need


def _chance_to_dodge(ship: Ship, body: Body, key: str) -> ReactionOption:
    return ReactionOption(
        bill=ActionCost(ship=ship.id, action="dodge", size=sum(body.diameter > most for most in _LARGEST_OF_SIZE)),
        key=key,
        subject=body.name,
        reaction=Dodge(body=body.name),
        advised=True,
    )


class Crash(Reactable):
    kind: Literal["crash"] = "crash"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for n, id in enumerate(self.ships):
            if str(n) not in self.taken and (ship := draft.get(Ship, id)).active:
                for lost in (ship, *towed_by(draft, ship)):
                    wreck(draft, lost, exploded=False, by=None)
        return ()
