"""What a ship's own side must remember of its sealed power."""

from collections.abc import Iterator

from rules.core.english import listed
from rules.core.options import Options
from rules.fasa.house_rules import rule_for
from rules.fasa.phases import Phases
from rules.fasa.power.charges import KEPT_ARMED, backlashes
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip


def still_to_come(options: Options, fasa_ship: FasaShip, power: Power, phases: Phases) -> Iterator[str]:
    for charge, turn, damage in backlashes(options, fasa_ship, power):
        yield f"{charge.tag} holds {charge.left}. Unfired by the end of turn {turn}, it does {damage} to its own ship."
    full = (charge.tag for charge in power.charges if charge.left == charge.power)
    if kept := [tag for tag in full if rule_for(options, fasa_ship.design.mount(tag)) in KEPT_ARMED]:
        yield f"{listed(kept)} {'stay armed until they are' if kept[1:] else 'stays armed until it is'} fired."
    for turn in (phases.turn, phases.turn + 1):
        if locked := listed(tag for tag, when in power.locked if when == turn):
            yield f"{locked} cannot be armed in turn {turn}."
    if drained := power.warp_drained + power.impulse_drained:
        yield f"{drained} drained power comes off the allocation for turn {phases.allocating_for}."
    if power.next_flip:
        yield f"Flips to shield {power.next_flip.primary} as phase {max(2, phases.phase + 1)} begins."
