"""Full Thrust's design workshop."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial

from rules.battle.workshop import DesignToCommand, Workshop
from rules.core import data
from rules.core.choices import Menu, dotted
from rules.core.english import listed
from rules.core.ships import Design
from rules.fullthrust.design.construction import DesignChoices, build, choices_of, mass_used, points_of, room
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.workshop.hull_menus import hull_menus
from rules.fullthrust.workshop.offers import Offers
from rules.fullthrust.workshop.refits import made_legal
from rules.fullthrust.workshop.system_menus import additions, changes, removals
from rules.fullthrust.workshop.warnings import warnings_about


def _own(design: Design) -> FullThrustDesign:
    assert isinstance(design, FullThrustDesign)
    return design


def _plan(design: Design) -> DesignChoices:
    return choices_of(_own(design))


@cache
def _hulls() -> tuple[Design, ...]:
    return tuple(read_design(table, table["name"]) for table in data.table("hulls")["design"])


class FullThrustWorkshop(Workshop):
    def hulls(self) -> Sequence[Design]:
        return _hulls()

    def copy(self, design: Design) -> Design | None:
        plan = made_legal(_plan(design))
        return build(plan, points_of(plan)) if plan else None

    def differences(self, original: Design, copy: Design) -> Iterator[str]:
        before, after = (Counter(_plan(design).systems) for design in (original, copy))
        if altered := dict.fromkeys(system.name for system in (before - after) + (after - before)):
            yield f"changes or drops {listed(altered, most=2)}"
        if _own(original).builder_file:
            yield "keeps only what is played"
        if copy.mass != original.mass:
            yield f"grows to mass {copy.mass}"

    def facts(self, design: Design) -> str:
        plan = _plan(design)
        hull = f"hull {_own(design).hull}" + f", armour {sum(plan.layers)}" * bool(plan.layers)
        mass = f"mass {plan.mass}, {room(plan) - mass_used(plan):g} free"
        return dotted(
            mass,
            f"power {plan.power}" if plan.power else f"thrust {plan.thrust}",
            hull,
            "regenerating" * bool(plan.regenerating),
            f"stealth {plan.stealth}" * bool(plan.stealth),
            "flawed" * plan.flawed,
            "no FTL" * (not plan.ftl),
            plan.edition.label,
        )

    def warnings(self, design: Design) -> list[str]:
        return list(dict.fromkeys(warnings_about(_own(design))))

    def menus(self, design: Design, command: DesignToCommand) -> Sequence[Menu]:
        offers = Offers(_plan(design), command)
        return (
            Menu("Add a system", partial(additions, offers)),
            Menu("Remove a system", partial(removals, offers)),
            Menu("Change arcs or loads", partial(changes, offers)),
            Menu(
                "Mass, thrust and more" if offers.plan.second else "Mass, thrust, hull, armour",
                partial(hull_menus, offers),
            ),
        )
