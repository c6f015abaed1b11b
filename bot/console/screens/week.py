"""The week's orders, with or without a star map."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import HOME_ROW, Topic
from bot.console.prompts import HOME, asking_first
from bot.console.screen import BACK, Item, Jump, Link, Row, Screen, buttons
from bot.console.screens import week_text as words
from bot.console.screens.team import to_the_team
from bot.messages.markdown import bold, plain
from bot.messages.news.front_page import week_topic
from bot.pictures.star_map.quick import QuickStarMap
from rules.campaign.choices.contest import relief_choices, vote_choices
from rules.campaign.choices.fleets import OwnFleet, destination_menu, fleets, other_orders, stance_menu
from rules.campaign.choices.missions import mission_choices, open_missions
from rules.campaign.choices.officers import crew_menus, share_choices, ships_with_points
from rules.campaign.choices.ships import (
    allowance,
    build_choices,
    commission_choices,
    lacks_a_first_ship,
    ships_off_the_map,
    weekly_order_menus,
)
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.contest.relief import may_call_relief
from rules.campaign.starmap.dispatches import LatestDispatch
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.map_view import map_for
from rules.campaign.starmap.movement.fleet_orders import KeepOrders
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.todo import owes_fleet_orders
from rules.core.choices import Choice, Menu
from rules.core.english import count
from rules.core.ships import answering_for
from rules.core.state import View

TO_THE_WEEK = Jump("‹ Week")
_POINTS = "Points raise officers' levels. Any that are left a week are shared for you."


def week_topics(view: View, now: datetime) -> Iterator[Topic]:
    side = view.side
    if side is None:
        screen, due = partial(_onlooker_screen, view), False
    elif holdings := view.find(SideHoldings, side):
        screen, due = partial(_map_screen, view, holdings), owes_fleet_orders(view, side, view.user)
    else:
        screen, due = partial(_plain_screen, view, side), False
    due = due or (side is not None and lacks_a_first_ship(view, side))
    yield Topic(Link(f"Week {view.week}", screen, "Fleets, ships and officers", week_topic(view.week)), due)
    if side is not None and (pools := ships_with_points(view, side)):
        link = Link("Points to share", partial(_points_screen, view, side), key="points")
        yield Topic(link, due=any(answering_for(view, ship, now) == view.user for ship in pools))


def _picture(view: View, focus: str | None = None) -> QuickStarMap | None:
    return QuickStarMap(chart=map_for(view), focus=focus) if view.find(StarMap, 0) else None


def _onlooker_screen(view: View) -> Screen:
    join = Jump("Join a side", down=((HOME_ROW, "join"),))
    return Screen(partial(words.heading, view), [buttons(HOME, join)], partial(_picture, view))


def _map_screen(view: View, holdings: SideHoldings) -> Screen:
    """A lone fleet is sent from here. Of several, one is picked first."""
    side, own = holdings.side, fleets(view)
    lone = own[0] if len(own) == 1 else None

    def last_row() -> Iterator[Item]:
        if owes_fleet_orders(view, side, view.user):
            yield Choice("Carry on", KeepOrders(), chosen=True)
        yield Choice("Plan for me", AskStaff())
        if team := to_the_team(view, up=1):
            yield team
        yield HOME

    def more() -> Iterator[Item]:
        if lone:
            yield _fleet_link(view, lone, "Stance, training, splitting")
        yield from _more(view, holdings)

    rows: list[Row | Menu] = [
        destination_menu(view, lone) if lone else Row("Fleet", lambda: (_fleet_link(view, fleet) for fleet in own)),
        Menu("Mission", partial(mission_choices, view)),
        _new_ships(view, holdings),
        Row("More", more),
        Row("Buttons", last_row, as_buttons=True),
    ]
    return Screen(partial(words.map_week_text, view, holdings), rows, partial(_picture, view), quiet=True)


def _new_ships(view: View, holdings: SideHoldings) -> Menu:
    """The first week's allowance is spent, and relief is called for, before any supply."""
    if may_call_relief(view, holdings.side):
        return Menu("Relief", partial(relief_choices, view, holdings.side))
    if any(commission_choices(view, holdings.side)):
        return _commission_menu(view, holdings.side)
    return Menu("Build", partial(build_choices, view, holdings.side), f"{holdings.supply} supply")


def _commission_menu(view: View, side: int) -> Menu:
    return Menu("New ship", partial(commission_choices, view, side), f"{allowance(view, side)} points left")


def _more(view: View, holdings: SideHoldings) -> Iterator[Item]:
    side = holdings.side
    yield _officers_link(view, side)
    if _new_ships(view, holdings).label != "Build" and any(build_choices(view, side)):
        yield Menu("Build", partial(build_choices, view, side), f"{holdings.supply} supply")
    if holdings.relief and any(relief_choices(view, side)):
        yield Menu("Relief", partial(relief_choices, view, side), holdings.relief.system)
    if ships_off_the_map(view, side):
        yield Link("Ships off the map", partial(_plain_screen, view, side, TO_THE_WEEK))
    if any(open_missions(view)):
        briefs = Screen(
            partial(words.missions_text, view),
            [Menu("Mission", partial(mission_choices, view)), buttons(BACK)],
            closes=True,
            quiet=True,
        )
        yield Link("Mission briefs", lambda: briefs)
    if dispatch := view.find(LatestDispatch, side):
        yield Link("Dispatch", lambda: Screen(partial(words.dispatch_text, dispatch), [buttons(BACK)]), "All your news")
    for vote in vote_choices(view, side):
        question = f"{bold(vote.label)}? {plain(vote.detail)}."
        yield asking_first(vote.label, question, Choice("Yes", vote.command), detail=vote.detail)


def _fleet_link(view: View, fleet: OwnFleet, label: str = "") -> Link:
    screen = partial(_fleet_screen, view, fleet)
    return Link(label or fleet.name, screen, fleet.name if label else words.doing(view, fleet), str(fleet.ships[0].id))


def _fleet_screen(view: View, fleet: OwnFleet) -> Screen:
    own = fleets(view)
    following = own[(own.index(fleet) + 1) % len(own)]
    onward = Jump("Next fleet ›", down=(("Fleet", str(following.ships[0].id)),)) if own[1:] else None
    rows: list[Row | Menu] = [
        destination_menu(view, fleet),
        stance_menu(view, fleet),
        Menu("Train, repair or split", partial(other_orders, view, fleet)),
        buttons(TO_THE_WEEK, onward, to_the_team(view, up=2), Jump(HOME.label, up=2)),
    ]
    return Screen(partial(words.fleet_text, view, fleet), rows, partial(_picture, view, fleet.system), quiet=True)


def _points(view: View, side: int) -> str:
    points = sum(ship.pool for ship in ships_with_points(view, side))
    return f"{count(points, 'point')} to share" if points else ""


def _share_menu(view: View, side: int) -> Menu:
    return Menu("Points", partial(share_choices, view, side), _points(view, side))


def _points_screen(view: View, side: int) -> Screen:
    text = f"{bold(_points(view, side))}\n{_POINTS}"
    return Screen(lambda: text, [_share_menu(view, side), buttons(HOME)])


def _crew_menu(view: View, side: int) -> Menu:
    return Menu("Post, train or be an officer", partial(crew_menus, view, side))


def _officers_link(view: View, side: int) -> Link:
    def screen() -> Screen:
        text = f"{bold('Officers')}\n{_POINTS}"
        return Screen(lambda: text, [_share_menu(view, side), _crew_menu(view, side), buttons(TO_THE_WEEK)])

    return Link("Officers", screen, _points(view, side) or "Postings and training")


def _plain_screen(view: View, side: int, back: Jump = HOME) -> Screen:
    rows: list[Row | Menu] = [
        Menu("Weekly order", partial(weekly_order_menus, view, side)),
        _share_menu(view, side),
        _crew_menu(view, side),
        _commission_menu(view, side),
        buttons(back),
    ]
    return Screen(partial(words.plain_week_text, view, side), rows)
