"""The fire that a ship would give and take along one course."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle.maps.hexes import distance
from rules.fasa.ai.fleet import AT_THE_CLOAKED, OBJECTIVE_WEIGHT
from rules.fasa.ai.situation import BOLDNESS, FasaSituation
from rules.fasa.ai.weapons import RatedWeapon, past_shield
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.movement.geometry import Pose, Sight, sight

FRONT = 2
"""The forward shield."""
SOONER, SOONER_TO_KILL = 0.04, 0.15
"""What a shot gains for each phase earlier, since its firer may not last and its target may not reply."""
SURPRISE = 0.25
"""The chance that an enemy's fire falls on a side next to the one foreseen."""
SHORT_RANGE = 4
"""Within this range, a small move changes the side that is struck."""
PASSED_OVER = 0.5
"""The chance that the enemy fires at a ship that is not the nearest."""


@dataclass
class SideThreat:
    """To one shield."""

    likely: float = 0
    possible: float = 0

    def through(self, shield: float) -> float:
        usual = past_shield(self.likely, shield)
        return usual + SURPRISE * (past_shield(self.likely + self.possible, shield) - usual) if self.possible else usual


class Exchange:
    """`poses` are the ship's in each phase to come. A globe's threats are told as if its primary were shield 2."""

    def __init__(self, situation: FasaSituation, weapons: Sequence[RatedWeapon], poses: Sequence[Pose]) -> None:
        self.situation, self.poses, target = situation, poses, situation.target
        track = situation.fleet.tracks[target.id]
        self.sights = [sight(pose, theirs.at) for pose, theirs in zip(poses, track, strict=True)]
        shields = [
            max(target.shields[side - 1] for side in sight(theirs, pose.at).shields)
            for pose, theirs in zip(poses, track, strict=True)
        ]
        shots = [[self._shot(weapon, n, seen) for n, seen in enumerate(self.sights)] for weapon in weapons]
        volleys = [sum(each[n] for each in shots) for n in range(len(poses))]
        deadly = situation.friends_fire + max(volleys) > target.toughness * 0.75
        sooner = SOONER_TO_KILL if deadly else SOONER
        self.best = max(range(len(poses)), key=lambda n: self._passing(volleys[n], shields[n]) * (1 - sooner * n))
        self.shield = shields[self.best]
        self.shots: dict[RatedWeapon, tuple[float, Sight]] = {}
        """What each weapon would do at full power: in the best phase, or else in its own best."""
        for weapon, each in zip(weapons, shots, strict=True):
            n = self.best if each[self.best] else each.index(max(each))
            self.shots[weapon] = each[n], self.sights[n]
        self.threats = {side: SideThreat() for side in SIDES}
        self.danger = PASSED_OVER
        self._weigh_threats()

    def _shot(self, weapon: RatedWeapon, n: int, seen: Sight) -> float:
        first = self.situation.phases.phase + n == 0
        if (weapon.rule == "heavy_phaser" and first) or (weapon.rule == "pulse_torpedo" and not first):
            return 0
        return weapon.at(seen.distance) if weapon.bears(seen) else 0

    def _passing(self, damage: float, shield: float) -> float:
        return past_shield(self.situation.friends_fire + damage, shield) - past_shield(
            self.situation.friends_fire, shield
        )

    def worth_of(self, damage: float) -> float:
        """Of so much fire at its target, in points of damage to itself."""
        own, target = self.situation.own, self.situation.target
        ratio = min(1.6, max(0.8, target.strength / target.toughness * own.toughness / own.strength))
        wanted = (1 + OBJECTIVE_WEIGHT) / 2 if target.id in self.situation.fleet.wanted else 1
        seen = AT_THE_CLOAKED if target.position.hidden else 1
        return BOLDNESS * ratio * wanted * seen * self._passing(damage, self.shield)

    def loss(self, shields: Sequence[float]) -> float:
        """Fire that may fall on either of two sides counts once."""
        likely = sum(threat.likely for threat in self.threats.values())
        counted = likely + SURPRISE * sum(threat.possible for threat in self.threats.values())
        loss = sum(self.threats[side].through(shields[side - 1]) for side in SIDES)
        return self.danger * loss * likely / counted if counted else 0

    @property
    def primary(self) -> int:
        """For a globe: the side that faces the nearest enemy in the first phase."""
        fleet, pose = self.situation.fleet, self.poses[0]
        at = min((fleet.tracks[enemy.id][0].at for enemy in fleet.near[self.situation.ship.id]), key=self._from_start)
        return max(sight(pose, at).shields, key=self.situation.own.fasa_ship.can_raise)

    def _from_start(self, at: tuple[int, int]) -> int:
        return distance(self.poses[0].at, at)

    def _weigh_threats(self) -> None:
        fleet, own = self.situation.fleet, self.situation.own
        enemies, turns = fleet.near[own.id], [0] * len(self.poses)
        sights = [[sight(p, t.at) for p, t in zip(self.poses, fleet.tracks[e.id], strict=True)] for e in enemies]
        if own.globe:
            turns = [FRONT - min(each, key=lambda seen: seen.distance).shields[0] for each in zip(*sights, strict=True)]
        for enemy, seen in zip(enemies, sights, strict=True):
            n = min(range(len(seen)), key=lambda n: seen[n].distance)
            hexes = seen[n].distance
            if not (most := enemy.fire_at(max(0, hexes - 1))):
                continue
            damage = (most + enemy.fire_at(hexes, sight(fleet.tracks[enemy.id][n], self.poses[n].at).arc)) / 2
            sides = [[(side + t - 1) % 6 + 1 for side in each.shields] for each, t in zip(seen, turns, strict=True)]
            struck = max(sides[n], key=lambda side: (own.globe or own.fasa_ship.can_raise(side), side == FRONT))
            self.threats[struck].likely += damage
            others = {side for each in sides for side in each}
            for side in (others | set(flanks(struck)) if hexes <= SHORT_RANGE or enemy.position.hidden else others) - {
                struck
            }:
                self.threats[side].possible += damage
            if fleet.foe_of[enemy.id] == own.id or own.position.breached:
                self.danger = 1
