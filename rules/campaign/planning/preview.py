"""What a setting or a plan looks like, before there is a campaign to draw it from."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.maps.map_view import Body
from rules.campaign.planning.built_in import ReadyScenario
from rules.campaign.planning.fleets import cost
from rules.campaign.starmap.map_view import Star, StarMapView
from rules.campaign.starmap.setup.map_file import StarMapFile
from rules.core.model import Frozen, Tagged


class LineupSide(Frozen):
    name: str
    points: int
    ships: tuple[tuple[str, int], ...]
    """Each one's design and points, the largest first."""


class Lineup(Tagged):
    """The fleets of a single battle."""

    kind: Literal["lineup"] = "lineup"
    sides: tuple[LineupSide, ...]
    bodies: tuple[Body, ...] = ()


def lineup_of(setting: ReadyScenario) -> Lineup:
    sides = (
        LineupSide(
            name=side.name,
            points=cost(fleet),
            ships=tuple((design.name, design.points) for design in sorted(fleet, key=lambda design: -design.points)),
        )
        for side, fleet in zip(setting.scenario.side, setting.fleets, strict=True)
    )
    return Lineup(sides=tuple(sides), bodies=setting.scenario.battlefield.bodies)


def chart_of(written: StarMapFile, sides: Sequence[str]) -> StarMapView:
    """Sides that the map does not name take its other homes in turn."""
    waiting = (side for side in sides if side not in (system.home for system in written.system))
    stars = []
    for entry, system in zip(written.system, written.systems(), strict=True):
        side = next(waiting, None) if entry.home is True else entry.home or None
        stars.append(Star(system=system, is_home=bool(entry.home), home_of=side, holder=side))
    return StarMapView(week=1, viewer=None, sides=tuple(sides), stars=tuple(stars))
