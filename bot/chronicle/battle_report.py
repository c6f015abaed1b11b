"""A whole battle retold: as a Markdown file, and as the charts for its animation."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.messages.markdown import plain
from bot.messages.render import render
from rules.battle.battle import Battle
from rules.battle.events import DecisionAsked, MapShown, OrdersCalled, TurnFought
from rules.battle.maps.map_view import MapView
from rules.core.events import Event


def maps_in(events: Sequence[Event]) -> list[MapView]:
    """The opening positions and each turn's end; before the first turn, the deployment alone."""
    opening = [event.opening for event in events if isinstance(event, TurnFought) and event.opening]
    charted = [event for event in events if isinstance(event, MapShown)]
    return [*opening, *(event.chart for event in charted if event.ends_turn)] or [e.chart for e in charted[:1]]


def battle_report(battle: Battle, events: Sequence[Event]) -> str:
    parts = [f"# {plain(battle.name)}"]
    for post in (render(event) for event in events if not isinstance(event, OrdersCalled | DecisionAsked)):
        parts += filter(None, (post.title and f"## {post.title}", _as_markdown(post.text.strip())))
    return "\n\n".join(parts) + "\n"


def _as_markdown(text: str) -> str:
    """Small print, timestamps and bare line breaks are Discord's own."""
    text = re.sub(r"^-# | \(<t:[0-9]+:R>\)", "", text, flags=re.MULTILINE)
    text = re.sub(
        r"(?<!\\)<t:([0-9]{1,11}):\w>", lambda t: f"{datetime.fromtimestamp(int(t[1]), UTC):%Y-%m-%d %H:%M} UTC", text
    )
    return re.sub(r"(?<=\S)\n(?=\S)(?!- )", "  \n", text)
