"""Limits on a document's shape. A small file can take gigabytes to read, so its text is measured first."""

import re
from itertools import accumulate
from typing import Any

from rules.core.refusal import Refusal

DEEPEST = 32
MOST_VALUES = 200_000
LONGEST_LIST = 10_000
LONGEST_NUMBER = 100
EMPTY_CELLS = " \t\n,;"
"""A spreadsheet may save any number of these after its last row."""

# The closing quotes are optional, so that a string left open is passed over once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|""?+(?!"))*+(?:"{3,5})?'
    r"|'''(?:[^']++|''?+(?!'))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}")
TOO_DEEP = f"That file is nested too deeply; the most is {DEEPEST} levels."


def check_text(text: str) -> None:
    """For JSON or TOML that has yet to be parsed, and may not be valid."""
    bare = _STRING_OR_COMMENT.sub("s", text)
    steps = (1 if bracket in "[{" else -1 for bracket in re.sub(r"[^\[\]{}]+", "", bare))
    if any(depth > DEEPEST for depth in accumulate(steps)) or _DOTTED_KEY.search(bare):
        raise Refusal(TOO_DEEP)
    if sum(map(bare.count, ",[{=.")) > MOST_VALUES:
        raise Refusal(f"That file holds over {MOST_VALUES:,} keys and values, which is the most.")
    if re.search(rf"(?<![0-9A-Fa-f_])[0-9A-Fa-f_]{{{LONGEST_NUMBER + 1}}}", bare):
        raise Refusal(f"That file has a number of over {LONGEST_NUMBER} digits, which is the most.")


def check_rows(text: str) -> None:
    """For a list or a spreadsheet."""
    if (lines := text.count("\n") + 1) > LONGEST_LIST:
        raise Refusal(f"That file has {lines:,} lines; the most is {LONGEST_LIST:,}.")
    if sum(map(text.count, ",;\t|")) > MOST_VALUES:
        raise Refusal(f"That file holds over {MOST_VALUES:,} cells, which is the most.")


def check_document(document: Any) -> None:
    """For what the text does not show: TOML's headings, dotted keys and brackets nest within each other."""
    level = [document]
    for _ in range(DEEPEST + 1):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if not holders:
            return
        if (longest := max(map(len, holders))) > LONGEST_LIST:
            raise Refusal(f"That file has a list or table of {longest:,} entries; the most is {LONGEST_LIST:,}.")
        level = [value for holder in holders for value in holder]
    raise Refusal(TOO_DEEP)
