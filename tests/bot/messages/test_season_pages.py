"""Standings, names, colours, reminders and the chronicle say what is so."""

import pytest

from bot.chronicle.document import chronicle_html
from bot.chronicle.score import flags, graph
from bot.chronicle.timeline import Timeline
from bot.messages.gazette import render
from bot.messages.pages.status import standings_page
from bot.messages.pages.todo import todo_in_full
from bot.pictures.battle_map.side_colours import in_campaign_colours
from rules import engine
from rules.battle.battle import Battle, battle_meant
from rules.campaign.battles.start import StartBattle
from rules.campaign.news import Gazette
from rules.campaign.starmap.contest.relief import CallRelief
from rules.campaign.starmap.map_view import map_for
from rules.campaign.todo import owed
from rules.campaign.umpire.corrections import Correct
from rules.fullthrust.map_view import map_event
from tests.rules.campaign.starmap.sector import facing, sector
from tests.rules.conftest import load, ones  # noqa: F401
from tests.table import ALICE, duel, events


def view(table):
    return engine.view(table.campaign, ALICE.id)


def timeline_of(table):
    timeline = Timeline(view(table))
    timeline.read(table.journal)
    return timeline


def chronicle(table):
    return chronicle_html(timeline_of(table), 0).decode()


def test_sides_that_are_level_on_every_count_share_a_rank():
    table = sector(weeks=1)
    table.turn()
    assert [line[0] for line in standings_page(view(table))[0].text.split("\n")] == ["1", "1"]
    assert chronicle(table).count("<li><b>1. ") == 2


def test_a_word_finds_the_open_battle_and_no_two_share_a_name():
    table = facing()
    table.turn()
    assert battle_meant(table.campaign, "Mid", None).name == "Battle of Mid"
    table.end()
    table.do(StartBattle(name="Battle of Mid"))
    assert [battle.name for battle in table.campaign.all(Battle)] == ["Battle of Mid", "Battle of Mid 2"]


def test_the_third_side_has_the_third_colour_in_battle_on_the_map_and_in_the_chronicle():
    table = sector(sides=3, map_battles="refereed")
    table.place(Talon="Earth")
    table.turn()
    chart = in_campaign_colours(map_event(table.campaign, table.battle, "now").chart)
    assert {mark.ship.name: mark.side for mark in chart.marks} == {"Hood": 0, "Talon": 2}
    assert chart.sides.index("Romulan") == map_for(view(table)).sides.index("Romulan") == 2
    assert flags(view(table))["Romulan"].number == 2


def test_fleet_orders_are_asked_only_of_a_side_that_has_some_to_give():
    def asked():
        return {debt.name for debt in owed(table.campaign, table.now) if "fleet orders" in debt.chores}

    table = sector(sides=3)
    table.place(Gorkon="Romulus", Talon="Nook")
    table.turn()
    assert asked() == {"alice", "bob", "carol"}
    table.move("Hood", "Alpha")
    table.set("Talon", state="destroyed")
    assert asked() == {"bob", "carol"}, "she can call for relief"
    table = sector(sides=3, weeks=2)
    table.place(Gorkon="Romulus", Talon="Nook")
    table.turn()
    table.set("Talon", state="destroyed")
    assert asked() == {"alice", "bob"}, "there is none in the last week"


def test_todo_offers_relief_and_offers_to_build_only_with_a_yard_and_the_supply():
    def said():
        return " ".join(post.text for post in todo_in_full(view(table), table.now))

    table = sector()
    table.set("Hood", state="destroyed")
    table.add("Mail", "Courier")
    table.turn()
    table.set("Mail", state="destroyed")
    assert "call for free relief" in said()
    table.do(CallRelief(system="Earth"), ALICE)
    assert "relief" not in said()

    table = sector(weeks=2)
    table.turn()
    table.set("Hood", state="destroyed")
    assert "/fleet build" in said()

    table = sector(weeks=2)
    table.place(Hood="Alpha", Gorkon="Earth")
    table.turn()
    table.set("Hood", state="destroyed")
    assert ("/fleet build" in said(), "holds no yard" in said()) == (False, True)


def test_a_renamed_side_keeps_its_past_scores():
    table = sector()
    table.turn(2)
    table.set("Klingon", name="Empire")
    table.turn()
    assert graph(timeline_of(table), [table.side("Federation"), table.side("Empire")]).table == [
        (1, [3, 3]),
        (2, [6, 6]),
        (3, [9, 9]),
    ]


@pytest.mark.parametrize("after_the_gazette", [False, True])
def test_nobody_mourns_a_death_that_was_corrected(ones, after_the_gazette):  # noqa: F811
    table = duel()
    crew = table.crew("Hood")
    table.hit("Hood", 200)
    table.wait(hours=30)
    if after_the_gazette:
        table.wait(days=7)
    assert "Lost with Hood" in chronicle(table)
    for officer in crew:
        table.do(Correct(target=officer.name, field="health", value="fit"))
    if not after_the_gazette:
        table.wait(days=7)
        gazette = next(each for entry in table.journal for each in events(entry, Gazette))
        assert ("Hood" in render(gazette).text, "Lost with" in render(gazette).text) == (True, False)
    assert "Lost with" not in chronicle(table)
