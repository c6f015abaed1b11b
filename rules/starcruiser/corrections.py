"""What an umpire may set on a ship in a refereed battle. The value is told only to the ship's side."""

import re

from rules.battle.maps.hexes import COURSES, Hex
from rules.battle.setup import FARTHEST, FASTEST
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.names import fold, keyword, quoted, whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.starcruiser.combat.carriers import carry
from rules.starcruiser.crew_quality import BEST_CQ, flight_size
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.events import SealedValueSet
from rules.starcruiser.records import POWER, HexPosition, Remote, RemoteMission
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import fixtures_of

FIELDS = ("hex", "course", "speed", "knocked-out", "fired", "flights", "flight", "launched")
LARGEST_FLIGHT = flight_size(BEST_CQ, generous=True)


def correct(draft: Draft, ship: Ship, field: str, typed: str) -> None:
    position, design = draft.find(HexPosition, ship.id), draft.get(StarCruiserShip, ship.id).design
    if position is None:
        raise Refusal(f"The bot keeps `{field}` only in a refereed battle, and {ship.name} is not in one.")
    words = [] if fold(typed) == "none" else re.split(r"[\s,]+", typed.strip(" ()"))
    if field == "hex":
        if len(words) != 2:
            raise Refusal(f"A hex is two numbers, such as `4, -2`, not {quoted(typed)}.")
        draft.update(position, at=_hex(words), trail=(), aboard=None)
        carry(draft, ship)
    elif field == "course":
        draft.update(position, course=int(keyword(typed, map(str, COURSES), "hexside")))
        carry(draft, ship)
    elif field == "speed":
        draft.update(position, speed=whole_number(typed, field, 0, FASTEST))
    elif field == "knocked-out":
        systems = [POWER, *fixtures_of(design)]
        draft.update(position, lost=tuple(dict.fromkeys(keyword(word, systems, "system") for word in words)))
    elif field == "fired":
        draft.update(position, fired=tuple(dict.fromkeys(keyword(word, design.guns, "gun") for word in words)))
    elif field == "flight":
        draft.put(_with_flight(position, design, words))
    elif field == "flights":
        _keep_only(draft, ship, position, words)
    else:
        launched = [keyword(word, (type.name for type in design.ordnance), "ordnance") for word in words]
        if any(launched.count(type.name) > type.count for type in design.ordnance):
            raise Refusal(f"That is more than {ship.name} carries.")
        draft.update(position, launched=tuple(launched))
    draft.emit(SealedValueSet(audience=Audience(sides=(ship.side,)), ship=ship.ref, field=field, typed=typed))


def _keep_only(draft: Draft, ship: Ship, position: HexPosition, words: list[str]) -> None:
    kept = {word.upper() for word in words}
    if not all(re.fullmatch("[MD][0-9]+", tag) for tag in kept):
        raise Refusal(f"Name those that stay, such as `M1 D1`, or say `none`, not {quoted(' '.join(words))}.")
    strangers = kept - {remote.tag for remote in position.remotes}
    # An umpire who fights against the ship must not learn what it has out.
    if strangers and draft.side_of(draft.author.id) in (None, ship.side):
        raise Refusal(f"{ship.name} has no {min(strangers)} out. `/umpire peek` shows what it has.")
    draft.update(position, remotes=tuple(remote for remote in position.remotes if remote.tag in kept))


def _with_flight(position: HexPosition, design: StarCruiserDesign, words: list[str]) -> HexPosition:
    """One that is already out keeps its motion and its mission."""
    if len(words) != 5 or not re.fullmatch("[MD][0-9]{1,2}", tag := words[0].upper()):
        raise Refusal("A flight is its tag, number, type and hex, such as `M1 2 Dart 4, -2`.")
    type = design.carried(keyword(words[2], (type.name for type in design.ordnance), "ordnance"))
    number, at = whole_number(words[1], "the number", 1, min(type.count, LARGEST_FLIGHT)), _hex(words[3:])
    if old := position.remote(tag):
        return position.with_remote(tag, old.replace(type=type.name, count=number, at=at, trail=()))
    new = Remote(
        tag=tag, type=type.name, count=number, at=at, course=position.course, speed=None, mission=RemoteMission(goal=at)
    )
    return position.replace(remotes=(*position.remotes, new))


def _hex(words: list[str]) -> Hex:
    x, y = (whole_number(word, "hex", -FARTHEST, FARTHEST) for word in words)
    return x, y
