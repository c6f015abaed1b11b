"""The Play button, which opens the console."""

from typing import Literal

from bot.messages.post import PLAY, Button, Page
from rules.battle.events import BattleOpened, DecisionAsked, DrawOffered
from rules.campaign.deadline_events import Halted
from rules.campaign.events import Proposed
from rules.core.events import Event
from rules.officers.events import AdmiralOffered

UMPIRE_TOPIC = "umpire"
WORKSHOP_TOPIC = "workshop"


class Play(Page):
    kind: Literal["play"] = "play"
    topic: str = ""
    """The key of the topic to open. Without one, the console opens on the first that is due."""


def play_button(topic: str = "") -> Button:
    return Button(label=PLAY, target=Play(topic=topic), main=True)


def call_topic(call: int) -> str:
    return f"call-{call}"


def decision_topic(decision: int) -> str:
    return f"decision-{decision}"


def proposal_topic(proposal: int) -> str:
    return f"proposal-{proposal}"


def draw_topic(battle: int, turn: int) -> str:
    return f"draw-{battle}-{turn}"


def promotion_topic(officer: int, refusals: int) -> str:
    return f"promotion-{officer}-{refusals}"


def table_topic(battle: int) -> str:
    return f"table-{battle}"


def topic_of(event: Event) -> str:
    """The topic in which a post's question is answered, if it has one of its own."""
    match event:
        case DecisionAsked():
            return decision_topic(event.decision)
        case Proposed():
            return proposal_topic(event.proposal)
        case DrawOffered():
            return draw_topic(event.battle, event.turn)
        case AdmiralOffered():
            return promotion_topic(event.officer.id, event.refusals)
        case BattleOpened() if not event.refereed:
            return table_topic(event.battle)
        case Halted():
            return UMPIRE_TOPIC
    return ""
