"""Officers' actions as part of an order, and as a ship holds them until they matter."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Literal

from rules.battle.orders.calls import Order
from rules.battle.orders.text import spelt
from rules.core.model import Frozen, Sealed
from rules.core.names import fold, whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.actions import MOST_TIMES, SHORTHAND, PlannedAction, actions
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer

AT_A_SHIP = ("hail", "evade", "halve-attack")
_SPELLINGS = {id.replace("-", "[ -]"): id for id in actions()} | {
    "halve": "halve-attack",
    **{short.lower(): id for short, id in SHORTHAND.items()},
}
ACTION_STARTERS = "|".join(_SPELLINGS)
_CLAUSE = re.compile(rf"({ACTION_STARTERS})(?: (?!by |x ?[0-9]+\b)(.+?))??(?: x ?([0-9]+))?(?: by (.+))?")


class OfficerOrder(Frozen):
    action: str
    ship: int | None = None
    """The enemy that it is aimed at."""
    patient: int | None = None
    officer: int | None = None
    """Who pays. Unset, the cheapest who can."""

    def planned(self, ship: int) -> PlannedAction:
        return PlannedAction(ship, self.action, self.officer)


class CrewedOrder(Order):
    actions: tuple[OfficerOrder, ...] = ()


class HeldActions(Sealed):
    """The id is the ship's. They last until its next move or turn."""

    kind: Literal["held-actions"] = "held-actions"
    turn: int
    waiting: tuple[OfficerOrder, ...] = ()
    """Paid for only if they come to matter."""
    paid: tuple[OfficerOrder, ...] = ()


def is_action(clause: str) -> bool:
    return bool(_CLAUSE.fullmatch(fold(clause)))


def read_action(own: Campaign, ship: Ship, clause: str, enemy: Callable[[str], int]) -> tuple[OfficerOrder, ...]:
    """Such as `evade Name` or `boost-shot x2 by tactical`. The clause `is_action`."""
    match = _CLAUSE.fullmatch(fold(clause))
    assert match
    action = next(id for spelling, id in _SPELLINGS.items() if re.fullmatch(spelling, match[1]))
    payer = officer_named(own, match[4], ship.id) if match[4] else None
    times = whole_number(match[3] or "1", f"the times for {action}", 1, MOST_TIMES)
    return (aimed(own, ship, action, payer, match[2], enemy),) * times


def aimed(
    own: Campaign, ship: Ship, action: str, payer: Officer | None, target: str | None, enemy: Callable[[str], int]
) -> OfficerOrder:
    order = OfficerOrder(action=action, officer=payer.id if payer else None)
    if target is None:
        return order
    if action in AT_A_SHIP:
        return order.replace(ship=enemy(re.sub(r"^(?:from|against) ", "", target)))
    if action == "cure":
        return order.replace(patient=officer_named(own, target, ship.id).id)
    raise Refusal(f"{action} takes no target here.")


def action_words(campaign: Campaign, order: OfficerOrder) -> str:
    named = campaign.find(Ship, order.ship) or campaign.find(Officer, order.patient)
    return order.action.replace("-", " ") + (f" {named.name}" if named else "")


def action_clauses(campaign: Campaign, order: CrewedOrder) -> Iterator[str]:
    for each, alike in groupby(order.actions):
        named = campaign.find(Ship, each.ship) or campaign.find(Officer, each.patient)
        times, payer = len(list(alike)), campaign.find(Officer, each.officer)
        parts = each.action, named and spelt(named.name), times > 1 and f"x{times}", payer and f"by {spelt(payer.name)}"
        yield " ".join(part for part in parts if part)
