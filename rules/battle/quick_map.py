"""The map that follows each tap while orders are given."""

from typing import Literal

from rules.battle.map_view import MapView
from rules.core.model import Tagged


class QuickMap(Tagged):
    kind: Literal["quick-map"] = "quick-map"
    chart: MapView
    focus: int | None = None
    """The id of the ship to zoom in on."""
