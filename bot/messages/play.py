"""The Play button, which opens the console."""

from typing import Literal

from bot.messages.post import Button, Page


class Play(Page):
    kind: Literal["play"] = "play"
    topic: str = ""
    """The key of the topic to open. Without one, the console opens on the first that is due."""


def play_button(topic: str = "") -> Button:
    return Button(label="Play", target=Play(topic=topic), main=True)


def call_topic(call: int) -> str:
    return f"call-{call}"
