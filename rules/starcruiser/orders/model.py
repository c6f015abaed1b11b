"""A ship's orders for its next move, and how they are written."""

from collections.abc import Iterable
from typing import Literal, Self

from rules.battle.maps.hexes import Hex, shown
from rules.battle.officers.ordered import CrewedOrder, action_clauses
from rules.battle.orders.calls import SavedOrder
from rules.battle.orders.intents import Intent
from rules.battle.orders.text import spelt
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.movement import HexMove, HexMoveLimits, path_of
from rules.starcruiser.records import Guard, HexPosition, RemoteMission, blip_name
from rules.starcruiser.sectors import run_shown
from rules.starcruiser.ship import StarCruiserShip


class LaserOrder(Frozen):
    target: int
    guns: tuple[str, ...] = ()
    """None named is all that bear."""


class Launch(Frozen):
    type: str
    count: int
    mission: RemoteMission


class Task(Frozen):
    """For a flight or a drone that is already out. A split sends half of the flight on the mission."""

    tag: str
    word: Literal["send", "split", "light", "dark", "scuttle"]
    mission: RemoteMission = RemoteMission()


class StarCruiserOrder(CrewedOrder):
    kind: Literal["cruiser-order"] = "cruiser-order"
    move: HexMove | None = None
    lit: tuple[int, ...] | None = None
    lit_after: tuple[int, ...] | None = None
    """How the sensors are set for the enemy's move, if that differs."""
    guard: Guard | None = None
    volleys: tuple[LaserOrder, ...] = ()
    hold_fire: bool = False
    at_will: bool = False
    """The guns that its volleys leave fire at will, as all do when it has none."""
    tasks: tuple[Task, ...] = ()
    launches: tuple[Launch, ...] = ()
    repair: str | None = None
    """The system that damage control tries first."""
    decoy: Hex | None = None
    """Where one is to be sent."""
    launch_fighters: bool = False

    @property
    def fires_at_will(self) -> bool:
        return self.at_will or not (self.volleys or self.hold_fire)

    def aimed(self, volley: LaserOrder, guns: Iterable[str]) -> Self:
        """A volley that names guns changes only their target. One that names none replaces all fire orders."""
        taken = set(volley.guns)
        kept = (each for each in self.volleys if taken and (not each.guns or set(each.guns) - taken))
        left = (each.replace(guns=tuple(tag for tag in each.guns if tag not in taken)) for each in kept)
        spare = bool(taken and set(guns) - taken)
        return self.replace(
            volleys=(*left, volley), hold_fire=spare and self.hold_fire, at_will=spare and self.fires_at_will
        )


def order_of(campaign: Campaign, ship: Ship) -> StarCruiserOrder:
    sheet = campaign.find(SavedOrder, ship.id)
    return sheet.order if sheet and isinstance(sheet.order, StarCruiserOrder) else StarCruiserOrder()


def move_limits(campaign: Campaign, ship: Ship) -> HexMoveLimits:
    """A fighter leaves its carrier at any speed."""
    position = campaign.get(HexPosition, ship.id)
    return HexMoveLimits(campaign.get(StarCruiserShip, ship.id).now.limits, None if position.aboard else position.speed)


def can_land_on(campaign: Campaign, ship: Ship, id: int | None) -> bool:
    """Whether this is a fighter, and that a carrier of its side, full or not."""
    other = campaign.find(Ship, id)
    if other is None or (other.side, other.battle) != (ship.side, ship.battle) or not other.active:
        return False
    fighter, carrier = (campaign.get(StarCruiserShip, each.id).design for each in (ship, other))
    return fighter.sort == "fighter" and carrier.bays > 0


def landing_on(campaign: Campaign, ship: Ship, intent: Intent | None) -> int | None:
    """A fighter that follows a carrier lands on it."""
    return intent.ship if intent and intent.goal == "follow" and can_land_on(campaign, ship, intent.ship) else None


def move_end(campaign: Campaign, ship: Ship, order: StarCruiserOrder) -> tuple[Hex, int, int]:
    """The hex, course and speed after the order's move."""
    position, move = campaign.get(HexPosition, ship.id), order.move or move_limits(campaign, ship).hold
    return *path_of(position.at, position.course, move)[-1], move.speed


def _name(campaign: Campaign, id: int) -> str:
    return spelt(campaign.get(Ship, id).name)


def mission_shown(campaign: Campaign, mission: RemoteMission) -> str:
    if mission.goal:
        return f"to {shown(mission.goal)}"
    reach = f" range {mission.reach}" if mission.reach != 1 else ""
    if mission.blip:
        return f"at {blip_name(mission.blip)}{reach}"
    return f"at {_name(campaign, mission.target)}{reach}" if mission.target else ""


def guard_shown(guard: Guard) -> str:
    return "guard off" if guard.against == "off" else f"guard {guard.against} range {guard.reach}"


def _sensors_shown(order: StarCruiserOrder) -> list[str]:
    if order.lit and order.lit_after == ():
        return [f"ping {run_shown(order.lit)}"]
    settings = (("", order.lit), ("then ", order.lit_after))
    return [when + (f"light {run_shown(lit)}" if lit else "dark") for when, lit in settings if lit is not None]


def line_of(campaign: Campaign, ship: Ship, order: StarCruiserOrder) -> str:
    if carrier := landing_on(campaign, ship, order.intent):
        clauses = [f"land on {_name(campaign, carrier)}"]
    elif intent := order.intent:
        clauses = [intent.clause(_name(campaign, intent.ship) if intent.ship else None)]
    else:
        clauses = [str(order.move) if order.move else "hold"]
    clauses += _sensors_shown(order)
    clauses += (" ".join(["fire", *v.guns, "at", _name(campaign, v.target)]) for v in order.volleys)
    clauses += ["hold fire"] * order.hold_fire + ["fire at will"] * order.at_will
    clauses += [guard_shown(order.guard)] if order.guard else []
    clauses += (f"{t.word} {t.tag} {mission_shown(campaign, t.mission)}".strip() for t in order.tasks)
    clauses += (f"launch {n.count} {n.type} {mission_shown(campaign, n.mission)}" for n in order.launches)
    clauses += [f"launch decoy to {shown(order.decoy)}"] if order.decoy else []
    clauses += ["launch fighters"] * order.launch_fighters
    clauses += [f"repair {order.repair}"] if order.repair else []
    clauses += action_clauses(campaign, order)
    return f"{_name(campaign, ship.id)}: {'; '.join(clauses)}"
