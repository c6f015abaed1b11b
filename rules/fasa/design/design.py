"""A FASA design and its weapons."""

import re
from collections.abc import Mapping
from math import ceil
from typing import ClassVar, Literal, TypeVar

from rules.core.english import listed
from rules.core.model import Frozen
from rules.core.names import quoted, slug
from rules.core.refusal import Refusal
from rules.core.ships import Design

Fact = TypeVar("Fact")
GAME = "fasa"
USUAL_RATING = 45
Sort = Literal["beam", "torpedo", "plasma"]
Module = Literal[
    "heavy_phaser",
    "heavy_disruptor",
    "epb",
    "edt",
    "plasma_disruptor",
    "disruptor_missile",
    "plasma_missile",
    "pulse_torpedo",
    "spiral_wave",
    "pulse_disruptor",
]
Globe = Literal["scout", "destroyer", "cruiser", "dreadnought"]

_SUPERSTRUCTURE_FOR_ANOTHER_BERTH = (20, 30)


class Mount(Frozen):
    """One weapon. Those of a bank share a number and differ in a last letter: B1a, B1b."""

    tag: str
    name: str
    sort: Sort
    arcs: str
    chart: str
    power: int
    """The most that a beam takes, or what it costs to arm a torpedo."""
    damage: int = 0
    table: str | None = None
    """A plasma weapon's row in the plasma table."""
    bonus: tuple[int, int, int] = (0, 0, 0)
    """The ranges out to which a beam adds 3, 2 and 1."""
    quadrant: str | None = None
    """Set for a heavy weapon."""
    module: Module | None = None

    @property
    def bank(self) -> str:
        return self.tag.rstrip("abcd")

    @property
    def location(self) -> Literal["beam", "missile"]:
        return "beam" if self.sort == "beam" else "missile"

    @property
    def is_plasma(self) -> bool:
        return self.sort == "plasma" or self.module == "plasma_missile"

    @property
    def takes_any_power(self) -> bool:
        return self.sort == "beam" or self.module == "edt"

    def bonus_at(self, distance: int) -> int:
        return next((3 - band for band, farthest in enumerate(self.bonus) if distance <= farthest), 0)


class FasaDesign(Design):
    kind: Literal["fasa-design"] = "fasa-design"
    game: ClassVar[str] = GAME
    race: str = ""
    superstructure: int
    damage_chart: str = "A"
    warp: int
    impulse: int
    movement_ratio: tuple[int, int]
    """So much power buys so many movement points."""
    shield_ratio: int
    """Shield points for each point of power."""
    shield_max: int
    armour: int = 0
    efficiency: int = USUAL_RATING
    captain: int = USUAL_RATING
    tactical: int = USUAL_RATING
    cloak: int = 0
    """What the cloak costs; 0 for none."""
    stress: str = ""
    globe: Globe | None = None
    """The hull type of a Kinshaya ship."""
    mounts: tuple[Mount, ...] = ()

    @property
    def berths(self) -> int:
        return 3 + sum(self.superstructure >= least for least in _SUPERSTRUCTURE_FOR_ANOTHER_BERTH)

    @property
    def most_shield_power(self) -> int:
        return ceil(self.shield_max / self.shield_ratio)

    def shield_points(self, power: int) -> int:
        return min(power * self.shield_ratio, self.shield_max)

    def movement_by_phase(self, power: int) -> tuple[int, int, int]:
        """One point over goes to phase 2, and two to phases 1 and 3."""
        each, over = divmod(power * self.movement_ratio[1] // self.movement_ratio[0], 3)
        return each + (over == 2), each + (over == 1), each + (over == 2)

    def mount(self, tag: str) -> Mount:
        return next(mount for mount in self.mounts if mount.tag == tag)

    def tags_by(self, facts: Mapping[str, Fact]) -> dict[Fact, list[str]]:
        """From a fact about each tag to the tags of each fact. A bank that is all alike goes by its own tag."""
        lots: dict[Fact, dict[str, None]] = {}
        for mount in (mount for mount in self.mounts if mount.tag in facts):
            whole = all(facts.get(other.tag) == facts[mount.tag] for other in self.mounts if other.bank == mount.bank)
            lots.setdefault(facts[mount.tag], {})[mount.bank if whole else mount.tag] = None
        return {fact: list(tags) for fact, tags in lots.items()}

    def mounts_named(self, typed: str) -> list[Mount]:
        """By tags, banks' tags, names, modules, `beams`, `torpedoes` or `all`."""
        called: dict[str, dict[str, Mount]] = {}
        for mount in self.mounts:
            plural = "beams" if mount.sort == "beam" else "torpedoes"
            for name in filter(None, (mount.tag, mount.bank, mount.name, mount.module, plural, "all")):
                called.setdefault(slug(name), {})[mount.tag] = mount
        lots = re.split(r"[,;][\s,;]*", typed.strip(" ,;"))
        words = [word for lot in lots for word in ([lot] if slug(lot) in called else lot.split() or [lot])]
        if (unknown := next((word for word in words if slug(word) not in called), None)) is not None:
            banks = listed(dict.fromkeys(mount.bank for mount in self.mounts), most=16) or "none"
            raise Refusal(f"The {self.name} has no weapon {quoted(unknown)}. It has {banks}.")
        return [mount for word in words for mount in called[slug(word)].values()]
