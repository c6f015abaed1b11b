"""Missions that can be tried in more than one way."""

import json

import pytest

from rules import engine
from rules.campaign.choices.missions import mission_choices
from rules.campaign.files.load import Load
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.missions.deck import read_missions
from rules.core import data
from rules.officers.cultures import character_of
from tests.rules.campaign.starmap.sector import ERRAND, sector
from tests.table import ALICE, text

STORM = {"way": "Storm", "fields": ["tactical"], "difficulty": 11, "points": 6, "danger": 2, "success": "Stormed."}
SIEGE = ERRAND | {"way": "Sneak", "other_ways": [STORM]}


@pytest.fixture
def table():
    """Hood is at Mid. It can sneak on 7 or more for 3 points, or storm on 9 or more for 6."""
    table = sector()
    table.load({"mission": [SIEGE | {"name": mission["name"]} for mission in data.table("missions")["mission"]]})
    table.place(Hood="Mid")
    table.set("Hood/captain", points=0, field="doctor")
    table.set("Hood/first officer", field="doctor")
    return table


def test_a_third_of_the_built_in_missions_have_a_choice_and_no_way_is_best_in_all_respects():
    missions = read_missions(data.table("missions"))
    assert 3 * sum(bool(mission.other_ways) for mission in missions) >= len(missions) >= 30
    for mission in missions:
        ways = sorted(mission.ways, key=lambda way: way.points)
        needs = [way.difficulty - 2 * len(way.fields) for way in ways]
        assert needs == sorted(set(needs)), mission.name


def test_each_way_is_a_tap_that_shows_its_stakes_and_the_way_tapped_is_the_one_rolled(table, load):
    sneak, storm, *_ = mission_choices(engine.view(table.campaign, ALICE.id))
    assert sneak.detail.startswith("58% for 3 victory points · failure kills 1 in 6")
    assert storm.detail.startswith("28% for 6 victory points · failure kills 2 in 6")
    table.do(sneak.command, ALICE)
    table.do(storm.command, ALICE)
    gunner = table.officer("Hood/tactical")
    load(4, 5)
    table.turn()
    (story,) = table.stories()
    assert "Stormed. Federation earns 6 victory points" in story
    assert any(f"{gunner.name}, {trait} as ever," in story for trait in character_of(table.campaign, gunner).traits)
    assert f"{gunner.name} wins the Expedition Medal" in story


@pytest.mark.parametrize("command", [SendMission(ship="Hood"), AskStaff()])
def test_unless_a_way_is_named_the_party_takes_the_best_bet(table, command):
    assert "(Sneak)" in text(table.do(command, ALICE))
    table.set("Hood/tactical", points=80)
    assert "(Storm)" in text(table.do(command, ALICE))


def test_an_unknown_or_unnamed_way_is_refused(table):
    assert "Sneak" in table.refused(SendMission(ship="Hood", way="Bribe"), ALICE)
    nameless = {"mission": [ERRAND | {"name": "Siege", "other_ways": [STORM]}]}
    assert "needs a `way`" in table.refused(Load(text=json.dumps(nameless)))
