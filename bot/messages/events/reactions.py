"""Officers' reactions: as a player is offered them, and once they are paid for."""

from rules.battle.events import Question


def label_of(question: Question) -> str:
    """Without markdown."""
    return question.label
