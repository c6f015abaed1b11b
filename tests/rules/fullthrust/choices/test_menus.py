"""The menus of a ship and of a fleet: all that the notation says can be tapped, and nothing offered is refused."""

from functools import cache
from random import Random

import pytest

from rules.battle.orders.intents import Intent
from rules.battle.standing_orders import REACTIONS, SetStanding
from rules.campaign.battles.order_commands import Ready, SetOrders, choices_for, fleet_choices_for
from rules.core import data
from rules.core.choices import Checklist, Choice, Menu
from rules.core.state import View
from rules.fullthrust import phases
from rules.fullthrust.alert_status import SetAlert
from rules.fullthrust.devices import ALL
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.referee import FullThrustReferee
from rules.officers.actions import actions
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.fullthrust.refits import book, fight, second
from tests.rules.fullthrust.worlds import PEBBLE, world
from tests.table import ALICE, BOB

POSTS = {"captain": 99, "engineer": 99, "tactical": 99}


def view_of(table):
    return View(table.campaign, ALICE.id, table.campaign.side_of(ALICE.id))


def ship_menus(table, ship="Hood"):
    return choices_for(view_of(table), table.call, table.ship(ship))


def fleet_menus(table):
    ships = [ship for ship in map(table.ship, ("Hood", "Ajax")) if ship.active]
    return fleet_choices_for(view_of(table), table.call, ships)


def walk(items, path=()):
    """Each command that the menus lead to, with the labels on the way."""
    items = list(items)
    assert len({item.label for item in items}) == len(items), path
    for item in items:
        here = (*path, item.label)
        if isinstance(item, Choice):
            yield here, item.command
        elif isinstance(item, Checklist):
            values = tuple(box.value for box in item.items())
            yield here, item.command(values[: item.most])
        else:
            below = list(item.items())
            assert below or item.as_buttons, f"{here} is empty"
            yield from walk(below, here)


def find(menus, *labels):
    for label in labels:
        (item,) = (item for item in menus if item.label == label)
        menus = item.items() if isinstance(item, Menu) else ()
    return item


def tap(table, *labels, menus=ship_menus):
    table.do(find(menus(table), *labels).command, ALICE)


def crewed(**options):
    ships = hood("Gunboat", velocity=4, **POSTS), hood(x=8, name="Ajax"), gorkon(y=8), gorkon(x=6, name="Kang")
    table = arena(*ships, **options)
    table.befall("Hood", "Marksman", "Sensor Wizard")
    table.knock_out("Hood", "C1")
    table.set("Hood/tactical", health="injured")
    return table


def fitted(design, *orders, **options):
    table = fight(hood(design, velocity=2), hood(second(), x=8, name="Ajax"), gorkon(second("B"), y=9), **options)
    for order in orders:
        table.play(f"Hood: {order}; hold fire")
    return table


def charged():
    table = fitted(second("wave gun"))
    while not any("Fire the wave gun" in path for path, _ in walk(ship_menus(table))):
        table.play("Hood: charge; stop" if table.position("Hood").velocity else "Hood: charge")
    return table


def after(table, *orders):
    for order in orders:
        table.play(order)
    return table


def by_a_planet(*orders):
    ships = hood("Dart", x=-12, y=-6, velocity=6), hood("Tug", x=-30, name="Ajax"), gorkon("Brick", x=30, y=20)
    return after(world(PEBBLE, *ships), *orders)


def tug(*orders):
    return after(world(None, hood("Tug"), hood("Brick", x=4, name="Ajax"), gorkon("Brick", y=30)), *orders)


def under_attack():
    table = fight(hood(book("fighter bay", "beam-2")), hood(second(), x=30, name="Ajax"), gorkon(book("fighter bay")))
    table.play("Hood: hold fire", "Gorkon: attack Hood")
    return table


SITUATIONS = {
    "under attack": under_attack,
    "crewed": crewed,
    "movement": lambda: after(crewed(pace="two"), "all: hold fire"),
    "fire": lambda: crewed(pace="two"),
    "late": lambda: after(crewed(), "Hood: second-guess; hold fire"),
    "carrier": lambda: fitted(book("fighter bay", "fighter bay (multimode)", "salvo rack")),
    "heavy weapons": lambda: fitted(second("nova cannon", "wave gun", "reflex field", "missile", "needle missile")),
    "charged": charged,
    "sensors": lambda: fitted(second("minelayer", "minesweeper", "basic cloak", "area ECM"), sensors="on"),
    "cloaked": lambda: fitted(second("basic cloak", "B"), "cloak"),
    "near a planet": by_a_planet,
    "in orbit": lambda: by_a_planet("Hood: orbit"),
    "landed": lambda: by_a_planet("Hood: orbit", "Hood: land"),
    "tug": tug,
    "towing": lambda: tug("Hood: tow Ajax"),
}


@cache
def situation(name):
    return SITUATIONS[name]()


def test_the_situations_hold_each_kind_of_call():
    asked = {situation(name).call.asks for name in SITUATIONS}
    assert asked == {phases.WHOLE_TURN, phases.FIRE, phases.MOVEMENT, phases.LATE_MOVES}


@pytest.mark.parametrize("name", SITUATIONS)
def test_no_choice_is_refused_whatever_was_chosen_before(name):
    table, random = situation(name).fork(), Random(name)
    for step in range(6):
        menus = ship_menus(table)
        assert len(menus) <= 4
        found = [*walk(menus), *walk(fleet_menus(table))]
        orders = [(path, command) for path, command in found if isinstance(command, SetOrders)]
        for _, command in random.sample(found, min(len(found), 25)) if step else found:
            table.fork().do(command, ALICE)
        heading = random.choice(sorted({path[:2] for path, _ in orders}))
        table.do(random.choice([command for path, command in orders if path[:2] == heading]), ALICE)
        assert FullThrustReferee().summary(view_of(table), table.call, table.ship("Hood"))
        assert FullThrustReferee().situation(view_of(table), table.call, table.ship("Hood"))


def test_every_word_of_the_notation_can_be_tapped():
    paying = situation("crewed").fork()
    tap(paying, "Officers and systems", "Boost shields")
    commands = [command for table in (paying, *map(situation, SITUATIONS)) for _, command in walk(ship_menus(table))]
    orders = [order for command in commands if isinstance(command, SetOrders) for _, order in command.orders]
    # The devices of other families are tapped in their own tests.
    ours = [device for device in ALL if not {"savasku", "defences"} & set(type(device).__module__.split("."))]
    human = {
        device.words[0] for device in ours if not device.types or data.table("systems/human").keys() & device.types
    }
    assert {use.word for order in orders for use in order.uses} >= human
    spent = {spend.action for order in orders for spend in order.spends}
    assert spent == {action.id for action in actions().values() if action.when != "reaction"}
    goals = set(Intent.model_fields["goal"].annotation.__args__)
    assert {order.intent.goal for order in orders if order.intent} == goals
    assert {order.rest for order in orders} == {None, "hold fire", "fire at will"}
    assert {each.reaction for each in commands if isinstance(each, SetStanding)} == {"all", *REACTIONS}
    assert any(isinstance(command, SetAlert) for command in commands)
    # `shorthand` is only another way to spell an action.
    parts = [
        orders,
        *([part for order in orders for part in getattr(order, f)] for f in ("volleys", "spends", "cards", "uses")),
    ]
    for each in parts:
        unused = {field for field in type(each[0]).model_fields if not any(getattr(part, field) for part in each)}
        assert unused <= {"shorthand"}


def test_a_fleet_has_a_purposeful_turn_in_two_choices_and_carries_on_with_none():
    table = arena(hood(), hood(x=5, name="Ajax", course=6), gorkon("Barge", y=20))
    tap(table, "Fleet manoeuvre", "All close on Gorkon", menus=fleet_menus)
    tap(table, "Fleet fire", "All fire at Gorkon", menus=fleet_menus)
    assert (table.line("Hood"), table.line("Ajax")) == (
        "Hood: close on Gorkon; fire at Gorkon",
        "Ajax: close on Gorkon",
    )
    assert [menu.detail for menu in fleet_menus(table)] == ["close on Gorkon", "at Gorkon"]
    table.play()
    table.do(Ready(), ALICE)
    assert (table.line("Hood"), table.waited_for) == ("Hood: close on Gorkon", [BOB.id])


def test_a_summary_and_a_situation_are_plain_words():
    table = arena(hood("Barge", velocity=2), gorkon("Barge", y=10))
    table.order("Hood: +1; fire at Gorkon")
    arguments = view_of(table), table.call, table.ship("Hood")
    # A C battery throws one die, for two thirds of a box.
    assert FullThrustReferee().summary(*arguments) == "faster by 1 · fires on Gorkon, under 1 damage"
    assert (
        FullThrustReferee().situation(*arguments)
        == "thrust 2 · speed 3 · ends 7 MU from Gorkon, with 1 of 1 gun bearing"
    )


def test_the_helm_starts_from_the_intents_move_and_a_turn_takes_thrust_from_it():
    table = arena(hood(), gorkon(y=60))
    tap(table, "Manoeuvre", "Close on Gorkon")
    tap(table, "Helm", "⟲ Port")
    assert table.line("Hood") == "Hood: P1+3"


def test_weapons_are_aimed_one_by_one_and_given_back():
    table = situation("crewed").fork()
    label = table.ft_ship("Hood").system("A1").label
    tap(table, "Fire", "Weapon by weapon", label, "At Kang")
    assert table.line("Hood") == "Hood: fire A1 at Kang; fire at will"
    tap(table, "Fire", "Weapon by weapon", label, "With the rest")
    assert table.sheet("Hood") == FullThrustOrder()


def test_cancelling_an_action_cuts_the_move_that_needed_it():
    table = situation("crewed").fork()
    table.order("Hood: +6; emergency-thrust")
    cancel = find(ship_menus(table), "Officers and systems", "Cancel emergency thrust")
    table.do(cancel.command, ALICE)
    assert (table.line("Hood"), "other orders" in cancel.detail) == ("Hood: +5", True)
