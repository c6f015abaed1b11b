"""Reading one ship's orders, a clause at a time. `checks` says whether they are legal."""

import re
from collections.abc import Sequence
from functools import partial

from rules.battle.officers.ordered import ACTION_STARTERS, is_action, read_action
from rules.battle.orders.intents import INTENT_STARTERS, read_intent
from rules.battle.orders.plain_words import (
    EVERYTHING,
    FIRE_STARTERS,
    FULL_SPEED,
    HOLD,
    STOP,
    TURN,
    in_digits,
    plainly,
    split_clauses,
)
from rules.battle.orders.text import among, one_of
from rules.core.names import fold, keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import SIDES, parse_arcs
from rules.fasa.damage_control import repairs_open
from rules.fasa.fire.called_shots import aim_through_any_side, require_called_shots
from rules.fasa.movement import plot
from rules.fasa.movement.helm import place_named
from rules.fasa.order import ARC_WORDS, Arc, FasaFireOrder, FasaOrder, ScanOrder, When
from rules.fasa.power import allocation
from rules.fasa.power.commands import parse_shields, parse_weapons, rearmed, with_shields
from rules.fasa.power.state import Allocation, FlipOrder, Power, PowerOrder, Preset
from rules.fasa.sensors import questions
from rules.fasa.shields import parse_split
from rules.fasa.ship import FasaShip

_PRESETS: dict[str, Preset] = {
    "attack": "attack",
    "decloak": "attack",
    "uncloak": "attack",
    "defend": "defend",
    "defence": "defend",
    "defense": "defend",
    "run": "run",
    "cloak": "cloak",
}
_SUBJECTS = {
    "preset": rf"(?:power:? (?:to |for )?)?({'|'.join(_PRESETS)})$",
    "movement": r"(?:power:? )?movement:? ",
    "shields": r"(?:power:? )?shields?:? ",
    "arm": r"(?:power:? )?arm:? ",
    "fire": r"fire |hold fire$",
    "sensors": r"(?:scan|lock|search)\b",
    "flip": r"(?:no |do not |don'?t )?flip\b",
    "repair": r"repair ",
    "pods": r"(?:keep|drop|jettison) (?:the )?pods$",
}
_STARTERS = (
    rf"{FIRE_STARTERS}|{INTENT_STARTERS}|{'|'.join(_PRESETS)}|hold|keep|go to|power|movement|shields|arm|scan|search"
    f"|flip|no flip|repair|drop pods|{ACTION_STARTERS}"
)
_BREAK = re.compile(rf"(?i)(?:, ?(?:and |then )?| and (?:then )?| then |(?<=[0-9]) )(?=(?:{_STARTERS})\b)")
_THEN_A_MOVE = re.compile(rf"(?i)(?:,| and| then|, then) (?=(?:{TURN}|move|forward|ahead|[fs][0-9]+)\b(?!.* at ))")
_CONDITIONS: tuple[tuple[When, str], ...] = (
    ("first", r"(?:at |on )?(?:the )?first (?:chance|opportunity)()|as soon as (?:possible|it bears)"),
    ("best", r"(?:at |on )?(?:the )?best (?:chance|shot)()"),
    ("within", r"(?:when |if |once )?(?:within|inside|at range)(?: range)? ([0-9]{1,6})(?: hex(?:es)?)?"),
    ("phase", r"(?:in |from )?phase ([0-9]{1,6})"),
    ("shield-down", r"(?:when|if|once) (?:its |the |that |their )?shields? ?([0-9]{1,6})? (?:is |are )?down"),
)
_STEP_WORDS = {
    plot.HARD_PORT: r"ep|emergency (?:turn )?(?:to )?(?:port|left)",
    plot.HARD_STARBOARD: r"es|emergency (?:turn )?(?:to )?(?:starboard|right)",
    plot.FORWARD: r"f|forwards?|fwd|ahead|straight",
    plot.ASTERN: r"b|back(?:wards?)?|astern|reverse",
    plot.PORT: r"p|port|l|left",
    plot.STARBOARD: r"s|starboard|stbd|r|right",
    plot.WAIT: r"w|wait",
}
_WORD = "|".join(_STEP_WORDS.values())
_FILLERS = re.compile(rf"(?<!emergency )\b(?:{TURN}|move|then|and|by|hex(?:es|sides?)?|to(?= [a-z]))\b")


def clauses_of(orders: str) -> list[str]:
    return split_clauses(orders, _BREAK, _THEN_A_MOVE, subject_of)


def _in_notation(clause: str) -> str:
    return plainly(re.sub(r"^attack (?=\S)", "fire ", fold(clause).replace("−", "-").replace("–", "-")))


def subject_of(clause: str) -> str:
    """One of `_SUBJECTS`, or `officers`, or else the `move`."""
    if is_action(clause):
        return "officers"
    text = _in_notation(clause)
    return next((subject for subject, start in _SUBJECTS.items() if re.match(start, text)), "move")


def read_plot(text: str) -> str | None:
    """None if these folded words are no plot."""
    if re.fullmatch(rf"{STOP}|hold(?: position| still)?|stay(?: put| still)?|none|no move", text):
        return ""
    if HOLD.fullmatch(text):
        return plot.AHEAD
    legs = [_read_leg(leg) for leg in in_digits(re.sub(FULL_SPEED, "ahead", text)).split(plot.NEXT_PHASE)]
    return None if None in legs else plot.NEXT_PHASE.join(leg or "" for leg in legs)


def _read_leg(text: str) -> str | None:
    if "," in text:
        parts = [_read_leg(part) for part in text.split(",")]
        return None if None in parts else "".join(part or "" for part in parts)
    text = " ".join(_FILLERS.sub(" ", text).split())
    if text in ("", "-", "hold"):
        return ""
    number, word = r"(?P<number>[0-9]{1,6})?", rf"(?P<word>{_WORD})(?![a-z])"
    step = re.compile(rf"{number} ?{word} ?" if text[0].isdigit() else rf"{word} ?{number} ?")
    steps = ""
    while text:
        if not (match := step.match(text)):
            return None
        letter = next(letter for letter, words in _STEP_WORDS.items() if re.fullmatch(words, match["word"]))
        text = text[match.end() :]
        if match["word"] in ("ahead", "straight") and not match["number"] and not text:
            return steps + plot.AHEAD
        if len(steps) + int(match["number"] or 1) > plot.MOST_STEPS:
            raise Refusal(f"A plot has {plot.MOST_STEPS} steps at most.")
        steps += letter * int(match["number"] or 1)
    return steps


class FasaParser:
    """`view` is the author's, for names. `own` is the ship's own side's, for all else."""

    def __init__(self, view: View, own: View, ship: Ship, present: Sequence[Ship]) -> None:
        self._view, self._own, self._ship, self._present = view, own, ship, present
        self._fasa_ship = own.get(FasaShip, ship.id)

    def read(self, order: FasaOrder, clause: str) -> FasaOrder:
        if is_action(clause):
            return order.replace(actions=(*order.actions, *read_action(self._view, self._ship, clause, self._id)))
        text, subject = _in_notation(clause), subject_of(clause)
        start = re.match(_SUBJECTS.get(subject, ""), text)
        assert start
        rest = text[start.end() :].strip()
        match subject:
            case "preset" if order.power and order.power.preset != _PRESETS[start[1]]:
                raise Refusal(f"It already has a preset for its power, `{order.power.preset}`.")
            case "preset":
                return order.replace(power=PowerOrder(preset=_PRESETS[start[1]]))
            case "movement" | "shields" | "arm":
                return order.replace(power=self._figure(order.power or self.standing_power(), subject, rest))
            case "fire" if text == "hold fire":
                return order.replace(hold_fire=True)
            case "fire":
                return order.replace(fire=(*order.fire, self._fire(rest)))
            case "sensors":
                return (
                    order.replace(search=_arc(rest)) if start[0] == "search" else order.replace(scan=self._scan(rest))
                )
            case "flip":
                return order.replace(flip=self._flip(rest) if start[0] == "flip" else FlipOrder(off=True))
            case "repair":
                return order.replace(repair=self._repair(rest))
            case "pods":
                return order.replace(keep_pods=text.startswith("keep"))
        return self._moved(order, text)

    def _moved(self, order: FasaOrder, text: str) -> FasaOrder:
        """A plot may be written a few steps at a time."""
        text = re.sub(r"^(?:(?:move|head|fly|steer) )?(?:to|for|towards?) (?=.*[0-9][ ,]+-?[0-9]|the )", "go to ", text)
        steps = read_plot(text)
        intent = None if steps is not None else read_intent(text, self._id, partial(place_named, self._own, self._ship))
        if steps is None and intent is None:
            raise Refusal(
                "That is not an order. They read like `F2 P1 F1`, `close on Name`, `defend`, `shields 2 4 2 0 0 0`, "
                "`arm B1 4, T1` and `fire T1 at Name within 6`."
            )
        if (
            (order.intent and (steps or intent))
            or (order.plot and intent)
            or (steps and order.plot.endswith(plot.AHEAD))
        ):
            raise Refusal("It already has a move. Write the whole of it in one, such as `F2 P1 F1`.")
        return order.replace(plot=order.plot + (steps or ""), intent=intent or order.intent)

    def standing_power(self) -> PowerOrder:
        return allocation.still_possible(
            self._own.options, self._fasa_ship, self._own.get(Power, self._ship.id).ordered
        )

    def _figure(self, power: PowerOrder, share: str, typed: str) -> PowerOrder:
        options, fasa_ship = self._own.options, self._fasa_ship
        if share == "movement":
            if not re.fullmatch(r"[0-9]{1,4}", typed := in_digits(typed).removesuffix(" power")):
                raise Refusal("Give the power for movement as a number, such as `movement 9`.")
            return power.replace(movement=int(typed))
        if share == "shields":
            plan = with_shields(options, self._ship, fasa_ship, Allocation(), parse_shields(typed, fasa_ship))
            return power.replace(shields=plan.shields, primary=plan.primary)
        armed = list(parse_weapons(options, fasa_ship, typed.replace(" and ", " ")))
        return power.replace(weapons=rearmed(fasa_ship, Allocation(), armed).weapons)

    def _id(self, typed: str) -> int:
        return among(self._view, typed, self._present).id

    def weapons(self, typed: str) -> tuple[str, ...]:
        """Their tags, in the order of the sheet. All of them is none."""
        typed, design = fold(typed).replace(" and ", " ").strip(" ,"), self._fasa_ship.design
        if not typed or EVERYTHING.fullmatch(typed):
            return ()
        named = design.mounts_named(re.sub(r"\b(epb|edt)s\b", r"\1", typed))
        return tuple(mount.tag for mount in design.mounts if mount in named)

    def _fire(self, text: str) -> FasaFireOrder:
        fire, aim = FasaFireOrder(), None
        for when, words in _CONDITIONS:
            if match := re.search(rf"(?:^|,? )(?:{words})(?=$|,? (?:aim|at|on))", text):
                if fire != FasaFireOrder():
                    raise Refusal("A fire order takes one condition.")
                fire = FasaFireOrder(when=when, number=int(match[1]) if match[1] else None)
                text = (text[: match.start()] + text[match.end() :]).strip(" ,")
        if match := re.fullmatch(r"(.+?),? aim(?:ing)?(?: at| for)?(?: its| the)? (.+)", text):
            text, aim = match.groups()
        weapons, target = self._weapons_and_target(text)
        fire = fire.replace(weapons=self.weapons(weapons), target=None if target == "will" else self._id(target))
        return fire.replace(aim=self._aim(fire.target, aim)) if aim else fire

    def _weapons_and_target(self, text: str) -> tuple[str, str]:
        if match := re.fullmatch(r"(.*?) ?\b(?:at|on) (.+)", text):
            return match[1], match[2]
        if text and one_of(self._view, text, self._present):
            return "", text
        tags = re.match(r"(?:(?:[btp][0-9]+[a-d]?|beams|torpedoes|e(?:pb|dt)s?|all)\b[ ,]*)*", text)
        assert tags
        return tags[0], text[tags.end() :] or "will"

    def _aim(self, target: int | None, typed: str) -> str:
        require_called_shots(self._own, self._ship, self._fasa_ship)
        if target is None or not self._own.find(FasaShip, target):
            raise Refusal("Name the enemy whose system is aimed at.")
        return aim_through_any_side(self._own, self._own.get(Ship, target), typed, SIDES).name

    def _scan(self, text: str) -> ScanOrder:
        name, _, question = re.sub(r"^(?:sensors )?on ", "", text).partition(" for ")
        if not name:
            raise Refusal("Name the ship to scan, such as `scan Name for weapons`.")
        scan = ScanOrder(target=self._id(name))
        if question and (target := self._own.find(FasaShip, scan.target)):
            return scan.replace(question=keyword(question, questions(target), "sensor question"))
        return scan

    def _flip(self, text: str) -> FlipOrder:
        if match := re.fullmatch(r"(.*?),? ?\bsplit (.+)", text):
            return self._flip(match[1]).replace(split=parse_split(match[2]))
        text = re.sub(r"^(?:shields ?)?(?:(?:to face|towards?|to|at) )?(?:the )?(?:shield |side )?", "", text)
        if text in ("", "nearest", "nearest enemy", "off"):
            return FlipOrder(off=text == "off")
        return FlipOrder(side=int(text)) if re.fullmatch("[0-9]{1,3}", text) else FlipOrder(ship=self._id(text))

    def _repair(self, text: str) -> str:
        if not (damaged := repairs_open(self._fasa_ship)):
            raise Refusal(f"{self._ship.name} has nothing that can be repaired in battle.")
        return keyword(text.removeprefix("the "), damaged, f"damaged system of {self._ship.name}")


def _arc(text: str) -> Arc:
    arc = parse_arcs(re.sub(r"^(?:to |the |arc )+| arc$", "", text).replace("ahead", "f").replace("astern", "a") or "?")
    if arc not in ARC_WORDS:
        raise Refusal("A search covers one arc: `search forward`, `port`, `starboard` or `aft`.")
    return arc
