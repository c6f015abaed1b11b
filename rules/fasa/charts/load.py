"""Taking an umpire's own charts into a campaign."""

from typing import Literal

from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.refusal import Refusal
from rules.fasa.charts.charts import Charts, LoadedCharts

_WHOLE_TABLES = ("engineering", "cloak", "repair", "casualties")


class ChartsLoaded(Event):
    kind: Literal["fasa-charts-loaded"] = "fasa-charts-loaded"
    name: str
    firing: tuple[str, ...]
    location: tuple[str, ...]
    plasma: tuple[str, ...]
    whole: tuple[str, ...]
    """The tables of which there is only one."""
    stress: tuple[str, ...] = ()


def load_charts(draft: Draft, charts: Charts) -> None:
    loaded = ChartsLoaded(
        name=charts.name,
        firing=tuple(charts.firing),
        location=tuple(charts.location),
        plasma=tuple(charts.plasma),
        stress=tuple(charts.stress),
        whole=tuple(name for name in _WHOLE_TABLES if getattr(charts, name)),
    )
    if not (loaded.firing or loaded.location or loaded.plasma or loaded.stress or loaded.whole):
        raise Refusal("Those FASA charts hold no table.")
    draft.put(LoadedCharts(id=draft.new_id(), charts=charts))
    draft.emit(loaded)
