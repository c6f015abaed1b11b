"""A campaign as one file: what its holder may know, and the record of every roll."""

import json
from array import array
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from rules.campaign.invariants import broken
from rules.campaign.veils import unscanned
from rules.core import formats
from rules.core.dice import Roll
from rules.core.files import place_of
from rules.core.journal import Entry
from rules.core.model import Frozen, Record, Subkind
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.roller import HIDDEN, Secret, hidden_stream
from rules.core.shelf import Shelf
from rules.core.state import Campaign, View
from rules.core.words import shortened

FORMAT = "wardroom-export"
MOST_ROLLS_IN_AN_ENTRY = 100_000
NO_EXPORT = "That is not a Wardroom export. `/campaign export` and `/umpire export` make them."


class Commitment(Frozen):
    id: int
    label: str
    battle: int | None
    commitment: str
    secret: str | None
    """None until it is revealed."""
    counts: tuple[tuple[str, int], ...]


class RecordedRoll(Roll):
    entry: int
    void: bool


ITEMS: dict[str, Any] = {"secrets": Commitment, "rolls": RecordedRoll, "records": Subkind[Record], "journal": Entry}
"""What each of an export's lists holds."""


class Export(Frozen):
    kind: Literal["wardroom-export"] = "wardroom-export"
    version: int
    campaign: str
    made: AwareDatetime
    whole: bool
    """An umpire's export holds all that is sealed, and can be imported."""
    secrets: tuple[Commitment, ...]
    rolls: Sequence[RecordedRoll]
    records: tuple[Subkind[Record], ...]
    journal: Sequence[Entry]
    """In a long campaign, this and the rolls may be a `Shelf`."""

    def dumps(self) -> str:
        """JSON with one secret, roll, record or entry to a line, so that people can read and search it."""
        parts = []
        for name, value in self.model_dump(mode="json").items():
            items = (json.dumps(item, ensure_ascii=False) for item in value) if isinstance(value, list) else None
            parts.append(f'"{name}": ' + ("[\n" + ",\n".join(items) + "\n]" if items else json.dumps(value)))
        return "{\n" + ",\n".join(parts) + "\n}\n"


def export(campaign: Campaign, journal: Sequence[Entry], made: AwareDatetime, viewer: View | None) -> Export:
    """With no viewer, the whole campaign. Never a secret that is still in use, nor what undo needs."""
    secrets = {secret.id: secret for secret in campaign.all(Secret)}

    def may_see(secret: int | None, stream: str | None) -> bool:
        if secret is None or secrets[secret].revealed or viewer is None:
            return True
        return not str(stream).startswith(HIDDEN) or stream == hidden_stream(viewer.side)

    if viewer is None:
        entries = [entry.but(rolls=(), before=()) for entry in journal]
    else:
        seen = (entry.as_seen_by(viewer.user, viewer.side) for entry in journal)
        entries = [entry for entry in seen if entry.events]
    withheld = {(record.kind, record.id) for record in (*secrets.values(), *(unscanned(viewer) if viewer else ()))}
    return Export(
        version=formats.current(),
        campaign=campaign.charter.name,
        made=made,
        whole=viewer is None,
        secrets=tuple(
            Commitment(
                id=secret.id,
                label=secret.label,
                battle=secret.battle,
                commitment=secret.commitment,
                secret=secret.secret if secret.revealed else None,
                counts=tuple(pair for pair in secret.counts if may_see(secret.id, pair[0])),
            )
            for secret in secrets.values()
        ),
        rolls=tuple(
            RecordedRoll(**roll.__dict__, entry=entry.number, void=entry.undone)
            for entry in journal
            for roll in entry.rolls
            if may_see(roll.secret, roll.stream)
        ),
        records=tuple(record for record in (viewer or campaign).records() if (record.kind, record.id) not in withheld),
        journal=tuple(entries),
    )


def read_export(document: Any) -> Export:
    version = document.get("version") if isinstance(document, dict) and document.get("kind") == FORMAT else None
    if not isinstance(version, int) or version < 1:
        raise Refusal(NO_EXPORT)
    try:
        return Export.model_validate(formats.upgraded(document, version))
    except ValidationError as invalid:
        raise _damaged(invalid) from None


def read_item(name: str, n: int, document: Any, version: int) -> Any:
    """Item `n`, from 0, of one of an export's lists."""
    try:
        return _reader(name).validate_python(formats.upgraded(document, version))
    except ValidationError as invalid:
        raise _damaged(invalid, name, n) from None


@cache
def _reader(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(ITEMS[name])


def _damaged(invalid: ValidationError, *within: str | int) -> Refusal:
    error = invalid.errors()[0]
    fault = f"{place_of((*within, *error['loc']))}: {error['msg'][:1000]}"
    return Refusal(f"That export is damaged at {shortened(tidy(fault), 300)}.")


def restore(exported: Export) -> tuple[Campaign, Sequence[Entry]]:
    """The campaign and journal in a whole export. It has no live secret until it is given new ones."""
    if not exported.whole:
        raise Refusal("That export holds only one player's view. A campaign is moved with `/umpire export`.")
    try:
        secrets = [
            Secret(**each.model_dump(exclude={"commitment"}), revealed=True) for each in exported.secrets if each.secret
        ]
    except ValidationError:
        raise Refusal("That export is damaged: a dice secret is not 64 hex digits.") from None
    campaign = Campaign.of([*exported.records, *secrets])
    faults = broken(campaign)
    if any(entry.number != number for number, entry in enumerate(exported.journal, 1)):
        faults.append("its journal has a gap")
    places: dict[int, array[int]] = {}
    for place, roll in enumerate(exported.rolls):
        if roll.secret and not campaign.find(Secret, roll.secret):
            faults.append("a roll has no secret")
            break
        places.setdefault(roll.entry, array("L")).append(place)
    if any(len(each) > MOST_ROLLS_IN_AN_ENTRY for each in places.values()):
        faults.append(f"one entry has over {MOST_ROLLS_IN_AN_ENTRY:,} rolls")
    if faults:
        raise Refusal(f"That export is damaged: {faults[0]}.")

    def with_its_rolls(entry: Entry) -> Entry:
        rolls = (exported.rolls[place] for place in places.get(entry.number, ()))
        return entry.but(rolls=tuple(Roll(**roll.model_dump(exclude={"entry", "void"})) for roll in rolls), before=())

    return campaign, Shelf(exported.journal, with_its_rolls)
