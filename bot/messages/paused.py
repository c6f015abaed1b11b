"""Deadlines while the clock is stopped, when a stored time is not the one that will hold."""

from dataclasses import replace
from datetime import datetime

from bot.messages.markdown import when
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.events import Event

AFTER_THE_PAUSE = "after the pause"


def deadline(due: datetime, paused: object) -> str:
    return AFTER_THE_PAUSE if paused else when(due)


def render_now(event: Event, paused: object) -> Post:
    """As `render`, but with no time for the event's deadline while the clock is stopped."""
    post, due = render(event), getattr(event, "due", None)
    return replace(post, text=post.text.replace(when(due), AFTER_THE_PAUSE)) if paused and due else post
