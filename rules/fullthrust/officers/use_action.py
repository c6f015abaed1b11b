"""Paying for an action and setting off what it does."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.battle import this_battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import DieCheck
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.damage.threshold_checks import Threshold, ThresholdCheck
from rules.fullthrust.officers.action_effects import ActionUse
from rules.fullthrust.ship import sealed_if_hidden
from rules.officers.actions import SIZES, ActionCost, actions
from rules.officers.events import ActionTaken
from rules.officers.officer import Officer

MOST_TIMES = 20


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
        draft.emit(
            ActionTaken(ship=ship.ref, paid=bill.pay(draft, ship.name, officer), result=done.result, about=done.about)
        )


class Strain(Step):
    """What emergency thrust costs the ship: for each point, a die of hull damage or a card."""

    kind: Literal["strain"] = "strain"
    ship: int
    points: int

    def run(self, draft: Draft) -> Sequence[Step]:
        if not draft.get(Ship, self.ship).active:
            return ()
        if draft.options.thresholds == "cards" and draft.options.emergency_thrust_cost == "card":
            return [ThresholdCheck(thresholds=(Threshold(ship=self.ship, by=None, strain=self.points),))]
        ship = draft.get(Ship, self.ship)
        dice = [draft.dice.die(f"emergency thrust: {ship.name}") for _ in range(self.points)]
        draft.emit(
            *(DieCheck(subject=ship.ref, what="strains its hull", die=die, result=f"{die} damage") for die in dice)
        )
        return [
            ResolveHits(
                hits=(Hit(ship=ship.id, by=None, points=sum(dice), pierce=sum(dice), cause="emergency thrust"),)
            )
        ]
