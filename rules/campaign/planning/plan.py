"""A season of the umpire's own while it is being made, and the scenario that it comes to."""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

from rules.campaign.files.scenarios import Scenario, read_scenario
from rules.campaign.planning.built_in import seasons_of
from rules.campaign.planning.fleets import cost, fleet_of
from rules.campaign.starmap.map import StarMap, games_with_a_season
from rules.campaign.starmap.season_rules import rules_of_game, season_rules
from rules.campaign.starmap.setup.generator import generate
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, LONGEST_SYSTEM_NAME, MOST_HOMES, TRUTH_WORDS
from rules.campaign.starmap.ship_names import next_name, numbered
from rules.core.model import Frozen, Record
from rules.core.names import fold
from rules.core.options import Options, option_fields
from rules.core.participants import Side
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign
from rules.officers.cultures import culture_for

ROUND_POINTS = 100


class PlannedSide(Frozen):
    name: str
    culture: str
    fleet: tuple[str, ...] = ()
    """A design's name for each ship. With none, its players buy their own."""


class SeasonPlan(Record):
    kind: Literal["season-plan"] = "season-plan"
    id: int = 0
    game: str
    seed: int
    weeks: int
    allowance: int
    sides: tuple[PlannedSide, ...]
    briefing: str = ""
    renamed: tuple[tuple[int, str], ...] = ()
    """By their places in the generated list, so that names outlast another map."""
    ship_names_taken: tuple[str, ...] = ()
    begun: bool = False


def usual_allowance(game: str) -> int:
    """Enough for any fleet of the game's first season."""
    points = next((max(map(cost, season.fleets)) for season in seasons_of(game)), season_rules().computer.fleet_points)
    return ROUND_POINTS * ceil(points / ROUND_POINTS)


def usual_sides(campaign: Campaign, game: str) -> Iterator[PlannedSide]:
    """Those of the game's built-in seasons, and then the computer's. A name may come twice."""
    written = ((side.name, side.culture) for season in seasons_of(game) for side in season.scenario.side)
    for name, culture in (*written, *((name, None) for name in rules_of_game(game).sides)):
        yield PlannedSide(name=name, culture=culture_for(campaign, name, culture))


def with_sides(campaign: Campaign, plan: SeasonPlan, number: int) -> SeasonPlan:
    sides = {fold(side.name): side for side in plan.sides}
    for side in usual_sides(campaign, plan.game):
        sides.setdefault(fold(side.name), side)
    return plan.replace(sides=tuple(sides.values())[:number])


def with_game(campaign: Campaign, plan: SeasonPlan, game: str) -> SeasonPlan:
    """Fleets are emptied. Sides that nobody has changed give way to those that the new game suggests."""
    emptied, usual = tuple(side.replace(fleet=()) for side in plan.sides), list(usual_sides(campaign, plan.game))
    kept = () if not plan.begun and all(side in usual for side in emptied) else emptied
    return with_sides(campaign, plan.replace(game=game, sides=kept, allowance=usual_allowance(game)), len(emptied))


def new_plan(campaign: Campaign, sides: int, seed: int, game: str | None = None) -> SeasonPlan:
    game = game or games_with_a_season()[0]
    plan = SeasonPlan(game=game, seed=seed, weeks=season_rules().weeks, allowance=usual_allowance(game), sides=())
    return with_sides(campaign, plan, sides)


def founded_sides(campaign: Campaign) -> list[Side]:
    """Those that a season must have a home for."""
    return [side for side in campaign.all(Side) if not side.umpires_own or fleet(campaign, side.id)]


def can_plan(campaign: Campaign) -> bool:
    return not campaign.find(StarMap, 0) and len(founded_sides(campaign)) <= MOST_HOMES


def plan_of(campaign: Campaign) -> SeasonPlan:
    """Sides that the campaign already has keep their names, cultures and ships, and take the last seats."""
    plan = campaign.find(SeasonPlan, 0) or new_plan(campaign, FEWEST_HOMES, seed=0)
    if plan.begun:
        return plan
    seats = list(plan.sides)
    for side in founded_sides(campaign):
        if fold(side.name) not in (fold(seat.name) for seat in seats):
            free = [n for n, seat in enumerate(seats) if not campaign.side_called(seat.name)]
            place = free[-1] if free else len(seats)
            seats[place : place + 1] = [PlannedSide(name=side.name, culture=side.culture)]
    for n, seat in enumerate(seats):
        if founded := campaign.side_called(seat.name):
            designs = () if fleet(campaign, founded.id) else seat.fleet
            seats[n] = PlannedSide(name=founded.name, culture=founded.culture, fleet=designs)
    return plan.replace(sides=tuple(seats), ship_names_taken=tuple(ship.name for ship in campaign.all(Ship)))


def system_names(plan: SeasonPlan) -> dict[str, str]:
    """For each generated name, the one that the system goes by."""
    generated = [system.name for system in generate(len(plan.sides), plan.seed).system]
    given = dict(plan.renamed)
    taken, names = set(map(fold, given.values())), {}
    for n, name in enumerate(generated):
        names[name] = given.get(n) or numbered(name[: LONGEST_SYSTEM_NAME - 3], taken)
        taken.add(fold(names[name]))
    return names


def map_table(plan: SeasonPlan) -> dict[str, Any]:
    """A side whose name would be read as yes or no takes whichever home is left."""
    names = system_names(plan)
    homes = (True if fold(side.name) in TRUTH_WORDS else side.name for side in plan.sides)
    systems = [
        system.model_dump(mode="json", exclude_defaults=True)
        | {"name": names[system.name]}
        | ({"lanes": [names[end] for end in system.lanes]} if system.lanes else {})
        | ({"home": next(homes)} if system.home else {})
        for system in generate(len(plan.sides), plan.seed).system
    ]
    return {"game": plan.game, "weeks": plan.weeks, "system": systems}


def _sides(campaign: Campaign, plan: SeasonPlan) -> Iterator[dict[str, Any]]:
    taken = list(plan.ship_names_taken)
    for side in plan.sides:
        alone, ships = Campaign.of([Side(id=1, name=side.name, culture=side.culture)]), []
        for design in sorted(fleet_of(campaign, plan.game, side.fleet), key=lambda design: -design.points):
            taken.append(next_name(alone, 1, taken))
            ships.append({"name": taken[-1], "design": design.name})
        yield {"name": side.name, "culture": side.culture} | ({"ship": ships} if ships else {})


def _options(campaign: Campaign, plan: SeasonPlan) -> dict[str, Any]:
    """Until the season begins, those of the game's first season fill in for any that the umpire has left alone."""
    usual = {} if plan.begun else next((season.scenario.options for season in seasons_of(plan.game)), {})
    changed = (name for name in option_fields() if campaign.options.shown(name) != Options().shown(name))
    own = {name: getattr(campaign.options, name) for name in changed}
    return dict(sorted({**usual, **own, "fleet_points": plan.allowance}.items()))


def document_of(campaign: Campaign, plan: SeasonPlan) -> dict[str, Any]:
    """The scenario as a file holds it, less the campaign's own designs and cultures."""
    return {
        "name": campaign.info.name,
        "briefing": plan.briefing,
        "options": _options(campaign, plan),
        "map": map_table(plan),
        "side": list(_sides(campaign, plan)),
    }


def scenario_of(campaign: Campaign, plan: SeasonPlan) -> Scenario:
    return read_scenario(document_of(campaign, plan))
