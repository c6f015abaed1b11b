from bot.reports.public_messages import public_messages
from rules.battle.events import DecisionAsked, OrdersCalled
from rules.campaign.battles import delegate
from rules.campaign.battles.delegate import Delegate, DelegationProposed
from rules.campaign.players import LeaveSide
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.starcruiser import arena as hexes
from tests.table import ALICE, BOB, CAROL, UMPIRE, events


def test_once_every_player_agrees_the_battle_is_fought_out_and_told_as_one_story():
    table = arena(hood(captain=120), gorkon(), gorkon(x=3, name="Kang", by=CAROL), carol="Klingon", standing="ask")
    (proposed,) = events(table.do(Delegate(), ALICE), DelegationProposed)
    assert proposed.mentions == (BOB.id, CAROL.id)
    table.do(Delegate(turn=1), BOB)
    assert "waits for carol" in table.refused(Delegate(), BOB)
    assert (table.battle.open, table.battle.turn) == (True, 1)
    entry = table.do(Delegate(turn=1), CAROL)
    assert (table.battle.open, table.battle.absent) == (False, ())
    assert not events(entry, OrdersCalled | DecisionAsked)
    story, _closing = public_messages(entry, table.campaign)
    assert "Turn 1: " in story.model_dump_json()


def test_agreement_ends_when_anyone_declines_or_the_turn_does():
    table = arena()
    table.do(Delegate(), ALICE)
    declined = table.fork()
    declined.do(Delegate(turn=1, agree=False), BOB)
    table.play("hold fire")
    for each in (table, declined):
        assert "lapsed or been declined" in each.refused(Delegate(turn=1), BOB)
        each.do(Delegate(), BOB)
        assert each.battle.open


def test_only_its_players_may_delegate_and_only_a_skirmish(monkeypatch):
    table = arena()
    assert "That is for alice and bob" in table.refused(Delegate(), UMPIRE)
    monkeypatch.setattr(delegate, "MOST_SHIPS", 1)
    assert "up to 1 ships, and Battle 1 has 2" in table.refused(Delegate(), ALICE)


def test_a_player_who_has_missed_a_call_must_still_agree():
    table = arena(hood(), gorkon(y=60))
    table.order("hold")
    table.wait(hours=24)
    table.do(Delegate(), ALICE)
    assert (table.battle.absent, table.battle.open) == ((BOB.id,), True)


def test_against_the_computer_one_word_is_enough_on_hexes_too():
    table = hexes.arena(hexes.hood(), hexes.gorkon("Cutter", y=6))
    table.do(LeaveSide(), BOB)
    table.do(Delegate(), ALICE)
    assert not table.battle.open
