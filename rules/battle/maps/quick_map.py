"""The map that follows each tap while orders are given."""

from typing import Literal

from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.map_view import MapView
from rules.core.model import Tagged


class QuickMap(Tagged):
    kind: Literal["quick-map"] = "quick-map"
    chart: MapView
    focus: int | None = None
    """The id of the ship to zoom in on."""


class QuickHexMap(Tagged):
    kind: Literal["quick-plot"] = "quick-plot"
    chart: HexMapView
    focus: str | None = None
    """The name of the counter to zoom in on."""
