"""A side's picture of the battle: each ship's strength, where each enemy is going, and who is to fire at whom."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nsmallest
from math import sqrt
from statistics import fmean

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import Hex, axial, distance
from rules.battle.objectives.goals import goals_for
from rules.battle.teams import team_of
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.ai.weapons import RatedWeapon, firepower, rated_weapons
from rules.fasa.arcs import SIDES
from rules.fasa.charts.charts import charts_of
from rules.fasa.house_rules import has_kinshaya_shields
from rules.fasa.movement.geometry import Pose, sight
from rules.fasa.movement.helm import CLOSE, Waypoint, steer
from rules.fasa.movement.plot import FORWARD, path_of
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.options import FasaOptions
from rules.fasa.phases import PHASES, Phases
from rules.fasa.ship import FasaShip

ENEMIES_WEIGHED = 5
"""How many of the nearest enemies each ship takes into account."""
IN_WEAPONS, IN_SHIELD = 0.65, 0.22
"""The shares of an enemy's power that are expected in its weapons, and in its front shield."""
SHIELD_SHARES = (0.65, 1, 0.65, 0.25, 0.15, 0.25)
"""What each shield is expected to hold, as a share of the front one."""
USUAL_SHIELD = 10
USUAL_SPEED = 3
USUAL_RANGE = 6
HITS_A_POINT = 2
"""Damage through the shield for each point of superstructure, since about half falls on systems."""
AT_THE_CLOAKED = 0.4
"""What is left of fire at a ship that was cloaked, and may stay so."""
OBJECTIVE_WEIGHT = 2
"""How much more an enemy is worth when the objective turns on it."""


@dataclass(frozen=True, eq=False)
class Combatant:
    """What all can see of a ship."""

    id: int
    fasa_ship: FasaShip
    position: FasaPosition
    weapons: tuple[RatedWeapon, ...]
    in_weapons: int
    globe: bool
    shields: tuple[float, ...]
    """As expected, with any armour."""
    strength: float

    def fire_at(self, hexes: int, arc: str | None = None) -> float:
        return firepower(self.weapons, self.in_weapons, hexes, arc)

    @property
    def toughness(self) -> float:
        return HITS_A_POINT * self.fasa_ship.superstructure + self.shields[1]


def _combatant(view: View, ship: Ship, mid_turn: bool) -> Combatant:
    fasa_ship, position = view.get(FasaShip, ship.id), view.get(FasaPosition, ship.id)
    design, power = fasa_ship.design, fasa_ship.engine_power
    weapons, globe = rated_weapons(view.options, charts_of(view), fasa_ship), has_kinshaya_shields(view.options, design)
    front = min(design.shield_max, IN_SHIELD * power * design.shield_ratio)
    down = position.breached if mid_turn and view.options.of(FasaOptions).shield_refresh == "turn" else ()
    shields = tuple(
        front * (1 if globe else share) * (fasa_ship.can_raise(side) and side not in down) + armour
        for side, share, armour in zip(SIDES, SHIELD_SHARES, fasa_ship.armour, strict=True)
    )
    in_weapons = round(IN_WEAPONS * power)
    strength = sqrt(
        (1 + firepower(weapons, in_weapons, USUAL_RANGE)) * (HITS_A_POINT * fasa_ship.superstructure + front)
    )
    return Combatant(ship.id, fasa_ship, position, weapons, in_weapons, globe, shields, strength)


def _nearest(ships: Sequence[Combatant], others: Sequence[Combatant], most: int) -> dict[int, list[Combatant]]:
    places = [(*axial(other.position.at), n) for n, other in enumerate(others)]

    def nearest_to(at: Hex) -> list[Combatant]:
        x, y = axial(at)
        ranked = [(abs(a - x) + abs(b - y) + abs(a - x + b - y), n) for a, b, n in places]
        return [others[n] for _, n in nsmallest(most, ranked)]

    return {ship.id: nearest_to(ship.position.at) for ship in ships}


def _track(enemy: Combatant, foe: Hex, phases: Phases) -> tuple[Pose, ...]:
    """In each phase to come. It keeps its speed, and closes on its nearest foe unless it is heading elsewhere."""
    position, known = enemy.position, phases.tick > 0 and not enemy.position.hidden
    speed = len(position.trail) * PHASES // (phases.phase or PHASES) if known else USUAL_SPEED
    passing = speed > USUAL_SPEED - 1 and sight(position.pose, foe).arc != "f"
    speed, poses = max(1, speed) * enemy.fasa_ship.can_manoeuvre, [position.pose]
    for phase in range(phases.phase, PHASES):
        points = (speed * (phase + 1) + 1) // PHASES - (speed * phase + 1) // PHASES
        steps = FORWARD * points if passing else steer(poses[-1], points, Waypoint(foe, CLOSE))
        poses.append(path_of(poses[-1], steps)[-1])
    return tuple(poses[1:])


class FleetPicture:
    """Worked out once for all of a side's ships. Allies count as friends. `together` shares out targets."""

    def __init__(self, view: View, battle_id: int, together: bool) -> None:
        battle, phases = view.get(Battle, battle_id), view.get(Phases, battle_id)
        team, ships = team_of(view, battle_id, view.side or 0), [ship for ship in ships_in(view, battle) if ship.active]
        friends, enemies = (
            [_combatant(view, ship, phases.phase > 0) for ship in ships if (ship.side in team) == ours]
            for ours in (True, False)
        )
        self.friends = {friend.id: friend for friend in friends}
        self.goals = goals_for(view, battle, view.side or 0)
        self.odds = sum(each.strength for each in friends) / max(1, sum(each.strength for each in enemies))
        globes = [friend.fasa_ship.design.superstructure for friend in friends if friend.globe]
        self.globe_sizes = min(globes, default=0), max(globes, default=0)
        self.all_globes = len(globes) == len(friends)
        self.near, foes = _nearest(friends, enemies, ENEMIES_WEIGHED), _nearest(enemies, friends, 1)
        self.foe_of = {id: nearest[0].id for id, nearest in foes.items() if nearest}
        self.tracks = {each.id: _track(each, foes[each.id][0].position.at, phases) for each in enemies if friends}
        theirs = (goal for side in battle.sides if side not in team for goal in goals_for(view, battle, side))
        self.wanted = {id for goal in self.goals if goal.do == "attack" for id in goal.ships}
        self.wanted |= {id for goal in theirs if goal.do in ("leave", "land") for id in goal.ships}
        self.targets: dict[int, Combatant] = {}
        self.fire_on: dict[int, float] = defaultdict(float)
        """What the fleet is expected to do to each target."""
        if together:
            self._share_out_targets(friends)
        else:
            self._take_the_nearest(friends)
        ranges = grouped(self.targets, lambda id: self.targets[id].id)
        self.line = {
            target: fmean(distance(self.friends[id].position.at, self.tracks[target][-1].at) for id in ids)
            for target, ids in ranges.items()
        }
        """For each target, the usual range of the ships that are to fire at it, were they to stay where they are."""

    def fire_of(self, friend: Combatant, enemy: Combatant) -> float:
        hexes = min(distance(friend.position.at, pose.at) for pose in self.tracks[enemy.id])
        return friend.fire_at(max(0, hexes - CLOSE)) * (AT_THE_CLOAKED if enemy.position.hidden else 1)

    def _take_the_nearest(self, friends: Sequence[Combatant]) -> None:
        for friend in (friend for friend in friends if self.near[friend.id]):
            target = min(self.near[friend.id], key=lambda enemy: (enemy.id not in self.wanted, enemy.position.hidden))
            self.targets[friend.id] = target
            self.fire_on[target.id] += self.fire_of(friend, target)

    def _share_out_targets(self, friends: Sequence[Combatant]) -> None:
        """Together on the enemy whose loss is nearest and matters most, until it has enough coming."""
        fire = {(each.id, enemy.id): self.fire_of(each, enemy) for each in friends for enemy in self.near[each.id]}
        in_all: dict[int, float] = defaultdict(float)
        for (_, id), damage in fire.items():
            in_all[id] += damage

        def appeal(friend: Combatant, enemy: Combatant) -> float:
            worth = enemy.strength / enemy.toughness * (OBJECTIVE_WEIGHT if enemy.id in self.wanted else 1)
            together = (1 + in_all[enemy.id] + self.fire_on[enemy.id]) / (1 + enemy.shields[1] + USUAL_SHIELD)
            spare = 0.05 if self.fire_on[enemy.id] > 1.3 * enemy.toughness else 1
            return (1 + fire[friend.id, enemy.id]) * worth * together**2 * spare

        for friend in (friend for friend in friends if self.near[friend.id]):
            near = self.near[friend.id]
            if not any(fire[friend.id, enemy.id] for enemy in near):
                near = [min(near, key=lambda enemy: enemy.id not in self.wanted)]
            target = self.targets[friend.id] = max(near, key=lambda enemy: appeal(friend, enemy))
            self.fire_on[target.id] += fire[friend.id, target.id]
