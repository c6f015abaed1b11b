"""Mines, which arm a turn after they are laid, and sweeping them."""

from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import Throw
from rules.core.ships import Ship
from rules.fullthrust.referee.craft.craft import Craft, craft_in
from rules.fullthrust.referee.craft.strikes import Run, beam_dice
from rules.fullthrust.referee.geometry import TOLERANCE, passes_within
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.theatre import Position
from rules.fullthrust.vessel import CLOAK, Vessel

SWEEPING = "minesweeper"


def set_off(draft: Draft, battle: Battle, ship: Ship) -> Iterator[Hit]:
    """For a ship that has just moved. A mine does not notice a cloaked one."""
    vessel, position, rules = draft.get(Vessel, ship.id), draft.get(Position, ship.id), numbers("mine")
    for mine in craft_in(draft, battle.id, "mine") if not vessel.active(CLOAK) else ():
        near = passes_within(position.path, mine.at, rules["reach"] + 2 * TOLERANCE)
        if not near or mine.side == ship.side or mine.since == battle.turn:
            continue
        if vessel.active(SWEEPING):
            die = draft.dice.die(f"minesweeping: {ship.name}")
            swept, set_off = die >= rules["swept-on"], die <= rules["sets-off-on"]
            result = "it is cleared" if swept else "it goes off" if set_off else "it stays"
            draft.emit(Throw(subject=ship.ref, what="sweeps a mine", die=die, need=rules["swept-on"], result=result))
            if swept:
                draft.drop(Craft, mine.id)
            if not set_off:
                continue
        draft.drop(Craft, mine.id)
        yield beam_dice(Run(draft, mine, ship), rules["dice"], "has a mine go off by")
