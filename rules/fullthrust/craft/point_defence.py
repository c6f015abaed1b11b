"""Point and area defence, which allocates itself: every mount is given its target before any is rolled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import ceil, dist

from rules.battle.game import Hit
from rules.battle.maps.map_view import Point
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.dogfights import need_of
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.craft.fighter_types import easier, fighter_rules, fighter_type_of, shoot
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.design.systems import Edition, PointDefence, System, catalogue
from rules.fullthrust.fire.fire_arcs import arc_to
from rules.fullthrust.fire.turrets import arcs_of, is_jammed
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_defence

_SMALL_BATTERY = PointDefence(table="battery")
_DANGER = {"missile": 3, "fighters": 0.8}
"""How each is weighed when mounts are shared out: for fighters, each of the group."""


@dataclass(frozen=True)
class Threat:
    craft: Craft
    target: Ship | None
    """None for a group that is only passing."""
    swarming: bool = False


@cache
def _directed(type: str) -> PointDefence | None:
    """What a mount can do with advanced fire control, if that is more."""
    row = catalogue()[type].numbers.get("directed-defence")
    return PointDefence(**row) if row else None


def _ranges(fit: PointDefence) -> list[PointDefence]:
    """It throws a single die to `far` only if nothing is within its reach."""
    near = [fit.model_copy(update={"dice": 1})] * fit.dice if fit.splits else [fit]
    return [*near, fit.model_copy(update={"reach": fit.far, "dice": 1})] if fit.far else near


def defence_of(ft_ship: FullThrustShip, system: System) -> PointDefence | None:
    """A small battery joins in. In the second edition that needs a fire control."""
    if system.spec.point_defence and (better := _directed(system.type)) and ft_ship.working("advanced-fire-control"):
        return better
    if not system.spec.beam:
        return system.spec.point_defence
    able = ft_ship.design.edition is Edition.FLEET_BOOK or ft_ship.working("fire-control")
    return _SMALL_BATTERY if ft_ship.beam_class(system) == 1 and able else None


def _mounts(ft_ship: FullThrustShip, fired: Collection[str]) -> list[tuple[System, PointDefence]]:
    """Those that have not fired at a ship. Guns follow the mounts that do nothing else, and one-shots come last."""
    mounts = [(s, fit) for s in ft_ship.working() if s.tag not in fired and (fit := defence_of(ft_ship, s))]
    mounts.sort(key=lambda mount: (mount[0].spec.one_shot, mount[0].spec.role == "weapon"))
    return mounts if ft_ship.alert is Alert.RED else mounts[: ceil(len(mounts) / 2)]


def kills_by(campaign: Campaign, fit: PointDefence, craft: Craft) -> tuple[int, ...]:
    """For each face of a die. Empty if it cannot fire at such a craft."""
    column = ORDNANCE[craft.type].shot_at_as if craft.sort == "salvo" else craft.sort
    group = fighter_type_of(campaign, craft) if craft.sort == "fighters" else None
    if group and (group.heavy or group.gunboats):
        column = "bolt" if group.gunboats else "heavy"
    table = fit.kills.get(column, fighter_rules()["kills"][fit.table].get(column, ()))
    return easier(table, bool(group and group.frail))


def _outranges(campaign: Campaign, craft: Craft, mount: Point, fit: PointDefence) -> bool:
    """Gunboats can attack from further than a mount reaches."""
    boats = craft.sort == "fighters" and fighter_type_of(campaign, craft).gunboats
    return boats and not within(dist(craft.at, mount), fit.reach)


def danger_of(craft: Craft) -> float:
    return (ORDNANCE[craft.type].danger if craft.sort == "salvo" else _DANGER[craft.sort]) * craft.strength


def most_kills(craft: Craft) -> int:
    return ORDNANCE[craft.type].most_kills(craft) if craft.sort == "salvo" else craft.strength


class _Allocation:
    """The mounts given to each craft so far, and the kills expected of them."""

    def __init__(self, draft: Draft, threats: Sequence[Threat]) -> None:
        self._draft, self._threats = draft, threats
        self._given: Counter[int] = Counter()
        self._expected: dict[int, float] = defaultdict(float)

    def of(self, ship: Ship, fired: Collection[str]) -> Iterator[tuple[System, PointDefence, Threat]]:
        draft, team = self._draft, team_of(self._draft, ship.battle, ship.side)
        ft_ship, here = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id)
        hostile = [threat for threat in self._threats if threat.craft.side not in team]
        own = [threat for threat in hostile if threat.target and threat.target.id == ship.id]
        # A swarm is too close to its target for anyone else to fire into.
        others = [threat for threat in hostile if threat not in own and not threat.swarming]
        friends = [
            (threat, dist(here.at, draft.get(Position, threat.target.id).at))
            for threat in others
            if threat.target and threat.target.side in team
        ]
        near = dict.fromkeys(t.target for t, distance in friends if within(distance, fighter_rules()["reach"]))
        linked = list(near)[: sum(system.spec.links for system in ft_ship.working())]
        power, biomass = (ft_ship.pools and ft_ship.pools.attack) or 0, ft_ship.hull_left
        fires_to: dict[str, float] = {}
        for system, fit in ((each, fit) for each, mount in _mounts(ft_ship, fired) for fit in _ranges(mount)):
            used = fires_to.get(system.tag, fit.reach) != fit.reach
            if used or system.spec.power > power or 0 < biomass <= system.spec.biomass:
                continue
            covered = (t for t, distance in friends if within(distance, fit.reach))
            choices = [
                *own,
                *(t for t in covered if fit.covers == "always" or (fit.covers == "linked" and t.target in linked)),
                *(t for t in others if fit.passers and within(dist(here.at, t.craft.at), fit.reach)),
            ]
            if fit.in_arc and system.arcs:
                arcs = arcs_of(ft_ship, system) if is_jammed(ft_ship, system) else system.arcs
                choices = [t for t in choices if arc_to(here, t.craft.at, ft_ship.design.edition) in arcs]
            choices = [t for t in choices if kills_by(draft, fit, t.craft) and not self._wasted(system, t)]
            choices = [t for t in choices if not _outranges(draft, t.craft, here.at, fit)]
            if choices:
                threat = max(choices, key=self._need)
                self._given[threat.craft.id] += fit.dice
                self._expected[threat.craft.id] += fit.dice * sum(kills_by(draft, fit, threat.craft)) / 6
                fires_to[system.tag] = fit.reach
                power, biomass = power - system.spec.power, biomass - system.spec.biomass
                yield system, fit, threat

    def _need(self, threat: Threat) -> float:
        return danger_of(threat.craft) * (1 if threat.target else 0.3) / (1 + self._given[threat.craft.id])

    def _wasted(self, system: System, threat: Threat) -> bool:
        """A one-shot mount is kept once three quarters of the craft is expected to die."""
        costly = system.spec.one_shot or bool(system.spec.biomass)
        return costly and self._expected[threat.craft.id] >= 0.75 * most_kills(threat.craft)


def defend(
    draft: Draft, ships: Sequence[Ship], threats: Sequence[Threat], fired: dict[int, set[str]]
) -> tuple[Counter[int], list[Hit]]:
    """The kills against each craft, and any stray hits on friends. `fired` is what each ship has used on ships."""
    allocation = _Allocation(draft, threats)
    batches: dict[tuple[Ship, Threat, tuple[int, ...], bool], list[tuple[System, PointDefence]]] = defaultdict(list)
    for ship in (ship for ship in ships if threats and not why_no_defence(draft, ship)):
        for system, fit, threat in allocation.of(ship, fired.get(ship.id, ())):
            batches[ship, threat, kills_by(draft, fit, threat.craft), fit.rerolls].append((system, fit))
    kills: Counter[int] = Counter()
    strays = []
    for (ship, threat, table, rerolls), mounts in batches.items():
        ft_ship, craft = draft.get(FullThrustShip, ship.id), threat.craft
        rerolled_at = ORDNANCE[craft.type].rerolled_at if craft.sort == "salvo" else craft.sort != "missile"
        rerolls = rerolls and rerolled_at and ft_ship.design.edition is Edition.FLEET_BOOK
        dice = [fit for _, fit in mounts for _ in range(fit.dice)]
        die = partial(draft.dice.die, f"{ship.name} at {craft.name(draft)}")
        faces, killed = shoot(table, len(dice), die, threat.swarming, rerolls)
        killed = min(killed, most_kills(craft))
        kills[craft.id] += killed
        if spent := [system.tag for system, _ in mounts if system.spec.one_shot]:
            draft.update(ft_ship, spent=(*ft_ship.spent, *spent))
        if ft_ship.design.power:
            specs = [system.spec for system, _ in mounts]
            draft.put(ft_ship.paying(sum(spec.power for spec in specs), sum(spec.biomass for spec in specs)))
        points = sum(face <= fit.hurts_friend_on for face, fit in zip(faces, dice, strict=False))
        if points and threat.target and threat.target.id != ship.id:
            strays.append(Hit(ship=threat.target.id, by=None, points=points, cause=f"stray fire from {ship.name}"))
        draft.emit(
            PointDefenceFired(
                ship=ship.ref,
                mounts=tuple(dict.fromkeys(system.tag for system, _ in mounts)),
                target=craft.ref(draft),
                dice=tuple(faces),
                need=need_of(table, threat.swarming),
                kills=killed,
            )
        )
    return kills, strays
