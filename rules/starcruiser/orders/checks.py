"""Whether a ship may be given an order, by what its side knows. Typed, tapped and computer orders are checked alike."""

from collections.abc import Sequence

from rules.battle.maps.hex_bounds import require_on_map
from rules.battle.maps.hexes import Hex
from rules.battle.orders.calls import Order
from rules.battle.teams import is_enemy
from rules.core.english import count, listed, signed
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.combat.carriers import fighters_aboard
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import HexMove
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.orders.intents import blip_on_plot, steered
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task, move_limits, order_of
from rules.starcruiser.records import HexPosition, RemoteMission, StarCruiserBattle
from rules.starcruiser.sectors import SECTORS, run_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import decoys_left, largest_flight, working_stations

MOST_HEXSIDES = 5
"""In one hex. Turning can be free, and both sides look again after every step."""
MOST_CLAUSES = 60
LONGEST_RANGE = 999
BAD_SECTORS = "Light two or more neighbouring sectors of 1 to 8, clockwise from the bow: `8-2`."


def _require_range(reach: int) -> None:
    if not 0 <= reach <= LONGEST_RANGE:
        raise Refusal(f"A range is 0 to {LONGEST_RANGE} hexes, not {reach}.")


def _stations_taken(order: StarCruiserOrder) -> int:
    words = [task.word for task in order.tasks]
    return len(order.launches) + words.count("split") - words.count("scuttle")


class OrderChecks:
    """`own` is the view of the ship's own side."""

    def __init__(self, own: Campaign, ship: Ship, present: Sequence[Ship]) -> None:
        self._own, self._ship, self._present = own, ship, present
        self._position, self._cruiser = own.get(HexPosition, ship.id), own.get(StarCruiserShip, ship.id)
        self._design = self._cruiser.design

    def checked(self, order: Order) -> StarCruiserOrder:
        """What stays from the saved order is not checked again: events may have overtaken it since."""
        if not isinstance(order, StarCruiserOrder):
            raise Refusal(f"That is not a Star Cruiser order, which {self._ship.name} needs.")
        self.check_changes(was := order_of(self._own, self._ship), order)
        try:
            return steered(self._own, self._ship, order)
        except Refusal:
            if order.intent != was.intent:
                raise
            return order.replace(move=was.move)

    def check_changes(self, was: StarCruiserOrder, order: StarCruiserOrder) -> None:
        if order.move and order.move != was.move and not order.intent:
            self._move(order.move)
        self._repair(was.repair, order.repair)
        OFFICERS.check(self._own, self._ship, order)
        for lit in (order.lit, order.lit_after):
            if lit:
                self._sectors(lit)
        if order.guard:
            _require_range(order.guard.reach)
        if order.hold_fire and order.at_will:
            raise Refusal("It cannot both hold fire and fire at will.")
        if len(order.volleys) + len(order.tasks) > MOST_CLAUSES:
            raise Refusal(f"A ship takes {MOST_CLAUSES} orders at most for its guns and flights.")
        if order.volleys != was.volleys:
            self._volleys(was, order)
        for n, task in enumerate(order.tasks):
            if order.tasks[: n + 1] != was.tasks[: n + 1]:
                self._task(task, order.tasks[:n], new=task not in was.tasks)
        for n, launch in enumerate(order.launches):
            if order.launches[: n + 1] != was.launches[: n + 1]:
                self._launch(launch, order.launches[:n])
        self._stations(was, order)
        self._decoy_and_fighters(was, order)

    def _decoy_and_fighters(self, was: StarCruiserOrder, order: StarCruiserOrder) -> None:
        if order.decoy and order.decoy != was.decoy:
            self._decoy(order.decoy)
        if order.launch_fighters and not was.launch_fighters and not fighters_aboard(self._own, self._ship):
            raise Refusal(f"{self._ship.name} has no fighters aboard.")

    def _decoy(self, goal: Hex) -> None:
        if not self._design.decoys:
            raise Refusal(f"{self._ship.name} carries no decoys.")
        if not self._own.get(StarCruiserBattle, self._ship.battle or 0).blips:
            raise Refusal("This battle has no blips, so a decoy would fool nobody.")
        if decoys_left(self._own, self._ship) < 1:
            raise Refusal("It has no decoy left.")
        require_on_map(goal)

    def _move(self, move: HexMove) -> None:
        if any(len(turn) > MOST_HEXSIDES for turn in move.steps.split("F")):
            raise Refusal(f"It turns {MOST_HEXSIDES} hexsides at most in one hex, which is enough to face any way.")
        if hindrance := move_limits(self._own, self._ship).why_not(move):
            raise Refusal(hindrance)

    def _repair(self, was: str | None, system: str | None) -> None:
        if system is not None and system not in (was, *self._position.lost):
            raise Refusal(f"{quoted(system)} needs no repair. Knocked out: {listed(self._position.lost) or 'nothing'}.")

    def _sectors(self, lit: tuple[int, ...]) -> None:
        if not self._design.active:
            raise Refusal(f"{self._ship.name} has no active sensor.")
        if len(lit) < 2 or not set(lit) <= set(SECTORS) or lit != run_of(lit[0], lit[-1]):
            raise Refusal(BAD_SECTORS)

    def _enemy(self, id: int) -> None:
        if not any(ship.id == id and is_enemy(self._own, self._ship, ship.side) for ship in self._present):
            ship = self._own.find(Ship, id)
            raise Refusal(f"{ship.name if ship else 'That'} is not an enemy that is still in this battle.")

    def _volleys(self, was: StarCruiserOrder, order: StarCruiserOrder) -> None:
        guns, taken = self._design.guns, set[str]()
        if order.volleys and not guns:
            raise Refusal(f"{self._ship.name} has no guns.")
        for tag in (tag for volley in order.volleys for tag in volley.guns):
            if tag not in guns:
                raise Refusal(f"It has no gun {quoted(tag)}, only {listed(guns)}.")
            if tag in taken:
                raise Refusal(f"{tag} already has a target, and fires once a turn.")
            taken.add(tag)
        for target in sorted({volley.target for volley in order.volleys} - {volley.target for volley in was.volleys}):
            self._enemy(target)

    def _mission(self, mission: RemoteMission, type: Ordnance) -> None:
        _require_range(mission.reach)
        if sum(each is not None for each in (mission.goal, mission.target, mission.blip)) != 1:
            raise Refusal("A flight or a drone is sent either at a ship or to a hex.")
        if mission.goal:
            require_on_map(mission.goal)
            return
        if type.shots and mission.reach > type.damage:
            raise Refusal(f"A {type.name} does damage {type.damage}, so it reaches range {type.damage} at most.")
        if mission.target is None:
            blip_on_plot(self._own, self._ship, mission.blip or 0)
        else:
            self._enemy(mission.target)

    def _launch(self, launch: Launch, earlier: Sequence[Launch]) -> None:
        carried = {type.name: type for type in self._design.ordnance}
        if not carried:
            raise Refusal(f"{self._ship.name} carries no missiles or drones.")
        if (type := carried.get(launch.type)) is None:
            raise Refusal(f"It carries no {quoted(launch.type)}, only {listed(carried)}.")
        left = self._position.left(type) - sum(each.count for each in earlier if each.type == type.name)
        most, cq = largest_flight(self._own, self._ship.id, type), self._cruiser.cq
        if not 1 <= launch.count <= most:
            raise Refusal(f"At CQ {signed(cq)} one station flies 1 to {most} of {type.name}, not {launch.count}.")
        if launch.count > left:
            raise Refusal(f"It has {left} of {type.name} left.")
        self._mission(launch.mission, type)

    def _task(self, task: Task, earlier: Sequence[Task], new: bool) -> None:
        if any(each.tag == task.tag and {each.word, task.word} & {"split", "scuttle"} for each in earlier):
            raise Refusal(f"{task.tag} already has an order.")
        if not new:
            return
        if (remote := self._position.remote(task.tag)) is None:
            out = listed(each.tag for each in self._position.remotes) or "none"
            raise Refusal(f"It has no flight or drone {quoted(task.tag)}. Those out: {out}.")
        type = self._design.carried(remote.type)
        if task.word == "split" and remote.count < 2:
            raise Refusal(f"{remote.tag} is only one, and cannot split.")
        if task.word == "light" and not type.active:
            raise Refusal(f"{remote.tag} has no active sensor.")
        if task.word in ("send", "split"):
            self._mission(task.mission, type)
        elif task.mission != RemoteMission():
            raise Refusal(f"`{task.word}` takes no target and no hex.")

    def _stations(self, was: StarCruiserOrder, order: StarCruiserOrder) -> None:
        takes_one = order.launches or any(task.word == "split" for task in order.tasks)
        if not takes_one or (_stations_taken(order) <= _stations_taken(was) and order.launches == was.launches):
            return
        stations = working_stations(self._own, self._ship.id)
        if len(self._position.remotes) + _stations_taken(order) > stations:
            raise Refusal(
                f"It has {count(stations, 'working remote station')}, and each flight or drone takes one. "
                "`scuttle` frees one."
            )
