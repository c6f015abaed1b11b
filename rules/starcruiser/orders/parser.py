"""Reading one ship's orders, a clause at a time. `checks` says whether they are legal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rules.battle.maps.hexes import COURSES, ahead, turned
from rules.battle.officers.ordered import is_action, read_action
from rules.battle.orders.intents import Intent, read_intent
from rules.battle.orders.plain_words import FULL_SPEED, HOLD, STOP, plainly
from rules.battle.orders.text import among, one_of
from rules.core.english import listed
from rules.core.names import find, fold, keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.starcruiser.combat.carriers import carriers_for
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.checks import BAD_SECTORS
from rules.starcruiser.orders.clauses import as_steps, in_notation, subject_of
from rules.starcruiser.orders.intents import HEX, USUAL_START, blip_number, blip_on_plot, place_or_goal, read_hex
from rules.starcruiser.orders.model import LaserOrder, Launch, StarCruiserOrder, Task, can_land_on, move_limits
from rules.starcruiser.records import Contact, Guard, HexPosition, RemoteMission, blip_name
from rules.starcruiser.sectors import SECTORS, run_of
from rules.starcruiser.ship import StarCruiserShip

MOST_STEPS = 999
_NUMBER = "[0-9]{1,3}"
_MISSION = rf"(?:at (?P<target>.+?)(?: range (?P<reach>{_NUMBER}))?|to {HEX})"
_SECTORS = "(?P<first>[0-9])(?: ?(?:-|to) ?(?P<last>[0-9]))?"
_LEG = rf"(f|forward|p|port|s|starboard) ?({_NUMBER})"
_MOVE = rf"(?:speed ?(?P<speed>{_NUMBER})|(?P<change>[+-]{_NUMBER})|face (?P<face>{_NUMBER})|{_LEG})"
_SPEED = rf"speed ?{_NUMBER}|[+-]{_NUMBER}"
_FROM_A_CARRIER = {"launch": "full speed", "take off": "full speed", "stay aboard": "stop"}


def _speed_and_legs(steps: str) -> tuple[str, list[str]]:
    """The words that set its speed, and the first letter of each leg. `face` counts as a turn."""
    speed = re.search(_SPEED, steps)
    legs = ["p" if part["face"] else part[4][0] for part in re.finditer(_MOVE, steps) if part["face"] or part[4]]
    return speed[0] if speed else "", legs


def _may_follow(earlier: str, later: str) -> bool:
    (speed, legs), (next_speed, next_legs) = _speed_and_legs(earlier), _speed_and_legs(later)
    return not (speed and next_speed) and not (legs and next_legs and (legs[-1] == "f") == (next_legs[0] == "f"))


def _tags(guns: str) -> tuple[str, ...]:
    words = re.split(r"[ ,]+", guns)
    return tuple(dict.fromkeys(word.upper() for word in words if word not in ("", "and", "all", "lasers")))


class StarCruiserParser:
    """`view` is the author's, for names. `own` is the ship's own side's, for all else."""

    def __init__(self, view: View, own: Campaign, ship: Ship, present: Sequence[Ship]) -> None:
        self._view, self._present, self._place = view, present, partial(place_or_goal, own, ship)
        self._own, self._ship = own, ship
        self._position, self._limits = own.get(HexPosition, ship.id), move_limits(own, ship)
        self._ordnance = own.get(StarCruiserShip, ship.id).design.ordnance
        self._types = "|".join(re.escape(fold(type.name)) for type in self._ordnance) or "(?!)"

    def read(self, order: StarCruiserOrder, clause: str) -> StarCruiserOrder:
        if is_action(clause):
            return order.replace(actions=(*order.actions, *read_action(self._view, self._ship, clause, self._target)))
        text = in_notation(clause)
        text = re.sub(rf"^fire(?= (?:[0-9]+ )?(?:{self._types})s? at )", "launch", text)
        if subject_of(clause) == "move":
            move = None if re.fullmatch(rf"go to (?:hex )?{HEX}", text) else self._move(text)
            intent = None if move else self._intent(text)
            if (move or intent) and (order.move or order.intent):
                raise Refusal("It already has a move. Write the whole of it in one, such as `F2 P1 F1`.")
            if move or intent:
                return order.replace(move=move, intent=intent)
        if match := re.fullmatch(r"repair (?:the )?(\S+)(?: plant| sensors?)?", text):
            return order.replace(repair=match[1].capitalize())
        if text in ("hold fire", "fire at will"):
            return order.replace(hold_fire=text == "hold fire", at_will=text == "fire at will")
        if match := re.fullmatch(rf"(then )?(dark|passive|light|ping)(?: all| {_SECTORS})?", text):
            return self._with_sensors(order, match)
        if match := re.fullmatch(rf"guard(?: ([a-z]+?))??(?: range)?(?: ({_NUMBER}))?", text):
            against = keyword(match[1] or "all", ("all", "ships", "missiles", "off"), "thing to guard against")
            return order.replace(guard=Guard.model_validate({"against": against, "reach": int(match[2] or 1)}))
        if match := re.fullmatch(r"fire(.*?) (?:at|on) (.+)", text):
            return order.replace(volleys=(*order.volleys, self._volley(match[1], match[2])))
        if text.startswith("fire "):
            guns = re.match(r"(?:[a-z][0-9]+[ ,]+)*", "" if one_of(self._view, text[5:], self._present) else text[5:])
            assert guns
            return order.replace(volleys=(*order.volleys, self._volley(guns[0], text[5 + guns.end() :])))
        return self._with_launch(order, text)

    def _with_launch(self, order: StarCruiserOrder, text: str) -> StarCruiserOrder:
        """Or with an order for what is already out. Any other clause is refused."""
        if text in _FROM_A_CARRIER:
            raise Refusal("It is not aboard a carrier. Missiles are launched like `launch 2 Type at Name`.")
        if text == "launch fighters":
            return order.replace(launch_fighters=True)
        if (match := re.fullmatch(rf"launch decoy(?: to {HEX})?", text)) and not re.fullmatch(self._types, "decoy"):
            if order.decoy:
                raise Refusal("It launches one decoy a move.")
            onward = ahead(self._position.at, self._position.course, USUAL_START)
            return order.replace(decoy=read_hex(match) if match["x"] else onward)
        if match := re.fullmatch(rf"launch(?: (?P<count>{_NUMBER}))? (?P<type>\S+) {_MISSION}", text):
            launch = self._launch(match["type"], match["count"], self._mission(match))
            return order.replace(launches=(*order.launches, launch))
        if match := re.fullmatch(rf"(?P<word>send|split) (?P<tag>\S+) {_MISSION}", text) or re.fullmatch(
            r"(?P<word>light|dark|scuttle) (?P<tag>[a-z]\S*)", text
        ):
            return order.replace(tasks=(*order.tasks, self._task(match)))
        raise Refusal(
            "That is not an order. They read like `F2 P1 F1`, `to 4, -2`, `close on Name`, `light 8-2`, "
            "`fire at Name`, `guard missiles range 2`, `launch 2 Type at Name` and `send M1 at Name`."
        )

    def _intent(self, text: str) -> Intent | None:
        if match := re.fullmatch(r"(?:land|dock|return)(?: (?:on|to|with|at) (?:(?:the )?carrier|(.+)))?", text):
            return Intent(goal="follow", ship=self._carrier(match[1]))
        match = re.fullmatch(r"(?:close(?: in)?(?: on| with)?|follow|to) (.+)", text)
        if match and (number := self.blip(match[1])):
            return Intent(goal="go-to", place=blip_name(number))
        return read_intent(text, self._target, self._place)

    def _carrier(self, typed: str | None) -> int:
        if self._own.get(StarCruiserShip, self._ship.id).design.sort != "fighter":
            raise Refusal(f"Only a fighter lands on a carrier, and {self._ship.name} is not one.")
        if typed is None:
            if not (carriers := carriers_for(self._own, self._ship)):
                raise Refusal("Its side has no carrier with a free bay.")
            return carriers[0].id
        if not can_land_on(self._own, self._ship, id := self._target(typed)):
            raise Refusal(f"{self._view.get(Ship, id).name} is not a carrier of its side.")
        return id

    def blip(self, typed: str) -> int | None:
        """Its number, unless a ship has that very name."""
        number = blip_number(typed)
        return None if number and any(fold(ship.name) == fold(typed) for ship in self._present) else number

    def read_weapons(self, weapons: str, target: str) -> LaserOrder | Launch:
        """The `weapons` of `/battle fire`: guns, or a type of missile."""
        text = plainly(fold(weapons))
        if match := re.fullmatch(rf"(?:({_NUMBER}) )?((?:{self._types})s?)", text):
            return self._launch(match[2], match[1], self._mission_at(target, 1))
        return self._volley(text, target)

    def with_one_move(self, clauses: Sequence[str]) -> list[str]:
        """A move may be written a step at a time. A step that repeats the last may be a second move, so is left."""
        joined, at, so_far = list[str](), 0, ""
        for clause in clauses:
            steps = self._steps(clause)
            if steps and so_far and _may_follow(so_far, steps):
                joined[at] = so_far = f"{so_far} {steps}"
                continue
            if steps and not so_far:
                at, so_far = len(joined), steps
            joined.append(clause)
        return joined

    def with_fleets_move(self, own: Sequence[str], shared: Sequence[str]) -> list[str]:
        """A ship that is only turned takes the fleet's speed, and one that is only given a speed takes its turn."""
        fleets = next(filter(None, map(self._steps, shared)), "")
        speed, legs = _speed_and_legs(fleets)
        turns = re.sub(_SPEED, "", fleets).strip(" ,") if "f" not in legs else ""
        with suppress(Refusal):
            if "f" in legs and (move := self._move(fleets)):
                speed = f"speed {move.speed}"
        added = []
        for clause in own:
            steps = self._steps(clause) or ""
            own_speed, own_legs = _speed_and_legs(steps)
            more = "" if not steps or "f" in own_legs else turns * (not own_legs) or speed * (not own_speed)
            added.append(f"{more} {steps}" if more else clause)
        return added

    def _steps(self, clause: str) -> str | None:
        """In the notation, if it is a move or a part of one. What is to be kept as it is becomes `+0` or `P0`."""
        text = in_notation(clause)
        if HOLD.fullmatch(text):
            kept = (("+0", "speed|velocity"), ("p0", "course|heading|straight|no turn"))
            return " ".join(step for step, words in kept if re.search(words, text)) or None
        text = self._in_steps(text)
        return text if subject_of(clause) == "move" and re.fullmatch(rf"(?:{_MOVE}[ ,]*)+", text) else None

    def _in_steps(self, text: str) -> str:
        return as_steps(re.sub(STOP, "speed 0", re.sub(FULL_SPEED, f"speed {self._limits.speeds[-1]}", text)))

    def _move(self, text: str) -> HexMove | None:
        limits, position = self._limits, self._position
        if HOLD.fullmatch(text):
            return limits.hold
        text = self._in_steps(_FROM_A_CARRIER.get(text, text) if position.aboard else text)
        if re.fullmatch(r"(?:hard (?:to )?)?[ps]", text):
            raise Refusal(f"Say how many hexsides to turn, such as `{text[-1].upper()}1`.")
        if match := re.fullmatch(rf"to {HEX}", text):
            return limits.towards(position.at, position.course, read_hex(match))
        if not re.fullmatch(rf"(?:{_MOVE}[ ,]*)+", text):
            return None
        if len(re.findall(_SPEED, text)) > 1:
            raise Refusal("That gives it two speeds.")
        speed, steps, course = None, "", position.course
        for part in re.finditer(_MOVE, text):
            if part["speed"] or part["change"]:
                speed = int(part["speed"]) if part["speed"] else limits.speed + int(part["change"])
                continue
            leg = _turn_to(course, int(part["face"])) if part["face"] else part[4][0].upper() * int(part[5])
            steps, course = steps + leg, turned(course, leg.count("S") - leg.count("P"))
            if len(steps) > MOST_STEPS:
                raise Refusal(f"That is far beyond it. {limits.allows}")
        if speed is None and re.search(r"(?:f|forward) ?[0-9]", text):
            speed = limits.cost(steps) if "F" in steps else 0
        elif speed is None:
            speed = limits.speed
        if speed < 0:
            raise Refusal(f"It cannot go backwards. {limits.allows}")
        return HexMove(speed=speed, steps=steps + "F" * (speed - limits.cost(steps)))

    def _with_sensors(self, order: StarCruiserOrder, match: re.Match[str]) -> StarCruiserOrder:
        later, word = match[1], match[2]
        lit = () if word in ("dark", "passive") else self._sectors(match["first"], match["last"] or match["first"])
        if later:
            return order.replace(lit_after=lit)
        return order.replace(lit=lit, lit_after=() if word == "ping" else order.lit_after)

    def _sectors(self, first: str | None, last: str | None) -> tuple[int, ...]:
        if first is None or last is None:
            return SECTORS
        if first == last or not {int(first), int(last)} <= set(SECTORS):
            raise Refusal(BAD_SECTORS)
        return run_of(int(first), int(last))

    def _target(self, typed: str) -> int:
        if number := self.blip(typed):
            if isinstance(found := blip_on_plot(self._own, self._ship, number), Contact):
                return found.ship or 0
            raise Refusal(f"{found.name} is not identified. You can `close on` it, or `launch` at it.")
        return among(self._view, typed, self._present).id

    def _volley(self, guns: str, target: str) -> LaserOrder:
        return LaserOrder(target=self._target(target), guns=_tags(guns))

    def _mission(self, match: re.Match[str]) -> RemoteMission:
        if not match["target"]:
            return RemoteMission(goal=read_hex(match))
        return self._mission_at(match["target"], int(match["reach"] or 1))

    def _mission_at(self, typed: str, reach: int) -> RemoteMission:
        if number := self.blip(typed):
            return RemoteMission(blip=number, reach=reach)
        return RemoteMission(target=self._target(typed), reach=reach)

    def _launch(self, typed: str, number: str | None, mission: RemoteMission) -> Launch:
        if all(fold(type.name) != typed for type in self._ordnance):
            typed = typed.removesuffix("s") or typed
        name = find(typed, self._ordnance, "ordnance").name if self._ordnance else typed
        return Launch(type=name, count=int(number or 1), mission=mission)

    def _task(self, match: re.Match[str]) -> Task:
        mission = self._mission(match) if match["word"] in ("send", "split") else RemoteMission()
        return Task.model_validate({"tag": match["tag"].upper(), "word": match["word"], "mission": mission})


def _turn_to(course: int, wanted: int) -> str:
    if wanted not in COURSES:
        raise Refusal(f"A ship faces a hexside: {listed(map(str, COURSES), 'or')}.")
    clockwise = (wanted - course) // 2 % 6
    return "S" * clockwise if clockwise <= 3 else "P" * (6 - clockwise)
