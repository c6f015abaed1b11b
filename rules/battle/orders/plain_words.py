"""The plain words that the games' notations take beside their own."""

import re
from collections.abc import Callable

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_FIRE = r"(?:open fire|fire|firing|shoot|target|engage)"
_EVERYTHING = r"(?:everything|all(?: (?:my|your|the))?(?: (?:weapons|guns|batteries))?|weapons|guns)"
EVERYTHING = re.compile(_EVERYTHING)
_HOLD_FIRE = re.compile(
    r"(?:hold(?: your| all)?|cease|no|stop)[ -]?(?:fire|firing|shooting)|(?:don'?t|do not) (?:fire|shoot)"
    rf"|(?:weapons|guns) (?:hold|tight|safe)|{_FIRE} (?:none|no|nothing|hold|hold fire|-)"
)
_AT_WILL = re.compile(rf"{_FIRE}(?: {_EVERYTHING})?(?: at will)?|(?:weapons|guns) free|at will")
HOLD = re.compile(
    r"(?:hold|keep|maintain|same(?= ))(?: (?:the |current |present )?(?:course|heading|speed|velocity))?"
    r"(?: (?:and|&) (?:course|heading|speed|velocity))?"
    r"|(?:go |continue )?straight(?: on| ahead)?|(?:hold )?steady(?: as she goes)?|coast|drift"
    r"|no (?:change|move|turn)|none"
)
FULL_SPEED = (
    r"(?:(?:all )?ahead (?:full|flank)|(?:full|flank|top|max|maximum) (?:speed|thrust|ahead|acceleration)(?: ahead)?)"
)
STOP = r"(?:(?:come to an? )?(?:all |full |dead )?(?:stop|halt))"
FASTER = r"(?:accelerate|accel|acc|speed up|faster|increase (?:speed|velocity))"
SLOWER = r"(?:decelerate|decel|dec|slow down|slower|slow|brake|(?:reduce|decrease) (?:speed|velocity))"
PORT, STARBOARD = "port|left|p", "starboard|stbd|right|s"
TURN = r"(?:turn|come|go|steer|bear|veer)"
FIRE_STARTERS = (
    r"fire|shoot|target|engage|open fire|cease ?fire|no fire|don'?t|do not|(?:weapons|guns) (?:free|hold|tight)"
)
MOVE_STARTERS = (
    rf"{TURN}|{FULL_SPEED}|{STOP}|{FASTER}|{SLOWER}|hold|keep|maintain|move|left|right|port|starboard|hard"
    r"|(?:speed|velocity|course) ?(?:to |[+-])?[0-9]+"
)
_END_OF_AN_ORDER = re.compile(
    r"(?i);|[.!](?<!\b[a-z].)(?<!\b(?:lt|st|dr|mr|ms).)(?<!\b(?:cdr|ens|adm).)(?<!\b(?:capt|cmdr).) "
)
_FIELDS = "move|movement|helm|orders?|turn|course|speed|velocity|thrust|fire|firing|weapons|targets?|sensors|actions?"
FIELD = re.compile(rf"(?<![\w#])\**({_FIELDS})\**(?: ?[:=]|(?<=move|fire) -(?= ))\**", re.IGNORECASE)
"""A heading on an order form, such as `Move:`."""
_FIELD_WORDS = {
    **dict.fromkeys(("fire", "firing", "weapons", "target", "targets"), "fire"),
    **{word: word for word in ("turn", "course", "speed", "velocity", "thrust", "sensors")},
}


def without_fields(orders: str) -> str:
    """`Move: P1 Fire: Kethra` as `P1; fire Kethra`. A field that is left blank says nothing."""
    first, *rest = FIELD.split(orders)
    clauses = [first]
    for field, value in zip(rest[::2], (value.strip(" ,;") for value in rest[1::2]), strict=True):
        word = _FIELD_WORDS.get(field.lower(), "")
        if value not in ("", "-") or (value and word == "fire"):
            says_so = re.match(rf"(?i)(?:{FIRE_STARTERS}|hold)\b.", value)
            clauses.append(
                value if says_so or (word != "fire" and HOLD.fullmatch(value.lower())) else f"{word} {value}"
            )
    return "; ".join(clause.strip() for clause in clauses if clause.strip())


def in_digits(text: str) -> str:
    """For a move, which holds no names."""
    spelt = re.sub(rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), text)
    return re.sub(r"\b(plus|minus) ?", lambda word: "+" if word[1] == "plus" else "-", spelt)


def plainly(text: str) -> str:
    """A folded clause, with any wording of an order to fire put into the notation's."""
    text = re.sub(r"^(?:(?:and|please|also) )+| please$", "", text)
    text = re.sub(rf"^(?:{_FIRE} )?(?:(?:the )?(?:rest|others)|everything(?: else)?) (?=at |on )", "fire ", text)
    if _HOLD_FIRE.fullmatch(text):
        return "hold fire"
    if _AT_WILL.fullmatch(text):
        return "fire at will"
    if not (verb := re.match(rf"{_FIRE} (?:{_EVERYTHING} (?=at |on ))?", text)):
        return text
    rest = re.sub(r"(?:^| )(?:upon|against|->|→|@) ?(?=\S)", " at ", text[verb.end() :], count=1).strip()
    if late := re.fullmatch(r"(?:at |on )?(.+?) (?:with|using) (.+?)( aim(?:ing)? .+)?", rest):
        weapons = "" if EVERYTHING.fullmatch(late[2]) else f"{late[2]} "
        rest = f"{weapons}at {late[1]}{late[3] or ''}"
    return f"fire {rest}"


def sentences_of(orders: str) -> list[str]:
    """A full stop ends an order as a semicolon does, unless it ends a title such as `Lt.` or `St.`."""
    return _END_OF_AN_ORDER.split(orders)


def split_clauses(
    orders: str, between: re.Pattern[str], before_a_move: re.Pattern[str], subject_of: Callable[[str], str]
) -> list[str]:
    """Cut a ship's line into its orders. A move is cut from the end of another order, but never from a move."""
    pieces = [piece.strip() for sentence in sentences_of(orders) for piece in between.split(sentence)]
    parts = (part for p in pieces for part in ([p] if subject_of(p) == "move" else before_a_move.split(p, maxsplit=1)))
    return [clause for part in parts if (clause := part.strip(" .,*!"))]
