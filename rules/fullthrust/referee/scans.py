"""The Sensor Wizard card. Ships' sheets are open to all, so a full scan shows what is sealed aboard."""

from math import dist

from rules.battle.battle import battle_of
from rules.battle.standing import StandingOrders
from rules.core.draft import Draft
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.core.words import listed
from rules.fullthrust.mishaps import Hand
from rules.fullthrust.referee.geometry import in_the_way, within
from rules.fullthrust.referee.orders import Played
from rules.fullthrust.referee.theatre import Position, Theatre, on_the_table
from rules.fullthrust.vessel import Vessel

SCAN_RANGE = 48
SHIPS_SCANNED = 2


def _in_range(draft: Draft, ship: Ship) -> list[Ship]:
    """Enemies that can be scanned, the nearest first."""
    battle, here = battle_of(draft, ship), draft.get(Position, ship.id).at
    bodies = draft.get(Theatre, battle.id).bodies
    places = [
        (draft.get(Position, other.id).at, other)
        for other in on_the_table(View(draft, 0, ship.side), battle)
        if other.side != ship.side
    ]
    seen = [(dist(here, at), other) for at, other in places if not in_the_way(bodies, (here, at))]
    return [other for distance, other in sorted(seen, key=lambda pair: pair[0]) if within(distance, SCAN_RANGE)]


def require_in_scanning_range(draft: Draft, ship: Ship, played: Played) -> None:
    if slug(played.card) != "sensor-wizard":
        if played.scans:
            raise Refusal(f"{played.card} is played on the ship that keeps it, and on no other.")
        return
    near = [other.id for other in _in_range(draft, ship)]
    if not near or len(played.scans) > SHIPS_SCANNED or not set(played.scans) <= set(near):
        raise Refusal(f"{played.card} scans up to {SHIPS_SCANNED} enemies in clear sight within {SCAN_RANGE} MU.")


def scan(draft: Draft, ship: Ship, played: Played) -> None:
    if slug(played.card) != "sensor-wizard":
        return
    near = _in_range(draft, ship)
    for other in [other for other in near if other.id in played.scans] or near[:SHIPS_SCANNED]:
        vessel, hand, standing = (
            draft.get(Vessel, other.id),
            draft.find(Hand, other.id),
            draft.find(StandingOrders, other.id),
        )
        cards = listed(card.name for card in hand.cards) if hand else "none"
        orders = listed(f"{order.reaction} {order.policy}" for order in standing.orders) if standing else "none"
        draft.tell(
            f"Scan of {other.name}: {vessel.condition}; working: {listed(system.tag for system in vessel.working())}; "
            f"kept cards: {cards}; standing orders: {orders}.",
            other.ref,
            side=ship.side,
        )
