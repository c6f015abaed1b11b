"""Once a map is laid out, other sides know a ship's pool and an officer as they were after their last battle.

A ship from a yard is unknown until it is sighted, and public once it has fought.
"""

from collections.abc import Iterable

from rules.campaign.starmap.map import StarMap, on_the_map, season_of
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.ship_names import numbered
from rules.campaign.starmap.week_news import TwinRenamed
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.grouping import grouped
from rules.core.last_seen import LastSeen
from rules.core.names import fold
from rules.core.ships import Ship, fleet, ship_named
from rules.core.state import Campaign
from rules.officers.deeds import reveals
from rules.officers.officer import Officer


def crews_are_sealed(campaign: Campaign, side: int) -> bool:
    star_map = campaign.find(StarMap, 0)
    return bool(star_map and star_map.home_of(side) and not campaign.info.closed)


def is_unknown(campaign: Campaign, ship: int) -> bool:
    last = campaign.find(LastSeen, ship)
    return last is not None and last.known_to is not None


def unknown_ship_called(draft: Draft, typed: str) -> Ship | None:
    """One that the umpire has not sighted, by its whole name. An umpire who plays must have peeked at it."""
    view = draft.view()
    if any(ship.afloat for ship in view.where(Ship, "name_key", fold(typed))):
        return None
    ids = (id for id, last in unknown_ships(draft).items() if view.side is None or view.user in last.peeked_by)
    return next((s for s in draft.each(Ship, ids) if s.name_key == fold(typed) or f"#{s.id}" == typed), None)


def ship_ruled_on(draft: Draft, typed: str) -> Ship:
    """The ship that an umpire's ruling names."""
    return unknown_ship_called(draft, typed) or ship_named(draft.view(), typed)


def note_peek(draft: Draft, side: int) -> None:
    for last in unknown_ships(draft).values():
        if last.side == side and draft.author.id not in last.peeked_by:
            draft.update(last, peeked_by=(*last.peeked_by, draft.author.id))


def unknown_ships(campaign: Campaign) -> dict[int, LastSeen]:
    """Those that are not yet public."""
    return {last.id: last for last in campaign.all(LastSeen) if last.known_to is not None}


def remember_all(draft: Draft) -> None:
    """Note each public ship and officer as it now is. Call it before they are changed in secret."""
    sides = draft.get(StarMap, 0).sides
    ships = (ship for ship in fleet(draft) if on_the_map(draft, ship))
    records: list[Ship | Officer] = [*ships, *(o for o in draft.all(Officer) if o.side in sides and o.serving)]
    for record in records:
        if record.battle is None and not draft.find(LastSeen, record.id):
            draft.put(LastSeen(id=record.id, side=record.side, known=record))


def make_public(draft: Draft, ids: Iterable[int]) -> None:
    for id in ids:
        draft.drop(LastSeen, id)


def note_sighting(draft: Draft, side: int, ships: Iterable[int]) -> None:
    for last in draft.each(LastSeen, ships):
        if last.known_to is not None and side not in last.known_to:
            draft.update(last, known_to=(*last.known_to, side))


def rename_twins(draft: Draft) -> None:
    """Two ships may have one name only while no side knows of both. The newer unknown one is then numbered."""
    unknown = unknown_ships(draft)
    if not unknown:
        return

    def both_known(one: Ship, other: Ship) -> bool:
        if other.id not in unknown:
            return True
        knowers = ({ship.side, *(unknown[ship.id].known_to or ())} for ship in (one, other))
        return other.id < one.id and bool(set.intersection(*knowers))

    names = grouped(fleet(draft), lambda ship: fold(ship.name))
    taken = set(names)
    for twins in names.values():
        for ship in twins:
            if ship.id in unknown and any(both_known(ship, other) for other in twins if other is not ship):
                renamed = draft.update(ship, name=numbered(ship.name, taken))
                taken.add(fold(renamed.name))
                _follow_ship(draft, renamed, ship)
                draft.emit(TwinRenamed(was=ship.name, now=renamed.name, audience=Audience(sides=(ship.side,))))


def keep_last_seen(draft: Draft) -> None:
    """After a command: what happened in a battle, and all of a ship but its pool, is public."""
    sides, renamed = draft.get(StarMap, 0).sides, False
    for (kind, id), was in list(draft.before.items()):
        now = draft.find(kind, id)
        if now is None and kind in (Ship, Officer):
            draft.drop(LastSeen, id)
            if isinstance(was, Ship):
                _forget_crew(draft, was)
        elif isinstance(now, Ship) and (on_the_map(draft, now) or draft.find(LastSeen, id)):
            before = was if isinstance(was, Ship) else now
            _follow_ship(draft, now, before)
            renamed |= was is None or now.name != before.name
        elif isinstance(now, Officer) and now.side in sides:
            if now.battle or (isinstance(was, Officer) and was.battle):
                show_officer(draft, now)
            elif not draft.find(LastSeen, id):
                draft.put(LastSeen(id=id, side=now.side, known=now))
    if renamed:
        rename_twins(draft)
    if (StarMap, 0) in draft.before:
        make_public(draft, [last.id for last in draft.all(LastSeen) if last.side not in sides])
        remember_all(draft)


def _follow_ship(draft: Draft, ship: Ship, was: Ship) -> None:
    last = draft.find(LastSeen, ship.id)
    if ship.battle:
        draft.drop(LastSeen, ship.id)
    else:
        old = ship if was.battle else last.known if last else was
        assert isinstance(old, Ship)
        # Teammates' shares would show which ships sail together.
        owner = ship.owner if len(draft.players(ship.side)) < 2 else None
        seen = ship.replace(pool=old.pool * ship.afloat, stale_pool=old.stale_pool * ship.afloat, owner=owner)
        draft.put(
            last.replace(side=ship.side, known=seen) if last else LastSeen(id=ship.id, side=ship.side, known=seen)
        )
    if ship.side != was.side and on_the_map(draft, ship):
        season_of(draft).show_repairs(draft, ship)
    if (ship.battle and not was.battle) or ship.side != was.side or (was.afloat and not ship.afloat):
        _forget_crew(draft, was)


def _forget_crew(draft: Draft, ship: Ship) -> None:
    for last in draft.where(LastSeen, "side", ship.side):
        officer = last.known
        if isinstance(officer, Officer) and officer.ship == ship.id and officer.battle is None:
            draft.update(last, known=officer.replace(ship=None, posts=()))


def show_officer(draft: Draft, officer: Officer) -> None:
    """As they are now, less any line of their service record that names an unknown ship or an untold mission."""
    ships = [ship.ref for ship in draft.where(Ship, "side", officer.side) if is_unknown(draft, ship.id)]
    missions = [
        story.mission for story in draft.get(SideHoldings, officer.side).stories if not story.may_be_told(draft)
    ]
    service = tuple(line for line in officer.service if not reveals(line.deed, ships, missions))
    if officer.battle and service == officer.service:
        draft.drop(LastSeen, officer.id)
    else:
        draft.put(LastSeen(id=officer.id, side=officer.side, known=officer.replace(service=service)))
