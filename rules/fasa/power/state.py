"""What only its own side knows of a ship in battle: where its power is to go, and where it has gone."""

from typing import Literal

from rules.core.model import Frozen, Sealed
from rules.fasa.ship import Six, six

Mode = Literal["normal", "spread", "double", "f", "p", "s", "a"]
"""The letters are a heavy phaser's declared arc."""


class Arming(Frozen):
    tag: str
    power: int
    """For each shot."""
    mode: Mode = "normal"

    @property
    def cost(self) -> int:
        return self.power * (2 if self.mode == "double" else 1)


class Allocation(Frozen):
    """An allocation, in power. It stands until it is changed."""

    movement: int = 0
    shields: Six = six(0)
    primary: int | None = None
    cloak: int = 0
    weapons: tuple[Arming, ...] = ()

    @property
    def shares(self) -> dict[str, int]:
        weapons = sum(arming.cost for arming in self.weapons)
        return {"movement": self.movement, "shields": sum(self.shields), "weapons": weapons, "cloak": self.cloak}

    @property
    def cost(self) -> int:
        return sum(self.shares.values())


class Charge(Arming):
    left: int
    """The power now in the weapon."""
    turn: int
    """In which it was armed."""
    fired_at: int | None = None

    @property
    def shot(self) -> int:
        return min(self.power, self.left)

    @property
    def next_shot(self) -> Arming:
        """It is `double` only while both shots are left."""
        one_left = self.mode == "double" and self.left <= self.power
        return Arming(tag=self.tag, power=self.shot, mode="normal" if one_left else self.mode)


class Flip(Frozen):
    primary: int
    split: tuple[int, int] | None = None
    """The points on each flank, and on the primary."""


Preset = Literal["attack", "defend", "run", "cloak"]


class PowerOrder(Frozen):
    """For the referee: any shares that are given in exact figures, and the preset that shares out the rest."""

    preset: Preset = "attack"
    movement: int | None = None
    shields: Six | None = None
    primary: int | None = None
    weapons: tuple[Arming, ...] | None = None

    @classmethod
    def exactly(cls, plan: Allocation) -> "PowerOrder":
        shares = plan.model_dump(exclude={"cloak"})
        return cls(preset="cloak" if plan.cloak else "attack", **shares)

    def figures(self, cloak: int) -> Allocation:
        """`cloak` is what the ship's costs."""
        return Allocation(
            movement=self.movement or 0,
            shields=self.shields or six(0),
            primary=self.primary,
            cloak=cloak * (self.preset == "cloak"),
            weapons=self.weapons or (),
        )


class FlipOrder(Frozen):
    """Where a globe puts its primary as phases 2 and 3 begin. With nothing set, it faces the nearest enemy."""

    side: int | None = None
    ship: int | None = None
    off: bool = False
    split: tuple[int, int] | None = None
    """As for a `Flip`. It is passed over unless it adds up to the points that are left."""


class Power(Sealed):
    """The id is the ship's."""

    kind: Literal["fasa-power"] = "fasa-power"
    plan: Allocation | None = None
    spent: Allocation = Allocation()
    """This turn's allocation, as it was carried out."""
    shields: Six = six(0)
    """In shield points, as they stand."""
    raised: Six = six(0)
    """What a refresh would bring them back to."""
    primary: int | None = None
    flipped_at: int | None = None
    next_flip: Flip | None = None
    charges: tuple[Charge, ...] = ()
    locked: tuple[tuple[str, int], ...] = ()
    """Weapons, each with a turn in which it cannot be armed."""
    warp_drained: int = 0
    impulse_drained: int = 0
    ordered: PowerOrder = PowerOrder()
    """This and the next two are its standing orders in a refereed battle."""
    flipping: FlipOrder = FlipOrder()
    keeps_pods: bool = False

    @property
    def standing(self) -> Allocation:
        """What a change starts from: the allocation last given, or else the usual one as it was last carried out."""
        return self.plan or self.spent

    def charge(self, tag: str) -> Charge | None:
        return next((charge for charge in self.charges if charge.tag == tag), None)

    def with_charge(self, charge: Charge) -> "Power":
        """One that is empty is gone."""
        charges = (charge if other.tag == charge.tag else other for other in self.charges)
        return self.replace(charges=tuple(each for each in charges if each.left))
