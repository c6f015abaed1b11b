"""What a battle has still to do, as plain data, so that it can stop for a decision and be saved."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal

from pydantic import AwareDatetime

from rules.battle.decisions import ReactionOption, ask_or_default, decision_in
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.model import Record, Subkind, Tagged
from rules.core.participants import Player
from rules.core.state import Campaign
from rules.officers.actions import PlannedAction

MOST_STEPS = 2000
"""Far more than any command needs: reaching it means that steps are making each other for ever."""


class Step(Tagged):
    """Holds ids and dice already rolled, and covers a whole wave: all attacks, say, or all casualties."""

    @abstractmethod
    def run(self, draft: Draft) -> Sequence["Step"]:
        """Do it, and return the steps that must come before anything else on the agenda."""

    def planned(self, campaign: Campaign, battle: int) -> Sequence[PlannedAction]:
        """The actions that it will spend by order, which automatic reactions before it must leave."""
        return ()


class Reactable(Step):
    """A step that officers may first react to. It runs once `chances` have become `taken`."""

    chances: tuple[ReactionOption, ...] = ()
    taken: tuple[str, ...] = ()


class UseDice(Step):
    """Hands over the dice that were thrown at a real table for the steps that follow."""

    kind: Literal["use-dice"] = "use-dice"
    dice: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        draft.note_unused_dice()
        draft.dice.thrown = self.dice
        return ()


class Agenda(Record):
    """The id is the battle's. Outside a battle it is 0, and lasts for one command."""

    kind: Literal["agenda"] = "agenda"
    steps: tuple[Subkind[Step], ...] = ()
    thrown: tuple[int, ...] = ()

    def seen_by(self, side: int | None) -> bool:
        return False  # a step may hold a card that is to be kept


class ReportQueued(Event):
    kind: Literal["report-queued"] = "report-queued"
    players: tuple[str, ...]
    at: AwareDatetime


def perform(draft: Draft, *steps: Step, thrown: tuple[int, ...] = ()) -> None:
    """Do these steps, after whatever the battle already has in hand."""
    agenda = draft.find(Agenda, draft.battle or 0) or Agenda(id=draft.battle or 0)
    draft.put(agenda.replace(steps=(*agenda.steps, UseDice(dice=thrown), *steps, UseDice(dice=()))))
    if decision := decision_in(draft, draft.battle):
        owners = tuple(dict.fromkeys(draft.get(Player, asked.player).name for asked in decision.open))
        draft.emit(ReportQueued(players=owners, at=decision.due))
    proceed(draft)


def proceed(draft: Draft) -> None:
    """Work through the agenda until it is empty or someone must be asked."""
    for _ in range(MOST_STEPS):
        if not run_next(draft):
            return
    raise RuntimeError(f"the agenda of battle {draft.battle} is still not empty after {MOST_STEPS} steps")


def run_next(draft: Draft) -> bool:
    agenda = draft.find(Agenda, draft.battle or 0)
    if agenda is None or decision_in(draft, draft.battle):
        return False
    step, *rest = agenda.steps
    if isinstance(step, Reactable) and step.chances:
        if (taken := ask_or_default(draft, step.chances, planned_actions(draft))) is not None:
            answer_first_step(draft, taken)
        return True
    draft.dice.thrown = agenda.thrown
    steps = (*step.run(draft), *rest)
    thrown, draft.dice.thrown = draft.dice.thrown, ()
    if steps:
        draft.put(agenda.replace(steps=steps, thrown=thrown))
    else:
        draft.drop(Agenda, agenda.id)
    return True


def planned_actions(draft: Draft) -> list[PlannedAction]:
    agenda = draft.get(Agenda, draft.battle or 0)
    return [plan for step in agenda.steps for plan in step.planned(draft, agenda.id)]


def answer_first_step(draft: Draft, taken: tuple[str, ...]) -> None:
    agenda = draft.get(Agenda, draft.battle or 0)
    first, *rest = agenda.steps
    draft.put(agenda.replace(steps=(first.replace(chances=(), taken=taken), *rest)))
