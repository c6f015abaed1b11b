"""One craft's attack on a ship, once it is through the ship's defences."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.events import AttackType, CraftAttacked
from rules.fullthrust.defences.registry import defences_of, defended
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import screens_against
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import Score, ShotConditions, Weapon, hit_of

_BEAM = Beam()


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

    def warhead(self, dice: Sequence[int]) -> list[int]:
        """What each damage die of a torpedo or missile does, through any advanced screens."""
        hardening = self.aim(_BEAM).hardening
        return [max(0, die - hardening) for die in dice]

    def aim(self, weapon: Weapon, modifier: int = 0) -> ShotConditions:
        """At no distance, through whatever defends the target against such a weapon."""
        edition = self.draft.get(FullThrustShip, self.craft.mother).design.edition
        defences = defences_of(self.draft, self.target, self.craft.at)
        return defended(ShotConditions(edition, 0, self.screens, modifier), weapon, defences)

    def hit(
        self,
        attack: AttackType,
        dice: Sequence[int],
        scores: Sequence[Score],
        aimed: tuple[str, ...] = (),
        shock: int | None = None,
        **details: object,
    ) -> Hit:
        """Reports the dice, with any further fields of the event, and returns the damage."""
        hit = hit_of(self.target.id, self.craft.mother, scores)
        attacked = CraftAttacked(
            craft=self.craft.ref(self.draft), target=self.target.ref, attack=attack, dice=tuple(dice), damage=hit.points
        )
        self.draft.emit(attacked.replace(knocked_out=aimed, systems_lost_on=shock, **details))
        return hit.replace(aimed=aimed, shock=shock, cause=self.craft.name(self.draft))


def beam_dice(run: AttackRun, dice: int, attack: AttackType, modifier: int = 0) -> Hit:
    aim = run.aim(_BEAM, modifier)
    throw = _BEAM.throw(aim, dice, run.die)
    return run.hit(attack, [*throw.faces, *throw.extra], throw.scores, need=_BEAM.needs(aim))
