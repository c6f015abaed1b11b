"""A battle on the map that is not finished at the table."""

from rules.battle.orders.calls import call_in
from rules.campaign.battles.end import Withdraw
from rules.campaign.players import LeaveSide
from rules.campaign.umpire.clock import Extend, Pause, Resume
from rules.campaign.umpire.undo import Undo
from rules.core.ships import State
from rules.fullthrust.ship import FullThrustShip
from tests.rules.campaign.starmap.sector import facing
from tests.table import ALICE, BOB, CAROL


def met(**options):
    table = facing(**options)
    table.turn()
    return table


def test_the_referee_takes_over_after_ten_days_and_fights_it_out_for_the_absent():
    table = met(battle_turns=2)
    table.wait(days=9, hours=23)
    assert not table.battle.refereed
    table.wait(hours=1)
    assert (table.battle.refereed, call_in(table.campaign, table.battle.id).turn) == (True, 1)
    table.wait(days=2)
    assert not table.battle.open
    assert table.at("Hood", "Gorkon") != "Mid Mid"


def test_damage_stands_an_open_turn_ends_and_a_side_that_conceded_stays_out(ones):
    table = facing(sides=3)
    table.place(Talon="Mid")
    table.turn()
    table.hit("Gorkon", 2, by="Hood")
    table.confirm(Withdraw(), CAROL)
    table.wait(days=10)
    call = call_in(table.campaign, table.battle.id)
    assert (call.turn, call.ships) == (2, (table.ship("Hood").id, table.ship("Gorkon").id))
    assert table.campaign.get(FullThrustShip, table.ship("Gorkon").id).damage == 2
    assert table.ship("Talon").state is State.WITHDRAWN


def test_a_battle_that_is_won_as_time_runs_out_closes_at_the_table(ones):
    table = met()
    table.wait(days=9, hours=23)
    table.hit("Gorkon", 16)
    table.wait(hours=1)
    assert (table.battle.open, table.battle.refereed, table.holder("Mid")) == (False, False, "Federation")


def test_with_all_its_players_gone_it_is_fought_at_once():
    table = met(battle_turns=2)
    table.do(LeaveSide(), ALICE)
    table.do(LeaveSide(), BOB)
    table.wait(days=10)
    assert (table.battle.refereed, table.battle.open) == (True, False)


def test_a_pause_and_an_extension_add_to_the_time_and_an_undo_takes_none_away(ones):
    table = met()
    table.hit("Gorkon", 1)
    table.do(Undo(through=table.journal[-1].number))
    table.do(Extend(hours=24, battle="Battle of Mid"))
    table.do(Pause())
    table.wait(days=1)
    table.do(Resume())
    table.wait(days=10, hours=23)
    assert not table.battle.refereed
    table.wait(hours=1)
    assert table.battle.refereed
