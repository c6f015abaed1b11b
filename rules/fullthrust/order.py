"""One ship's orders for a turn, and printing them in the notation that the bot reads."""

from collections.abc import Callable, Iterator
from typing import Literal

from rules.battle.orders.calls import Order, SavedOrder
from rules.battle.orders.text import spelt
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.table.movement import Move
from rules.officers.officer import Officer

SPENT_WITH_THE_MOVE = ("second-guess", "emergency-thrust")
"""The actions that are spent as ships move. All others are spent before that."""


class FireOrder(Frozen):
    target: int
    weapons: tuple[str, ...] = ()
    """With none, all that bear."""
    system: str | None = None
    """What its needle beams aim at."""


class OrderedAction(Frozen):
    action: str
    ship: int | None = None
    patient: int | None = None
    battery: str | None = None
    officer: int | None = None
    times: int = 1
    shorthand: str | None = None
    """`TAS`, `EAS` or `NA`, if that is how it was written."""

    @property
    def target(self) -> str | None:
        """As `/officer act` would be given it."""
        return self.battery or next((f"#{id}" for id in (self.ship, self.patient) if id), None)


class PlayedCard(Frozen):
    card: str
    scans: tuple[int, ...] = ()


class DeviceOrder(Frozen):
    """A word that works a device, with whatever followed it."""

    word: str
    ship: int | None = None
    tags: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()
    text: str = ""
    with_the_move: bool = False


class FullThrustOrder(Order):
    kind: Literal["full-thrust-order"] = "full-thrust-order"
    move: Move | None = None
    jump: bool = False
    volleys: tuple[FireOrder, ...] = ()
    rest: Literal["hold fire", "fire at will"] | None = None
    """What the weapons in no volley do. Unset, they hold if there is a volley, and otherwise fire at will."""
    spends: tuple[OrderedAction, ...] = ()
    cards: tuple[PlayedCard, ...] = ()
    repairs: tuple[str, ...] = ()
    uses: tuple[DeviceOrder, ...] = ()

    @property
    def fires_at_will(self) -> bool:
        return self.rest == "fire at will" or not (self.rest or self.volleys)

    @property
    def prepares(self) -> bool:
        """Whether it holds anything that may change the ship before it fires or moves."""
        return bool(self.spends or self.cards or self.uses)

    def spending(self, *actions: str) -> list[OrderedAction]:
        return [spend for spend in self.spends if spend.action in actions]

    def after_fire(self) -> "FullThrustOrder":
        """What is still to be done once the shooting is over."""
        uses = tuple(use for use in self.uses if use.with_the_move)
        return self.replace(
            volleys=(), rest=None, spends=tuple(self.spending(*SPENT_WITH_THE_MOVE)), cards=(), uses=uses
        )

    def over(self, shared: "FullThrustOrder") -> "FullThrustOrder":
        """These orders added to those for the whole fleet, and winning where the two disagree."""
        move = self.move or (None if self.jump else shared.move)
        if self.move and shared.move and self.move != Move():
            move = self.move.over(shared.move)
        intent = self.intent or (None if self.move or self.jump else shared.intent)
        all_its_fire = self.jump or self.rest or any(not volley.weapons for volley in self.volleys)
        named = {tag for volley in self.volleys for tag in volley.weapons}
        others = () if all_its_fire else tuple(v for v in shared.volleys if not named.intersection(v.weapons))
        return FullThrustOrder(
            intent=intent,
            move=None if intent else move,
            jump=self.jump or (shared.jump and not (self.move or self.intent or self.volleys)),
            volleys=(*self.volleys, *others),
            rest=self.rest or (None if self.jump else shared.rest),
            spends=(*(spend for spend in shared.spends if spend not in self.spends), *self.spends),
            cards=tuple(dict.fromkeys((*shared.cards, *self.cards))),
            repairs=tuple(dict.fromkeys((*self.repairs, *shared.repairs))),
            uses=(*(use for use in shared.uses if all(use.word != own.word for own in self.uses)), *self.uses),
        )

    def tidied(self) -> "FullThrustOrder":
        """Without repeats. Weapons that are named are given their targets before an order for all the rest."""
        if max(len(self.volleys), len(self.uses), len(self.repairs)) < 2:
            return self
        return self.replace(
            volleys=tuple(sorted(self.volleys, key=lambda volley: not volley.weapons)),
            uses=tuple(dict.fromkeys(self.uses)),
            repairs=tuple(dict.fromkeys(self.repairs)),
        )

    def without(self, use: DeviceOrder) -> "FullThrustOrder":
        return self.replace(uses=tuple(other for other in self.uses if other != use))


def order_of(campaign: Campaign, ship: Ship) -> FullThrustOrder:
    """With no saved order, or none that this view may see, a ship holds course and fires at will."""
    saved = campaign.find(SavedOrder, ship.id)
    return saved.order if saved and isinstance(saved.order, FullThrustOrder) else FullThrustOrder()


def line_of(campaign: Campaign, ship: Ship, order: FullThrustOrder) -> str:
    def name(id: int | None) -> str | None:
        named = campaign.find(Ship, id) or campaign.find(Officer, id)
        return None if named is None else spelt(named.name)

    return f"{name(ship.id)}: {'; '.join(_clauses(order, name)) or 'hold'}"


def disclosed_line(campaign: Campaign, ship: Ship, order: FullThrustOrder) -> str:
    """As it may be shown once the turn is over: without its cards, and with the move in place of an intent."""
    return line_of(campaign, ship, order.replace(cards=(), intent=None))


def _clauses(order: FullThrustOrder, name: Callable[[int | None], str | None]) -> Iterator[str]:
    if order.intent:
        yield order.intent.clause(name(order.intent.ship))
    elif order.move:
        yield str(order.move)
    if order.jump and not order.intent:
        yield "FTL"
    for volley in order.volleys:
        aimed = f" aiming {volley.system}" if volley.system else ""
        yield f"{' '.join(('fire', *volley.weapons))} at {name(volley.target)}{aimed}"
    if order.rest:
        yield order.rest
    for spend in order.spends:
        words = (spend.shorthand or spend.action, spend.battery or name(spend.ship or spend.patient))
        payer = name(spend.officer)
        yield " ".join(filter(None, (*words, f"x{spend.times}" * (spend.times > 1), payer and f"by {payer}")))
    for use in order.uses:
        tags, systems = (
            f"{word} {' '.join(some)}" * bool(some) for word, some in (("with", use.tags), ("aiming", use.systems))
        )
        yield " ".join(filter(None, (use.word, name(use.ship), use.text, tags, systems)))
    for played in order.cards:
        scans = " and ".join(filter(None, map(name, played.scans)))
        yield f"play {played.card}" + (f" on {scans}" if scans else "")
    if order.repairs:
        yield f"repair {' '.join(order.repairs)}"
