"""What fighters, missiles and salvoes do to a ship, once they are through its defences."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, repeat

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.events import CraftRolled
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.fire.allocation import vital_system
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.terrain_effects import screens_against
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import ShotConditions

TORPEDO_HITS_ON = 4
NEEDLE_WARHEAD_ON = 4
SWARM_HURTS_ON = 5
SWARM_KILLS_ON = 6
MOST_TO_A_SYSTEM = 3
SHELTERED = ("screen", "ftl")
"""With the core systems, all that a swarm cannot reach."""


@dataclass(frozen=True)
class AttackRun:
    """One craft's attack."""

    draft: Draft
    craft: Craft
    target: Ship

    def die(self) -> int:
        return self.draft.dice.die(f"{self.craft.name(self.draft)} at {self.target.name}")

    @property
    def ft_ship(self) -> FullThrustShip:
        """The target as the attacker's side knows it."""
        return self.draft.get(FullThrustShip, self.target.id).shown_to(self.craft.side)

    @property
    def named(self) -> tuple[str, ...]:
        """The systems that it was told to aim at, unless it has turned on another ship."""
        mission = self.craft.mission
        return mission.systems if mission and mission.ship == self.target.id else ()

    @property
    def screens(self) -> int:
        return screens_against(self.draft, self.target, self.craft.at)

    def tell(self, deed: str, dice: list[int], result: str, need: int | None = None) -> None:
        who, about = self.craft.name(self.draft), (self.target.ref,)
        self.draft.emit(
            CraftRolled(
                who=who, deed=f"{deed} {self.target.name}", dice=tuple(dice), need=need, result=result, about=about
            )
        )

    def hit(self, points: int, pierce: int = 0, aimed: tuple[str, ...] = (), shock: int | None = None) -> Hit:
        cause = self.craft.name(self.draft)
        return Hit(
            ship=self.target.id,
            by=self.craft.mother,
            points=points,
            pierce=pierce,
            aimed=aimed,
            shock=shock,
            told=True,
            cause=cause,
        )


def beam_dice(run: AttackRun, dice: int, deed: str, modifier: int = 0) -> Hit:
    aim = ShotConditions(run.draft.get(FullThrustShip, run.craft.mother).design.edition, 0, run.screens, modifier)
    throw = Beam().throw(aim, dice, run.die)
    soft, pierce = sum(score.soft for score in throw.scores), sum(score.pierce for score in throw.scores)
    run.tell(deed, [*throw.faces, *throw.extra], f"{soft + pierce} damage", Beam().needs(aim))
    return run.hit(soft + pierce, pierce)


def fighter_attack(run: AttackRun) -> Hit:
    fit = fighter_type_of(run.draft, run.craft)
    if not fit.torpedoes:
        return beam_dice(run, run.craft.strength, "attacks", fit.against_ships)
    run.draft.update(run.craft, torpedoes_gone=True)
    dice = [run.die() for _ in range(run.craft.strength)]
    points = sum(die for die in dice if die >= TORPEDO_HITS_ON)
    run.tell("looses its torpedoes at", dice, f"{points} damage", TORPEDO_HITS_ON)
    return run.hit(points, points // 2)


def _swarmed_systems(run: AttackRun) -> Iterator[str | None]:
    """Three fighters to each: those named, and then the best that are left."""
    open = [system for system in run.ft_ship.working() if system.type not in SHELTERED]
    best = [system.tag for system in sorted(open, key=lambda system: -system.spec.worth)]
    named = [tag for tag in run.named if tag in best]
    return chain((tag for tag in dict.fromkeys([*named, *best]) for _ in range(MOST_TO_A_SYSTEM)), repeat(None))


def swarm(run: AttackRun) -> Hit:
    aims = list(islice(_swarmed_systems(run), run.craft.strength))
    dice = [run.die() for _ in aims]
    points = sum(die >= SWARM_HURTS_ON for die in dice)
    killed = tuple(dict.fromkeys(tag for tag, die in zip(aims, dice, strict=True) if tag and die >= SWARM_KILLS_ON))
    run.tell("swarms over", dice, listed([f"{points} damage", *(f"{tag} hit" for tag in killed)]), SWARM_HURTS_ON)
    return run.hit(points, points, killed)


def salvo(run: AttackRun, kills: int) -> Hit:
    on_target = run.die()
    dice = [run.die() for _ in range(max(0, on_target - kills))]
    run.tell(f"has {on_target} on target and {len(dice)} through to", dice, f"{sum(dice)} damage")
    return run.hit(sum(dice), sum(dice) // 2)


def _plain_warhead(run: AttackRun) -> Hit:
    dice = [run.die(), run.die()]
    run.tell("strikes", dice, f"{sum(dice)} damage")
    return run.hit(sum(dice))


def _needle_warhead(run: AttackRun) -> Hit:
    system, (aim, damage) = next(iter(run.named), vital_system(run.ft_ship)), (run.die(), run.die())
    killed = (system,) if system and aim >= NEEDLE_WARHEAD_ON else ()
    run.tell(
        "strikes",
        [aim, damage],
        f"{system} {'hit' if killed else 'missed'} (needing {NEEDLE_WARHEAD_ON}+), and {damage} damage",
    )
    return run.hit(damage, aimed=killed)


def emp_loss_number(die: int, screens: int) -> int | None:
    """The score on which each system is then lost; None if the pulse does nothing."""
    strength = die - screens
    return None if strength <= 2 else 5 if strength <= 4 else 4


def _emp_warhead(run: AttackRun) -> Hit:
    die = run.die()
    need = emp_loss_number(die, run.screens)
    run.tell("bursts by", [die], f"every system is lost on {need}+" if need else "no effect")
    return run.hit(0, shock=need)


WARHEADS: dict[str, Callable[[AttackRun], Hit]] = {
    "missile": _plain_warhead,
    "needle-missile": _needle_warhead,
    "emp-missile": _emp_warhead,
}
