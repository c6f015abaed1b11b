import pytest

from rules.api import action_price
from rules.battle.officers.commands import Act
from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.assignments import Assign
from rules.campaign.fleet.point_awards import AwardOfficer
from rules.campaign.umpire.commands import CreateOfficer
from rules.fullthrust.officers.events import OfficerActed
from rules.officers.actions import actions
from tests.table import ALICE, BOB, Table, duel, events

pytestmark = pytest.mark.usefixtures("ones")

PAYERS = ("command", "science", "tactical", "navigator", "engineer", "doctor", "counselor")
PRICES = {
    "avoid-damage": "3 - - - - - -",
    "evade": "2 - - - - - -",
    "halve-attack": "1 - - - - - -",
    "hail": "1 - - - - - 1",
    "upgrade-battery": "- 4 3 - 3 - -",
    "reinforce-shields": "- 4 3 - 3 - -",
    "tune-turning": "- 4 - 3 - - -",
    "tune-engines": "- 4 - - 3 - -",
    "boost-shot": "- 2 1 - 1 - -",
    "boost-shields": "- 2 1 - 1 - -",
    "second-guess": "- - - 1 - - -",
    "dodge": "- - - 1 - - -",
    "save-system": "- - - - 1 - -",
    "emergency-thrust": "- - - - 1 - -",
    "cure": "- 2 - - - 1 2",
    "save-life": "- 5 - - - 3 -",
}
PRICED = {
    (action, payer): int(price)
    for action, row in PRICES.items()
    for payer, price in zip(PAYERS, row.split(), strict=True)
    if price != "-"
}
DECLARED = [pair for pair in PRICED if pair[0] not in ("save-system", "save-life")]


def paid(table, action, **more):
    return [event.paid for event in events(table.do(Act(ship="Hood", action=action, **more), ALICE), OfficerActed)]


def test_sixteen_actions_have_thirty_prices_and_no_others():
    prices = {(action, payer): action_price(action, payer) for action in actions() for payer in PAYERS}
    assert {pair: price for pair, price in prices.items() if price is not None} == PRICED
    assert (len(actions()), len(PRICED)) == (16, 30)


@pytest.mark.parametrize(("action", "payer"), DECLARED)
def test_an_officer_with_five_actions_pays_the_listed_price(action, payer):
    post = "first-officer" if payer == "command" else payer
    table = duel(crew=post, points={post: 50})
    table.set("Gorkon", damage=5)
    table.set("Hood/captain", health="injured")
    table.do(Act(ship="Hood", action=action, officer=post), ALICE)
    assert table.officer(f"Hood/{post}").actions == 5 - PRICED[action, payer]


@pytest.mark.parametrize(("size", "price"), [("small", 1), ("medium", 2), ("large", 3)])
def test_dodging_costs_one_two_or_three_by_the_size_of_the_body(size, price):
    table = duel(crew="navigator", points={"navigator": 30})
    assert paid(table, "dodge", target=size)[0].price == action_price("dodge", "navigator", size) == price


@pytest.mark.parametrize(("points", "level"), [(9, 0), (10, 1), (25, 2), (49, 4)])
def test_an_officer_has_one_action_for_each_ten_points(points, level):
    officer = duel(points={"engineer": points}).officer("Hood/engineer")
    assert (officer.level, officer.actions) == (level, level)


def test_actions_refill_for_each_battle_and_do_not_carry_over():
    table = duel()
    paid(table, "halve-attack")
    table.do(EndBattle())
    table.fight()
    assert table.officer("Hood/captain").actions == 2


def test_a_level_gained_in_a_battle_gives_its_action_from_the_next():
    table = duel(points={"engineer": 9})
    table.do(AwardOfficer(officer="Hood/engineer", points=1))
    assert table.officer("Hood/engineer").actions == 0
    table.do(EndBattle())
    table.fight()
    assert table.officer("Hood/engineer").actions == 1


def test_two_officers_with_two_actions_each_cannot_pool_them_for_a_price_of_three():
    table = duel(points={"engineer": 20})
    assert "needs 3 and has 2/2 actions" in table.refused(Act(ship="Hood", action="tune-engines"), ALICE)


def test_the_captain_uses_another_posts_action_at_its_cheapest_price_of_three():
    table = duel(points={"captain": 40})
    assert paid(table, "tune-turning", officer="captain")[0].price == 3


def test_the_first_officer_has_command_actions_and_one_field():
    table = duel(points={"first-officer": 50})
    table.set("Hood/first-officer", field="science")
    assert paid(table, "evade", officer="first officer")[0].price == 2
    assert paid(table, "boost-shot", officer="first officer")[0].price == 2
    assert "cannot use" in table.refused(Act(ship="Hood", action="second-guess", officer="first officer"), ALICE)


def test_an_engineer_has_no_command_actions():
    table = duel(points={"engineer": 50})
    assert "cannot use evade" in table.refused(Act(ship="Hood", action="evade", officer="engineer"), ALICE)


def test_the_cheapest_officer_pays_and_a_specialist_before_the_captain():
    table = duel(crew="science, tactical", points={"science": 40, "tactical": 10})
    payers = [bill.officer.id for bill in paid(table, "boost-shot", times=4)]
    assert payers == [table.officer(f"Hood/{post}").id for post in ("tactical", "captain", "captain", "science")]


@pytest.mark.parametrize(("officer", "commands"), [("Hood/first-officer", True), ("Riker", False)])
def test_a_temporary_commander_has_command_actions_only_as_first_officer(officer, commands):
    table = Table()
    table.commission("Hood", first_officer=20)
    table.commission("Gorkon", by=BOB)
    table.do(CreateOfficer(side="Federation", name="Riker", rank="commander", field="doctor", points=20))
    table.do(Assign(officer=officer, ship="Hood", post="captain"), ALICE)
    table.fight()
    if commands:
        assert paid(table, "evade", officer="captain")[0].price == 2
    else:
        assert "cannot use evade" in table.refused(Act(ship="Hood", action="evade", officer="captain"), ALICE)


def test_a_passenger_in_a_scout_may_act():
    table = Table()
    table.commission("Hood", "Scout")
    table.commission("Gorkon", by=BOB)
    table.do(CreateOfficer(side="Federation", name="Sulu", field="navigator", points=10))
    table.do(Assign(officer="Sulu", ship="Hood"), ALICE)
    table.fight()
    assert paid(table, "NA")[0].action == "second-guess"


def test_the_injured_can_act_and_those_in_sickbay_cannot():
    table = duel()
    table.set("Hood/captain", health="injured")
    assert paid(table, "boost-shields")[0].left == 1
    table.set("Hood/captain", health="sickbay")
    assert "sickbay" in table.refused(Act(ship="Hood", action="boost-shields", officer="captain"), ALICE)


def test_nobody_spends_the_actions_of_another_side():
    assert "belongs to Federation" in duel().refused(Act(ship="Hood", action="evade"), BOB)


@pytest.mark.parametrize("times", [-1, 0, 21])
def test_times_is_one_to_twenty(times):
    assert f"1 to 20, not {times}" in duel().refused(Act(ship="Hood", action="boost-shot", times=times), ALICE)
