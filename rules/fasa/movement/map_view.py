"""The battle's map, from what its reader knows."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hex_map_view import HexCounter, HexMapView, HexShot
from rules.battle.objectives.goals import zones_of
from rules.battle.teams import team_name, teams_among
from rules.core.model import Record
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.movement.plot import path_of
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.orders.preview import forecast_of
from rules.fasa.phases import Phases
from rules.fasa.ship import FasaShip


class ShotsOnMap(Record):
    """The fire of a battle's latest turn, which everyone saw. The id is the battle's."""

    kind: Literal["fasa-shots-on-map"] = "fasa-shots-on-map"
    shots: tuple[tuple[int, HexShot], ...] = ()
    """Each with the side that fired."""


def _colours(team: int) -> dict[str, object]:
    return {"own": not team, "team": max(0, team - 1)}


def _counter(view: View, ship: Ship, teams: Mapping[int, int]) -> HexCounter:
    position = view.get(FasaPosition, ship.id)
    lost = position.hidden and view.side not in position.team
    cloak = ["cloaked, and last seen here" if lost else "cloaked"] * position.hidden
    return HexCounter(
        name=ship.name,
        label=ship.name,
        sort="ship",
        own=not teams[ship.side],
        team=max(0, teams[ship.side] - 1),
        at=position.at,
        course=position.course,
        speed=len(position.trail),
        facts=(view.side_name(ship.side), view.get(FasaShip, ship.id).condition, *cloak),
        stale=position.hidden,
        trail=position.trail,
    )


def _planned(view: View, ship: Ship, counter: HexCounter) -> HexCounter:
    forecast = forecast_of(view, ship)
    if not (steps := "".join(forecast.legs)):
        return counter
    plan = tuple(at for at, _ in groupby(pose.at for pose in path_of(forecast.position.pose, steps)))
    stops = tuple((phase, pose.at) for phase, pose in enumerate(forecast.poses, forecast.phases.phase + 1))
    return counter.replace(plan=plan, stops=stops, last_course=forecast.poses[-1].course)


def _moment(phases: Phases) -> str:
    if phases.phase:
        return f"turn {phases.turn}, after phase {phases.phase}"
    return f"after turn {phases.turn - 1}" if phases.turn > 1 else "turn 1"


def map_for(view: View, battle: Battle, planned: Sequence[Ship] = ()) -> HexMapView:
    """An onlooker sees it as the first side would, without that side's secrets.

    With `planned` ships of the reader's side, it shows their paths in place of the last turn's fire.
    """
    teams = sorted(teams_among(view, battle.id, battle.sides), key=lambda team: view.side not in team)
    numbers = {side: n for n, team in enumerate(teams) for side in team}
    phases, fired = view.get(Phases, battle.id), None if planned else view.find(ShotsOnMap, battle.id)
    own = {ship.id for ship in planned if ship.side == view.side}
    counters = ((ship, _counter(view, ship, numbers)) for ship in ships_in(view, battle) if ship.active)
    return HexMapView(
        title=f"{battle.name}, {_moment(phases)}",
        counters=tuple(_planned(view, ship, counter) if ship.id in own else counter for ship, counter in counters),
        ties=(),
        networks=(),
        zones=zones_of(view, battle),
        shots=tuple(shot.replace(**_colours(numbers.get(side, 0))) for side, shot in (fired.shots if fired else ())),
        teams=tuple(team_name(view, battle.id, team[0]) for team in teams),
    )
