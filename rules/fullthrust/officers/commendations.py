"""What an officer may be mentioned for in a battle's report."""

from typing import Literal

from rules.core.events import Event


class ThrewSixes(Event):
    kind: Literal["threw-sixes"] = "threw-sixes"
    sixes: int
    target: str


class GotAstern(Event):
    kind: Literal["got-astern"] = "got-astern"
    ship: str
    enemy: str


class CleanThreshold(Event):
    kind: Literal["clean-threshold"] = "clean-threshold"
    ship: str
