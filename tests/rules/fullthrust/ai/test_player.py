import json
from math import dist

import pytest

from rules.battle import agenda
from rules.battle.events import OrdersDisclosed
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import Challenge
from rules.campaign.players import LeaveSide
from rules.core.model import Record, load_tagged
from rules.core.ships import State
from rules.fullthrust.deployment import PlaceBody
from tests.rules.fullthrust.arena import Arena, arena, gorkon, hood, thrown
from tests.skirmish import against_an_idler, both_ways, won_outright
from tests.table import ALICE, BOB, events


def against_the_computer(*ships, **options):
    table = arena(*ships, **options)
    table.do(LeaveSide(), BOB)
    return table


def computers_lines(entry):
    return [each.line for each in events(entry, OrdersDisclosed)[0].revisions if each.by_computer]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_computer_fights_itself_to_an_end_from_both_seats(seed):
    for result in both_ways(seed):
        assert not result.table.battle.open
        assert sum(result.destroyed) > 0


def test_with_equal_fleets_it_beats_holding_course_and_firing_at_will():
    assert sum(won_outright(*against_an_idler(seed)) for seed in (1, 2, 3)) >= 2


def test_it_accepts_a_challenge_to_a_side_with_no_player():
    table = Arena()
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    table.do(LeaveSide(), BOB)
    table.do(Challenge(side="Klingon"), ALICE)
    assert table.waited_for == [ALICE.id]


def test_its_orders_are_the_same_whatever_the_enemy_keeps_sealed(dice):
    plain = against_the_computer(hood(velocity=4, captain=50), gorkon(y=20, tactical=20))
    crafty = plain.fork()
    crafty.befall("Hood", "Helmsman")
    crafty.do(SetStanding(ship="Hood", reaction="evade", policy="auto"), ALICE)
    (line,) = computers_lines(plain.play("hold fire", None))
    assert computers_lines(crafty.play("S6; play Helmsman; evade Gorkon; TAS", None)) == [line]


def test_it_turns_about_closes_and_keeps_its_target_in_arc(dice):
    table = against_the_computer(hood("Barge"), gorkon(y=40, course=12, velocity=2))
    for _ in range(6):
        table.play(bob=None)
    assert dist(table.position("Gorkon").at, (0, 0)) <= 24
    assert sum(bool(thrown(table.play(bob=None), "Gorkon")) for _ in range(3)) == 3


def test_it_concentrates_fire(dice):
    table = against_the_computer(hood(x=-2), hood(name="Ajax", x=2), gorkon(x=-2, y=20), gorkon(name="Kang", x=2, y=20))
    entry = table.play(bob=None)
    assert len({*thrown(entry, "Gorkon"), *thrown(entry, "Kang")}) == 1


def test_it_spends_actions_and_hails_a_cripple(dice):
    table = against_the_computer(hood(), gorkon(tactical=10))
    table.set("Hood", damage=10)
    dice("surrender", 5)
    entry = table.play(bob=None)
    assert "boost-shields" in computers_lines(entry)[0]
    assert table.ship("Hood").side == table.side("Klingon").id


def test_it_steers_round_a_planet(dice):
    table = against_the_computer(hood(y=-20), gorkon(y=22, velocity=9))
    table.do(PlaceBody(x=0, y=0, diameter=13))
    for _ in range(4):
        table.play(bob=None)
    assert table.ship("Gorkon").state is State.ACTIVE


def eventful(pace):
    """Real dice, with decisions, late moves, a jump, a collision course and the computer."""
    ships = hood(captain=90, velocity=2), hood(name="Ajax", x=-30), gorkon(), gorkon("Lancer", name="Kang", x=4)
    table = against_the_computer(
        *ships, standing="ask", pace=pace, thresholds="cards", extra_cards="on", battle_turns=3
    )
    table.do(PlaceBody(x=0, y=5, diameter=1, course=3, velocity=1))
    table.order("Hood: +5; NA; emergency-thrust; hail Kang | Ajax: FTL")
    table.wait(days=4)
    return table


@pytest.mark.parametrize("pace", ["one", "two"])
def test_a_refereed_battle_saved_and_loaded_after_every_step_goes_on_the_same(monkeypatch, pace):
    unbroken = eventful(pace)
    run_next, saved = agenda.run_next, set()

    def run_and_reload(draft):
        ran = run_next(draft)
        for record in filter(None, [draft.find(*key) for key in draft.before]):
            loaded = load_tagged(Record, json.loads(record.model_dump_json()))
            assert loaded == record
            draft.put(loaded)
        saved.update(step.kind for held in draft.all(agenda.Agenda) for step in held.steps)
        return ran

    monkeypatch.setattr(agenda, "run_next", run_and_reload)
    table = eventful(pace)
    assert [(e.events, e.rolls) for e in table.journal] == [(e.events, e.rolls) for e in unbroken.journal]
    assert list(table.campaign.records()) == list(unbroken.campaign.records())
    assert saved >= {"open-fire", "land", "manoeuvre", "move-late", "crash", "jump", "vanish", "tidy", "next-call"}
