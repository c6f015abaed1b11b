"""Leaving a battle by FTL: a quiet turn, then half a move after everyone else."""

from collections.abc import Sequence
from math import dist
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight, wreck
from rules.battle.battle import Battle, ships_in
from rules.battle.game import Hit
from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.design.systems import FTL
from rules.fullthrust.movement.collisions import drifted
from rules.fullthrust.movement.events import CraftLostToFtl, FtlDriveUsed, FtlExitRolled
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import ahead, within
from rules.fullthrust.table.positions import BattleTable, Position, is_adrift, on_the_table
from rules.fullthrust.table.towing import attach, towed_by

SAFE_DISTANCE = 6
BLOWS_UP_ON = 5


def begin_ftl_exit(draft: Draft, battle: Battle, ship: Ship, ordered: bool) -> None:
    """Begin a jump that is ordered, or call off one whose drive has been lost."""
    position = draft.get(Position, ship.id)
    if not (ordered or position.jumps_on):
        return
    if not draft.get(FullThrustShip, ship.id).works(FTL):
        draft.update(position, jumps_on=None)
        draft.emit(FtlDriveUsed(ship=ship.ref, what="drive-lost"))
    elif position.jumps_on is None:
        expose(draft, ship, "uncloaks")
        draft.update(position, jumps_on=battle.turn + 1)
        draft.emit(FtlDriveUsed(ship=ship.ref, what="spins-up"))


def obstacles(draft: Draft, battle: Battle) -> list[Ship]:
    """The ships that make FTL dangerous. A cloaked one must not be given away by a roll that it caused."""
    seen = View(draft, 0, None)
    adrift = [ship for ship in ships_in(draft, battle) if is_adrift(ship)]
    return [ship for ship in (*on_the_table(seen, battle), *adrift) if seen.find(Position, ship.id)]


def move_before_jump(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> list[Step]:
    """Ships that jump in one turn move together, so each is a danger to the others whichever rolls first."""
    for ship, position in ((ship, draft.get(Position, ship.id)) for ship in ships):
        at = ahead(position.at, position.course, position.velocity // 2)
        draft.update(position, at=at, trail=(position.at,), jumps_on=None)
        for load in towed_by(draft, ship):
            attach(draft, ship, load)
    places = [draft.get(Position, other.id) for other in obstacles(draft, battle)]

    def near(ship: int) -> tuple[int, ...]:
        at, others = draft.get(Position, ship).at, (p for p in places if ship not in (p.id, p.towed_by))
        return tuple(there.id for there in others if within(dist(at, there.at), SAFE_DISTANCE))

    return [BeginFtlExit(ship=ship.id, near=near(ship.id)) for ship in ships]


class BeginFtlExit(Step):
    kind: Literal["jump"] = "jump"
    ship: int
    near: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        ship, at = draft.get(Ship, self.ship), draft.get(Position, self.ship).at
        if not ship.active:
            return ()
        near = [draft.get(Ship, id) for id in self.near]
        if not near and not near_a_body(draft, at):
            return [LeaveByFtl(ship=ship.id)]
        die = draft.dice.die(f"jump: {ship.name}")
        draft.emit(
            FtlExitRolled(
                ship=ship.ref,
                within=SAFE_DISTANCE,
                die=die,
                result="fails" if die == 1 else "destroyed" if die >= BLOWS_UP_ON else "damaged",
            )
        )
        if die == 1:
            return ()
        if die < BLOWS_UP_ON:
            return [ResolveHits(hits=(shock(draft, ship, dice=1),)), LeaveByFtl(ship=ship.id)]
        for lost in (ship, *towed_by(draft, ship)):
            wreck(draft, lost, exploded=False, by=None)
        wipe_out_craft(draft, at)
        return [ResolveHits(hits=tuple(shock(draft, other, dice=2) for other in near if other.active))]


def near_a_body(draft: Draft, at: Point) -> bool:
    bodies = map(drifted, draft.get(BattleTable, draft.battle or 0).bodies)
    return any(body.solid and within(dist(at, body.at) - body.diameter / 2, SAFE_DISTANCE) for body in bodies)


def wipe_out_craft(draft: Draft, at: Point) -> None:
    for craft in craft_in(draft, draft.battle, "fighters", "missile"):
        if within(dist(at, craft.at), SAFE_DISTANCE):
            draft.emit(CraftLostToFtl(craft=craft.name(draft)))
            lose(draft, craft, craft.strength)


def shock(draft: Draft, ship: Ship, dice: int) -> Hit:
    faces = [draft.dice.die(f"FTL shock: {ship.name}") for _ in range(dice)]
    cause = f"FTL shock (rolled {' '.join(map(str, faces))})"
    return Hit(ship=ship.id, by=None, points=sum(faces), pierce=sum(faces), deep=sum(faces), cause=cause)


class LeaveByFtl(Step):
    kind: Literal["vanish"] = "vanish"
    ship: int

    def run(self, draft: Draft) -> Sequence[Step]:
        if (ship := draft.get(Ship, self.ship)).active:
            draft.emit(FtlDriveUsed(ship=ship.ref, what="jumps"))
            for leaving in (ship, *(load for load in towed_by(draft, ship) if load.active)):
                take_out_of_fight(draft, leaving, State.WITHDRAWN)
        return ()
