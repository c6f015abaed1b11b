"""The battle's map, from what its reader knows."""

from collections.abc import Sequence

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hex_map_view import HexCounter, HexMapView
from rules.battle.objectives.goals import zones_of
from rules.battle.teams import teams_among
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.phases import Phases
from rules.fasa.ship import FasaShip


def _counter(view: View, ship: Ship, teams: Sequence[tuple[int, ...]]) -> HexCounter:
    """The first of the teams is the reader's."""
    team = next(n for n, sides in enumerate(teams) if ship.side in sides)
    position = view.get(FasaPosition, ship.id)
    lost = position.hidden and view.side not in position.team
    cloak = ["cloaked, and last seen here" if lost else "cloaked"] * position.hidden
    return HexCounter(
        name=ship.name,
        label=ship.name,
        sort="ship",
        own=not team,
        team=max(0, team - 1),
        at=position.at,
        course=position.course,
        speed=len(position.trail),
        facts=(view.side_name(ship.side), view.get(FasaShip, ship.id).condition, *cloak),
        stale=position.hidden,
        trail=position.trail,
    )


def map_for(view: View, battle: Battle) -> HexMapView:
    """An onlooker sees it as the first side would, without that side's secrets."""
    teams = sorted(teams_among(view, battle.id, battle.sides), key=lambda team: view.side not in team)
    phase = view.get(Phases, battle.id).phase
    return HexMapView(
        title=f"{battle.name}, turn {battle.turn}" + f", after phase {phase}" * bool(phase),
        counters=tuple(_counter(view, ship, teams) for ship in ships_in(view, battle) if ship.active),
        ties=(),
        networks=(),
        zones=zones_of(view, battle),
    )
