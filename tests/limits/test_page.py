"""The manual's page of limits has the code's numbers."""

import re
from pathlib import Path

from bot.games.fullthrust import deck_cli
from bot.interactions import rate_limits
from bot.services import export_files
from rules.battle.orders import entry
from rules.battle.orders import text as orders_text
from rules.campaign import chat, players
from rules.campaign.battles import delegate
from rules.campaign.diplomacy import letters
from rules.campaign.files import export_limits, objectives
from rules.campaign.fleet import designs
from rules.campaign.fleet import ships as fleet_ships
from rules.campaign.starmap.missions import deck
from rules.campaign.starmap.setup import map_file
from rules.campaign.teams import raise_dispute
from rules.cards import symbols
from rules.core import names
from rules.core.dice import rolls as dice_rolls
from rules.core.files import decoding
from rules.core.files import limits as files_limits
from rules.fasa.charts import csv_blocks
from rules.fasa.movement import plot
from rules.fasa.orders import checks as fasa_checks
from rules.officers import points_and_promotion

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
LIMITS = {
    "Commands": rate_limits.COMMANDS_A_MINUTE,
    "Taps": rate_limits.COMMANDS_A_MINUTE * rate_limits.TAPS_FOR_A_COMMAND,
    "Open campaigns": rate_limits.CAMPAIGNS_A_SERVER,
    "Sides in": players.MOST_SIDES,
    "Ships": fleet_ships.MOST_SHIPS,
    "Officers": points_and_promotion.MOST_OFFICERS,
    "Imported designs": designs.MOST_DESIGNS,
    "Characters in a name": names.LONGEST_NAME,
    "Characters in a hail": chat.LONGEST_SPEECH,
    "Dice": dice_rolls.MOST_DICE,
    "Sides of": dice_rolls.MOST_SIDES,
    "Number added": dice_rolls.LARGEST_CONSTANT,
    "Characters in a sheet": orders_text.LONGEST_SHEET,
    "Orders on one line": entry.MOST_ON_A_LINE,
    "Orders on a sheet": entry.MOST_ON_A_SHEET,
    "Faults": entry.MOST_BAD_LINES,
    "Systems": map_file.MOST_SYSTEMS,
    "Homes": map_file.MOST_HOMES,
    "Characters in a system's": map_file.LONGEST_SYSTEM_NAME,
    "Weeks": map_file.MOST_WEEKS,
    "Victory points": map_file.HIGHEST_TARGET,
    "Away missions": deck.MOST_MISSIONS,
    "Objectives": objectives.MOST_OBJECTIVES,
    "Ships fighting": delegate.MOST_SHIPS,
    "Letters": letters.MOST_A_WEEK,
    "Characters in a letter": letters.LONGEST_LETTER,
    "Open disputes": raise_dispute.MOST_OPEN,
    "Characters in a dispute": raise_dispute.LONGEST_REASON,
    "Steps in a FASA plot": plot.MOST_STEPS,
    "Fire orders": fasa_checks.MOST_FIRE_ORDERS,
    "Bytes in a file": decoding.LARGEST_FILE,
    "Levels": files_limits.DEEPEST,
    "Keys and values": files_limits.MOST_VALUES,
    "Entries": files_limits.LONGEST_LIST,
    "Digits": files_limits.LONGEST_NUMBER,
    "Filled rows": csv_blocks.MOST_ROWS,
    "Threshold symbols": symbols.MOST,
    "Pixels": deck_cli.MOST_PIXELS,
    "Bytes in an export": export_files.LARGEST_EXPORT,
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
