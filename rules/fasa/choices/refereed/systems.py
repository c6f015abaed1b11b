"""Officers, repairs, and a globe's flips and pods."""

from collections.abc import Iterator
from functools import partial

from rules.battle.officers.choices import order_menu
from rules.core.choices import Choice, Item, Menu, submenu
from rules.fasa.arcs import SIDES
from rules.fasa.choices.fire import shield_label
from rules.fasa.choices.refereed.chooser import FasaChooser, away
from rules.fasa.choices.refereed.summary import flip_words, system_words
from rules.fasa.damage_control import repairs_open
from rules.fasa.house_rules import has_kinshaya_shields, has_pods
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.power.state import FlipOrder, Power


def system_menus(chooser: FasaChooser) -> Iterator[Item]:
    view, order, power = chooser.view, chooser.order, chooser.view.get(Power, chooser.ship.id)
    yield from order_menu(OFFICERS, view, chooser.ship, order, chooser.offer)
    yield from submenu("Repair first", partial(_repairs, chooser), "one roll, at the turn's end")
    if has_kinshaya_shields(view.options, chooser.fasa_ship.design):
        flip = order.flip or power.flipping
        yield Menu("Flip shields", partial(_flips, chooser, flip), f"now {flip_words(view, flip)}")
    if has_pods(view.options, chooser.fasa_ship):
        keeps = power.keeps_pods if order.keep_pods is None else order.keep_pods
        label, detail = (
            ("Drop pods if need be", "no breach, for half its warp power")
            if keeps
            else ("Keep pods", "risks a core breach")
        )
        yield from chooser.offer(label, order.replace(keep_pods=not keeps), f"if the warp field fails: {detail}")


def _repairs(chooser: FasaChooser) -> Iterator[Choice]:
    for system in repairs_open(chooser.fasa_ship):
        yield from chooser.offer(f"Repair {system_words(system)}", chooser.order.replace(repair=system))
    if chooser.order.repair:
        yield from chooser.offer("Leave it to the engineer", chooser.order.replace(repair=None))


def _flips(chooser: FasaChooser, now: FlipOrder) -> Iterator[Item]:
    def offer(label: str, flip: FlipOrder, detail: str = "") -> Iterator[Choice]:
        return chooser.offer(label, chooser.order.replace(flip=flip), detail, flip == now)

    def ships() -> Iterator[Choice]:
        for enemy in chooser.enemies:
            yield from offer(f"Face {chooser.name(enemy.id)}", FlipOrder(ship=enemy.id), away([chooser], enemy))

    def splits() -> Iterator[Choice]:
        points, most = sum(chooser.forecast.power.shields), chooser.fasa_ship.design.shield_max
        for flank in range(1, min(most, points // 2) + 1):
            if (middle := points - 2 * flank) <= most:
                flip = now.replace(off=False, split=(flank, middle))
                yield from offer(f"Split {flank} {middle} {flank}", flip, "unless it has lost points by then")

    yield from offer("Face the nearest enemy", FlipOrder())
    yield from submenu("Face one enemy", ships)
    for side in filter(chooser.fasa_ship.can_raise, SIDES):
        yield from offer(shield_label(side), FlipOrder(side=side), "becomes the primary")
    yield from submenu("Split the points", splits, "between the primary and its flanks")
    yield from offer("Do not flip", FlipOrder(off=True))
