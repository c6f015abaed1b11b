"""Deployment, and turns that no player was called for."""

from typing import Literal

from rules.battle.approach.deployment import Deployment
from rules.core.events import Event, Ref


class DeploymentChosen(Event):
    kind: Literal["deployment-chosen"] = "deployment-chosen"
    by: str
    ships: tuple[Ref, ...]
    deployment: Deployment
    has_speed: bool = True


class TurnsFlown(Event):
    kind: Literal["turns-flown"] = "turns-flown"
    first: int
    last: int
