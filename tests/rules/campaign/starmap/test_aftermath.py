import pytest

from rules.battle.battle import open_battles
from rules.battle.officers.commands import DemandSurrender
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.umpire.commands import CreateOfficer
from rules.core.ships import State
from tests.rules.campaign.starmap.sector import MONITOR, crossing, facing, sector
from tests.table import ALICE, BOB


def take_gorkon(table, load):
    """Two rows filled, and a 6 for the hail."""
    load()
    table.hit("Gorkon", 10)
    load(6)
    table.do(DemandSurrender(ship="Hood", target="Gorkon"), ALICE)
    assert table.ship("Gorkon").state is State.SURRENDERED


def test_the_winner_takes_the_system_and_the_loser_falls_back_without_orders():
    table = facing()
    table.move("Gorkon", "Earth")
    table.move("Hood", "Kronos")
    table.turn()
    table.confirm(Withdraw(), BOB)
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Mid Beta", "Federation")
    assert (table.location("Hood").route, table.location("Gorkon").route) == (("Beta", "Kronos"), ())


def test_a_loser_that_had_not_moved_falls_back_to_a_system_of_its_own():
    table = sector()
    table.place(Hood="Alpha", Gorkon="Nook")
    table.turn()
    table.move("Gorkon", "Mid")
    table.turn()
    table.move("Hood", "Mid")
    table.turn()
    assert "Federation takes Mid from Klingon. Klingon falls back." in table.end("Federation")
    assert table.at("Gorkon") == "Nook"


def test_a_loser_does_not_fall_back_onto_an_enemy():
    table = facing()
    table.add("Ajax", at="Kronos")
    table.move("Ajax", "Beta")
    table.turn()
    table.end("Federation")
    assert table.at("Gorkon") in ("Alpha", "Nook")


def test_a_draw_leaves_the_holder_and_with_no_holder_all_fall_back():
    table = facing()
    table.turn()
    assert "Nobody holds Mid." in table.end()
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Alpha Beta", None)
    table.move("Gorkon", "Mid")
    table.turn()
    table.move("Hood", "Mid")
    table.turn()
    assert "Klingon holds Mid. Federation falls back." in table.end()
    assert table.at("Hood", "Gorkon") == "Alpha Mid"


def test_a_wreck_leaves_the_map_when_its_battle_closes(ones):
    table = facing()
    table.turn()
    table.hit("Gorkon", 16)
    table.do(NextTurn())
    assert (table.holder("Mid"), table.star("Mid", BOB).squadrons[0].side) == ("Federation", "Federation")
    assert len(table.star("Mid").squadrons) == 1


def test_losers_that_cannot_leave_become_prizes_crewed_from_the_reserve():
    table = facing()
    for name, design in (("Mule", "Tug"), ("Erebus", MONITOR), ("Terror", MONITOR), ("Rock", "Fort")):
        table.add(name, design, "Klingon", at="Mid")
    prisoners = table.crew("Terror")
    table.turn()
    table.do(CreateOfficer(side="Federation", name="Nelson", rank="captain"))
    assert "Rock and Terror could not leave, and struck." in table.end("Federation")
    assert table.at("Mule", "Erebus", "Terror", "Rock") == "Beta Beta Mid Mid"
    assert {table.ship(name).side for name in ("Terror", "Rock")} == {table.side("Federation").id}
    assert table.officer("Nelson").ship == table.ship("Terror").id
    assert all(table.now_is(officer).captive_until for officer in prisoners)


def test_a_ship_that_was_not_in_the_battle_does_not_strike():
    table = facing()
    table.turn()
    table.add("Rock", "Fort", "Klingon", at="Mid")
    table.end("Federation")
    assert (table.ship("Rock").side, table.at("Rock")) == (table.side("Klingon").id, "Mid")


def test_a_ship_that_surrenders_stays_with_its_captor(load):
    table = facing()
    table.turn()
    take_gorkon(table, load)
    table.end("Federation")
    assert (table.at("Gorkon"), table.location("Gorkon").side) == ("Mid", table.side("Federation").id)


@pytest.mark.parametrize(("winner", "routes"), [("Federation", (3, 0)), ("Klingon", (0, 2)), (None, (0, 0))])
def test_after_a_lane_battle_all_put_back_and_only_the_winner_keeps_its_route(winner, routes):
    table = crossing()
    table.turn()
    table.end(winner)
    assert table.at("Hood", "Gorkon") == "Alpha Mid"
    assert (len(table.location("Hood").route), len(table.location("Gorkon").route)) == routes


def test_a_prize_taken_on_a_lane_goes_back_with_its_captors(load):
    table = crossing()
    table.turn()
    take_gorkon(table, load)
    table.end("Federation")
    assert table.at("Hood", "Gorkon") == "Alpha Alpha"


def test_ships_on_a_lane_guard_neither_end_and_do_not_put_back_onto_an_enemy():
    table = crossing()
    table.add("Ajax", at="Beta")
    table.move("Ajax", "Mid")
    table.turn()
    assert (len(open_battles(table.campaign)), table.holder("Mid")) == (1, "Federation")
    table.end("Klingon")
    assert (table.at("Gorkon"), table.location("Gorkon").route) == ("Beta", ())


def test_a_system_pays_nobody_while_its_battle_lasts_into_the_next_week():
    table = sector()
    table.place(Gorkon="Alpha")
    table.move("Gorkon", "Earth")
    table.turn()
    table.order("Hood", "train")
    table.turn()
    assert (table.side("Federation").victory_points, table.side("Federation").planets) == (3, 0)
    assert (table.battle.open, table.ship("Hood").pool) == (True, 0)
    table.end("Federation")
    table.turn()
    assert table.side("Federation").victory_points == 6


def test_a_refereed_battle_outlasts_the_week_by_its_own_deadlines_and_then_settles_the_lane():
    table = crossing(map_battles="refereed", battle_hours=200, battle_turns=1)
    table.wait(days=11)
    assert (table.campaign.week, table.battle.open, table.at("Hood", "Gorkon")) == (3, True, "Alpha Mid")
    table.wait(days=2)
    assert (table.battle.closed_week, table.battle.winner, table.location("Hood").route) == (3, None, ())


def test_the_loser_on_a_lane_cannot_bar_it_again_at_the_next_move():
    table = crossing()
    table.turn()
    table.confirm(Withdraw(), BOB)
    table.move("Gorkon", "Earth")
    table.turn()
    assert (table.at("Hood", "Gorkon"), table.battle.name) == ("Mid Mid", "Battle of Mid")
    assert "Gorkon stayed at Mid, since Federation had the right of way." in table.dispatch("Klingon")


def test_the_right_of_way_stops_nobody_whom_the_winner_does_not_cross():
    table = crossing()
    table.turn()
    table.end("Federation")
    table.move("Hood", "Earth")
    table.move("Gorkon", "Alpha")
    table.turn()
    assert table.at("Hood", "Gorkon") == "Earth Alpha"


def test_the_right_of_way_lasts_for_one_move():
    table = crossing()
    table.turn()
    table.end("Federation")
    table.move("Hood", "Alpha")
    table.turn()
    table.move("Hood", "Mid")
    table.move("Gorkon", "Alpha")
    table.turn()
    assert [battle.name for battle in open_battles(table.campaign)] == ["Second Battle off Alpha"]


@pytest.mark.parametrize(("second", "holder"), [("Heavy cruiser", "Federation"), ("Light cruiser", "Klingon")])
def test_after_a_draw_a_side_with_twice_the_points_has_the_field(second, holder):
    table = sector()
    table.place(Hood="Alpha", Gorkon="Mid")
    table.add("Ajax", second, at="Alpha")
    table.turn()
    table.move("Hood, Ajax", "Mid")
    table.turn()
    table.end()
    assert (table.holder("Mid"), table.side("Federation").drawn) == (holder, 1)


def test_after_a_draw_on_a_lane_a_side_with_twice_the_points_keeps_its_route():
    table = crossing()
    table.add("Ajax", at="Alpha")
    table.move("Ajax", "Kronos")
    table.turn()
    assert "Federation is far the stronger, and has the field." in table.end()
    assert (len(table.location("Hood").route), table.location("Gorkon").route) == (3, ())
