"""Reading threshold cards against a ship."""

from dataclasses import dataclass

from rules.battle.battle import Battle
from rules.cards.symbols import symbol_key, symbols_for, symbols_of
from rules.cards.threshold_deck import Card, first_match
from rules.core.state import Campaign
from rules.fullthrust.design.systems import System
from rules.fullthrust.events import RowHit
from rules.fullthrust.ship import FullThrustShip, Pick, Scan


@dataclass(frozen=True)
class CardReading:
    vessel: FullThrustShip
    hits: tuple[RowHit | None, ...]
    lost: tuple[System, ...]
    picks: tuple[Pick, ...]


def read_card(vessel: FullThrustShip, card: Card) -> CardReading:
    """Each row takes one system, of the first symbol from the left that the ship still has."""
    hits: list[RowHit | None] = []
    lost, picks = [], []
    for row in card.rows:
        working, keys = vessel.working(), tuple(map(symbol_key, row))
        column = first_match(keys, {symbol_key(system.symbol) for system in working}.__contains__)
        if column is None:
            hits.append(None)
            continue
        system, *unlike = _candidates(vessel, [s for s in working if symbol_key(s.symbol) == keys[column]])
        if unlike:
            picks.append(Pick(lost=system.tag, instead=tuple(other.tag for other in unlike)))
        vessel = vessel.knock_out(system.tag)
        hits.append(RowHit(column=column, system=system.tag))
        lost.append(system)
    return CardReading(vessel, tuple(hits), tuple(lost), tuple(picks))


def _candidates(vessel: FullThrustShip, systems: list[System]) -> list[System]:
    """One of each unlike sort. First is the one that goes by default: it covers the fewest arcs."""
    sorts = {(s.type, s.arcs, s.load, s.fighters, vessel.beam_class(s), s.tag in vessel.launched): s for s in systems}
    return sorted(sorts.values(), key=lambda s: (len(s.arcs), vessel.beam_class(s), s.tag not in vessel.launched))


def deck_symbols(campaign: Campaign, battle: Battle | None, vessel: FullThrustShip) -> tuple[str, ...]:
    """The battle's deck. With sensors on each ship has its own, whose cards tell nothing of any other."""
    return battle_symbols(campaign, None if vessel.veil else battle, vessel)


def battle_symbols(campaign: Campaign, battle: Battle | None, *more: FullThrustShip) -> tuple[str, ...]:
    """In a player's view the systems of an unscanned ship are left out, since the deck would give them away."""
    vessels = [*(campaign.find(FullThrustShip, id) for id in (battle.ships if battle else ())), *more]
    scanned = [vessel for vessel in vessels if vessel and vessel.known >= Scan.SYSTEMS]
    carried = {system.symbol for vessel in scanned for system in vessel.design.systems}
    return symbols_for(carried, campaign.options.deck == "fitted", symbols_of(campaign))


def partly_hidden(campaign: Campaign, battle: Battle | None) -> bool:
    """Whether the battle has a ship whose systems this view does not know."""
    vessels = (campaign.find(FullThrustShip, id) for id in (battle.ships if battle else ()))
    return any(vessel and vessel.known < Scan.SYSTEMS for vessel in vessels)
