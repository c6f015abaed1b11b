"""Undo, pauses, exports and backups in mid-season."""

import json

import pytest

from bot.messages.news.text import sentence
from rules import engine
from rules.battle.battle import open_battles
from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.restore import Restore
from rules.campaign.files.verify_dice import verify
from rules.campaign.fleet.ships import Scrap
from rules.campaign.lifecycle import Close, ExportAll, ImportCampaign
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.hidden_dice import SEASON
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import Encounter, ShipLocation, SideHoldings
from rules.campaign.umpire.clock import Pause, Resume
from rules.campaign.umpire.commands import SetOption
from rules.core.dice.roller import Secret
from rules.core.participants import Side
from rules.core.refusal import Refusal
from tests.rules.campaign.starmap.sector import Sector, a_map, crossing, facing, sector
from tests.table import ALICE, text


def the_map(table):
    return [table.campaign.all(kind) for kind in (StarMap, ShipLocation, SideHoldings, Intelligence, Encounter, Side)]


def season_secrets(table):
    return [s.revealed or s.retired for s in table.campaign.all(Secret) if s.battle == SEASON]


def whole_export(table):
    table.do(ExportAll())
    return json.loads(export(table.campaign, table.journal, table.now, None).dumps())


def test_undoing_a_weeks_turn_takes_back_its_moves_pay_and_battles_and_keeps_the_secret():
    table = facing()
    before = the_map(table)
    table.undo(table.turn())
    assert (the_map(table), open_battles(table.campaign), season_secrets(table)) == (before, [], [False])


def test_a_battle_whose_opening_is_undone_waits_8_hours_for_the_umpire():
    table = facing()
    table.turn()
    assert "The battle at Mid will open" in text(table.undo())
    table.do(SetOption(name="map_battles", value="refereed"))
    table.wait(hours=7)
    assert open_battles(table.campaign) == []
    table.wait(hours=1)
    assert table.battle.refereed


def test_the_umpire_may_take_a_ship_out_of_a_battle_that_has_yet_to_open():
    table = crossing()
    table.turn()
    table.undo()
    table.place(Hood="Earth")
    assert "no battle on the lane between Alpha and Mid after all" in text(table.wait(hours=8)[0])
    assert table.star("Mid", table.player_of("Gorkon")).in_sight


@pytest.mark.parametrize("meeting", [facing, crossing])
def test_undoing_a_battles_close_brings_the_loser_back(meeting):
    table = meeting()
    table.turn()
    before = the_map(table)
    table.end("Federation")
    table.undo()
    assert the_map(table) == before
    table.end("Klingon")
    assert "Klingon" in sentence(table.campaign.all(Encounter)[0].outcome)


def test_undoing_the_map_or_the_ending_retires_or_renews_the_seasons_secret():
    table = Sector()
    table.undo(table.load(a_map()))
    assert (table.campaign.all(StarMap), season_secrets(table)) == ([], [True])
    table = sector(weeks=1)
    table.undo(table.turn())
    assert (table.campaign.info.closed, season_secrets(table)) == (False, [True, False])


def test_fleets_that_meet_during_a_pause_stay_put_and_fight_when_it_ends():
    table = facing()
    table.move("Hood", "Kronos")
    table.do(Pause())
    table.turn(2)
    table.wait(days=30)
    assert (table.at("Hood"), open_battles(table.campaign)) == ("Mid", [])
    table.do(Resume())
    table.wait(seconds=0)
    assert table.battle.name == "Battle of Mid"


@pytest.mark.parametrize("deed", [Scrap(ship="Hood"), Close(confirmed=True)], ids=["scrapped", "closed"])
def test_a_meeting_that_never_opens_leaves_no_trace(deed):
    table = facing()
    table.do(Pause())
    table.turn()
    table.do(Resume())
    table.do(deed)
    table.wait(seconds=0)
    assert table.campaign.all(Encounter) == []


@pytest.mark.parametrize("way", ["import", "backup"])
def test_a_season_goes_on_under_a_new_secret_after(way):
    table = facing()
    table.move("Hood", "Kronos")
    table.turn()
    before = the_map(table)
    if way == "import":
        table.campaign, journal = restore(read_export(whole_export(table)))
        table.journal = list(journal)
    table.do(ImportCampaign() if way == "import" else Restore(as_of=table.now))
    assert (the_map(table), season_secrets(table)) == (before, [True, False])
    table.do(Resume())
    table.end("Federation")
    table.turn()
    assert table.at("Hood") == "Beta"


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("station", {"system": "Narnia"}, "not on its map"),
        ("station", {"route": ["Mid"]}, "leaves the lanes"),
        ("admiralty", {"systems": ["Kronos"]}, "held twice"),
        ("atlas", {"homes": []}, "wrong number of homes"),
        (
            "atlas",
            {"systems": [{"name": name, "x": 0, "y": 0, "lanes": []} for name in ("Earth", "Kronos")]},
            "reached",
        ),
    ],
)
def test_an_export_whose_map_does_not_hold_together_is_refused(kind, change, words):
    document = whole_export(sector())
    next(record for record in document["records"] if record["kind"] == kind).update(change)
    with pytest.raises(Refusal, match=words):
        restore(read_export(document))


def test_hidden_rolls_reach_a_players_export_only_when_the_season_ends_and_then_verify():
    def surprises():
        exported = export(table.campaign, table.journal, table.now, engine.view(table.campaign, ALICE.id))
        verdict = verify(exported)
        return sum(roll.why == "surprise" for roll in exported.rolls), verdict.fault, bool(verdict.tally["pending"])

    table = facing("surprise", "surprise", weeks=3)
    table.turn(2)
    assert surprises() == (0, None, True)
    table.turn()
    assert surprises() == (2, None, False)
