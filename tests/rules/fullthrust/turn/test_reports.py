"""Receipts, refusals and reports say what happened, in the words of the system at hand."""

import pytest

from bot.messages.entries import receipt
from bot.messages.events.orders import outcome_line
from bot.messages.render import render
from rules import engine
from rules.battle.events import OrdersDisclosed
from rules.campaign.battles.start import StartBattle
from rules.fullthrust.alert_status import SetAlert
from rules.fullthrust.officers.events import AttackEvaded
from tests.rules.fullthrust.arena import Arena, arena, gorkon, hood
from tests.rules.fullthrust.refits import book, fight
from tests.rules.fullthrust.worlds import TERRA, world
from tests.table import ALICE, BOB, UMPIRE, events, text

pytestmark = pytest.mark.usefixtures("dice")


def raid():
    table = Arena()
    table.do(StartBattle(scenario="dockyard-raid"))
    return table


def test_ortillery_is_reported_without_a_screen_or_a_score_to_make():
    table = world(TERRA, hood("Bombard", y=16, course=6), gorkon("Fort", y=6))
    assert "10.0 MU, a sure hit · Ortillery1" in text(table.play("fire Ortillery at Gorkon"))


def test_with_sensors_on_there_is_no_empty_public_list_of_orders():
    disclosed = events(arena(sensors="on").play("hold fire"), OrdersDisclosed)
    assert [bool(event.audience) for event in disclosed] == [True, True]


def test_with_sensors_on_an_attacker_is_told_that_its_fire_was_evaded():
    table = arena(hood(captain=120), gorkon(), sensors="on")
    (told,) = events(table.play("evade Gorkon", "fire at Hood"), AttackEvaded)
    assert render(told).text == "Hood evades the fire of Gorkon."
    assert told.audience.sides == (table.side("Klingon").id,)


def test_receipts_name_the_planet_of_an_orbit_and_of_a_take_off():
    table = world(TERRA, hood("Dart", y=18, course=6, velocity=6), gorkon(x=30, y=20))
    assert table.order("orbit terra", ready=False).saved[0].line == "Hood: orbit Terra"
    table.play("orbit")
    table.play("land")
    assert outcome_line(table.order("take off").saved[0]) == "takes off, and ends in orbit round Terra"


def test_a_mode_is_printed_as_a_capital():
    assert "mode G" in raid().order("Hearth of Spears: mode g", BOB).saved[0].line


def test_a_swarm_aimed_at_a_cold_system_is_refused_for_that():
    fault = raid().fault("Hearth of Spears: swarm Halcyon aiming B1", BOB)
    assert "B1 of Halcyon is still shut down" in fault
    assert "needle" not in fault


@pytest.mark.parametrize("author", [UMPIRE, ALICE])
def test_with_sensors_on_an_alert_is_told_once_to_its_author_and_is_in_no_summary(author):
    table = arena(sensors="on")
    entry = table.do(SetAlert(ship="Hood", status="green"), author)
    (post,) = receipt(entry, engine.view(table.campaign, author.id))
    assert "Hood goes to Green alert" in post.text
    assert entry.summary == "a sealed order"


def test_a_base_in_open_space_has_no_planet_for_armour(dice):
    table = world(None, hood("Bombard", y=16, course=6), gorkon("Fort", y=6))
    tag = next(system.tag for system in table.ft_ship("Hood").design.systems if system.type.startswith("beam"))
    dice(f"Hood {tag}", 4, 5)
    table.play(f"fire {tag} at Gorkon")
    assert (table.ft_ship("Gorkon").damage, table.ft_ship("Gorkon").splash) == (2, ())
    assert "only at a base on a planet" in table.fault("fire Ortillery at Gorkon")


def test_no_more_kills_are_reported_than_a_group_has_fighters(dice):
    table = fight(hood(book("fighter bay")), gorkon(book("4 PDS"), y=10))
    table.play("Hood: attack Gorkon; hold fire")
    dice("Gorkon at Hood Bay1", 6, 6, 6, 6)
    assert "**6 kills**" in text(table.play("hold fire"))
