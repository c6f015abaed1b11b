"""How fleets come to meet when a Star Cruiser battle has an objective."""

import pytest

from rules.battle.officers.hails import why_not_hail
from rules.campaign.battles.start import StartBattle
from rules.campaign.files.load import Load
from rules.campaign.files.objectives import objectives
from rules.campaign.starmap.battlefield.turning import Rotation
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.records import HexPosition
from tests.duels import mustered

OBJECTIVE = """
[[objective]]
name = "Trial"
hex_scale = 1
place = [{{ name = "the line", x = 30, y = 0 }}]

[[objective.role]]
name = "Runners"
line = "Run."
x = -20
y = 8
course = 2
goal = [{{ do = "leave", place = "the line", edge = "right", worth = 8 }}]

[[objective.role]]
name = "Hunters"
line = "Hunt."
x = 20
y = -20
course = 10
starts = {{ {} = [10, -12] }}
"""


def trial(game="star-cruiser", runner="Colonial Frigate"):
    table = mustered(0, ([runner], ["Colonial Frigate"]), starting_points=0)
    table.do(Load(text=OBJECTIVE.format(game)))
    table.do(StartBattle(battle_kind="refereed", objective="Trial"))
    return table, table.campaign.all(Ship)[1]


@pytest.mark.parametrize(("game", "at"), [("star-cruiser", (10, -12)), ("fasa", (20, -20))])
def test_a_role_may_have_a_start_for_one_game(game, at):
    table, hunter = trial(game)
    assert table.campaign.get(HexPosition, hunter.id).at == at


def test_a_start_for_no_hex_game_is_refused():
    with pytest.raises(Refusal, match=r"has `starts` for .*full-thrust"):
        trial("full-thrust")


def test_a_games_start_turns_with_its_objective():
    turned = Rotation(points=3).objective(objectives(trial()[0].campaign)["trial"])
    assert turned.on_hexes("star-cruiser").roles[1].at == (-12, -10)


def test_the_computer_searches_ahead_of_a_runner():
    """Two moves of 5 along the runner's way."""
    table, hunter = trial()
    assert HexSituation(View(table.campaign, 0, hunter.side), table.battle, hunter).search == (-10, 8)


@pytest.mark.parametrize(("design", "never"), [("Kafer Picket", True), ("Colonial Frigate", False)])
def test_kafers_never_surrender(design, never):
    table, hunter = trial(runner=design)
    assert ("never surrender" in why_not_hail(table.campaign, hunter, table.campaign.all(Ship)[0])) is never
