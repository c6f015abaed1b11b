"""What an officer can do about what the dice have just done."""

from typing import Literal

from rules.battle.events import Reaction


class Dodge(Reaction):
    kind: Literal["dodge-reaction"] = "dodge-reaction"
    body: str


class CancelCard(Reaction):
    kind: Literal["cancel-card-reaction"] = "cancel-card-reaction"
    card: int
    spares: tuple[str, ...]
    harms: tuple[str, ...] = ()
    """All that the card harms, some of which other cards may harm too."""
