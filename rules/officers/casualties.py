"""Injury, death and escape pods."""

from collections.abc import Collection, Iterable

from rules.core.draft import Draft
from rules.core.events import Ref
from rules.officers.cultures import character_of, culture_of, ref
from rules.officers.deeds import Aboard, Deed, Killed
from rules.officers.events import Died, Wound, WoundsRolled
from rules.officers.medals import count_deeds, public_record
from rules.officers.officer import Health, Officer, note, put_ashore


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
    record = officer.service if draft.dice.hidden_for == officer.side else public_record(draft, officer)
    draft.emit(
        Died(
            officer=ref(draft, officer),
            cause=cause,
            side=draft.side_name(officer.side),
            points=officer.points,
            joined_week=officer.service[0].week,
            farewell=culture_of(draft, officer.side).farewell,
            character=character_of(draft, officer),
            deeds=count_deeds(record),
        )
    )


def cure(draft: Draft, officer: Officer, how: Deed) -> None:
    note(draft, officer, how, health=Health.FIT, sickbay_since=None)
