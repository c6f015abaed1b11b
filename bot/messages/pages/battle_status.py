"""A battle as it stands."""

from datetime import datetime

from bot.messages.markdown import headed, paragraphs, plain
from bot.messages.orders import buttons_in
from bot.messages.pages.ships import sealed_on, ship_line
from bot.messages.paused import deadline
from bot.messages.phases import phase_name
from bot.messages.post import Post
from bot.messages.presenter import presenter_in, presenter_of
from bot.messages.render import render
from bot.messages.score import roles_text, score_line
from rules.battle.battle import Battle, ships_in
from rules.battle.decisions import decision_in
from rules.battle.draw_offers import draw_offer, yet_to_accept
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.orders.calls import call_in, waited_for
from rules.campaign.starmap.records import Encounter
from rules.core.english import listed
from rules.core.participants import Player
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.officer import Health, aboard


def _in_battle(view: View, ship: Ship) -> str:
    crew = (
        f"{plain(ref(view, o))} {o.actions}/{o.allowance} actions" + ("" if o.health is Health.FIT else f", {o.health}")
        for o in aboard(view, ship.id)
        if o.allowance or o.hurt
    )
    presenter = presenter_of(ship)
    if (details := presenter.status_details(view, ship)) is None:
        effects = (f"In effect: {effect}" for effect in presenter.effects(view, ship))
        details = ["; ".join(crew), *effects, *sealed_on(view, ship)]
    return ship_line(view, ship) + "".join(f"\n  - {detail}" for detail in details if detail and ship.active)


def battle_status(view: View, battle: Battle, now: datetime) -> list[Post]:
    decision = decision_in(view, battle.id)
    waiting, paused = "", view.info.paused_at or battle.halted
    if decision:
        players = listed(dict.fromkeys(plain(view.get(Player, asked.player).name) for asked in decision.open))
        waiting = f"Waiting for a decision from {players}, until {deadline(decision.due, paused)}."
    elif call := call_in(view, battle.id):
        players = listed(plain(view.get(Player, player).name) for player in waited_for(view, call, now))
        waiting = f"Orders for {phase_name(call.asks, call.squadron)} are due {deadline(call.due, paused)}."
        waiting += f" Waiting for {players}." if players else ""
    elif battle.closes_at:
        waiting = f"The fighting is over. It closes with the turn, or by itself {deadline(battle.closes_at, paused)}."
    elif until := next((each.table_until for each in view.where(Encounter, "battle", battle.id)), None):
        waiting = f"If it is not finished at the table, the referee takes it over {deadline(until, paused)}."
    ships = ships_in(view, battle)
    forces = (
        headed(plain(view.side_name(side)), (_in_battle(view, ship) for ship in ships if ship.side == side))
        for side in battle.sides
    )
    presenter = presenter_in(view, battle)
    head, buttons = presenter.status_head(view, battle, waiting), buttons_in(view, battle)
    if battle.refereed:
        score = f"Turn {battle.turn} of {last_turn(view, battle)}. {score_line(view, battle)}"
        head = paragraphs(head, score, *roles_text(view, battle))
    else:
        buttons = (presenter.next_turn_button(view, battle),) if view.side in battle.sides or view.is_umpire else ()
    if sides := yet_to_accept(view, battle):
        offer = render(draw_offer(view, battle))
        head = paragraphs(head, offer.text)
        buttons += offer.buttons if view.side in sides else ()
    return [Post(paragraphs(head, *forces), title=plain(battle.name), buttons=buttons)]
