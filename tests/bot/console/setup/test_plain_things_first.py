"""A newcomer's menus put the plain things first, and offer only what suits the game and the side."""

from datetime import UTC, datetime

import pytest

from bot.console.setup.answers import Answers
from bot.console.setup.questions import OWN, first_screen
from rules.campaign.planning.built_in import settings
from rules.campaign.planning.fleets import suggested_fleet
from rules.campaign.planning.plan_commands import BeginPlannedSeason, ChangePlannedSide
from rules.campaign.planning.purchases import BuyFleet, ListFleet
from rules.campaign.players import Join
from rules.core.schedule import Schedule
from tests.bot.console.setup.tables import created
from tests.bot.console.walking import Console
from tests.table import ALICE, UMPIRE


def offered(key):
    setting = next(each for each in settings() if each.key == key)
    screen = first_screen(Answers(setting, 2, 1, Schedule()), datetime(2026, 1, 1, tzinfo=UTC))
    return {item.label: item for row in screen.rows for item in row.items()}


def test_the_first_season_and_the_first_battle_are_the_plain_ones():
    labels = list(offered("border-war"))
    assert (labels[0], labels[labels.index(OWN) + 1]) == ("Border War", "Neutral Zone")


def test_looking_at_another_games_setting_does_not_change_the_game_of_ones_own_season():
    assert Answers.read(offered("first-duel")[OWN].state).game == "full-thrust"
    assert Answers.read(offered("kafer-war")["5 sides"].state).game == "star-cruiser"


@pytest.mark.parametrize(("game", "has_one"), [("full-thrust", True), ("fasa", False)])
def test_the_workshop_is_offered_only_in_a_game_that_has_one(game, has_one):
    table = created(game=game)
    assert ("Design a ship" in Console(table, UMPIRE).tap("Klingon").taps) == has_one
    table.do(BeginPlannedSeason())
    table.do(Join(side="Klingon"), ALICE)
    taps = Console(table, ALICE).taps
    assert ("Launch the fleet" in taps, "Design a ship" in taps) == (True, has_one)


def on_sale_to(culture, game="full-thrust"):
    table = created(game=game)
    table.do(ChangePlannedSide(seat=0, name="Blue", culture=culture))
    return [label.removeprefix("Add ") for label in Console(table, UMPIRE).tap("Blue").taps if label.startswith("Add")]


def test_ships_are_sold_in_the_books_order_with_warships_before_merchants():
    ships = on_sale_to("Federation")
    assert ships[:5] == ["Courier", "Scout", "Corvette", "Frigate", "Destroyer"]
    assert ships.index("Fleet carrier") < ships.index("Bulk tanker") < ships.index("Federation escort")


@pytest.mark.parametrize(
    ("game", "culture"),
    [("full-thrust", "Kra'Vak"), ("full-thrust", "Phalon"), ("full-thrust", "Sa'Vasku"), ("star-cruiser", "Kafer")],
)
def test_aliens_are_offered_their_own_ships(game, culture):
    assert on_sale_to(culture, game)[0].startswith(culture)
    assert {design.name.split()[0] for design in suggested_fleet(game, 1000, culture)} == {culture}


def test_a_suggested_fleet_keeps_its_flagship_if_the_whole_fleet_can_be_afforded():
    names = [design.name for design in suggested_fleet("fasa", 1800, "Kinshaya")]
    assert names == ["Kinshaya Cruiser Globe", *["Kinshaya Scout Globe"] * 7], "800 points, and 130 each"


def test_the_rest_of_an_allowance_is_spent_from_a_first_page_that_holds_the_ordinary_ships():
    table = created()
    table.do(BeginPlannedSeason())
    for command in (Join(side="Klingon"), ListFleet(designs=("Scout",)), BuyFleet()):
        table.do(command, ALICE)
    taps = list(Console(table, ALICE).taps)
    assert taps.index("Battleship") < taps.index("Destroyer") < taps.index("Klingon marauder") < taps.index("More ›")
