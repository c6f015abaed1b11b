"""Leaving the table over its edge, and coming back."""

from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle
from rules.battle.objectives.goals import gets_away
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fullthrust.movement.events import LeftTheTable, ReturnedToTable
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.geometry import course_to
from rules.fullthrust.table.positions import BattleTable, Position

RETURNS_ON = 4


def cross_the_edge(draft: Draft, battle: Battle, ship: Ship) -> None:
    """A ship that has left is gone on 1 to 3. Otherwise it is away for that many turns."""
    edges, position = draft.get(BattleTable, battle.id).edges, draft.get(Position, ship.id)
    if position.arriving:
        return
    if position.returns_on and position.returns_on <= battle.turn:
        x, y = min(edges.right, max(edges.left, position.at[0])), min(edges.top, max(edges.bottom, position.at[1]))
        centre = (edges.left + edges.right) / 2, (edges.bottom + edges.top) / 2
        draft.put(position.heading(course_to((x, y), centre)).replace(at=(x, y), trail=(), returns_on=None))
        draft.emit(ReturnedToTable(ship=ship.ref, at=(x, y)))
    elif position.returns_on is None and not edges.hold(position.at):
        expose(draft, ship)
        if ship.side not in battle.conceded and gets_away(draft, ship, position.at):
            return  # it leaves as the turn is scored
        die = draft.dice.die(f"off the table: {ship.name}")
        draft.emit(LeftTheTable(ship=ship.ref, need=RETURNS_ON, die=die))
        if die >= RETURNS_ON:
            draft.update(position, returns_on=battle.turn + die, jumps_on=None, towed_by=None)
        else:
            take_out_of_fight(draft, ship, State.WITHDRAWN)
