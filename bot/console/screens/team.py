"""Teammates' ships and plans, vacant seats, pings and disputes."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import HOME_ROW, Topic
from bot.console.prompts import HOME, MOST_AS_BUTTONS, prompted
from bot.console.screen import Jump, Link, Row, Screen, buttons
from bot.console.screens.battle_text import ship_line
from bot.console.screens.week_text import doing
from bot.messages.markdown import bold, lines, paragraphs, plain
from bot.messages.news.front_page import week_topic
from bot.messages.play import call_topic
from bot.messages.render import render
from rules.battle.battle import open_battles
from rules.battle.orders.calls import call_in
from rules.campaign.choices.fleets import fleets
from rules.campaign.teams.attendance import vacated_by
from rules.campaign.teams.disputes import CloseDispute, Dispute, open_disputes
from rules.campaign.teams.events import PingsSet
from rules.campaign.teams.give_ships import GiveShips
from rules.campaign.teams.ping_settings import SetPings, ping_settings
from rules.campaign.teams.raise_dispute import LONGEST_REASON, RaiseDispute, may_dispute
from rules.campaign.teams.seats import TakeSeat
from rules.core.choices import Checkbox, Checklist, Choice, Menu, Prompt
from rules.core.english import count, listed, shortened
from rules.core.participants import Member, Player, Side
from rules.core.ships import answering_for, fleet
from rules.core.state import View

MOST_LINES = 10
LONGEST_PLANS = 3000
LEVELS = {
    "Everything": ("all", "what is due, hails and news"),
    "Only what is due": ("due", "orders, decisions and answers"),
    "Never": ("never", "you look in by yourself"),
}
QUIET_HOURS = ("22:00-07:00", "23:00-07:00", "23:00-08:00", "00:00-08:00", "21:00-06:00", "09:00-17:00")
ZONES = (
    *("Los Angeles", "Denver", "Chicago", "New York", "Sao Paulo", "London", "Berlin", "Helsinki", "Kolkata"),
    *("Singapore", "Tokyo", "Sydney", "Auckland"),
)


def dispute_topics(view: View, now: datetime) -> Iterator[Topic]:
    for dispute in open_disputes(view):
        if view.is_umpire or dispute.by.id == view.user:
            label, screen = f"Dispute {dispute.id}, from {dispute.by.name}", partial(_dispute_screen, dispute)
            link = Link(label, screen, shortened(dispute.reason, 100), f"dispute-{dispute.id}")
            yield Topic(link, due=view.is_umpire)


def team_topics(view: View, now: datetime) -> Iterator[Topic]:
    if view.side is None:
        if any(vacated_by(view, side.id) for side in view.all(Side)):
            yield Topic(Link("Take a vacant seat", partial(_seats_screen, view), key="seats"))
    elif len(view.players(view.side)) > 1:
        yield Topic(Link("Your team", partial(_team_screen, view, view.side, now), "Plans; hand over ships", "team"))
    if view.side or view.is_umpire:
        yield Topic(Link("Pings", partial(_pings_screen, view), "How many, and quiet hours", "pings"))
    if view.side and may_dispute(view, view.user):
        yield Topic(Link("Raise a dispute", partial(_raise_screen, view), "Ask the umpires to rule", "raise-dispute"))


def to_the_team(view: View, up: int) -> Jump | None:
    """From a screen that is `up` below home."""
    has_team = view.side is not None and len(view.players(view.side)) > 1
    return Jump("Team", up, ((HOME_ROW, "team"),)) if has_team else None


def _plans(view: View, player: Player) -> Iterator[str]:
    """In battle ship by ship, and on the map fleet by fleet."""
    ships = {ship.id: ship for ship in fleet(view, player.side) if ship.owner == player.id}
    for ship in list(ships.values()):
        if (call := call_in(view, ship.battle)) and ship.id in call.ships and ship.active:
            yield ship_line(view, call, ships.pop(ship.id))
    for each in fleets(view):
        if each.ships[0].id in ships:
            ships = {id: ship for id, ship in ships.items() if ship not in each.ships}
            yield f"{bold(each.name)}: {plain(doing(view, each))}"
    if ships:
        yield plain(listed((ship.name for ship in ships.values()), most=6))


def _team_text(view: View, side: int, now: datetime) -> str:
    def part(player: Player) -> str:
        points = sum(ship.points for ship in fleet(view, side) if ship.owner == player.id)
        state = "silent" if view.weeks_missed(player.id) else "" if player in view.attending(side, now) else "away"
        plans = list(_plans(view, player))
        more = [f"and {len(plans) - MOST_LINES} more"] * (len(plans) > MOST_LINES)
        head = " · ".join(filter(None, (bold(player.name), count(points, "point"), state)))
        return lines(head, *(f"- {plan}" for plan in plans[:MOST_LINES] + more))

    players = sorted(view.players(side), key=lambda player: player.id == view.user)
    return shortened(paragraphs(*map(part, players)), LONGEST_PLANS)


def _team_screen(view: View, side: int, now: datetime) -> Screen:
    ships = [ship for ship in fleet(view, side) if view.user in (ship.owner, answering_for(view, ship, now))]

    def gifts() -> Iterator[Checklist]:
        for player in view.players(side):
            theirs = (ship for ship in ships if ship.owner != player.id)
            if boxes := [Checkbox(s.name, f"#{s.id}", f"{s.design}, {s.points} points") for s in theirs]:
                yield Checklist(f"To {player.name}", partial(iter, boxes), partial(_gift, player))

    week = Jump(f"Week {view.week}", down=((HOME_ROW, week_topic(view.week)),))
    battles = [
        Jump(battle.name, down=((HOME_ROW, call_topic(call.id)),))
        for battle in open_battles(view)
        if side in battle.sides and (call := call_in(view, battle.id))
    ]
    rows = [Row("Hand over ships", lambda: prompted(gifts(), ("Hand over ships",))), buttons(HOME, week, *battles[:3])]
    return Screen(partial(_team_text, view, side, now), rows)


def _gift(player: Player, ships: tuple[str, ...]) -> GiveShips:
    return GiveShips(ships=", ".join(ships), to=Member(id=player.id, name=player.name))


def _seats_screen(view: View) -> Screen:
    def seats() -> Iterator[Choice]:
        for side in view.all(Side):
            if silent := vacated_by(view, side.id):
                yield Choice(side.name, TakeSeat(side=side.id), f"in place of {silent.name}")

    return Screen(lambda: "These players have been silent for two weeks.", [Menu("Which side", seats), buttons(HOME)])


def _pings_screen(view: View) -> Screen:
    now = ping_settings(view, view.user)
    span = "-".join(f"{end:%H:%M}" for end in now.quiet or ())
    levels = [Choice(label, SetPings(level=v), detail, v == now.level) for label, (v, detail) in LEVELS.items()]
    hours = [Choice("No quiet hours", SetPings(quiet="off"), chosen=not span)]
    hours += [Choice(each, SetPings(quiet=each), chosen=each == span) for each in QUIET_HOURS]
    zones = [Choice(city, SetPings(timezone=city)) for city in ZONES]
    text = lines(
        render(PingsSet(level=now.level, quiet=now.quiet, zone=now.zone)).text,
        "-# What is still due is pinged when quiet hours end. `/campaign pings` takes any hours and zone.",
    )
    rows = [Row("Ping me for", lambda: levels), Row("Quiet hours", lambda: hours), Row("Time zone", lambda: zones)]
    return Screen(lambda: text, [*rows, buttons(HOME)], quiet=True)


def _raise_screen(view: View) -> Screen:
    def prompt(label: str, battle: str | None) -> Prompt:
        def command(reason: str) -> RaiseDispute:
            return RaiseDispute(reason=reason, battle=battle, about_a_battle=battle is not None)

        return Prompt(label, "What is wrong?", command, longest=LONGEST_REASON)

    prompts = [prompt(f"In {each.name}", f"#{each.id}") for each in open_battles(view) if view.side in each.sides]
    prompts.append(prompt("Not in a battle" if prompts else "Write it", None))
    text = "The channel reads it, and the umpires are pinged. A battle's first dispute holds its clock for a day."
    row = Row("Where", lambda: prompts, as_buttons=len(prompts) <= MOST_AS_BUTTONS)
    return Screen(lambda: text, [row, buttons(HOME)])


def _dispute_screen(dispute: Dispute) -> Screen:
    close = Choice("Close the dispute", CloseDispute(dispute=dispute.id))
    return Screen(lambda: render(dispute.announcement()).text, [buttons(HOME, close)])
