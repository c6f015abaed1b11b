"""Something that waits on a player."""

from dataclasses import dataclass

from rules.core.draft import Command
from rules.core.events import Event


@dataclass(frozen=True)
class TodoItem:
    text: str
    question: Event | None = None
    """The post that asked, to be shown again with its buttons."""
    shortcut: tuple[str, Command] | None = None
    """Or else a button's label and the command that does the obvious thing."""
    betrays_orders: bool = False
    """On a star map, a public list must leave it out."""
