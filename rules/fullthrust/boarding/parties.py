"""Sending parties from one ship, and landing them on another."""

from collections.abc import Sequence

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.boarding.events import PartiesLanded
from rules.fullthrust.ship import BoardingParty, FullThrustShip
from rules.officers.cultures import ref
from rules.officers.deeds import Feat
from rules.officers.officer import Officer, note

MARINES = "marines"
LEADING = "leading"
"""The effect, for one turn, whose `system` is the id of the officer who will go with the first party."""


def parties_to_send(ft_ship: FullThrustShip) -> list[str | None]:
    """Its marines' tags. A ship that was built with none can spare up to half of its crew's parties."""
    if any(system.type == MARINES for system in ft_ship.design.systems):
        return [system.tag for system in ft_ship.working(MARINES)]
    return [None] * max(0, ft_ship.parties - (ft_ship.design.crew_factors + 1) // 2)


def send(draft: Draft, ship: Ship, most: int) -> list[str | None]:
    """Takes them off the sheet. Marines who live are back after the battle, and crew after a repair."""
    ft_ship = draft.get(FullThrustShip, ship.id)
    sent = parties_to_send(ft_ship)[:most]
    spent = (*ft_ship.spent, *filter(None, sent))
    draft.update(ft_ship, spent=spent, parties_lost=ft_ship.parties_lost + sent.count(None))
    return sent


def land(draft: Draft, ship: Ship, target: Ship, tags: Sequence[str | None]) -> None:
    """A party for each tag, which is None unless they are marines from the ship's sheet."""
    if not tags:
        return
    leader = _leader(draft, ship)
    parties = [BoardingParty(ship=ship.id, tag=tag) for tag in tags]
    if leader:
        parties[0] = parties[0].replace(leader=leader.id)
        note(draft, leader, Feat(what="led-boarders", whom=target.name, ship=ship.ref))
    theirs = draft.get(FullThrustShip, target.id)
    draft.update(theirs, boarders=(*theirs.boarders, *parties))
    named = ref(draft, leader) if leader else None
    draft.emit(PartiesLanded(ship=ship.ref, target=target.ref, parties=len(parties), leader=named))


def _leader(draft: Draft, ship: Ship) -> Officer | None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    for effect in ft_ship.active(LEADING):
        draft.put(ft_ship.without(LEADING))
        return draft.get(Officer, int(effect.system or 0))
    return None


def lose_marines(draft: Draft, ship: int, tag: str | None) -> None:
    if tag and tag not in (ft_ship := draft.get(FullThrustShip, ship)).lost:
        draft.update(ft_ship, lost=(*ft_ship.lost, tag), spent=tuple(each for each in ft_ship.spent if each != tag))
