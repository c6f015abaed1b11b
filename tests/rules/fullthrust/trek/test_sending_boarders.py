"""Marines leave a player's ship only when they are sent, and a ship that they take has not surrendered."""

import pytest

from bot.reports.public_messages import public_messages
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.choices.test_menus import tap
from tests.rules.fullthrust.refits import book, fight
from tests.rules.fullthrust.trek.test_boarding import BEAM, QUIET, TROOPSHIP, small
from tests.table import text

pytestmark = pytest.mark.usefixtures("dice")


@pytest.mark.parametrize(
    ("order", "sent"),
    [(None, False), ("fire at will", False), ("fire at Gorkon", False), ("lead tactical", True), (BEAM, True)],
)
def test_transporters_fire_only_when_named_or_led(order, sent):
    entry = fight(TROOPSHIP, gorkon(book())).play(order, QUIET)
    assert ("Transporter1" in thrown(entry)["Gorkon"]) == sent


def test_fire_with_nothing_but_transporters_says_how_to_board():
    assert "`board Gorkon`" in fight(hood(book("transporter-3")), gorkon(book())).fault("fire at Gorkon")


@pytest.mark.parametrize(
    ("order", "fired"),
    [
        ("board Gorkon", ["B1", "Transporter1"]),
        ("fire at Gorkon; board Gorkon", ["B1", "Transporter1"]),
        ("board Gorkon; hold fire", ["Transporter1"]),
    ],
)
def test_board_is_an_order(order, fired):
    assert sorted(thrown(fight(TROOPSHIP, gorkon(book())).play(order, QUIET))["Gorkon"]) == fired


def test_one_tap_boards_and_the_guns_still_fire():
    table = fight(TROOPSHIP, gorkon(book()))
    tap(table, "Fire", "Board Gorkon")
    assert thrown(table.play(None, QUIET)) == {"Gorkon": {"Transporter1": 3, "B1": 2}}


def test_a_boarded_ship_is_said_to_be_captured(dice):
    table = fight(TROOPSHIP, small(hull=4))
    dice("Hood Transporter1", 6, 4, 1)
    table.play(BEAM, QUIET)
    entry = table.play(QUIET, QUIET)
    told = text(entry) + str([*public_messages(entry, table.campaign)])
    assert "Gorkon is captured" in told
    assert not [words for words in ("surrenders", "has **surrendered", "strikes to") if words in told]
