"""Reading a battle's map from its records."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.battle.battle import Battle, ships_in
from rules.battle.calls import Sheet
from rules.battle.chart import Chart, Mark, Plot, Sector
from rules.battle.events import Charted
from rules.core.ships import Ship, State
from rules.core.state import Campaign, View
from rules.fullthrust.referee.geometry import turned
from rules.fullthrust.referee.gunnery import Gunner
from rules.fullthrust.referee.movement import HOLD, path_of
from rules.fullthrust.referee.orders import order_of
from rules.fullthrust.referee.theatre import Position, Theatre
from rules.fullthrust.vessel import Vessel

_BERTHS_BY_SIZE = (0, 3, 4, 5)


def _letters(names: Sequence[str]) -> list[str]:
    """A letter for each side: the first in its name that no earlier side has."""
    letters: list[str] = []
    for name in names:
        spelt = (c for c in name.upper() + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" if "A" <= c <= "Z")
        letters.append(next(letter for letter in spelt if letter not in letters))
    return letters


def _marks(campaign: Campaign, battle: Battle, sides: Sequence[str], turn: int) -> Iterator[Mark]:
    """A wreck is shown for the turn in which it was made."""
    letters, counts = _letters(sides), Counter[int]()
    for ship in ships_in(campaign, battle):
        position, vessel, side = (
            campaign.get(Position, ship.id),
            campaign.get(Vessel, ship.id),
            battle.sides.index(ship.side),
        )
        counts[side] += 1
        drifting = ship.state in (State.SURRENDERED, State.HULK) and campaign.get(Theatre, battle.id).edges.hold(
            position.at
        )
        if position.returns_on is None and (ship.active or drifting or (not ship.afloat and ship.fell_on_turn == turn)):
            yield Mark(
                ship=ship.ref,
                tag=f"{letters[side]}{counts[side]}",
                side=side,
                size=_BERTHS_BY_SIZE.index(ship.berths),
                at=position.at,
                course=position.course,
                velocity=position.velocity,
                state=ship.state,
                condition=vessel.condition,
                hull=vessel.hull_left / vessel.design.hull,
                trail=position.trail,
            )


def charted(campaign: Campaign, battle: Battle, moment: str, turn: int | None = None) -> Charted:
    """`turn` is the one whose wrecks to show, if not the present one."""
    theatre, sides = campaign.get(Theatre, battle.id), [campaign.side_name(side) for side in battle.sides]
    chart = Chart(
        title=f"{battle.name}: {moment}",
        sides=tuple(sides),
        edges=theatre.edges,
        marks=tuple(_marks(campaign, battle, sides, battle.turn if turn is None else turn)),
        bodies=theatre.bodies,
        fire=theatre.fire,
    )
    away = ((ship, campaign.get(Position, ship.id).returns_on) for ship in ships_in(campaign, battle) if ship.active)
    elsewhere = (f"{ship.name} is off the table until the end of turn {back}" for ship, back in away if back)
    return Charted(chart=chart, elsewhere=tuple(elsewhere))


def plotted(view: View, battle: Battle, ships: Sequence[Ship]) -> Chart:
    """The map as it stands, with the orders that the reader may see for these ships."""
    plots = tuple(_plot(view, ship) for ship in ships if ship.active and view.find(Sheet, ship.id))
    chart = charted(view, battle, f"orders for turn {battle.turn}").chart
    return chart.but(plots=plots, fire=(), marks=tuple(mark.but(trail=()) for mark in chart.marks))


def _plot(view: View, ship: Ship) -> Plot:
    gunner, order = Gunner(view, ship), order_of(view, ship)
    position, move, edition = gunner.position, order.move or HOLD, gunner.vessel.design.edition
    velocity, width = max(0, position.velocity + move.change), 360 / len(edition.arcs)
    sectors = []
    for n, arc in enumerate(edition.arcs):
        reaches = [battery.weapon.reach(edition, battery.grade) for battery in gunner.batteries if arc in battery.arcs]
        middle = (n * width + 180) % 360 - 180
        sectors += [Sector(start=middle - width / 2, end=middle + width / 2, reach=max(reaches))] if reaches else []
    return Plot(
        ship=ship.id,
        path=path_of(position.at, position.course, velocity, move.turn),
        course=turned(position.course, move.turn),
        velocity=velocity,
        sectors=tuple(sectors),
        targets=tuple(view.get(Position, volley.target).at for volley in order.volleys),
    )
