"""Options that are completed as people type. They are still plain text, which the rules look up."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Namespace, Transform

from bot.help import pages as help_pages
from bot.interactions.context import Context, Interaction
from bot.services.workers import off_loop
from rules.battle.battle import Battle, open_battles
from rules.battle.standing_orders import POLICIES, REACTIONS
from rules.battle.tabletop_reports import NOBODY
from rules.campaign.battles.start import KINDS, free_ships
from rules.campaign.files import scenarios
from rules.campaign.files.objectives import NONE, objectives
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.ships import ORDERS
from rules.campaign.starmap.map import StarMap, games_with_a_season, star_map_of
from rules.campaign.umpire import corrections
from rules.core import options, schedule, zones
from rules.core.names import fold, nearest
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship, fleet, ship_named
from rules.core.state import View
from rules.officers.cultures import cultures
from rules.officers.officer import FIELDS, BridgePost, Officer, Rank, aboard

MOST_CHOICES = 25
LONGEST_CHOICE = 100
Source = Callable[[View, Namespace], Iterable[str]]


def best(typed: str, candidates: Iterable[str]) -> list[str]:
    """Those that start with the text, then those that hold it; failing both, the nearest."""
    wanted, names = fold(typed), list(dict.fromkeys(candidates))
    holding = [name for name in names if wanted in fold(name)]
    holding.sort(key=lambda name: (fold(name) != wanted, not fold(name).startswith(wanted)))
    return holding[:MOST_CHOICES] or nearest(typed, names, MOST_CHOICES)


class Completed(app_commands.Transformer[Any]):
    def __init__(self, source: Source, several: bool = False) -> None:
        self.source = source
        self.several = several

    async def transform(self, interaction: Interaction, value: str) -> str:
        return self.meant(value)

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> list[Choice[int | float | str]]:
        earlier, comma, typed = str(value).rpartition(",") if self.several else ("", "", str(value))
        names: list[str] = []
        # Other options may be half typed, and there may be no campaign here at all.
        with suppress(Refusal, LookupError):
            view = await Context(interaction).any_view()
            names = await off_loop(lambda: best(typed, self.source(view, interaction.namespace)))
        wholes = (f"{earlier}, {name}" if comma else name for name in names)
        return [Choice(name=whole, value=self.meant(whole)) for whole in wholes if len(whole) <= LONGEST_CHOICE]

    def meant(self, text: str) -> str:
        return text


class ZoneCompleted(app_commands.Transformer[Any]):
    """A zone is found by other names than its own, so `best` cannot choose among them."""

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> list[Choice[int | float | str]]:
        names = await off_loop(lambda: zones.suggestions(str(value)[:LONGEST_CHOICE]))
        return [Choice(name=zone, value=zone) for zone in names[:MOST_CHOICES]]


def among(words: Iterable[str]) -> Completed:
    return Completed(lambda view, given: words)


def given_ship(view: View, given: Namespace) -> Ship:
    return ship_named(view, given.ship or "")


def _own_ships(view: View, given: Namespace) -> list[str]:
    ships = sorted(fleet(view), key=lambda ship: (ship.side != view.side, ship.owner != view.user))
    return [ship.name for ship in ships if ship.side == view.side or view.is_umpire]


def any_ships(view: View, given: Namespace) -> list[str]:
    return [ship.name for ship in sorted(view.all(Ship), key=lambda ship: (not ship.afloat, ship.battle is None))]


def other_ships(view: View, given: Namespace) -> list[str]:
    """Enemies of the ship already chosen, those in its battle first."""
    try:
        chosen = given_ship(view, given)
        side, battle = chosen.side, chosen.battle
    except Refusal:
        side, battle = view.side or 0, None
    return [ship.name for ship in sorted(fleet(view), key=lambda ship: ship.battle != battle) if ship.side != side]


def _officers(view: View, given: Namespace) -> list[str]:
    officers = sorted(view.all(Officer), key=lambda officer: (not officer.serving, officer.side != view.side))
    posts = (f"{view.get(Ship, o.ship).name}/{o.post}" for o in officers if o.ship and o.post)
    return [*(officer.name for officer in officers), *posts]


def _crew(view: View, given: Namespace) -> list[str]:
    return [officer.name for officer in aboard(view, given_ship(view, given).id)]


def _sides(view: View, given: Namespace) -> list[str]:
    return [side.name for side in view.all(Side)]


def _designs(view: View) -> Iterable[Design]:
    star_map = view.find(StarMap, 0)
    return (design for design in designs(view) if not star_map or design.game == star_map.game)


OwnShip = Transform[str, Completed(_own_ships)]
OwnShipOrAll = Transform[str, Completed(lambda view, given: ["all", *_own_ships(view, given)])]
Berth = Transform[str, Completed(lambda view, given: [*_own_ships(view, given), "reserve"])]
AnyShip = Transform[str, Completed(any_ships)]
OtherShip = Transform[str, Completed(other_ships)]
Firer = Transform[str, Completed(lambda view, given: [*other_ships(view, given), NOBODY])]
Forces = Transform[
    str, Completed(lambda view, given: [*_sides(view, given), *(s.name for s in free_ships(view))], several=True)
]
AnyOfficer = Transform[str, Completed(_officers)]
Shipmate = Transform[str, Completed(_crew)]
SideName = Transform[str, Completed(_sides)]
SystemName = Transform[str, Completed(lambda view, given: [system.name for system in star_map_of(view).systems])]
BattleName = Transform[str, Completed(lambda view, given: [battle.name for battle in open_battles(view)])]
DesignName = Transform[str, Completed(lambda view, given: [design.name for design in _designs(view)])]
CultureName = Transform[str, Completed(lambda view, given: [culture.name for culture in cultures(view)])]
Correctable = Transform[
    str, Completed(lambda view, given: [*any_ships(view, given), *_sides(view, given), *_officers(view, given)])
]
CorrectableField = Transform[
    str, Completed(lambda view, given: corrections.fields_of(corrections.target_named(view, given.target or "")))
]
OptionValue = Transform[str, Completed(lambda view, given: options.suggestions(options.option_named(given.name or "")))]
Zone = Transform[str, ZoneCompleted()]
Topic = Transform[str, Completed(lambda view, given: help_pages.topics())]
RuleName = Transform[str, Completed(lambda view, given: help_pages.rules())]
Crew = Transform[str, Completed(lambda view, given: [post.value for post in BridgePost], several=True)]
OptionName = Transform[str, among(options.option_fields())]
ScenarioName = Transform[str, among(scenarios.built_in())]
SeasonGame = Transform[str, among(games_with_a_season())]
Day = Transform[str, among(schedule.DAYS)]
PostName = Transform[str, among([post.value for post in BridgePost])]
FieldName = Transform[str, among([field.value for field in FIELDS])]
RankName = Transform[str, among([rank.value for rank in Rank])]
WeeklyOrder = Transform[str, among(ORDERS)]
Reaction = Transform[str, among(("all", *REACTIONS))]
Policy = Transform[str, among(POLICIES)]
BattleKind = Transform[str, among(KINDS)]
SetupName = Transform[str, Completed(lambda view, given: scenarios.saved_setups(view))]
ObjectiveName = Transform[str, Completed(lambda view, given: [*objectives(view), NONE])]
AnyBattle = Transform[str, Completed(lambda view, given: [battle.name for battle in reversed(view.all(Battle))])]
FireTarget = Transform[str, Completed(lambda view, given: [*other_ships(view, given), "at will", "hold"])]
