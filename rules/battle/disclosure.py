"""What a game kept sealed during a battle, and tells everyone once it is over."""

from rules.core.events import Event


class Disclosure(Event):
    """It is emitted as the battle closes, and belongs to the closing post."""
