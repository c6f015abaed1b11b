"""A ship's orders for its next move, and how they are written."""

from typing import Literal

from rules.battle.hexes import run_shown, shown
from rules.battle.orders.calls import Order, SavedOrder
from rules.battle.orders.text import spelt
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.movement import HexMove, HexMoveLimits
from rules.starcruiser.records import Guard, HexPosition, RemoteMission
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


class StarCruiserOrder(Order):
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

    @property
    def fires_at_will(self) -> bool:
        return self.at_will or not (self.volleys or self.hold_fire)


def order_of(campaign: Campaign, ship: Ship) -> StarCruiserOrder:
    sheet = campaign.find(SavedOrder, ship.id)
    return sheet.order if sheet and isinstance(sheet.order, StarCruiserOrder) else StarCruiserOrder()


def move_limits(campaign: Campaign, ship: Ship) -> HexMoveLimits:
    return HexMoveLimits(campaign.get(StarCruiserShip, ship.id).now.limits, campaign.get(HexPosition, ship.id).speed)


def _name(campaign: Campaign, id: int, by_number: bool) -> str:
    return f"#{id}" if by_number else spelt(campaign.get(Ship, id).name)


def mission_shown(campaign: Campaign, mission: RemoteMission, by_number: bool = False) -> str:
    if mission.goal:
        return f"to {shown(mission.goal)}"
    reach = f" range {mission.reach}" if mission.reach != 1 else ""
    return f"at {_name(campaign, mission.target, by_number)}{reach}" if mission.target else ""


def guard_shown(guard: Guard) -> str:
    return "guard off" if guard.against == "off" else f"guard {guard.against} range {guard.reach}"


def _sensors_shown(order: StarCruiserOrder) -> list[str]:
    if order.lit and order.lit_after == ():
        return [f"ping {run_shown(order.lit)}"]
    settings = (("", order.lit), ("then ", order.lit_after))
    return [when + (f"light {run_shown(lit)}" if lit else "dark") for when, lit in settings if lit is not None]


def line_of(campaign: Campaign, ship: Ship, order: StarCruiserOrder, by_number: bool = False) -> str:
    clauses = [str(order.move) if order.move else "hold"]
    clauses += _sensors_shown(order)
    clauses += (" ".join(["fire", *v.guns, "at", _name(campaign, v.target, by_number)]) for v in order.volleys)
    clauses += ["hold fire"] * order.hold_fire + ["fire at will"] * order.at_will
    clauses += [guard_shown(order.guard)] if order.guard else []
    clauses += (f"{t.word} {t.tag} {mission_shown(campaign, t.mission, by_number)}".strip() for t in order.tasks)
    clauses += (f"launch {n.count} {n.type} {mission_shown(campaign, n.mission, by_number)}" for n in order.launches)
    return f"{_name(campaign, ship.id, by_number)}: {'; '.join(clauses)}"
