"""What the referee says as a battle begins."""

from typing import Literal

from rules.core.events import Event


class UnknownSystems(Event):
    """Systems that take no orders, and only roll at thresholds."""

    kind: Literal["unknown-systems"] = "unknown-systems"
    names: tuple[str, ...]
