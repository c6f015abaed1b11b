"""The computer uses each fitting when it would help, and saves it when it would not."""

import pytest

from rules.battle.events import OrdersDisclosed
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import LeaveSide
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.phases import FIRES
from tests.rules.fullthrust.arena import Arena
from tests.rules.fullthrust.worlds import TERRA
from tests.table import ALICE, BOB, events, text

FLEET_BOOK = 'edition = "fleet-book"\nhull = 20\n'


def facing(systems, distance, edition="", enemy="Battleship", course=6, **options):
    """The computer's Gorkon, with these systems, `distance` ahead of Hood."""
    table = Arena(**options)
    table.bring(f'[[design]]\nname = "Trial"\n{edition}mass = 100\nthrust = 2\nsystems = {systems}')
    table.commission("Hood", enemy)
    table.commission("Gorkon", "Trial", BOB)
    table.do(LeaveSide(), BOB)
    table.do(StartBattle())
    table.do(Place(ship="Hood", x=0, y=-20, course=12, velocity=0))
    table.do(Place(ship="Gorkon", x=0, y=distance - 20, course=course, velocity=0))
    return table


def next_orders(table):
    disclosed = events(table.play("hold fire", None), OrdersDisclosed)
    return next(each.line for event in disclosed for each in event.revisions if each.by_computer)


@pytest.mark.parametrize(
    ("systems", "edition", "order", "near"),
    [
        (["nova cannon"], "", "nova", 15),
        (["missile"], "", "attack Hood with Missile1", 15),
        (["fighter bay"], "", "attack Hood with Bay1", 15),
        (["minelayer"], "", "lay", 6),
        (["reflex field", "C"], "", "reflex", 20),
        (["AA"], "", "fire AA1 at Hood", 30),
        (["salvo rack", "firecon"], FLEET_BOOK, "salvo", 15),
    ],
)
def test_a_fitting_is_used_in_reach_of_the_enemy_and_not_far_from_it(systems, edition, order, near):
    assert order in next_orders(facing(systems, near, edition))
    assert order not in next_orders(facing(systems, 90, edition))


def test_it_does_not_fire_a_nova_cannon_at_empty_space():
    assert "nova" not in next_orders(facing(["nova cannon"], 15, course=12))


def test_it_charges_a_wave_gun_before_it_fires_it(dice):
    table = facing(["wave gun"], 10)
    dice("charge", 6)
    assert "; charge" in next_orders(table)
    assert "; wave" in next_orders(table)


def test_it_cloaks_to_close_the_range_but_not_in_a_fight():
    assert "cloak" in next_orders(facing(["basic cloak", "B"], 42))
    assert "cloak" not in next_orders(facing(["basic cloak", "B"], 10))


def test_interceptors_screen_until_there_are_fighters_to_hunt():
    table = facing(["fighter bay (interceptor)"], 40, enemy="Light carrier")
    assert "screen Gorkon with Bay1" in next_orders(table)
    table.play("hold; attack Gorkon", None)
    assert "intercept with Bay1" in next_orders(table)


@pytest.mark.parametrize("pace", ["one", "two"])
def test_in_planetfall_it_bombards_from_orbit_and_lands_the_transport(pace):
    """The defenders hold their fire, or they would destroy the transport, which the objective names."""
    table = Arena(seed=2, pace=pace)
    table.do(LeaveSide(), ALICE)
    table.do(StartBattle(scenario="planetfall"))
    while table.battle.open and table.battle.turn < 10:
        table.play(None, "all: hold fire" if table.call.asks in FIRES else None)
    story = "\n".join(map(text, table.journal))
    assert "Ortillery1" in story.partition("Thunderer enters orbit round Calder")[2]
    assert "Pathfinder lands on Calder" in story
    assert "takes off" not in story


@pytest.mark.parametrize(
    ("systems", "streamlining", "gravity", "lands"),
    [
        (["hold (6)", "beam-1"], "full", 4, True),
        (["hold (6)", "beam-1"], "full", 9.8, False),
        (["hold (6)", "beam-1"], "none", 2, False),
        (["hold (6)", "beam-3"], "full", 4, False),
        (["beam-1"], "full", 4, False),
    ],
)
def test_it_lands_only_a_transport_and_only_where_that_is_safe(systems, streamlining, gravity, lands):
    """Its thrust of 2 is enough for a fully streamlined hull while half the gravity is under 3."""
    table = facing(systems, 30, f'{FLEET_BOOK}streamlining = "{streamlining}"\n')
    table.do(PlaceBody(**TERRA | {"x": 22, "y": 6, "gravity": gravity}))
    story = "\n".join(text(table.play("hold fire", None)) for _ in range(11) if table.battle.open)
    assert "destroyed" not in story
    assert ("enters orbit" in story, "lands on Terra" in story) == (lands, lands)


def with_a_consort(design, consort, y):
    """The computer's Gorkon is 44 MU from Hood, and Kang is at `y`."""
    table = Arena()
    table.bring(
        '[[design]]\nname = "Tug"\nedition = "fleet-book"\nmass = 100\nthrust = 4\nhull = 10\ntows = 100\n'
        '[[design]]\nname = "Monitor"\nedition = "fleet-book"\nmass = 30\nthrust = 0\nhull = 10\n'
        'systems = ["beam-3", "firecon"]'
    )
    table.commission("Hood")
    table.commission("Gorkon", design, BOB)
    table.commission("Kang", consort, BOB)
    table.do(LeaveSide(), BOB)
    table.do(StartBattle())
    for ship, at, course in (("Hood", 0, 12), ("Gorkon", 44, 6), ("Kang", y, 6)):
        table.do(Place(ship=ship, x=0, y=at, course=course, velocity=0))
    return table


def test_a_tug_tows_a_friend_that_has_no_drive_and_no_other():
    assert "Gorkon has Kang in tow" in text(with_a_consort("Tug", "Monitor", 50).play("hold fire", None))
    assert "in tow" not in text(with_a_consort("Tug", "Frigate", 50).play("hold fire", None))


def test_a_straggler_arrives_by_ftl_behind_its_friend():
    table = with_a_consort("Frigate", "Frigate", 150)
    assert "Kang comes out of FTL" in text(table.play("hold fire", None))
    assert 53 <= table.position("Kang").at[1] <= 65
    assert "FTL" not in text(with_a_consort("Frigate", "Frigate", 60).play("hold fire", None))
