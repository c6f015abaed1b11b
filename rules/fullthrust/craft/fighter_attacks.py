"""What fighters do to a ship: their guns, their ordnance, their boarders, and a swarm."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from math import dist

from rules.battle.battle import battle_of
from rules.battle.game import Hit
from rules.core.ships import Ship
from rules.fullthrust.boarding import parties
from rules.fullthrust.craft.attack_runs import AttackRun, beam_dice
from rules.fullthrust.craft.craft import Craft, CraftMission, launch
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.craft.ordnance.rockets import Rockets
from rules.fullthrust.design.systems import with_variants
from rules.fullthrust.fire.allocation import vital_system
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import Score, Weapon, half_piercing

TORPEDO_HITS_ON = 4
SWARM_HURTS_ON = 5
SWARM_KILLS_ON = 6
MOST_TO_A_SYSTEM = 3
SHELTERED = ("screen", "ftl")
"""With the core systems, all that a swarm cannot reach."""


def fighter_attack(run: AttackRun) -> Iterator[Hit]:
    """An ace throws a die more; or, if told to aim, leaves the group's dice for one needle shot."""
    fit, ace = fighter_type_of(run.draft, run.craft), run.craft.pilots == "ace"
    if fit.boards_on:
        yield _board(run, fit.boards_on)
        return
    aims = ace and any(run.ft_ship.works(tag) for tag in run.named)
    if fighters := run.craft.strength + ace - 2 * aims:
        if fit.torpedoes:
            yield _torpedoes(run, fighters)
        elif fit.weapon:
            yield _mounted(run, WEAPONS[fit.weapon], fighters * fit.dice)
        else:
            yield beam_dice(run, fighters, "fighters", fit.against_ships)
    if aims:
        yield _mounted(run, WEAPONS["needle-beam"], 1)


def _distance(run: AttackRun) -> float:
    return dist(run.craft.at, run.draft.get(Position, run.target.id).at)


def _mounted(run: AttackRun, weapon: Weapon, mounts: int) -> Hit:
    """A ship's weapon. A needle takes the first named system that works, or else the most vital."""
    aim = run.aim(weapon)._replace(distance=_distance(run))
    burst = weapon.throw(aim, mounts * max(1, weapon.dice(aim, int(type(weapon) is Beam))), run.die)
    named = (tag for tag in run.named if run.ft_ship.works(tag))
    system = next(named, vital_system(run.ft_ship)) if any(score.knocks_out for score in burst.scores) else None
    dice, aimed = [*burst.faces, *burst.extra], (system,) if system else ()
    return run.hit("fighters", dice, burst.scores, aimed, need=weapon.needs(aim))


def _board(run: AttackRun, need: int) -> Hit:
    """Each shuttle lands a party or is lost. Marines aboard the carrier make it easier."""
    need -= bool(run.draft.get(FullThrustShip, run.craft.mother).working(parties.MARINES))
    dice = [run.die() for _ in range(run.craft.strength)]
    landed = sum(die >= need for die in dice)
    hit = run.hit("shuttles", dice, (), need=need, on_target=landed)
    parties.land(run.draft, run.draft.get(Ship, run.craft.mother), run.target, [None] * landed)
    lose(run.draft, run.craft, len(dice) - landed)
    return hit


def release_ordnance(run: AttackRun) -> list[Craft]:
    """It strikes in this same fire phase, after point defence."""
    draft, group, fit = run.draft, run.craft, fighter_type_of(run.draft, run.craft)
    ship, there = draft.get(Ship, group.mother), draft.get(Position, run.target.id)
    sizes = [fit.load] * group.strength if fit.load else [group.strength]
    if fit.ordnance == Rockets.type:
        pod = WEAPONS["rocket-pod"]
        aim = run.aim(pod)._replace(distance=_distance(run))
        sizes = [sum(score.marks for score in pod.throw(aim, sum(sizes), run.die).scores)]
    state = {"at": there.at, "trail": (group.at,), "since": battle_of(draft, ship).turn - 1}
    mission = CraftMission(task="attack", ship=run.target.id)
    return [
        launch(draft, ship, group.tag, "salvo", fit.ordnance, strength=n, mission=mission, **state) for n in sizes if n
    ]


def _torpedoes(run: AttackRun, fighters: int) -> Hit:
    dice = [run.die() for _ in range(fighters)]
    points = sum(run.warhead([die for die in dice if die >= TORPEDO_HITS_ON]))
    return run.hit("torpedoes", dice, [half_piercing(points)], need=TORPEDO_HITS_ON)


def _swarmed_systems(run: AttackRun) -> Iterator[str | None]:
    """Three fighters to each: those named, and then the best that are left."""
    open = [system for system in run.ft_ship.working() if system.type not in with_variants(SHELTERED)]
    best = [system.tag for system in sorted(open, key=lambda system: -system.spec.worth)]
    named = [tag for tag in run.named if tag in best]
    return chain((tag for tag in dict.fromkeys([*named, *best]) for _ in range(MOST_TO_A_SYSTEM)), repeat(None))


def swarm(run: AttackRun) -> Hit:
    aims = list(islice(_swarmed_systems(run), run.craft.strength))
    dice = [run.die() for _ in aims]
    points = sum(die >= SWARM_HURTS_ON for die in dice)
    killed = tuple(dict.fromkeys(tag for tag, die in zip(aims, dice, strict=True) if tag and die >= SWARM_KILLS_ON))
    return run.hit("swarm", dice, [Score(deep=points)], killed, need=SWARM_HURTS_ON)
