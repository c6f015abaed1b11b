"""What an umpire may set on a ship in a refereed battle. The value is told only to the ship's side."""

import re

from rules.battle.battlefield import FARTHEST, FASTEST
from rules.core.draft import Draft
from rules.core.names import fold, keyword, quoted, whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.starcruiser.cruiser import Cruiser
from rules.starcruiser.hexes import COURSES
from rules.starcruiser.referee.craft import fixtures_of
from rules.starcruiser.referee.records import POWER, Bridge

FIELDS = ("hex", "course", "speed", "knocked-out", "flights", "launched")


def overrule(draft: Draft, ship: Ship, field: str, typed: str) -> str:
    bridge, design = draft.find(Bridge, ship.id), draft.get(Cruiser, ship.id).design
    if bridge is None:
        raise Refusal(f"The bot keeps `{field}` only in a refereed battle, and {ship.name} is not in one.")
    words = [] if fold(typed) == "none" else re.split(r"[\s,]+", typed.strip(" ()"))
    if field == "hex":
        if len(words) != 2:
            raise Refusal(f"A hex is two numbers, such as `4, -2`, not {quoted(typed)}.")
        draft.update(bridge, at=tuple(whole_number(word, field, -FARTHEST, FARTHEST) for word in words), trail=())
    elif field == "course":
        draft.update(bridge, course=int(keyword(typed, map(str, COURSES), "hexside")))
    elif field == "speed":
        draft.update(bridge, speed=whole_number(typed, field, 0, FASTEST))
    elif field == "knocked-out":
        systems = [POWER, *fixtures_of(design)]
        draft.update(bridge, lost=tuple(dict.fromkeys(keyword(word, systems, "system") for word in words)))
    elif field == "flights":
        kept = {word.upper() for word in words}
        if not all(re.fullmatch("[MD][0-9]+", tag) for tag in kept):
            raise Refusal(f"Name those that stay, such as `M1 D1`, or say `none`, not {quoted(typed)}.")
        draft.update(bridge, remotes=tuple(remote for remote in bridge.remotes if remote.tag in kept))
    else:
        launched = [keyword(word, (type.name for type in design.ordnance), "ordnance") for word in words]
        if any(launched.count(type.name) > type.count for type in design.ordnance):
            raise Refusal(f"That is more than {ship.name} carries.")
        draft.update(bridge, launched=tuple(launched))
    draft.tell(f"The umpire sets the {field} of {ship.name} to {quoted(typed)}.", ship.ref, side=ship.side)
    return "as its own side has been told"
