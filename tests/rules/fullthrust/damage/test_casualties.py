import pytest

from bot.messages.news.deeds import deed_text
from rules.battle.answers import Answer
from rules.battle.officers.commands import Act
from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.assignments import Assign
from rules.campaign.umpire.clock import Advance
from rules.fullthrust.commands.cards import DrawThreshold
from rules.officers.events import Died, WoundsRolled
from rules.officers.officer import BridgePost, Health, reserve
from tests.table import ALICE, duel, events

FIT, INJURED, SICKBAY, DEAD = Health


@pytest.fixture(autouse=True)
def _blank_cards(stack):
    """With harmless cards, all typed dice go to the officers."""
    stack()


def healths(table, crew):
    return [table.now_is(officer).health for officer in crew]


def with_dying_engineer(payer="doctor", points=30):
    table = duel(crew=f"engineer, {payer}", points={payer: points})
    engineer = table.officer("Hood/engineer")
    table.set("Hood/engineer", health="injured")
    table.hit("Hood", 5, dice=" ".join("6" if o.id == engineer.id else "1" for o in table.crew("Hood")))
    return table, engineer


@pytest.mark.parametrize(("check", "need"), [(1, 6), (2, 5), (3, 4)])
def test_officers_roll_in_the_order_of_their_posts_and_are_injured_on_six_five_and_four(check, need):
    table = duel()
    crew = table.crew("Hood")
    table.do(DrawThreshold(ship="Hood", check=check, dice=f"{need - 1} {need} {need - 1} 6"))
    assert [officer.post for officer in crew] == [
        BridgePost.CAPTAIN,
        BridgePost.FIRST_OFFICER,
        BridgePost.TACTICAL,
        BridgePost.ENGINEER,
    ]
    assert healths(table, crew) == [FIT, INJURED, FIT, INJURED]


def test_a_second_hit_kills_with_a_public_notice_and_a_line_in_the_record():
    table = duel()
    captain = table.officer("Hood/captain")
    table.hit("Hood", 5, dice="6")
    entry = table.hit("Hood", 5, dice="5")
    assert [(death.officer.id, death.audience) for death in events(entry, Died)] == [(captain.id, None)]
    record = [deed_text(line.deed) for line in table.now_is(captain).service]
    assert record[-2:] == ["Injured aboard Hood.", "Killed in action aboard Hood."]


def test_an_officer_in_sickbay_makes_no_roll():
    table = duel()
    table.set("Hood/captain", health="sickbay")
    assert len(events(table.hit("Hood", 5), WoundsRolled)[0].wounds) == 3


@pytest.mark.parametrize(("payer", "price"), [("doctor", 3), ("science", 5)])
def test_a_doctor_saves_a_life_for_three_and_a_scientist_for_five(payer, price):
    table, engineer = with_dying_engineer(payer, 50)
    table.do(Act(ship="Hood", action="save-life"), ALICE)
    assert (table.now_is(engineer).health, table.officer(f"Hood/{payer}").actions) == (INJURED, 5 - price)


def test_a_life_that_is_not_saved_ends():
    table, engineer = with_dying_engineer()
    table.do(Answer(decision=table.decision.id, player=ALICE.id), ALICE)
    assert table.now_is(engineer).health is DEAD


def test_nobody_is_asked_when_the_doctor_has_only_two_actions():
    table, engineer = with_dying_engineer(points=29)
    assert (table.decision, table.now_is(engineer).health) == (None, DEAD)


def test_nobody_saves_their_own_life():
    table = duel(points={"captain": 90})
    captain = table.officer("Hood/captain")
    table.set("Hood/captain", health="injured")
    table.do(DrawThreshold(ship="Hood", check=1, dice="6"))
    assert (table.decision, table.now_is(captain).health) == (None, DEAD)


@pytest.mark.parametrize(
    ("explosion", "pods", "fates"),
    [
        (1, "4 5 5 6", [DEAD, FIT, DEAD, SICKBAY]),
        (6, "5 6 6 6", [DEAD, FIT, DEAD, DEAD]),
    ],
)
def test_pods_are_reached_on_five_or_from_an_explosion_on_six_and_the_hurt_subtract_one(explosion, pods, fates):
    table = duel(thresholds="dice", explosions="on")
    crew = table.crew("Hood")
    table.set("Hood/tactical", health="sickbay")
    table.set("Hood/engineer", health="injured")
    table.hit("Hood", 16, dice=f"{explosion} {pods}")
    assert healths(table, crew) == fates
    assert len(reserve(table.campaign, crew[0].side)) == 4 - fates.count(DEAD)


def test_no_doctor_answers_a_failed_escape():
    table = duel(crew="doctor", points={"doctor": 90})
    crew = table.crew("Hood")
    table.hit("Hood", 16, dice="1 1 1 6")
    assert (table.decision, healths(table, crew)) == (None, [DEAD, DEAD, DEAD, FIT])


def test_when_the_battle_ends_two_leftover_actions_cure_two_and_the_third_goes_to_sickbay():
    table = duel()
    table.hit("Hood", 5, dice="1 6 6 6")
    table.do(EndBattle())
    assert sorted(healths(table, table.crew("Hood"))) == [FIT, FIT, FIT, SICKBAY]


@pytest.fixture
def in_sickbay():
    table = duel(points={"captain": 0})
    table.hit("Hood", 5, dice="1 1 1 6")
    table.do(EndBattle())
    return table


def test_sickbay_takes_one_whole_week(in_sickbay):
    for health in (SICKBAY, FIT):
        in_sickbay.do(Advance())
        assert in_sickbay.officer("Hood/engineer").health is health


def test_an_officer_recalled_from_sickbay_is_still_injured_and_does_not_heal(in_sickbay):
    in_sickbay.do(Assign(officer="Hood/engineer"), ALICE)
    in_sickbay.wait(weeks=3)
    assert in_sickbay.officer("Hood/engineer").health is INJURED
