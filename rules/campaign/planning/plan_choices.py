"""What an umpire may change in a planned season."""

from collections.abc import Iterator
from functools import partial

from rules.campaign.files.scenarios import LONGEST_BRIEFING
from rules.campaign.games import GAMES
from rules.campaign.planning.fleets import (
    add_and_remove,
    cost,
    fleet_of,
    names_of,
    ready_fleets,
    suggested_fleet,
)
from rules.campaign.planning.plan import SeasonPlan, founded_sides, system_names, usual_allowance
from rules.campaign.planning.plan_commands import ChangePlan, ChangePlannedSide, RenameSystem
from rules.campaign.starmap.map import games_with_a_season
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, LONGEST_SYSTEM_NAME, MOST_HOMES
from rules.core.choices import Choice, Item, Menu, Prompt
from rules.core.names import LONGEST_NAME
from rules.core.ships import fleet
from rules.core.state import View
from rules.officers.cultures import cultures

WEEKS = (4, 6, 8, 10, 12, 16, 20)
SHARES_OF_THE_USUAL_ALLOWANCE = (0.5, 0.75, 1, 1.5, 2, 3)


def season_choices(view: View, plan: SeasonPlan) -> Iterator[Item]:
    def sides() -> Iterator[Choice]:
        for n in range(max(FEWEST_HOMES, len(founded_sides(view))), MOST_HOMES + 1):
            yield Choice(f"{n} sides", ChangePlan(sides=n), chosen=n == len(plan.sides))

    def weeks() -> Iterator[Choice]:
        return (Choice(f"{n} weeks", ChangePlan(weeks=n), chosen=n == plan.weeks) for n in WEEKS)

    def allowances() -> Iterator[Choice]:
        for points in (round(share * usual_allowance(plan.game)) for share in SHARES_OF_THE_USUAL_ALLOWANCE):
            yield Choice(f"{points} points", ChangePlan(allowance=points), chosen=points == plan.allowance)

    def games() -> Iterator[Choice]:
        return (Choice(GAMES[g].title, ChangePlan(game=g), chosen=g == plan.game) for g in games_with_a_season())

    yield Menu("Number of sides", sides, str(len(plan.sides)))
    yield Menu("Length", weeks, f"{plan.weeks} weeks")
    yield Menu("Allowance", allowances, f"{plan.allowance} points a side")
    yield Prompt(
        "Briefing",
        "What is the season about?",
        lambda text: ChangePlan(briefing=text),
        plan.briefing or "a few lines for the invitation",
        plan.briefing,
        LONGEST_BRIEFING,
    )
    if len(games_with_a_season()) > 1:
        yield Menu("Game", games, f"{GAMES[plan.game].title}; another empties the fleets")


def system_prompts(plan: SeasonPlan) -> Iterator[Prompt]:
    def renamed(place: int, name: str) -> RenameSystem:
        return RenameSystem(place=place, name=name)

    for place, name in sorted(enumerate(system_names(plan).values()), key=lambda each: each[1].casefold()):
        yield Prompt(name, "Its new name", partial(renamed, place), default=name, longest=LONGEST_SYSTEM_NAME)


def has_ships(view: View, plan: SeasonPlan, seat: int) -> bool:
    side = view.side_called(plan.sides[seat].name)
    return bool(side and fleet(view, side.id))


def name_and_culture(view: View, plan: SeasonPlan, seat: int) -> Iterator[Item]:
    """Nothing for a side that has been founded."""
    side = plan.sides[seat]

    def choices() -> Iterator[Choice]:
        for culture in {each.name.casefold(): each for each in reversed(cultures(view))}.values():
            command = ChangePlannedSide(seat=seat, culture=culture.name)
            detail = f"names like {', '.join(culture.given[:3])}" + "; warlike" * culture.warlike
            yield Choice(culture.name[0].upper() + culture.name[1:], command, detail, culture.name == side.culture)

    def renamed(name: str) -> ChangePlannedSide:
        return ChangePlannedSide(seat=seat, name=name)

    if not view.side_called(side.name):
        yield Prompt("Rename", "The side's new name", renamed, default=side.name, longest=LONGEST_NAME)
        yield Menu("Culture", lambda: sorted(choices(), key=lambda choice: choice.label), side.culture)


def fleet_menus(view: View, plan: SeasonPlan, seat: int) -> tuple[Menu, ...]:
    """A ready fleet may pass the allowance."""

    def command(names: tuple[str, ...]) -> ChangePlannedSide:
        return ChangePlannedSide(seat=seat, fleet=names)

    def picks() -> Iterator[Choice]:
        suggested = suggested_fleet(plan.game, plan.allowance, culture)
        yield Choice("Its players buy it", command(()), "in the first week", chosen=not ships)
        yield Choice("The suggested fleet", command(names_of(suggested)), f"{cost(suggested)} points")
        yield from ready_fleets(plan.game, command)

    ships, culture = fleet_of(view, plan.game, plan.sides[seat].fleet), plan.sides[seat].culture
    if has_ships(view, plan, seat):
        return ()
    return Menu("Pick a fleet", picks), *add_and_remove(view, plan.game, culture, ships, plan.allowance, command)
