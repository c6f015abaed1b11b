"""Custom ids, which Discord limits to 100 characters and shows to anyone who can see the message.

An id names a campaign and a kind of target. A few short fields follow, as in `w:7:ready:call=12`, or else the number
of a stored row: `w:7:read:@3` in a public message and `w:7:log:~3` in a private one.
A trial is never stored, so its id holds all of its values: `t:0:try-threshold:["Destroyer",2]`.
"""

import json
import re
from contextlib import suppress
from typing import Any

from bot.messages.button_targets import Details, Log, Read
from bot.store import buttons
from bot.store.database import Database
from rules.campaign.umpire.undo import AskToUndo, Undo
from rules.core.dice.trial import Trial
from rules.core.model import KINDS, Tagged, load_tagged
from rules.core.refusal import Refusal

LONGEST_ID = 100
EVERYONE = 0
"""The reader of a public message."""
BUTTON_ID = r"w:(?P<campaign>[0-9]{1,18}):(?P<kind>[a-z0-9-]+):(?P<fields>.*)"
TRIAL_ID = r"t:(?P<campaign>[0-9]{1,18}):(?P<kind>[a-z-]+):(?P<values>\[.*\])"
_SHORT_VALUE = re.compile(r"[A-Za-z0-9#_-]{1,24}")
_STORED = re.compile(r"([@~])([0-9]{1,18})")
_HOLD_ENTRY_NUMBERS = (Read, Details, Log, AskToUndo, Undo)
"""These are always stored, since the gaps in the journal's numbers would count the sealed orders."""


async def custom_id(database: Database, campaign: int, target: Tagged, reader: int = EVERYONE) -> str:
    if isinstance(target, Trial):
        return trial_id(campaign, target)
    head, fields = f"w:{campaign}:{target.kind}:", _short_fields(target)
    if fields is not None and len(head + fields) <= LONGEST_ID:
        return head + fields
    return f"{head}{'@' if reader == EVERYONE else '~'}{await buttons.keep(database, campaign, reader, target)}"


async def target_of(database: Database, id: re.Match[str], user: int) -> Tagged | None:
    """What an id that matches `BUTTON_ID` stands for when this user presses it; None if it is no longer known."""
    if stored := _STORED.fullmatch(id["fields"]):
        row = await buttons.find(database, int(id["campaign"]), EVERYONE if stored[1] == "@" else user, int(stored[2]))
        return _load(row)
    return target_in(id)


def target_in(id: re.Match[str]) -> Tagged | None:
    """The target, if the id itself holds it."""
    return _read_fields(id["kind"], id["fields"])


def trial_id(campaign: int, trial: Trial) -> str:
    values = list(trial.model_dump(exclude={"kind"}).values())
    return f"t:{campaign}:{trial.kind}:{json.dumps(values, ensure_ascii=False, separators=(',', ':'))}"


def trial_in(id: re.Match[str]) -> Trial:
    """For an id that matches `TRIAL_ID`."""
    with suppress(KeyError, ValueError):
        names = [name for name in KINDS[id["kind"]].model_fields if name != "kind"]
        trial = _load(dict(zip(names, json.loads(id["values"]), strict=False)) | {"kind": id["kind"]})
        if isinstance(trial, Trial):
            return trial
    raise Refusal("That button is from another version of Wardroom. Give the command again.")


def _short_fields(target: Tagged) -> str | None:
    values = {name: str(value) for name, value in target.model_dump(mode="json", exclude_defaults=True).items()}
    if isinstance(target, _HOLD_ENTRY_NUMBERS) or not all(map(_SHORT_VALUE.fullmatch, values.values())):
        return None
    fields = ",".join(f"{name}={value}" for name, value in values.items())
    return fields if _read_fields(target.kind, fields) == target else None


def _read_fields(kind: str, fields: str) -> Tagged | None:
    """Buttons that were posted before format 3 hold their fields as JSON."""
    try:
        pairs = (pair.split("=") for pair in fields.split(",") if pair)
        return _load({**(json.loads(fields) if fields.startswith("{") else dict(pairs)), "kind": kind})
    except ValueError:
        return None


def _load(document: Any) -> Tagged | None:
    try:
        return load_tagged(Tagged, document)
    except ValueError:
        return None
