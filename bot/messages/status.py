"""The campaign and its battles as they stand, and what waits on the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot.messages.campaign import TODO, standings_text
from bot.messages.fasa import damage_to_come, next_button, unsealed
from bot.messages.pages import BattleStatus
from bot.messages.post import Button, Post
from bot.messages.referee import buttons_in
from bot.messages.render import render
from bot.messages.ships import effects_on, sealed_on, ship_line
from bot.messages.starmap import fleet_chore, fleet_in_hand, map_page, season_line
from bot.messages.starships import power_in_brief, starship_effects
from bot.messages.text import bold, headed, lines, paragraphs, plain, when
from rules.battle.battle import Battle, open_battles, ships_in
from rules.battle.calls import call_in, waited_for
from rules.battle.decisions import decision_in
from rules.campaign.chores import chores
from rules.campaign.gazette import standings
from rules.campaign.starmap.atlas import Atlas
from rules.campaign.starmap.records import Admiralty, Encounter
from rules.campaign.table import NextTurn
from rules.core.charter import Player, Side
from rules.core.options import Options, describe, option_named
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.core.words import count, listed
from rules.fasa.phases import Phases
from rules.fasa.starship import Starship
from rules.officers.cultures import ref
from rules.officers.officer import Health, aboard
from rules.starcruiser.referee.plotting import Plotted, chart_for
from rules.starcruiser.referee.records import Plot


def week_line(view: View) -> str:
    charter = view.charter
    if charter.closed:
        return f"The campaign ended in week {charter.week}."
    if charter.paused_at:
        return f"**Week {charter.week}** is paused, until `/umpire turn resume`."
    return f"**Week {charter.week}** ends {when(charter.week_due)}."


def _side_line(view: View, side: Side, now: datetime) -> str:
    present = view.present(side.id, now)
    players = listed(plain(p.name) + ("" if p in present else " (away)") for p in view.players(side.id))
    allowance = f"; {max(0, view.options.fleet_points - side.commissioned)} points of allowance left"
    home = atlas.home_of(side.id) if (atlas := view.find(Atlas, 0)) else None
    return (
        f"{bold(side.name)} ({plain(side.culture)}): {players or 'no player'}; "
        + count(len(fleet(view, side.id)), "ship")
        + (f"; home at {plain(home)}" if home else "")
        + allowance * (not _builds_at_yards(view, side.id))
    )


def _builds_at_yards(view: View, side: int) -> bool:
    """On a star map the allowance lasts for the first week."""
    atlas = view.find(Atlas, 0)
    if not (atlas and atlas.home_of(side)):
        return False
    return view.week > atlas.first_week or view.get(Side, side).commissioned >= view.options.fleet_points


def campaign_status(view: View, now: datetime) -> list[Post]:
    charter, options = view.charter, view.options
    changed = [name for name in Options.model_fields if options.shown(name) != Options().shown(name)]
    umpires = listed(plain(umpire.name) for umpire in charter.umpires)
    return [
        Post(
            paragraphs(
                lines(
                    week_line(view),
                    f"Weeks turn every {plain(str(charter.schedule))}. Umpired by {umpires}.",
                    season_line(view) if view.find(Atlas, 0) else "",
                ),
                headed("Sides", (_side_line(view, side, now) for side in view.all(Side))),
                headed("Battles", (_name_and_moment(view, battle) for battle in open_battles(view))),
                headed("Options changed", (f"`{name} {options.shown(name)}`" for name in changed)),
            ),
            title=plain(charter.name),
            buttons=(TODO,),
        )
    ]


def _name_and_moment(view: View, battle: Battle) -> str:
    phases = view.find(Phases, battle.id)
    return f"{plain(battle.name)}, {phases.shown if phases else f'turn {battle.turn}'}"


def standings_page(view: View) -> list[Post]:
    return [Post(standings_text(standings(view)) or "There are no sides yet.", title=f"Standings, week {view.week}")]


def option_line(options: Options, name: str) -> str:
    return f"`{name} {options.shown(name)}`: {describe(name)}"


def option_page(view: View, typed: str) -> list[Post]:
    name = option_named(typed)
    return [Post(f"{option_line(view.options, name)}. The default is `{Options().shown(name)}`.")]


def _in_battle(view: View, ship: Ship) -> str:
    crew = (
        f"{plain(ref(view, o))} {o.actions}/{o.allowance} actions" + ("" if o.health is Health.FIT else f", {o.health}")
        for o in aboard(view, ship.id)
        if o.allowance or o.hurt
    )
    details = ["; ".join(crew), *(f"In effect: {effect}" for effect in effects_on(view, ship)), *sealed_on(view, ship)]
    if starship := view.find(Starship, ship.id):
        effects = "; ".join(starship_effects(view, starship))
        details = [effects and f"In effect: {effects}", *power_in_brief(view, ship)]
    return ship_line(view, ship) + "".join(f"\n  - {detail}" for detail in details if detail and ship.active)


def battle_status(view: View, battle: Battle, now: datetime) -> list[Post]:
    decision = decision_in(view, battle.id)
    waiting = ""
    if decision:
        players = listed(dict.fromkeys(plain(view.get(Player, asked.player).name) for asked in decision.open))
        waiting = f"Waiting for a decision from {players}, until {when(decision.due)}."
    elif call := call_in(view, battle.id):
        players = listed(plain(view.get(Player, player).name) for player in waited_for(view, call, now))
        waiting = f"Orders for {call.asks} are due {when(call.due)}." + (f" Waiting for {players}." if players else "")
    elif battle.closes_at:
        waiting = f"The fighting is over. It closes with the turn, or by itself {when(battle.closes_at)}."
    elif until := next((each.table_until for each in view.where(Encounter, "battle", battle.id)), None):
        waiting = f"If it is not finished at the table, the referee takes it over {when(until)}."
    ships = ships_in(view, battle)
    forces = (
        headed(plain(view.side_name(side)), (_in_battle(view, ship) for ship in ships if ship.side == side))
        for side in battle.sides
    )
    early = "" if battle.joined else " Preparations may still be made."
    kind = "refereed" if battle.refereed else "table"
    buttons = buttons_in(view, battle)
    if not battle.refereed:
        buttons = (Button(label="End turn", target=NextTurn(battle=f"#{battle.id}", turn=battle.turn)),)
    head = lines(f"A {kind} battle, in turn {battle.turn}.{early}", waiting)
    if phases := view.find(Phases, battle.id):
        head = paragraphs(
            lines(f"A table battle, in {phases.shown}.", waiting, unsealed(view, phases)), damage_to_come(view, phases)
        )
        buttons = (next_button(battle.id, phases.turn, phases.phase),)
    return [Post(paragraphs(head, *forces), title=plain(battle.name), buttons=buttons)]


def sealed_page(view: View) -> list[Post]:
    """All that the view's side keeps sealed."""
    ships = (headed(plain(ship.name), sealed_on(view, ship)) for ship in fleet(view, view.side))
    battles = (view.get(Battle, plot.battle) for plot in view.all(Plot))
    mapped = view.find(Admiralty, view.side) is not None
    nothing = "Nothing is sealed but its map and fleet orders." if mapped else "Nothing is sealed."
    return [
        Post(paragraphs(*ships) or nothing, title=f"Sealed by {plain(view.side_name(view.side or 0))}"),
        *(render(Plotted(chart=chart_for(view, battle))) for battle in battles),
        *(replace(post, buttons=()) for post in (map_page(view) if mapped else ())),
    ]


def todo(view: View, now: datetime, holdups: Sequence[Post] = ()) -> Iterator[Post]:
    yield Post(week_line(view), title=f"To do: {plain(view.charter.name)}")
    if view.charter.closed:
        return
    waiting = [*holdups, *_for_the_umpire(view)] if view.umpires else []
    waiting += fleet_chore(view)
    for chore in chores(view, view.user, now):
        if chore.question:
            waiting.append(replace(render(chore.question), calls=()))
        else:
            buttons = (Button(label=chore.shortcut[0], target=chore.shortcut[1]),) if chore.shortcut else ()
            waiting.append(Post(f"- {plain(chore.text)}", buttons=buttons))
    if view.side is None and not view.umpires:
        waiting.append(Post("- Take a side with `/campaign join`."))
    elif view.side and not fleet(view, view.side):
        command = "/fleet build" if _builds_at_yards(view, view.side) else "/ship commission"
        waiting.append(Post(f"- Your side has no ships. Build one with `{command}`."))
    yield from waiting or [Post("Nothing waits on you.")]
    for battle in open_battles(view):
        if view.side in battle.sides:
            button = Button(label=f"Status of {battle.name}", target=BattleStatus(battle=battle.id))
            absent = view.user in battle.absent
            seat = " The computer commands your ships, and any order takes them back." if absent else ""
            yield Post(f"You are in {_name_and_moment(view, battle)}.{seat}", buttons=(button,))
    yield from fleet_in_hand(view)


def _for_the_umpire(view: View) -> Iterator[Post]:
    for battle in open_battles(view):
        if battle.halted:
            yield Post(f"- {plain(battle.name)} is paused after a fault. `/umpire turn resume` tries again.")
