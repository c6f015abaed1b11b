"""The manual's page of limits has the code's numbers."""

import re
from pathlib import Path

from bot import deck_files, exports, limits
from rules.battle import clerk, lines
from rules.campaign import designs, export_limits, fleet, players, talk
from rules.campaign.starmap import map_file, mission_deck
from rules.core import dice, files, names, shape
from rules.fasa import chart_blocks
from rules.officers import careers
from rules.thresholds import symbols

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
LIMITS = {
    "Commands": limits.COMMANDS_A_MINUTE,
    "Open campaigns": limits.CAMPAIGNS_A_SERVER,
    "Sides in": players.MOST_SIDES,
    "Ships": fleet.MOST_SHIPS,
    "Officers": careers.MOST_OFFICERS,
    "Imported designs": designs.MOST_DESIGNS,
    "Characters in a name": names.LONGEST_NAME,
    "Characters in a hail": talk.LONGEST_SPEECH,
    "Dice": dice.MOST_DICE,
    "Sides of": dice.MOST_SIDES,
    "Number added": dice.LARGEST_CONSTANT,
    "Characters in a sheet": lines.LONGEST_SHEET,
    "Orders on one line": clerk.MOST_ON_A_LINE,
    "Orders on a sheet": clerk.MOST_ON_A_SHEET,
    "Faults": clerk.MOST_BAD_LINES,
    "Systems": map_file.MOST_SYSTEMS,
    "Homes": map_file.MOST_HOMES,
    "Characters in a system's": map_file.LONGEST_SYSTEM_NAME,
    "Weeks": map_file.MOST_WEEKS,
    "Victory points": map_file.HIGHEST_TARGET,
    "Away missions": mission_deck.MOST_MISSIONS,
    "Bytes in a file": files.LARGEST_FILE,
    "Levels": shape.DEEPEST,
    "Keys and values": shape.MOST_VALUES,
    "Entries": shape.LONGEST_LIST,
    "Digits": shape.LONGEST_NUMBER,
    "Filled rows": chart_blocks.MOST_ROWS,
    "Threshold symbols": symbols.MOST,
    "Pixels": deck_files.MOST_PIXELS,
    "Bytes in an export": exports.LARGEST_EXPORT,
    "Bytes in an export once": export_limits.LARGEST_UNPACKED,
    "Items": export_limits.MOST_ITEMS,
    "Bytes in one item": export_limits.LARGEST_ITEM,
    "Values in one item": export_limits.MOST_ITEM_VALUES,
    "Values in all records": export_limits.MOST_KEPT_VALUES,
    "Rolls": export_limits.MOST_ROLLS_IN_AN_ENTRY,
}
"""By how each row begins."""


def test_every_row_states_the_number_in_the_code():
    rows = re.findall(r"(?m)^\| (?!Of |---)(.+) \| (.+) \|$", PAGE)
    stated = [(words[: len(start)], number) for (words, number), start in zip(rows, LIMITS, strict=True)]
    assert stated == [(start, f"{most:,}") for start, most in LIMITS.items()]
