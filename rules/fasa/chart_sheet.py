"""Charts saved from a spreadsheet as CSV: tables one below another, each under a heading row that says what it is."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from typing import Any

from rules.core.names import fold, quoted, tidy
from rules.core.refusal import Refusal
from rules.fasa.charts import FACES, Charts, need_in, read_charts

MOST_ROWS = 2000
_DELIMITERS = ",;\t|"
_HEADINGS = {
    "range": r"range[^|]*(\|(chart )?[a-z])+",
    "chart": r"(firing )?chart[^|]*(\|[0-9]+)+",
    "damage": r"(damage|location)( chart| table)?( [a-z])?(\|location|(\|((side|shield) )?[1-6]){6})",
    "engineering": r"engineering\|effects?",
    "plasma": r"plasma[^|]*(\|[0-9]+)+",
    "cloak": r"cloak[^|]*\|moving\|still",
    "repair": r"repair[^|]*\|(need|roll)",
    "casualties": r"casualties[^|]*\|percent",
}


@dataclass
class _Row:
    number: int
    cells: list[str]

    def fault(self, text: str) -> Refusal:
        return Refusal(f"In the FASA charts, row {self.number}: {text}.")

    def whole(self, cell: str) -> int:
        if not re.fullmatch(r"[0-9]{1,4}([.,]0+)?", cell):
            raise self.fault(f"{quoted(cell)} should be a whole number")
        return int(re.split(r"[.,]", cell)[0])

    def need(self, cell: str) -> int:
        if re.search(r"[0-9]+[-./ ][^\W\d]{3}|[^\W\d]{3}[-./ ][0-9]|[0-9]+([-./])[0-9]+\1[0-9]+", cell):
            raise self.fault(f"the spreadsheet has turned a roll into the date {quoted(cell)}. Write 8 for 1-8")
        if (need := self.whole(str(need_in(cell)))) > FACES:
            raise self.fault(f"a d10 cannot need {need}")
        return need


@dataclass
class _Block:
    table: str
    heading: _Row
    rows: list[_Row] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return self.heading.cells[1:]

    def in_order(self) -> list[_Row]:
        """The rows, whose first cells must count from 1."""
        rows = sorted(self.rows, key=lambda row: row.whole(row.cells[0]))
        for n, row in enumerate(rows, 1):
            if row.whole(row.cells[0]) != n:
                raise row.fault(f"{row.cells[0]} comes where {n} should: one is missing, or is there twice")
        return rows

    def cells(self, row: _Row) -> list[str]:
        if len(row.cells) > len(self.heading.cells):
            raise row.fault(f"it has {len(row.cells)} cells, and its heading has {len(self.heading.cells)}")
        return row.cells[1:] + [""] * (len(self.heading.cells) - len(row.cells))

    def across(self, row: _Row) -> list[tuple[_Row, str]]:
        """A row's cells, under a heading that must count the ranges from 1."""
        if [self.heading.whole(cell) for cell in self.columns] != list(range(1, len(self.columns) + 1)):
            raise self.heading.fault("the ranges must count 1, 2, 3 and so on")
        return [(row, cell) for cell in self.cells(row)]


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    try:
        for number, cells in enumerate(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            line = [tidy(cell).lstrip("'") for cell in cells]
            while line and not line[-1]:
                line.pop()
            if line and not line[0].startswith("#"):
                yield _Row(number, line)
    except csv.Error:
        return


def _blocks(text: str, delimiter: str) -> list[_Block]:
    blocks: list[_Block] = []
    margin = 0
    for row in islice(_rows(text, delimiter), MOST_ROWS + 1):
        indent = next(n for n, cell in enumerate(row.cells) if cell)
        line = "|".join(map(fold, row.cells[indent:]))
        if table := next((table for table, pattern in _HEADINGS.items() if re.fullmatch(pattern, line)), None):
            margin = indent
            blocks.append(_Block(table, _Row(row.number, row.cells[margin:])))
        elif blocks and (len(row.cells) - indent > 1 or line.isdigit()):  # a lone cell is a title
            blocks[-1].rows.append(_Row(row.number, row.cells[min(margin, indent) :]))
    if sum(len(block.rows) + 1 for block in blocks) > MOST_ROWS:
        raise Refusal(f"Those FASA charts have over {MOST_ROWS} rows, which is the most.")
    return blocks


def _to_last(cells: Sequence[tuple[_Row, str]], read: Callable[[_Row, str], int]) -> list[int]:
    """Empty cells, dashes and noughts at the end are out of range."""
    cells = list(cells)
    while cells and not (cells[-1][1] and need_in(cells[-1][1]) not in (0, "0")):
        cells.pop()
    if gap := next((row for row, cell in cells if not cell), None):
        raise gap.fault("a cell is empty before the end of its chart. Write 0 if nothing hits there")
    return [read(row, cell) for row, cell in cells]


def _named(block: _Block) -> Iterator[tuple[str, str, Any]]:
    """The tables that have several charts, with each chart's name."""
    if block.table == "range":
        rows = block.in_order()
        for n, letter in enumerate(block.columns):
            yield "firing", letter[-1], _to_last([(row, block.cells(row)[n]) for row in rows], _Row.need)
    elif block.table == "damage":
        columns = [list(column) for column in zip(*map(block.cells, block.in_order()), strict=True)]
        sides = dict(zip((column[-1] for column in block.columns), columns, strict=True))
        named = re.search(r" (\w)$", block.heading.cells[0])
        yield "location", named[1] if named else "A", sides if len(columns) > 1 else columns[0]
    else:
        table, read = ("firing", _Row.need) if block.table == "chart" else ("plasma", _Row.whole)
        yield from ((table, row.cells[0], _to_last(block.across(row), read)) for row in block.rows)


def _whole_table(block: _Block) -> list[Any]:
    if block.table == "engineering":
        return [
            [cell for cell in row.cells[1:] if cell] if row.cells[2:] else block.cells(row)[0]
            for row in block.in_order()
        ]
    if block.table == "repair":
        return [row.need(block.cells(row)[0]) for row in block.in_order()]
    bands = [(row, row.whole(fold(row.cells[0]).rpartition("-")[2].strip()), block.cells(row)) for row in block.rows]
    if block.table == "cloak":
        return [{"up_to": top, "moving": row.need(cells[0]), "still": row.need(cells[1])} for row, top, cells in bands]
    return [{"up_to": top, "percent": cells[0].rstrip("% ").replace(",", ".")} for _, top, cells in bands]


def read_sheet(text: str) -> Charts | None:
    """None if the text has no heading row of ours."""
    blocks = max((_blocks(text, delimiter) for delimiter in _DELIMITERS), key=len)
    document: dict[str, Any] = {}
    for block in blocks:
        if not block.rows:
            raise block.heading.fault("this heading has no rows below it")
        if block.table in ("range", "chart", "damage", "plasma"):
            for table, name, chart in _named(block):
                if fold(name) in map(fold, document.setdefault(table, {})):
                    raise block.heading.fault(f"{quoted(name)} comes twice")
                document[table][name] = chart
        elif block.table in document:
            raise block.heading.fault(f"the {block.table} table comes twice")
        else:
            document[block.table] = _whole_table(block)
    return read_charts(document) if blocks else None
