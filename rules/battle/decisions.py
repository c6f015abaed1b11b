"""Options to react, and the decision that is put to players when standing orders do not settle them."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from pydantic import AwareDatetime

from rules.battle.control import commander_of
from rules.battle.events import DecisionAsked, Question, Reacted, Reaction
from rules.battle.standing_orders import explain_if_unpaid, standing_for
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Ref
from rules.core.model import Frozen, Record, Subkind
from rules.core.participants import Player
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.actions import ActionCost, PlannedAction
from rules.officers.cultures import ref
from rules.officers.deeds import Feat
from rules.officers.officer import Officer, note


class ReactionOption(Frozen):
    """One thing that an officer could do about what the dice have just done."""

    bill: ActionCost
    key: str
    """How the step that offered it knows that it was taken."""
    subject: str
    """The ship, system, card or officer at stake, by the name that `/officer act` takes."""
    reaction: Subkind[Reaction]
    advised: bool
    """Whether it averts a threshold, a death, or the loss of a system that matters."""
    about: tuple[Ref, ...] = ()
    sealed: bool = False
    """The enemy may not know of it. A question is public, so such an option is never asked."""


class Asked(Frozen):
    number: int
    player: int
    chance: ReactionOption


class Decision(Record):
    """The options of one step that still wait for their owners. Its battle stands still meanwhile."""

    kind: Literal["decision"] = "decision"
    battle: int
    due: AwareDatetime
    open: tuple[Asked, ...]
    taken: tuple[str, ...]


def decision_in(campaign: Campaign, battle: int | None) -> Decision | None:
    return next((decision for decision in campaign.all(Decision) if decision.battle == battle), None)


def waiting_on(campaign: Campaign, decision: Decision) -> str:
    """The names of the players who have yet to answer."""
    return listed(dict.fromkeys(campaign.get(Player, asked.player).name for asked in decision.open))


def held_back(campaign: Campaign, chance: ReactionOption) -> ActionCost:
    """What the option costs, with the reserve that the ship's standing orders keep."""
    ship = campaign.get(Ship, chance.bill.ship)
    return chance.bill.replace(reserve=standing_for(campaign, ship, chance.bill.action).reserve)


def take(draft: Draft, chance: ReactionOption, officer: Officer | None = None) -> str:
    ship = draft.get(Ship, chance.bill.ship)
    paid = chance.bill.pay(draft, ship.name, officer or held_back(draft, chance).payer(draft))
    with draft.sealed_for(ship.side if chance.sealed else None):
        draft.emit(Reacted(ship=ship.ref, paid=paid, reaction=chance.reaction, about=chance.about))
    if chance.bill.action == "save-life":
        saved = Feat(what="saved-life", whom=chance.about[0].name, ship=ship.ref)
        note(draft, draft.get(Officer, paid.officer.id), saved)
    return chance.key


def take_advised(draft: Draft, chances: Sequence[ReactionOption], planned: Sequence[PlannedAction]) -> list[str]:
    """What `auto` does: pay, in order, for each option worth taking, from what the planned actions leave."""
    return [
        take(draft, chance, payer)
        for chance in chances
        if chance.advised and (payer := held_back(draft, chance).after(draft, planned).payer(draft))
    ]


def ask_or_default(
    draft: Draft, chances: Sequence[ReactionOption], planned: Sequence[PlannedAction]
) -> tuple[str, ...] | None:
    """Settle options by standing order and return the keys taken, or open a decision and return None."""
    automatic, asked = [], []
    for chance in chances:
        ship = draft.get(Ship, chance.bill.ship)
        policy = standing_for(draft, ship, chance.bill.action).policy
        player = commander_of(draft, ship, draft.now)
        if chance.advised:
            explain_if_unpaid(draft, chance.bill)
        if policy == "ask" and player is not None and not chance.sealed:
            asked.append((player, chance))
        elif policy != "never":
            automatic.append(chance)
    taken = tuple(take_advised(draft, automatic, planned))
    affordable = [(player, chance) for player, chance in asked if held_back(draft, chance).payer(draft)]
    if not affordable or draft.battle is None:
        return taken
    decision = draft.put(
        Decision(
            id=draft.new_id(),
            battle=draft.battle,
            due=draft.now + timedelta(hours=draft.options.decision_hours),
            open=tuple(Asked(number=n, player=p, chance=chance) for n, (p, chance) in enumerate(affordable, 1)),
            taken=taken,
        )
    )
    for player in dict.fromkeys(player for player, _ in affordable):
        draft.emit(asking(draft, decision, player, [asked for asked in decision.open if asked.player == player]))
    return None


def pass_questions(draft: Draft, player: int, heir: int) -> None:
    """The heir is asked all that the player had yet to answer, and has the whole time to do it."""
    due = (draft.info.paused_at or draft.now) + timedelta(hours=draft.options.decision_hours)
    for decision in draft.all(Decision):
        if any(asked.player == player for asked in decision.open):
            open = tuple(asked.replace(player=heir) if asked.player == player else asked for asked in decision.open)
            passed = draft.update(decision, open=open, due=max(decision.due, due))
            draft.emit(asking(draft, passed, heir, [asked for asked in open if asked.player == heir]))


def asking(campaign: Campaign, decision: Decision, player: int, open: Sequence[Asked]) -> DecisionAsked:
    """Open options as their owner is asked about them, with who would pay as things stand."""
    questions = [
        Question(
            number=asked.number,
            ship=campaign.get(Ship, bill.ship).ref,
            action=bill.action,
            reaction=asked.chance.reaction,
            price=bill.price(payer) or 0,
            payer=ref(campaign, payer).name,
            actions=payer.actions,
            allowance=payer.allowance,
        )
        for asked in open
        if (payer := (bill := held_back(campaign, asked.chance)).payer(campaign))
    ]
    return DecisionAsked(decision=decision.id, player=player, due=decision.due, questions=tuple(questions))
