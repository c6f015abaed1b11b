"""Ships' spare guns on small craft: on gunboats unasked, and on fighters when ordered."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import dist

from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.events import GroupEvaded, PointDefenceFired
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.fire.fire_arcs import arc_to
from rules.fullthrust.fire.solutions import Battery, FireSolver, solver_for
from rules.fullthrust.order import order_of
from rules.fullthrust.table.geometry import in_the_way
from rules.fullthrust.table.positions import table_of_ship
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions

GUNS_ON_FIGHTERS = "guns on fighters"
KILLS_A_FIGHTER_ON = 6
_BEAM = Beam()


def guns_of(solver: FireSolver) -> list[Battery]:
    """Those that do plain damage, and use up nothing."""
    special = ("pooled", "cone", "only_at_bases", "worth_of_a_mark")
    plain = (gun for gun in solver.batteries if not any(getattr(gun.weapon, trait) for trait in special))
    return [] if solver.ft_ship.design.power else [gun for gun in plain if not (gun.one_shot or gun.turret)]


def _aim(solver: FireSolver, group: Craft) -> ShotConditions:
    heavy = fighter_type_of(solver.campaign, group).heavy
    return ShotConditions(solver.ft_ship.design.edition, dist(solver.position.at, group.at), modifier=-heavy)


def _bearing_on(solver: FireSolver, group: Craft, fired: Collection[str]) -> list[Battery]:
    aim = _aim(solver, group)
    if in_the_way(table_of_ship(solver.campaign, solver.ship).bodies, (solver.position.at, group.at)):
        return []
    arc = arc_to(solver.position, group.at, aim.edition)
    return [gun for gun in guns_of(solver) if gun.tag not in fired and arc in gun.arcs and gun.dice(aim)]


def fire_on_groups(
    draft: Draft, ships: Sequence[Ship], groups: Sequence[Craft], fired: dict[int, set[str]], spare: Mapping[int, int]
) -> None:
    """Each group takes one of the fire controls that a ship has `spare`. The guns are added to `fired`."""
    boats = {group.id for group in groups if fighter_type_of(draft, group).gunboats}
    evading: set[int] = set()
    for ship in (ship for ship in ships if groups and spare.get(ship.id, 0) > 0):
        order, controls = order_of(draft, ship), spare[ship.id]
        ordered = any(use.word == GUNS_ON_FIGHTERS for use in order.uses)
        if not (ordered or (boats and order.fires_at_will)):
            continue
        solver = solver_for(draft, ship)
        foes = [each for each in groups if (ordered or each.id in boats) and is_enemy(draft, ship, each.side)]
        for foe in sorted(foes, key=lambda each: (each.id not in boats, dist(solver.position.at, each.at))):
            group = draft.find(Craft, foe.id)
            if controls and group and (guns := _bearing_on(solver, group, fired.get(ship.id, ()))):
                controls -= 1
                fired.setdefault(ship.id, set()).update(gun.tag for gun in guns)
                draft.update(solver.position, fired=True)
                if group.id not in evading | boats and "evade" in group.tactics and group.endurance > 0:
                    evading.add(draft.update(group, endurance=group.endurance - 1).id)
                    draft.emit(GroupEvaded(craft=group.ref(draft), what="guns"))
                if group.id not in evading:
                    _fire(draft, solver, guns, group)


def _fire(draft: Draft, solver: FireSolver, guns: Sequence[Battery], group: Craft) -> None:
    die, aim = partial(draft.dice.die, f"{solver.ship.name} at {group.name(draft)}"), _aim(solver, group)
    if fighter_type_of(draft, group).gunboats:
        shots = [_at_gunboats(gun, aim, die) for gun in guns]
        faces, kills = [face for thrown, _ in shots for face in thrown], sum(hits for _, hits in shots)
        need = min(gun.weapon.needs(aim) or 6 for gun in guns)
    else:
        faces, need = [die() for _ in guns], KILLS_A_FIGHTER_ON
        kills = faces.count(need)
    kills, tags = min(kills, group.strength), tuple(gun.tag for gun in guns)
    draft.emit(
        PointDefenceFired(
            ship=solver.ship.ref, mounts=tags, target=group.ref(draft), dice=tuple(faces), need=need, kills=kills
        )
    )
    lose(draft, group, kills)


def _at_gunboats(gun: Battery, aim: ShotConditions, die: Die) -> tuple[Sequence[int], int]:
    """The dice and the hits. No damage is rolled."""
    if isinstance(gun.weapon, Beam):
        burst = _BEAM.throw(aim, gun.dice(aim), die)
        return (*burst.faces, *burst.extra), sum(score.soft for score in burst.scores)
    faces = [die() for _ in range(gun.dice(aim))]
    return faces, sum(gun.weapon.score(aim, face, lambda: 1) != Score() for face in faces)
