"""What each threshold check is likely to cost a ship as it stands, by cards and by dice."""

from collections import Counter
from dataclasses import dataclass

from rules.battle.battle import Battle
from rules.cards.odds import card_odds
from rules.cards.options import CardOptions
from rules.cards.threshold_deck import Card, make_deck
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fullthrust.damage.threshold_cards import deck_symbols, read_card
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.hull_rows import loss_number
from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip, Scan, ship_state_of

CHECKS = (1, 2, 3)


@dataclass(frozen=True)
class SystemOdds:
    system: System
    again: bool
    """A second hit in the same check, which only a drive can take."""
    cards: tuple[float, ...]
    dice: tuple[float, ...]


@dataclass(frozen=True)
class ThresholdOdds:
    systems: tuple[SystemOdds, ...]
    symbols: int
    exact: bool


def sheet_of(view: View, subject: Ship | Design) -> FullThrustShip:
    """A ship as it stands, or a design as it is built."""
    if isinstance(subject, Ship):
        return ship_state_of(view, subject)
    if not isinstance(subject, FullThrustDesign):
        raise Refusal(f"That is a Full Thrust rule, and {subject.name} is not a Full Thrust design.")
    return FullThrustShip(id=0, design=subject)


def threshold_odds(view: View, ship: Ship | Design) -> ThresholdOdds:
    ft_ship = sheet_of(view, ship)
    if isinstance(ship, Ship) and not ship.active:
        raise Refusal(f"{ship.name} is {ship.state.value}, so it makes no threshold checks.")
    if ft_ship.known < Scan.DAMAGE:
        raise Refusal(f"The sheet of {ship.name} is hidden from you. Its odds need a full scan.")
    symbols = deck_symbols(view, view.find(Battle, ship.battle) if isinstance(ship, Ship) else None, ft_ship)
    queues = {symbol: queue for symbol in symbols if (queue := _order_of_loss(ft_ship, symbol))}
    if not queues:
        raise Refusal(f"{ship.name} has no working system left to lose.")
    deck, flawed = make_deck(symbols, view.options.of(CardOptions).extra_cards), ft_ship.design.flawed
    odds = card_odds(deck, {s: len(queue) for s, queue in queues.items()}, [check + flawed for check in CHECKS])
    hits: Counter[str] = Counter()
    found = []
    for symbol, queue in queues.items():
        for n, system in enumerate(queue, 1):
            again = bool(hits[system.tag])
            hits[system.tag] += 1
            cards = tuple(chances.get((symbol, n), 0) for chances in odds.chances)
            dice = tuple(0 if again else (7 - loss_number(check) + flawed) / 6 for check in CHECKS)
            found.append(SystemOdds(system, again, cards, dice))
    sheet = [system.tag for system in ft_ship.design.systems]
    return ThresholdOdds(tuple(sorted(found, key=lambda risk: sheet.index(risk.system.tag))), len(symbols), odds.exact)


def _order_of_loss(ft_ship: FullThrustShip, symbol: str) -> list[System]:
    """What one hit after another on this symbol would take, where the owner swaps nothing."""
    card = Card(number=0, rows=((symbol,),))
    order: list[System] = []
    while (reading := read_card(ft_ship, card)).lost:
        ft_ship = reading.ft_ship
        order += reading.lost
    return order
