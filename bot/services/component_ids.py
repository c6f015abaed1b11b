"""Custom ids, which Discord limits to 100 characters and shows to anyone who can see the message.

An id names a campaign and a kind of target. A few short fields follow, as in `w:7:ready:call=12`, or else the number
of a stored row: `w:7:read:@3` in a public message and `w:7:log:~3` in a private one.
"""

import json
import re
from typing import Any

from bot.messages.button_targets import Details, Log, Read
from bot.store import buttons
from bot.store.database import Database
from rules.campaign.umpire.undo import AskToUndo, Undo
from rules.core.model import Tagged, load_tagged

LONGEST_ID = 100
EVERYONE = 0
"""The reader of a public message."""
BUTTON_ID = r"w:(?P<campaign>[0-9]{1,18}):(?P<kind>[a-z0-9-]+):(?P<fields>.*)"
_SHORT_VALUE = re.compile(r"[A-Za-z0-9#_-]{1,24}")
_STORED = re.compile(r"([@~])([0-9]{1,18})")
_HOLD_ENTRY_NUMBERS = (Read, Details, Log, AskToUndo, Undo)
"""These are always stored, since the gaps in the journal's numbers would count the sealed orders."""


async def custom_id(database: Database, campaign: int, target: Tagged, reader: int = EVERYONE) -> str:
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
