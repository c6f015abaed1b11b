"""A scenario: options, sides and ready fleets, built in or from the umpire's file."""

from typing import Annotated, Any

from pydantic import Field

import data
from rules.campaign.designs import bring, design_named, read_designs
from rules.campaign.fleet import commission
from rules.campaign.players import found_side
from rules.campaign.rewards import MOST_POINTS
from rules.core.charter import Side
from rules.core.draft import Draft
from rules.core.files import Name, Text, Typed, Word, read_as
from rules.core.names import fold, keyword
from rules.core.options import option_named
from rules.core.refusal import Refusal
from rules.core.words import listed
from rules.officers.cultures import culture_for
from rules.officers.officer import Post


class _Ship(Typed):
    name: Name
    design: Name
    officers: dict[Annotated[Post, Word], Annotated[int, Field(ge=0, le=MOST_POINTS)]] = Field(default_factory=dict)


class _Side(Typed):
    name: Name
    culture: Name | None = None
    ship: tuple[_Ship, ...] = ()


class Scenario(Typed):
    name: Name
    briefing: Text = Field("", max_length=1500)
    options: dict[str, bool | int | str | tuple[int, ...]] = Field(default_factory=dict)
    design: tuple[Any, ...] = ()
    side: tuple[_Side, ...] = Field(min_length=1)


def built_in() -> list[str]:
    return data.names("scenarios")


def read_scenario(document: Any) -> Scenario:
    return read_as(Scenario, document, "In the scenario")


def scenario_named(typed: str) -> Scenario:
    return read_scenario(data.table(f"scenarios/{keyword(typed, built_in(), 'scenario')}"))


def set_up(draft: Draft, scenario: Scenario) -> None:
    draft.announce(f"Scenario: {scenario.name}. {scenario.briefing}".strip())
    options = draft.options
    names = [option_named(name) for name in scenario.options]
    for name, value in zip(names, scenario.options.values(), strict=True):
        options = options.changed(name, " ".join(map(str, value)) if isinstance(value, tuple) else str(value))
    draft.update(draft.charter, options=options)
    if names:
        draft.announce(f"Its options: {listed(f'`{name} {options.shown(name)}`' for name in names)}.")
    own = bring(draft, read_designs({"design": list(scenario.design)})) if scenario.design else {}
    for written in scenario.side:
        existing = (side for side in draft.all(Side) if fold(side.name) == fold(written.name))
        side = next(existing, None) or found_side(draft, written.name, written.culture)
        if written.culture and fold(culture_for(draft, side.name, written.culture)) != fold(side.culture):
            raise Refusal(
                f"{side.name} already has the culture {side.culture}, and the scenario gives it {written.culture}. "
                "Change one of them; `/umpire set` changes the side's."
            )
        for ship in written.ship:
            design = own.get(fold(ship.design)) or design_named(draft, ship.design)
            commission(draft, side, design, ship.name, list(ship.officers), ship.officers)
