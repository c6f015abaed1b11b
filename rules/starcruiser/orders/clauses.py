"""Cutting a ship's line into its orders, and putting plain words into the notation."""

import re

from rules.battle.officers.ordered import ACTION_STARTERS, is_action
from rules.battle.orders.intents import INTENT_STARTERS
from rules.battle.orders.plain_words import (
    FASTER,
    FIRE_STARTERS,
    MOVE_STARTERS,
    PORT,
    SLOWER,
    STARBOARD,
    TURN,
    in_digits,
    plainly,
    split_clauses,
)
from rules.core.names import fold

_STARTERS = (
    rf"{FIRE_STARTERS}|{INTENT_STARTERS}|{ACTION_STARTERS}|hold|then (?:light|ping|dark|passive)"
    "|light|ping|dark|guard|launch|send|split|scuttle|sensors|attack|repair|land on|decoy to"
)
_BREAK = re.compile(
    rf"(?:, ?(?:and )?| and |(?<=[0-9])(?<!launch [0-9]) |(?<=speed) |(?<=ahead) )(?=(?:{_STARTERS})\b)"
    rf"|,? (?:and )?then (?=(?:{FIRE_STARTERS}|launch|guard|attack)\b)",
    re.IGNORECASE,
)
"""A type of missile may be called anything, even `Dark-Star`."""
_THEN_A_MOVE = re.compile(
    rf"(?i)(?:,| and| then|, then) (?=(?:{MOVE_STARTERS}|{INTENT_STARTERS}|forward|[fps][0-9]+)\b(?!.* at ))"
)
_SIDES = r"(?: ?(?:hex ?sides?|points?))?"
_PLAIN_MOVES = (
    (r"^move (?!to )| hex(?:es)?\b|(?<=[0-9a-z]),? (?:and then|and|then)(?= )", ""),
    (r"^(?:move|go|head|fly|steer|sail) (?:to|for|towards?) (?:hex )?", "to "),
    (rf"(?:{TURN} to |(?:set )?(?=course|heading))(?:course |heading )?(?:to )?", "face "),
    (rf"(?:{FASTER}|{SLOWER}|(?:set )?speed) to (?:speed )?|velocity ", "speed "),
    (rf"{FASTER}(?: by)? ?\+?|speed ?\+", "+"),
    (rf"{SLOWER}(?: by)? ?-?|speed ?-", "-"),
    (rf"{TURN} (?:to )?|(?<=[0-9]){_SIDES}(?: to(?: the)?(?= [a-z]))?", ""),
    (r"\b(?:forwards?|ahead|straight|fwd)(?![a-z])(?: by)?", "f"),
    (rf"\b(?:{PORT}|l)(?![a-z])(?: by)?", "p"),
    (rf"\b(?:{STARBOARD}|r)(?![a-z])(?: by)?", "s"),
)
_NUMBER_FIRST = r"(?<![0-9+-])([0-9]{1,3}) ?([fps])(?![a-z])"
_SENSORS = {
    "light": r"(?:active )?sensors (?:on|active)|go active|light up",
    "dark": r"(?:active )?sensors (?:off|passive)|(?:go|run|stay) (?:dark|passive|silent)",
}


def clauses_of(orders: str) -> list[str]:
    return split_clauses(orders, _BREAK, _THEN_A_MOVE, subject_of)


def in_notation(clause: str) -> str:
    text = plainly(fold(clause).replace("−", "-").replace("–", "-"))
    text = next((word for word, plain in _SENSORS.items() if re.fullmatch(plain, text)), text)
    text = re.sub(r"^(?:(?:launch|drop|send|release) (?:a |1 |one )?)?decoy(?= to |$)", "launch decoy", text)
    text = re.sub(r"^(?:launch|scramble) (?:all |the |all the )?fighters$", "launch fighters", text)
    text = re.sub(r"^sensors (?=dark|light|ping)", "", text.replace("fire lasers at ", "fire at "))
    text = re.sub(r"^launch \w+ (?=\S+ (?:at|to) )", lambda start: re.sub(" an? ", " ", in_digits(start[0])), text)
    return plainly(f"fire {text[7:]}") if text.startswith("attack ") else text


def subject_of(clause: str) -> str:
    """What a clause is about: `fire`, `sensors`, `guard`, `flights`, `repair`, `officers`, or else the `move`."""
    subjects = {
        "fire": r"fire |hold fire$",
        "flights": r"(?:launch|send|split|scuttle) |(?:light|dark) [md][0-9]",
        "sensors": r"(?:then )?(?:dark|passive|light|ping)\b",
        "guard": r"guard\b",
        "repair": r"repair ",
    }
    if is_action(clause):
        return "officers"
    text = in_notation(clause)
    return next((subject for subject, start in subjects.items() if re.match(start, text)), "move")


def as_steps(text: str) -> str:
    """A move in plain words, such as `2 forward, then turn left 1`, in the notation."""
    text = in_digits(text)
    for plain, notation in _PLAIN_MOVES:
        text = re.sub(plain, notation, text)
    legs = re.sub(r"^(?:speed ?[0-9]+|[+-][0-9]+)[ ,]*", "", text)
    if re.fullmatch(rf"(?:{_NUMBER_FIRST}[ ,]*)+", legs):
        return re.sub(_NUMBER_FIRST, r"\2\1 ", text).strip()
    return re.sub(rf"(?:^|(?<=,)|(?<=, )|(?<=[0-9] )){_NUMBER_FIRST}(?! ?[0-9])", r"\2\1", text)
