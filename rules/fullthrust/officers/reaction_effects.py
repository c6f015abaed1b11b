"""What an officer can do about what the dice have just done."""

from typing import Literal

from rules.battle.events import Reaction


class Dodge(Reaction):
    kind: Literal["dodge-reaction"] = "dodge-reaction"
    body: str


class SaveSystem(Reaction):
    kind: Literal["save-system-reaction"] = "save-system-reaction"
    tag: str
    system: str


class CancelCard(Reaction):
    kind: Literal["cancel-card-reaction"] = "cancel-card-reaction"
    card: int
    spares: tuple[str, ...]
    harms: tuple[str, ...] = ()
    """All that the card harms, some of which other cards may harm too."""


class AvoidHit(Reaction):
    kind: Literal["avoid-damage-reaction"] = "avoid-damage-reaction"
    points: int
    firer: str


class SaveLife(Reaction):
    kind: Literal["save-life-reaction"] = "save-life-reaction"
    officer: str
