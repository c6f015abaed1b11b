from datetime import timedelta

import pytest

from rules.battle.answers import Answer
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.end import EndBattle
from rules.campaign.files.export import export
from rules.campaign.files.verify_dice import verify
from rules.campaign.fleet.ships import Commission, RenameShip
from rules.campaign.players import Join
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.undo import AskToUndo, Undo
from rules.core.dice.roller import Secret
from rules.core.draft import NeedsConfirmation
from rules.core.events import SecretCommitted, SecretRevealed
from rules.fullthrust.commands.cards import DrawThreshold
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel, events, text


def state(table):
    return [record for record in table.campaign.records() if record.undoable]


def consent(table):
    return Consent(proposal=table.campaign.all(Proposal)[-1].id, accept=True)


@pytest.fixture
def two_battles(ones):
    table = Table()
    for name, by in (("Hood", ALICE), ("Ajax", ALICE), ("Gorkon", BOB), ("Kang", BOB)):
        table.commission(name, by=by, captain=0)
    table.fight("Hood, Gorkon", "North")
    table.fight("Ajax, Kang", "South")
    return table


def test_undo_shows_its_list_first_and_then_puts_back_hull_crew_and_points():
    table = duel()
    before = state(table)
    first = table.hit("Hood", 2)
    table.hit("Gorkon", 16)
    with pytest.raises(NeedsConfirmation) as question:
        table.do(Undo(entry=first.number))
    assert len(question.value.details) == 2
    assert all(event.audience is None for event in table.do(question.value.confirmed).events)
    assert state(table) == before


def test_a_confirmation_does_not_take_back_what_happened_after_its_list():
    table = duel()
    first = table.hit("Hood", 1)
    table.hit("Hood", 1)
    assert "takes back 2 entries" in table.refused(Undo(entry=first.number, through=first.number))


def test_undoing_a_battles_entry_takes_its_later_ones_and_leaves_another_battle_alone(two_battles):
    first, *_ = [two_battles.hit(ship, 1) for ship in ("Hood", "Kang", "Gorkon")]
    two_battles.undo(first)
    assert [two_battles.ft_ship(ship).damage for ship in ("Hood", "Kang", "Gorkon")] == [0, 1, 0]


def test_undoing_a_campaign_entry_takes_back_all_since(two_battles):
    before = state(two_battles)
    renaming = two_battles.do(RenameShip(ship="Hood", name="Rodney"), ALICE)
    two_battles.hit("Kang", 7)
    two_battles.undo(renaming)
    assert state(two_battles) == before


def test_undoing_a_loss_waits_until_a_new_ship_gives_back_its_name(two_battles):
    loss = two_battles.hit("Hood", 16)
    two_battles.do(Commission(design="Scout", name="HOOD"), ALICE)
    assert "Rename that one first" in two_battles.refused(Undo(entry=loss.number, through=loss.number))
    two_battles.do(RenameShip(ship="Hood", name="Skiff"), ALICE)
    two_battles.undo(loss)
    assert two_battles.ship("Hood").design == "Heavy cruiser"


def test_the_latest_weeks_turn_can_be_undone_and_nothing_before_it():
    table = Table()
    table.commission("Hood")
    earlier, before = table.journal[-1], state(table)
    turn = table.do(Advance())
    assert "no further back" in table.refused(Undo(entry=earlier.number))
    entry = table.undo(turn)
    assert state(table) == before
    assert events(entry, SecretCommitted)[0].label == "Week 1"
    assert "no further back" in table.refused(Undo(entry=earlier.number))


def test_a_week_undone_after_its_time_does_not_turn_again_at_once():
    table = Table()
    table.undo(table.wait(days=4)[-1])
    table.wait(days=5)
    assert table.campaign.week == 1


def test_a_card_drawn_undone_and_drawn_again_takes_a_new_roll_and_both_are_on_record():
    table = duel(points={"captain": 0})
    first = table.do(DrawThreshold(ship="Hood", check=1))
    table.undo()
    second = table.do(DrawThreshold(ship="Hood", check=1))
    table.do(EndBattle())
    exported = export(table.campaign, table.journal, table.now, None)
    cards = [(roll.n, roll.sides, roll.void) for roll in exported.rolls if roll.why == "threshold card"]
    assert cards == [(0, 100, True), (len(first.rolls), 100, False)]
    assert (verify(exported).fault, second.rolls[0].secret) == (None, first.rolls[0].secret)


def test_a_reopened_battle_never_gets_back_the_secret_that_was_revealed():
    table = duel()
    (revealed,) = events(table.do(EndBattle()), SecretRevealed)
    table.undo()
    secret = table.campaign.get(Secret, table.hit("Hood", 5).rolls[0].secret)
    assert (secret.revealed, secret.secret == revealed.secret) == (False, False)


def test_an_undone_answer_reopens_its_decision_with_eight_fresh_hours():
    table = duel(points={"captain": 30})
    table.hit("Hood", 1)
    table.do(Answer(decision=table.decision.id, take=1), ALICE)
    table.wait(hours=20)
    table.undo()
    assert (table.decision.due, table.officer("Hood/captain").actions) == (table.now + timedelta(hours=8), 3)


def test_undoing_a_standing_order_does_not_show_it():
    table = duel()
    table.do(SetStanding(ship="Hood", reaction="dodge", policy="never"), ALICE)
    notice = text(table.undo())
    assert ("Any sealed order" in notice, "alice" in notice, "never" in notice) == (True, False, False)


def test_a_player_takes_back_a_report_only_if_the_opponent_confirms():
    table = duel()
    report = table.hit("Hood", 3)
    assert "Only an umpire" in table.refused(Undo(), ALICE)
    assert "Only the sides" in table.refused(AskToUndo(entry=report.number), CAROL)
    table.do(AskToUndo(entry=report.number), ALICE)
    assert "for bob to answer" in table.refused(consent(table), ALICE)
    table.do(consent(table), BOB)
    assert table.ft_ship("Hood").damage == 0


def test_an_undo_that_was_agreed_to_does_not_reach_a_later_report():
    table = duel()
    table.do(AskToUndo(entry=table.hit("Hood", 3).number), ALICE)
    yes = consent(table)
    table.hit("Gorkon", 1)
    assert "has moved on" in table.refused(yes, BOB)


def test_a_request_to_join_a_side_goes_when_the_sides_founding_is_undone():
    table = Table()
    founding = table.do(Commission(design="Scout", name="Skiff", side="Romulan"))
    table.do(Join(side="Romulan"), CAROL)
    yes = consent(table)
    table.undo(founding)
    assert "has moved on" in table.refused(yes, UMPIRE)
