"""The season's numbers, as `data/season.toml` gives them."""

from functools import cache

from rules.core import data
from rules.core.model import Frozen


class Pay(Frozen):
    supply_per_value: int
    supply_per_box: int


class Stances(Frozen):
    avoid_on: int
    avoid_on_if_faster: int
    surprise_on: int
    surprise_range: int


class Battles(Frozen):
    table_days: int
    odds_for_the_field: int


class Parties(Frozen):
    most_officers: int
    per_field: int
    levels_per_point: int
    most_from_levels: int
    wounded_on: int
    killed_on: int


class Planet(Frozen):
    diameter: int
    off_centre: int


class SectorValues(Frozen):
    home_value: int
    values: tuple[int, int, int, int]
    centre_value: int


class Computer(Frozen):
    builds: tuple[str, ...]
    fleet_points: int
    sides: tuple[str, ...]


class SeasonRules(Frozen):
    weeks: int
    pay: Pay
    stances: Stances
    battles: Battles
    parties: Parties
    planet: Planet
    sector: SectorValues
    computer: Computer


@cache
def season_rules() -> SeasonRules:
    return SeasonRules(**data.table("season"))
