"""What each action costs whom, and paying for it."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from typing import Literal, NamedTuple, Self

from rules.core import data
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.model import Frozen
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.cultures import ref
from rules.officers.events import ActionPaid
from rules.officers.officer import BridgePost, Health, Officer, aboard

COMMAND = "command"
MOST_TIMES = 20
SIZES = ("small", "medium", "large")
SHORTHAND = {"TAS": "boost-shields", "EAS": "boost-shields", "NA": "second-guess"}


class Action(Frozen):
    id: str
    when: Literal["before-battle", "battle", "reaction"]
    effect: str
    prices: dict[str, int | tuple[int, ...]]
    games: dict[str, str]
    """Its effect in each further game that has it."""

    def price(self, skills: Collection[str], size: int = 0) -> int | None:
        """The cheapest price open to someone with these fields; None if there is none."""
        prices = (price for skill, price in self.prices.items() if skill in skills)
        return min((price if isinstance(price, int) else price[size] for price in prices), default=None)

    @property
    def price_list(self) -> str:
        return ", ".join(
            f"{skill} {price if isinstance(price, int) else '/'.join(map(str, price))}"
            for skill, price in self.prices.items()
        )


@cache
def actions() -> dict[str, Action]:
    return {id: Action(id=id, **{"games": {}} | table) for id, table in data.table("actions").items()}


def action_named(typed: str) -> Action:
    return actions()[choose(typed, {id: id for id in actions()} | SHORTHAND, "action")]


def skills(officer: Officer) -> set[str]:
    """A Captain has every field. A Commander in temporary command has no more than before."""
    if officer.is_captain and officer.post in (BridgePost.CAPTAIN, None):
        return {COMMAND, *BridgePost}
    return {*officer.fields, *([COMMAND] if BridgePost.FIRST_OFFICER in officer.posts else [])}


class PlannedAction(NamedTuple):
    """One that has been ordered, and is still to be paid for this turn."""

    ship: int
    action: str
    officer: int | None = None


class ActionCost(Frozen):
    """One action to pay for aboard one ship."""

    ship: int
    action: str
    size: int = 0
    barred: tuple[int, ...] = ()
    """Officers who may not pay: the dying save nobody."""
    reserve: int = 0
    """Actions that the payer must have left afterwards."""
    set_aside: tuple[tuple[int, int], ...] = ()
    """Officers, each with the actions that their orders will need."""

    def after(self, campaign: Campaign, planned: Iterable[PlannedAction]) -> Self:
        """To be paid only from what the ship's planned actions will leave."""
        kept = Counter[int]()
        for plan in (plan for plan in planned if plan.ship == self.ship):
            cost = ActionCost(ship=self.ship, action=plan.action, set_aside=tuple(kept.items()))
            payer = campaign.find(Officer, plan.officer) or cost.payer(campaign)
            if payer and (price := cost.price(payer)) and kept[payer.id] + price <= payer.actions:
                kept[payer.id] += price
        return self.replace(set_aside=tuple(kept.items())) if kept else self

    def price(self, officer: Officer) -> int | None:
        return actions()[self.action].price(skills(officer), self.size)

    def payer(self, campaign: Campaign) -> Officer | None:
        """The cheapest who can pay. At one price, specialists go before the Captain, who has other uses."""
        kept = dict(self.set_aside)
        able = [
            (price, len(skills(officer)), -officer.actions, officer.id)
            for officer in aboard(campaign, self.ship)
            if officer.on_duty and officer.id not in self.barred
            if (price := self.price(officer)) is not None
            if officer.actions - kept.get(officer.id, 0) - price >= self.reserve
        ]
        return campaign.get(Officer, min(able)[-1]) if able else None

    def why_not(self, campaign: Campaign, ship_name: str, officer: Officer | None) -> str | None:
        """What stops this officer from paying, or with None everyone aboard."""
        if officer is None:
            return None if self.payer(campaign) else self._nobody_can_pay(campaign, ship_name)
        officer = campaign.get(Officer, officer.id)
        name, price = ref(campaign, officer).name, self.price(officer)
        if officer.ship != self.ship:
            return f"{name} is not aboard {ship_name}."
        if officer.health is Health.SICKBAY:
            return f"{name} is in sickbay and cannot act."
        if officer.id in self.barred:
            return f"{name} is dying, and cannot save a life: not even their own."
        if price is None:
            return f"{name} cannot use {self.action}. Its prices: {actions()[self.action].price_list}."
        if price > officer.actions:
            left = f"{officer.actions}/{officer.allowance} actions"
            return f"{self.action} costs {name} {count(price, 'action')}, and they have {left}."
        return None

    def pay(self, draft: Draft, ship_name: str, officer: Officer | None = None) -> ActionPaid:
        if hindrance := self.why_not(draft, ship_name, officer):
            raise Refusal(hindrance)
        payer = draft.get(Officer, officer.id) if officer else self.payer(draft)
        assert payer
        price = self.price(payer) or 0
        payer = draft.update(payer, actions=payer.actions - price)
        return ActionPaid(
            officer=ref(draft, payer),
            action=self.action,
            price=price,
            left=payer.actions,
            allowance=payer.allowance,
        )

    def _nobody_can_pay(self, campaign: Campaign, ship_name: str) -> str:
        short = [
            f"{ref(campaign, officer).name} needs {price} and has {officer.actions}/{officer.allowance} actions"
            for officer in aboard(campaign, self.ship)
            if officer.on_duty and (price := self.price(officer)) is not None
        ]
        cause = "; ".join(short) or f"nobody on duty has the field (prices: {actions()[self.action].price_list})"
        return f"Nobody aboard {ship_name} can pay for {self.action}: {cause}."


def refill_actions(draft: Draft, ship: int, battle: int | None) -> None:
    """Refill the crew's actions as a battle opens, or with None stand them down."""
    for officer in aboard(draft, ship):
        level = 0 if battle is None else officer.level
        draft.update(officer, battle=battle, actions=level, allowance=level, awarded=0)
