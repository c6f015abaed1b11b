"""The officers of a ship that an umpire has set destroyed, who return if that is corrected."""

from typing import Literal

from rules.core.draft import Draft
from rules.core.model import Sealed
from rules.core.ships import Ship
from rules.officers.officer import Health, Officer, aboard, put_ashore


class FormerCrew(Sealed):
    """The id is the ship's."""

    kind: Literal["former-crew"] = "former-crew"
    officers: tuple[Officer, ...]


def land_crew(draft: Draft, ship: Ship) -> None:
    crew = aboard(draft, ship.id)
    draft.put(FormerCrew(id=ship.id, side=ship.side, officers=tuple(each.replace(service=()) for each in crew)))
    for officer in crew:
        put_ashore(draft, officer)


def bring_back(draft: Draft, ship: Ship) -> bool:
    """Those who are still in the reserve. False if the ship was not lost by a correction."""
    crew = draft.find(FormerCrew, ship.id)
    for was in crew.officers if crew else ():
        now = draft.find(Officer, was.id)
        if not (now and now.serving and now.side == ship.side) or now.ship or now.leave:
            continue
        draft.update(now, ship=ship.id, posts=was.posts)
        if ship.battle and ship.battle == was.battle:
            draft.update(now, battle=was.battle, actions=was.actions, allowance=was.allowance, awarded=was.awarded)
            if was.health is Health.INJURED and now.hurt:
                draft.update(now, health=was.health, sickbay_since=was.sickbay_since)
    draft.drop(FormerCrew, ship.id)
    return crew is not None
