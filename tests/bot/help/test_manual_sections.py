"""`/help` and `/rule` answer from the manual's own pages."""

import re
from collections import Counter

from bot.help import pages as help_pages
from bot.help.manual import FOLDER, Passage, passages, read_passages
from bot.reference_docs import with_numbers
from rules.core import data

RELEASED_TOPICS = """
start ships officers orders systems battles star-map week dice star-cruiser kafers fasa umpire
"""
RELEASED_RULES = """
actions crews points promotion assassination recruits casualties escape-pods surrender turn movement arcs weapons
blasts missiles salvoes fighters fighter-types multimode point-defence mines reflex-field cloaks sensors orbit bases
meteors-and-dust tugs asteroids ftl ftl-entry computer decisions standing-orders damage alert thresholds cards events
core-systems hulks damage-control victory typed-dice undo week repairs deadlines secrets fleet-moves stances
map-battles supply missions season kafers crew-quality cruiser-turn contact detection missile-links long-range-fire
fasa-turn shield-refresh fasa-damage fasa-sensors fasa-cloaks fasa-repairs house-rules heavy-quadrant heavy-phaser
heavy-disruptor plasma-feedback plasma-disruptor disruptor-missile plasma-missile pulse-torpedo spiral-wave
pulse-disruptor kinshaya epb edt kinshaya-tactics targeting crew-campaign avoid-damage evade halve-attack hail
upgrade-battery reinforce-shields tune-turning tune-engines boost-shot boost-shields second-guess dodge save-system
emergency-thrust cure save-life coolant-leak fuel-tank-hit magazine-hit bridge-hit hull-breach paranoia mutiny
sensor-wizard marksman pre-cognition sabotage
"""
PAGE = """# Ships

## Giving orders
<!-- help: orders -->

See [speed](#top-speed), [fire](fire.md#arcs) and [credits](credits.md).

## Top speed
<!-- rule: speed, velocity; options: pace -->

It is 12<!--season.weeks--> MU.

| Hull | Thrust | Turns |
| --- | --- | --- |
| Escort | 8 | 4 |

<!-- more -->
Only in the manual.

## Unmarked

- **Tugs.** They tow. <!-- rule: tugs -->
- **Bases.** Not marked.
"""


def test_marked_sections_and_items_become_passages_that_discord_can_show():
    assert read_passages({"ships.md": PAGE, "fire.md": "## Arcs\n<!-- rule: arcs -->\nSix.\n"}) == [
        Passage(
            "Giving orders",
            "See speed (`/rule speed`), fire (`/rule arcs`) and credits.",
            "ships.md",
            topics=("orders",),
        ),
        Passage(
            "Top speed",
            "It is 12 MU.\n\n-# Hull: Thrust · Turns\n- Escort: 8 · 4",
            "ships.md",
            ("speed", "velocity"),
            (),
            ("pace",),
            continues=True,
        ),
        Passage("Tugs", "They tow.", "ships.md", ("tugs",)),
        Passage("Arcs", "Six.", "fire.md", ("arcs",)),
    ]


def test_every_released_name_is_still_answered():
    assert set(RELEASED_TOPICS.split()) <= help_pages.topics().keys()
    assert set(RELEASED_RULES.split()) <= help_pages.rules().keys()


def test_every_mark_is_read_and_no_name_is_given_twice():
    marks = [
        mark for page in FOLDER.glob("*.md") for mark in re.findall("(?<!`)<!-- (?!more)", page.read_text("utf-8"))
    ]
    names = Counter((kind, name) for each in passages() for kind in ("rules", "topics") for name in getattr(each, kind))
    assert len(marks) == len(passages())
    assert [name for name, uses in names.items() if uses > 1] == []


def test_a_number_that_names_its_source_is_set_from_it():
    weeks = data.table("season")["weeks"]
    assert with_numbers("99<!--season.weeks--> of 99") == f"{weeks}<!--season.weeks--> of 99"


def test_numbers_in_the_manual_are_those_of_the_data_files():
    pages = {page.name: page.read_text("utf-8") for page in FOLDER.glob("*.md")}
    assert [name for name, text in pages.items() if with_numbers(text) != text] == [], "run `make docs`"
