"""The built-in scenarios that a campaign can begin with."""

from dataclasses import dataclass
from functools import cache

from rules.campaign.files.scenarios import Scenario, built_in, own_designs, scenario_named
from rules.campaign.fleet.designs import design_named
from rules.campaign.games import GAMES
from rules.core.names import fold
from rules.core.ships import Design
from rules.core.state import Campaign


@dataclass(frozen=True)
class ReadyScenario:
    key: str
    scenario: Scenario
    fleets: tuple[tuple[Design, ...], ...]
    """For each of the scenario's sides."""

    @property
    def game(self) -> str:
        return self.fleets[0][0].game

    @property
    def is_season(self) -> bool:
        return self.scenario.map is not None


def _setting(key: str) -> ReadyScenario:
    scenario = scenario_named(key)
    own = {fold(design.name): design for design in own_designs(scenario)}
    fleets = (
        tuple(own.get(fold(ship.design)) or design_named(Campaign({}), ship.design) for ship in side.ship)
        for side in scenario.side
    )
    return ReadyScenario(key, scenario, tuple(fleets))


@cache
def settings() -> tuple[ReadyScenario, ...]:
    """Those with ready fleets: seasons first, then by game, with open space and few ships before the rest."""

    def place(setting: ReadyScenario) -> tuple[int, ...]:
        size = len(setting.fleets), sum(map(len, setting.fleets))
        return not setting.is_season, list(GAMES).index(setting.game), bool(setting.scenario.body), *size

    return tuple(sorted((each for each in map(_setting, built_in()) if each.fleets and all(each.fleets)), key=place))


def seasons_of(game: str) -> list[ReadyScenario]:
    return [setting for setting in settings() if setting.is_season and setting.game == game]
