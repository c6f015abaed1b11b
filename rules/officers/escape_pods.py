"""Escape pods."""

from rules.core.draft import Draft
from rules.core.events import Ref
from rules.officers.casualties import kill
from rules.officers.cultures import ref
from rules.officers.deeds import Aboard, Killed
from rules.officers.events import Wound, WoundsRolled
from rules.officers.officer import Officer, aboard, note, put_ashore


def escape_number(exploded: bool, hurt: bool) -> int:
    """The d6 score that reaches a pod. From an explosion the hurt need 7, and have no chance."""
    return (6 if exploded else 5) + hurt


def launch_pods(draft: Draft, ship: Ref, exploded: bool) -> list[Officer]:
    """Roll for everyone aboard a lost ship. Returns the survivors, who join the reserve."""
    wounds, survivors, lost = [], [], []
    for officer in aboard(draft, ship.id):
        die, need = draft.dice.die(f"escape pod: {officer.name}"), escape_number(exploded, officer.hurt)
        wounds.append(
            Wound(officer=ref(draft, officer), die=die, need=need, result="escaped" if die >= need else "lost")
        )
        if die >= need:
            survivors.append(put_ashore(draft, note(draft, officer, Aboard(what="escaped", ship=ship))))
        else:
            lost.append(officer)
    if wounds:
        draft.emit(WoundsRolled(ship=ship, what="pods", wounds=tuple(wounds)))
    for officer in lost:
        kill(draft, officer, Killed(cause="wreck", ship=ship))
    return survivors
