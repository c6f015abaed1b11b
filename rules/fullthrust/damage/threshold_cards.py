"""Reading threshold cards against a ship."""

from dataclasses import dataclass

from rules.battle.battle import Battle
from rules.cards.options import CardOptions
from rules.cards.symbols import symbol_key, symbols_for, symbols_of
from rules.cards.threshold_deck import Card, first_match
from rules.core.state import Campaign
from rules.fullthrust.design.systems import System
from rules.fullthrust.events import RowHit
from rules.fullthrust.ship import FullThrustShip, Pick, Scan


@dataclass(frozen=True)
class CardReading:
    ft_ship: FullThrustShip
    hits: tuple[RowHit | None, ...]
    lost: tuple[System, ...]
    picks: tuple[Pick, ...]


def read_card(ft_ship: FullThrustShip, card: Card) -> CardReading:
    """Each row takes one system, of the first symbol from the left that the ship still has."""
    hits: list[RowHit | None] = []
    lost, picks = [], []
    for row in card.rows:
        working, keys = ft_ship.working(), tuple(map(symbol_key, row))
        column = first_match(keys, {symbol_key(system.symbol) for system in working}.__contains__)
        if column is None:
            hits.append(None)
            continue
        system, *unlike = _candidates(ft_ship, [s for s in working if symbol_key(s.symbol) == keys[column]])
        if unlike:
            picks.append(Pick(lost=system.tag, instead=tuple(other.tag for other in unlike)))
        ft_ship = ft_ship.knock_out(system.tag)
        hits.append(RowHit(column=column, system=system.tag))
        lost.append(system)
    return CardReading(ft_ship, tuple(hits), tuple(lost), tuple(picks))


def _candidates(ft_ship: FullThrustShip, systems: list[System]) -> list[System]:
    """One of each unlike sort. First is the one that goes by default: the smallest class, with fewest arcs."""
    sorts = {
        (s.type, s.arcs, s.turret, s.load, s.fighters, ft_ship.beam_class(s), s.tag in ft_ship.launched): s
        for s in systems
    }

    def value(s: System) -> tuple[int, ...]:
        return s.spec.numbers.get("class", 0), len(s.arcs), ft_ship.beam_class(s), s.tag not in ft_ship.launched

    return sorted(sorts.values(), key=value)


def deck_symbols(campaign: Campaign, battle: Battle | None, ft_ship: FullThrustShip) -> tuple[str, ...]:
    """The battle's deck. With sensors on each ship has its own, whose cards tell nothing of any other."""
    return battle_symbols(campaign, None if ft_ship.hidden_sheet else battle, ft_ship)


def battle_symbols(campaign: Campaign, battle: Battle | None, *more: FullThrustShip) -> tuple[str, ...]:
    """In a player's view the systems of an unscanned ship are left out, since the deck would give them away."""
    ft_ships = [*(campaign.find(FullThrustShip, id) for id in (battle.ships if battle else ())), *more]
    scanned = [ft_ship for ft_ship in ft_ships if ft_ship and ft_ship.known >= Scan.SYSTEMS]
    carried = {system.symbol for ft_ship in scanned for system in ft_ship.design.systems}
    return symbols_for(carried, campaign.options.of(CardOptions).deck == "fitted", symbols_of(campaign))


def partly_hidden(campaign: Campaign, battle: Battle | None) -> bool:
    """Whether the battle has a ship whose systems this view does not know."""
    ft_ships = (campaign.find(FullThrustShip, id) for id in (battle.ships if battle else ()))
    return any(ft_ship and ft_ship.known < Scan.SYSTEMS for ft_ship in ft_ships)
