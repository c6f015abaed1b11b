"""The scenarios that show the expanded rules, and the keys that they use."""

import pytest

from rules.battle.battle import Battle
from rules.campaign.battles.start import Challenge, Place, StartBattle
from rules.campaign.files.scenarios import read_scenario
from rules.campaign.players import LeaveSide
from rules.campaign.proposals import Consent, Proposal
from rules.core.refusal import Refusal
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import BattleTable, Position
from rules.starcruiser.ship import StarCruiserShip
from tests.rules.fullthrust.arena import Arena
from tests.table import ALICE, BOB, text


@pytest.mark.parametrize(
    ("scenario", "shown"),
    [
        ("dockyard-raid", ["Night Talon cloaks", "multimode fighters", "×3 on the hull", "goes to Red alert"]),
        ("planetfall", ["towed by Dray", "Dray releases Pathfinder", "Ortillery1", "Kor'vat Keep launches"]),
    ],
)
def test_the_computer_fights_it_to_the_end(scenario, shown):
    table = Arena(seed=1)
    for player in (ALICE, BOB):
        table.do(LeaveSide(), player)
    table.do(StartBattle(scenario=scenario))
    for _ in range(table.campaign.options.battle_turns):
        table.wait(hours=24 * table.battle.open)
    story = "\n".join(map(text, table.journal))
    assert table.battle.winner
    assert [words for words in shown if words not in story] == []


def test_planetfall_opens_with_a_base_dug_in_and_a_tow_that_follows_its_tug():
    table = Arena()
    table.do(StartBattle(scenario="planetfall"))
    assert (table.position("Kor'vat Keep").surface, table.ft_ship("Kor'vat Keep").core) == ("Calder", ())
    table.do(Place(ship="Dray", x=-20, y=12, course=4, velocity=3))
    assert table.flight("Pathfinder") == (-20, 12, 4, 3)


def opened(scenario, command):
    table = Arena(scenario=scenario)
    table.do(command)
    return table


def layout(table):
    return [table.campaign.all(sort) for sort in (Battle, BattleTable, Position, FullThrustShip, StarCruiserShip)]


@pytest.mark.parametrize("scenario", ["dockyard-raid", "planetfall", "kafer-picket", "neutral-zone"])
def test_a_scenarios_own_fleets_fight_on_its_table_unasked(scenario):
    plain = opened(scenario, StartBattle())
    assert layout(plain) == layout(opened(scenario, StartBattle(scenario=scenario)))
    assert ("as that scenario sets them" in text(plain.journal[-1])) == (scenario != "neutral-zone")


@pytest.mark.parametrize("command", [StartBattle(ships="Corunna, Klingon"), StartBattle(scenario="open-space")])
def test_other_fleets_fight_in_open_space_and_so_do_its_own_if_told_to(command):
    assert opened("planetfall", command).campaign.all(BattleTable)[0].bodies == ()


def test_a_challenge_between_its_fleets_names_the_scenario_and_is_fought_there():
    table = Arena(scenario="planetfall")
    assert "The scenario is Planetfall." in text(table.do(Challenge(side="Klingon"), ALICE))
    table.do(Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True), BOB)
    assert table.position("Kor'vat Keep").surface == "Calder"


BODY = {"name": "Calder", "x": 0, "y": 0, "diameter": 8}
SHIP = {"name": "Dray", "design": "Frigate"}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"body": [BODY | {"sort": "nebula"}]}, "body 1 sort should be 'asteroid', 'planet', 'swarm' or 'dust'"),
        ({"body": [BODY | {"gravity": -1}]}, "body 1 gravity should be greater than or equal to 0"),
        ({"body": [BODY | {"sort": "dust", "atmosphere": True}]}, "body 1 is not solid"),
        ({"body": [BODY | {"splash_penalty": 5}]}, "body 1 has a splash_penalty, so it needs a splash_limit"),
        ({"body": [BODY, BODY]}, "two bodies called Calder"),
        ({"body": [BODY | {"air": True}]}, "air"),
        ({"side": [{"name": "Blue", "ship": [SHIP | {"alert": "mauve"}]}]}, "side 1 ship 1 alert should be 'white'"),
        ({"side": [{"name": "Blue", "ship": [SHIP | {"tows": "Ark"}]}]}, "side 1 has no ship Ark for Dray to tow"),
        ({"scramble": "perhaps"}, "scramble should be"),
    ],
)
def test_a_bad_key_is_refused_with_its_place(keys, cause):
    with pytest.raises(Refusal, match=cause):
        read_scenario({"name": "Test", **keys})
