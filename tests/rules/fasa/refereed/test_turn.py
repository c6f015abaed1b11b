import pytest

from rules.battle.approach.deployment import Deployment
from rules.battle.events import ShipFell
from rules.campaign.battles.deploy import Deploy
from rules.campaign.battles.events import LeftToTheTable
from rules.campaign.battles.start import StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.players import Join
from rules.core.ships import State
from rules.fasa.events import ArcSearched, SensorQuestionAnswered
from rules.fasa.movement.geometry import Pose, sight
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.referee import FasaReferee
from tests.rules.fasa.arena import needs, refusal, sent, yard
from tests.rules.fasa.refereed.battle import IDLE, Refereed, duel, shots
from tests.table import ALICE, BOB, CAROL, UMPIRE, events


@pytest.mark.parametrize(
    ("other", "hexes", "arc", "shields"),
    [
        ((0, 3), 3, "f", (2,)),
        ((1, 0), 1, "s", (3,)),
        ((1, 1), 2, "f", (2, 3)),
        ((2, 0), 2, "s", (3, 4)),
        ((-1, -1), 1, "p", (6,)),
        ((0, -4), 4, "a", (5,)),
        ((0, 0), 0, "f", (2,)),
    ],
)
def test_range_arc_and_shield_come_from_the_hexes(other, hexes, arc, shields):
    seen = sight(Pose((0, 0), 12), other)
    assert (seen.distance, seen.arc, seen.shields) == (hexes, arc, shields)


def test_a_plot_is_flown_and_buys_only_the_movement_that_it_needs():
    table = duel()
    table.turn("F2 S1 F1; hold fire")
    assert table.pose() == ((1, 2), 2)
    assert table.power("Hood").spent.movement == 4 * 3


@pytest.mark.parametrize(
    ("condition", "fired"),
    [
        ("first chance", [(1, "B1", 5, 2)]),
        ("best chance", [(2, "B1", 4, 2)]),
        ("within 4", [(2, "B1", 4, 2)]),
        ("in phase 2", [(2, "B1", 4, 2)]),
        ("within 2", []),
        ("when shield is down", []),
    ],
)
def test_a_weapon_waits_for_its_condition(condition, fired):
    """Chart R needs 8 at range 5, and 9 at 4 and 3."""
    entry = duel().turn(f"F3; arm B1; fire at Gorkon {condition}", "hold; arm none; shields 5")
    assert shots(entry) == fired


def test_a_lock_or_a_hit_that_gets_through_shows_that_a_shield_is_down():
    line = "hold; arm B1, T1; fire B1 at Gorkon first chance; fire T1 at Gorkon when shield 2 is down"
    assert shots(duel().turn(line, "hold; arm none; shields 4")) == [(1, "B1", 6, 2), (2, "T1", 6, 2)]
    assert shots(duel().turn(line, "hold; arm none; shields 11")) == [(1, "B1", 6, 2)]


def test_a_shot_between_two_shields_strikes_the_stronger():
    table = duel().place("Gorkon", 1, 1, 6)
    assert shots(table.turn("hold; arm B1", "hold; arm none; shields 0 1 4 0 0 0")) == [(1, "B1", 2, 3)]


def test_a_ship_that_is_destroyed_still_fires_in_that_phase():
    table = duel("Skiff", "Skiff")
    for ship in ("Hood", "Gorkon"):
        table.set(ship, damage=195)
    table.turn(*["hold; shields 0; arm B1"] * 2)
    assert [table.ship(name).state for name in ("Hood", "Gorkon")] == [State.DESTROYED] * 2
    assert not table.battle.open


def test_power_and_an_intent_stand_from_turn_to_turn():
    table = duel().place("Gorkon", 0, 20, 6)
    table.turn("close on Gorkon; movement 9; shields 1 2 3 0 0 0; arm none")
    table.turn(None)
    assert table.pose().at == (0, 6)
    assert table.power("Hood").spent.shields == (1, 2, 3, 0, 0, 0)


def test_standing_power_is_made_workable_after_damage():
    table = duel("Skiff")
    table.turn("hold; movement 12; shields 2; arm none")
    table.set("Hood", warp=11)
    table.turn("hold; hold fire")
    assert table.power("Hood").spent.shares == {"movement": 3, "shields": 12, "weapons": 0, "cloak": 0}


def test_the_faster_ship_moves_last_and_steers_by_what_it_has_seen():
    table = duel(pace="two").place("Gorkon", 0, 4, 12)
    table.turn("close on Gorkon; movement 27; arm none", "F1 / - / -; arm none")
    assert (table.pose("Gorkon").at, table.pose().at) == ((0, 5), (0, 3))


def test_pace_two_stops_at_each_phase_and_the_rest_of_a_plot_can_be_changed():
    table = duel(pace="two")
    table.turn("F3; arm none")
    assert (table.call.asks, FasaReferee().line(table.view(), table.ship("Hood"))) == ("fasa-phase-2", "Hood: F1 / F1")
    assert "2 movement points" in refusal(table.write, "F3")
    table.turn("S1 F1", None)
    table.turn(None, None)
    assert (table.pose(), table.battle.turn, table.call.asks) == (((1, 1), 2), 2, "fasa-phase-1")


def test_a_cloaked_ship_moves_in_secret():
    seen = []
    for plot in ("S1 F5", "P1 F4"):
        table = duel().place("Gorkon", 0, 40, 6)
        entry = table.turn(gorkon=f"{plot}; cloak")
        seen.append((sent(entry, table, ALICE), table.view().all(FasaPosition), entry.rolls[-1].hidden_for))
        assert table.pose("Gorkon", seen_by="Hood") == ((0, 40), 6) != table.pose("Gorkon")
    assert seen[0] == seen[1]


def test_a_search_finds_only_what_is_in_its_arc_and_opens_it_to_fire_at_a_penalty():
    wrong = duel().turn("hold; arm B1; search aft", "F3; cloak")
    assert [each.found for each in events(wrong, ArcSearched)] == [None] * 3
    assert not shots(wrong)
    table = duel()
    found = table.turn("hold; arm B1", "F3; cloak")
    assert (shots(found), needs(found)) == ([(1, "B1", 5, 2)], [8 - 3])
    assert table.pose("Gorkon", seen_by="Hood").at == (0, 3)


def test_a_scan_is_answered_in_private():
    table = duel()
    entry = table.turn("hold; arm none; scan Gorkon for shield-2", "hold; arm none; shields 7")
    assert [each.answer.numbers for each in events(entry, SensorQuestionAnswered)] == [(7,)] * 3
    assert "shield 2 has" not in sent(entry, table, BOB)


def test_damage_control_rolls_at_the_end_of_each_turn():
    table = duel()
    table.set("Hood", warp=90, impulse=1)
    table.turn(f"{IDLE}; repair impulse")
    table.turn()
    assert (table.fasa_ship("Hood").warp, table.fasa_ship("Hood").impulse) == (91, 2)


def test_a_ship_that_breaks_off_withdraws_beyond_24_hexes():
    table = duel().place("Hood", 0, -15, 6)
    table.turn("break off; movement 9")
    assert table.battle.open
    assert [(fell.ship.name, fell.state) for fell in events(table.turn(None), ShipFell)] == [("Hood", State.WITHDRAWN)]
    assert table.battle.winner == table.ship("Gorkon").side


def test_the_preview_gives_the_end_of_the_move_and_the_damage_expected():
    table, referee = duel(), FasaReferee()
    table.write("F3; arm B1, T1")
    view, ship = table.view(), table.ship("Hood")
    preview = referee.preview(view, table.call, ship, referee.order(view, ship))
    assert (preview.end.at, preview.damage) == ((0, 3), {table.ship("Gorkon").id: 0.9 * (10 + 10)})


def test_table_commands_point_to_the_notation_but_an_allocation_stands():
    table = duel()
    assert "`fire B1 at Name`" in refusal(table.fire, "B1")
    table.write("hold; run")
    table.allocate("B1 7", shields="1")
    table.turn(None)
    assert table.power("Hood").spent.shares == {"movement": 0, "shields": 6, "weapons": 7, "cloak": 0}


def _three_sides():
    table = yard()
    table.__class__ = Refereed
    table.do(Join(side="Gorn"), CAROL)
    for name, by in (("Hood", ALICE), ("Gorkon", BOB), ("Tooth", CAROL)):
        table.commission(name, "Border Cutter", by=by)
    return table


def test_an_umpire_gets_a_table_battle_unless_the_ships_are_placed_or_the_kind_is_given():
    table = _three_sides()
    told = [event for event in table.do(StartBattle()).events if isinstance(event, LeftToTheTable)]
    assert not table.battle.refereed
    assert [event.audience.users for event in told] == [(UMPIRE.id,)]
    chosen = _three_sides().do(StartBattle(battle_kind="table"))
    assert not any(isinstance(event, LeftToTheTable) for event in chosen.events)


def test_a_deployment_is_secret_until_the_first_turn():
    table = _three_sides()
    table.do(StartBattle(battle_kind="refereed"))
    before = table.view("Gorkon").all(FasaPosition)
    table.do(Deploy(call=table.call.id, deployment=Deployment(flank="port")), ALICE)
    assert table.view("Gorkon").all(FasaPosition) == before
    table.turn()
    assert table.pose(seen_by="Gorkon").at == (-6, -12)


def test_the_computer_fights_three_sides_to_a_finish(honest):
    table = _three_sides()
    table.do(StartBattle(battle_kind="refereed"))
    while table.battle.open:
        table.do(Resolve())
    assert table.battle.bloodied


def test_an_umpire_corrects_a_place_but_not_a_cloaked_ships():
    table = duel()
    table.turn(gorkon="hold; cloak")
    table.set("Hood", hex="4, -2", course=8)
    assert table.pose() == ((4, -2), 8)
    assert "cloaked" in refusal(table.set, "Gorkon", hex="1, 1")


def test_a_cloak_fails_when_the_engines_can_no_longer_power_it():
    table = duel(pace="two").place("Gorkon", 0, 40, 6)
    table.turn(gorkon="F3; cloak")
    table.set("Gorkon", warp=7)
    table.turn(None, None)
    assert table.pose("Gorkon", seen_by="Hood").at == (0, 38)


def test_a_crew_gains_efficiency_for_a_battle_and_more_for_a_win():
    table = duel("Skiff", "Skiff", crew_campaign="on")
    table.set("Gorkon", damage=195)
    table.turn("hold; arm B1")
    assert [table.fasa_ship(name).crew.efficiency for name in ("Hood", "Gorkon")] == [45 + 3 + 2, 45]
