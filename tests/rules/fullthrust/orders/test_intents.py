"""Standing intents: their notation, and how they last from turn to turn."""

from math import dist

import pytest

from rules.battle.events import OrdersDisclosed
from rules.battle.orders.events import IntentEnded
from rules.campaign.battles.order_commands import OrderFire, OrderMove
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.table import ALICE, events


def far_apart(**options):
    return arena(hood(), gorkon(y=40), gorkon(x=30, y=40, name="Far Star"), **options)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("close on gor", "close on Gorkon"),
        ("Close with Gorkon, hold fire", "close on Gorkon; hold fire"),
        ("hold fire and keep 20 MU from Far Star", "keep 20 from Far Star; hold fire"),
        ("hold fire, follow Far Star", "follow Far Star; hold fire"),
        ("break off", "break off"),
    ],
)
def test_an_intent_reads_back_as_it_is_printed(typed, line):
    table = far_apart()
    assert table.order(f"Hood: {typed}").saved[0].line == f"Hood: {line}"
    first = table.sheet("Hood")
    table.order(f"Hood: {line}")
    assert table.sheet("Hood") == first


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("P1; close on Gorkon", "one move or one intent"),
        ("close on Gorkon; +1", "one move or one intent"),
        ("close on Gorkon; break off", "one move or one intent"),
        ("close on Gorkon; FTL", "cannot steer"),
        ("follow Hood", "other than Hood"),
        ("keep 0 from Gorkon", "1 to 999"),
        ("go to Terra", "no planet"),
    ],
)
def test_an_intent_that_cannot_be_met_is_refused(typed, cause):
    assert cause in far_apart().fault(f"Hood: {typed}")


def test_a_ships_own_move_wins_over_the_fleets_intent():
    table = arena(hood(), hood(x=5, name="Ajax"), gorkon(y=40))
    table.order("all: close on Gorkon\nAjax: +1")
    assert (table.line("Hood"), table.line("Ajax")) == ("Hood: close on Gorkon", "Ajax: +1")


def test_a_move_replaces_the_intent_and_fire_leaves_it():
    table = arena(hood(), gorkon(y=30))
    table.order("close on Gorkon")
    table.do(OrderFire(ship="Hood", target="Gorkon"), ALICE)
    assert table.line("Hood") == "Hood: close on Gorkon; fire at Gorkon"
    table.do(OrderMove(ship="Hood", order="+1"), ALICE)
    assert table.line("Hood") == "Hood: +1; fire at Gorkon"


@pytest.mark.parametrize("pace", ["one", "two"])
def test_it_stands_from_turn_to_turn_and_only_its_move_is_disclosed(pace):
    table = arena(hood("Barge"), gorkon("Barge", x=20, y=40), pace=pace)
    table.order("close on Gorkon")
    ranges, disclosed = [], []
    while table.battle.turn < 5:
        entry = table.play(bob=None)
        for event in events(entry, OrdersDisclosed):
            ranges.append(dist(table.position("Hood").at, table.position("Gorkon").at))
            disclosed += [revision.line for revision in event.revisions]
    assert (table.line("Hood"), table.waited_for[0]) == ("Hood: close on Gorkon", ALICE.id)
    assert ranges == sorted(set(ranges), reverse=True)
    assert (len(ranges), len(disclosed), any("close" in line for line in disclosed)) == (4, 4, False)


def test_it_ends_when_its_ship_has_left_and_only_its_side_is_told():
    table = far_apart()
    table.play("follow Gorkon; hold fire", "Gorkon: FTL\nFar Star: hold fire")
    (ended,) = events(table.play(bob="Far Star: hold fire"), IntentEnded)
    assert (ended.audience.sides, table.line("Hood")) == ((table.ship("Hood").side,), "Hood: hold")
    assert "Gorkon is not in this fight" in ended.cause
