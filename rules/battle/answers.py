"""Answering a decision: by button, by `/officer act`, or by default."""

from collections.abc import Collection, Sequence
from typing import Literal

from rules.battle.agenda import answer_first_step, planned_actions, proceed
from rules.battle.decisions import Asked, Decision, decision_in, held_back, take, take_advised
from rules.core.draft import Command, Draft
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.names import choose, matching
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.officer import Officer


class DecisionPassed(Event):
    kind: Literal["decision-passed"] = "decision-passed"
    side: str


class Answer(Command):
    """Take one option, or close all of one player's that are left: by passing, or as `auto` would."""

    kind: Literal["answer"] = "answer"
    decision: int
    take: int | None = None
    player: int | None = None
    auto: bool = False

    def apply(self, draft: Draft) -> None:
        decision = draft.find(Decision, self.decision)
        meant = [a for a in (decision.open if decision else ()) if a.number == self.take or a.player == self.player]
        if not decision or not meant:
            raise Refusal("That has been settled, and the battle has moved on. `/todo` shows what waits now.")
        ship = draft.get(Ship, meant[0].chance.bill.ship)
        draft.act_for(ship.side, f"That decision, for {ship.name},")
        draft.enter(decision.battle)
        if self.take is not None:
            taken = [take(draft, meant[0].chance)]
        else:
            taken = _as_auto(draft, meant) if self.auto else []
            if not taken:
                draft.emit(DecisionPassed(side=draft.side_name(ship.side)))
        _close(draft, decision, meant, taken)

    def summary(self) -> str:
        return "answer a decision"


def open_for(campaign: Campaign, ship: Ship, action: str | None = None) -> list[Asked]:
    decision = decision_in(campaign, ship.battle)
    bills = ((asked, asked.chance.bill) for asked in (decision.open if decision else ()))
    return [asked for asked, bill in bills if bill.ship == ship.id and action in (None, bill.action)]


def answer_by_action(
    draft: Draft, open: Sequence[Asked], officer: Officer | None, target: str | None, times: int
) -> None:
    """Without a target, the options are taken in the order offered, which puts the gravest first."""
    if target is not None:
        open = [_aimed_at(open, target)]
    if times > len(open):
        subjects = listed(asked.chance.subject for asked in open)
        raise Refusal(f"That can be done {count(len(open), 'time')} now, not {times}: for {subjects}.")
    decision = decision_in(draft, draft.battle)
    assert decision
    _close(draft, decision, open[:times], [take(draft, asked.chance, officer) for asked in open[:times]])


def _aimed_at(open: Sequence[Asked], target: str) -> Asked:
    named = [asked for asked in open if matching(target, asked.chance.about)]
    if len(named) == 1:
        return named[0]
    return choose(target, {asked.chance.subject: asked for asked in reversed(open)}, "target at stake")


def _as_auto(draft: Draft, open: Sequence[Asked]) -> list[str]:
    return take_advised(draft, [asked.chance for asked in open], planned_actions(draft))


def settle_by_default(draft: Draft) -> None:
    """Answer the open decision as `auto` would. What follows from it may open another."""
    if decision := decision_in(draft, draft.battle):
        _close(draft, decision, decision.open, _as_auto(draft, decision.open))


def settle_all(draft: Draft) -> None:
    while decision_in(draft, draft.battle):
        settle_by_default(draft)


def _close(draft: Draft, decision: Decision, answered: Collection[Asked], taken: Sequence[str]) -> None:
    """Strike off what was answered, and whatever can no longer be paid for."""
    left = [asked for asked in decision.open if asked not in answered and held_back(draft, asked.chance).payer(draft)]
    decision = draft.update(decision, open=tuple(left), taken=(*decision.taken, *taken))
    if not left:
        draft.drop(Decision, decision.id)
        answer_first_step(draft, decision.taken)
        proceed(draft)
