"""A place on the table, named from a ship: `Kethra ahead 6 left 3`."""

import re
from dataclasses import dataclass, replace
from math import hypot

from rules.battle.maps.map_view import Point
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fullthrust.table.geometry import ahead
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position

FURTHEST = 99
USUAL = 6
"""MU, for `ahead of` a ship with no number."""
_AXES = (("ahead", "astern"), ("starboard", "port"), ("right", "left"), ("up", "down"))
_WAYS = {word: (axis[0], sign) for axis in _AXES for word, sign in zip(axis, (1, -1), strict=True)}
_WAY = "|".join(_WAYS)
_PART = rf"now|halfway|(?:{_WAY}) [0-9]{{1,9}}"
_AFTER = re.compile(rf"(?: (?:{_PART})){{1,8}}$")
_BEFORE = re.compile(r"(?:([0-9]{1,9}) ?(?:mu )?)?(?:to )?(ahead|astern|port|starboard|left|right) of (.+)")
_BETWEEN = re.compile(r"(?:halfway to|between us and) (.+)")


@dataclass(frozen=True)
class Spot:
    """It starts from where the ship will be if it holds on, from where it is `now`, or `halfway` to it from ours."""

    start: str = ""
    ahead: int = 0
    starboard: int = 0
    """Both by the ship's course."""
    right: int = 0
    up: int = 0
    """Both as the map shows them."""

    @classmethod
    def read(cls, text: str) -> "Spot":
        if not re.fullmatch(rf"(?:(?:{_PART})(?: |$))*", text):
            raise Refusal("A place reads like `Kethra ahead 6 left 3`.")
        spot = cls()
        for word, number in re.findall(r"([a-z]+) ?([0-9]*)", text):
            if not number and spot.start not in ("", word):
                raise Refusal("A place starts from `now` or from `halfway`, not both.")
            spot = spot.moved(word, int(number)) if number else replace(spot, start=word)
        if any(abs(getattr(spot, axis)) > FURTHEST for axis, _ in _AXES):
            raise Refusal(f"A place is {FURTHEST} MU at most from its ship, each way.")
        return spot

    def moved(self, way: str, distance: int) -> "Spot":
        axis, sign = _WAYS[way]
        return replace(self, **{axis: getattr(self, axis) + sign * distance})

    def is_within(self, reach: float) -> bool:
        """Whether it is surely that near to where its ship will be."""
        return not self.start and hypot(self.ahead, self.starboard) + hypot(self.right, self.up) <= reach

    def __str__(self) -> str:
        steps = (f"{axis[by < 0]} {abs(by)}" for axis in _AXES if (by := getattr(self, axis[0])))
        return " ".join(filter(None, (self.start, *steps)))

    def point(self, campaign: Campaign, ours: Point, there: Position, moved: bool = False) -> Point:
        """`ours` is where the placing ship is. Once ships have `moved`, there is no need to guess."""
        at = there.at if moved else holding_on(campaign, there)
        if self.start == "now":
            at = there.trail[0] if moved and there.trail else there.at
        elif self.start == "halfway":
            at = (at[0] + ours[0]) / 2, (at[1] + ours[1]) / 2
        x, y = ahead(ahead(at, there.course, self.ahead), there.course + 3, self.starboard)
        return x + self.right, y + self.up


def ship_and_spot(text: str) -> tuple[str, Spot]:
    """The name in a typed place, and the rest."""
    after = _AFTER.search(text)
    name, words = (text[: after.start()], after[0].strip()) if after else (text, "")
    if before := _BEFORE.fullmatch(name):
        name, words = before[3], f"{before[2]} {before[1] or USUAL} {words}"
    elif between := _BETWEEN.fullmatch(name):
        name, words = between[1], f"halfway {words}"
    return re.sub(r"^(?:by|near) ", "", name), Spot.read(words.strip())
