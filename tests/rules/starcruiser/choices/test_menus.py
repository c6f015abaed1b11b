"""Star Cruiser's menus: all of the notation is in them, none is refused, and none tells a secret."""

import random

import pytest

from rules.battle.orders.calls import call_in
from rules.campaign.battles.order_commands import Ready, SetOrders, choices_for, fleet_choices_for
from rules.core.choices import Choice, Menu
from rules.core.draft import NeedsConfirmation
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.records import contacts_of
from rules.starcruiser.referee import StarCruiserReferee
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.table import ALICE, BOB

REFEREE = StarCruiserReferee()
MORE = "Sensors and systems"


def view_of(table, player=ALICE):
    return View(table.campaign, player.id, table.campaign.side_of(player.id))


def fleet_of(table, player=ALICE):
    return [ship for ship in table.campaign.all(Ship) if ship.owner == player.id and ship.active]


def rows(table, ship="Hood", player=ALICE):
    if ship == "all":
        return fleet_choices_for(view_of(table, player), table.call, fleet_of(table, player))
    return choices_for(view_of(table, player), table.call, table.ship(ship))


def item(table, path, ship="Hood"):
    items = rows(table, ship)
    for label in path.split(" > "):
        found = {each.label: each for each in items}[label]
        items = found.items() if isinstance(found, Menu) else ()
    return found


def tap(table, *paths, ship="Hood"):
    for path in paths:
        table.do(item(table, path, ship).command, ALICE)


def with_flights_out():
    table = arena(hood(speed=3, cq=1), gorkon(y=6), gorkon(y=7, x=1, name="Kang"))
    table.set("Hood", flight="M1 2 Dart 0, 1")
    table.set("Hood", **{"knocked-out": "L2 Passive"})
    table.order("Hood: hold")
    return table


@pytest.mark.parametrize(
    ("typed", "paths"),
    [
        ("speed 4 P1", ["Helm > Faster", "Helm > ⟲ Port"]),
        ("speed 2 S1", ["Helm > Slower", "Helm > Starboard ⟳"]),
        ("speed 3 F1 P1", ["Helm > ⟲ Port", "Manoeuvre > Exact move > Turn a hex later"]),
        ("P1 F1 S1", ["Helm > ⟲ Port", "Manoeuvre > Exact move > End with a turn to starboard"]),
        ("speed 1", ["Manoeuvre > Exact move > Speed 1"]),
        ("hold", ["Helm > Faster", "Manoeuvre > Hold course"]),
        ("full speed", ["Manoeuvre > Full speed"]),
        ("stop", ["Manoeuvre > Stop"]),
        ("close on Gorkon", ["Manoeuvre > Close on Gorkon"]),
        ("keep 7 from Kang", ["Manoeuvre > Keep a distance > From Kang > Keep 7 from Kang"]),
        ("follow Kang", ["Manoeuvre > Follow > Follow Kang"]),
        ("go to the far side", ["Manoeuvre > Search ahead"]),
        ("go to 4, -2", ["Manoeuvre > Go to a hex > Column 4 > Hex 4, -2"]),
        ("break off", ["Manoeuvre > Break off"]),
        ("hold; fire at Kang", ["Fire > Fire at Kang"]),
        ("hold; hold fire", ["Fire > Hold fire"]),
        ("hold; fire L1 at Kang; fire at will", ["Fire > Gun by gun > Gun L1 > L1 at Kang"]),
        (
            "hold; fire L1 at Kang",
            ["Fire > Gun by gun > Gun L1 > L1 at Kang", "Fire > Gun by gun > Other guns hold fire"],
        ),
        ("hold; launch 2 Dart at Gorkon", ["Fire > Missiles at Gorkon"]),
        (
            "hold; launch 1 Dart at Kang range 2",
            [
                f"{MORE} > Launch Dart > Launch at Kang",
                f"{MORE} > Change launch 1 > Flight of 1",
                f"{MORE} > Change launch 1 > Burst at range 2",
            ],
        ),
        ("hold; launch Eye to 2, 5", [f"{MORE} > Launch Eye > Launch to a hex > Column 2 > Hex 2, 5"]),
        ("hold; send M1 at Kang", [f"{MORE} > Flight M1 > Send at Kang"]),
        ("hold; split M1 to 0, 0", [f"{MORE} > Flight M1 > Split > Half to the centre"]),
        ("hold; scuttle M1", [f"{MORE} > Flight M1 > Send at Kang", f"{MORE} > Flight M1 > Scuttle"]),
        ("hold; ping", [f"{MORE} > Sensors > Ping all round"]),
        ("hold; dark", [f"{MORE} > Sensors > Go dark"]),
        ("hold; light 7-3", [f"{MORE} > Sensors > For its own move > From sector 7 > Sectors 7 to 3"]),
        ("hold; then light 4-6", [f"{MORE} > Sensors > For the enemy's move > Astern"]),
        ("hold; guard missiles range 2", [f"{MORE} > Guard > Missiles within 2"]),
        ("hold; guard off", [f"{MORE} > Guard > No guard"]),
        ("hold; repair passive", [f"{MORE} > Repair the passive sensor"]),
        ("hold", ["Fire > Missiles at Kang", f"{MORE} > Take back > Cancel launch 2 Dart at Kang"]),
    ],
)
def test_what_can_be_typed_can_be_tapped(typed, paths):
    tapped = with_flights_out()
    written = tapped.fork()
    tap(tapped, *paths)
    written.order(f"Hood: {typed}")
    assert tapped.sheet() == written.sheet()


def test_a_drone_can_be_sent_and_have_its_sensor_set():
    table = arena(hood(), gorkon())
    table.set("Hood", flight="D1 1 Eye 0, 1")
    tap(table, f"{MORE} > Drone D1 > Light its sensor", f"{MORE} > Drone D1 > Send to the centre")
    assert table.line() == "Hood: hold; light D1; send D1 to 0, 0"
    tap(table, f"{MORE} > Drone D1 > Darken its sensor")
    assert table.line() == "Hood: hold; send D1 to 0, 0; dark D1"


@pytest.mark.parametrize(
    ("label", "move"),
    [("Faster", "speed 5 F2 P1 F2"), ("Slower", "speed 3 F2 P1"), ("⟲ Port", "speed 4 F2 P2")],
)
def test_the_helm_leaves_a_turn_where_it_was_typed(label, move):
    table = arena(hood(speed=4, cq=1), gorkon())
    table.order("Hood: F2 P1 F1")
    tap(table, f"Helm > {label}")
    assert table.line() == f"Hood: {move}"


def test_two_taps_order_a_fleet_of_five():
    names = ["Hood", "Rodney", "Nelson", "Anson", "Howe"]
    table = arena(*(hood(name=name, x=n) for n, name in enumerate(names)), gorkon(y=5))
    tap(table, "Fleet manoeuvre > All close on Gorkon", "Fleet fire and sensors > All fire at Gorkon", ship="all")
    assert [table.line(name) for name in names] == [
        f"{name}: close on Gorkon; fire at Gorkon; fire at will" for name in names
    ]
    assert item(table, "Fleet manoeuvre > All close on Gorkon", "all").chosen
    assert REFEREE.summary(view_of(table), table.call, table.ship("Hood")).startswith(
        "close on Gorkon · fires on Gorkon"
    )


def test_with_nothing_detected_the_first_choice_is_to_search():
    table = arena(hood(y=-10), gorkon())
    first = next(iter(rows(table, "all")[0].items()))
    assert first.label == "All search ahead"
    table.do(first.command, ALICE)
    table.play()
    assert table.position().at[1] > -10


def four_squadrons_each(**options):
    ours = (hood(name=f"Hood {name}", x=n, squadron=name, cq=n - 1) for n, name in enumerate(("A", "B", "C", "D")))
    theirs = (
        gorkon("Kennedy", 5, n, name=f"Kang {name}", squadron=name) for n, name in enumerate(("A", "B", "C", "D"))
    )
    return arena(*theirs, *ours, turn_mode="chits", **options)


def test_a_fleet_commanders_pick_is_of_the_sides_own_squadron_and_can_be_taken_back():
    table = four_squadrons_each()
    for player, ship in ((ALICE, "Hood A"), (BOB, "Kang A")):
        side = table.ship(ship).side
        for label, picked in (("Activate B", True), ("No pick", False)):
            menu = next(each for each in rows(table, ship, player)[3].items() if "commander" in each.label)
            table.do(next(each for each in menu.items() if each.label == label).command, player)
            assert (contacts_of(table.campaign, table.battle.id, side).pick is not None) == picked


def walk(items, dice, depth=1):
    """Every choice, but for one column of each menu of hexes."""
    items = list(items)
    assert len({each.label for each in items}) == len(items)
    assert depth <= 6
    columns = [each for each in items if each.label.startswith("Column ")]
    for each in [dice.choice(columns)] if columns else items:
        if isinstance(each, Menu):
            yield from walk(each.items(), dice, depth + 1)
        else:
            yield each


def require_accepted(table, view, choice, player):
    """A preview makes the checks that saving does, and is quicker."""
    if not isinstance(choice.command, SetOrders):
        table.fork().do(choice.command, player)
        return
    for id, order in choice.command.orders:
        assert not REFEREE.preview(view, table.call, view.get(Ship, id), order).illegal, choice.label


@pytest.mark.parametrize("mode", ["sides", "chits"])
def test_no_choice_is_refused_in_a_whole_battle(mode):
    dice = random.Random(mode)
    two_each = hood(cq=2), hood("Kennedy", name="Rodney", x=2), gorkon("Cutter", 7), gorkon("Alpha", 9, name="Kang")
    table = four_squadrons_each(battle_turns=1) if mode == "chits" else arena(*two_each, battle_turns=5)
    battle, tried = table.battle.id, 0
    while call_in(table.campaign, battle):
        caller = ALICE if table.waited_for == [ALICE.id] else BOB
        for player in (ALICE, BOB) if mode == "sides" else (caller,):
            names = [ship.name for ship in fleet_of(table, player)]
            for ship in (dice.choice(names), "all") if player == caller else (dice.choice(names),):
                menus = rows(table, ship, player)
                assert len(menus) <= 4
                choices, view = [list(walk(menu.items(), dice)) for menu in menus], view_of(table, player)
                for choice in (choice for menu in choices for choice in menu):
                    if not choice.label.startswith("Hex ") or dice.random() < 0.1:
                        require_accepted(table, view, choice, player)
                        tried += 1
                for n in range(len(menus)):
                    items = list(rows(table, ship, player)[n].items())
                    while items and isinstance(picked := dice.choice(items), Menu):
                        items = list(picked.items())
                    if items:
                        table.do(picked.command, player)
        try:
            table.do(Ready(), caller)
        except NeedsConfirmation as warning:
            table.do(warning.confirmed, caller)
        table.wait(seconds=0)
    assert tried > 1000


def everything_shown(table):
    def shown(items):
        return [
            each if isinstance(each, Choice) else (each.label, each.detail, shown(each.items()))
            for each in items
            if not each.label.startswith("Column ") or each.label == "Column 1"
        ]

    view, ship = view_of(table), table.ship("Hood")
    words = REFEREE.summary(view, table.call, ship), REFEREE.situation(view, table.call, ship)
    return shown(rows(table)), shown(rows(table, "all")), words, table.sheet()


@pytest.mark.parametrize("order", ["close on Gorkon", "break off"])
def test_an_undetected_ship_and_a_hidden_crew_quality_change_no_menu(order):
    def game(y, cq):
        table = arena(hood(), gorkon(y=5, cq=cq), gorkon(name="Kang", y=y, x=1))
        table.order(f"Hood: {order}")
        assert table.sees() == ["Gorkon"]
        return everything_shown(table)

    assert game(-14, 0) == game(60, 2)
    assert "Kang" not in repr(game(-14, 0))


@pytest.mark.parametrize(
    ("orders", "warned"),
    [("hold; fire at Gorkon", True), ("F3; fire at Gorkon", False), ("hold; fire at Gorkon; fire at will", False)],
)
def test_ready_warns_when_no_gun_would_bear_on_the_target(orders, warned):
    table = arena(hood(speed=1), gorkon(y=7))
    readiness = table.order(f"Hood: {orders}", ready=True).readiness
    assert readiness.warnings == ("Hood: it will have no shot at Gorkon after its move.",) * warned
