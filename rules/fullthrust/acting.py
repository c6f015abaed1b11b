"""`/officer act`: paying for an action and setting off what it does."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step, perform
from rules.battle.answers import answer_by_action, open_for
from rules.battle.battle import Battle, enemies_of, fighting_ship
from rules.battle.game import Hit
from rules.core.draft import Command, Draft
from rules.core.events import Throw
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named, tell_owner
from rules.core.words import listed
from rules.fullthrust.damage import Strike
from rules.fullthrust.feats import Feat
from rules.fullthrust.hails import demand_surrender, why_not_hail
from rules.fullthrust.thresholds import Check, Threshold
from rules.fullthrust.vessel import vessel_of
from rules.officers.actions import SIZES, Bill, action_named, actions
from rules.officers.events import ActionTaken
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer

MOST_TIMES = 20


class Act(Command):
    kind: Literal["act"] = "act"
    ship: str
    action: str
    officer: str | None = None
    target: str | None = None
    times: int = 1
    dice: str | None = None

    def carry_out(self, draft: Draft) -> None:
        ship, action = fighting_ship(draft, self.ship), action_named(self.action).id
        vessel_of(draft, ship)
        officer = officer_named(draft.view(), self.officer, ship.id) if self.officer else None
        most = 1 if action == "hail" else MOST_TIMES
        if not 1 <= self.times <= most:
            raise Refusal(f"`times` for {action} is {'1' if most == 1 else f'1 to {most}'}, not {self.times}.")
        if waiting := open_for(draft, ship, action):
            answer_by_action(draft, waiting, officer, self.target, self.times)
        elif waiting := open_for(draft, ship):
            raise Refusal(f"{ship.name} must first decide about {waiting[0].chance.bill.action}. See `/todo`.")
        elif action == "hail":
            demand_surrender(draft, ship, self._hailed(draft, ship), officer, self.dice)
        elif action in ("save-system", "save-life"):
            raise Refusal(f"{action} answers a loss as it happens, and {ship.name} has none waiting for an answer.")
        else:
            self._declare(draft, ship, action, officer)

    def _hailed(self, draft: Draft, ship: Ship) -> Ship:
        if self.target is not None:
            return ship_named(draft.view(), self.target)
        enemies = [enemy for enemy in enemies_of(draft, ship) if enemy.active]
        likely = [enemy for enemy in enemies if not why_not_hail(draft, ship, enemy)] or enemies
        if len(likely) != 1:
            names = listed((enemy.name for enemy in likely), "or", most=10)
            raise Refusal(f"Say whom to hail with `target`: {names}." if likely else "No enemy is left to hail.")
        return likely[0]

    def _declare(self, draft: Draft, ship: Ship, action: str, officer: Officer | None) -> None:
        thrown = draft.thrown(self.dice)
        for _ in range(self.times):
            use_action(draft, ship, action, officer, self.target)
        tell_owner(draft, ship, f"spent {action} aboard {ship.name}")
        if action == "emergency-thrust":
            perform(draft, Strain(ship=ship.id, points=self.times), thrown=thrown)


def use_action(draft: Draft, ship: Ship, action: str, officer: Officer | None, target: str | None) -> None:
    """Pay for an action and do it, or refuse with the draft as it was."""
    battle = draft.get(Battle, draft.battle or 0)
    if actions()[action].when == "before-battle" and battle.joined:
        raise Refusal(f"{action} is done before a battle, and {battle.name} has seen its first move or damage.")
    bill = Bill(ship=ship.id, action=action)
    if action == "dodge":
        target = keyword(target or SIZES[0], SIZES, "size of body")
        bill = bill.but(size=SIZES.index(target))
    if hindrance := bill.why_not(draft, ship.name, officer):
        raise Refusal(hindrance)
    # The payer is found first, or someone cured out of sickbay could pay for their own cure.
    officer = officer or bill.payer(draft)
    done = Feat(draft, ship, action, target).do()
    draft.emit(
        ActionTaken(ship=ship.ref, paid=bill.pay(draft, ship.name, officer), result=done.result, about=done.about)
    )


class Strain(Step):
    """What emergency thrust costs the ship: for each point, a die of hull damage or a card."""

    kind: Literal["strain"] = "strain"
    ship: int
    points: int

    def run(self, draft: Draft) -> Sequence[Step]:
        if draft.options.thresholds == "cards" and draft.options.emergency_thrust_cost == "card":
            return [Check(thresholds=(Threshold(ship=self.ship, by=None, strain=self.points),))]
        ship = draft.get(Ship, self.ship)
        dice = [draft.dice.die(f"emergency thrust: {ship.name}") for _ in range(self.points)]
        draft.emit(*(Throw(subject=ship.ref, what="strains its hull", die=die, result=f"{die} damage") for die in dice))
        return [
            Strike(hits=(Hit(ship=ship.id, by=None, points=sum(dice), pierce=sum(dice), cause="emergency thrust"),))
        ]
