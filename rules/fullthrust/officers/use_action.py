"""Paying for an action and setting off what it does."""

from rules.battle.battle import this_battle
from rules.core.draft import Draft
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.officers.action_effects import ActionUse
from rules.fullthrust.officers.events import OfficerActed
from rules.fullthrust.ship import sealed_if_hidden
from rules.officers.actions import SIZES, ActionCost, actions
from rules.officers.officer import Officer


def use_action(draft: Draft, ship: Ship, action: str, officer: Officer | None, target: str | None) -> None:
    """Pay for an action and do it, or refuse with the draft as it was."""
    battle = this_battle(draft)
    if actions()[action].when == "before-battle" and battle.joined:
        raise Refusal(f"{action} is done before a battle, and {battle.name} has seen its first move or damage.")
    bill = ActionCost(ship=ship.id, action=action)
    if action == "dodge":
        target = keyword(target or SIZES[0], SIZES, "size of body")
        bill = bill.replace(size=SIZES.index(target))
    if hindrance := bill.why_not(draft, ship.name, officer):
        raise Refusal(hindrance)
    # The payer is found first, or someone cured out of sickbay could pay for their own cure.
    officer = officer or bill.payer(draft)
    done = ActionUse(draft, ship, action, target).do()
    with sealed_if_hidden(draft, ship.id):
        draft.emit(OfficerActed(ship=ship.ref, paid=bill.pay(draft, ship.name, officer), result=done))
