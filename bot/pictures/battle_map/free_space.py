"""Finds the free space nearest to a point.

The picture is a grid of cells, and a set of cells is the bits of one integer, row after row. A few
shifts then test every position of a label at once, so a place is found whenever there is one.
"""

from collections.abc import Iterator
from math import ceil, dist, floor, hypot, inf

from bot.pictures.battle_map.brush import between
from bot.pictures.canvas import Box, Point

CELL = 4
_CLOSE_BY = 48
Cells = int


def _outwards(middle: float, first: int, last: int) -> Iterator[int]:
    """The rows from first to last, those nearest the middle first."""
    above, below = min(last, floor(middle)), max(first, floor(middle) + 1)
    while above >= first or below <= last:
        if below > last or (above >= first and middle - above <= below - middle):
            yield above
            above -= 1
        else:
            yield below
            below += 1


class FreeSpace:
    def __init__(self, within: Box) -> None:
        self._left, self._top = within.left, within.top
        self._columns, self._rows = int(within.width // CELL), int(within.height // CELL)
        # A spare column, which is never free, keeps a label from running on into the next row.
        self._stride = self._columns + 1
        self._first_column = sum(1 << row * self._stride for row in range(self._rows))
        self._all = self.under(within)

    def under(self, box: Box) -> Cells:
        """Every cell that it touches."""
        left = max(0, floor((box.left - self._left) / CELL))
        right = min(self._columns, ceil((box.right - self._left) / CELL))
        top = max(0, floor((box.top - self._top) / CELL))
        bottom = min(self._rows, ceil((box.bottom - self._top) / CELL))
        if left >= right or top >= bottom:
            return 0
        column = self._first_column >> (self._rows - (bottom - top)) * self._stride
        return ((column << right) - (column << left)) << top * self._stride

    def along(self, start: Point, end: Point) -> Cells:
        steps = max(1, ceil(dist(start, end) / (3 * CELL)))
        cells = 0
        for step in range(steps + 1):
            cells |= self.under(Box.around(between(start, end, step / steps), CELL))
        return cells

    def nearest(self, point: Point, width: float, height: float, taken: Cells, reach: float = inf) -> Box | None:
        """The closest free box of this size whose edge is within reach of the point."""
        # No box costs less than its gap, so none further off can beat a cheap one that is close by.
        box, cost = self._cheapest(point, width, height, taken, min(reach, _CLOSE_BY))
        return box if cost <= _CLOSE_BY or reach <= _CLOSE_BY else self._cheapest(point, width, height, taken, reach)[0]

    def _cheapest(
        self, point: Point, width: float, height: float, taken: Cells, reach: float
    ) -> tuple[Box | None, float]:
        # These are where the corner would be if the box were centred on the point.
        x, y = point[0] - self._left - width / 2, point[1] - self._top - height / 2
        columns, rows = ceil(width / CELL), ceil(height / CELL)
        # Only the rows within reach are searched.
        span = min(reach + height / 2, abs(y) + self._rows * CELL)
        first, last = max(0, floor((y - span) / CELL)), min(self._rows - 1, ceil((y + span) / CELL))
        if first > last:
            return None, inf
        band = (1 << (last - first + rows) * self._stride) - 1
        everywhere, taken = ((cells >> first * self._stride) & band for cells in (self._all, taken))
        corners = self._corners(everywhere & ~taken, columns, rows)
        best, least = None, inf
        middle = max(0, min(self._columns, round(x / CELL)))
        for row in _outwards(y / CELL, first, last):
            dy = abs(row * CELL - y)
            rise = max(0, dy - height / 2)
            if rise > least or rise > reach:
                break
            for column in self._either_side(corners, row - first, middle):
                dx = abs(column * CELL - x)
                gap = hypot(max(0, dx - width / 2), rise)
                # Of places about as near, one that is level with the point or centred on it reads best.
                if gap <= reach and gap < least and (cost := gap + 0.3 * min(dx, dy)) < least:
                    best, least = Box(self._left + column * CELL, self._top + row * CELL, width, height), cost
        return best, least

    def _corners(self, free: Cells, columns: int, rows: int) -> Cells:
        """The cells that are the top left of a free block of this size."""
        for wanted, unit in ((columns, 1), (rows, self._stride)):
            run = 1
            while run < wanted:
                step = min(run, wanted - run)
                free &= free >> step * unit
                run += step
        return free

    def _either_side(self, cells: Cells, row: int, column: int) -> list[int]:
        """The nearest of a row's cells to the left of this column, and to the right."""
        line = (cells >> row * self._stride) & ((1 << self._columns) - 1)
        found = []
        if before := line & ((1 << column) - 1):
            found.append(before.bit_length() - 1)
        if after := line >> column:
            found.append(column + (after & -after).bit_length() - 1)
        return found
