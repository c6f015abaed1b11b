"""The plot that follows each tap while orders are given."""

from typing import Literal

from rules.core.model import Tagged
from rules.starcruiser.referee.plotting import HexChart


class QuickPlot(Tagged):
    kind: Literal["quick-plot"] = "quick-plot"
    chart: HexChart
    focus: str | None = None
    """The name of the counter to zoom in on."""
