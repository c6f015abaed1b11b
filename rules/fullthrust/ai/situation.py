"""The battle as one side sees it: who is where, what each ship is worth, and how much to risk."""

from collections.abc import Mapping
from functools import cached_property

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.score import DAMAGE_SHARE, exact_score
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.orders.calls import CallForOrders
from rules.battle.teams import team_of
from rules.core.state import View
from rules.fullthrust.ai.guns import Guns
from rules.fullthrust.ai.mission import Mission
from rules.fullthrust.ai.strength import boxes_left, firepower, strength
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.positions import Position, on_the_table

BEATEN = 0.3
"""The share of the enemy's strength at which a fleet that is losing gives up."""


class Situation:
    def __init__(self, view: View, call: CallForOrders) -> None:
        self.view, self.call = view, call
        self.battle = view.get(Battle, call.battle)
        self.ships = {ship.id: FireSolver(view, ship) for ship in on_the_table(view, self.battle)}
        self.team = team_of(view, call.battle, view.side or 0)
        self.friends = [each for each in self.ships.values() if each.ship.side in self.team]
        self.enemies = [each for each in self.ships.values() if each.ship.side not in self.team]
        self.turns_left = last_turn(view, self.battle) - self.battle.turn
        """After this one."""
        self.mission = Mission(view, self.battle, self.ships)
        self._guns: dict[tuple[int, int], Guns] = {}

    def guns(self, solver: FireSolver, target: FireSolver) -> Guns:
        if (key := (solver.ship.id, target.ship.id)) not in self._guns:
            self._guns[key] = Guns(solver, target.ft_ship)
        return self._guns[key]

    @cached_property
    def lead(self) -> float:
        """In the score, over the best of the other teams."""
        scores = exact_score(self.view, self.battle)
        teams = {side: team_of(self.view, self.battle.id, side) for side in scores}
        totals = {side: sum(scores.get(ally, 0) for ally in team) for side, team in teams.items()}
        return totals[self.view.side or 0] - max((totals[side] for side in totals if side not in self.team), default=0)

    @cached_property
    def odds(self) -> float:
        """Our strength over the enemy's."""
        return (strength(self.friends) + 0.01) / (strength(self.enemies) + 0.01)

    @cached_property
    def beaten(self) -> bool:
        """Not before it has been fired on, or with too little time left to get away."""
        ours = (ship.id for ship in ships_in(self.view, self.battle) if ship.side == self.view.side)
        fired_on = any(position.attackers for position in self.view.each(Position, ours))
        return fired_on and self.turns_left > 1 and self.odds < BEATEN and self.lead < 0

    @cached_property
    def worths(self) -> Mapping[int, float]:
        """In points, by ship: partly what is left to score, and partly the harm that it can still do."""
        powers = {id: firepower(each) for id, each in self.ships.items()}
        price = sum(each.ship.points + 1 for each in self.ships.values()) / max(1, sum(powers.values()))
        for_guns = 0.65 * min(1, self.turns_left / 3)
        return {
            id: for_guns * price * powers[id] + (1 - for_guns) * _unscored(each) + self.mission.stakes[id]
            for id, each in self.ships.items()
        }

    def worth_of_a_box(self, ship: FireSolver) -> float:
        return self.worths[ship.ship.id] / boxes_left(ship)


def _unscored(each: FireSolver) -> float:
    return (each.ship.points + 1) * (1 - DAMAGE_SHARE * each.ft_ship.damage / each.ft_ship.design.hull)
