"""Scripted Full Thrust opponents, each with one plan, for `tests.duels`.

All but `hold` fire, launch and spend actions as the computer's captain does: on one target until it is doomed, with
screens boosted and cripples hailed. They steer with the helmsman that carries out players' intents. None gives up.
"""

from math import dist

from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.ai.mission import move_for
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.fire.allocation import TargetValue
from rules.fullthrust.orders.validation import nearest_legal
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.movement import Move
from rules.fullthrust.table.restrictions import move_limits

BANDS = (12, 24, 36)


class Script(Captain):
    @classmethod
    def play(cls, entry, ships):
        for ship, order in list(cls(entry.view, entry.call).orders(ships)):
            entry.set_order(ship, nearest_legal(entry.draft, entry.call, ship, order.tidied()))

    def _should_leave(self, gunner):
        return False

    def _move(self, gunner):
        move = self.steer(gunner, Helmsman(self._view, gunner.ship)) if self._enemies else None
        return move or super()._move(gunner)

    def prey(self):
        """The same for the whole fleet: near it, and soon destroyed."""

        def appeal(enemy):
            away = sum(own.distance(enemy.ship) for own in self._situation.friends) / len(self._situation.friends)
            return TargetValue.of(enemy.ship, enemy.ft_ship).worth(0) / (12 + away)

        return max(self._situation.enemies, key=appeal).ship


def hold(entry, ships):
    """No orders: every ship holds its course and fires at will."""


class Park(Script):
    """Stop, and turn on the spot to face where the enemy will be."""

    def steer(self, gunner, helmsman):
        here = gunner.position
        coming = min(
            (e.position.motion.holding_on() for e in self._situation.enemies), key=lambda at: dist(at, here.at)
        )
        turn = 0 if here.velocity else round(bearing(here.at, here.facing, coming) / 30)
        return move_limits(self._view, gunner.ship).nearest(Move(turn=turn, change=-here.velocity))


class Close(Script):
    """The whole fleet closes on one ship."""

    def steer(self, gunner, helmsman):
        return helmsman.close_on(self.prey())


class StandOff(Script):
    """Just inside the range band in which the fleet's fire most outweighs the enemy's; of equals, the furthest."""

    def steer(self, gunner, helmsman):
        situation = self._situation
        nearest = min(situation.enemies, key=lambda enemy: gunner.distance(enemy.ship))

        def fire(fleet, target, band):
            return sum(situation.guns(each, target).table(0)[0][band - 1] for each in fleet)

        prey = situation.ships[self.prey().id]
        mark = max(situation.friends, key=lambda own: TargetValue.of(own.ship, own.ft_ship).worth(0))
        bands = [band for band in BANDS if band <= max(gunner.reach, BANDS[0])]
        best = max(bands, key=lambda b: (fire(situation.friends, prey, b) - fire(situation.enemies, mark, b), b))
        return helmsman.keep_off(nearest.ship, best - 2)


class Rush(Script):
    """Straight for the objective. In a plain fight, that is the enemy's costliest ship."""

    def steer(self, gunner, helmsman):
        mission = self._situation.mission
        if goal := mission.destination(gunner.ship):
            return move_for(goal, helmsman)
        targets = (each.ship for each in mission.quarry or self._situation.enemies)
        return helmsman.close_on(max(targets, key=lambda ship: ship.points))


PANEL = {
    "hold": hold,
    "park and pivot": Park.play,
    "close and concentrate": Close.play,
    "stand off": StandOff.play,
    "rush the objective": Rush.play,
}
