"""Reading one ship's orders, a clause at a time, and checking each against what its side knows."""

import re
from collections.abc import Sequence

from rules.battle.hexes import COURSES, SECTORS, Hex, run_of, turned
from rules.battle.orders.plain_words import FULL_SPEED, HOLD, STOP
from rules.battle.orders.text import among, one_of
from rules.battle.setup import FARTHEST
from rules.core.english import count, listed, signed
from rules.core.names import find, fold, keyword, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.starcruiser.craft import largest_flight, working_stations
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.clauses import as_steps, in_notation, subject_of
from rules.starcruiser.orders.model import LaserOrder, Launch, StarCruiserOrder, Task, move_limits
from rules.starcruiser.records import Guard, HexPosition, RemoteMission
from rules.starcruiser.ship import StarCruiserShip

MOST_HEXSIDES = 5
"""In one hex. Turning can be free, and every step is a fresh look round for both sides."""
MOST_STEPS = 999
MOST_CLAUSES = 60
_NUMBER = "[0-9]{1,3}"
_HEX = r"\(?(?P<x>-?[0-9]{1,6})[ ,]+(?P<y>-?[0-9]{1,6})\)?"
_MISSION = rf"(?:at (?P<target>.+?)(?: range (?P<reach>{_NUMBER}))?|to {_HEX})"
_SECTORS = "(?P<first>[0-9])(?: ?(?:-|to) ?(?P<last>[0-9]))?"
_LEG = rf"(f|forward|p|port|s|starboard) ?({_NUMBER})"
_MOVE = rf"(?:speed ?(?P<speed>{_NUMBER})|(?P<change>[+-]{_NUMBER})|face (?P<face>{_NUMBER})|{_LEG})"


def _hex(match: re.Match[str]) -> Hex:
    at = int(match["x"]), int(match["y"])
    if max(map(abs, at)) > FARTHEST:
        raise Refusal(f"The map runs from -{FARTHEST} to {FARTHEST}.")
    return at


class StarCruiserParser:
    """`view` is the author's, for names. `own` is the ship's own side's, for all else."""

    def __init__(self, view: View, own: Campaign, ship: Ship, present: Sequence[Ship]) -> None:
        self._view, self._own, self._ship, self._present = view, own, ship, present
        self._position, self._cruiser = own.get(HexPosition, ship.id), own.get(StarCruiserShip, ship.id)
        self._design, self._helm = self._cruiser.design, move_limits(own, ship)

    def read(self, order: StarCruiserOrder, clause: str) -> StarCruiserOrder:
        text = in_notation(clause)
        types = "|".join(re.escape(fold(type.name)) for type in self._design.ordnance) or "(?!)"
        text = re.sub(rf"^fire(?= (?:[0-9]+ )?(?:{types})s? at )", "launch", text)
        if subject_of(clause) == "move" and (move := self._move(text)):
            if order.move:
                raise Refusal("It already has a move. Write the whole of it in one, such as `F2 P1 F1`.")
            if hindrance := self._helm.why_not(move):
                raise Refusal(hindrance)
            return order.replace(move=move)
        if text in ("hold fire", "fire at will"):
            return order.replace(hold_fire=text == "hold fire", at_will=text == "fire at will")
        if len(order.volleys) + len(order.tasks) >= MOST_CLAUSES:
            raise Refusal(f"A ship takes {MOST_CLAUSES} orders at most for its guns and flights.")
        if match := re.fullmatch(rf"(then )?(dark|passive|light|ping)(?: all| {_SECTORS})?", text):
            return self._with_sensors(order, match)
        if match := re.fullmatch(rf"guard(?: ([a-z]+?))??(?: range)?(?: ({_NUMBER}))?", text):
            against = keyword(match[1] or "all", ("all", "ships", "missiles", "off"), "thing to guard against")
            return order.replace(guard=Guard.model_validate({"against": against, "reach": int(match[2] or 1)}))
        if match := re.fullmatch(r"fire(.*?) (?:at|on) (.+)", text):
            return order.replace(volleys=(*order.volleys, self._volley(order, match[1], match[2])))
        if text.startswith("fire "):
            guns = re.match(r"(?:[a-z][0-9]+[ ,]+)*", "" if one_of(self._view, text[5:], self._present) else text[5:])
            assert guns
            return order.replace(volleys=(*order.volleys, self._volley(order, guns[0], text[5 + guns.end() :])))
        if match := re.fullmatch(rf"launch(?: (?P<count>{_NUMBER}))? (?P<type>\S+) {_MISSION}", text):
            return self._with_stations(order.replace(launches=(*order.launches, self._launch(order, match))))
        if match := re.fullmatch(rf"(?P<word>send|split) (?P<tag>\S+) {_MISSION}", text) or re.fullmatch(
            r"(?P<word>light|dark|scuttle) (?P<tag>[a-z]\S*)", text
        ):
            return self._with_stations(order.replace(tasks=(*order.tasks, self._task(order, match))))
        raise Refusal(
            "That is not an order. They read like `F2 P1 F1`, `to 4, -2`, `light 8-2`, `fire at Name`, "
            "`guard missiles range 2`, `launch 2 Type at Name` and `send M1 at Name`."
        )

    def _move(self, text: str) -> HexMove | None:
        helm, position = self._helm, self._position
        if HOLD.fullmatch(text):
            return helm.hold
        text = as_steps(re.sub(STOP, "speed 0", re.sub(FULL_SPEED, f"speed {helm.speeds[-1]}", text)))
        if match := re.fullmatch(rf"to {_HEX}", text):
            return helm.towards(position.at, position.course, _hex(match))
        if not re.fullmatch(rf"(?:{_MOVE}[ ,]*)+", text):
            return None
        speed, steps, course = None, "", position.course
        for part in re.finditer(_MOVE, text):
            if part["speed"] or part["change"]:
                speed = int(part["speed"]) if part["speed"] else helm.speed + int(part["change"])
                continue
            leg = _turn_to(course, int(part["face"])) if part["face"] else part[4][0].upper() * int(part[5])
            steps, course = steps + leg, turned(course, leg.count("S") - leg.count("P"))
            if len(steps) > MOST_STEPS:
                raise Refusal(f"That is far beyond it. {helm.allows}")
        if any(len(turn) > MOST_HEXSIDES for turn in steps.split("F")):
            raise Refusal(f"It turns {MOST_HEXSIDES} hexsides at most in one hex, which is enough to face any way.")
        if speed is None and re.search(r"(?:f|forward) ?[0-9]", text):
            speed = helm.cost(steps) if "F" in steps else 0
        elif speed is None:
            speed = helm.speed
        if speed < 0:
            raise Refusal(f"It cannot go backwards. {helm.allows}")
        return HexMove(speed=speed, steps=steps + "F" * (speed - helm.cost(steps)))

    def _with_sensors(self, order: StarCruiserOrder, match: re.Match[str]) -> StarCruiserOrder:
        later, word = match[1], match[2]
        lit = () if word in ("dark", "passive") else self._sectors(match["first"], match["last"] or match["first"])
        if later:
            return order.replace(lit_after=lit)
        return order.replace(lit=lit, lit_after=() if word == "ping" else order.lit_after)

    def _sectors(self, first: str | None, last: str | None) -> tuple[int, ...]:
        if not self._design.active:
            raise Refusal(f"{self._ship.name} has no active sensor.")
        if first is None or last is None:
            return SECTORS
        if first == last or not {int(first), int(last)} <= set(SECTORS):
            raise Refusal("Light two or more neighbouring sectors of 1 to 8, clockwise from the bow: `8-2`.")
        return run_of(int(first), int(last))

    def _enemy(self, typed: str) -> int:
        ship = among(self._view, typed, self._present)
        if ship not in self._present or ship.side == self._ship.side:
            raise Refusal(f"{ship.name} is not an enemy that is still in this battle.")
        return ship.id

    def _volley(self, order: StarCruiserOrder, guns: str, target: str) -> LaserOrder:
        tags = tuple(dict.fromkeys(tag.upper() for tag in re.split(r"[ ,]+", guns) if tag not in ("", "and", "all")))
        if not self._design.guns:
            raise Refusal(f"{self._ship.name} has no guns.")
        for tag in tags:
            if tag not in self._design.guns:
                raise Refusal(f"It has no gun {quoted(tag)}, only {listed(self._design.guns)}.")
            if any(tag in volley.guns for volley in order.volleys):
                raise Refusal(f"{tag} already has a target, and fires once a turn.")
        return LaserOrder(target=self._enemy(target), guns=tags)

    def _mission(self, match: re.Match[str], type: str) -> RemoteMission:
        if not match["target"]:
            return RemoteMission(goal=_hex(match))
        ordnance, reach = self._design.carried(type), int(match["reach"] or 1)
        if ordnance.shots and reach > ordnance.damage:
            raise Refusal(f"A {type} does damage {ordnance.damage}, so it reaches range {ordnance.damage} at most.")
        return RemoteMission(target=self._enemy(match["target"]), reach=reach)

    def _launch(self, order: StarCruiserOrder, match: re.Match[str]) -> Launch:
        if not self._design.ordnance:
            raise Refusal(f"{self._ship.name} carries no missiles or drones.")
        typed = match["type"]
        if all(fold(type.name) != typed for type in self._design.ordnance):
            typed = typed.removesuffix("s") or typed
        type, number, cq = find(typed, self._design.ordnance, "ordnance"), int(match["count"] or 1), self._cruiser.cq
        ordered = sum(launch.count for launch in order.launches if launch.type == type.name)
        left, most = self._position.left(type) - ordered, largest_flight(self._own, self._ship.id, type)
        if not 1 <= number <= most:
            raise Refusal(f"At CQ {signed(cq)} one station flies 1 to {most} of {type.name}, not {number}.")
        if number > left:
            raise Refusal(f"It has {left} of {type.name} left.")
        return Launch(type=type.name, count=number, mission=self._mission(match, type.name))

    def _task(self, order: StarCruiserOrder, match: re.Match[str]) -> Task:
        word, remote = match["word"], self._position.remote(match["tag"].upper())
        if remote is None:
            out = listed(each.tag for each in self._position.remotes) or "none"
            raise Refusal(f"It has no flight or drone {quoted(match['tag'].upper())}. Those out: {out}.")
        if any(task.tag == remote.tag and {task.word, word} & {"split", "scuttle"} for task in order.tasks):
            raise Refusal(f"{remote.tag} already has an order.")
        if word == "split" and remote.count < 2:
            raise Refusal(f"{remote.tag} is only one, and cannot split.")
        if word == "light" and not self._design.carried(remote.type).active:
            raise Refusal(f"{remote.tag} has no active sensor.")
        mission = self._mission(match, remote.type) if word in ("send", "split") else RemoteMission()
        return Task.model_validate({"tag": remote.tag, "word": word, "mission": mission})

    def _with_stations(self, order: StarCruiserOrder) -> StarCruiserOrder:
        words = [task.word for task in order.tasks]
        new, stations = len(order.launches) + words.count("split"), working_stations(self._own, self._ship.id)
        if new and len(self._position.remotes) - words.count("scuttle") + new > stations:
            raise Refusal(
                f"It has {count(stations, 'working remote station')}, and each flight or drone takes one. "
                "`scuttle` frees one."
            )
        return order


def _turn_to(course: int, wanted: int) -> str:
    if wanted not in COURSES:
        raise Refusal(f"A ship faces a hexside: {listed(map(str, COURSES), 'or')}.")
    clockwise = (wanted - course) // 2 % 6
    return "S" * clockwise if clockwise <= 3 else "P" * (6 - clockwise)
