"""A campaign as one file: what its holder may know, and the record of every roll."""

import json
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from rules.battle.battle import open_battles
from rules.campaign.files.export_limits import check_rolls
from rules.campaign.fleet.hidden_designs import unscanned
from rules.campaign.invariants import broken
from rules.campaign.proposals import Proposal
from rules.core import upgrades
from rules.core.dice.roller import HIDDEN, Secret, hidden_stream
from rules.core.dice.rolls import Roll
from rules.core.english import shortened
from rules.core.files.decoding import place_of
from rules.core.files.lazy_sequence import LazySequence
from rules.core.journal import Entry
from rules.core.model import Frozen, Record, Subkind
from rules.core.names import tidy
from rules.core.participants import IdCounter
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View

FORMAT = "wardroom-export"
NO_EXPORT = "That is not a Wardroom export. `/campaign export` and `/umpire export` make them."


class Commitment(Frozen):
    id: int
    label: str
    battle: int | None
    commitment: str
    secret: str | None
    """None until it is revealed. An umpire's export also has those that are retired."""
    retired: bool = False
    counts: tuple[tuple[str, int], ...]


class RecordedRoll(Roll):
    entry: int
    """Its number in the same export; 0 if the reader may not know of it."""
    void: bool


class EarlierSeason(Frozen):
    campaign: str
    export: str
    """Its own whole export, gzipped, in base64."""


ITEMS: dict[str, Any] = {
    "secrets": Commitment,
    "rolls": RecordedRoll,
    "records": Subkind[Record],
    "journal": Entry,
    "earlier": EarlierSeason,
}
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
    """In a long campaign, this and the rolls may be a `LazySequence`."""
    earlier: Sequence[EarlierSeason] = ()
    """In an umpire's export, the seasons that led to this one, the latest first."""

    def dumps(self) -> str:
        return b"".join(self.text({name: map(line_of, getattr(self, name)) for name in ITEMS})).decode()

    def text(self, lists: Mapping[str, Iterable[bytes]]) -> Iterator[bytes]:
        """JSON with one of these secrets, rolls, records or entries to a line, for people to read and search."""
        head = self.model_dump(mode="json", exclude=set(ITEMS))
        yield ("{\n" + ",\n".join(f'"{name}": {json.dumps(value)}' for name, value in head.items())).encode()
        for name in ITEMS:
            yield f',\n"{name}": [\n'.encode()
            for n, line in enumerate(lists[name]):
                yield b",\n" + line if n else line
            yield b"\n]"
        yield b"\n}\n"


def line_of(item: Frozen) -> bytes:
    return json.dumps(item.model_dump(mode="json"), ensure_ascii=False).encode()


class Exporter:
    """What goes in an export. With no viewer, the whole campaign. Never a secret in use, nor what undo needs."""

    def __init__(self, campaign: Campaign, viewer: View | None) -> None:
        self._campaign, self._viewer = campaign, viewer
        self._secrets = {secret.id: secret for secret in campaign.all(Secret)}
        self._entries = 0
        self._open_battles = {battle.id for battle in open_battles(campaign)}

    def head(self, made: AwareDatetime) -> Export:
        """The export without its rolls and journal."""
        viewer = self._viewer
        # A request to undo names entries by the journal's own numbers.
        undos = (each for each in self._campaign.all(Proposal) if each.motion.reaches_back_to() is not None)
        withheld = {(record.kind, record.id) for record in [*unscanned(viewer), *undos]} if viewer else set()
        # The last id given out would tell how many sealed things have been made.
        left_out = (Secret, IdCounter) if viewer else Secret
        records = (record for record in (viewer or self._campaign).records() if not isinstance(record, left_out))
        return Export(
            version=upgrades.current(),
            campaign=self._campaign.info.name,
            made=made,
            whole=viewer is None,
            secrets=tuple(map(self._commitment, self._secrets.values())),
            rolls=(),
            records=tuple(record for record in records if (record.kind, record.id) not in withheld),
            journal=(),
        )

    def next_entry(self, entry: Entry) -> tuple[Entry | None, list[RecordedRoll]]:
        """What is shown of each entry in turn, and of its rolls.

        A player's are numbered afresh, since gaps would count the sealed orders.
        """
        shown = self._shown(entry)
        if shown and self._viewer:
            self._entries += 1
            shown = shown.replace(number=self._entries)
        rolls = (roll for roll in entry.rolls if self._shows(roll, entry))
        number = shown.number if shown else 0
        return shown, [RecordedRoll(**roll.__dict__, entry=number, void=entry.undone) for roll in rolls]

    def _shown(self, entry: Entry) -> Entry | None:
        """What another typed may name something sealed, and in a battle so may which command they gave."""
        if self._viewer is None:
            return entry.replace(rolls=(), before=())
        seen = entry.as_seen_by(self._viewer.user, self._viewer.side)
        if not seen.events:
            return None
        if seen.command:
            return seen
        return seen.replace(summary="a command in battle" if seen.battle else seen.summary.partition(" (")[0])

    def _commitment(self, secret: Secret) -> Commitment:
        return Commitment(
            id=secret.id,
            label=secret.label,
            battle=secret.battle,
            commitment=secret.commitment,
            secret=secret.secret if secret.revealed or (secret.retired and self._viewer is None) else None,
            retired=secret.retired,
            counts=tuple(pair for pair in secret.counts if self._shows_stream(secret, pair[0])),
        )

    def _shows(self, roll: Roll, entry: Entry) -> bool:
        if roll.secret is not None:
            return self._shows_stream(self._secrets[roll.secret], str(roll.stream))
        return self._viewer is None or roll.hidden_for in (None, self._viewer.side) or self._is_over(entry.battle)

    def _shows_stream(self, secret: Secret, stream: str) -> bool:
        if self._viewer is None or not stream.startswith(HIDDEN) or stream == hidden_stream(self._viewer.side):
            return True
        # Formats 1 and 2 revealed some secrets early.
        return secret.revealed and self._is_over(secret.battle)

    def _is_over(self, battle: int | None) -> bool:
        """What is hidden in a battle is known when it ends, and anything else when the campaign does."""
        return self._campaign.info.closed or ((battle or 0) > 0 and battle not in self._open_battles)


def export(campaign: Campaign, journal: Sequence[Entry], made: AwareDatetime, viewer: View | None) -> Export:
    """All in memory. `ExportWriter` makes the same an entry at a time."""
    exporter = Exporter(campaign, viewer)
    shown = [exporter.next_entry(entry) for entry in journal]
    return exporter.head(made).replace(
        rolls=tuple(roll for _, rolls in shown for roll in rolls), journal=tuple(entry for entry, _ in shown if entry)
    )


def read_export(document: Any) -> Export:
    version = document.get("version") if isinstance(document, dict) and document.get("kind") == FORMAT else None
    if not isinstance(version, int) or version < 1:
        raise Refusal(NO_EXPORT)
    try:
        return Export.model_validate(upgrades.upgraded(document, version))
    except ValidationError as invalid:
        raise _damaged(invalid) from None


def read_item(name: str, n: int, document: Any, version: int) -> Any:
    """Item `n`, from 0, of one of an export's lists."""
    try:
        return _reader(name).validate_python(upgrades.upgraded(document, version))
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
            Secret(**each.model_dump(exclude={"commitment"}), revealed=not each.retired)
            for each in exported.secrets
            if each.secret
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
    check_rolls(max(map(len, places.values()), default=0))
    if faults:
        raise Refusal(f"That export is damaged: {faults[0]}.")

    def with_its_rolls(entry: Entry) -> Entry:
        rolls = (exported.rolls[place] for place in places.get(entry.number, ()))
        return entry.replace(
            rolls=tuple(Roll(**roll.model_dump(exclude={"entry", "void"})) for roll in rolls), before=()
        )

    return campaign, LazySequence(exported.journal, with_its_rolls)
