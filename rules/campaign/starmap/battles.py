"""Opening the battle where fleets have met: its name, its table, and the alert in which each ship is caught."""

from collections.abc import Iterator, Sequence

from rules.battle.battle import Battle
from rules.battle.battlefield import Battlefield, Start
from rules.battle.chart import Body
from rules.campaign.opening import open_battle
from rules.campaign.starmap.atlas import Atlas
from rules.campaign.starmap.intelligence import survey
from rules.campaign.starmap.numbers import numbers
from rules.campaign.starmap.records import Encounter, Station
from rules.core.charter import Side
from rules.core.draft import Draft
from rules.core.events import Audience, Notice
from rules.core.names import fold
from rules.core.ships import Ship
from rules.core.words import listed
from rules.fullthrust.alert import ALLOWS, title
from rules.fullthrust.referee.deployment import FROM_THE_CENTRE, usual_start
from rules.fullthrust.vessel import Alert


def open_encounter(draft: Draft, encounter: Encounter) -> None:
    """The computer cannot play at a table, so a battle of a side that nobody plays is always refereed."""
    ships = [ship for ship in draft.each(Ship, encounter.ships) if ship.afloat and ship.battle is None]
    ships = [ship for ship in ships if draft.find(Station, ship.id)]
    sides = sorted({ship.side for ship in ships})
    if len(sides) < 2:
        draft.drop(Encounter, encounter.id)
        survey(draft)
        draft.announce(f"There is no battle {encounter.place} after all: only one side is left to fight it.")
        return
    played = [bool(draft.players(side)) or draft.get(Side, side).umpires_own for side in sides]
    refereed = draft.options.map_battles == "refereed" or not all(played)
    alerts = {ship.id: _alert_of(draft.get(Station, ship.id), encounter) for ship in ships}
    field = Battlefield(
        bodies=tuple(_planet(draft, encounter, len(sides))),
        sides=tuple(_starts(draft, encounter, sides, {ship.side for ship in ships if alerts[ship.id] is Alert.WHITE})),
        alerts=tuple((ship.name, alerts[ship.id]) for ship in ships),
        scramble=True,
    )
    story = [
        Notice(text=" ".join(_story(draft, encounter, sides, field, refereed))),
        *_caught(ships, alerts, hidden=refereed and draft.options.sensors),
    ]
    battle = open_battle(draft, _name(draft, encounter), ships, refereed, field, story)
    draft.update(battle, unattended=not any(played))
    draft.update(encounter, battle=battle.id, ships=battle.ships)
    survey(draft)


def _name(draft: Draft, encounter: Encounter) -> str:
    name = f"Battle {'off' if encounter.lane_to else 'of'} {encounter.system}"
    taken = {fold(battle.name) for battle in draft.all(Battle)}
    names = (name, f"{name}, week {draft.week}", f"{name}, number {encounter.id}")
    return next((each for each in names if fold(each) not in taken), names[-1])


def _alert_of(station: Station, encounter: Encounter) -> Alert:
    """The worst of its orders, of being surprised, and of its own side's failure to surprise."""
    surprised = any(had_it for side, had_it in encounter.ambushes if side != station.side)
    blundered = (station.side, False) in encounter.ambushes
    alerts = [station.alert, *[Alert.GREEN] * surprised, *[Alert.YELLOW_ONE] * blundered]
    return min(alerts, key=list(Alert).index)


def _planet(draft: Draft, encounter: Encounter, sides: int) -> Iterator[Body]:
    """It lies as far from one fleet as from any other."""
    rule = numbers().planet
    if not encounter.lane_to and draft.get(Atlas, 0).system(encounter.system).planet:
        at = (0, rule.off_centre if sides == 2 else 0)
        yield Body(name=encounter.system, at=at, diameter=rule.diameter, sort="planet")


def _starts(draft: Draft, encounter: Encounter, sides: Sequence[int], docked: set[int]) -> Iterator[Start]:
    scale = numbers().stances.surprise_range / (2 * FROM_THE_CENTRE) if encounter.ambushes and len(sides) == 2 else 1
    for n, side in enumerate(sides):
        start = usual_start(n, len(sides))
        at, velocity = (start.at[0] * scale, start.at[1] * scale), 0 if side in docked else start.velocity
        yield start.but(name=draft.side_name(side), at=at, velocity=velocity)


def _story(
    draft: Draft, encounter: Encounter, sides: Sequence[int], field: Battlefield, refereed: bool
) -> Iterator[str]:
    yield f"{listed(map(draft.side_name, sides))} have met {encounter.place}."
    for side, had_it in encounter.ambushes:
        yield draft.side_name(side) + (" has achieved surprise." if had_it else " tried for surprise, and was seen.")
    if not refereed and field.bodies:
        yield f"Set up a planet {field.bodies[0].diameter:g} MU across, as far from one fleet as from another."
    if not refereed and encounter.ambushes:
        yield f"The fleets start {numbers().stances.surprise_range} MU apart."


def _caught(ships: Sequence[Ship], alerts: dict[int, Alert], hidden: bool) -> Iterator[Notice]:
    for side, alert in dict.fromkeys((ship.side, alerts[ship.id]) for ship in ships):
        if alert is not Alert.RED:
            caught = [ship for ship in ships if (ship.side, alerts[ship.id]) == (side, alert)]
            yield Notice(
                text=f"Caught at {title(alert)} ({ALLOWS[alert]}): {listed((ship.name for ship in caught), most=10)}.",
                about=tuple(ship.ref for ship in caught),
                audience=Audience(sides=(side,)) if hidden else None,
            )
