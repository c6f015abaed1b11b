"""Officers' actions by tap, and the computer's use of them, in a game that has `CrewRules`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from rules.battle.battle import Battle, enemies_of, ships_in
from rules.battle.officers.commands import Act
from rules.battle.officers.crew_rules import CrewRules
from rules.battle.officers.hails import surrenders_on, why_not_hail
from rules.battle.officers.ordered import AT_A_SHIP, CrewedOrder, OfficerOrder, action_words
from rules.battle.tabletop_choices import TabletopQuestion
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.english import count, or_more
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.actions import Action, ActionCost, actions
from rules.officers.cultures import ref
from rules.officers.officer import Officer, aboard

LABEL = "Officers and hails"
WORTH_A_HAIL = 2
"""Quarters lost. The computer keeps its actions until then."""
Crewed = TypeVar("Crewed", bound=CrewedOrder)


def _affordable(rules: CrewRules, view: View, ship: Ship) -> Iterator[tuple[Action, str]]:
    """Each with who would pay. The hail comes first, and preparations last."""
    for action in sorted(actions().values(), key=lambda each: (each.id != "hail", each.when != "battle")):
        if ship.berths and action.when != "reaction" and not rules.why_not_offered(view, action.id):
            bill = ActionCost(ship=ship.id, action=action.id)
            if payer := bill.payer(view):
                yield action, f"{ref(view, payer).name}, {bill.price(payer)} of {count(payer.actions, 'action')}"


def _uses(rules: CrewRules, view: View, ship: Ship, action: str) -> Iterator[tuple[str, OfficerOrder, str]]:
    """Each target's name, the order, and a detail."""
    order = OfficerOrder(action=action)
    if action == "cure":
        yield from ((o.name, order.replace(patient=o.id), "") for o in aboard(view, ship.id) if o.hurt)
    elif action == "hail":
        able = (enemy for enemy in enemies_of(view, ship) if not why_not_hail(view, ship, enemy))
        for enemy in sorted(able, key=lambda enemy: -rules.rows_lost(view, enemy)):
            odds = f"surrenders on {or_more(surrenders_on(rules.rows_lost(view, enemy)))}"
            yield enemy.name, order.replace(ship=enemy.id), odds
    elif action in AT_A_SHIP:
        yield from ((enemy.name, order.replace(ship=enemy.id), "") for enemy in enemies_of(view, ship) if enemy.active)
    else:
        yield "", order, ""


def _items(
    rules: CrewRules, view: View, ship: Ship, offer: Callable[[str, OfficerOrder, str], Iterator[Choice]]
) -> Iterator[Choice | Menu]:
    def choices(action: Action, label: str, cost: str) -> Iterator[Choice]:
        for name, order, odds in _uses(rules, view, ship, action.id):
            detail = dotted(odds or action.games[rules.game], cost)
            yield from offer(f"{label}: {name}" if name else label, order, detail)

    for action, cost in _affordable(rules, view, ship):
        label = action.id.replace("-", " ").capitalize()
        items = partial(choices, action, label, cost)
        first = [choice for _, choice in zip(range(2), items(), strict=False)]
        if first[1:]:
            yield TabletopQuestion(label, items, dotted(action.games[rules.game], cost), question="Which")
        else:
            yield from first


def order_menu(
    rules: CrewRules, view: View, ship: Ship, order: Crewed, offer: Callable[[str, Crewed, str], Iterator[Choice]]
) -> Iterator[Menu]:
    """`offer` gives the choice of a changed order, if it is legal."""

    def adding(label: str, more: OfficerOrder, detail: str) -> Iterator[Choice]:
        return offer(label, order.replace(actions=(*order.actions, more)), detail)

    def items() -> Iterator[Item]:
        yield from _items(rules, view, ship, adding)
        for words in dict.fromkeys(action_words(view, each) for each in order.actions):
            kept = tuple(each for each in order.actions if action_words(view, each) != words)
            yield from offer(f"Cancel {words}", order.replace(actions=kept), "")

    return submenu(LABEL, items, ", ".join(action_words(view, each) for each in order.actions))


def table_choices(rules: CrewRules, view: View, ship: Ship) -> Iterator[Choice | Menu]:
    def at_once(label: str, order: OfficerOrder, detail: str) -> Iterator[Choice]:
        if not rules.why_not_now(view, ship, order):
            target = order.ship or order.patient
            act = Act(ship=f"#{ship.id}", action=order.action, target=f"#{target}" if target else None)
            yield Choice(label, act, detail)

    return _items(rules, view, ship, at_once)


def _ranked_enemies(view: View, rules: CrewRules, battle: int, side: int) -> tuple[list[Ship], Ship | None]:
    """Those that are worth a hail, likeliest first, and the dearest that the side can see."""
    own = [ship for ship in ships_in(view, view.get(Battle, battle)) if ship.side == side and ship.active]
    enemies = [
        enemy for enemy in enemies_of(view, own[0]) if enemy.active and not rules.why_unseen(view, own[0], enemy)
    ]
    beaten = (enemy for enemy in enemies if rules.rows_lost(view, enemy) >= WORTH_A_HAIL)
    dearest = max(enemies, key=lambda enemy: enemy.points, default=None)
    return sorted(beaten, key=lambda enemy: -rules.rows_lost(view, enemy)), dearest


def with_computers_actions(rules: CrewRules, view: View, ship: Ship, order: Crewed) -> Crewed:
    """Specialists spend freely. A Captain keeps actions for a hail, and to shield a ship that is in danger."""
    if not (ship.berths and view.options.officer_actions):
        return order
    chosen: list[OfficerOrder] = []

    def add(action: str, at: Ship | None = None, by: Officer | None = None) -> None:
        each = OfficerOrder(action=action, ship=at.id if at else None, officer=by.id if by else None)
        if not rules.why_not(view, ship, each, chosen):
            chosen.append(each)

    beaten, dearest = view.cached(_ranked_enemies, rules, ship.battle or 0, ship.side)
    if weakest := next((enemy for enemy in beaten if not why_not_hail(view, ship, enemy)), None):
        add("hail", weakest)
    if dearest and rules.rows_lost(view, ship):
        add("halve-attack", dearest)
    for action in ("cure", "reinforce-shields", "upgrade-battery", "boost-shields", "boost-shot"):
        bill = ActionCost(ship=ship.id, action=action).after(view, (each.planned(ship.id) for each in chosen))
        if (payer := bill.payer(view)) and not payer.is_captain:
            add(action, by=payer)
    return order.replace(actions=tuple(chosen))
