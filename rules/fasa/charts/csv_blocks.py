"""Finding the tables in a spreadsheet's CSV: one below another, each under a heading row that says what it is."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice, zip_longest
from string import ascii_uppercase

from rules.core.names import fold, quoted, tidy
from rules.core.refusal import Refusal

MOST_ROWS = 2000
_DELIMITERS = ",;\t|"
_REST = r"[^|]*"
_RANGE = rf"(range|hex|distance){_REST}"
_DIE = rf"(roll|die|dice|1?d10){_REST}"
_KEY_COLUMN = rf"{_RANGE}|{_DIE}|cloak|repair|engineering|casualties|chart"
_LETTERS = r"(\|((firing |damage )?chart )?[a-z])+"
_COUNTING = r"\|(range )?1\|(range )?2(\|(range )?[0-9]+)*"
_SIDES = r"(\|(shield ?)?(side ?)?#?[1-6]){6}"
_HEADINGS = {
    "cloak": rf"(cloak{_REST}|{_RANGE})\|(moving\|(still|stationary)|(still|stationary)\|moving)",
    "engineering": rf"engineering{_REST}\|(effects?|results?)|{_DIE}\|effects?",
    "repair": rf"(repair|box){_REST}\|(need|roll){_REST}",
    "casualties": rf"(casualt|superstructure){_REST}\|(percent|%){_REST}",
    "location": rf"((damage|location){_REST}|{_DIE})(\|location|{_SIDES}|{_LETTERS})",
    "plasma": rf"plasma{_REST}({_COUNTING}|(\|[^|]*[a-z][^|]*)+)",
    "stress": rf"(stress|speed){_REST}({_LETTERS}|{_COUNTING})",
    "firing": rf"({_RANGE}|(firing|chart){_REST})({_LETTERS}|{_COUNTING})|\|[a-z]{_LETTERS}",
}
_COLUMN = (
    r"((firing |damage )?chart )?[a-z]|(range |(shield ?)?(side ?)?#?)[0-9]+"
    r"|location|effects?|results?|moving|still|stationary|(need|roll|percent|%).*"
)
_NOTES = r"(notes?|comments?|remarks?)"
_COMMENT = r"#(?!N/A$|[A-Z/0]+[!?]$)"
"""A spreadsheet's error, such as `#REF!`, is no comment."""
_FIGURE = r"[0-9]{1,3}( ?- ?[0-9]{1,3})?"


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    """Counted from 0."""
    text: str

    def fault(self, text: str) -> Refusal:
        return Refusal(f"In the FASA charts, row {self.row}, column {_lettered(self.column)}: {text}.")


def _lettered(column: int) -> str:
    more, last = divmod(column, len(ascii_uppercase))
    return (_lettered(more - 1) if more else "") + ascii_uppercase[last]


@dataclass
class CsvRow:
    number: int
    cells: list[str]
    places: list[int] | None = None
    """The columns of the sheet that its cells were cut from."""

    def at(self, n: int) -> Cell:
        return Cell(self.number, self.places[n] if self.places else n, self.cells[n])

    def fault(self, text: str) -> Refusal:
        return Refusal(f"In the FASA charts, row {self.number}: {text}.")

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def figures(self) -> int:
        return sum(bool(re.fullmatch(_FIGURE, fold(cell))) for cell in self.cells)


@dataclass
class CsvBlock:
    """Its rows are cut to the heading's columns."""

    table: str
    heading: CsvRow
    places: list[int]
    title: str
    rows: list[CsvRow] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return self.heading.cells[1:]

    @property
    def runs_across(self) -> bool:
        """Whether the ranges are in the heading, with a row for each chart."""
        return bool(re.fullmatch(_COUNTING, "".join(f"|{fold(cell)}" for cell in self.columns)))

    def take(self, row: CsvRow, notes: list[int]) -> None:
        cells = [row.cells[n] if n < len(row.cells) else "" for n in self.places]
        if not self.runs_across and re.fullmatch(r"\D+", cells[0]):
            raise row.fault(f"{quoted(cells[0])} is not a number, and this row is no heading that Wardroom knows")
        if stray := [row.at(n) for n, cell in enumerate(row.cells) if cell and n not in (*self.places, *notes)]:
            raise stray[0].fault(
                f"{quoted(stray[0].text)} is under no column of the heading in row {self.heading.number}"
            )
        if any(cells):
            self.rows.append(CsvRow(row.number, cells, self.places))


def _cell(text: str) -> str:
    """Without the marks that keep `1-8` from becoming a date, or the decimals of a whole number."""
    return re.sub(r"""^'|^="(.*)"$|^([0-9]+)[.,]00?$""", r"\1\2", tidy(text))


def _rows(text: str, delimiter: str) -> Iterator[CsvRow]:
    for number, cells in enumerate(csv.reader(StringIO(text, None), delimiter=delimiter, skipinitialspace=True), 1):
        row = CsvRow(number, [_cell(cell) for cell in cells])
        if any(re.search(rf"\n\w*{re.escape(delimiter)}\S", cell) for cell in cells):
            raise row.fault("a quotation mark is never closed")
        if row.filled and not re.match(_COMMENT, row.filled[0]):
            yield row


def _notes(heading: CsvRow) -> list[int]:
    return [n for n, cell in enumerate(heading.cells) if re.fullmatch(_NOTES, fold(cell))]


def _orders(row: CsvRow, places: list[int]) -> Iterator[list[int]]:
    """The columns with their key first: as they stand, after an empty corner, or with a later one moved up."""
    yield places
    if places[0]:
        yield [places[0] - 1, *places]
    if key := next((n for n in places[1:] if re.fullmatch(_KEY_COLUMN, fold(row.cells[n]))), None):
        yield [key, *(n for n in places if n != key)]


def _opened_by(row: CsvRow, title: str = "") -> CsvBlock | None:
    notes = _notes(row)
    places = [n for n, cell in enumerate(row.cells) if cell and n not in notes]
    if len(places) < 2:
        return None
    for columns in _orders(row, places):
        cells = [row.cells[n] for n in columns]
        line = "|".join(fold(cell).replace("|", " ") for cell in cells)
        if "plasma" in fold(title):
            line = re.sub(rf"^{_RANGE}", "plasma", line)
        if table := next((table for table, pattern in _HEADINGS.items() if re.fullmatch(pattern, line)), None):
            return CsvBlock(table, CsvRow(row.number, cells, columns), columns, title)
    return None


def _odd_column(row: CsvRow) -> Refusal | None:
    """The fault of a row that would be a heading but for a column or two."""
    _, *places = [n for n, cell in enumerate(row.cells) if cell]
    odd = [n for n in places if not re.fullmatch(f"{_COLUMN}|{_NOTES}", fold(row.cells[n]))]
    if not (odd and _opened_by(CsvRow(row.number, ["" if n in odd else cell for n, cell in enumerate(row.cells)]))):
        return None
    cell = row.at(odd[0])
    return cell.fault(f"{quoted(cell.text)} is no column that this table has. Delete the column, or head it `Notes`")


def _headings(text: str, delimiter: str) -> int:
    found = 0
    try:
        for row in islice(_rows(text, delimiter), MOST_ROWS):
            found += bool(_opened_by(row) or _odd_column(row))
    except (csv.Error, Refusal):
        pass  # if this proves to be the delimiter, the fault is met again
    return found


def blocks_in(text: str) -> list[CsvBlock]:
    """Empty if the text has no heading row of ours."""
    found, delimiter = max((_headings(text, delimiter), delimiter) for delimiter in _DELIMITERS)
    try:
        rows = list(islice(_rows(text, delimiter), MOST_ROWS + 1)) if found else []
    except csv.Error:
        raise Refusal("Those FASA charts have a cell that is too long to read.") from None
    if len(rows) > MOST_ROWS:
        raise Refusal(f"Those FASA charts have over {MOST_ROWS} rows, which is the most.")
    return _grouped(rows)


def _grouped(rows: list[CsvRow]) -> list[CsvBlock]:
    blocks: list[CsvBlock] = []
    notes: list[int] = []
    above: list[CsvRow] = []
    title = ""
    for row, below in zip_longest(rows, rows[1:]):
        if block := _opened_by(row, title):
            notes, title = _notes(row), ""
            if not (blocks and _continues(blocks[-1], block)):
                blocks.append(block)
        elif len(row.filled) == 1 and not row.figures:
            title = row.filled[0]
        elif below and len(below.filled) > 1 and not _opened_by(below) and (fault := _odd_column(row)):
            raise fault
        elif blocks:
            blocks[-1].take(row, notes)
            title = ""
        else:
            above += [row] * row.figures
            title = " ".join(row.filled)
    if len(above) > 2:  # more than a title's date or edition
        raise above[0].fault("this table has no heading that Wardroom knows")
    return blocks


def _continues(block: CsvBlock, following: CsvBlock) -> bool:
    """A heading is repeated at the top of each printed page."""
    same = (block.heading.cells, block.places) == (following.heading.cells, following.places)
    return same and following.title in ("", block.title)
