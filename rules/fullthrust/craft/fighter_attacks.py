"""What fighters do to a ship: their guns, their torpedoes, and a swarm."""

from collections.abc import Iterator
from itertools import chain, islice, repeat

from rules.battle.game import Hit
from rules.fullthrust.craft.attack_runs import AttackRun, beam_dice
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.design.systems import with_variants
from rules.fullthrust.weapons.weapon import Score, half_piercing

TORPEDO_HITS_ON = 4
SWARM_HURTS_ON = 5
SWARM_KILLS_ON = 6
MOST_TO_A_SYSTEM = 3
SHELTERED = ("screen", "ftl")
"""With the core systems, all that a swarm cannot reach."""


def fighter_attack(run: AttackRun) -> Hit:
    fit = fighter_type_of(run.draft, run.craft)
    if not fit.torpedoes:
        return beam_dice(run, run.craft.strength, "fighters", fit.against_ships)
    run.draft.update(run.craft, torpedoes_gone=True)
    dice = [run.die() for _ in range(run.craft.strength)]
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
