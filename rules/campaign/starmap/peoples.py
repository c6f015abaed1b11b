"""Which designs a side's yards can build, where a game has a people whose ships no other side could crew."""

from rules.campaign.fleet.designs import designs
from rules.campaign.starmap.map import game_on, season_of
from rules.campaign.starmap.season_rules import rules_of_game
from rules.core.names import fold
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import Campaign


def peoples_of(campaign: Campaign, side: int) -> set[str | None]:
    """Those whose built-in ships it began with; or else that of its culture. None stands for all the rest."""
    season = season_of(campaign)
    peoples = {design.name: season.people_of(design) for design in game_on(campaign).every_design()}
    began = (ship for ship in campaign.where(Ship, "side", side) if ship.started_week and not ship.taken_week)
    culture = fold(campaign.get(Side, side).culture)
    own = {peoples[ship.design] for ship in began if ship.design in peoples}
    return own or {next((people for people in peoples.values() if people and fold(people) == culture), None)}


def _is_foreign(campaign: Campaign, design: Design, peoples: set[str | None]) -> bool:
    """Any side may build the club's own designs."""
    return season_of(campaign).people_of(design) not in peoples and design in game_on(campaign).every_design()


def _is_fit(campaign: Campaign, design: Design) -> bool:
    try:
        season_of(campaign).require_fit(campaign, design)
    except Refusal:
        return False
    return True


def season_designs(campaign: Campaign) -> list[Design]:
    """Those that may sail in this season. Of two designs with one name, a command finds the earlier."""
    named = {fold(design.name): design for design in reversed(designs(campaign))}.values()
    return [design for design in named if design.game == game_on(campaign).name and _is_fit(campaign, design)]


def buildable(campaign: Campaign, side: int) -> list[Design]:
    peoples = peoples_of(campaign, side)
    return [design for design in season_designs(campaign) if not _is_foreign(campaign, design, peoples)]


def require_buildable(campaign: Campaign, side: int, design: Design) -> None:
    if design.game != game_on(campaign).name:
        raise Refusal(f"The yards build {game_on(campaign).title} ships, and a {design.name} is not one.")
    if _is_foreign(campaign, design, peoples_of(campaign, side)):
        raise Refusal(f"A {design.name} is another people's ship, which the yards of your side cannot build.")
    season_of(campaign).require_fit(campaign, design)


def stock_designs(campaign: Campaign, side: int) -> list[Design]:
    """Those that the computer builds: the published ones, whatever a club has imported under like names.

    If the season's rules name none of the game's, it builds any.
    """
    game, peoples = game_on(campaign), peoples_of(campaign, side)
    season = season_of(campaign)
    stock = (*game.designs(), *filter(season.people_of, game.every_design()))
    own = {design.name: design for design in stock if season.people_of(design) in peoples}
    return [own[name] for name in rules_of_game(game.name).builds if name in own] or [*own.values()]
