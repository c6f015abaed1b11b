"""The worst that we can write within the limits on size: files, sheets and options, each with the answer it gets."""

import json
from itertools import count, islice

from rules.battle.orders.entry import MOST_ON_A_LINE
from rules.battle.orders.text import LONGEST_SHEET
from rules.campaign.fleet.designs import MOST_DESIGNS
from rules.campaign.fleet.ships import MOST_SHIPS
from rules.campaign.starmap.missions.deck import MOST_MISSIONS
from rules.campaign.starmap.setup.map_file import MOST_HOMES, MOST_WEEKS
from rules.campaign.starmap.setup.map_file import MOST_SYSTEMS as MOST_STARS
from rules.core.files.decoding import LARGEST_FILE
from rules.core.files.limits import DEEPEST, LONGEST_LIST, MOST_VALUES
from rules.fullthrust.design.design import MOST_SYSTEMS

LONGEST_OPTION = 6000
"""Discord's own limit."""
DESIGN = 'name = "X"\nmass = 40\nthrust = 2\n'
SWELLING = "ﷺ"
"""One character, which decomposes into 18."""
MARKS = "\u0301\u0316"
"""Accents that normalising must put in order, one at a time."""


def filled(head, unit, tail="", size=LARGEST_FILE):
    return head + unit * ((size - len(f"{head}{tail}".encode())) // len(unit.encode())) + tail


def numbered(pattern, times, between=""):
    return between.join(pattern.replace("@", str(n)) for n in islice(count(), times))


def lists_of(item, marks):
    """As many lists of the greatest length as the limit on values allows."""
    return [[item] * LONGEST_LIST] * (MOST_VALUES // (marks * LONGEST_LIST + 10))


def compact(document):
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def scenario(ships, design="Scout"):
    fleet = [{"name": f"Ship {n}", "design": design} for n in range(ships)]
    return compact({"name": "Armada", "side": [{"name": "A", "ship": fleet[::2]}, {"name": "B", "ship": fleet[1::2]}]})


def largest_design(n, name="Hulk"):
    systems = [f"{MOST_SYSTEMS - 20} Gadget"]
    return {"name": name, "edition": "fleet-book", "mass": 300 + n, "hull": 90, "thrust": 1, "systems": systems}


def star_map(systems, **more):
    """Every system is as rich as it may be, and has a lane to every other."""
    names = [f"{'System of long name':20}{n:04}".replace(" ", "-") for n in range(systems)]
    each = {"y": 0, "value": 100, "yard": True}
    stars = [
        {"name": name, "x": n, "home": n < MOST_HOMES, "lanes": names[:n][:MOST_STARS], **each}
        for n, name in enumerate(names)
    ]
    return compact({"system": stars, **more})


def missions(times):
    words = dict.fromkeys(("brief", "success", "failure"), "word " * 60)
    each = {"fields": ["doctor"], "difficulty": 2, "points": 100, **words}
    return compact({"mission": [{"name": f"{n:060}", **each} for n in range(times)]})


_DOTS = ".a" * (DEEPEST // 2 - 1)
FILES = {
    "one byte too many": (lambda: " " * (LARGEST_FILE + 1), "the most is 2,000,000"),
    "blank lines": (lambda: filled("", "\n", "a"), "10,000"),
    "one symbol on every line": (lambda: filled("", "a\n"), "10,000"),
    "one long line": (lambda: filled("Symbols\na", " ", "a"), "only 1 different symbol"),
    "too many cells": (lambda: filled("Range", ",A"), "200,000 cells"),
    "the most cells": (lambda: "Range,A\n" + f"{'1,' * 99}1\n" * (MOST_VALUES // 100), "FASA charts"),
    "the most cells in a row": (lambda: "Range" + ",A" * MOST_VALUES + "\n1,2", "⚠"),
    "nested JSON": (lambda: filled("", '{"a":'), "nested too deeply"),
    "nested TOML": (lambda: filled("a = ", "["), "nested too deeply"),
    "one dotted key": (lambda: filled("a", ".a", " = 1"), "nested too deeply"),
    "one dotted heading": (lambda: filled('["a"', ' . "a"', "]"), "nested too deeply"),
    "too many tables": (lambda: numbered(f"[a@{_DOTS}]\n", 50_000), "200,000"),
    "the most tables": (lambda: numbered(f"[a@{_DOTS}]\n", LONGEST_LIST), "is not a scenario"),
    "the most dotted keys": (lambda: f"[a{_DOTS}]\n" + numbered(f"a@{_DOTS}=1\n", LONGEST_LIST), "is not a scenario"),
    "too many empty designs": (lambda: filled("[", "{},", "{}]"), "200,000"),
    "the most faults": (
        lambda: compact({"name": "X", "side": [{"ship": ships} for ships in lists_of({}, 2)]}),
        "side 1 name is missing",
    ),
    "the most unknown keys": (
        lambda: compact({"name": "X", "side": [{"name": "A", "ship": ships} for ships in lists_of({"a": 1}, 2)]}),
        "unknown key",
    ),
    "the most bad options": (
        lambda: compact({"name": "X", "side": [], "options": dict(enumerate(lists_of("a", 1)))}),
        "options 0",
    ),
    "the most systems": (
        lambda: compact({"name": "X", "mass": 9, "thrust": 1, "systems": ["a"] * LONGEST_LIST}),
        "the most is 200",
    ),
    "the most Ship Builder parts": (
        lambda: compact(
            {"name": "X", "mass": 9, "hull": {"points": 1}}
            | {key: [{"name": "hangar"}] * LONGEST_LIST for key in ("systems", "weapons", "ordnance")}
            | {"fighters": [{"type": "a", "mods": ["a"] * 500}] * MOST_SYSTEMS}
        ),
        "the most is 200",
    ),
    "a name that swells": (lambda: filled('mass = 9\nthrust = 1\nname = "', SWELLING, '"'), "1 to 60 characters"),
    "a key that swells": (lambda: filled(f'{DESIGN}"', SWELLING, '" = 1'), "unknown key"),
    "many keys that swell": (lambda: numbered(f'"{SWELLING * 20}@" = 1\n', LONGEST_LIST), "is not a scenario"),
    "many symbols that swell": (
        lambda: "Symbols\n" + numbered(f"{SWELLING * 55}@\n", LONGEST_LIST - 1),
        "room for 835",
    ),
    "a word that swells": (lambda: filled(f'{DESIGN}game = "', SWELLING, '"'), "no game called"),
    "a name of accents": (lambda: filled('mass = 9\nthrust = 1\nname = "a', MARKS, '"'), "1 to 60 characters"),
    "an option of dice": (lambda: filled('name = "X"\nside = []\noptions.recruits = "1', "+1", '"'), "recruits"),
    "a long decimal number": (lambda: filled('{"mass": ', "9", "}"), "100 digits"),
    "a long hex number": (lambda: filled('name = "X"\nthrust = 1\nmass = 0x', "f"), "100 digits"),
    "open quotes": (lambda: filled("a = ", '"""\\'), "not valid TOML"),
    "too many designs": (lambda: compact([largest_design(0)] * (MOST_DESIGNS + 1)), "1 to 500"),
    "too many ships": (lambda: scenario(MOST_SHIPS + 1), "the most in a campaign is 1000"),
    "too many star systems": (lambda: star_map(MOST_STARS + 1), "at most 60"),
    "too many weeks": (lambda: star_map(2, weeks=MOST_WEEKS + 1), "520"),
    "too many missions": (lambda: missions(MOST_MISSIONS + 1), "at most 200"),
    "too many sides": (
        lambda: compact({"name": "X", "side": [{"name": f"S{n}"} for n in range(LONGEST_LIST)]}),
        "24 sides",
    ),
}
QUICK = (
    *("one byte too many", "blank lines", "nested TOML", "one dotted key", "too many empty designs"),
    *("the most systems", "a long hex number", "too many designs", "too many ships", "too many sides"),
    *("too many cells", "too many star systems", "too many weeks", "too many missions"),
)
ACCEPTED = {
    "the most and largest designs": (
        lambda: compact({"design": [largest_design(n) for n in range(MOST_DESIGNS)]}),
        "imports 500 designs",
        {"/umpire load file:one.toml": "501 imported designs; the most is 500"},
    ),
    "the most systems and lanes": (
        lambda: star_map(MOST_STARS, weeks=MOST_WEEKS),
        "The map has 60 systems",
        {"/umpire map generate sides:7": "2 to 6", "/umpire turn advance": "Week 2"},
    ),
    "the most missions": (
        lambda: missions(MOST_MISSIONS),
        "237 away missions",
        {"/umpire load file:mission.json": "201 added missions; the most is 200"},
    ),
    "the most ships and officers": (
        lambda: scenario(MOST_SHIPS, "Superdreadnought"),
        "Ship 9 and 495 more",
        {
            "/ship commission design:Scout name:Extra side:A": "1000 ships afloat, which is the most",
            "/umpire officer create side:A": "5000 officers, which is the most",
        },
    ),
}
"""Each with the commands that would go one further."""


def sheet(head, unit, tail=""):
    return lambda: filled(head, unit, tail, LONGEST_SHEET)


SHEETS = {
    "a sheet too long": (lambda: "a" * LARGEST_FILE, "the most is 40,000"),
    "a line for all, over and over": (sheet("", "all:hold|"), "over 5,000 orders"),
    "lines that add up": (sheet("", "Meridian:tas|"), "over 500 faults"),
    "lines that are no orders": (sheet("", "all:x|"), "over 5,000 orders"),
    "lines for nobody": (sheet("", "x:x|"), "over 500 faults"),
    "clauses that are orders": (sheet("all:", "tas;"), "over 5,000 orders"),
    "the longest lines": (sheet("", f"all:{'tas;' * MOST_ON_A_LINE}|"), "over 5,000 orders"),
    "list marks": (sheet("", "- ", "x"), "does not begin with a ship"),
    "targets": (sheet("all:fire", " at aim"), "no ship called"),
    "no target": (sheet("all:fire", " a1"), "what to fire at"),
    "devices": (sheet("all:attack", " with aim"), "no weapon"),
    "commas": (sheet("all:repair a", ", ", "x"), "no system called"),
    "a move": (sheet("all:", "f1 ", "x"), "not an order"),
    "a name": (sheet("", "1 ", "x:x"), "no ship called"),
    "accents": (sheet("all:a", MARKS), "not an order"),
    "swelling": (sheet("all:fire ", SWELLING), "no ship called"),
}
"""The words are Full Thrust's."""
OPTIONS = {
    f'/umpire battle start ships:"{"," * LONGEST_OPTION}"': "needs free ships",
    f"/roll dice:{'d6+' * 100}d6": "101 dice; the most in one roll is 100",
    "/roll dice:d1001": "2 to 1000 sides",
    f"/ship commission design:Scout name:{'a' * 61}": "61 characters; the most is 60",
    f"/ship show ship:{SWELLING * LONGEST_OPTION}": "no ship called",
    f"/umpire announce text:{'a' * 1501}": "1 to 1500",
}
