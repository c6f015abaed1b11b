"""The season's numbers, as `data/season.toml` gives them."""

from functools import cache
from typing import Literal

from rules.battle.objectives.objective import Situation
from rules.campaign.starmap.map import Feature, star_map_of
from rules.campaign.starmap.records import Gain
from rules.core import data
from rules.core.model import Frozen
from rules.core.state import Campaign

Fact = Literal[
    "lane",
    "system",
    "planet",
    "held",
    "yard",
    "weaker",
    "strong",
    "surprise",
    "running",
    "fleeing",
    "dock",
    "cargo",
    "transports",
]


class Pay(Frozen):
    supply_per_value: int
    rises_after: tuple[float, ...]
    rises_from_weeks: int


class Aid(Frozen):
    per_point: int
    most: int


class Relief(Frozen):
    below: float
    up_to: float


class Latecomers(Frozen):
    weeks_left: int


class EarlyEnd(Frozen):
    computer_hopes_for: float


class Stances(Frozen):
    avoid_on: int
    avoid_on_if_faster: int
    surprise_on: int
    surprise_range: int
    surprise_hexes: int


class Battles(Frozen):
    table_days: int
    odds_for_the_field: int
    weaker_below: float
    raid_weeks: int


class SituationRule(Frozen):
    name: Situation
    when: tuple[Fact, ...]
    objective: str | None = None
    stake: Gain | None = None
    whose: Literal["attacker", "defender"] = "attacker"


class AwayPartyRules(Frozen):
    most_officers: int
    per_field: int
    levels_per_point: int
    most_from_levels: int
    wounded_on: int
    killed_on: int


class Planet(Frozen):
    diameter: int


class Terrain(Frozen):
    ring: int
    moon: int
    asteroid: int
    cloud: int
    with_a_planet: tuple[tuple[Feature, ...], ...]
    without_a_planet: tuple[tuple[Feature, ...], ...]


class SectorValues(Frozen):
    home_value: int
    values: tuple[int, int, int, int]
    centre_value: int


class Computer(Frozen):
    fleet_points: int
    clear_lead: float
    offers_every: int


class RulesOfGame(Frozen):
    """The defaults serve a game for which the file has no table."""

    supply: float = 1
    supply_per_box: int = 5
    more_turns: int = 0
    builds: tuple[str, ...] = ()
    sides: tuple[str, ...] = ("Corsair",)


class SeasonRules(Frozen):
    weeks: int
    pay: Pay
    aid: Aid
    relief: Relief
    latecomers: Latecomers
    early_end: EarlyEnd
    stances: Stances
    battles: Battles
    parties: AwayPartyRules
    planet: Planet
    terrain: Terrain
    situation: tuple[SituationRule, ...]
    sector: SectorValues
    computer: Computer
    game: dict[str, RulesOfGame]


@cache
def season_rules() -> SeasonRules:
    return SeasonRules(**data.table("season"))


def rules_of_game(game: str) -> RulesOfGame:
    return season_rules().game.get(game) or RulesOfGame()


def rules_on_the_map(campaign: Campaign) -> RulesOfGame:
    return rules_of_game(star_map_of(campaign).game)


def scaled_supply(campaign: Campaign, supply: int) -> int:
    return round(supply * rules_on_the_map(campaign).supply)
