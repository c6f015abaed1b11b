"""Checking an export's dice against the commitments that were posted before they were rolled."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.campaign.files.export import Commitment, Export, RecordedRoll
from rules.core.dice import rolls as dice_rolls
from rules.core.events import SecretCommitted


@dataclass
class DiceCheck:
    tally: Counter[str] = field(default_factory=Counter)
    """Rolls by what could be said of them: checked, pending or typed; and of all those, void."""
    fault: str | None = None


def verify(exported: Export) -> DiceCheck:
    verdict = DiceCheck()
    events = (event for entry in exported.journal for event in entry.events)
    posted = {event.commitment for event in events if isinstance(event, SecretCommitted)}
    secrets = {secret.id: secret for secret in exported.secrets}
    seen: Counter[tuple[int | None, str | None]] = Counter()
    for secret in exported.secrets:
        verdict.fault = verdict.fault or _fault_in_secret(secret, posted)
    for roll in exported.rolls:
        if verdict.fault:
            return verdict
        under = secrets.get(roll.secret or 0)
        verdict.fault = _fault_in_roll(roll, under, seen[roll.secret, roll.stream])
        seen[roll.secret, roll.stream] += 1
        verdict.tally["typed" if roll.typed else "checked" if under and under.secret else "pending"] += 1
        verdict.tally["void"] += roll.void
    for secret in exported.secrets:
        for stream, made in secret.counts:
            if seen[secret.id, stream] != made and not verdict.fault:
                listed = seen[secret.id, stream]
                verdict.fault = f"{secret.label}, stream {stream}: {made} rolls were made, and {listed} are listed"
    return verdict


def _fault_in_secret(secret: Commitment, posted: set[str]) -> str | None:
    if secret.commitment not in posted:
        return f"{secret.label}: its commitment {secret.commitment} was never posted"
    if secret.secret is None:
        return None
    if (
        not re.fullmatch("[0-9a-f]{64}", secret.secret)
        or dice_rolls.commitment(bytes.fromhex(secret.secret)) != secret.commitment
    ):
        return f"{secret.label}: its secret does not match the commitment {secret.commitment}"
    return None


def _fault_in_roll(roll: RecordedRoll, secret: Commitment | None, expected: int) -> str | None:
    name = f"entry {roll.entry} ({roll.why})"
    if not 1 <= roll.value <= roll.sides:
        return f"{name}: {roll.value} is not a face of a d{roll.sides}"
    if roll.typed:
        return None if roll.secret is None else f"{name}: a roll under a secret is marked as typed"
    if secret is None or roll.stream is None:
        return f"{name}: it names no secret"
    name = f"{secret.label}, stream {roll.stream}, roll {roll.n}, in {name}"
    if roll.n != expected:
        return f"{name}: roll {expected} should come here"
    if (
        secret.secret
        and (true := dice_rolls.roll(bytes.fromhex(secret.secret), roll.stream, expected, roll.sides)) != roll.value
    ):
        return f"{name}: the record says {roll.value}, and the secret gives {true}"
    return None
