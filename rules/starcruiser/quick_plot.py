"""The plot that follows each tap while orders are given."""

from typing import Literal

from rules.core.model import Tagged
from rules.starcruiser.map_view import HexMapView


class QuickPlot(Tagged):
    kind: Literal["quick-plot"] = "quick-plot"
    chart: HexMapView
    focus: str | None = None
    """The name of the counter to zoom in on."""
