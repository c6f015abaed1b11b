"""Sharing a side's ships among its players, by points."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules.campaign.starmap.records import ShipLocation
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.ships import Ship, fleet

FLEET_TOLERANCE = 1 / 4
"""Fleets stay whole unless that widens the gap between players by more than this much of an equal share."""

Lot = Sequence[Ship]
"""Ships of one owner that change hands together."""
Owners = dict[int, int]
"""The new owner of each ship that changes hands."""


def _points(lot: Lot) -> int:
    return sum(ship.points for ship in lot)


def _held(ships: Lot, players: Sequence[int], owners: Owners) -> dict[int, int]:
    held = Counter[int | None]()
    for ship in ships:
        held[owners.get(ship.id, ship.owner)] += ship.points
    return {player: held[player] for player in players}


def _takers(draft: Draft, side: int) -> list[int]:
    return [player.id for player in draft.present(side, draft.now) or draft.players(side)]


def new_owner(draft: Draft, side: int, by: int | None = None) -> int | None:
    """Of the side's players who are here, whoever has least. The one that a ship is `by` wins a tie."""
    players = _takers(draft, side)
    if len(players) < 2:
        return next(iter(players), None)
    held = _held(fleet(draft, side), players, {})
    return min(players, key=lambda player: (held[player], player != by))


def fleets_of(draft: Draft, ships: Lot) -> list[list[Ship]]:
    """Ships of one owner in one place and on one course. The largest fleet is first, and the largest ship in each."""

    def fleet_key(ship: Ship) -> object:
        at = draft.find(ShipLocation, ship.id)
        return ship.owner, ship.battle, at and (at.system, at.route)

    fleets = grouped(sorted(ships, key=lambda ship: -ship.points), fleet_key)
    return sorted(fleets.values(), key=lambda ships: -_points(ships))


def _share(draft: Draft, ships: Lot, offered: Lot, players: Sequence[int], deal: Callable[[list[Lot]], Owners]) -> None:
    def gap(owners: Owners) -> int:
        held = _held(ships, players, owners).values()
        return max(held) - min(held)

    fleets = fleets_of(draft, offered)
    whole, split = deal([*fleets]), deal([[ship] for each in fleets for ship in each])
    fair = gap(whole) <= gap(split) + FLEET_TOLERANCE * _points(ships) / len(players)
    owners = whole if fair and whole else split
    # All are written, so that what other sides know of each changes alike.
    for ship in ships:
        draft.update(ship, owner=owners.get(ship.id, ship.owner))


def share_with(draft: Draft, side: int, newcomer: int) -> None:
    """Teammates with more than an equal share give up the difference. No ship passes between them."""
    ships, players = fleet(draft, side), [player.id for player in draft.players(side)]
    share = _points(ships) / len(players)

    def deal(lots: list[Lot]) -> Owners:
        held, owners = _held(ships, players, {}), Owners()

        def take(lot: Lot, giver: int) -> None:
            held[giver] -= _points(lot)
            held[newcomer] += _points(lot)
            owners.update((ship.id, newcomer) for ship in lot)

        for lot in lots:
            if (giver := lot[0].owner) and _points(lot) <= min(held[giver] - share, share - held[newcomer]):
                take(lot, giver)
        for lot in sorted(lots, key=lambda lot: (_points(lot), -held[lot[0].owner or newcomer])):
            giver = lot[0].owner or newcomer
            if lot[0].id not in owners and held[newcomer] < share and _points(lot) < held[giver] - held[newcomer]:
                take(lot, giver)
        return owners

    _share(draft, ships, [ship for ship in ships if ship.owner != newcomer and ship.owner in players], players, deal)


def share_out(draft: Draft, side: int, leaver: int) -> None:
    """Each of a leaver's fleets, or else each ship, goes to whoever then has least."""
    ships, players = fleet(draft, side), _takers(draft, side)

    def deal(lots: list[Lot]) -> Owners:
        held, owners = _held(ships, players, {}), Owners()
        for lot in sorted(lots, key=lambda lot: -_points(lot)):
            taker = min(players, key=lambda player: held[player])
            held[taker] += _points(lot)
            owners.update((ship.id, taker) for ship in lot)
        return owners

    if players:
        _share(draft, ships, [ship for ship in ships if ship.owner == leaver], players, deal)
