"""`/umpire set`: signed values, what stays sealed on a star map, and a ship's officers."""

import pytest

from bot.messages.render import render
from rules import engine
from rules.campaign.fleet.assignments import Assign, Train
from rules.campaign.fleet.point_awards import AwardShip, Share
from rules.campaign.players import Join
from rules.campaign.starmap.setup.homes import PlaceOnMap
from rules.campaign.starmap.shipyards import Build
from rules.campaign.umpire.commands import Demote, Peek
from rules.campaign.umpire.corrections import Correct
from rules.campaign.umpire.field_values import after_adding
from rules.core.participants import Side
from rules.fullthrust.ship import FullThrustShip
from rules.officers.officer import Health, Officer, aboard
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE, BOB, UMPIRE, Table, text


def correct(table, target, field, value):
    return table.do(Correct(target=target, field=field, value=value))


def known_to_alice(table):
    return list(engine.view(table.campaign, ALICE.id).records())


def posted(entry):
    return " ".join(render(e).text for e in entry.events if not e.audience and e.kind != "value-changed")


@pytest.fixture
def table():
    table = Table()
    table.commission("Hood")
    return table


@pytest.mark.parametrize(
    ("old", "field", "typed", "total"),
    [
        ("20", "points", "+5", "25"),
        ("20", "points", "− 5", "15"),
        ("20", "points", "5", None),
        ("50", "efficiency", "+5%", "55"),
        ("3, 3, 1", "armour", "-1", "2 2 0"),
        ("3, 3, 1", "armour", "+1 0 -1", "4 0 0"),
        ("1", "cq", "-1", None),
        ("1", "cq", "+2", None),
        ("7", "victory-points", "-3", None),
        ("4, 2", "hex", "4, -2", None),
    ],
)
def test_a_sign_adds_unless_the_value_may_be_negative(old, field, typed, total):
    assert after_adding(old, field, typed) == total


def test_the_reply_shows_old_and_new_and_a_total_out_of_range_is_refused(table):
    correct(table, "Hood", "damage", "3")
    assert "damage is set from 3 to 5." in text(correct(table, "Hood", "damage", "+2"))
    assert "has damage 5, so -6 makes -1" in table.refused(Correct(target="Hood", field="damage", value="-6"))
    assert "set to -3. It was 0." in text(correct(table, "Federation", "victory-points", "-3"))


def test_officers_return_to_a_ship_that_was_set_destroyed(table):
    crew = aboard(table.campaign, table.ship("Hood").id)
    assert "officers in the reserve" in text(correct(table, "Hood", "state", "destroyed"))
    correct(table, "Hood", "state", "active")
    assert crew
    assert aboard(table.campaign, table.ship("Hood").id) == crew


@pytest.mark.parametrize(
    "command", [Train(officer="Gorkon/captain"), Share(ship="Gorkon"), Assign(officer="Gorkon/captain", ship="reserve")]
)
def test_crew_orders_are_sealed_in_the_first_week(command):
    table = sector()
    correct(table, "Gorkon", "pool", "10")
    before = known_to_alice(table)
    assert (posted(table.do(command, BOB)), known_to_alice(table)) == ("", before)


@pytest.mark.parametrize(
    ("target", "field", "value"),
    [("Gorkon", "pool", "77"), ("Gorkon/captain", "points", "77"), ("Gorkon", "damage", "+7")],
)
def test_a_sealed_value_is_told_only_to_its_side(target, field, value):
    table = sector()
    before = known_to_alice(table)
    entry = correct(table, target, field, value)
    assert "a sealed value" in posted(entry)
    assert "7" not in posted(entry)
    assert f"to {value.lstrip('+')}." in text(entry.as_seen_by(BOB.id, table.side("Klingon").id))
    assert known_to_alice(table) == before


def test_a_demotion_is_sealed_too():
    table = sector()
    before = known_to_alice(table)
    assert "a sealed value" in posted(table.do(Demote(officer="Gorkon/captain")))
    assert known_to_alice(table) == before


def test_taking_too_much_from_a_sealed_value_leaves_none_since_a_refusal_would_tell_it():
    table = sector()
    correct(table, "Klingon", "supply", "30")
    correct(table, "Klingon", "supply", "+5")
    assert table.holdings("Klingon").supply == 35
    correct(table, "Klingon", "supply", "-50")
    assert table.holdings("Klingon").supply == 0


def test_a_death_that_everyone_knows_of_is_corrected_in_public():
    table = sector()
    captain = table.officer("Gorkon/captain")
    table.do(PlaceOnMap(ship="Gorkon", system="Earth"))
    table.turn()
    correct(table, captain.name, "health", "dead")
    table.end("Federation")
    assert engine.view(table.campaign, ALICE.id).get(Officer, captain.id).health is Health.DEAD
    correct(table, captain.name, "health", "fit")
    assert engine.view(table.campaign, ALICE.id).get(Officer, captain.id).health is Health.FIT


@pytest.mark.parametrize("plays", [False, True])
def test_an_unsighted_ship_is_corrected_by_an_umpire_who_does_not_play_or_has_peeked(plays):
    table = sector()
    correct(table, "Klingon", "supply", "500")
    table.do(Build(design="Frigate", name="Ghost"), BOB)
    table.turn()
    damage = Correct(target="Ghost", field="damage", value="1")
    if plays:
        table.do(Join(side="Federation"), UMPIRE)
        assert "Ghost”" in table.refused(damage)
        table.do(Peek(side="Klingon"))
    for command in (damage, PlaceOnMap(ship="Ghost", system="Beta"), AwardShip(ship="Ghost", points=2)):
        assert "Ghost" not in table.do(command).as_seen_by(ALICE.id, table.side("Federation").id).model_dump_json()
    ghost = table.ship("Ghost")
    assert (table.campaign.get(FullThrustShip, ghost.id).damage, table.at("Ghost")) == (1, "Beta")
    assert table.campaign.get(Side, ghost.side).victory_points >= 2
