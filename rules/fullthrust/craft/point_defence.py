"""Point and area defence, which allocates itself: every mount is given its target before any is rolled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, dist

from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.dogfights import need_of
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.craft.fighter_types import fighter_rules, kill_table, shoot
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_defence

MOST_IN_A_SALVO = 6
_DANGER = {"missile": 3, "salvo": 3.5, "fighters": 0.8}
"""How each is weighed when mounts are shared out: for fighters, each of the group."""


@dataclass(frozen=True)
class Threat:
    craft: Craft
    target: Ship | None
    """None for a group that is only passing."""
    swarming: bool = False


@dataclass(frozen=True)
class _Mount:
    tag: str
    table: str
    covers_friends: bool = False
    fires_at_passers: bool = False


def _mounts(ft_ship: FullThrustShip, fired: Collection[str]) -> list[_Mount]:
    """A small battery joins in if it has not fired at a ship. In the second edition that needs a fire control."""
    linked = bool(ft_ship.working("adfc"))
    mounts = [
        *(_Mount(system.tag, "point-defence") for system in ft_ship.working("pdaf")),
        *(_Mount(system.tag, "pds", covers_friends=linked) for system in ft_ship.working("pds")),
        *(_Mount(system.tag, "point-defence", True, True) for system in ft_ship.working("adaf")),
    ]
    if ft_ship.design.edition is Edition.FLEET_BOOK or ft_ship.working("fire-control"):
        small = (system for system in ft_ship.working() if ft_ship.beam_class(system) == 1)
        mounts += [_Mount(system.tag, "battery") for system in small if system.tag not in fired]
    return mounts if ft_ship.alert is Alert.RED else mounts[: ceil(len(mounts) / 2)]


def _allocate(
    draft: Draft, ship: Ship, threats: Sequence[Threat], fired: Collection[str], given: Counter[int]
) -> Iterator[tuple[_Mount, Threat]]:
    ft_ship, at, reach = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id).at, fighter_rules()["reach"]
    team = team_of(draft, ship.battle, ship.side)
    hostile = [threat for threat in threats if threat.craft.side not in team]
    own = [threat for threat in hostile if threat.target and threat.target.id == ship.id]
    # A swarm is too close to its target for anyone else to fire into.
    others = [threat for threat in hostile if threat not in own and not threat.swarming]
    friends = [t for t in others if t.target and t.target.side in team]
    friends = [t for t in friends if t.target and within(dist(at, draft.get(Position, t.target.id).at), reach)]
    passing = [threat for threat in others if within(dist(at, threat.craft.at), reach)]
    if ft_ship.design.edition is Edition.FLEET_BOOK:
        covered = list(dict.fromkeys(threat.target for threat in friends))[: len(ft_ship.working("adfc"))]
        friends = [threat for threat in friends if threat.target in covered]

    def need(threat: Threat) -> float:
        danger = _DANGER[threat.craft.sort] * threat.craft.strength * (1 if threat.target else 0.3)
        return danger / (1 + given[threat.craft.id])

    for mount in _mounts(ft_ship, fired):
        if choices := [*own, *friends * mount.covers_friends, *passing * mount.fires_at_passers]:
            threat = max(choices, key=need)
            given[threat.craft.id] += 1
            yield mount, threat


def defend(draft: Draft, ships: Sequence[Ship], threats: Sequence[Threat], fired: dict[int, set[str]]) -> Counter[int]:
    """Returns the kills against each craft. `fired` is the batteries that each ship has used on ships."""
    given: Counter[int] = Counter()
    batches: dict[tuple[Ship, Threat, str], list[str]] = defaultdict(list)
    for ship in (ship for ship in ships if threats and not why_no_defence(draft, ship)):
        for mount, threat in _allocate(draft, ship, threats, fired.get(ship.id, ()), given):
            batches[ship, threat, mount.table].append(mount.tag)
    kills: Counter[int] = Counter()
    for (ship, threat, shooter), tags in batches.items():
        table, name = kill_table(draft, shooter, threat.craft), threat.craft.name(draft)
        rerolls = (
            draft.get(FullThrustShip, ship.id).design.edition is Edition.FLEET_BOOK and threat.craft.sort != "missile"
        )
        faces, killed = shoot(
            table, len(tags), partial(draft.dice.die, f"{ship.name} at {name}"), threat.swarming, rerolls
        )
        killed = min(killed, MOST_IN_A_SALVO if threat.craft.sort == "salvo" else threat.craft.strength)
        kills[threat.craft.id] += killed
        draft.emit(
            PointDefenceFired(
                ship=ship.ref,
                mounts=tuple(tags),
                target=threat.craft.ref(draft),
                dice=tuple(faces),
                need=need_of(table, threat.swarming),
                kills=killed,
            )
        )
    return kills
