"""Designs that were stored with unknown systems which are now played, and the ships that were built to them."""

import re
from collections import Counter
from contextlib import suppress

from rules.core.refusal import Refusal
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.system_text import read_item
from rules.fullthrust.design.systems import Edition, catalogue

_BUILDER_PART = re.compile(r"(\w+)( advanced| area| rack| short| long| er| twostage| class [0-9]+)*")


def now_played(design: FullThrustDesign) -> list[str]:
    """Its unknown systems that would work if its file were imported again."""
    return [] if design.builder_file else [name for name in design.unknown_systems if _is_played(name, design.edition)]


def _is_played(name: str, edition: Edition) -> bool:
    names = (part["name"] for spec in catalogue().values() for part in spec.builder)
    if edition is Edition.FLEET_BOOK and (part := _BUILDER_PART.fullmatch(name)) and part[1] in names:
        return True
    with suppress(Refusal):
        return read_item(name, edition)[1].known
    return False


def plays_more(earlier: FullThrustDesign, design: FullThrustDesign) -> bool:
    """Whether it is the same ship, at the same price, with more of its systems known."""

    def frame(each: FullThrustDesign) -> tuple[object, ...]:
        return each.edition, each.mass, each.points, each.rows, each.armour, each.thrust

    def beams(each: FullThrustDesign) -> Counter[str]:
        return Counter(system.type for system in each.systems if system.spec.beam)

    more_known = set(now_played(earlier)) - set(design.unknown_systems)
    return bool(more_known) and frame(earlier) == frame(design) and beams(earlier) <= beams(design)
