"""One ship's aims this turn: its target, the range that it wants, its part in the objective, or to withdraw."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Literal

from rules.battle.battle import Battle
from rules.battle.maps.hexes import distance
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.orders.intents import Intent
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.ai.fleet import Combatant, FleetPicture
from rules.fasa.ai.weapons import past_shield
from rules.fasa.movement.helm import CLOSE
from rules.fasa.phases import PHASES, Phases
from rules.fasa.power.state import Power

Tactic = Literal["charge", "stand-off", "picket", "line"]
"""A globe's: alone and stronger, alone and weaker, the smaller in company, and the larger."""
BOLDNESS = 1.25
"""How much more damage done counts than damage taken, so that equals fight."""
CRIPPLED = 0.25
"""Of its superstructure."""
HOPELESS = 0.25
"""Of the enemy's strength."""
EVEN = 0.85
"""Of the enemy's strength: a globe with less is outgunned."""
RELIED_ON = 0.8
"""Of the fire that its friends could make."""
OUTRANGED = 0.2
"""How much more of its fire a target must keep at the present range for a ship to hurry in."""
CRUISING = 5
"""Hexes a turn."""
PACES = {"hold": 3, "bombard": 4}
"""The least hexes a turn towards a place."""
RANGES = (CLOSE, 4, 6, 8, 11, 14, 17, 20)


@dataclass(frozen=True)
class FasaSituation:
    view: View
    ship: Ship
    fleet: FleetPicture

    @cached_property
    def target(self) -> Combatant:
        return self.fleet.targets[self.ship.id]

    @cached_property
    def own(self) -> Combatant:
        return self.fleet.friends[self.ship.id]

    @cached_property
    def power(self) -> Power:
        return self.view.get(Power, self.ship.id)

    @cached_property
    def phases(self) -> Phases:
        return self.view.get(Phases, self.ship.battle or 0)

    @cached_property
    def gap(self) -> int:
        return distance(self.own.position.at, self.target.position.at)

    @cached_property
    def friends_fire(self) -> float:
        """What its friends are expected to do to its target."""
        return max(0, self.fleet.fire_on.get(self.target.id, 0) - self.fleet.fire_of(self.own, self.target)) * RELIED_ON

    @cached_property
    def tactic(self) -> Tactic | None:
        smallest, largest = self.fleet.globe_sizes
        if not self.own.globe or (smallest == largest and not self.fleet.all_globes):
            return None
        if smallest < largest:
            return "picket" if self.own.fasa_ship.design.superstructure < largest else "line"
        return "charge" if self.fleet.odds >= EVEN else "stand-off"

    @cached_property
    def range(self) -> int:
        """At which it gains most on its target. A globe that stands off fires from as far as it can still do harm."""
        own, target = self.own, self.target
        if self.tactic in ("charge", "picket") or target.position.hidden or self.chases:
            return CLOSE
        if self.tactic == "stand-off":
            return max(hexes for hexes in RANGES if own.fire_at(hexes) >= own.fire_at(CLOSE) / 4)

        ships = max(1, self.fleet.odds * target.strength / own.strength)

        def gain(hexes: int) -> float:
            done = past_shield(own.fire_at(hexes) * ships, target.shields[1]) / target.toughness
            return BOLDNESS * done - past_shield(target.fire_at(hexes), own.shields[1]) / own.toughness / ships

        return max((hexes for hexes in RANGES if own.fire_at(hexes) >= own.fire_at(CLOSE) / 2), key=gain)

    @cached_property
    def goal(self) -> Goal | None:
        """The place that it is to go to."""
        goals = (goal for goal in self.fleet.goals if goal.place and self.ship.id in goal.ships)
        return max(goals, key=lambda goal: (goal.wins, goal.worth), default=None)

    @cached_property
    def gap_allowed(self) -> float:
        """From its goal as this turn ends. It hurries only to a place that scores each turn."""
        if self.goal is None:
            return 0
        gap, battle = self.goal.gap(self.own.position.at), self.view.get(Battle, self.ship.battle or 0)
        turns = max(1, last_turn(self.view, battle) - battle.turn + 1)
        pace = max(PACES.get(self.goal.do, CLOSE), ceil(gap / turns))
        return max(0, gap - pace * (PHASES - self.phases.phase) / PHASES)

    @cached_property
    def chases(self) -> bool:
        """The objective turns on its target, which is getting away."""
        ends = self.fleet.tracks[self.target.id][-1].at
        return self.target.id in self.fleet.wanted and distance(self.own.position.at, ends) >= max(self.gap, CRUISING)

    @cached_property
    def outranged(self) -> bool:
        """At this range its target keeps far more of its fire than it does, so it should close quickly."""
        own, theirs = (each.fire_at(self.gap) / (1 + each.fire_at(self.range)) for each in (self.own, self.target))
        return self.gap > self.range and theirs > own + OUTRANGED

    @cached_property
    def hurries(self) -> bool:
        return self.tactic != "picket" and (self.chases or self.outranged)

    @cached_property
    def withdraws(self) -> bool:
        """With nothing left to fight with, or badly hurt in a lost battle. It must be able to get away."""
        fasa_ship, design = self.own.fasa_ship, self.own.fasa_ship.design
        if self.goal or not fasa_ship.can_manoeuvre:
            return False
        if fasa_ship.top_speed < CRUISING:
            return False
        if all(fasa_ship.state_of(mount) == "inoperable" for mount in design.mounts if mount.module != "edt"):
            return True
        left = fasa_ship.superstructure / design.superstructure
        return left <= 2 * CRIPPLED and self.fleet.odds < HOPELESS and not self.fleet.goals

    @cached_property
    def shelters(self) -> bool:
        """A crippled ship leaves the close fighting to its friends."""
        fasa_ship = self.own.fasa_ship
        return len(self.fleet.friends) > 1 and fasa_ship.superstructure <= CRIPPLED * fasa_ship.design.superstructure

    @cached_property
    def to_goal(self) -> Intent | None:
        return Intent(goal="go-to", place=self.goal.place) if self.goal else None

    @cached_property
    def intent(self) -> Intent:
        """To break off, or else make for its goal, or else keep its range."""
        if self.withdraws:
            return Intent(goal="break-off")
        return self.to_goal or self.keeping(self.range)

    def keeping(self, hexes: int) -> Intent:
        if hexes == CLOSE:
            return Intent(goal="close-on", ship=self.target.id)
        return Intent(goal="keep-from", ship=self.target.id, distance=hexes)
