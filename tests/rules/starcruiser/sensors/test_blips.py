"""Blips and decoys: how they are identified, and that nothing else tells what they are."""

import pytest

from bot.games.starcruiser.attack_odds import odds_page
from rules.campaign.battles.order_commands import OrderFire
from rules.starcruiser.ai.admiral import HexAdmiral
from rules.starcruiser.ai.captain import HexCadet, HexCaptain
from rules.starcruiser.events import BlipsRolled, DecoyDestroyed
from rules.starcruiser.kafers import KafersRolled
from rules.starcruiser.records import KnownContacts
from rules.starcruiser.sensors.blips import BlipTracks
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.rules.starcruiser.choices.test_menus import MORE, everything_shown, tap, view_of
from tests.rules.starcruiser.test_ai_levels import order_by
from tests.table import ALICE, BOB, events, text


def contest(*ships):
    return arena(*ships, blips="on")


@pytest.mark.parametrize(("order", "y", "need"), [("dark", 4, 9), ("dark", 2, 5), ("ping", 7, 8), ("light 4-6", 3, 7)])
def test_a_roll_must_beat_ten_times_the_range_over_the_sensor_and_a_passive_one_counts_half(order, y, need):
    table = contest(hood(), gorkon(y=y))
    assert (table.sees(), table.blips()) == ([], {1: (0, y)})
    failed = table.fork()
    entry = failed.play(f"{order}; fire at Gorkon", identifying=[need - 1])
    assert (failed.sees(), volleys(entry)) == ([], [])
    assert events(entry, BlipsRolled)[0].rolls[0].need == need
    assert "Blip 1 is Gorkon." in text(table.play(order, identifying=[need]))
    assert (table.sees(), table.blips()) == (["Gorkon"], {})


def test_a_ship_that_is_adjacent_lit_or_firing_needs_no_roll():
    assert contest(hood(), gorkon(y=1)).sees() == ["Gorkon"]
    for order in ("light", "fire at Hood"):
        table = contest(hood(), gorkon("Cutter", y=4))
        table.play()
        table.play(order, identifying=[10])
        assert table.sees() == ["Gorkon"]


def test_a_blip_does_not_rouse_kafers_until_it_is_identified():
    table = contest(hood(), gorkon("Alpha", y=2))
    table.play("hold fire")
    assert not events(table.fork().play(), KafersRolled)
    assert events(table.play(identifying=[10]), KafersRolled)


def test_an_intent_and_a_flight_follow_a_blip_to_the_ship_that_it_is():
    table = contest(hood(cq=1), gorkon(y=9))
    tap(table, "Manoeuvre > Close on Blip 1", "Fire > Missiles at Blip 1")
    tapped = table.sheet()
    assert (
        table.order("close on blip 1; launch 2 Dart at Blip 1").saved[0].line
        == "Hood: go to Blip 1; launch 2 Dart at Blip 1"
    )
    assert table.sheet() == tapped
    table.play(identifying=[10])
    assert table.line() == "Hood: close on Gorkon"
    assert table.position().remotes[0].mission.target == table.ship("Gorkon").id


def test_guns_cannot_be_aimed_at_a_blip_and_missiles_can():
    table = contest(hood(), gorkon(y=6))
    assert "Blip 1 is not identified" in table.fault("Hood: fire at Blip 1")
    assert "Blip 2 is not on your plot. It has Blip 1." in table.fault("Hood: close on Blip 2")
    table.do(OrderFire(ship="Hood", target="blip 1", weapons="Dart"), ALICE)
    assert volleys(table.play()) == [("a lone Dart", "Gorkon", 1, "#1")]


def split(ship, decoy, known=False):
    table = contest(hood(), gorkon("Juggler", y=7))
    table.play("ping", identifying=[10 if known else 1])
    table.play(f"go to {ship}; decoy to {decoy}")
    return table


def all_that_it_knows(table):
    view = view_of(table)
    assert view.all(BlipTracks) == view_of(table, BOB).all(BlipTracks) == []
    return (
        view.all(KnownContacts),
        table.chart(),
        everything_shown(table),
        [order_by(level, table) for level in (HexCadet, HexCaptain, HexAdmiral)],
        odds_page(view, table.ship("Hood"), table.ship("Gorkon")),
        [table.fault(f"Hood: {order}") for order in ("close on Gorkon", "fire at Blip 2", "keep 4 from Blip 2")],
        [event for event in table.fork().play("ping").events if isinstance(event, BlipsRolled)],
    )


@pytest.mark.parametrize("known", [False, True])
def test_nothing_tells_a_ship_from_its_decoy(known):
    one, other = split("-2, 5", "2, 5", known), split("2, 5", "-2, 5", known)
    assert sorted(one.blips().values()) == [(-2, 5), (2, 5)]
    assert all_that_it_knows(one) == all_that_it_knows(other)


def test_nothing_tells_which_ship_a_blip_is():
    one, other = (contest(hood(), gorkon(y=5, x=x, cq=x // 2), gorkon("Alpha", 5, -x, name="Kang")) for x in (2, -2))
    assert one.blips() == {1: (-2, 5), 2: (2, 5)}
    assert all_that_it_knows(one) == all_that_it_knows(other)


def test_a_decoy_that_is_identified_is_marked_and_its_side_is_not_told():
    table = split("-2, 5", "2, 5")
    entry = table.play("ping", identifying=[1, 10])
    assert "Blip 2 is a decoy." in text(entry)
    assert table.blips() == {1: (-2, 5)}
    assert [(c.label, c.at) for c in table.chart().counters if c.name == "Blip 2"] == [("Decoy", (2, 5))]
    assert not any("blip-" in event.kind and event.seen_by(BOB.id, table.side("Klingon").id) for event in entry.events)


def test_a_flight_is_spent_on_a_decoy():
    table = split("-2, 5", "2, 5")
    entry = table.play("launch Dart at Blip 2")
    assert events(entry, DecoyDestroyed)
    assert (table.flights(), table.blips(), table.sc_ship().damage) == ({}, {1: (-2, 5)}, 0)


def test_decoys_are_launched_by_tap_until_they_run_out():
    table = contest(hood("Juggler"), gorkon())
    for _ in range(2):
        tap(table, f"{MORE} > Launch a decoy > Decoy ahead")
        assert table.line() == "Hood: hold; launch decoy to 0, 14"
        table.play(), table.play()
    assert [decoy.at for decoy in table.position().decoys] == [(0, 12), (0, 6)]
    assert "no decoy left" in table.fault("Hood: launch decoy")
