"""A battle fought at a table: the ships as they stand, a report of damage, and each ship's own choices."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME, asking_first, prompted, row_of
from bot.console.screen import Item, Jump, Link, Row, Screen, buttons
from bot.console.screens.decisions import reaction_link
from bot.messages.markdown import bold, bullets, headed, lines, paragraphs, plain
from bot.messages.pages.ships import sealed_on, ship_line
from bot.messages.play import table_topic
from bot.messages.presenter import presenter_in, presenter_of
from rules.battle.battle import Battle, open_battles, ships_in, sides_fighting
from rules.battle.decisions import decision_in, waiting_on
from rules.battle.tabletop_choices import with_items
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.tabletop_choices import damage_prompt
from rules.campaign.games import game_of, games_of
from rules.core.choices import Choice
from rules.core.draft import Command
from rules.core.ships import Ship, answering_for
from rules.core.state import View

MOST_SHIPS_SHOWN = 16


def tabletop_topics(view: View, now: datetime) -> Iterator[Topic]:
    for battle in open_battles(view):
        if not battle.refereed and (view.side in battle.sides or view.is_umpire):
            own = [ship for ship in ships_in(view, battle) if answering_for(view, ship, now) == view.user]
            link = Link(battle.name, partial(_battle_screen, view, battle), "at a table", table_topic(battle.id))
            yield Topic(link, due=any(item for game in games_of(own) for item in game.todo_items(view, own)))


def _line(view: View, ship: Ship) -> str:
    if not ship.active:
        return f"~~{plain(ship.name)}~~ {ship.state}"
    presenter = presenter_of(ship)
    facts = (game_of(ship).condition(view, ship), presenter.whereabouts(view, ship), *presenter.effects(view, ship))
    return f"{bold(ship.name)} {' · '.join(filter(None, facts))}"


def _battle_screen(view: View, battle: Battle) -> Screen:
    ships = sorted(ships_in(view, battle), key=lambda ship: (ship.side != view.side, ship.side, not ship.active))
    presenter, decision = presenter_in(view, battle), decision_in(view, battle.id)
    moment = presenter.moment(view, battle)

    def text() -> str:
        shown = sorted(ships, key=lambda ship: not ship.active)[:MOST_SHIPS_SHOWN]
        return lines(
            f"{bold(battle.name)} · {moment}",
            f"It waits for {plain(waiting_on(view, decision))} to decide." if decision else "",
            "The fighting is over. Report any last shots, and end the turn." if battle.closes_at else "",
            *(_line(view, ship) for ship in ships if ship in shown),
            f"-# {len(ships) - len(shown)} more are in the menus." * (len(ships) > len(shown)),
        )

    def damage() -> Iterator[Item]:
        prompts = (damage_prompt(view, ship) for ship in sorted(ships, key=lambda ship: ship.side == view.side))
        return prompted(with_items(*prompts), ("Damage",))

    def one_ship() -> Iterator[Link]:
        for ship in ships:
            yield Link(ship.name, partial(_ship_screen, view, ship), view.side_name(ship.side), str(ship.id))

    def turn() -> Iterator[Item]:
        if decision and (link := reaction_link(view, decision)):
            yield Link("Decide", link.screen, key=link.key, main=True)
        items = (item for game in games_of(ships) for item in game.tabletop.for_battle(view, battle))
        yield from prompted(items, (battle.name,))
        button = presenter.next_turn_button(view, battle)
        assert isinstance(button.target, Command)
        onward = Choice(button.label, button.target)
        if decision:
            question = f"Go on without {plain(waiting_on(view, decision))}? The officers then decide."
            yield asking_first(button.label, question, onward)
        else:
            yield onward

    # The moment is in the row's label, so that two players who both end the turn do not end two.
    rows = [Row("Report damage", damage), Row("One ship", one_ship), Row(moment, turn, as_buttons=True)]
    return Screen(text, [*rows, buttons(HOME, _leaving(view, battle))])


def _leaving(view: View, battle: Battle) -> Link | None:
    if view.side not in sides_fighting(view, battle):
        return None
    concede = Withdraw(battle=f"#{battle.id}", confirmed=True)
    draw = Choice(
        "Accept a draw" if battle.offering_draw else "Offer a draw", Withdraw(battle=f"#{battle.id}", draw=True)
    )
    question = f"Leave {bold(battle.name)}? To concede loses it at once. A draw needs every side to agree in this turn."
    return asking_first(
        "Leave", question, *[draw] * (view.side not in battle.offering_draw), Choice("Concede", concede)
    )


def _ship_screen(view: View, ship: Ship) -> Screen:
    presenter = presenter_of(ship)

    def text() -> str:
        if (details := presenter.status_details(view, ship)) is not None:
            return lines(ship_line(view, ship), bullets(filter(None, details)))
        in_effect = headed("In effect", (*presenter.effects(view, ship), *sealed_on(view, ship)))
        return paragraphs(lines(bold(ship.name), presenter.ship_sheet(view, ship)), in_effect)

    rows = (row_of(menu, ship.name) for menu in game_of(ship).tabletop.for_ship(view, ship))
    return Screen(text, [*rows, buttons(Jump("‹ Battle"))])
