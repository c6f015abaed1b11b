"""A scenario: options, sides and ready fleets, built in or from the umpire's file."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, Json, model_validator

from rules.battle.objectives.objective import Objective
from rules.battle.setup import (
    MOST_BODIES,
    OPEN_SPACE,
    Assignment,
    Battlefield,
)
from rules.campaign.files.events import ScenarioLoaded, ScenarioOptionsSet
from rules.campaign.files.objectives import WrittenObjective, objective_named
from rules.campaign.files.table_parts import Placed, WrittenBody
from rules.campaign.fleet.designs import MOST_DESIGNS, design_named, import_designs, read_designs
from rules.campaign.fleet.point_awards import MOST_POINTS
from rules.campaign.fleet.ships import MOST_SHIPS, commission
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.games import GAMES
from rules.campaign.players import MOST_SIDES, found_side, likely_typo_of
from rules.campaign.starmap.missions.deck import MOST_MISSIONS, AwayMission, add_missions
from rules.campaign.starmap.setup.homes import clear_empty_map, lay_out
from rules.campaign.starmap.setup.map_file import StarMapFile
from rules.core import data
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.files.decoding import Name, Text, UserFileModel, Word, read_as
from rules.core.model import Record, Subkind
from rules.core.names import fold, keyword, quoted, repeated, slug
from rules.core.options import option_named
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import Campaign
from rules.officers.cultures import Culture, LoadedCulture, WrittenPost, culture_for, cultures

LONGEST_BRIEFING = 1500


def _known_alert(alert: str) -> str:
    alerts = [each for game in GAMES.values() for each in game.alerts]
    if alert not in alerts:
        raise ValueError(f"should be {listed(map(repr, alerts), 'or')}, not {quoted(alert)}")
    return alert


class _ScenarioShip(Placed):
    tows: Name | None = None
    movement: Annotated[Literal["cinematic", "vector"], Word] | None = None
    alert: Annotated[str, AfterValidator(_known_alert), Word] | None = None
    squadron: Name | None = None
    rating: int = Field(1, ge=1, le=3)
    fleet_rating: int = Field(0, ge=0, le=3)
    design: Name
    officers: dict[WrittenPost, Annotated[int, Field(ge=0, le=MOST_POINTS)]] = Field(default_factory=dict)


class _Side(Placed):
    culture: Name | None = None
    ship: tuple[_ScenarioShip, ...] = ()

    @model_validator(mode="after")
    def _tows_its_own(self) -> Self:
        own = {fold(ship.name) for ship in self.ship}
        for ship in self.ship:
            if ship.tows and fold(ship.tows) not in own:
                raise ValueError(f"has no ship {ship.tows} for {ship.name} to tow")
        return self


class Scenario(UserFileModel):
    name: Name = "Untitled"
    briefing: Text = Field("", max_length=LONGEST_BRIEFING)
    options: dict[str, bool | int | str | Annotated[tuple[int, ...], Field(fail_fast=True)]] = Field(
        default_factory=dict
    )
    scramble: bool = False
    design: tuple[Any, ...] = ()
    saved_design: tuple[Json[Subkind[Design]], ...] = Field((), max_length=MOST_DESIGNS)
    """As a saved season holds them, which is as an export does."""
    culture: tuple[Culture, ...] = Field((), max_length=MOST_SIDES)
    map: StarMapFile | None = None
    mission: tuple[AwayMission, ...] = Field((), max_length=MOST_MISSIONS)
    side: tuple[_Side, ...] = ()
    body: tuple[WrittenBody, ...] = Field((), max_length=MOST_BODIES)
    objective: Any = None
    """The name of one, or one of its own."""
    attacker: Name | None = None

    @model_validator(mode="after")
    def _names_each_body_once(self) -> Self:
        """A ship's orbit or ground is kept by name."""
        if twice := repeated(body.name for body in self.body):
            raise ValueError(f"has two bodies called {twice}")
        return self

    @model_validator(mode="after")
    def _attacker_is_a_side(self) -> Self:
        if self.attacker and self.objective is None:
            raise ValueError("has an attacker, so it needs an objective")
        if self.attacker and self.side and fold(self.attacker) not in (fold(side.name) for side in self.side):
            raise ValueError(f"has no side {self.attacker} to be its attacker")
        return self

    def _objective(self, campaign: Campaign) -> Objective | None:
        written = self.objective[0] if isinstance(self.objective, list) and len(self.objective) == 1 else self.objective
        if written is None or isinstance(written, str):
            return objective_named(campaign, written) if written else None
        if isinstance(written, list):
            raise Refusal("A scenario has one objective. Load others from a file of their own.")
        own = read_as(WrittenObjective, written, "In the scenario's objective").objective(self.battlefield.bodies)
        ships = {fold(ship.name) for side in self.side for ship in side.ship}
        for name in (name for role in own.roles for goal in role.goals for name in goal.named):
            if ships and fold(name) not in ships:
                raise Refusal(f"The scenario's objective names {quoted(name)}, and the scenario has no such ship.")
        return own

    @property
    def battlefield(self) -> Battlefield:
        return Battlefield(
            bodies=tuple(written.body() for written in self.body),
            alerts=tuple((ship.name, ship.alert) for side in self.side for ship in side.ship if ship.alert),
            movements=tuple((ship.name, ship.movement) for side in self.side for ship in side.ship if ship.movement),
            tows=tuple((ship.name, ship.tows) for side in self.side for ship in side.ship if ship.tows),
            scramble=self.scramble,
            assignments=tuple(
                Assignment(ship=ship.name, squadron=ship.squadron, rating=ship.rating, fleet_rating=ship.fleet_rating)
                for side in self.side
                for ship in side.ship
                if ship.model_fields_set & {"squadron", "rating", "fleet_rating"}
            ),
            sides=tuple(start for side in self.side for start in side.start()),
            ships=tuple(start for side in self.side for ship in side.ship for start in ship.start()),
        )

    def as_setup(self, campaign: Campaign) -> "SavedBattleSetup":
        ships = tuple(ship.name for side in self.side for ship in side.ship)
        field = self.battlefield
        if objective := self._objective(campaign):
            if len(self.side) > 2:
                raise Refusal(f"An objective is for two sides, and the scenario has {len(self.side)}.")
            attacker = self.attacker or next((side.name for side in self.side), None)
            field = field.replace(objective=objective, attacker=attacker)
        return SavedBattleSetup(id=0, name=self.name, battlefield=field, ships=ships)


class SavedBattleSetup(Record):
    """What a battle takes from a scenario that has been loaded: its table, and which ships it brings."""

    kind: Literal["stage"] = "stage"
    name: str
    battlefield: Battlefield
    ships: tuple[str, ...]


def built_in() -> list[str]:
    return data.names("scenarios")


def read_scenario(document: Any) -> Scenario:
    return read_as(Scenario, document, "In the scenario")


def scenario_named(typed: str) -> Scenario:
    return read_scenario(data.table(f"scenarios/{keyword(typed, built_in(), 'scenario')}"))


def saved_setups(campaign: Campaign) -> dict[str, SavedBattleSetup | None]:
    """By name: the built-in scenarios, and those that this campaign has loaded."""
    return {**dict.fromkeys(built_in()), **{slug(setup.name): setup for setup in campaign.all(SavedBattleSetup)}}


def setup_named(draft: Draft, typed: str, with_ships: bool) -> SavedBattleSetup:
    """A built-in scenario that is new to the campaign brings its fleets, if they are wanted."""
    name = keyword(typed, saved_setups(draft), "scenario")
    if setup := saved_setups(draft)[name]:
        return setup
    scenario = scenario_named(name)
    return _bring_forces(draft, scenario) if with_ships else scenario.as_setup(draft)


def setup_for(campaign: Campaign, ships: Sequence[Ship]) -> SavedBattleSetup | None:
    """The latest scenario that sets a table for exactly these ships."""
    names = {fold(ship.name) for ship in ships}
    own = (
        setup
        for setup in reversed(campaign.all(SavedBattleSetup))
        if setup.ships and set(map(fold, setup.ships)) == names
    )
    return next((setup for setup in own if setup.battlefield != OPEN_SPACE), None)


def set_up(draft: Draft, scenario: Scenario) -> None:
    draft.emit(ScenarioLoaded(name=scenario.name, briefing=scenario.briefing))
    options = draft.options
    names = [option_named(name) for name in scenario.options]
    for name, value in zip(names, scenario.options.values(), strict=True):
        options = options.changed(name, " ".join(map(str, value)) if isinstance(value, tuple) else str(value))
    draft.update(draft.info, options=options)
    if names:
        draft.emit(ScenarioOptionsSet(options=tuple((name, options.shown(name)) for name in names)))
    has_ships = {ship.side for ship in draft.all(Ship)}
    if scenario.map:
        clear_empty_map(draft)
    _bring_forces(draft, scenario)
    if "fleet_points" not in names:
        _spend_allowances(draft, scenario, has_ships)
    if scenario.mission:
        add_missions(draft, scenario.mission)
    if scenario.map:
        lay_out(draft, scenario.map)
        if "fleet_points" in names and options.fleet_points:
            _open_shopping_lists(draft, scenario)


def _open_shopping_lists(draft: Draft, scenario: Scenario) -> None:
    """For each of its sides that has an allowance and no ships."""
    for written in scenario.side:
        if (side := draft.side_called(written.name)) and not draft.count_where(Ship, "side", side.id):
            draft.put(ShoppingList(id=side.id, side=side.id))


def own_designs(scenario: Scenario) -> list[Design]:
    return [*(read_designs({"design": list(scenario.design)}) if scenario.design else ()), *scenario.saved_design]


def _spend_allowances(draft: Draft, scenario: Scenario, has_ships: set[int]) -> None:
    """A side's first fleet, when a scenario gives it, takes the place of the one that it would have chosen."""
    for written in scenario.side:
        if written.ship and (side := draft.side_called(written.name)) and side.id not in has_ships:
            draft.update(side, commissioned=max(side.commissioned, draft.options.fleet_points))


def _new_side(draft: Draft, written: _Side, unnamed: list[str]) -> Side:
    """Unless it looks like a slip for a side that the scenario does not name."""
    if meant := likely_typo_of(written.name, unnamed):
        raise Refusal(
            f"The scenario names {quoted(written.name)}, and there is no such side. Did you mean {meant}? "
            "To have both, found the new side first."
        )
    return found_side(draft, written.name, written.culture)


def _bring_forces(draft: Draft, scenario: Scenario) -> SavedBattleSetup:
    if (ships := sum(len(side.ship) for side in scenario.side)) > MOST_SHIPS:
        raise Refusal(f"That scenario has {ships} ships; the most in a campaign is {MOST_SHIPS}.")
    own = import_designs(draft, brought) if (brought := own_designs(scenario)) else {}
    for culture in scenario.culture:
        if culture not in cultures(draft):
            draft.put(LoadedCulture(id=draft.new_id(), culture=culture))
    named = {fold(written.name) for written in scenario.side}
    unnamed = [side.name for side in draft.all(Side) if fold(side.name) not in named]
    for written in scenario.side:
        side = draft.side_called(written.name) or _new_side(draft, written, unnamed)
        if written.culture and fold(culture_for(draft, side.name, written.culture)) != fold(side.culture):
            raise Refusal(
                f"{side.name} already has the culture {side.culture}, and the scenario gives it {written.culture}. "
                "Change one of them; `/umpire set` changes the side's."
            )
        for ship in written.ship:
            design = own.get(fold(ship.design)) or design_named(draft, ship.design)
            commission(draft, side, design, ship.name, list(ship.officers), ship.officers)
    return draft.put(scenario.as_setup(draft).replace(id=draft.new_id()))
