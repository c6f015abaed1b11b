"""Missiles on the table: how they fly, and what each warhead does."""

from collections.abc import Callable
from math import dist

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft, craft_in, target_of
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.allocation import vital_system
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity
from rules.fullthrust.table.geometry import ahead, arc_of, bearing, turned
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Score

NEEDLE_WARHEAD_ON = 4


def fly_missiles(draft: Draft, battle: Battle) -> None:
    """Each makes for a spot near where its target should be, and not past it."""
    rules = weapon_stats("missile")
    for missile in craft_in(draft, battle.id, "missile"):
        target, mother = target_of(draft, missile), draft.get(Ship, missile.mother)
        most = rules["move"] // (
            2 if missile.since == battle.turn and has_significant_gravity(ground_of(draft, mother)) else 1
        )
        goal = holding_on(draft, target[1]) if target else None

        def miss(move: tuple[int, int], missile: Craft = missile, goal: Point | None = goal) -> float:
            if goal is None:
                return abs(move[0]) - move[1]
            end = _missile_path(missile, *move)[-1]
            off = bearing(end, turned(missile.course, move[0]), goal)
            return abs(dist(end, goal) - 2) + abs(off) / 90 + 3 * (arc_of(off, Edition.SECOND) == "A")

        turn, distance = min(
            ((t, d) for t in range(-rules["turn"], rules["turn"] + 1) for d in range(most + 1)), key=miss
        )
        *trail, at = _missile_path(missile, turn, distance)
        draft.update(missile, at=at, trail=tuple(trail), course=turned(missile.course, turn))


def _missile_path(missile: Craft, turn: int, distance: int) -> tuple[Point, ...]:
    """Straight to the mid-point, where it makes all of its turn."""
    middle = ahead(missile.at, missile.course, distance // 2)
    return missile.at, middle, ahead(middle, turned(missile.course, turn), distance - distance // 2)


def _plain_warhead(run: AttackRun) -> Hit:
    dice = [run.die(), run.die()]
    return run.hit("missile", dice, [Score(soft=sum(run.warhead(dice)))])


def _needle_warhead(run: AttackRun) -> Hit:
    system, (aim, damage) = next(iter(run.named), vital_system(run.ft_ship)), (run.die(), run.die())
    killed = (system,) if system and aim >= NEEDLE_WARHEAD_ON else ()
    return run.hit(
        "needle-missile",
        [aim, damage],
        [Score(soft=sum(run.warhead([damage])))],
        aimed=killed,
        aimed_at=system,
        need=NEEDLE_WARHEAD_ON,
    )


def emp_loss_number(die: int, screens: int) -> int | None:
    """The score on which each system is then lost; None if the pulse does nothing."""
    strength = die - screens
    return None if strength <= 2 else 5 if strength <= 4 else 4


def _emp_warhead(run: AttackRun) -> Hit:
    die = run.die()
    need = emp_loss_number(die, run.screens)
    return run.hit("emp-missile", [die], (), shock=need)


WARHEADS: dict[str, Callable[[AttackRun], Hit]] = {
    "missile": _plain_warhead,
    "needle-missile": _needle_warhead,
    "emp-missile": _emp_warhead,
}
