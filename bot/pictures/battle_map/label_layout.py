"""Where the labels go: clear of each other and of every ship, and inside the picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from math import dist
from operator import or_

from bot.pictures.battle_map.fire import arrows, outlines
from bot.pictures.battle_map.free_space import FreeSpace
from bot.pictures.battle_map.grid import clear_of_numbers
from bot.pictures.battle_map.labels import HEIGHT, Label, name_of, shortened, tag_of, width_of
from bot.pictures.battle_map.order_preview import courses
from bot.pictures.battle_map.ship_markers import ShipMarker, markers_of
from bot.pictures.battle_map.terrain import in_view
from bot.pictures.battle_map.tokens import RADIUS, token_markers
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import Box, Point, towards
from bot.pictures.zones import names
from rules.battle.maps.map_view import MapShip, MapView, Token

CLEARANCE = 3
NEAR = 26
"""How far a label will stand off to spare a heading, a plotted course or a leader line."""
SQUADRON = 16
"""With no more ships than this, a name is worth a longer leader line."""
MOST_NAMED = 60


def lay_out(map_view: MapView, frame: Viewport) -> list[Label]:
    """Every ship gets its tag first, so that a name takes only room that no other ship needs."""
    hulls = markers_of(map_view.marks, frame)
    layout = _Layout(clear_of_numbers(frame))
    for hull in hulls:
        layout.keep_off(hull)
    tokens = token_markers(map_view.tokens, hulls, frame)
    for counter in tokens:
        layout.keep_off_box(counter.box)
    for course in courses(map_view, frame):
        layout.keep_off(course.ghost)
        layout.spare(course.path)
    for outline in outlines(map_view, frame):
        layout.spare_box(outline.box)
    # In a fleet, it matters more that a label stays by its ship.
    for arrow in arrows(map_view) if len(hulls) <= SQUADRON else ():
        layout.spare([frame.pixel(arrow.start), frame.pixel(arrow.end)])
    bodies = list(in_view(map_view.bodies, frame))
    for _, at, radius in bodies:
        layout.spare_box(Box.around(at, 2 * radius))

    # The middle of a melee goes first, while there are still ways out of it.
    ships = sorted(zip(map_view.marks, hulls, strict=True), key=lambda ship: -_crowding(ship[1], hulls))
    tags = [tag for mark, hull in ships if (tag := layout.place(tag_of(mark), hull.at, hull.radius, mark))]
    notes = [
        label
        for each in tokens
        if (text := shortened(each.token.label)) and (label := layout.place(text, each.at, RADIUS, None, each.token))
    ]
    places = [label for body, at, radius in bodies if (label := layout.place(shortened(body.name), at, radius, None))]
    zones = names(map_view.zones, frame.pixel, frame.box, [body.name for body in map_view.bodies])
    places += [label for name, at in zones if (label := layout.place(shortened(name), at, 6, None))]
    if len(hulls) <= MOST_NAMED:
        few = len(hulls) <= SQUADRON
        tags = [layout.named(tag, hulls, few) for tag in reversed(tags)]
    return [*tags, *notes, *places]


def _crowding(hull: ShipMarker, hulls: Sequence[ShipMarker]) -> float:
    return sum(1 / (30 + dist(hull.at, other.at)) for other in hulls)


class _Layout:
    def __init__(self, within: Box) -> None:
        self._room = FreeSpace(within)
        self._taken = 0
        self._spared = 0
        """What a label covers only when it must."""
        self._leaders: dict[Box, int] = {}
        self._all_leaders = 0

    def keep_off(self, hull: ShipMarker) -> None:
        self.keep_off_box(hull.box)
        self.spare([hull.at, towards(hull.at, hull.course, hull.arrow_reach)])

    def keep_off_box(self, box: Box) -> None:
        self._taken |= self._room.under(box.inset(-CLEARANCE))

    def spare(self, path: Sequence[Point]) -> None:
        for start, end in pairwise(path):
            self._spared |= self._room.along(start, end)

    def spare_box(self, box: Box) -> None:
        self._spared |= self._room.under(box)

    def place(
        self, text: str, anchor: Point, radius: float, mark: MapShip | None, token: Token | None = None
    ) -> Label | None:
        """None only when the picture has no room left at all."""
        width = width_of(text, mark, token)
        box = self._room.nearest(anchor, width, HEIGHT, self._taken)
        if box is None:
            return None
        label = Label(text, box, anchor, radius, mark, token)
        if self._room.under(box) & (busy := self._busy()):
            tidier = self._room.nearest(anchor, width, HEIGHT, busy, max(label.gap, radius) + NEAR)
            label = replace(label, box=tidier or box)
        return self._take(label)

    def named(self, tag: Label, hulls: Sequence[ShipMarker], few: bool) -> Label:
        """The ship's name in place of its tag, if that fits close by."""
        assert tag.mark
        if not few and sum(dist(hull.at, tag.anchor) < 3 * HEIGHT for hull in hulls) > 1:
            return tag
        self._taken &= ~self._room.under(tag.box)
        del self._leaders[tag.box]
        self._all_leaders = reduce(or_, self._leaders.values(), 0)
        name = name_of(tag.mark)
        reach = tag.radius + (4 * NEAR if few else NEAR / 2)
        box = self._room.nearest(tag.anchor, width_of(name, tag.mark), HEIGHT, self._busy(), reach)
        return self._take(replace(tag, text=name, box=box) if box else tag)

    def _busy(self) -> int:
        return self._taken | self._spared | self._all_leaders

    def _take(self, label: Label) -> Label:
        self._taken |= self._room.under(label.box)
        self._leaders[label.box] = self._room.along(label.anchor, label.foot)
        self._all_leaders |= self._leaders[label.box]
        return label
