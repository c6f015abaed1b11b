"""Charts saved from a spreadsheet as CSV."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rules.core.names import fold, quoted
from rules.fasa.charts.charts import (
    FACES,
    LARGEST_SHIP,
    LONGEST_RANGE,
    MOST_PLASMA,
    MOST_STRESS,
    Charts,
    Damage,
    effects_in,
    need_in,
    read_charts,
)
from rules.fasa.charts.csv_blocks import Cell, CsvBlock, CsvRow, blocks_in

_DATE = r"[0-9]+[-./ ]+[^\W\d]{3}|[^\W\d]{3}[-./ ]+[0-9]+|[0-9]+([-./])[0-9]+\1[0-9]+( .*)?|[0-9]+/[0-9]+"
_EXPONENT = r"[0-9.,]+e[-+]?[0-9]+"


def _whole(cell: Cell, digits: str) -> int:
    """`digits` is the part of the cell that should be a number."""
    if re.fullmatch(_DATE, digits):
        raise cell.fault(f"{quoted(cell.text)} looks like a date. Format the cells as text, or write 8 for 1-8")
    if re.fullmatch(_EXPONENT, digits):
        raise cell.fault(f"{quoted(cell.text)} has an exponent. Format the cells as text, and write the number out")
    if not re.fullmatch(r"[0-9]{1,4}", digits):
        raise cell.fault(f"{quoted(cell.text)} should be a whole number" if digits else "a number is missing")
    return int(digits)


def _need(cell: Cell) -> int:
    if (need := _whole(cell, str(need_in(cell.text)))) > FACES:
        raise cell.fault(f"a d10 cannot need {need}")
    return need


def _plasma(cell: Cell) -> int:
    if (damage := _whole(cell, fold(cell.text))) > MOST_PLASMA:
        raise cell.fault(f"plasma does {MOST_PLASMA} damage at most, not {damage}")
    return damage


def _stress(cell: Cell) -> int:
    if (damage := _whole(cell, fold(cell.text).strip("-") or "0")) > MOST_STRESS:
        raise cell.fault(f"stress does {MOST_STRESS} damage at most, not {damage}")
    return damage


def _percent(cell: Cell) -> float:
    digits = fold(cell.text).rstrip("% ").replace(",", ".")
    if not re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,20}", digits) or float(digits) > 100:
        raise cell.fault(f"{quoted(cell.text)} should be a percentage from 0 to 100, such as 2.5")
    return float(digits)


def _span(cell: Cell, most: int) -> range:
    """A row's first cell: `6`, `6-8`, `up to 8` or `6+`."""
    text = fold(cell.text)
    if open_ended := re.fullmatch(r"([0-9]{1,4}) ?\+", text):
        return range(int(open_ended[1]), most + 1)
    band = re.fullmatch(r"([0-9]{1,4}) ?(?:-|to) ?([0-9]{1,4})", text)
    low, high = map(int, band.groups()) if band else [_whole(cell, text.removeprefix("up to "))] * 2
    if most == FACES:  # a d10 shows 0 for 10
        low, high = low or FACES, high or FACES
    if not low <= high <= most:
        raise cell.fault(f"{quoted(cell.text)} should be a number up to {most}, or a band such as 1-3")
    return range(low, high + 1)


def _in_order(block: CsvBlock, most: int) -> list[CsvRow]:
    """A row for each number from 1."""
    numbered = sorted(((n, row) for row in block.rows for n in _span(row.at(0), most)), key=lambda pair: pair[0])
    for wanted, (n, row) in enumerate(numbered, 1):
        if n != wanted:
            raise row.fault(f"{n} comes where {wanted} should: one is missing, or is there twice")
    return [row for _, row in numbered]


def _by_face(block: CsvBlock) -> list[CsvRow]:
    if len(rows := _in_order(block, FACES)) < FACES:
        raise block.heading.fault(f"this table needs the rolls 1 to {FACES}, and stops at {len(rows)}")
    return rows


def _to_last(cells: list[Cell], read: Callable[[Cell], int]) -> list[int]:
    """Empty cells, dashes and noughts at the end are out of range."""
    while cells and need_in(cells[-1].text) in (0, "0", ""):
        cells.pop()
    if gap := next((cell for cell in cells if not cell.text), None):
        raise gap.fault("a cell is empty before the end of its chart. Write 0 if nothing hits there")
    return [read(cell) for cell in cells]


def _by_range(block: CsvBlock) -> Iterator[tuple[CsvRow, str, list[Cell]]]:
    if not block.runs_across:
        rows = _in_order(block, LONGEST_RANGE)
        for n, name in enumerate(block.columns, 1):
            yield block.heading, name, [row.at(n) for row in rows]
        return
    ranges = [fold(cell).removeprefix("range ") for cell in block.columns]
    if ranges != [str(n) for n in range(1, len(ranges) + 1)]:
        raise block.heading.fault("the ranges must count 1, 2, 3 and so on")
    for row in block.rows:
        if row.cells[1:] == ranges:
            raise row.fault(f"{quoted(row.cells[0])} is no heading that Wardroom knows")
        yield row, row.cells[0], [row.at(n) for n in range(1, len(row.cells))]


def _entry(cell: Cell, read: Callable[[str], Any]) -> Any:
    try:
        return read(cell.text)
    except ValueError as error:
        raise cell.fault(f"the cell {error}" if cell.text else "the cell is empty") from None


def _locations(block: CsvBlock) -> Iterator[tuple[CsvRow, str, Any]]:
    """A column is a shield side, a whole chart, or the one list of a chart."""
    rows = _by_face(block)
    columns = [
        (name[-1], [_entry(row.at(n), Damage.parts_of) for row in rows]) for n, name in enumerate(block.columns, 1)
    ]
    lettered = r"(?:\b(?:damage|location|chart|table)s?[ :(\"'-]+|; (?=.$))([a-z])\b"
    letter = re.search(lettered, fold(f"{block.heading.cells[0]}; {block.title}"))
    if fold(block.columns[0]) == "location":
        yield block.heading, letter[1] if letter else "A", columns[0][1]
    elif columns[0][0].isdigit():
        yield block.heading, letter[1] if letter else "A", dict(columns)
    else:
        yield from ((block.heading, name, column) for name, column in columns)


def _named(block: CsvBlock) -> Iterator[tuple[CsvRow, str, Any]]:
    """The charts of a table that has several, each with the row that names it."""
    if block.table == "location":
        yield from _locations(block)
        return
    for row, name, cells in _by_range(block):
        if block.table == "stress":
            chart = [_stress(cell) for cell in cells[: max((n for n, c in enumerate(cells, 1) if c.text), default=0)]]
        else:
            chart = _to_last(cells, _need if block.table == "firing" else _plasma)
        if not chart:
            raise row.fault(f"{quoted(name)} has no numbers")
        if block.table != "plasma" and not re.fullmatch(r"((firing )?chart )?[a-z]", fold(name)):
            raise row.fault(f"a {block.table} chart is named by one letter, not {quoted(name)}")
        yield row, name if block.table == "plasma" else name[-1], chart


def _whole_table(block: CsvBlock) -> list[Any]:
    if block.table == "engineering":
        return [_entry(row.at(1), effects_in) for row in _by_face(block)]
    if block.table == "repair":
        return [_need(row.at(1)) for row in _in_order(block, LONGEST_RANGE)]
    if block.table == "cloak":
        moving, still = (1, 2) if fold(block.columns[0]) == "moving" else (2, 1)
        return [
            {
                "up_to": _span(row.at(0), LONGEST_RANGE).stop - 1,
                "moving": _need(row.at(moving)),
                "still": _need(row.at(still)),
            }
            for row in block.rows
        ]
    return [{"up_to": _span(row.at(0), LARGEST_SHIP).stop - 1, "percent": _percent(row.at(1))} for row in block.rows]


def read_sheet(text: str) -> Charts | None:
    """None if the text has no heading row of ours."""
    document: dict[str, Any] = {}
    for block in blocks_in(text):
        if not block.rows:
            raise block.heading.fault("this heading has no rows below it")
        if block.table in ("firing", "location", "plasma", "stress"):
            for row, name, chart in _named(block):
                if fold(name) in map(fold, document.setdefault(block.table, {})):
                    raise row.fault(f"the {block.table} chart {quoted(name)} comes twice")
                document[block.table][name] = chart
        elif block.table in document:
            raise block.heading.fault(f"the {block.table} table comes twice")
        else:
            document[block.table] = _whole_table(block)
    return read_charts(document) if document else None
