"""What each event card does when it is drawn."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import credit, wreck
from rules.battle.game import Hit
from rules.battle.rolls import roll_for_ship
from rules.cards.event_deck import EventCard
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.events import Audience, DieCheck
from rules.core.ships import Ship
from rules.fullthrust.damage.casualties import Casualties, CasualtyRisk
from rules.fullthrust.damage.kept_cards import KeptCards, effect_of
from rules.fullthrust.design.systems import DRIVE
from rules.fullthrust.events import EventCardApplied, SystemsLost
from rules.fullthrust.ship import BREACH, Effect, FullThrustShip, sealed_if_hidden

REACTOR_HOLDS_ON = 6
BRIDGE_CASUALTIES_ON = 4
UNTIL_ENDED = (BREACH, "mutiny")


class ApplyEventCard(Step):
    kind: Literal["befall"] = "befall"
    ship: int
    by: int | None
    card: EventCard

    def run(self, draft: Draft) -> Sequence[Step]:
        with sealed_if_hidden(draft, self.ship):
            return self._befall(draft)

    def _befall(self, draft: Draft) -> Sequence[Step]:
        ship, card = draft.get(Ship, self.ship), self.card
        if not ship.active:
            return ()
        told = EventCardApplied(ship=ship.ref, name=card.name, text=card.text, kept=card.kept)
        if card.kept:
            hand = draft.find(KeptCards, ship.id)
            draft.put(KeptCards(id=ship.id, side=ship.side, cards=(*(hand.cards if hand else ()), card)))
            draft.emit(told.replace(name=None, text=""), told.replace(audience=Audience(sides=(ship.side,))))
            return ()
        effect = effect_of(card)
        if card.turns or effect.id in UNTIL_ENDED:
            told = told.replace(duration=self.track(draft, card.turns or None).duration)
        draft.emit(told)
        at_once = _AT_ONCE.get(effect.id)
        return at_once(draft, self) if at_once else ()

    def track(self, draft: Draft, turns: int | None) -> Effect:
        """A breach is open at once. All else starts with the next turn: outside a battle, the first of the next."""
        waits = draft.battle is not None and self.card.id != BREACH
        effect = effect_of(self.card, starts_in=int(waits), turns=turns)
        draft.put(draft.get(FullThrustShip, self.ship).having(effect))
        return effect

    def throw(self, draft: Draft) -> int:
        return draft.dice.die(f"{self.card.name}: {draft.get(Ship, self.ship).name}")

    def show(self, draft: Draft, die: int, result: str) -> None:
        ship = draft.get(Ship, self.ship)
        draft.emit(DieCheck(subject=ship.ref, what=f"rolls for {self.card.name}", die=die, result=result))


def _reactor_hit(draft: Draft, event: ApplyEventCard) -> Sequence[Step]:
    ship, name = draft.get(Ship, event.ship), event.card.name
    if not roll_for_ship(draft, ship, name, f"rolls for {name}", REACTOR_HOLDS_ON, "the reactor holds", "it explodes"):
        wreck(draft, ship, exploded=True, by=event.by)
    return ()


def _coolant_leak(draft: Draft, event: ApplyEventCard) -> Sequence[Step]:
    """The drive takes a first hit. One that is already halved takes no second."""
    ship, before = draft.get(Ship, event.ship), draft.get(FullThrustShip, event.ship)
    ft_ship, lost = before, []
    if ft_ship.works(DRIVE) and DRIVE not in ft_ship.lost:
        ft_ship = ft_ship.knock_out(DRIVE)
        lost.append(f"Drive (thrust {ft_ship.drive_thrust} of {ft_ship.design.thrust})")
    if ft_ship.parties:
        parties = ft_ship.working("damage-control")
        ft_ship = (
            ft_ship.knock_out(parties[-1].tag) if parties else ft_ship.replace(parties_lost=ft_ship.parties_lost + 1)
        )
        lost.append("a damage control party")
    draft.put(ft_ship)
    draft.emit(SystemsLost(ship=ship.ref, systems=tuple(lost)))
    if before.mobile and not ft_ship.mobile:
        credit(draft, event.by, ship, "crippled")
    return ()


def _internal_explosion(draft: Draft, event: ApplyEventCard) -> Sequence[Step]:
    # Damage leads to cards and cards to damage, so one of the two imports has to wait.
    from rules.fullthrust.damage.hits import ResolveHits

    die = event.throw(draft)
    event.show(draft, die, f"{die} damage")
    return [ResolveHits(hits=(Hit(ship=event.ship, by=event.by, points=die, pierce=die, cause=event.card.name),))]


def _bridge_hit(draft: Draft, event: ApplyEventCard) -> Sequence[Step]:
    return [Casualties(perils=(CasualtyRisk(ship=event.ship, need=BRIDGE_CASUALTIES_ON, bridge_hit=True),))]


def _sabotage(draft: Draft, event: ApplyEventCard) -> Sequence[Step]:
    die = event.throw(draft)
    event.track(draft, die)
    event.show(draft, die, f"it lasts {count(die, 'turn')}, from the next")
    return ()


_AT_ONCE: dict[str, Callable[[Draft, ApplyEventCard], Sequence[Step]]] = {
    "reactor-hit": _reactor_hit,
    "coolant-leak": _coolant_leak,
    "fuel-tank-hit": _internal_explosion,
    "magazine-hit": _internal_explosion,
    "bridge-hit": _bridge_hit,
    "sabotage": _sabotage,
}
