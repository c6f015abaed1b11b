"""Decisions, standing orders and offers in any battle."""

from bot.messages.markdown import prose, when
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.agenda import ReportQueued
from rules.battle.answers import DecisionPassed
from rules.battle.draw_offers import DrawOfferLapsed
from rules.battle.standing_orders import StandingOrdersChanged, StandingOrdersSet, StandingOrderUnpaid
from rules.core.english import count, listed


@render.register
def _(event: ReportQueued) -> Post:
    return Post(
        prose(f"Noted. It will follow the decision that {listed(event.players)} must make by") + f" {when(event.at)}."
    )


@render.register
def _(event: DecisionPassed) -> Post:
    return Post(prose(f"{event.side} lets it stand, and spends nothing."))


@render.register
def _(event: DrawOfferLapsed) -> Post:
    return Post(prose(f"The offer of a draw in {event.name} has lapsed with turn {event.turn}."))


@render.register
def _(event: StandingOrdersSet) -> Post:
    holding = f", holding back {count(event.reserve, 'action')}" if event.reserve else ""
    names = listed(event.ships, most=8)
    return Post(prose(f"Standing orders for {names}: {event.policy} for {listed(event.reactions)}{holding}."))


@render.register
def _(event: StandingOrdersChanged) -> Post:
    return Post(prose(f"{event.by} set {event.ship.name} to {event.policy} for {listed(event.reactions)}."))


@render.register
def _(event: StandingOrderUnpaid) -> Post:
    return Post(prose(f"The standing order for {event.action} spent nothing. {event.refusal}"))
