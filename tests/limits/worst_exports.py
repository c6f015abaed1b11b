"""The worst exports that we can write within the limit on size, each made from a real one."""

import gzip
import json
from functools import cache

from bot.services.export_files import LARGEST_EXPORT
from rules.campaign.battles.start import StartBattle
from rules.campaign.files.export import export
from rules.campaign.files.export_limits import (
    LARGEST_ITEM,
    LARGEST_UNPACKED,
    MOST_ITEM_VALUES,
    MOST_KEPT_VALUES,
    TABLE_WEIGHT,
    WIDE_BYTES,
)
from rules.campaign.lifecycle import ExportAll
from rules.core.dice.rolls import roll
from rules.fullthrust.design.systems import System
from tests.limits.worst import compact, filled
from tests.rules.fullthrust.arena import Arena

ROOM = LARGEST_EXPORT - 2**19
"""What is left beside the real export."""


@cache
def _real():
    table = Arena(scenario="neutral-zone")
    table.do(StartBattle(name="Tau Ceti 🚀"))
    for _ in range(4):
        table.play("all: hold", "all: hold")
    table.do(ExportAll())
    return export(table.campaign, table.journal, table.now, None).dumps()


def real():
    return json.loads(_real())


def long_campaign(size=ROOM):
    """The turns of one battle, over and over."""
    document = real()
    turns = [entry for entry in document["journal"] if entry["battle"]]
    for entry in turns * (size // (len(compact(turns).encode()) + 6 * len(turns))):
        document["journal"].append(entry | {"number": len(document["journal"]) + 1})
    return compact(document)


def many_rolls(entries=10):
    document = real()
    first, secret = document["rolls"][0], next(each for each in document["secrets"] if each["secret"])
    like = first | {"secret": secret["id"], "stream": "many", "n": 999_999, "sides": 6, "why": "", "entry": 10}
    for n in range(ROOM // (len(compact(like)) + 1)):
        value = roll(bytes.fromhex(secret["secret"]), "many", n, 6)
        document["rolls"].append(like | {"n": n, "value": value, "entry": 1 + n % entries})
    return compact(document)


def _with_records(record, times):
    document = real()
    return compact(document | {"records": [*document["records"], *(record | {"id": -n} for n in range(1, times))]})


def many_tables():
    ft_ship = next(record for record in real()["records"] if record["kind"] == "vessel")
    systems = [{"type": "unknown", "name": "ab"}] * 200
    weight = System(**systems[0]).model_dump_json().count(",") + TABLE_WEIGHT + 2
    designs = (
        ft_ship["design"] | {"name": str(n), "systems": systems}
        for n in range(MOST_KEPT_VALUES // (200 * weight + 200))
    )
    document = real()
    document["records"] += [ft_ship | {"id": -n, "design": design} for n, design in enumerate(designs, 1)]
    return compact(document)


def many_strings():
    return _with_records(
        {"kind": "symbol-list", "symbols": ["é🚀"] * 100_000}, MOST_KEPT_VALUES // (100_100 + 900_100 // WIDE_BYTES) - 1
    )


def long_strings(first, size):
    """One emoji makes each character of a text take four bytes."""
    return _with_records({"kind": "symbol-list", "symbols": [first + "a" * 10_000] * 100}, size // 1_001_000)


def one_entry(**changes):
    document = real()
    document["journal"][-1] |= changes
    return compact(document)


def longest_journal():
    """Compressed, since it is four times the largest file."""
    document = real()
    last, entries = document["journal"][-1] | {"summary": "a" * 2**20}, len(document["journal"])
    document["journal"] += [last | {"number": entries + n} for n in range(1, LARGEST_UNPACKED // 2**20 - 1)]
    return gzip.compress(compact(document).encode(), 1)


def in_list(name, unit):
    return filled(f'{{"kind":"wardroom-export","{name}":[', unit, "{}]}", LARGEST_EXPORT)


REFUSED = {
    "a gzip that swells": (lambda: gzip.compress(b" " * 2**24, 1) * 64, "over 256 MB"),
    "nested": (lambda: in_list("journal", "["), "nested too deeply"),
    "one item of empty lists": (lambda: filled('{"records":[[', "[],", "[]]]}", LARGEST_EXPORT), "1,000,000 values"),
    "one long text": (lambda: filled('{"campaign":"🚀', "a", '"}', LARGEST_EXPORT), "item of over 16 MB"),
    "empty items": (lambda: in_list("rolls", "{},"), "2,000,000 items"),
    "empty events": (lambda: one_entry(events=[{"a": 1}] * (MOST_ITEM_VALUES // (TABLE_WEIGHT + 2))), "events 1: "),
    "unknown keys": (lambda: one_entry(**dict.fromkeys(map(str, range(MOST_ITEM_VALUES - 5000)), 0)), "10,000"),
    "too many records": (
        lambda: _with_records({"kind": "symbol-list", "symbols": ["a"] * 100_000}, ROOM // 401_000),
        "4,000,000 values",
    ),
    "every roll in one entry": (lambda: many_rolls(entries=1), "100,000 rolls"),
    "not JSON": (lambda: filled("a", ".a", "=1", LARGEST_EXPORT), "not a Wardroom export"),
}
OPENED = {
    "a long campaign": long_campaign,
    "a long campaign in UTF-16": lambda: long_campaign(ROOM // 2 - 2**19).encode("utf-16"),
    "the longest journal": longest_journal,
    "the most rolls": many_rolls,
    "the most tables in records": many_tables,
    "the most texts in records": many_strings,
    "the longest texts in records": lambda: long_strings("a", ROOM),
    "the widest texts in records": lambda: long_strings("🚀", MOST_KEPT_VALUES * WIDE_BYTES),
    "the largest entry": lambda: one_entry(summary="🚀" + "a" * (LARGEST_ITEM - 2**16)),
}
