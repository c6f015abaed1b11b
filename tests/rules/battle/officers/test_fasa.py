"""Officers aboard FASA ships. Each point of the superstructure is 1% of the crew."""

from copy import copy
from functools import cache

import pytest

from rules.battle.officers.commands import Act, DemandSurrender
from rules.battle.officers.events import ActionUsed, Hailed, HailNotMade
from rules.campaign.battles.start import StartBattle
from rules.core.ships import State
from rules.fasa.events import FasaShipMoved, Struck
from rules.fasa.movement.stress import stress_of
from rules.fasa.power.allocation import available
from rules.officers.events import WoundsRolled
from tests.rules.fasa.arena import BEAM, BRIDGE, GENERATOR, SUPERSTRUCTURE, needs, refusal, yard
from tests.rules.fasa.refereed.battle import Refereed, shots
from tests.rules.starcruiser.arena import loaded
from tests.table import ALICE, BOB, events

ARMED = "hold; arm B1 10, T1; shields 0; fire at Hood first chance"


@cache
def _opened(kind, actions):
    table = yard().option(officer_actions=actions)
    table.__class__ = Refereed
    table.commission("Hood", "Arsenal", captain=60)
    table.commission("Gorkon", "Arsenal", by=BOB)
    table.do(StartBattle(battle_kind=kind))
    if kind == "refereed":
        return table.place("Hood", 0, 0, 12).place("Gorkon", 0, 6, 6)
    table.allocate("B1 10")
    table.allocate("none", "Gorkon")
    return table


def duel(kind="refereed", actions="on"):
    """Hood's Captain has 6 actions."""
    return copy(_opened(kind, actions))


def in_phase_one(*actions):
    table = duel("table")
    for action in actions:
        table.do(Act(ship="Hood", action=action), ALICE)
    table.next()
    return table


@pytest.mark.parametrize(
    ("points", "location", "need"),
    [(24, SUPERSTRUCTURE, None), (25, SUPERSTRUCTURE, 6), (75, SUPERSTRUCTURE, 4), (1, BRIDGE, 5)],
)
def test_the_bridge_and_each_quarter_of_the_crew_put_the_officers_at_risk(points, location, need):
    entry = in_phase_one().strike(points, dice=str(location))
    assert {wound.need for each in events(entry, WoundsRolled) for wound in each.wounds} == {need} - {None}


def test_officers_dice_leave_a_tables_dice_and_the_battles_stream_alone():
    entry = in_phase_one().strike(1, dice=f"{BRIDGE} 9")
    casualties = [roll for roll in entry.rolls if "casualty" in roll.why]
    assert [(roll.stream, roll.typed) for roll in casualties] == [("officers", False)] * 5


def test_a_hail_at_a_table_goes_by_the_crew_lost():
    table = in_phase_one()
    assert "quarter" in table.refused(DemandSurrender(ship="Hood", target="Gorkon"), ALICE)
    table.strike(50, dice=str(SUPERSTRUCTURE))
    (hailed,) = events(table.do(DemandSurrender(ship="Hood", target="Gorkon", dice="5"), ALICE), Hailed)
    assert (hailed.need, table.ship("Gorkon").state, table.ship("Hood").pool) == (5, State.SURRENDERED, 3)


def test_a_hail_on_the_sheet_needs_no_option_and_no_cloak():
    table = duel(actions="off")
    table.set("Gorkon", damage=150)
    assert "`officer_actions`" in refusal(table.write, "boost-shot")
    assert events(table.turn("hold fire, hail Gorkon", "cloak"), HailNotMade)
    with loaded({"surrender": [4]}):
        table.turn("hold fire; hail Gorkon", "attack; hold fire")
    assert table.ship("Gorkon").side == table.ship("Hood").side


@pytest.mark.parametrize(("order", "fired"), [("boost-shields", 2), ("halve Gorkon", 1), ("evade Gorkon", 0)])
def test_an_attack_is_spoilt_for_one_turn(order, fired):
    table = duel()
    assert len(shots(table.turn(f"hold fire; {order}", ARMED), "Gorkon")) == fired
    assert len(shots(table.turn("hold fire", ARMED), "Gorkon")) == 2


def test_an_action_that_does_not_matter_is_not_paid_for():
    assert not events(duel().turn("hold fire; evade Gorkon; boost-shot; TAS"), ActionUsed)


def test_shields_stop_more_of_each_hit():
    table = in_phase_one("reinforce-shields", "boost-shields")
    assert events(table.strike(10, ship="Hood", dice=str(SUPERSTRUCTURE)), Struck)[0].shield == 4
    assert table.damage("Hood") == 6


def test_an_upgraded_beam_misses_and_is_rolled_again():
    table = in_phase_one("upgrade-battery", "boost-shot")
    entry = table.fire("B1", range=10, dice=f"10 1 {SUPERSTRUCTURE}")
    assert (len(needs(entry)), table.damage()) == (2, 12)


def test_tuning_adds_power_and_halves_stress():
    table = duel()
    stress = stress_of(table.campaign, table.fasa_ship("Hood"), 12)
    table.turn("hold fire; tune-engines; tune-turning")
    assert available(table.fasa_ship("Hood"), table.power("Hood")) == 102
    assert stress_of(table.campaign, table.fasa_ship("Hood"), 12) == (stress[0] // 2, stress[1] // 2) != stress
    assert "before the first" in refusal(table.write, "reinforce-shields")


@pytest.mark.parametrize(("order", "last"), [("F1", "Gorkon"), ("F1; second guess", "Hood")])
def test_a_second_guess_moves_last(order, last):
    moves = events(duel().turn(f"movement 9; hold fire; {order}", "movement 18; F1; hold fire"), FasaShipMoved)
    assert moves[1].ship.name == last


@pytest.mark.parametrize("location", [GENERATOR, BEAM])
def test_a_system_is_saved(location):
    table = in_phase_one()
    table.strike(5, ship="Hood", dice=str(location))
    assert (table.fasa_ship("Hood").tracks, table.fasa_ship("Hood").weapons) == ((), ())
    assert table.crew("Hood")[0].actions == 5


def test_a_fatal_hit_is_avoided():
    table = in_phase_one()
    table.strike(200, ship="Hood", by="Gorkon", dice=str(SUPERSTRUCTURE))
    assert (table.damage("Hood"), table.crew("Hood")[0].actions) == (0, 3)
