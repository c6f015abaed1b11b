"""A battle as it stands."""

from datetime import datetime

from bot.games.fasa.messages import damage_to_come, next_button, unsealed
from bot.games.fasa.ship_sheet import power_in_brief, ship_effects
from bot.messages.markdown import headed, lines, paragraphs, plain
from bot.messages.orders import buttons_in
from bot.messages.paused import deadline
from bot.messages.phases import phase_name
from bot.messages.post import Button, Post
from bot.messages.render import render
from bot.messages.ships import effects_on, sealed_on, ship_line
from rules.battle.battle import Battle, ships_in
from rules.battle.decisions import decision_in
from rules.battle.draw_offers import draw_offer, yet_to_accept
from rules.battle.orders.calls import call_in, waited_for
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.starmap.records import Encounter
from rules.core.english import listed
from rules.core.participants import Player
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.phases import Phases
from rules.fasa.ship import FasaShip
from rules.officers.cultures import ref
from rules.officers.officer import Health, aboard


def _in_battle(view: View, ship: Ship) -> str:
    crew = (
        f"{plain(ref(view, o))} {o.actions}/{o.allowance} actions" + ("" if o.health is Health.FIT else f", {o.health}")
        for o in aboard(view, ship.id)
        if o.allowance or o.hurt
    )
    details = ["; ".join(crew), *(f"In effect: {effect}" for effect in effects_on(view, ship)), *sealed_on(view, ship)]
    if fasa_ship := view.find(FasaShip, ship.id):
        effects = "; ".join(ship_effects(view, fasa_ship))
        details = [effects and f"In effect: {effects}", *power_in_brief(view, ship)]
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
    if view.side not in battle.sides and not view.is_umpire and not battle.refereed:
        buttons = ()
    if sides := yet_to_accept(view, battle):
        offer = render(draw_offer(view, battle))
        head = paragraphs(head, offer.text)
        buttons += offer.buttons if view.side in sides else ()
    return [Post(paragraphs(head, *forces), title=plain(battle.name), buttons=buttons)]
