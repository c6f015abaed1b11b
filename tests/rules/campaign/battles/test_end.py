import hashlib

import pytest

from rules.battle.events import BattleClosed
from rules.campaign.battles.end import EndBattle, Withdraw
from rules.campaign.battles.tabletop import NextTurn, ReportDamage
from rules.campaign.fleet.point_awards import AwardOfficer, AwardShip, Share
from rules.core.events import SecretCommitted, SecretRevealed
from tests.table import ALICE, BOB, Table, duel, events

pytestmark = pytest.mark.usefixtures("ones")


def pools(table):
    return table.ship("Hood").pool, table.ship("Gorkon").pool


@pytest.mark.parametrize(("winner", "earned"), [("Federation", (3, 1)), (None, (2, 2))])
def test_survivors_earn_three_two_or_one_once_a_week(winner, earned):
    table = duel()
    for _ in range(2):
        table.hit("Hood", 1)
        table.do(EndBattle(winner=winner))
        assert pools(table) == earned
        table.fight()


def test_a_battle_without_damage_pays_nothing():
    table = duel()
    table.do(EndBattle(winner="Klingon"))
    assert (pools(table), table.side("Klingon").won, table.side("Federation").lost) == ((0, 0), 1, 1)


def test_withdrawing_concedes_and_both_sides_offering_is_a_draw():
    table = duel()
    table.confirm(Withdraw(), ALICE)
    assert (table.battle.winner, table.ship("Hood").active) == (table.side("Klingon").id, True)
    table.fight()
    table.do(Withdraw(draw=True), ALICE)
    assert table.battle.open
    table.do(Withdraw(draw=True), BOB)
    assert (table.battle.open, table.battle.winner) == (False, None)


@pytest.mark.parametrize("by_command", [True, False])
def test_a_battle_with_one_side_left_closes_at_the_next_turn_or_after_eight_hours(by_command):
    table = duel()
    table.hit("Gorkon", 16)
    table.wait(hours=7)
    table.hit("Hood", 2)
    entry = table.do(NextTurn(), BOB) if by_command else table.wait(hours=1)[0]
    assert (events(entry, BattleClosed)[0].winner, table.ship("Hood").pool) == ("Federation", 2 + 3)


def test_a_destroyed_ships_pool_and_its_last_kill_go_to_its_survivors():
    table = duel()
    captain, first, *_ = table.crew("Hood")
    table.set("Hood", pool=6)
    table.hit("Hood", 16, dice="6 6 1 1")
    table.hit("Gorkon", 16)
    assert (table.now_is(captain).points, table.now_is(first).points, table.ship("Hood").pool) == (24, 4, 0)


def test_the_credit_goes_to_the_attack_that_fills_the_last_box():
    table = Table()
    for name, by in (("Hood", ALICE), ("Ajax", ALICE), ("Gorkon", BOB)):
        table.commission(name, by=by)
    table.fight()
    assert "Say which with `by`" in table.refused(ReportDamage(ship="Gorkon", points=1), ALICE)
    table.hit("Gorkon", 15, by="Hood")
    table.do(NextTurn())
    pool = table.ship("Hood").pool
    table.hit("Gorkon", 1, by="Ajax")
    assert (table.ship("Hood").pool, table.ship("Ajax").pool) == (pool, 2)


def test_a_battle_has_its_own_secret_until_it_closes():
    table = duel()
    (committed,) = events(table.journal[-1], SecretCommitted)
    (revealed,) = events(table.do(EndBattle()), SecretRevealed)
    assert hashlib.sha256(bytes.fromhex(revealed.secret)).hexdigest() == committed.commitment


@pytest.mark.parametrize(("dice", "suggested"), [("3", True), ("4", False)])
def test_the_report_suggests_the_engineer_who_passed_a_threshold_of_four_clean(dice, suggested):
    table = duel(thresholds="dice", points={"captain": 0})
    table.hit("Hood", 10, dice=dice)
    deeds = events(table.do(EndBattle()), BattleClosed)[0].deeds
    assert [deed.officer.id for deed in deeds] == [table.officer("Hood/engineer").id] * suggested


def test_the_umpire_awards_an_officer_three_points_a_battle_and_any_number_outside_one():
    table = duel()
    table.do(AwardOfficer(officer="Hood/engineer", points=3))
    assert "3 points in one battle" in table.refused(AwardOfficer(officer="Hood/engineer", points=1))
    table.do(EndBattle())
    table.do(AwardOfficer(officer="Hood/engineer", points=20))
    assert table.officer("Hood/engineer").points == 23


def test_a_missions_victory_points_go_to_the_side_and_to_a_pool_that_the_owner_shares():
    table = duel()
    table.do(AwardShip(ship="Hood", points=11))
    assert "belongs to Federation" in table.refused(Share(ship="Hood"), BOB)
    assert "cannot share 12" in table.refused(Share(ship="Hood", points=12), ALICE)
    assert "not aboard Hood" in table.refused(Share(ship="Hood", officer="Gorkon/captain"), ALICE)
    table.do(Share(ship="Hood", officer="engineer", points=3), ALICE)
    table.do(Share(ship="Hood"), ALICE)
    assert [officer.points for officer in table.crew("Hood")] == [22, 2, 2, 5]
    assert (table.ship("Hood").pool, table.side("Federation").victory_points) == (0, 11)


def test_a_name_used_again_gets_a_number_and_part_of_a_name_means_the_open_battle():
    table = duel()
    for _ in range(2):
        table.do(EndBattle())
        table.fight(name="Long Watch")
    assert table.battle.name == "Long Watch 2"
    assert "Long Watch is over" in table.refused(EndBattle(battle="Long Watch"))
    table.do(EndBattle(battle="Watch"))
    assert not table.battle.open
