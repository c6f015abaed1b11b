"""What each event card does when it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.battle.awards import credit, wreck
from rules.battle.game import Hit
from rules.battle.officers.casualties import CasualtyRisk
from rules.cards.event_deck import EventCard
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fullthrust.damage.explosions import roll_to_explode
from rules.fullthrust.damage.kept_cards import KeptCards, effect_of
from rules.fullthrust.damage.system_loss import lost_system
from rules.fullthrust.design.systems import DRIVE
from rules.fullthrust.events import EventCardApplied, EventCardRolled, SystemsLost
from rules.fullthrust.ship import BREACH, Effect, FullThrustShip

REACTOR_HOLDS_ON = 6
BRIDGE_CASUALTIES_ON = 4
UNTIL_ENDED = (BREACH, "mutiny")


@dataclass(frozen=True)
class DrawnEvent:
    ship: Ship
    by: int | None
    card: EventCard


Consequence = Hit | CasualtyRisk | None
"""What a card leaves to be resolved after it."""


def apply_card(draft: Draft, event: DrawnEvent) -> Consequence:
    ship, card = event.ship, event.card
    told = EventCardApplied(ship=ship.ref, name=card.name, text=card.text, kept=card.kept)
    if card.kept:
        kept = draft.find(KeptCards, ship.id)
        draft.put(KeptCards(id=ship.id, side=ship.side, cards=(*(kept.cards if kept else ()), card)))
        draft.emit(told.replace(name=None, text=""), told.replace(audience=Audience(sides=(ship.side,))))
        return None
    id = effect_of(card).id
    if card.turns or id in UNTIL_ENDED:
        effect = _start_effect(draft, event, card.turns or None)
        told = told.replace(starts_next_turn=bool(effect.starts_in), turns=effect.turns)
    draft.emit(told)
    return _AT_ONCE[id](draft, event) if id in _AT_ONCE else None


def _start_effect(draft: Draft, event: DrawnEvent, turns: int | None) -> Effect:
    """A breach is open at once. All else starts with the next turn: outside a battle, the first of the next."""
    waits = draft.battle is not None and event.card.id != BREACH
    effect = effect_of(event.card, starts_in=int(waits), turns=turns)
    draft.put(draft.get(FullThrustShip, event.ship.id).having(effect))
    return effect


def _roll(draft: Draft, event: DrawnEvent, rolled_for: Literal["damage", "turns"]) -> int:
    die = draft.dice.die(f"{event.card.name}: {event.ship.name}")
    draft.emit(EventCardRolled(ship=event.ship.ref, card=event.card.name, die=die, rolled_for=rolled_for))
    return die


def _reactor_hit(draft: Draft, event: DrawnEvent) -> None:
    if roll_to_explode(draft, event.ship, "reactor", event.card.name, REACTOR_HOLDS_ON):
        wreck(draft, event.ship, exploded=True, by=event.by)


def _coolant_leak(draft: Draft, event: DrawnEvent) -> None:
    """The drive takes a first hit. One that is already halved takes no second."""
    ft_ship = before = draft.get(FullThrustShip, event.ship.id)
    lost = []
    if ft_ship.works(DRIVE) and DRIVE not in ft_ship.lost:
        ft_ship = ft_ship.knock_out(DRIVE)
        lost.append(lost_system(before, ft_ship, DRIVE))
    if ft_ship.parties:
        parties = ft_ship.working("damage-control")
        ft_ship = (
            ft_ship.knock_out(parties[-1].tag) if parties else ft_ship.replace(parties_lost=ft_ship.parties_lost + 1)
        )
    draft.put(ft_ship)
    draft.emit(SystemsLost(ship=event.ship.ref, systems=tuple(lost), parties=before.parties - ft_ship.parties))
    if before.mobile and not ft_ship.mobile:
        credit(draft, event.by, event.ship, "crippled")


def _internal_explosion(draft: Draft, event: DrawnEvent) -> Hit:
    die = _roll(draft, event, "damage")
    return Hit(ship=event.ship.id, by=event.by, points=die, pierce=die, deep=die, cause=event.card.name)


def _bridge_hit(draft: Draft, event: DrawnEvent) -> CasualtyRisk:
    return CasualtyRisk(ship=event.ship.id, need=BRIDGE_CASUALTIES_ON, bridge_hit=True)


def _sabotage(draft: Draft, event: DrawnEvent) -> None:
    _start_effect(draft, event, _roll(draft, event, "turns"))


_AT_ONCE: dict[str, Callable[[Draft, DrawnEvent], Consequence]] = {
    "reactor-hit": _reactor_hit,
    "coolant-leak": _coolant_leak,
    "fuel-tank-hit": _internal_explosion,
    "magazine-hit": _internal_explosion,
    "bridge-hit": _bridge_hit,
    "sabotage": _sabotage,
}
