"""Reading threshold cards against a ship."""

from dataclasses import dataclass

from rules.battle.battle import current
from rules.core.draft import Draft
from rules.fullthrust.events import RowHit
from rules.fullthrust.systems import System
from rules.fullthrust.vessel import Pick, Vessel
from rules.thresholds.deck import Card, first_match, symbols_for


@dataclass(frozen=True)
class Reading:
    vessel: Vessel
    hits: tuple[RowHit | None, ...]
    lost: tuple[System, ...]
    picks: tuple[Pick, ...]


def read_card(vessel: Vessel, card: Card) -> Reading:
    """Each row takes one system, of the first symbol from the left that the ship still has."""
    hits: list[RowHit | None] = []
    lost, picks = [], []
    for row in card.rows:
        working = vessel.working()
        column = first_match(row, {system.symbol for system in working}.__contains__)
        if column is None:
            hits.append(None)
            continue
        system, *unlike = _candidates(vessel, [system for system in working if system.symbol == row[column]])
        if unlike:
            picks.append(Pick(lost=system.tag, instead=tuple(other.tag for other in unlike)))
        vessel = vessel.knock_out(system.tag)
        hits.append(RowHit(column=column, system=system.tag))
        lost.append(system)
    return Reading(vessel, tuple(hits), tuple(lost), tuple(picks))


def _candidates(vessel: Vessel, systems: list[System]) -> list[System]:
    """One of each unlike sort. First is the one that goes by default: it covers the fewest arcs."""
    sorts = {(s.type, s.arcs, s.load, s.fighters, vessel.beam_class(s), s.tag in vessel.launched): s for s in systems}
    return sorted(sorts.values(), key=lambda s: (len(s.arcs), vessel.beam_class(s), s.tag not in vessel.launched))


def deck_symbols(draft: Draft, vessel: Vessel) -> tuple[str, ...]:
    """The symbols of the deck that serves this ship's battle, or outside a battle this ship alone."""
    battle = current(draft)
    vessels = [draft.find(Vessel, id) for id in battle.ships] if battle else [vessel]
    carried = {system.symbol for other in vessels if other for system in other.design.systems}
    return symbols_for(sorted(carried), fitted=draft.options.deck == "fitted")
