"""Standing orders: how each ship answers each reaction when nobody wants to be asked."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.battle.battle import is_refereed
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Event, Ref
from rules.core.model import Frozen, Sealed
from rules.core.names import choose, keyword, slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ships
from rules.core.state import Campaign
from rules.officers.actions import ActionCost

Policy = Literal["auto", "ask", "never"]
POLICIES: dict[str, Policy] = {"auto": "auto", "ask": "ask", "never": "never"}
BEFORE_THE_DICE = ("evade", "halve-attack")
REACTIONS = ("avoid-damage", "save-system", "save-life", "dodge", *BEFORE_THE_DICE)


class Standing(Frozen):
    reaction: str
    policy: Policy
    reserve: int = Field(0, ge=0)


class StandingOrders(Sealed):
    """The id is the ship's."""

    kind: Literal["standing-orders"] = "standing-orders"
    orders: tuple[Standing, ...]


class StandingOrdersSet(Event):
    kind: Literal["standing-orders-set"] = "standing-orders-set"
    ships: tuple[str, ...]
    policy: Policy
    reactions: tuple[str, ...]
    reserve: int


class StandingOrdersChanged(Event):
    """For the ship's owner, when someone else set them."""

    kind: Literal["standing-orders-changed"] = "standing-orders-changed"
    by: str
    ship: Ref
    policy: Policy
    reactions: tuple[str, ...]


class StandingOrderUnpaid(Event):
    kind: Literal["standing-order-unpaid"] = "standing-order-unpaid"
    ship: Ref
    action: str
    refusal: str


def standing_for(campaign: Campaign, ship: Ship, reaction: str) -> Standing:
    """Unset, a refereed battle must not wait, and players at a table are there to be asked."""
    usual = Standing(reaction=reaction, policy="auto" if is_refereed(campaign, ship) else "ask")
    return given_standing(campaign, ship, reaction) or usual


def given_standing(campaign: Campaign, ship: Ship, reaction: str) -> Standing | None:
    held = campaign.find(StandingOrders, ship.id)
    return next((order for order in (held.orders if held else ()) if order.reaction == reaction), None)


def explain_if_unpaid(draft: Draft, cost: ActionCost) -> None:
    """An owner who gave a standing order is told when there is nobody left who could carry it out."""
    ship = draft.get(Ship, cost.ship)
    given = given_standing(draft, ship, cost.action)
    if given and given.policy != "never" and (hindrance := cost.why_not(draft, ship.name, None)):
        audience = Audience(sides=(ship.side,))
        unpaid = StandingOrderUnpaid(ship=ship.ref, action=cost.action, refusal=hindrance, audience=audience)
        if unpaid not in draft.events:
            draft.emit(unpaid)


class SetStanding(Command):
    kind: Literal["set-standing"] = "set-standing"
    sealed: ClassVar[bool] = True
    ship: str
    reaction: str
    policy: str
    reserve: int = 0

    def apply(self, draft: Draft) -> None:
        ships = own_ships(draft, self.ship)
        battles = {ship.battle for ship in ships}
        draft.enter(battles.pop() if len(battles) == 1 else None)
        policy = choose(self.policy, POLICIES, "policy")
        reactions = tuple(self._reactions(policy))
        if not 0 <= self.reserve <= 99:
            raise Refusal(f"A reserve is 0 to 99 actions, not {self.reserve}.")
        given = [Standing(reaction=reaction, policy=policy, reserve=self.reserve) for reaction in reactions]
        for ship in ships:
            held = draft.find(StandingOrders, ship.id)
            kept = [order for order in (held.orders if held else ()) if order.reaction not in reactions]
            draft.put(StandingOrders(id=ship.id, side=ship.side, orders=(*kept, *given)))
            notify_owner(
                draft,
                ship,
                StandingOrdersChanged(by=draft.author.name, ship=ship.ref, policy=policy, reactions=reactions),
            )
        names = tuple(ship.name for ship in ships)
        draft.emit_to_author(StandingOrdersSet(ships=names, policy=policy, reactions=reactions, reserve=self.reserve))

    def _reactions(self, policy: Policy) -> list[str]:
        if slug(self.reaction) == "all":
            return [reaction for reaction in REACTIONS if policy != "ask" or reaction not in BEFORE_THE_DICE]
        reaction = keyword(self.reaction, REACTIONS, "reaction")
        if policy == "ask" and reaction in BEFORE_THE_DICE:
            raise Refusal(f"{reaction} comes before the dice, so it is never asked. Use `auto` or `never`.")
        return [reaction]
