"""An umpire makes a season of their own."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME
from bot.console.screen import BACK, Link, Row, Screen, buttons
from bot.console.screens.workshop import workshop_link
from bot.console.setup.fleet import fleet_lines
from bot.console.setup.saving import SAVE
from bot.messages.markdown import bold, bullets, lines, paragraphs, plain, prose
from bot.pictures.star_map.quick import QuickStarMap
from rules.campaign.games import GAMES
from rules.campaign.planning.fleets import cost, fleet_of
from rules.campaign.planning.plan import SeasonPlan, can_plan, map_table, plan_of
from rules.campaign.planning.plan_choices import (
    fleet_menus,
    has_ships,
    name_and_culture,
    season_choices,
    system_prompts,
)
from rules.campaign.planning.plan_commands import BeginPlannedSeason, ChangePlan
from rules.campaign.planning.preview import chart_of
from rules.campaign.starmap.setup.map_file import read_map
from rules.core.choices import Choice, Menu, dotted
from rules.core.english import count
from rules.core.state import View

PLAN_TOPIC = "plan"


def plan_topics(view: View, now: datetime) -> Iterator[Topic]:
    if not view.is_umpire:
        return
    stored = view.find(SeasonPlan, 0)
    if can_plan(view):
        label = "Your season" if stored else "Make a season"
        link = Link(label, partial(_screen, view), "a map, sides and fleets", PLAN_TOPIC)
        yield Topic(link, due=stored is not None and view.side is None)
    elif stored and stored.begun:
        text = f"{bold(view.info.name)} has begun. Its invitation is in the channel."
        yield Topic(Link("Save the season", lambda: Screen(lambda: text, [buttons(HOME, SAVE)]), key=PLAN_TOPIC))


def _fleet_words(view: View, plan: SeasonPlan, seat: int) -> str:
    if fleet := fleet_of(view, plan.game, plan.sides[seat].fleet):
        return f"{count(len(fleet), 'ship')}, {cost(fleet)} points"
    return "keeps its ships" if has_ships(view, plan, seat) else "its players buy its fleet"


def _screen(view: View) -> Screen:
    plan = plan_of(view)

    def text() -> str:
        facts = dotted(GAMES[plan.game].title, count(plan.weeks, "week"), f"{plan.allowance} points a side")
        sides = (f"{bold(side.name)}: {_fleet_words(view, plan, n)}" for n, side in enumerate(plan.sides))
        return paragraphs(lines(f"{bold(view.info.name)} · {facts}", prose(plan.briefing)), bullets(sides))

    def picture() -> QuickStarMap:
        return QuickStarMap(chart=chart_of(read_map(map_table(plan)), [side.name for side in plan.sides]))

    def sides() -> Iterator[Link]:
        for n, side in enumerate(plan.sides):
            detail = dotted(side.culture, _fleet_words(view, plan, n))
            yield Link(side.name, partial(_side_screen, view, plan, n), detail, key=str(n))

    maps = (
        Choice("Another map", ChangePlan(seed=plan.seed + 1)),
        Choice("The map before", ChangePlan(seed=plan.seed - 1)),
    )
    rows: list[Row | Menu] = [
        buttons(*maps, label="Map"),
        Row("Change a side", sides, "name, culture, fleet"),
        Menu("Rename a system", partial(system_prompts, plan)),
        Menu("Sides, length, allowance, briefing", partial(season_choices, view, plan)),
        buttons(Choice("Begin and invite", BeginPlannedSeason(), chosen=True), SAVE, HOME),
    ]
    return Screen(text, rows, picture, quiet=True)


def _side_screen(view: View, plan: SeasonPlan, seat: int) -> Screen:
    side = plan.sides[seat]

    def text() -> str:
        head, fleet = f"{bold(side.name)} · {plain(side.culture)} culture", fleet_of(view, plan.game, side.fleet)
        if fleet:
            return lines(head, fleet_lines(fleet, plan.allowance))
        return lines(head, f"{_fleet_words(view, plan, seat).capitalize()}.")

    workshop = workshop_link(view, BACK) if GAMES[plan.game].workshop else None
    last = buttons(BACK, *name_and_culture(view, plan, seat), workshop)
    return Screen(text, [*fleet_menus(view, plan, seat), last], quiet=True)
