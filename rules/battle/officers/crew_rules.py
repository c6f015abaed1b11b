"""Officers in a game that takes its actions from `data/actions.toml`, under the option `officer_actions`.

An ordered action is held, and paid for only when it would change something. Nobody is ever asked about a reaction.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, TypeVar

from rules.battle.battle import Battle, battle_of, enemies_of, is_refereed
from rules.battle.decisions import ReactionOption, take_advised
from rules.battle.events import Reaction
from rules.battle.officers.casualties import Casualties, CasualtyRisk, ResolveDeaths
from rules.battle.officers.events import ActionDropped, ActionSpentByAnother, ActionUsed
from rules.battle.officers.game_rules import AskedAction, Measure, OfficerRules, officers_dice
from rules.battle.officers.hails import Hail
from rules.battle.officers.ordered import AT_A_SHIP, CrewedOrder, HeldActions, OfficerOrder, aimed
from rules.battle.orders.calls import SavedOrder, open_call
from rules.battle.orders.entry import OrderEntry
from rules.battle.standing_orders import standing_for
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, ship_named
from rules.core.state import Campaign
from rules.officers import deeds
from rules.officers.actions import ActionCost, actions
from rules.officers.casualties import cure
from rules.officers.cultures import ref
from rules.officers.officer import Officer, aboard

MOST_PREPARED = {"reinforce-shields": 3, "upgrade-battery": 3}
"""Any other preparation is made once."""
_REPEATABLE = ("boost-shot", "boost-shields", "cure")
_AT_ONCE = ("cure", "second-guess")
Shot = TypeVar("Shot")


def quarters(lost: float, whole: int) -> int:
    return min(3, int(4 * lost // whole))


def hurt_on(quarters_lost: int) -> int:
    """The score that hits an officer, as at a threshold."""
    return 7 - quarters_lost


def _is_preparation(action: str) -> bool:
    return actions()[action].when == "before-battle"


def _may_prepare(battle: Battle) -> bool:
    return not battle.bloodied and battle.turns_since(1) < 1 and (battle.refereed or not battle.joined)


def _is_a_threat(campaign: Campaign, ship: Ship, other: Ship) -> bool:
    """One that fell this turn may still have its shots."""
    fighting = other.active or other.fell_on_turn == battle_of(campaign, ship).turn
    return fighting and other.battle == ship.battle and is_enemy(campaign, ship, other.side)


def held_by(campaign: Campaign, ship: Ship) -> HeldActions:
    """At a table they lapse with the turn. A referee says when, by `take_orders`."""
    battle, held = battle_of(campaign, ship), campaign.find(HeldActions, ship.id)
    current = held and (battle.refereed or held.turn == battle.turn)
    return held if held and current else HeldActions(id=ship.id, side=ship.side, turn=battle.turn)


def _patients(campaign: Campaign, ship: Ship) -> list[Officer]:
    return sorted((officer for officer in aboard(campaign, ship.id) if officer.hurt), key=lambda o: -o.points)


class CrewRules(OfficerRules):
    optional: ClassVar[bool] = True
    measure: ClassVar[Measure] = "quarters"
    blank_order: ClassVar[CrewedOrder]
    order_entry: type[OrderEntry]
    """Set by the game, since its entry asks these rules what is legal."""

    @abstractmethod
    def prepared(self, campaign: Campaign, ship: Ship) -> tuple[str, ...]:
        """The preparations made in this battle, which everyone knows."""

    @abstractmethod
    def prepare(self, draft: Draft, ship: Ship, action: str) -> None: ...

    @abstractmethod
    def why_unseen(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        """Why the ship's side has no clear sight of this enemy."""

    def why_idle(self, campaign: Campaign, ship: Ship, action: str) -> str | None:
        """Why it could change nothing aboard this ship."""
        return None

    def why_no_answer(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        if not self.rows_lost(campaign, target):
            return f"{target.name} has not yet lost a quarter of its strength, so it will not think of surrender."
        return self.why_unseen(campaign, ship, target)

    def offers(self, campaign: Campaign, action: str) -> bool:
        return not self.why_not_offered(campaign, action)

    def why_not_offered(self, campaign: Campaign, action: str) -> str | None:
        if self.game not in actions()[action].games:
            return f"{self.title} has no {action}. `/rule {action}` says which games have."
        if action != "hail" and not campaign.options.officer_actions:
            return f"In {self.title}, {action} needs the option `officer_actions`, which is off."
        return None

    def why_not(self, own: Campaign, ship: Ship, order: OfficerOrder, earlier: Sequence[OfficerOrder]) -> str | None:
        """What stops it from following these, which are still to be paid for."""
        action = order.action
        if action not in actions():
            return "That is no officer's action."
        if not ship.berths:
            return f"{ship.name} has no officers."
        if cause := self.why_not_offered(own, action) or self.why_idle(own, ship, action):
            return cause
        if actions()[action].when == "reaction":
            return f"{action} is used unasked when the time comes. `/officer standing` can forbid it."
        if cause := self._why_pointless(own, ship, order, earlier):
            return cause
        bill, officer = ActionCost(ship=ship.id, action=action), own.find(Officer, order.officer)
        if cause := bill.why_not(own, ship.name, officer):
            return cause
        bill = bill.after(own, (each.planned(ship.id) for each in earlier))
        others = tuple(each.id for each in aboard(own, ship.id) if officer and each.id != officer.id)
        if not bill.replace(barred=others).payer(own):
            return f"The other orders of {ship.name} leave too few actions for {action}."
        return None

    def _why_pointless(
        self, own: Campaign, ship: Ship, order: OfficerOrder, earlier: Sequence[OfficerOrder]
    ) -> str | None:
        action, target = order.action, own.find(Ship, order.ship)
        alike = [each for each in earlier if (each.action, each.ship) == (action, order.ship)]
        if action in AT_A_SHIP and target is None:
            return f"Name the enemy, such as `{action} Name`."
        if target and not _is_a_threat(own, ship, target):
            return f"{target.name} is not an enemy that is still in this fight."
        if _is_preparation(action):
            if not _may_prepare(battle_of(own, ship)):
                return f"{action} is done before the first damage, and before the first turn ends."
            if self.prepared(own, ship).count(action) + len(alike) >= MOST_PREPARED.get(action, 1):
                return f"Another {action} would add nothing to {ship.name}."
        elif action == "cure":
            hurt = [officer.id for officer in _patients(own, ship)]
            if len(hurt) <= len(alike) or order.patient not in (None, *hurt):
                return f"{ship.name} has no such injured officer to cure."
        elif alike and action not in _REPEATABLE:
            return f"{ship.name} already has that {action}."
        return None

    def check(self, own: Campaign, ship: Ship, order: CrewedOrder) -> None:
        """What stays from the saved order is not checked again: events may have overtaken it since."""
        saved = list(self.saved_order(own, ship).actions) if order.actions else []
        for n, each in enumerate(order.actions):
            if each in saved:
                saved.remove(each)
            elif cause := self.why_not(own, ship, each, order.actions[:n]):
                raise Refusal(cause)

    def saved_order(self, campaign: Campaign, ship: Ship) -> CrewedOrder:
        saved = campaign.find(SavedOrder, ship.id)
        return saved.order if saved and isinstance(saved.order, CrewedOrder) else self.blank_order

    def order_hail(self, draft: Draft, ship: Ship, target: Ship, officer: Officer | None, dice: str | None) -> None:
        self.act(draft, ship, AskedAction("hail", officer, f"#{target.id}", dice=dice))

    def act(self, draft: Draft, ship: Ship, asked: AskedAction) -> None:
        if cause := self.why_not_offered(draft, asked.action):
            raise Refusal(cause)
        if asked.dice is not None:
            raise Refusal(f"{asked.action} takes no dice of yours here. Leave out `dice`.")
        view = draft.view()
        order = aimed(view, ship, asked.action, asked.officer, asked.target, lambda name: ship_named(view, name).id)
        if order.action in AT_A_SHIP and order.ship is None:
            enemies = [enemy for enemy in enemies_of(view, ship) if enemy.active]
            if len(enemies) != 1:
                names = listed((enemy.name for enemy in enemies), "or", most=10)
                raise Refusal(f"Say whose attack with `target`: {names}." if enemies else "No enemy is left to fire.")
            order = order.replace(ship=enemies[0].id)
        if is_refereed(draft, ship) and order.action != "cure" and not _is_preparation(order.action):
            self._add_to_order(draft, ship, (order,) * asked.times)
            return
        for _ in range(asked.times):
            if cause := self.why_not_now(draft, ship, order):
                raise Refusal(cause)
            self._use(draft, ship, order)
        notify_owner(draft, ship, ActionSpentByAnother(by=draft.author.name, ship=ship.ref, action=order.action))

    def why_not_now(self, own: Campaign, ship: Ship, order: OfficerOrder) -> str | None:
        return self.why_not(own, ship, order, ()) or self._why_pointless(own, ship, order, held_by(own, ship).paid)

    def _add_to_order(self, draft: Draft, ship: Ship, more: tuple[OfficerOrder, ...]) -> None:
        def add(entry: OrderEntry) -> None:
            order = self.saved_order(entry.view, ship)
            entry.set_order(ship, order.replace(actions=(*order.actions, *more)))

        call = open_call(draft, battle_of(draft, ship))
        entry = self.order_entry(draft, call, draft.author, draft.side_of(draft.author.id))
        entry.change(ship, add)
        entry.finish(None)

    def _use(self, draft: Draft, ship: Ship, order: OfficerOrder) -> None:
        """It is paid for first, or someone cured out of sickbay could pay for their own cure."""
        paid = ActionCost(ship=ship.id, action=order.action).pay(draft, ship.name, draft.find(Officer, order.officer))
        firer, patient = draft.find(Ship, order.ship), None
        if order.action == "cure":
            cured = draft.find(Officer, order.patient) or _patients(draft, ship)[0]
            cure(draft, cured, deeds.Aboard(what="cured", ship=ship.ref))
            patient = ref(draft, cured)
        elif _is_preparation(order.action):
            self.prepare(draft, ship, order.action)
        else:
            held = held_by(draft, ship)
            draft.put(held.replace(paid=(*held.paid, order)))
        draft.emit(
            ActionUsed(ship=ship.ref, game=self.game, paid=paid, firer=firer.ref if firer else None, patient=patient)
        )

    def _try(self, draft: Draft, ship: Ship, order: OfficerOrder) -> None:
        if cause := self.why_not_now(draft, ship, order):
            own = Audience(sides=(ship.side,))
            draft.emit(ActionDropped(audience=own, ship=ship.ref, action=order.action, refusal=cause))
        else:
            self._use(draft, ship, order)

    def take_orders(self, draft: Draft, ships: Sequence[Ship], afresh: bool = True) -> None:
        """Take the actions out of each ship's order. With `afresh`, those that it held lapse."""
        for ship in (ship for ship in ships if ship.berths):
            if afresh:
                draft.drop(HeldActions, ship.id)
            order = self.saved_order(draft, ship)
            for each in order.actions:
                if each.action in _AT_ONCE or _is_preparation(each.action):
                    self._try(draft, ship, each)
                else:
                    held = held_by(draft, ship)
                    draft.put(held.replace(waiting=(*held.waiting, each)))
            if order.actions:
                draft.update(draft.get(SavedOrder, ship.id), order=order.replace(actions=()))

    def _release(self, draft: Draft, ship: Ship, action: str, at: int | None, most: int | None) -> list[OfficerOrder]:
        """Stop holding these, and return them."""
        held = held_by(draft, ship)
        due = [each for each in held.waiting if each.action == action and at in (None, each.ship)][:most]
        waiting = list(held.waiting)
        for each in due:
            waiting.remove(each)
        draft.put(held.replace(waiting=tuple(waiting)))
        return due

    def in_effect(self, draft: Draft, ship: Ship, action: str, at: int | None = None, most: int | None = None) -> int:
        """How many times over. Call it when the action would matter, for it pays for those held, up to `most`."""
        if not draft.find(HeldActions, ship.id):
            return 0

        def paid() -> int:
            return sum((each.action, each.ship) == (action, at) for each in held_by(draft, ship).paid)

        for each in self._release(draft, ship, action, at, None if most is None else max(0, most - paid())):
            if draft.get(Ship, ship.id).active:
                self._try(draft, ship, each)
        return paid()

    def use_up(self, draft: Draft, ship: Ship, action: str) -> bool:
        """One use of an action that serves only once."""
        if not self.in_effect(draft, ship, action, most=1):
            return False
        held = held_by(draft, ship)
        n = [each.action for each in held.paid].index(action)
        draft.put(held.replace(paid=held.paid[:n] + held.paid[n + 1 :]))
        return True

    def shots_let_through(self, draft: Draft, target: Ship, firer: Ship, strongest_first: Sequence[Shot]) -> list[Shot]:
        """What is left of a volley after `evade` and `halve-attack`."""
        shots = list(strongest_first)
        if shots and self.in_effect(draft, target, "evade", firer.id, most=1):
            return []
        if shots[1:] and self.in_effect(draft, target, "halve-attack", firer.id, most=1):
            return shots[: (len(shots) + 1) // 2]
        return shots

    def make_hails(self, draft: Draft, ships: Sequence[Ship]) -> None:
        for ship in (ship for ship in ships if draft.find(HeldActions, ship.id)):
            for each in self._release(draft, ship, "hail", None, None):
                with officers_dice(draft, ship):
                    Hail(ship=ship.id, target=each.ship or 0, officer=each.officer, sealed=True).run(draft)

    def _reactions_taken(self, draft: Draft, ship: Ship, chances: Sequence[ReactionOption]) -> list[str]:
        """An ordered hail keeps its action."""
        action = chances[0].bill.action
        if not (ship.berths and ship.battle) or self.why_not_offered(draft, action):
            return []
        if standing_for(draft, ship, action).policy == "never":
            return []
        hails = [o.planned(ship.id) for o in held_by(draft, ship).waiting if o.action == "hail"]
        return take_advised(draft, chances, hails)

    def reacts(self, draft: Draft, ship: Ship, action: str, reaction: Reaction) -> bool:
        bill = ActionCost(ship=ship.id, action=action)
        chance = ReactionOption(bill=bill, key=action, subject=ship.name, reaction=reaction, advised=True)
        return bool(self._reactions_taken(draft, ship, [chance]))

    def risk_officers(self, draft: Draft, ship: Ship, need: int) -> None:
        """Each on duty is hit on this score."""
        if not ship.berths:
            return
        with officers_dice(draft, ship):
            for step in Casualties(perils=(CasualtyRisk(ship=ship.id, need=need),)).run(draft):
                assert isinstance(step, ResolveDeaths)
                step.replace(taken=tuple(self._reactions_taken(draft, ship, step.chances))).run(draft)

    def use_spare_actions(self, draft: Draft, ship: Ship) -> None:
        while ship.berths and not self.why_not(draft, ship, order := OfficerOrder(action="cure"), ()):
            self._use(draft, ship, order)
