"""Launching fighters, and landing them."""

from collections.abc import Iterator, Sequence

from rules.battle.maps.hexes import distance, hex_count
from rules.battle.orders.intents import Intent
from rules.core.choices import Choice
from rules.core.english import listed
from rules.starcruiser.choices.chooser import HexChooser, offer_to_all
from rules.starcruiser.combat.carriers import carriers_for, fighters_aboard
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.model import StarCruiserOrder, move_limits
from rules.starcruiser.records import HexPosition

NEAREST = 3


def _landing(chooser: HexChooser, carrier: int) -> StarCruiserOrder:
    return chooser.order.replace(intent=Intent(goal="follow", ship=carrier), move=None)


def _launching(chooser: HexChooser) -> StarCruiserOrder | None:
    speed = move_limits(chooser.view, chooser.ship).speeds[-1]
    return chooser.order.replace(intent=None, move=HexMove(speed=speed, steps="F" * speed))


def hangar_choices(chooser: HexChooser) -> Iterator[Choice]:
    view, order = chooser.view, chooser.order
    if chooser.position.aboard:
        yield from offer_to_all([chooser], "Launch", _launching, "full speed ahead · any other move launches it too")
        yield from chooser.offer(
            "Stay aboard", order.replace(intent=None, move=HexMove(speed=0)), "unseen, and lost with it"
        )
        return
    if fighters := fighters_aboard(view, chooser.ship):
        names = listed((fighter.name for fighter in fighters), most=3)
        yield from chooser.offer("Launch fighters", order.replace(launch_fighters=True), f"{names} · after its move")
    for carrier in carriers_for(view, chooser.ship)[:NEAREST]:
        away = hex_count(distance(chooser.position.at, view.get(HexPosition, carrier.id).at))
        yield from chooser.offer(
            f"Land on {carrier.name}", _landing(chooser, carrier.id), f"{away} away · repairs and rearms"
        )


def fleet_hangar_choices(fleet: Sequence[HexChooser]) -> Iterator[Choice]:
    def landing(each: HexChooser) -> StarCruiserOrder | None:
        carriers = [] if each.position.aboard else carriers_for(each.view, each.ship)
        return _landing(each, carriers[0].id) if carriers else None

    if any(each.design.bays or each.position.aboard for each in fleet):
        yield from offer_to_all(
            fleet, "All fighters launch", lambda each: _launching(each) if each.position.aboard else None
        )
        yield from offer_to_all(fleet, "All fighters land", landing)
