"""Manoeuvre: standing intents, and the moves that have a name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import dist

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Body
from rules.battle.objectives.goals import places_in
from rules.battle.orders.intents import Intent
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.english import count
from rules.core.ships import Ship
from rules.fullthrust.choices.chooser import MANOEUVRES, Chooser
from rules.fullthrust.choices.devices import device_items
from rules.fullthrust.choices.special_moves import special_moves
from rules.fullthrust.choices.summary import manoeuvre_words
from rules.fullthrust.devices import ALL
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.orders.validation import danger_to
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.table.restrictions import event_in_control, move_limits

NEAREST = 5
"""How many enemies to close on are in the first menu."""
INSIDE = 2
"""MU within a gun's reach, to allow for the enemy's own move."""
OUT_OF_REACH = 40


@dataclass(frozen=True)
class Steering:
    """One ship or a fleet, and how an intent is offered to it."""

    ships: Sequence[Chooser]
    offer: Callable[[str, Intent, str], Iterator[Choice]]

    def distance(self, other: Ship) -> float:
        at = self.ships[0].view.get(Position, other.id).at
        return min(dist(each.position.at, at) for each in self.ships)

    def about(self, other: Ship) -> str:
        return f"{self.distance(other):.0f} MU away"


def manoeuvre_menu(chooser: Chooser) -> Menu:
    return Menu("Manoeuvre", lambda: _choices(chooser), manoeuvre_words(chooser.view, chooser.ship, chooser.order))


def _has_the_helm(chooser: Chooser) -> bool:
    position = chooser.position
    return not (position.surface or position.towed_by or position.jumps_on or event_in_control(chooser.ft_ship))


def steering(chooser: Chooser, intent: Intent) -> FullThrustOrder | None:
    """The helmsman is slow, and is asked only if the rest of the order might rule out its move."""
    if intent.ship == chooser.ship.id or not _has_the_helm(chooser):
        return None
    if intent == chooser.order.intent:
        return chooser.order
    order = chooser.unsteered.replace(intent=intent)
    if order.volleys and chooser.ft_ship.design.power:  # Its move may leave too little power for the fire.
        return chooser.fitted(order, lambda each: each.intent == intent and each.uses == order.uses)
    return chooser.legal(order) if order.uses or chooser.ft_ship.active("computer-down") else order


def stopping(chooser: Chooser) -> FullThrustOrder | None:
    position, helm = chooser.position, move_limits(chooser.view, chooser.ship)
    move = helm.steer(
        position.motion, 0, -(position.velocity if position.vector else min(position.velocity, helm.thrust))
    )
    return None if move == HOLD or position.orbit else chooser.legal(chooser.unsteered.replace(move=move))


def intent_items(steer: Steering) -> Iterator[Item]:
    first = steer.ships[0]
    enemies = sorted(first.enemies, key=steer.distance)
    others = [*first.friends, *([first.ship] if len(steer.ships) > 1 else []), *enemies]

    def each(goal: str, verb: str, ships: Sequence[Ship]) -> Iterator[Choice]:
        for ship in ships:
            intent = Intent.model_validate({"goal": goal, "ship": ship.id})
            yield from steer.offer(f"{verb} {ship.name}", intent, steer.about(ship))

    def ranges() -> Iterator[Menu]:
        for ship in enemies:
            yield from submenu(f"From {ship.name}", partial(_ranges, steer, ship), steer.about(ship))

    places = [goal.place for goal in places_in(first.view, battle_of(first.view, first.ship), first.ship.side)]
    for place in places:
        yield from steer.offer(f"Go to {place}", Intent(goal="go-to", place=place), "the objective")
    yield from each("close-on", "Close on", enemies[:NEAREST])
    yield from submenu("Close on another", partial(each, "close-on", "Close on", enemies[NEAREST:]))
    yield from submenu("Keep a distance", ranges, "hold the range that suits the guns")
    yield from submenu("Follow", partial(each, "follow", "Follow", others), "stay astern of a ship")
    bodies = [body for body in table_of_ship(first.view, first.ship).bodies if body.name not in places]
    bodies.sort(key=lambda body: not body.orbit)
    yield from _go_to(steer, bodies[:NEAREST])
    yield from submenu("Go elsewhere", partial(_go_to, steer, bodies[NEAREST:]))
    yield from steer.offer("Break off", Intent(goal="break-off"), "leave the battle, by FTL or over the edge")


def _go_to(steer: Steering, bodies: Sequence[Body]) -> Iterator[Choice]:
    for body in bodies:
        away = min(dist(each.position.at, body.at) for each in steer.ships)
        yield from steer.offer(f"Go to {body.name}", Intent(goal="go-to", place=body.name), f"{away:.0f} MU away")


def _ranges(steer: Steering, target: Ship) -> Iterator[Choice]:
    """Just inside the reach of each kind of gun aboard, and outside the target's."""

    def reaches(chooser: Chooser, ship: Ship) -> list[float]:
        solver = FireSolver(chooser.view, ship)
        return [gun.weapon.reach(solver.ft_ship.design.edition, gun.grade) for gun in solver.batteries]

    ours = [reach for each in steer.ships for reach in reaches(each, each.ship)]
    theirs = reaches(steer.ships[0], target)
    clear = round(max(theirs)) + INSIDE if theirs else OUT_OF_REACH
    for distance in sorted({*(max(1, round(reach) - INSIDE) for reach in ours), clear}):
        mine, its = (sum(reach >= distance for reach in guns) for guns in (ours, theirs))
        detail = f"in range of {count(mine, 'gun')} of yours" + f", {its} of theirs" * bool(theirs)
        intent = Intent(goal="keep-from", ship=target.id, distance=distance)
        yield from steer.offer(f"Keep {distance} from {target.name}", intent, detail)


def _choices(chooser: Chooser) -> Iterator[Item]:
    def offer(label: str, intent: Intent, detail: str) -> Iterator[Choice]:
        if order := steering(chooser, intent):
            yield chooser.choice(label, order, detail, intent == chooser.order.intent)

    def move(label: str, order: FullThrustOrder | None, detail: str = "") -> Iterator[Choice]:
        if order:
            danger = danger_to(chooser.view, chooser.call, chooser.ship, order)
            yield chooser.choice(label, order, dotted(danger, detail))

    plain, position = chooser.unsteered, chooser.position
    yield from intent_items(Steering([chooser], offer))
    label = "Stay in orbit" if position.orbit else "Stay on the ground" if position.surface else "Hold course"
    yield from move(label, chooser.legal(plain.replace(move=HOLD)))
    yield from move("Stop", stopping(chooser), "brake as hard as it can")
    if position.orbit:
        yield from move(f"Land on {position.orbit}", chooser.legal(plain.replace(move=Move(change=-1))))
        yield from move("Leave orbit", chooser.legal(plain.replace(move=Move(change=1))))
    if _has_the_helm(chooser):
        yield from special_moves(chooser)
    for device in (device for device in ALL if device.helm and device.words[0] != "ram"):
        yield from device_items(chooser, device, plain if device.words[0] in MANOEUVRES else chooser.order)
    if not position.jumps_on:
        detail = "leaves next turn; no fire or thrust; dangerous close to other ships"
        yield from chooser.offer(
            "Jump to FTL", plain.replace(jump=True, volleys=(), rest=None), detail, lambda order: order.jump
        )
