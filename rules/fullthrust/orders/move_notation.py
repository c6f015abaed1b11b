"""Reading a move, in the book's notation or in plain words."""

import re

from rules.battle.orders.entry import Misread
from rules.battle.orders.plain_words import FASTER, FULL_SPEED, PORT, SLOWER, STARBOARD, STOP, TURN, in_digits
from rules.battle.orders.plain_words import HOLD as HOLD_WORDS
from rules.core.refusal import Refusal
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.orders.vector_notation import says_stop, with_thrusts
from rules.fullthrust.table.geometry import FULL_CIRCLE
from rules.fullthrust.table.movement import HOLD, Move, Movement
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.vector_movement import VectorMovement, as_vector, burn_of, push_of, rotation_of

_N = "[0-9]{1,3}(?![0-9])"
_WAY = rf"(?:to )?(?:the )?(?P<way>{PORT}|l|{STARBOARD}|r)(?![a-z])"
_POINTS = r"(?: ?(?:points?|pts?))?"
_SPEED = r"(?:speed|velocity|vel|v)"
_PARTS = [
    re.compile(rf"(?:{part})(?:[ ,/&]|and |then )*")
    for part in (
        rf"(?:{TURN} )?hard (?:{TURN} )?(?:a-?)?{_WAY}(?! ?[0-9])(?P<hard>)",
        rf"(?:{TURN} )?{_WAY}(?: turn)?(?: by)? ?(?P<points>{_N}){_POINTS}",
        rf"(?:{TURN} )?(?P<points>{_N}){_POINTS} ?{_WAY}",
        rf"(?:{TURN} to (?:course |heading )?|(?:set |new )?(?:course|heading) (?:to )?)(?P<course>{_N})(?: o'?clock)?",
        rf"(?:(?:{_SPEED}|thrust|{FASTER}) ?)?(?P<change>[+-] ?{_N})(?: (?:speed|thrust)(?! ?[0-9]))?",
        rf"{FASTER}(?: by)? ?(?P<change>{_N})",
        rf"{SLOWER}(?: by)? ?-?(?P<slower>{_N})",
        rf"(?:(?:{FASTER}|{SLOWER}) to (?:{_SPEED} )?|(?:set |new )?{_SPEED}(?: to)? ?)(?P<speed>{_N})",
        rf"{FULL_SPEED}(?P<full>)",
        rf"{STOP}(?P<stop>)",
        r"(?P<roll>roll)(?: over| back| ship)?",
        rf"(?:{TURN} )?{_WAY}",
        r"(?P<held>(?:hold|keep|maintain|same) (?:course|heading|speed|velocity)(?! ?[0-9])|straight(?: on| ahead)?)",
    )
]
_VELOCITIES = re.compile(
    r"(?:(?P<old>[0-9]{1,4}) ?(?=[+-]|(?:p|port|s|stbd|starboard) ?[0-9]))?(?P<move>.+?)"
    r"(?: ?[:=] ?(?P<new>[0-9]{1,4}))?"
)
_LONGEST = 120
_DASH = re.compile(
    rf"(\b(?:{FASTER}|{SLOWER})|^(?:(?:{TURN} )?(?:{PORT}|{STARBOARD})(?<!\b.)|course|heading)) ?- (?=[0-9])"
)
"""After these words it is punctuation, and no minus."""
_HELD = {"turn": "course|heading|straight|no turn", "change": "speed|velocity"}


def with_move(order: FullThrustOrder, text: str, name: str, helm: Movement, here: Position) -> FullThrustOrder | None:
    """The order with this move added to its own, since `P2; +4` is one move. None if the text is no move."""
    text, so_far = _tidied(text), order.move or HOLD
    thrusts = with_thrusts(so_far, text, helm, here.facing)
    if not isinstance(helm, VectorMovement):
        if moved := _with_cinematic_move(order, text, name, helm, here.facing):
            return moved
        return order.replace(move=_in_orbit(thrusts) if here.vector else thrusts) if thrusts else None
    if says_stop(text):
        thrusts = so_far.replace(steps=(*so_far.steps, *helm.steer(here.motion, 0, -here.velocity).steps))
    if thrusts:
        return order.replace(move=thrusts)
    moved = _with_cinematic_move(order, text, name, helm, here.facing)
    if moved and moved.move and (moved.move.turn or moved.move.change):
        raise Misread(f"{name} {helm.why_not(moved.move)}.", order.replace(move=as_vector(moved.move)))
    return moved


def _in_orbit(move: Move) -> Move:
    """A vector ship faces along its orbit, so a burn leaves it, and a push astern descends."""
    push = push_of(move)
    if push and push.word != "PR":
        raise Refusal("A ship in orbit cannot push sideways.")
    change = move.change + burn_of(move) - (push.size if push else 0)
    return Move(turn=move.turn + rotation_of(move), change=change, roll=move.roll)


def _with_cinematic_move(
    order: FullThrustOrder, text: str, name: str, helm: Movement, course: int
) -> FullThrustOrder | None:
    if dash := re.search(rf"(?<!hold )(?<!full )(?<!same )\b(?:{_SPEED}|thrust) ?- ({_N})", text):
        raise Refusal(f"Write `speed {dash[1]}` for that velocity, `+{dash[1]}` to speed up or `-{dash[1]}` to slow.")
    if text == "0" or HOLD_WORDS.fullmatch(text):
        return order.replace(move=order.move or HOLD)
    if way := re.fullmatch(f"({FASTER})|{SLOWER}", text):
        raise Misread("Say by how much.", order.replace(move=(order.move or HOLD).replace(change=1 if way[1] else -1)))
    whole = _VELOCITIES.fullmatch(text)
    parts = _parts(whole["move"]) if whole else []
    if not whole or not parts:
        return None
    move = order.move or HOLD
    for part in sorted(parts, key=lambda part: "full" in part):
        if "way" in part and not part.keys() & {"points", "hard"}:
            least = move.replace(turn=-1 if part["way"][0] in "pl" else 1)
            raise Misread("Say how many points to turn.", order.replace(move=least))
        move = merged(order, move, _move(part, move, helm, course))
    for written, true, verb in (
        (whole["old"], helm.velocity, "has"),
        (whole["new"], helm.velocity + move.change, "would have"),
    ):
        if written and int(written) != true:
            raise Misread(f"{name} {verb} velocity {true}, not {written}.", order.replace(move=move))
    return order.replace(move=move)


def _tidied(text: str) -> str:
    return in_digits(_DASH.sub(r"\1 ", text.removeprefix("move "))) if len(text) <= _LONGEST else ""


def held_by(text: str, helm: Movement, course: int) -> set[str]:
    """The parts of a `Move` that a clause says are to be 0, as `same speed` and `+0` do. A plain `hold` names none."""
    text = _tidied(text)
    whole = _VELOCITIES.fullmatch(text)
    parts = [{"held": text}] if HOLD_WORDS.fullmatch(text) else _parts(whole["move"]) if whole else []
    held = {"change"} if parts and whole and whole["new"] and int(whole["new"]) == helm.velocity else set()
    for part in parts:
        if "held" in part:
            held |= {name for name, words in _HELD.items() if re.search(words, part["held"])}
        elif "full" not in part and _move(part, HOLD, helm, course) == HOLD:
            held.add("turn" if part.keys() & {"way", "course"} else "change")
    return held


def _parts(text: str) -> list[dict[str, str]]:
    parts, at = [], 0
    while at < len(text):
        if not (match := next(filter(None, (pattern.match(text, at) for pattern in _PARTS)), None)):
            return []
        parts.append(match.groupdict())
        at = match.end()
    return parts


def _move(part: dict[str, str], so_far: Move, helm: Movement, course: int) -> Move:
    if "roll" in part:
        return Move(roll=True)
    if "way" in part:
        points = int(part.get("points", helm.turn_limit))
        return Move(turn=-points if part["way"][0] in "pl" else points)
    if "course" in part:
        if not 1 <= int(part["course"]) <= FULL_CIRCLE:
            raise Refusal(f"A course is a clock number from 1 to {FULL_CIRCLE}.")
        return Move(turn=(int(part["course"]) - course + 5) % FULL_CIRCLE - 5)
    if "full" in part:
        return Move(change=max(0, helm.thrust - abs(so_far.turn) - abs(so_far.second) - so_far.roll))
    if "speed" in part or "stop" in part:
        return Move(change=int(part.get("speed", 0)) - helm.velocity)
    return Move(change=int(part.get("change", "0").replace(" ", "")) - int(part.get("slower", 0)))


def merged(order: FullThrustOrder, earlier: Move, move: Move) -> Move:
    """A turn one way and then the other is a double turn."""
    if earlier.turn * move.turn < 0 and not earlier.second:
        earlier, move = earlier.replace(second=move.turn), move.replace(turn=0)
    if (earlier.turn and move.turn) or (earlier.change and move.change):
        raise Misread(f"A ship makes one move a turn, and that has {earlier} and {move}.", order.replace(move=earlier))
    turn, change = earlier.turn + move.turn, earlier.change + move.change
    return earlier.replace(turn=turn, change=change, roll=earlier.roll or move.roll)
