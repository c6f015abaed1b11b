"""The rarer parts of a move: vector facings and pushes, double turns, rolling, ramming, and the movement system."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import dist

from rules.core.choices import Choice, Item, dotted, submenu
from rules.core.english import or_more
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.helm import VectorHelm
from rules.fullthrust.choices.summary import THRUST_WORDS, move_words
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.devices.ramming import RAMS_WITHIN
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.orders.entry import ChooseMovement, may_choose_movement
from rules.fullthrust.orders.validation import danger_to
from rules.fullthrust.phases import LATE_MOVES
from rules.fullthrust.table.geometry import FULL_CIRCLE, course_to, within
from rules.fullthrust.table.movement import HOLD, Move, Thrust
from rules.fullthrust.table.orbit_and_landing import flown, holding_on
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import PUSHES, VectorMovement

ENEMIES_TO_FACE = 5


def special_moves(chooser: Chooser) -> Iterator[Item]:
    if chooser.position.movement is VectorMovement:
        yield from submenu("Face", partial(_facings, chooser), "point the bow, whatever the course")
        yield from submenu("Push", partial(_pushes, chooser), "thrusters: sideways or astern")
        helm = VectorHelm.of(_move(chooser))
        if helm.turn and helm.burn:
            label = "Rotate, then burn" if helm.burn_first else "Burn, then rotate"
            yield from _offer(chooser, label, replace(helm, burn_first=not helm.burn_first).move)
    yield from submenu("Special moves", partial(_rare, chooser), "roll, ram and others")


def _rare(chooser: Chooser) -> Iterator[Item]:
    position, move = chooser.position, _move(chooser)
    label = "Do not roll" if move.roll else "Roll back" if position.rolled else "Roll over"
    rolling = move_limits(chooser.view, chooser.ship).nearest(move.replace(roll=not move.roll))
    if rolling.roll != move.roll:
        yield from _offer(chooser, label, rolling, "swaps port and starboard arcs; 1 thrust" * rolling.roll)
    if not position.vector:
        yield from submenu("Double turn", partial(_double_turns, chooser), "one way, and the other at half-way")
    yield from submenu("Ram", partial(_rams, chooser), DEVICES["ram"].effect)
    if may_choose_movement(chooser.call):
        label = f"Use {'cinematic' if position.vector else 'vector'} movement"
        detail = "it travels the way that it faces" if position.vector else "it drifts, and may face any way"
        yield Choice(label, ChooseMovement(ship=chooser.ship.id, vector=not position.vector), detail)


def _move(chooser: Chooser) -> Move:
    return chooser.order.move or HOLD


def _offer(chooser: Chooser, label: str, move: Move, detail: str = "") -> Iterator[Choice]:
    if order := chooser.legal(chooser.order.replace(intent=None, jump=False, move=move)):
        yield chooser.choice(label, order, dotted(danger_to(chooser.view, chooser.call, chooser.ship, order), detail))


def _after_moving(chooser: Chooser, id: int) -> tuple[float, float]:
    there = chooser.view.get(Position, id)
    return there.at if chooser.call.asks == LATE_MOVES else holding_on(chooser.view, there)


def _facings(chooser: Chooser) -> Iterator[Choice]:
    here, helm = chooser.position, VectorHelm.of(_move(chooser))
    for enemy in chooser.enemies[:ENEMIES_TO_FACE]:
        facing = course_to(here.motion.holding_on(), _after_moving(chooser, enemy.id))
        move = replace(helm, turn=facing - here.facing).move
        yield from _offer(chooser, f"Face {enemy.name}", move, f"{facing} o'clock, if both drift")
    for facing in range(1, FULL_CIRCLE + 1):
        yield from _offer(chooser, f"Face {facing} o'clock", replace(helm, turn=facing - here.facing).move)


def _pushes(chooser: Chooser) -> Iterator[Choice]:
    helm = VectorHelm.of(_move(chooser))
    if helm.push:
        yield from _offer(chooser, "No push", replace(helm, push=None).move)
    for word in PUSHES:
        for size in range(1, move_limits(chooser.view, chooser.ship).turn_limit + 1):
            move = replace(helm, push=Thrust(word=word, size=size)).move
            yield from _offer(chooser, f"{THRUST_WORDS[word].capitalize()} {size}", move)


def _double_turns(chooser: Chooser) -> Iterator[Choice]:
    """Each keeps as much of the change of speed as it can."""
    helm = move_limits(chooser.view, chooser.ship)
    for total in range(2, helm.turn_limit + 1):
        for first in (way * points for points in range(1, total) for way in (-1, 1)):
            turns = Move(turn=first, second=(total - abs(first)) * (-1 if first > 0 else 1))
            if not helm.why_not(turns):
                move = helm.nearest(turns.replace(change=_move(chooser).change, roll=_move(chooser).roll))
                yield from _offer(chooser, move_words(turns).capitalize(), move)


def _rams(chooser: Chooser) -> Iterator[Choice]:
    """Each enemy that a move would reach if it held on, with that move."""
    view, here, helm = chooser.view, chooser.position, move_limits(chooser.view, chooser.ship)
    ends = {move: flown(view, here, move).end.at for move in helm.moves() if not (here.orbit and move.change < 0)}
    need = view.options.of(FullThrustOptions).ram_on
    for enemy in chooser.enemies:
        there = _after_moving(chooser, enemy.id)
        if dist(here.at, there) > helm.velocity + helm.thrust + helm.turn_limit + RAMS_WITHIN:
            continue
        gap, _, move = min(((dist(at, there), n, move) for n, (move, at) in enumerate(ends.items())))
        if within(gap, RAMS_WITHIN) and not view.get(Position, enemy.id).surface:
            order = chooser.unsteered.replace(
                move=move, uses=(*chooser.unsteered.uses, DEVICES["ram"].use(ship=enemy.id))
            )
            detail = f"if it holds its course; the crew obeys on {or_more(need)}"
            yield from chooser.offer(f"Ram {enemy.name}", order, detail)
