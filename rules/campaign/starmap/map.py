"""What everyone knows of the map: its systems and lanes, whose homes they are, and when the season ends."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.battle.game import Game
from rules.battle.season import GameSeason
from rules.campaign.games import GAMES
from rules.core.model import Frozen, Record
from rules.core.names import find
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import Campaign

Feature = Literal["moons", "asteroids", "dust", "meteors"]


class StarSystem(Frozen):
    """Its name never changes, so other records know it by that."""

    name: str
    x: float
    y: float
    lanes: tuple[str, ...]
    planet: bool = False
    value: int = 0
    """The victory points that it pays each week."""
    yard: bool = False
    yard_reopens: int | None = None
    """The week in which it has a yard again, after a raid."""
    terrain: tuple[Feature, ...] | None = None
    """Unless the map says, it follows from the name."""


class HomeSystem(Frozen):
    system: str
    side: int | None = None
    """None while it waits for a side."""


def games_with_a_season() -> list[str]:
    return [name for name, game in GAMES.items() if game.season]


class StarMap(Record):
    kind: Literal["atlas"] = "atlas"
    id: int = 0
    game: str = Field(default_factory=lambda: games_with_a_season()[0])
    """Only this game's ships are on the map, since a refereed battle is of one game."""
    systems: tuple[StarSystem, ...]
    homes: tuple[HomeSystem, ...]
    first_week: int
    last_week: int
    target: int | None = None
    """The victory points that end the season early."""
    pay_rises: tuple[int, ...] = ()
    """The weeks from which systems pay their victory points once more. They are fixed as the map is laid out."""

    def pay_times(self, week: int) -> int:
        return 1 + sum(week >= rise for rise in self.pay_rises)

    def system(self, name: str) -> StarSystem:
        return next(system for system in self.systems if system.name == name)

    def system_named(self, typed: str) -> StarSystem:
        return find(typed, self.systems, "system")

    def home_of(self, side: int | None) -> str | None:
        return next((home.system for home in self.homes if side and home.side == side), None)

    @property
    def sides(self) -> list[int]:
        return [home.side for home in self.homes if home.side]

    def routes_from(self, start: str) -> dict[str, tuple[str, ...]]:
        return routes_from(self.systems, start)


def routes_from(systems: Iterable[StarSystem], start: str) -> dict[str, tuple[str, ...]]:
    """A shortest way to each system that can be reached, nearest first. Of two as short, the lane listed first."""
    lanes = {system.name: system.lanes for system in systems}
    routes: dict[str, tuple[str, ...]] = {start: ()}
    frontier = [start]
    for here in frontier:
        for there in lanes[here]:
            if there not in routes:
                routes[there] = (*routes[here], there)
                frontier.append(there)
    return routes


def star_map_of(campaign: Campaign) -> StarMap:
    if star_map := campaign.find(StarMap, 0):
        return star_map
    raise Refusal("This campaign has no star map. An umpire can give it one with `/umpire map generate`.")


def game_on(campaign: Campaign) -> Game:
    return GAMES[star_map_of(campaign).game]


def season_of(campaign: Campaign) -> GameSeason:
    season = game_on(campaign).season
    assert season
    return season


def on_the_map(campaign: Campaign, ship: Ship) -> bool:
    """Every ship of the map's game whose side has a home. Others go on as in a campaign without a map."""
    star_map = campaign.find(StarMap, 0)
    return star_map is not None and ship.game == star_map.game and star_map.home_of(ship.side) is not None


def require_the_seasons_game(campaign: Campaign, design: Design) -> None:
    star_map = campaign.find(StarMap, 0)
    if star_map and design.game != star_map.game:
        ours, its = GAMES[star_map.game].title, GAMES[design.game].title
        raise Refusal(f"A season uses one game. This one is {ours}, and {design.name} is a {its} design.")
