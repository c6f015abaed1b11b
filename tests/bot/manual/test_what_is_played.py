"""The manual's table of what is played has every system."""

import re
from itertools import product

from rules.fullthrust.design.systems import catalogue
from tests.bot.manual.test_manual import PAGES


def spelt_out(item):
    """Every name that an item such as `short/long K-1 to 6` stands for."""
    series = re.fullmatch(r"(.+?)(\d) to (\d)", item)
    names = [f"{series[1]}{n}" for n in range(int(series[2]), int(series[3]) + 1)] if series else [item]
    return {" ".join(words) for name in names for words in product(*(word.split("/") for word in name.lower().split()))}


def test_an_item_stands_for_each_variant_and_class():
    assert spelt_out("short/long K-1 to 2") == {"short k-1", "short k-2", "long k-1", "long k-2"}


def test_every_system_is_listed_as_played():
    cells = re.findall(r"(?m)^\| [^|]+ \| ([^|]+) \| [^|]+ \|$", PAGES["docs/played.md"])
    played = {name for cell in cells for item in re.split(r"[,.:] ", cell) for name in spelt_out(item)}
    assert [row.name for row in catalogue().values() if row.name.lower() not in played] == []
