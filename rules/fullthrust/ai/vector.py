"""What the computer's searches try under vector movement, where a ship can point one way and travel another."""

from collections.abc import Iterator
from functools import lru_cache
from math import hypot

from rules.battle.maps.map_view import Point
from rules.fullthrust.table.geometry import ahead, bearing
from rules.fullthrust.table.movement import Motion, Move, Thrust
from rules.fullthrust.table.vector_movement import STILL, VectorMovement, burn_of, vector_move


@lru_cache(maxsize=1024)
def worth_weighing(helm: VectorMovement) -> list[Move]:
    """No burn, half or all of it, or just enough to stop; the gentlest first."""
    burns = {0, helm.thrust // 2, helm.thrust, min(helm.thrust, helm.velocity)}
    return sorted((move for move in helm.moves() if burn_of(move) in burns), key=lambda move: move.effort)


def bow_on(helm: VectorMovement, start: Motion, way: float, speed: float | None = None) -> Move:
    """It faces this way. Given a speed in that direction, it burns or pushes astern to come nearer to it."""
    turn = (round(way) - start.facing + 5) % 12 - 5 if helm.thrusters else 0
    (east, north), (x, y) = ahead(STILL, start.facing + turn, 1), ahead(STILL, start.course, start.velocity)
    more = 0 if speed is None or helm.locked else round(speed - x * east - y * north)
    astern = min(-more, helm.thrusters - bool(turn))
    return vector_move(turn, max(0, min(helm.thrust, more)), _push_astern(astern))


@lru_cache(maxsize=64)
def _push_astern(size: int) -> Thrust | None:
    return Thrust(word="PR", size=size) if size > 0 else None


def making_for(helm: VectorMovement, start: Motion, goal: Point, speed: float) -> Move:
    """Bow on, unless it is so far from travelling that way at this speed that it must turn its drive to mend it."""
    way = bearing(start.holding_on(), 12, goal) / 30
    wanted, move = ahead(STILL, way, speed), bow_on(helm, start, way, speed)
    end = helm.fly(start, move).end
    return helm.towards(start, wanted) if hypot(*ahead(wanted, end.course, -end.velocity)) > helm.thrust else move


def ways_on(helm: VectorMovement, start: Motion, way: int, hurry: bool) -> Iterator[Move]:
    """Second moves, for a ship whose business lies this way: brake, or face it and drift, close or hang back."""
    yield helm.towards(start, STILL)
    yield bow_on(helm, start, way, 0)
    yield bow_on(helm, start, way, start.velocity + helm.thrust // 2)
    if hurry:
        yield helm.towards(start, ahead(STILL, way, start.velocity + helm.thrust))


def stopping_point(helm: VectorMovement, end: Motion) -> Point:
    excess = max(0, end.velocity - helm.thrust)
    return ahead(end.at, end.course, excess**2 / (2 * max(1, helm.thrust)) + excess / 2)
