"""A campaign as one file: what its holder may know, and the record of every roll."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import AwareDatetime, ValidationError

from rules.campaign.invariants import broken
from rules.campaign.veils import unscanned
from rules.core import formats
from rules.core.dice import Roll
from rules.core.journal import Entry
from rules.core.model import Frozen, Record, Subkind
from rules.core.names import tidy
from rules.core.refusal import Refusal
from rules.core.roller import HIDDEN, Secret, hidden_stream
from rules.core.state import Campaign, View
from rules.core.words import shortened

FORMAT = "wardroom-export"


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


class Export(Frozen):
    kind: Literal["wardroom-export"] = "wardroom-export"
    version: int
    campaign: str
    made: AwareDatetime
    whole: bool
    """An umpire's export holds all that is sealed, and can be imported."""
    secrets: tuple[Commitment, ...]
    rolls: tuple[RecordedRoll, ...]
    records: tuple[Subkind[Record], ...]
    journal: tuple[Entry, ...]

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
        raise Refusal("That is not a Wardroom export. `/campaign export` and `/umpire export` make them.")
    try:
        return Export.model_validate(formats.upgraded(document, version))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = " ".join(str(step + 1) if isinstance(step, int) else step for step in error["loc"])
        raise Refusal(f"That export is damaged at {shortened(tidy(place + ': ' + error['msg']), 300)}.") from None


def restore(exported: Export) -> tuple[Campaign, list[Entry]]:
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
    if [entry.number for entry in exported.journal] != list(range(1, len(exported.journal) + 1)):
        faults.append("its journal has a gap")
    if any(roll.secret and not campaign.find(Secret, roll.secret) for roll in exported.rolls):
        faults.append("a roll has no secret")
    if faults:
        raise Refusal(f"That export is damaged: {faults[0]}.")
    rolls: dict[int, list[Roll]] = {}
    for roll in exported.rolls:
        rolls.setdefault(roll.entry, []).append(Roll(**roll.model_dump(exclude={"entry", "void"})))
    return campaign, [entry.but(rolls=tuple(rolls.get(entry.number, ())), before=()) for entry in exported.journal]
