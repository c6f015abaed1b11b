"""How the admiral spends its officers' actions: each where it saves or takes the most, or else it is kept."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest, nsmallest
from math import dist

from rules.fullthrust.ai.fire_plan import FirePlan
from rules.fullthrust.ai.situation import Situation
from rules.fullthrust.ai.strength import boxes_left, through, toughness
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.screens import MOST_REINFORCED
from rules.officers.actions import ActionCost
from rules.officers.officer import Officer, aboard

PRICE_OF_AN_ACTION = 0.14
"""The share of the best enemy ship's worth that an action must bring, if its officer could hail with it later."""
SPECIALISTS_PRICE = 0.45
"""An officer who cannot hail has fewer uses for one."""
TARGETS_WEIGHED = 6
HAILS_WEIGHED = 8
WORTH_REINFORCING = 7
"""The firepower that another screen level must absorb, for each action that it costs."""


class Spending:
    def __init__(self, situation: Situation, plan: FirePlan) -> None:
        self._situation, self._plan = situation, plan
        best = max((situation.worths[enemy.ship.id] for enemy in situation.enemies), default=0)
        self._price = PRICE_OF_AN_ACTION * best * min(1, situation.turns_left / 3)
        self._incoming = self._expected_fire()
        self._hails = {enemy.ship.id: self._hail(enemy) for enemy in situation.enemies}
        self._hails = dict(nlargest(HAILS_WEIGHED, self._hails.items(), key=lambda hail: hail[1][1]))
        self._hailed: Counter[int] = Counter()

    def _expected_fire(self) -> dict[int, float]:
        """By ship, the beams' damage that it must expect if it is fired on at all.

        An enemy is likelier to fire at a target the nearer that comes to being its best.
        """
        situation = self._situation
        incoming: dict[int, float] = defaultdict(float)
        for enemy in situation.enemies:
            near = nsmallest(
                TARGETS_WEIGHED, situation.friends, key=lambda own: dist(enemy.position.at, own.position.at)
            )
            damage = {
                own.ship.id: sum(shot.expected for shot in enemy.shots(own.ship) if shot.battery.weapon.screened)
                for own in near
            }
            appeal = {own.ship.id: damage[own.ship.id] * self._appeal(own) for own in near}
            if best := max(appeal.values(), default=0):
                for id, each in appeal.items():
                    incoming[id] += damage[id] * (0.3 + 0.6 * (each / best) ** 2)
        return incoming

    def _appeal(self, own: FireSolver) -> float:
        return (own.ship.points + 1 + self._situation.mission.stakes[own.ship.id]) / boxes_left(own)

    def _hail(self, enemy: FireSolver) -> tuple[float, float]:
        """Should a hail be made after this turn's fire: its chance of success, and the points that it may expect."""
        id, rows = enemy.ship.id, len(enemy.ft_ship.design.rows)
        chances = self._plan.prospects[id].rows(self._plan.damage.get(id, 0))
        if (made := sum(chance for filled, chance in chances.items() if filled)) < 0.15:
            return 0, 0
        worth, now = self._situation.worths[id], enemy.ft_ship.rows_filled
        strikes = {filled: chance * filled / 6 / made for filled, chance in chances.items()}
        left = {filled: worth * (rows - filled + 0.5) / (rows - now + 0.5) for filled in chances}
        return sum(strikes.values()), sum(strikes[filled] * left[filled] for filled in chances)

    def spends(self, solver: FireSolver) -> Iterator[OrderedAction]:
        crew = [officer for officer in aboard(self._situation.view, solver.ship.id) if officer.on_duty]
        screens, spent = solver.ft_ship.screens, Counter[tuple[str, int, int | None]]()
        for officer in sorted(crew, key=lambda officer: _price(officer, "hail") is not None):
            left = officer.actions
            if not self._situation.battle.joined:
                for action in self._preparations(solver, officer, screens):
                    if (price := _price(officer, action)) and price <= left:
                        left, screens = left - price, screens + (action == "reinforce-shields")
                        yield OrderedAction(action=action, officer=officer.id)
            while best := self._best_use(solver, officer, left, screens):
                action, target = best
                left, screens = left - (_price(officer, action) or 0), screens + (action == "boost-shields")
                self._hailed.update([target] if target else [])
                spent[action, officer.id, target] += 1
        for (action, payer, target), times in spent.items():
            yield OrderedAction(action=action, officer=payer, ship=target, times=times)

    def _preparations(self, solver: FireSolver, officer: Officer, screens: int) -> Sequence[str]:
        specialist = _price(officer, "hail") is None
        if screens >= MOST_REINFORCED:
            return ["upgrade-battery"] * specialist
        absorbs = toughness(solver) * (through(screens) / through(screens + 1) - 1)
        worth_it = absorbs >= WORTH_REINFORCING * (_price(officer, "reinforce-shields") or 0)
        return ["reinforce-shields"] * (worth_it or specialist) + ["upgrade-battery"] * specialist

    def _best_use(self, solver: FireSolver, officer: Officer, left: int, screens: int) -> tuple[str, int | None] | None:
        """A ship that may not live to use its actions spends them more freely."""
        situation, id = self._situation, solver.ship.id
        incoming, boxes = self._incoming[id], boxes_left(solver)
        floor = self._price * (1 if _price(officer, "hail") else SPECIALISTS_PRICE)
        floor *= max(0.4, 1 - 0.6 * incoming / boxes)
        uses: dict[tuple[str, int | None], float] = {}
        if incoming and through(screens) and not solver.ft_ship.screens_down:
            now, boosted = (
                incoming * through(level) / through(solver.ft_ship.screens) for level in (screens, screens + 1)
            )
            saved = min(now, 1.3 * boxes) - min(boosted, 1.3 * boxes)
            uses["boost-shields", None] = saved * situation.worth_of_a_box(solver)
        if beams := [shot for shot in self._plan.shots.get(id, ()) if shot.battery.boosts]:
            shot = beams[0]
            prospect, damage = self._plan.prospects[shot.target], self._plan.damage[shot.target]
            uses["boost-shot", None] = prospect.worth(damage + shot.expected / shot.dice) - prospect.worth(damage)
        for target, (chance, worth) in self._hails.items():
            if self._hailed[target] and situation.view.options.hail_limit == "row":
                continue
            # A hail costs nothing once its target has struck, but another target would have had it a turn sooner.
            uses["hail", target] = worth * (0.6 + 0.4 * (1 - chance) ** self._hailed[target])
        gains = {
            use: worth / price for use, worth in uses.items() if (price := _price(officer, use[0])) and price <= left
        }
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > floor else None


def _price(officer: Officer, action: str) -> int | None:
    return ActionCost(ship=officer.ship or 0, action=action).price(officer)
