"""Reading a move under vector movement, in the book's notation or in plain words."""

import re

from rules.battle.orders.plain_words import FULL_SPEED, STOP
from rules.core.refusal import Refusal
from rules.fullthrust.table.geometry import FULL_CIRCLE
from rules.fullthrust.table.movement import Move, Movement, Thrust
from rules.fullthrust.table.vector_movement import burn_of, rotation_of, vector_move

_N = " ?(?:by )?(?P<size>[0-9]{1,3})(?![0-9])(?: ?(?:points?|pts?|mu))?"
_SIDES = "port|left|starboard|stbd|right"
_WAYS = {"port": "P", "left": "P", "starboard": "S", "stbd": "S", "right": "S"}
_PARTS = [
    re.compile(rf"(?:{part})(?:[ ,/&]|and |then )*")
    for part in (
        rf"(?P<word>md|t[ps]|p[psr]){_N}",
        rf"(?:burn|main drive){_N}",
        rf"rotate (?:to )?(?P<rotate>{_SIDES}){_N}",
        rf"push (?:to )?(?P<push>{_SIDES}|astern|back|retro){_N}",
        r"face (?P<face>[0-9]{1,3})(?: o'?clock)?",
        rf"{FULL_SPEED}(?P<full>)",
        r"(?P<roll>roll)(?: over| back| ship)?",
    )
]


def with_thrusts(move: Move, text: str, helm: Movement, facing: int) -> Move | None:
    """The move with these orders added after its own. None if the text is anything else."""
    at = 0
    while at < len(text):
        if not (match := next(filter(None, (pattern.match(text, at) for pattern in _PARTS)), None)):
            return None
        part, at = match.groupdict(), match.end()
        steps = () if "roll" in part else _thrusts(part, move, helm, facing)
        move = move.replace(steps=(*move.steps, *steps), roll=move.roll or "roll" in part)
    return move if text else None


def says_stop(text: str) -> bool:
    return bool(re.fullmatch(STOP, text))


def _thrusts(part: dict[str, str], so_far: Move, helm: Movement, facing: int) -> tuple[Thrust, ...]:
    if "face" in part:
        if not 1 <= int(part["face"]) <= FULL_CIRCLE:
            raise Refusal(f"A facing is a clock number from 1 to {FULL_CIRCLE}.")
        return vector_move((int(part["face"]) - facing - rotation_of(so_far) + 5) % FULL_CIRCLE - 5).steps
    if "full" in part:
        return vector_move(0, max(0, helm.thrust - burn_of(so_far))).steps
    word = part.get("word", "md").upper()
    if way := part.get("rotate") or part.get("push"):
        word = ("T" if "rotate" in part else "P") + _WAYS.get(way, "R")
    return (Thrust.model_validate({"word": word, "size": int(part["size"])}),) if int(part["size"]) else ()
