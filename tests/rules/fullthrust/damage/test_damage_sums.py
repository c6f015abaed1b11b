"""Every point of damage can be followed through the events, from the dice to the ship's sheet."""

from collections import Counter

import pytest

from bot.messages.render import render
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import LeaveSide
from rules.fullthrust.alert_status import SetAlert
from rules.fullthrust.craft.events import CraftAttacked
from rules.fullthrust.events import DamageNotTaken, DamageTaken, EventCardRolled
from rules.fullthrust.officers.events import HullStrained
from rules.fullthrust.referee_events import Fired, ReflexFieldRolled
from tests.rules.fullthrust.arena import DESIGNS, arena, gorkon, hood
from tests.table import ALICE, BOB, Table, events, text

MORE_DESIGNS = """
[[design]]
name = "Mirror"
mass = 100
thrust = 2
systems = ["C", "reflex field", "fighter bay", "missile"]
"""
FLEETS = {
    ALICE: {"Hood": "Lancer", "Ajax": "Mirror", "Lion": "Heavy cruiser"},
    BOB: {"Gorkon": "Tortoise", "Koloth": "Gunboat", "Kang": "Mirror"},
}


def dealt(told):
    """The damage that the dice sent at each ship."""
    points = Counter()
    for event in told:
        match event:
            case Fired() | CraftAttacked():
                points[event.target.id] += event.damage
            case ReflexFieldRolled():
                points[event.ship.id] += event.taken - event.beams
                points[event.firer] += event.returned
            case HullStrained() | EventCardRolled(rolled_for="damage"):
                points[event.ship.id] += event.die
    return points


@pytest.mark.parametrize(("seed", "thresholds"), [(1, "dice"), (2, "cards"), (3, "cards")])
def test_the_sums_of_a_whole_battle_agree(seed, thresholds):
    table = Table(seed, thresholds=thresholds)
    table.bring(DESIGNS + MORE_DESIGNS)
    for player, fleet in FLEETS.items():
        for name, design in fleet.items():
            table.commission(name, design, player)
        table.do(LeaveSide(), player)
    table.do(StartBattle())
    while table.battle.open:
        assert table.wait(hours=24)
    told = [event for entry in table.journal for event in entry.events]
    arrived, left = Counter(), {}
    for event in told:
        if isinstance(event, Fired):
            assert sum(weapon.damage for weapon in event.weapons) == event.damage
        if isinstance(event, DamageTaken | DamageNotTaken):
            arrived[event.ship.id] += event.points
        if isinstance(event, DamageTaken):
            assert (event.points - event.splash - event.on_armour) * event.multiplied == event.on_hull + event.wasted
            armour, hull = left.get(event.ship.name, (event.armour, event.hull))
            left[event.ship.name] = armour - event.on_armour, hull - event.on_hull
            assert left[event.ship.name] == (event.armour_left, event.hull_left)
    assert arrived.total() > 30
    assert arrived == dealt(told)
    for name, (_, hull) in left.items():
        assert table.ft_ship(name).hull_left == hull


def test_a_hit_that_fills_no_row_is_told(dice):
    dice("Hood", 6, 1, 1, 1, 1, 1)
    entry = arena(hood(), gorkon("Barge")).play("fire at Gorkon")
    assert "**Gorkon** takes 2 damage from Hood: Hull 48/50." in text(entry)


def test_doubled_damage_beyond_the_hull_and_a_hit_on_the_wreck_are_wasted(dice):
    table = arena(hood(), hood(name="Ajax", x=2), gorkon("Barge"))
    table.set("Gorkon", damage=47)
    table.do(SetAlert(ship="Gorkon", status="green"))
    dice("Hood", 6, 1, 1, 1, 1, 1)
    dice("Ajax", 6, 1, 1, 1, 1, 1)
    entry = table.play("all: fire at Gorkon")
    ((taken,), (late,)) = events(entry, DamageTaken), events(entry, DamageNotTaken)
    assert (taken.points, taken.multiplied, taken.on_hull, taken.wasted) == (2, 2, 3, 1)
    assert (late.points, late.why) == (2, "already-wrecked")
    assert "1 beyond its last box" in render(taken).text


def test_avoided_damage_is_counted(dice):
    table = arena(hood(), gorkon("Barge", captain=200))
    table.set("Gorkon", damage=11)
    table.do(SetStanding(ship="Gorkon", reaction="avoid-damage", policy="auto"), BOB)
    dice("Hood", 6, 1, 1, 1, 1, 1)
    entry = table.play("fire at Gorkon")
    assert [(each.by.name, each.points, each.why) for each in events(entry, DamageNotTaken)] == [("Hood", 2, "avoided")]
    assert events(entry, DamageTaken) == []


def test_an_attack_that_is_halved_says_how_many_dice_it_lost(dice):
    table = arena(hood(), gorkon("Barge", captain=200))
    whole = sum(len(weapon.faces) for weapon in events(table.fork().play("fire at Gorkon"), Fired)[0].weapons)
    (fired,) = events(table.play("fire at Gorkon", "hold fire; halve Hood"), Fired)
    assert (fired.dice_halved, sum(len(weapon.faces) for weapon in fired.weapons)) == (whole // 2, whole - whole // 2)
