"""What a ship's weapons can reach, and what they may expect to do there."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import dist

from rules.core.english import listed
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.defences.registry import defences_of, defended
from rules.fullthrust.defences.stealth import MOST_STEALTH, PASSIVE, stealth_level
from rules.fullthrust.fire.fire_arcs import AFT, arc_to
from rules.fullthrust.fire.turrets import arcs_of, turret_of
from rules.fullthrust.ship import BREACH, FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity, screens_against
from rules.fullthrust.table.geometry import TOLERANCE, bearing, in_the_way, within
from rules.fullthrust.table.positions import Position, is_surface_base, table_of_ship
from rules.fullthrust.table.restrictions import only_returns_fire
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import Score, ShotConditions, Weapon

WORTH_OF_A_SYSTEM = 3
"""In boxes of damage, for weighing a needle beam against other fire."""
UNAIMED = (0, "", None)


@dataclass(frozen=True)
class Battery:
    tag: str
    weapon: Weapon
    grade: int
    arcs: tuple[str, ...]
    """Never aft, whatever the mount covers."""
    one_shot: bool
    boosts: bool = False
    needs_fire_control: bool = True
    defends: bool = False
    """Whether its row makes it point defence too."""
    turret: str = ""

    @property
    def source(self) -> str:
        """Batteries with one source are one shot between them."""
        return "" if self.weapon.pooled else self.tag

    def dice(self, aim: ShotConditions) -> int:
        return max(0, self.weapon.dice(aim, self.grade) - aim.fewer_dice)


def one_of_each_source(batteries: Iterable[Battery]) -> list[Battery]:
    first: dict[str, Battery] = {}
    for battery in batteries:
        first.setdefault(battery.source, battery)
    return [*first.values()]


@dataclass(frozen=True)
class Shot:
    battery: Battery
    target: int
    aim: ShotConditions
    dice: int
    system: str | None = None

    @property
    def channel(self) -> tuple[int, str, str | None]:
        """Each channel in use takes one fire control, but for `UNAIMED`."""
        weapon = self.battery.weapon
        system = self.system if weapon.aims_at_systems else None
        return (self.target, weapon.channel, system) if self.battery.needs_fire_control else UNAIMED

    @property
    def expected(self) -> float:
        return self.dice * expected_of_a_die(self.battery.weapon, self.aim)


def expected_of_a_die(weapon: Weapon, aim: ShotConditions) -> float:
    return _expected(weapon, aim.rounded())


@lru_cache(maxsize=8192)
def _expected(weapon: Weapon, aim: ShotConditions) -> float:
    def worth(score: Score) -> float:
        return score.damage + score.knocks_out * WORTH_OF_A_SYSTEM + score.marks * weapon.worth_of_a_mark

    first = weapon.chances(aim)
    later = weapon.chances(weapon.rerolled(aim)) if any(score.again for _, score in first) else ()
    reroll = sum(chance * worth(score) for chance, score in later) / (1 - sum(p * score.again for p, score in later))
    return sum(
        chance * (worth(score) - aim.buried * (score.soft + len(score.piercing)) + score.again * reroll)
        for chance, score in first
    )


class FireSolver:
    """One ship's weapons as they stand."""

    def __init__(self, campaign: Campaign, ship: Ship) -> None:
        self.campaign = campaign
        self.ship = ship
        self.ft_ship = campaign.get(FullThrustShip, ship.id)
        self.position = campaign.get(Position, ship.id)
        self.ground = ground_of(campaign, ship)
        self.firecons = self.ft_ship.fire_controls
        self.modifier = bool(self.ft_ship.active("marksman")) - len(self.ft_ship.active(BREACH))

    @cached_property
    def batteries(self) -> list[Battery]:
        ft_ship, virus = self.ft_ship, bool(self.ft_ship.active("virus-attack"))
        return [
            Battery(
                s.tag,
                weapon,
                ft_ship.beam_class(s),
                arcs_of(ft_ship, s),
                s.spec.one_shot,
                bool(s.spec.boosted_by),
                s.spec.needs_fire_control,
                bool(s.spec.point_defence),
                turret_of(s),
            )
            for s in ft_ship.working()
            if s.type in WEAPONS
            and not (virus and ft_ship.beam_class(s) == 1)
            and (weapon := WEAPONS[s.type].mounted(ft_ship, s))
        ]

    @cached_property
    def reach(self) -> float:
        return max((b.weapon.reach(self.ft_ship.design.edition, b.grade) for b in self.batteries), default=0)

    @cached_property
    def is_passive(self) -> bool:
        return stealth_level(self.ft_ship) == MOST_STEALTH

    def distance(self, target: Ship) -> float:
        return dist(self.position.at, self.campaign.get(Position, target.id).at)

    def arc(self, target: Ship) -> str:
        return arc_to(self.position, self.campaign.get(Position, target.id).at, self.ft_ship.design.edition)

    def why_unseen(self, target: Ship) -> str | None:
        """What stops every weapon from firing on this ship, friend or foe."""
        if target.battle != self.ship.battle:
            return f"{target.name} is not in this battle."
        there = self.campaign.find(Position, target.id)
        if there is None:
            return f"{target.name} is out of sight."
        if not target.active or there.returns_on:
            return f"{target.name} is out of the fight: {'off the table' if target.active else target.state}."
        if (event := only_returns_fire(self.ft_ship)) and target.id not in self.position.attackers:
            return f"{event}: {self.ship.name} fires only at ships that have fired on it, and {target.name} has not."
        if self.is_passive and not within(self.distance(target), PASSIVE):
            return f"At stealth {MOST_STEALTH}, {self.ship.name} aims only to {PASSIVE} MU. Add `go active`."
        bodies = table_of_ship(self.campaign, self.ship).bodies
        if blocking := in_the_way(bodies, (self.position.at, there.at)):
            return f"{blocking[0].name} lies between {self.ship.name} and {target.name}."
        return None

    def shots(self, target: Ship, batteries: Iterable[Battery] | None = None) -> list[Shot]:
        """One for each battery that has the target in arc and in range."""
        distance = self.distance(target)
        if distance > self.reach + TOLERANCE:
            return []
        arc = self.arc(target)
        bearing = [b for b in (self.batteries if batteries is None else batteries) if arc in b.arcs]
        bearing = one_of_each_source(bearing) if self.ft_ship.design.power else bearing
        bearing = [b for b in bearing if not b.weapon.cone or self._in_cone(b, target)]
        aims = zip(bearing, self.aims(target, bearing), strict=True)
        return [Shot(battery, target.id, aim, dice) for battery, aim in aims if (dice := battery.dice(aim))]

    def _in_cone(self, battery: Battery, target: Ship) -> bool:
        off_the_bow = bearing(self.position.at, self.position.facing, self.campaign.get(Position, target.id).at)
        return within(abs(off_the_bow), battery.weapon.cone / 2)

    def aims(self, target: Ship, batteries: Iterable[Battery]) -> Iterator[ShotConditions]:
        """What each meets, with gravity and the target's defences."""
        plain, defences = self.aim(target), defences_of(self.campaign, target, self.position.at)
        for battery in batteries:
            aim, weapon = plain, battery.weapon
            if self.ground:
                aim = aim._replace(distance=aim.distance * self._handicap(battery))
            if weapon.weighs_each_target:
                aim = aim._replace(reading=weapon.reads(self.campaign, target))
            yield defended(aim, weapon, defences)

    def aim(self, target: Ship) -> ShotConditions:
        """A cloaked ship that has been detected counts as twice as far."""
        return ShotConditions(
            self.ft_ship.design.edition,
            self.distance(target) * (2 if self.campaign.get(Position, target.id).hidden_by else 1),
            screens_against(self.campaign, target, self.position.at, self.ground),
            self.modifier,
            buried=is_surface_base(self.campaign, self.campaign.get(FullThrustShip, target.id)),
        )

    def _handicap(self, battery: Battery) -> int:
        """From deep in a gravity well, all but pure energy has half its range."""
        return 2 if has_significant_gravity(self.ground) and not battery.weapon.pure_energy else 1

    def why_no_shot(self, battery: Battery, target: Ship) -> str:
        arc = self.arc(target)
        if arc == AFT:
            return f"{target.name} is in the aft arc, where no weapon fires."
        if arc not in battery.arcs and battery.turret and not self.ft_ship.works(battery.turret):
            return f"{battery.turret} is jammed, and {target.name} is not in the arc that it faces."
        if arc not in battery.arcs:
            return f"{battery.tag} covers {listed(battery.arcs)}, and {target.name} is in arc {arc}."
        if battery.weapon.cone and not self._in_cone(battery, target):
            return f"{battery.tag} fires within {battery.weapon.cone / 2:g}° of the bow, and {target.name} is wider."
        aim = self.aim(target)
        if battery.weapon.only_at_bases and not aim.buried:
            return f"{battery.tag} fires only at a base on a planet, and {target.name} is not one."
        if (price := battery.weapon.power_for(aim)) and price > self.ft_ship.attack_power:
            has = self.ft_ship.attack_power
            return f"A die at {target.name} takes {price} power, and {self.ship.name} has {has} to fire with."
        reach = battery.weapon.reach(self.ft_ship.design.edition, battery.grade) / self._handicap(battery)
        distance = next(self.aims(target, [battery])).distance / self._handicap(battery)
        if distance <= reach:
            return f"{battery.tag} has no dice against {target.name} from here."
        away = "counts as" if distance != self.distance(target) else "is"
        return f"{battery.tag} reaches {reach:g} MU, and {target.name} {away} {distance:.2f} MU away."


def solver_for(campaign: Campaign, ship: Ship) -> FireSolver:
    """A solver that knows only what the ship's side does."""
    return FireSolver(View(campaign, 0, ship.side), ship)
