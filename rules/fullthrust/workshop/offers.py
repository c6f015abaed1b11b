"""Turning a changed design into a choice that says what the change costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from rules.battle.workshop import DesignToCommand
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.english import signed
from rules.fullthrust.design.construction import DesignChoices, build, mass_used, points_of
from rules.fullthrust.workshop.refits import grown

LONGEST_MENU = 25
Entry = tuple[str, Callable[[], Iterator[Item]]]
"""A name to file it under, and the item itself unless it is illegal."""


@dataclass(frozen=True)
class Offers:
    plan: DesignChoices
    command: DesignToCommand

    @cached_property
    def _cost(self) -> tuple[float, int]:
        return mass_used(self.plan), points_of(self.plan)

    def of(self, label: str, wanted: DesignChoices, note: str = "", grows: bool = True) -> Iterator[Choice]:
        """Nothing if it cannot be made legal, or would change nothing."""
        plan = grown(wanted)
        if plan is None or plan == self.plan or (plan.mass != wanted.mass and not grows):
            return
        points = points_of(plan)
        used, dearer = ceil(mass_used(plan) - self._cost[0]), points - self._cost[1]
        if plan.mass == self.plan.mass:
            mass = f"takes {used} mass" if used > 0 else f"frees {-used} mass" * (used < 0)
        else:
            mass = f"{'grows' if plan.mass > self.plan.mass else 'shrinks'} to mass {plan.mass}"
        new_class = plan.ship_class.name * (plan.ship_class.name != self.plan.ship_class.name)
        detail = dotted(note, mass, new_class, f"{signed(dearer)} points" if dearer else "same points")
        yield Choice(label, self.command(build(plan, points)), detail)


def filed(label: str, entries: Sequence[Entry]) -> Iterator[Menu]:
    """One menu, or as many as it takes to keep each short, named by their first and last entries."""
    menus = ceil(len(entries) / LONGEST_MENU)
    for n in range(menus):
        part = entries[n * len(entries) // menus : (n + 1) * len(entries) // menus]

        def items(part: Sequence[Entry] = part) -> Iterator[Item]:
            return (item for _, each in part for item in each())

        span = f"{part[0][0]} to {part[-1][0]}"
        yield from submenu(label, items) if menus == 1 else submenu(f"{label}: {span}", items)


def listed_or_filed(label: str, entries: Sequence[Entry]) -> Iterator[Item]:
    if len(entries) > LONGEST_MENU:
        return filed(label, entries)
    return (item for _, each in entries for item in each())
