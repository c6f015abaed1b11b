"""Injury, death and escape pods."""

from collections.abc import Collection, Iterable

from rules.core.draft import Draft
from rules.core.events import Ref
from rules.officers.cultures import culture_of, ref
from rules.officers.deeds import Aboard, Deed, Killed
from rules.officers.events import Died, Wound, WoundsRolled
from rules.officers.officer import Health, Officer, aboard, note, put_ashore


def roll_casualties(
    draft: Draft, ship: Ref, officers: Iterable[Officer], need: int, dying: Collection[int] = ()
) -> list[Officer]:
    """A hit injures the fit. Returns the injured who were hit again: they die, unless someone saves them."""
    wounds, struck = [], []
    for officer in officers:
        if not officer.on_duty or officer.id in dying:
            continue
        wound = Wound(
            officer=ref(draft, officer),
            die=draft.dice.die(f"casualty: {officer.name}"),
            need=need,
            result="unhurt",
        )
        if wound.die >= need and officer.health is Health.FIT:
            note(draft, officer, Aboard(what="injured", ship=ship), health=Health.INJURED)
            wound = wound.replace(result="injured")
        elif wound.die >= need:
            struck.append(officer)
            wound = wound.replace(result="dying")
        wounds.append(wound)
    if wounds:
        draft.emit(WoundsRolled(ship=ship, what="casualties", wounds=tuple(wounds)))
    return struck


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


def kill(draft: Draft, officer: Officer, cause: Killed) -> None:
    officer = note(
        draft,
        officer,
        cause,
        health=Health.DEAD,
        offered_admiral=False,
        leave=None,
    )
    put_ashore(draft, officer)
    draft.emit(
        Died(
            officer=ref(draft, officer),
            cause=cause,
            side=draft.side_name(officer.side),
            points=officer.points,
            joined_week=officer.service[0].week,
            farewell=culture_of(draft, officer.side).farewell,
        )
    )


def cure(draft: Draft, officer: Officer, how: Deed) -> None:
    note(draft, officer, how, health=Health.FIT, sickbay_since=None)
