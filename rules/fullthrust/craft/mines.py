"""Mines, which arm a turn after they are laid, and sweeping them."""

from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun, beam_dice
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.events import MineSwept, Sweep
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE, passes_within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.stats import weapon_stats

SWEEPING = "minesweeper"


def set_off(draft: Draft, battle: Battle, ship: Ship) -> Iterator[Hit]:
    """For a ship that has just moved. A mine does not notice a cloaked one."""
    ft_ship, position, rules = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id), weapon_stats("mine")
    for mine in craft_in(draft, battle.id, "mine") if not ft_ship.active(CLOAK) else ():
        near = passes_within(position.path, mine.at, rules["reach"] + 2 * TOLERANCE)
        if not near or not is_enemy(draft, mine, ship.side) or mine.since == battle.turn:
            continue
        if ft_ship.active(SWEEPING):
            die = draft.dice.die(f"minesweeping: {ship.name}")
            swept, set_off = die >= rules["swept-on"], die <= rules["sets-off-on"]
            outcome: Sweep = "cleared" if swept else "set-off" if set_off else "stays"
            draft.emit(MineSwept(ship=ship.ref, die=die, need=rules["swept-on"], outcome=outcome))
            if swept:
                draft.drop(Craft, mine.id)
            if not set_off:
                continue
        draft.drop(Craft, mine.id)
        yield beam_dice(AttackRun(draft, mine, ship), rules["dice"], "mine")
