"""Officers' actions, with who would pay and what it costs them, and the cards that a ship keeps."""

from collections.abc import Iterator
from functools import partial

from rules.battle.battle import Battle
from rules.core.choices import Checkbox, Checklist, Choice, Item, dotted, submenu
from rules.core.draft import Command
from rules.core.english import count
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.summary import spend_words
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.officers.action_effects import fit_for
from rules.fullthrust.officers.surrender import surrender_number
from rules.fullthrust.order import FullThrustOrder, OrderedAction, PlayedCard
from rules.fullthrust.orders.references import AIMED_AT_A_BATTERY, AIMED_AT_A_SHIP
from rules.fullthrust.sensors.sensor_wizard import SHIPS_SCANNED
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import Action, ActionCost, actions
from rules.officers.cultures import ref
from rules.officers.officer import Officer, aboard


def action_items(chooser: Chooser) -> Iterator[Item]:
    def of(when: str) -> Iterator[Item]:
        view, id = chooser.view, chooser.ship.id
        costs = _costs(chooser.solver.campaign, id, when) if chooser.order.prepares else view.cached(_costs, id, when)
        for action, cost in costs:
            yield from _action(chooser, action, cost)

    yield from of("battle")
    if not chooser.view.get(Battle, chooser.call.battle).joined:
        yield from submenu("Prepare for battle", partial(of, "before-battle"), "lasts all battle; only now", stays=True)
    yield from submenu("Who pays", partial(_payers, chooser), "have another officer spend the actions")


def _costs(campaign: Campaign, ship: int, when: str) -> list[tuple[Action, str]]:
    """The actions that an officer could pay for, each with who would."""
    bills = ((each, ActionCost(ship=ship, action=each.id)) for each in actions().values() if each.when == when)
    return [(action, _cost(campaign, bill, payer)) for action, bill in bills if (payer := bill.payer(campaign))]


def _cost(campaign: Campaign, bill: ActionCost, payer: Officer) -> str:
    return f"{ref(campaign, payer).name}, {bill.price(payer)} of {count(payer.actions, 'action')}"


def _action(chooser: Chooser, action: Action, cost: str) -> Iterator[Item]:
    label, spend = action.id.replace("-", " ").capitalize(), OrderedAction(action=action.id)

    def aimed() -> Iterator[Choice]:
        for name, each, detail in _targets(chooser, spend):
            yield from _offer(chooser, f"{label}: {name}", each, dotted(detail, cost))

    if action.id in (*AIMED_AT_A_SHIP, *AIMED_AT_A_BATTERY, "cure"):
        yield from submenu(label, aimed, dotted(cost, action.effect))
    else:
        yield from _offer(chooser, label, spend, dotted(cost, action.effect))


def _offer(chooser: Chooser, label: str, spend: OrderedAction, detail: str) -> Iterator[Choice]:
    """No action rules out a move or a shot, so it is tried without them, and the answer serves many orders."""
    order = _spending(chooser.order, spend)
    if chooser.legal(order if order.uses else FullThrustOrder(spends=order.spends, cards=order.cards)):
        yield chooser.choice(label, order, detail)


def _spending(order: FullThrustOrder, spend: OrderedAction) -> FullThrustOrder:
    same = next((each for each in order.spends if each.replace(times=1) == spend), None)
    if same is None:
        return order.replace(spends=(*order.spends, spend))
    return order.replace(spends=tuple(s.replace(times=s.times + 1) if s is same else s for s in order.spends))


def _targets(chooser: Chooser, spend: OrderedAction) -> Iterator[tuple[str, OrderedAction, str]]:
    if spend.action in AIMED_AT_A_SHIP:
        taken = {each.ship for each in chooser.order.spending(spend.action)}
        for enemy in (enemy for enemy in chooser.enemies if enemy.id not in taken):
            detail = _chance_to_strike(chooser, enemy) if spend.action == "hail" else chooser.about(enemy)
            yield enemy.name, spend.replace(ship=enemy.id), detail
    elif spend.action in AIMED_AT_A_BATTERY:
        for system in fit_for(chooser.ft_ship, spend.action):
            yield system.label, spend.replace(battery=system.tag), system.spec.boost
    else:
        for officer in (officer for officer in aboard(chooser.view, chooser.ship.id) if officer.hurt):
            yield ref(chooser.view, officer).name, spend.replace(patient=officer.id), ""


def _chance_to_strike(chooser: Chooser, enemy: Ship) -> str:
    need = surrender_number(chooser.view.get(FullThrustShip, enemy.id))
    return f"surrenders on {need} or more" if need else "only if a hull row is filled by then"


def _payers(chooser: Chooser) -> Iterator[Choice]:
    order = chooser.order
    for n, spend in enumerate(order.spends):
        bill = ActionCost(ship=chooser.ship.id, action=spend.action)
        for officer in (officer for officer in aboard(chooser.view, chooser.ship.id) if bill.price(officer)):
            spends = (*order.spends[:n], spend.replace(officer=officer.id), *order.spends[n + 1 :])
            label = f"{ref(chooser.view, officer).name}: {spend_words(chooser.view, spend)}"
            yield from chooser.offer(label, order.replace(spends=spends), _cost(chooser.view, bill, officer))


def card_items(chooser: Chooser) -> Iterator[Item]:
    kept, order = chooser.view.find(KeptCards, chooser.ship.id), chooser.order
    for card in dict.fromkeys(kept.cards if kept else ()):
        played = PlayedCard(card=card.name)
        yield from chooser.offer(f"Play {card.name}", order.replace(cards=(*order.cards, played)), card.text)
        if card.id == "sensor-wizard":
            yield from _scans(chooser, played)


def _scans(chooser: Chooser, played: PlayedCard) -> Iterator[Checklist]:
    others = tuple(each for each in chooser.order.cards if each.card != played.card)

    def order(*ships: int) -> FullThrustOrder:
        return chooser.order.replace(cards=(*others, played.replace(scans=ships)))

    def command(picked: tuple[str, ...]) -> Command:
        return chooser.set_orders({chooser.ship.id: order(*map(int, picked))})

    def boxes() -> Iterator[Checkbox]:
        now = {id for each in chooser.order.cards for id in each.scans}
        for enemy in (enemy for enemy in chooser.enemies if chooser.legal(order(enemy.id))):
            yield Checkbox(enemy.name, str(enemy.id), chooser.about(enemy), enemy.id in now)

    if next(boxes(), None):
        yield Checklist(f"Play {played.card} on", boxes, command, "pick the ships to scan", most=SHIPS_SCANNED)
