"""Each side's officers and ships, those with most to tell first; and the roll of the dead."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from bot.chronicle.timeline import Timeline
from bot.messages.news.deeds import deed_text
from rules.battle.battle import Battle
from rules.core.english import count, listed
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.cultures import Culture, culture_of
from rules.officers.deeds import Mark, is_routine
from rules.officers.officer import Health, Officer, standing_record

_FOREMOST = 4


@dataclass(frozen=True)
class CareerLine:
    week: int
    text: str
    mark: Mark | None


@dataclass(frozen=True)
class Career:
    id: int
    name: str
    side: str
    standing: str
    points: int
    deeds: int
    """The lines of the service record that are not routine."""
    death: CareerLine | None
    record: list[tuple[int, list[CareerLine]]]
    """By week."""


@dataclass(frozen=True)
class ShipHistory:
    name: str
    story: str
    lost: bool


@dataclass(frozen=True)
class SideHistory:
    side: str
    players: list[str]
    farewell: str
    foremost: list[Career]
    others: list[Career]
    reservists: list[Career]
    dead: list[Career]
    roll: list[tuple[CareerLine, list[Career]]]
    """The dead, with those together who died together."""
    ships: list[ShipHistory]


def side_histories(timeline: Timeline) -> list[SideHistory]:
    view = timeline.view
    fought = Counter(id for battle in view.all(Battle) for id in battle.ships)
    return [_side_history(view, side, fought) for side in view.all(Side)]


def _side_history(view: View, side: Side, fought: Counter[int]) -> SideHistory:
    culture = culture_of(view, side.id)
    officers = [officer for officer in view.all(Officer) if officer.side == side.id]
    careers = sorted((_career(view, each, culture) for each in officers), key=lambda c: (-c.deeds, -c.points))
    served = [career for career in careers if career.deeds]
    ships = sorted((ship for ship in view.all(Ship) if ship.side == side.id), key=lambda s: (-fought[s.id], -s.points))
    dead = sorted((career for career in careers if career.death), key=lambda career: -career.points)
    deaths = sorted(dict.fromkeys(career.death for career in dead if career.death), key=lambda line: line.week)
    return SideHistory(
        side=side.name,
        players=[player.name for player in view.players(side.id)],
        farewell=culture.farewell,
        foremost=served[:_FOREMOST],
        others=served[_FOREMOST:],
        reservists=careers[len(served) :],
        dead=dead,
        roll=[(death, [career for career in dead if career.death == death]) for death in deaths],
        ships=[_ship_history(ship, fought[ship.id]) for ship in ships],
    )


def _career(view: View, officer: Officer, culture: Culture) -> Career:
    record = [CareerLine(line.week, deed_text(line.deed), line.mark) for line in standing_record(officer)]
    death = next((line for line in record if line.mark == "death"), CareerLine(view.week, "Died.", None))
    return Career(
        id=officer.id,
        name=f"{culture.rank_title(officer.rank)} {officer.name}",
        side=view.side_name(officer.side),
        standing=_standing(view, officer, culture),
        points=officer.points,
        deeds=sum(not is_routine(line.deed) for line in officer.service) or int(officer.ship is not None),
        death=death if officer.health is Health.DEAD else None,
        record=[(week, list(lines)) for week, lines in groupby(record, key=lambda line: line.week)],
    )


def _standing(view: View, officer: Officer, culture: Culture) -> str:
    if officer.health is Health.DEAD:
        place = "Died in service"
    elif officer.retired:
        place = "Retired"
    elif officer.captive_until is not None:
        place = "A prisoner"
    elif ship := view.find(Ship, officer.ship):
        place = f"{listed(map(culture.post_title, officer.posts)) or 'Passenger'} of {ship.name}"
    else:
        place = "In the reserve"
    fields = "" if set(officer.fields) <= set(officer.posts) else f" · {listed(officer.fields)}"
    return f"{place}{', wounded' * officer.hurt}{fields} · {count(officer.points, 'point')}"


def _ship_history(ship: Ship, battles: int) -> ShipHistory:
    facts = [ship.design, count(battles, "battle") if battles else "never in battle"]
    if ship.taken_week:
        facts.append(f"taken as a prize in week {ship.taken_week}")
    if not ship.afloat:
        facts.append(f"{ship.state} in week {ship.lost_week}" if ship.lost_week else ship.state)
    return ShipHistory(ship.name, " · ".join(facts), lost=not ship.afloat)
