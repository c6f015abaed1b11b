"""Quiet hours, how much a player is pinged, and disputes."""

from datetime import UTC, datetime, time, timedelta

import pytest

from bot.console.screens.team import ZONES
from rules.battle.orders.calls import CallForOrders
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import AddPlayer
from rules.campaign.teams.events import Disputed, StillOwed
from rules.campaign.teams.ping_settings import PingSettings, SetPings, ping_settings
from rules.campaign.teams.pings import not_to_ping
from rules.campaign.teams.raise_dispute import RaiseDispute
from rules.campaign.todo import todo_items
from rules.core.events import Ref, Speech
from tests.bot.console.walking import Console
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, events


def ready_to_fight(**pings):
    """At midnight, UTC."""
    table = Table()
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    table.do(SetPings(**pings), ALICE)
    return table


def fight(table):
    return table.do(StartBattle(battle_kind="refereed"))


def held(entries):
    return [(entry.at.hour, event.mentions) for entry in entries for event in events(entry, StillOwed)]


def test_a_ping_in_quiet_hours_is_sent_once_when_they_end():
    table = ready_to_fight(quiet="22:00-07:00")
    assert not_to_ping(table.campaign, fight(table).events, table.now) == {ALICE.id}
    assert held(table.wait(hours=12)) == [(7, (ALICE.id,))]


def test_no_ping_follows_for_what_is_no_longer_owed():
    table = ready_to_fight(quiet="22:00-07:00")
    fight(table)
    table.do(EndBattle())
    assert held(table.wait(hours=12)) == []


def test_ending_quiet_hours_sends_what_was_held():
    table = ready_to_fight(quiet="22:00-07:00")
    fight(table)
    table.do(SetPings(quiet="off"), ALICE)
    assert held(table.wait(hours=12)) == [(0, (ALICE.id,))]


@pytest.mark.parametrize(
    ("level", "call", "hail"), [("all", True, True), ("due", True, False), ("never", False, False)]
)
def test_levels(level, call, hail):
    table = ready_to_fight(level=level)
    speech = Speech(speaker=Ref(what="officer", id=1, name="Kor"), text="Yield", mentions=(ALICE.id,))
    pinged = [ALICE.id not in not_to_ping(table.campaign, told, table.now) for told in (fight(table).events, [speech])]
    assert pinged == [call, hail]


def test_quiet_hours_follow_local_clocks_through_a_change():
    settings = PingSettings(id=1, quiet=(time(22), time(7)), zone="Europe/London")
    assert settings.quiet_until(datetime(2026, 3, 28, 23, tzinfo=UTC)) == datetime(2026, 3, 29, 6, tzinfo=UTC)
    assert settings.quiet_until(datetime(2026, 3, 29, 6, tzinfo=UTC)) is None


@pytest.mark.parametrize("typed", ["22-7", "10pm to 7am", "22:00 – 07:00", "from 10 p.m. until 7 a.m."])
def test_quiet_hours_as_people_type_them(typed):
    assert ping_settings(ready_to_fight(quiet=typed).campaign, ALICE.id).quiet == (time(22), time(7))


@pytest.mark.parametrize("typed", ["22", "25-7", "1-2-3", "7-7", ""])
def test_unclear_quiet_hours_are_refused(typed):
    assert "hours" in Table().refused(SetPings(quiet=typed), ALICE)


def test_pings_are_set_by_tap():
    table = Table()
    console = Console(table, ALICE, "pings").tap(*ZONES, "London", "Only what is due", "23:00-08:00")
    assert "only for what is due. Quiet hours are 23:00 to 08:00" in console.text
    assert ping_settings(table.campaign, ALICE.id).zone == "Europe/London"


def test_a_dispute_reaches_the_umpire_and_holds_the_clock_once():
    table = ready_to_fight()
    fight(table)
    (call,) = table.campaign.all(CallForOrders)
    for member in (ALICE, BOB):
        (disputed,) = events(table.do(RaiseDispute(reason="Out of arc"), member), Disputed)
        assert disputed.mentions == (UMPIRE.id,)
        assert table.campaign.get(CallForOrders, call.id).due == call.due + timedelta(days=1)
    assert len(list(todo_items(table.campaign, UMPIRE.id, table.now))) == 2
    console = Console(table, UMPIRE)
    assert "> Out of arc" in console.text
    console.tap("Close the dispute")
    assert [item.text for item in todo_items(table.campaign, UMPIRE.id, table.now)] == ["a ruling on bob's dispute"]


def test_a_side_outside_a_battle_cannot_hold_its_clock():
    table = ready_to_fight()
    fight(table)
    table.do(AddPlayer(member=CAROL, side="Romulan"))
    before = table.campaign.all(CallForOrders)
    table.do(RaiseDispute(reason="Slow", battle=table.battle.name), CAROL)
    assert table.campaign.all(CallForOrders) == before
