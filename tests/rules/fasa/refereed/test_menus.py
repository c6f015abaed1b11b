"""Refereed orders by tap: each path of labels gives the order that its line of notation does."""

import pytest

from rules.campaign.battles.order_commands import choices_for, fleet_choices_for
from rules.campaign.battles.tabletop import Resolve
from rules.core.choices import Menu
from rules.fasa.choices.refereed.summary import situation_of, summary_of
from rules.fasa.movement.map_view import map_for
from rules.fasa.order import order_of
from tests.rules.fasa.arena import CRUISER
from tests.rules.fasa.refereed.battle import IDLE, duel

FIRE, POWER = "Fire and sensors", "Power and repairs"


def item_at(table, path, fleet=False):
    view, ship = table.view(), table.ship("Hood")
    items = fleet_choices_for(view, table.call, [ship]) if fleet else choices_for(view, table.call, ship)
    for label in path.split(" > "):
        item = next(item for item in items if item.label == label)
        items = item.items() if isinstance(item, Menu) else ()
    return item


def tap(table, *paths, fleet=False):
    for path in paths:
        table.do(item_at(table, path, fleet).command, table.owner("Hood"))
    return order_of(table.view(), table.ship("Hood"))


def typed(table, line):
    table.write(line)
    return order_of(table.view(), table.ship("Hood"))


def labels(table, path):
    return [item.label for item in item_at(table, path).items()]


@pytest.mark.parametrize(
    ("design", "line", "paths"),
    [
        ("Skiff", "F2 P1", ["Helm > Forward"] * 2 + ["Helm > Starboard ⟳", "Helm > Undo step", "Helm > ⟲ Port"]),
        ("Skiff", "S1 ahead", ["Manoeuvre > Go straight on", "Helm > Starboard ⟳"]),
        (
            "Skiff",
            "EP / B1",
            [f"Manoeuvre > Other steps > {step}" for step in ("Emergency turn to port", "Next phase", "Astern")],
        ),
        ("Skiff", "keep 8 from Gorkon; run", ["Manoeuvre > Keep a distance > Keep 8 from Gorkon", f"{POWER} > Run"]),
        ("Skiff", "go to 4, -2", ["Manoeuvre > Go to a hex > Column 4 > Hex 4, -2"]),
        ("Skiff", "movement 9", [f"{POWER} > Tune power > Movement > 9 power"]),
        (
            "Skiff",
            "shields 1 4 1 1 1 1",
            [f"{POWER} > Tune power > All shields > 3 points", f"{POWER} > Tune power > Shield 2, front > 12 points"],
        ),
        (
            "Skiff",
            "fire at Gorkon within 4 aim bridge",
            [
                f"{FIRE} > When to fire > Within a range > Within 4",
                f"{FIRE} > Fire at Gorkon",
                f"{FIRE} > Aim at a system > Aim at bridge",
            ],
        ),
        ("Skiff", "fire at will first chance", [f"{FIRE} > When to fire > First chance"]),
        ("Skiff", "scan Gorkon for weapons", [f"{FIRE} > Scan > Ask about weapons"]),
        (
            "Border Cutter",
            "fire T1 at will when shield 2 is down; hold fire",
            [
                f"{FIRE} > Weapon by weapon > T1 > When to fire > When one shield is down > Shield 2, front",
                f"{FIRE} > Weapon by weapon > The rest hold fire",
            ],
        ),
        (
            "Border Cutter",
            "arm B1b 2, T1",
            [
                f"{POWER} > Tune power > {path}"
                for path in ("B2 Phaser cannon > Off", "B1 Phaser > Off", "B1 Phaser > B1b alone > 2 power")
            ],
        ),
        (CRUISER, "flip to 5; keep pods", [f"{POWER} > Flip shields > Shield 5, rear", f"{POWER} > Keep pods"]),
    ],
)
def test_taps_give_what_the_notation_does(design, line, paths):
    def fresh():
        return duel(design, "Skiff", targeting="efficiency")

    assert tap(fresh(), *paths) == typed(fresh(), line)


def test_a_spread_is_set_where_power_is_tuned():
    table = duel("Andorian Lancer", "Skiff")
    tube = next(label for label in labels(table, f"{POWER} > Tune power") if label.startswith("T1"))
    spread = next(label for label in labels(table, f"{POWER} > Tune power > {tube}") if "spread" in label)
    order = tap(table, f"{POWER} > Tune power > {tube} > {spread}")
    assert [each.mode for each in order.power.weapons if each.tag == "T1"] == ["spread"]


def test_the_fleets_menus_give_move_power_and_fire():
    paths = ["Fleet manoeuvre > All close on Gorkon"]
    paths += [f"Fleet power and fire > {label}" for label in ("All defend", "All fire at Gorkon")]
    order = tap(duel("Skiff", "Skiff"), *paths, fleet=True)
    assert order == typed(duel("Skiff", "Skiff"), "close on Gorkon; defend; fire at Gorkon")


def test_a_cloaked_ship_is_hunted_and_cannot_be_scanned():
    table = duel("Skiff", "Romulan Lurker").place("Gorkon", 0, 40, 6)
    table.turn("close on Gorkon; hold fire", "cloak")
    assert "Scan" not in labels(table, FIRE)
    order = tap(table, "Manoeuvre > Hunt Gorkon", f"{FIRE} > Search for cloaked ships > Search port")
    assert order == typed(table, "close on Gorkon; fire at Gorkon first chance; search port")


def test_only_what_is_broken_is_offered_for_repair():
    table = duel("Skiff", "Skiff")
    assert "Repair first" not in labels(table, POWER)
    table.set("Hood", warp=15)
    assert labels(table, f"{POWER} > Repair first") == ["Repair warp"]
    assert tap(table, f"{POWER} > Repair first > Repair warp").repair == "warp"


def test_the_screen_says_what_the_ship_will_do():
    """24 power: three movement points cost 9. The beam's 10 points hit on 9 or less at range 3."""
    table = duel("Skiff", "Skiff")
    table.write("F3; shields 0 4 0 0 0 0; arm B1 10; fire at Gorkon in phase 3")
    view, ship = table.view(), table.ship("Hood")
    fire = "fire at Gorkon in phase 3 (about 9 damage before shields)"
    assert summary_of(view, ship) == f"forward 3 · attack, tuned · {fire}"
    assert situation_of(view, ship).split("\n") == [
        "It ends 3 hexes from Gorkon, facing it with its front shield at 12.",
        "Power 24: movement 9, shields 4, weapons 10.",
        "It should fire on Gorkon in phase 3.",
    ]
    readings = item_at(table, f"{POWER} > Tune power").picture().readings
    assert (readings.shields, readings.threatened) == ((0, 12, 0, 0, 0, 0), (2,))


def test_the_map_previews_each_phase_that_is_left():
    table = duel("Skiff", "Skiff", pace="two")

    def planned():
        return map_for(table.view(), table.battle, [table.ship("Hood")]).counters[0]

    table.write("F2 S1")
    assert (planned().stops, planned().last_course) == (((1, (0, 1)), (2, (0, 2)), (3, (0, 2))), 2)
    table.write(IDLE, "Gorkon")
    table.do(Resolve())
    assert planned().stops == ((2, (0, 2)), (3, (0, 2)))
    assert "In phase 1" not in labels(table, f"{FIRE} > When to fire")
    assert "next turn" in item_at(table, POWER).detail
