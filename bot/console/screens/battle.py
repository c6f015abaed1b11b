"""A refereed battle: the fleet's screen and each ship's, and one for those who have no orders to give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from itertools import islice

from bot.console.home import Topic
from bot.console.layout import MOST_IN_A_ROW
from bot.console.prompts import HOME
from bot.console.screen import BACK, NEXT_TURN, Item, Jump, Link, Row, Screen, buttons
from bot.console.screens import battle_text as words
from bot.console.screens.battle_more import more_screen, status_button
from bot.console.screens.team import to_the_team
from bot.messages.button_targets import BattleReport, OrdersForm
from bot.messages.markdown import lines, paragraphs
from bot.messages.play import call_topic
from bot.messages.post import Button
from bot.messages.presenter import presenter_in
from rules.battle.battle import Battle, ships_in
from rules.battle.orders.calls import CallForOrders, waited_for
from rules.battle.orders.entry import ships_to_order
from rules.campaign.battles.deploy import deployment_menu
from rules.campaign.battles.order_commands import Ready, choices_for, fleet_choices_for
from rules.core.choices import Choice, Menu
from rules.core.model import Tagged
from rules.core.ships import Ship
from rules.core.state import View

ONE_SHIP = "One ship"
TEAMMATES = "A teammate's ship"


def battle_topics(view: View, now: datetime) -> Iterator[Topic]:
    """Play is on public posts, so it leads somewhere for an onlooker too."""
    calls = {call.battle: call for call in view.all(CallForOrders)}
    battles = [battle for battle in view.all(Battle) if battle.refereed]
    for battle in sorted((each for each in battles if each.open), key=lambda each: view.side not in each.sides):
        call = calls.get(battle.id)
        link = Link(
            battle.name,
            partial(_battle_screen, view, battle, call, now),
            f"turn {battle.turn}",
            call_topic(call.id) if call else f"battle-{battle.id}",
        )
        ours = view.side in battle.sides
        yield Topic(link, due=bool(call and ours and view.user in waited_for(view, call, now)), follows=ours)
    for battle in [each for each in battles if each.closed_week == view.week and view.side in each.sides][-1:]:
        link = Link(battle.name, partial(_result_screen, view, battle), "over", f"result-{battle.id}")
        yield Topic(link, follows=True)


def _battle_screen(view: View, battle: Battle, call: CallForOrders | None, now: datetime) -> Screen:
    if call and (ships := view.cached(ships_to_order, call)):
        return _Fleet(view, battle, call, ships, now).screen()

    def text() -> str:
        waiting = words.standing(view, battle, call, now) if call else words.between_calls(view, battle)
        return lines(words.heading(view, battle, call), waiting)

    orders = _orders_button(call) if call and view.is_umpire else None
    rows = [buttons(status_button(battle), orders, HOME)]
    return Screen(text, rows, lambda: presenter_in(view, battle).console_picture(view, battle, (), None))


def _result_screen(view: View, battle: Battle) -> Screen:
    report = Button(label="Report", target=BattleReport(battle=battle.id))
    return Screen(lambda: words.result(view, battle), [buttons(report, HOME)])


def _orders_button(call: CallForOrders) -> Button:
    return Button(label="Orders", target=OrdersForm(call=call.id))


@dataclass(frozen=True)
class _Fleet:
    """The ships that the reader gives orders to in one call."""

    view: View
    battle: Battle
    call: CallForOrders
    ships: Sequence[Ship]
    now: datetime

    def screen(self) -> Screen:
        """A lone ship needs no fleet screen above its own."""
        view, call, ships = self.view, self.call, self.ships
        lone = ships[0] if len(ships) == 1 else None
        if lone:
            rows: list[Row | Menu] = [*choices_for(view, call, lone)]
        else:
            rows = [*filter(None, [self._deployment]), *fleet_choices_for(view, call, ships)]
            rows.append(Row(ONE_SHIP, lambda: self._links(ships)))
        rows.append(Row("Buttons", lambda: islice(self._fleet_buttons(), MOST_IN_A_ROW), as_buttons=True))

        def text() -> str:
            head = words.heading(view, self.battle, call)
            return paragraphs(lines(head, words.fleet_lines(view, call, ships)), self._standing())

        return Screen(text, rows, partial(self._picture, lone), quiet=True)

    def _fleet_buttons(self) -> Iterator[Item]:
        """Those that do not fit in the row are under More too."""
        way_on = list(self._way_on(depth=1))
        yield from way_on
        if len(self.ships) == 1 and (menu := self._deployment):
            yield Link(menu.label, partial(self._deploy_screen, menu))
        if not self._going_ahead:
            yield _orders_button(self.call)
        yield Link("More", lambda: more_screen(self.view, self.battle, Row(TEAMMATES, self._teammates)))
        if team := to_the_team(self.view, up=1):
            yield team
        if HOME not in way_on:
            yield HOME

    @cached_property
    def _deployment(self) -> Menu | None:
        return deployment_menu(self.view, self.call, self.ships)

    def _deploy_screen(self, menu: Menu) -> Screen:
        """A lone ship's own screen has no room for the menu."""
        text = partial(words.ship_lines, self.view, self.call, self.ships[0])
        return Screen(text, [menu, buttons(BACK)], partial(self._picture, self.ships[0]), quiet=True)

    def _way_on(self, depth: int) -> Iterator[Item]:
        """Send; and once that is done, the next turn or whatever else there is to do."""
        call, sent = self.call, self.view.user in self.call.ready
        if not sent and self._called:
            yield Choice("Send", Ready(call=call.id), chosen=True)
        elif self._going_ahead:
            yield Jump(NEXT_TURN.label, up=depth - 1)
        else:
            yield Jump(HOME.label, up=depth)

    @cached_property
    def _going_ahead(self) -> bool:
        """The call will be over by the time that this screen is read."""
        sent = self.view.user in self.call.ready
        return sent and not self.view.info.paused_at and not waited_for(self.view, self.call, self.now)

    @cached_property
    def _called(self) -> bool:
        return not {ship.id for ship in self.ships}.isdisjoint(self.call.ships)

    def _standing(self) -> str:
        return words.standing(self.view, self.battle, self.call, self.now)

    def _picture(self, focus: Ship | None) -> Tagged | None:
        ships = self.ships if focus is None or focus in self.ships else [*self.ships, focus]
        return presenter_in(self.view, self.battle).console_picture(self.view, self.battle, ships, focus)

    def _links(self, ships: Sequence[Ship], row: str = ONE_SHIP) -> Iterator[Link]:
        for n, ship in enumerate(ships):
            screen = partial(self._ship_screen, ship, ships[(n + 1) % len(ships)], row)
            yield Link(ship.name, screen, f"{words.hull_bar(self.view, ship)} {ship.design}".strip(), str(ship.id))

    def _teammates(self) -> Iterator[Link]:
        own, side = {ship.id for ship in self.ships}, self.view.side
        ships = [s for s in ships_in(self.view, self.battle) if s.side == side and s.active and s.id not in own]
        return self._links(ships, TEAMMATES)

    def _ship_screen(self, ship: Ship, following: Ship, row: str) -> Screen:
        depth = 2 if row == ONE_SHIP else 3

        def last_row() -> Iterator[Item]:
            yield Jump("‹ Fleet", up=depth - 1)
            if following.id != ship.id:
                yield Jump("Next ship ›", down=((row, str(following.id)),))
            yield from self._way_on(depth)

        return Screen(
            lambda: paragraphs(words.ship_lines(self.view, self.call, ship), self._standing()),
            [*choices_for(self.view, self.call, ship), Row("Buttons", last_row, as_buttons=True)],
            partial(self._picture, ship),
            quiet=True,
        )
