"""A cloaked ship's place: hiding it, the rolls to find it, and what gives it away."""

from math import dist
from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.battle.teams import is_enemy, team_of
from rules.core.dice.roller import NO_SIDE
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fullthrust.sensors.events import CloakChanged, CloakedShipDetected
from rules.fullthrust.sensors.timed_cloaks import DEVICE, FIELD, TIMER, best_timed, cloak_numbers, raised
from rules.fullthrust.ship import CLOAK, Effect, FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.weapons.stats import weapon_stats


def found_on(ft_ship: FullThrustShip) -> int | None:
    """The score that finds it under its best working cloak; None if it has none."""
    scores = weapon_stats("cloak")["found-on"]
    return max((scores[system.type] for system in ft_ship.working(*scores)), default=None)


def vanish(draft: Draft, ship: Ship) -> None:
    draft.put(
        draft.get(FullThrustShip, ship.id).having(Effect(id=CLOAK, text="Cloaked: it cannot fire or use its screens"))
    )
    draft.update(draft.get(Position, ship.id), hidden_by=ship.side, detected_by=())
    draft.emit(CloakChanged(ship=ship.ref, what="cloaks"))


def expose(draft: Draft, ship: Ship, how: Literal["uncloaks", "forced-out"] = "forced-out") -> None:
    """Anything public that depends on where a cloaked ship is must call this first."""
    if (ft_ship := draft.get(FullThrustShip, ship.id)).active(CLOAK):
        draft.put(ft_ship.without(CLOAK).without(TIMER))
        draft.update(draft.get(Position, ship.id), hidden_by=None, detected_by=())
        draft.emit(CloakChanged(ship=ship.ref, what=how))


def _run_down(draft: Draft, ship: Ship) -> None:
    """A device or field cannot be searched out. It drops when its turns are up, or it can no longer hold."""
    ft_ship, position = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id)
    too_fast = raised(ft_ship) == DEVICE and position.velocity > cloak_numbers()["fastest"]
    if not ft_ship.active(TIMER):
        expose(draft, ship, "uncloaks")
    elif too_fast or not ship.active or best_timed(ft_ship) not in (raised(ft_ship), FIELD):
        expose(draft, ship)


def search(draft: Draft, battle: Battle) -> None:
    """Every enemy side rolls, near or far, and sees no die: a good roll that found nothing would tell it the range."""
    for ship in ships_in(draft, battle):
        if not draft.get(FullThrustShip, ship.id).active(CLOAK):
            continue
        if raised(draft.get(FullThrustShip, ship.id)):
            _run_down(draft, ship)
            continue
        need, position = found_on(draft.get(FullThrustShip, ship.id)), draft.get(Position, ship.id)
        if need is None or not ship.active:
            expose(draft, ship)
            continue
        finders: list[int] = []
        for side in (side for side in battle.sides if is_enemy(draft, ship, side)):
            die = draft.dice.draw(6, f"{draft.side_name(side)} searches for {ship.name}", hidden_for=NO_SIDE)
            theirs = (draft.get(Position, other.id).at for other in on_the_table(draft, battle) if other.side == side)
            if die >= need and any(within(dist(at, position.at), weapon_stats("cloak")["within"]) for at in theirs):
                finders += (team := team_of(draft, battle.id, side))
                found = CloakedShipDetected(ship=ship.ref, at=position.at, need=need, die=die)
                draft.emit(found.replace(audience=Audience(sides=team)))
        draft.update(position, detected_by=tuple(dict.fromkeys(finders)))
