"""What the referee and the commands that give orders report."""

from typing import Literal

from rules.core.events import Event, Ref


class UnknownSystems(Event):
    """Systems that take no orders, and only roll at thresholds."""

    kind: Literal["unknown-systems"] = "unknown-systems"
    names: tuple[str, ...]


class HailedByAnother(Event):
    """For the owner of a ship that a teammate or an umpire had demand a surrender."""

    kind: Literal["hailed-by-another"] = "hailed-by-another"
    by: str
    ship: Ref
    target: str


class ActionSpentByAnother(Event):
    kind: Literal["action-spent-by-another"] = "action-spent-by-another"
    by: str
    ship: Ref
    action: str
