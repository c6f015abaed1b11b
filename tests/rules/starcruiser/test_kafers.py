import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import NextTurn
from rules.core.ships import State
from rules.starcruiser.kafers import KafersRolled, RollKafers
from rules.starcruiser.ship import StarCruiserShip
from tests.table import ALICE, BOB, Table, duel, events, text


def kafers(**options):
    return duel("Kafer Battleship", table_dice="on", **options)


def cq(table, ship="Hood"):
    return table.campaign.get(StarCruiserShip, table.ship(ship).id).cq


def roll(table, stimulus, die):
    return table.do(RollKafers(ship="Hood", stimulus=stimulus, dice=str(die)), ALICE)


@pytest.mark.parametrize(("stimulus", "need"), [("fired-on", 5), ("contact-fired-on", 3), ("detected", 2)])
def test_a_kafer_rises_from_minus_three_on_five_three_or_two_or_less(stimulus, need):
    table = kafers()
    roll(table, stimulus, need + 1)
    assert cq(table) == -3
    table.do(NextTurn())
    roll(table, stimulus, need)
    assert cq(table) == -2


def test_five_under_fire_then_four_in_contact_then_two_in_quiet_give_minus_two_two_and_one():
    table, found = kafers(), []
    for stimulus, die in (("fired-on", 5), ("contact-fired-on", 4), (None, 2), (None, 3)):
        roll(table, stimulus, die)
        found.append(cq(table))
        table.do(NextTurn())
    assert found == [-2, -2, -1, -1]


def test_no_die_is_rolled_before_any_stimulus_or_twice_in_a_turn_or_at_plus_three():
    table = kafers()
    assert "Nothing has roused Hood" in table.refused(RollKafers(ship="Hood"), ALICE)
    table.set("Hood", cq=2)
    table.do(NextTurn())
    roll(table, "fired-on", 10)
    assert "has rolled this turn" in table.refused(RollKafers(ship="Hood", stimulus="fired-on"), ALICE)
    table.do(NextTurn())
    roll(table, "fired-on", 1)
    table.do(NextTurn())
    assert "already at CQ +3" in table.refused(RollKafers(ship="Hood", stimulus="fired-on"), ALICE)


def test_the_reply_gives_the_new_quality_and_what_it_allows_a_battleship_of_ma_four():
    table = kafers()
    assert "max speed 2" in (reply := text(roll(table, "fired-on", 6)))
    assert "turning is free at all stop" in reply
    table.do(NextTurn())
    assert "CQ -2" in (reply := text(roll(table, "fired-on", 5)))
    assert "max speed 3" in reply


@pytest.mark.parametrize(("options", "sides"), [({}, 10), ({"kafer_die": 6}, 6)])
def test_the_die_is_a_d10_or_by_option_a_d6(options, sides):
    assert [die.sides for die in kafers(**options).do(RollKafers(stimulus="detected"), ALICE).rolls] == [sides]


def test_the_three_numbers_are_an_option():
    table = kafers(kafer_thresholds="9 8 7")
    roll(table, "detected", 7)
    assert cq(table) == -2


def test_each_ship_rolls_separately():
    table = Table(table_dice="on")
    for name in ("Alpha", "Beta"):
        table.commission(name, "Kafer Picket")
    table.commission("Gorkon", by=BOB)
    table.fight()
    assert "roused Alpha yet. Nothing has roused Beta yet. Give a" in table.refused(RollKafers(), ALICE)
    assert len(events(table.do(RollKafers(stimulus="fired-on", dice="9 1"), ALICE), KafersRolled)[0].rolls) == 2
    assert (cq(table, "Alpha"), cq(table, "Beta")) == (-3, -2)


def test_kafers_sink_back_when_the_battle_ends_and_then_only_an_umpire_rolls():
    table = kafers()
    roll(table, "fired-on", 1)
    table.do(EndBattle())
    assert cq(table) == -3
    assert "only an umpire" in table.refused(RollKafers(ship="Hood", stimulus="detected"), ALICE)
    assert "Nothing has roused" in table.refused(RollKafers(ship="Hood"))


def test_only_ones_own_kafers_roll():
    table = kafers()
    assert "belongs to Federation" in table.refused(RollKafers(ship="Hood", stimulus="detected"), BOB)
    assert "no Kafer crew" in table.refused(RollKafers(ship="Gorkon", stimulus="detected"), BOB)


def test_a_star_cruiser_ship_is_destroyed_at_its_last_hull_hit():
    table = kafers()
    table.hit("Hood", 29)
    assert table.ship("Hood").active
    table.hit("Hood", 1)
    assert (table.ship("Hood").state, table.ship("Gorkon").pool) == (State.DESTROYED, 2)
