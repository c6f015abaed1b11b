"""The Sensor Wizard card, whose scan shows a ship's state, its kept cards and its standing orders."""

from rules.battle.battle import battle_of
from rules.battle.standing_orders import StandingOrders
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.names import slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.order import PlayedCard
from rules.fullthrust.sensors.events import SensorWizardScanned
from rules.fullthrust.sensors.scans import scannable
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import on_the_table

SCAN_RANGE = 48
SHIPS_SCANNED = 2


def _in_range(draft: Draft, ship: Ship) -> list[Ship]:
    seen = on_the_table(View(draft, 0, ship.side), battle_of(draft, ship))
    return scannable(draft, ship, seen, SCAN_RANGE)


def require_in_scanning_range(draft: Draft, ship: Ship, played: PlayedCard) -> None:
    if slug(played.card) != "sensor-wizard":
        if played.scans:
            raise Refusal(f"{played.card} is played on the ship that keeps it, and on no other.")
        return
    near = [other.id for other in _in_range(draft, ship)]
    if not near or len(played.scans) > SHIPS_SCANNED or not set(played.scans) <= set(near):
        raise Refusal(f"{played.card} scans up to {SHIPS_SCANNED} enemies in clear sight within {SCAN_RANGE} MU.")


def scan(draft: Draft, ship: Ship, played: PlayedCard) -> None:
    if slug(played.card) != "sensor-wizard":
        return
    near = _in_range(draft, ship)
    for other in [other for other in near if other.id in played.scans] or near[:SHIPS_SCANNED]:
        ft_ship, hand, standing = (
            draft.get(FullThrustShip, other.id),
            draft.find(KeptCards, other.id),
            draft.find(StandingOrders, other.id),
        )
        draft.emit(
            SensorWizardScanned(
                audience=Audience(sides=(ship.side,)),
                target=other.ref,
                condition=ft_ship.condition,
                working=tuple(system.tag for system in ft_ship.working()),
                cards=tuple(card.name for card in hand.cards) if hand else (),
                standing_orders=tuple((order.reaction, order.policy) for order in standing.orders) if standing else (),
            )
        )
