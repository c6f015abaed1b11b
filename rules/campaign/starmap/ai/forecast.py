"""How `admiral` chooses where to go: it guesses many times at the enemy's moves, and takes the best answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from rules.campaign.starmap.ai.aims import CaptainsAims
from rules.campaign.starmap.ai.estimate import Estimate
from rules.campaign.starmap.ai.groups import TaskGroup, merged
from rules.campaign.starmap.setup.seeded_choices import SeededChoices
from rules.core.grouping import grouped

GUESSES = 12
MOST_PASSES = 4
MOST_GROUPS = 8
"""Into which the ships in one system are split."""
MOST_MOVES = 400
"""With more than these to choose among, it does as `captain` would, so that the week turns without delay."""
STRAYS = 0.35
"""The chance that an enemy fleet does not do as `captain` would in its place, and goes anywhere."""
WEEKS_HELD = 3
"""For which a system is expected to pay, once taken."""
WORTH_OF_A_POINT = 0.02
"""Of a ship's strength, in victory points for each week that is left."""
LOSSES = 0.4
"""The strength that each point of an enemy's destroys in a battle."""
PULL = 0.002
"""How much it counts for each point of strength to be near what is worth having."""
OWN_PULL = 0.3
"""The part of it that its own systems have."""
FADE = 0.5
"""The part of that which is left with each further lane."""
Moves = defaultdict[tuple[str, str], int]
"""The strength that goes from one system to the next, or stays."""
Plan = dict[TaskGroup, str]
"""Where each group ends the week."""


def _moves_in(plan: Plan) -> Moves:
    moves: Moves = defaultdict(int)
    for group, system in plan.items():
        moves[group.system, system] += round(group.strength)
    return moves


class AdmiralsAims:
    def __init__(self, estimate: Estimate, garrisons: Mapping[str, float]) -> None:
        self._estimate, self._garrisons = estimate, garrisons
        self._guesses: list[Moves] = []
        self._pull = {name: self._pull_at(name) for name in estimate.systems}
        self._average = cache(self._averaged)

    def choose(self, groups: Sequence[TaskGroup]) -> Iterator[tuple[TaskGroup, str]]:
        """It improves on two plans, to stand still and to do as `captain` would, and takes the better."""
        estimate, groups = self._estimate, list(merged(groups, MOST_GROUPS))
        usual = CaptainsAims(estimate, self._garrisons).choose(groups)
        if sum(len(estimate.systems[group.system].lanes) + 1 for group in groups) > MOST_MOVES:
            return usual
        ours: defaultdict[str, float] = defaultdict(float, self._garrisons)
        for group in groups:
            ours[group.system] += group.strength
        chance = SeededChoices(f"{estimate.random('guesses')}:{estimate.random('more guesses')}")
        self._guesses = [self._guess(ours, chance) for _ in range(GUESSES)]
        plans = (
            {group: group.system for group in groups},
            {group: next(iter(estimate.routes[group.system][aim]), aim) for group, aim in usual},
        )
        return iter(max(map(self._improved, plans), key=self._worth).items())

    def _improved(self, plan: Plan) -> Plan:
        """By whichever change gains, of one ship's move or of several to one system."""
        estimate = self._estimate
        aims = sorted(estimate.systems.keys() - estimate.contested, key=lambda name: (estimate.random(name), name))
        for _ in range(MOST_PASSES):
            before = plan
            for aim in aims:
                plan = plan | dict.fromkeys(self._best_to_send(plan, aim), aim)
            if plan == before:
                break
        return plan

    def _worth(self, plan: Plan) -> float:
        moves = _moves_in(plan)
        placing = sum(group.strength * self._pull[aim] for group, aim in plan.items())
        return placing + sum(self._prospect(name, moves) for name in self._estimate.systems)

    def _best_to_send(self, plan: Plan, aim: str) -> list[TaskGroup]:
        """It adds ships one by one, even at a loss, since a fleet may win where its first ship would not."""
        moves = _moves_in(plan)
        near = [group for group in plan if plan[group] != aim and self._estimate.distance(group.system, aim) <= 1]

        def shift(group: TaskGroup, old: str, new: str) -> None:
            moves[group.system, old] -= round(group.strength)
            moves[group.system, new] += round(group.strength)

        def gain(group: TaskGroup) -> float:
            changed = dict.fromkeys((group.system, plan[group], aim))
            before = sum(self._prospect(name, moves) for name in changed)
            shift(group, plan[group], aim)
            after = sum(self._prospect(name, moves) for name in changed)
            shift(group, aim, plan[group])
            return after - before + group.strength * (self._pull[aim] - self._pull[plan[group]])

        force: list[TaskGroup] = []
        total, best, size = 0.0, 1e-6, 0
        while near:
            near.remove(group := max(near, key=gain))
            total += gain(group)
            force.append(group)
            shift(group, plan[group], aim)
            if total > best:
                best, size = total, len(force)
        return force[:size]

    def _guess(self, ours: Mapping[str, float], chance: SeededChoices) -> Moves:
        estimate = self._estimate
        moves: Moves = defaultdict(int)
        for side, fleets in grouped(estimate.fleets, lambda fleet: fleet.side).items():
            places = [chance.pick(fleet.places) for fleet in fleets]
            groups = [TaskGroup(at, each) for at, fleet in zip(places, fleets, strict=True) for each in fleet.strengths]
            theirs = estimate.as_the_enemy(side, ours, lambda _: chance.fraction())
            strays = {at: chance.pick((at, *estimate.systems[at].lanes)) for at in places if chance.fraction() < STRAYS}
            for group, aim in CaptainsAims(theirs, {}).choose(list(merged(groups, MOST_GROUPS))):
                way = (group.system,) if group.system in estimate.contested else estimate.routes[group.system][aim]
                moves[group.system, strays.get(group.system, way[0] if way else aim)] += round(group.strength)
        return moves

    def _prospect(self, name: str, moves: Moves) -> float:
        lanes = tuple((end, moves[end, name], moves[name, end]) for end in self._estimate.systems[name].lanes)
        return self._average(name, moves[name, name], lanes)

    def _averaged(self, name: str, staying: int, lanes: Sequence[tuple[str, int, int]]) -> float:
        """What comes of a system and of the ships that leave it, in victory points: ours less the enemy's.

        Each lane has its far end, and our strength that comes from there and that goes there.
        """
        estimate, total = self._estimate, 0.0
        at_stake = name in estimate.held or name not in estimate.at_peace
        prize = estimate.value(name) * min(WEEKS_HELD, estimate.moves_left) * at_stake
        unvisited = 1 if name in estimate.held else -1 if estimate.holders[name] else 0
        for theirs in self._guesses:
            own, enemy = staying + self._garrisons.get(name, 0), theirs[name, name]
            for end, coming, going in lanes:
                own += 0 if theirs[name, end] else coming
                enemy += 0 if going else theirs[end, name]
                total += self._exchange(going, theirs[end, name])
            if own or enemy:
                total += prize * (own**3 - enemy**3) / (own**3 + enemy**3) + self._exchange(own, enemy)
                total += estimate.look(name) if own else 0
            else:
                total += prize * unvisited
        return total / len(self._guesses)

    def _exchange(self, own: float, enemy: float) -> float:
        """What the enemy's losses in a battle are worth, less ours."""
        return WORTH_OF_A_POINT * self._estimate.moves_left * (min(enemy, LOSSES * own) - min(own, LOSSES * enemy))

    def _pull_at(self, name: str) -> float:
        estimate = self._estimate
        return PULL * sum(
            estimate.value(aim) * (OWN_PULL if aim in estimate.held else 1) * FADE ** len(route)
            for aim, route in estimate.routes[name].items()
            if (aim in estimate.held or aim not in estimate.at_peace) and len(route) < estimate.moves_left
        )
