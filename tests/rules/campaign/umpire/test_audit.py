"""Corrections, and the old and new values that the audit gives for them."""

import pytest

from bot.messages.pages.audit import audit_line
from bot.messages.render import render
from rules import engine
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import Appoint, likely_typo_of
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.commands import SetOption
from rules.campaign.umpire.corrections import Correct, fields_of
from rules.campaign.umpire.field_values import value_of
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.ship import FullThrustShip
from rules.officers.officer import Health, Officer
from tests.table import ALICE, BOB, UMPIRE, Table, duel


def audited(table, entry, reader):
    return audit_line(entry, engine.view(table.campaign, reader.id), entry.number).text.split("\n")[-1]


def test_a_public_value_is_given_old_and_new():
    table = duel()
    table.set("Hood", damage=2)
    assert audited(table, table.do(Correct(target="Hood", field="damage", value="5")), UMPIRE) == "Hood, damage: 2 → 5"
    assert audited(table, table.do(SetOption(name="sensors", value="on")), UMPIRE).endswith("off → on")


def test_supply_is_corrected_and_its_old_value_is_for_its_own_side():
    table = Table(scenario="border-war")
    table.set("Klingon", supply=40)
    entry = table.do(Correct(target="Klingon", field="supply", value="75"))
    assert table.campaign.get(SideHoldings, table.side("Klingon").id).supply == 75
    values = [audited(table, entry, reader).split(": ")[1] for reader in (BOB, UMPIRE, ALICE)]
    assert values == ["40 → 75", "sealed → 75", "sealed → sealed"]
    assert not any("75" in event.model_dump_json() for event in entry.events if event.audience is None)


def test_in_a_season_a_pool_that_training_has_raised_is_sealed_from_other_sides():
    table = Table(scenario="border-war")
    table.do(Advance())
    pool = table.ship("Merlin").pool
    entry = table.do(Correct(target="Merlin", field="pool", value="7"))
    assert [audited(table, entry, reader).split(": ")[1] for reader in (ALICE, BOB)] == [
        f"{pool} → 7",
        "sealed → sealed",
    ]


def test_setting_a_ships_armour_does_not_tell_of_repairs_at_a_yard():
    table = Table(scenario="border-war")
    table.set("Merlin", damage=2)
    table.do(Advance())
    assert table.ft_ship("Merlin").damage == 0
    entry = table.do(Correct(target="Merlin", field="armour", value="0"))
    known = engine.view(table.campaign, BOB.id).get(FullThrustShip, table.ship("Merlin").id)
    assert known.damage == 2
    assert known.condition in render(entry.events[0]).text


def test_there_is_no_supply_without_a_star_map():
    assert "star map" in Table().refused(Correct(target="Klingon", field="supply", value="5"))


@pytest.mark.parametrize("scenario", ["border-war", "kafer-picket", "kinshaya-border"])
def test_a_side_can_read_every_field_that_can_be_set(scenario):
    table = Table(scenario=scenario)
    if scenario != "border-war":
        table.do(StartBattle(scenario=scenario, battle_kind="refereed"))
    sides = table.campaign.all(Side) if scenario == "border-war" else []
    for target in (*table.campaign.all(Ship), *table.campaign.all(Officer), *sides):
        view = View(table.campaign, 0, getattr(target, "side", target.id))
        assert [field for field in fields_of(target) if value_of(view, target, field) is None] == []


@pytest.mark.parametrize("value", ["3", "900"])
def test_setting_a_ship_that_sensors_hide_tells_neither_its_hull_nor_its_damage(value):
    table = Table(sensors="on")
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    table.do(Appoint(member=ALICE))
    table.do(StartBattle())
    entry = table.do(Correct(target="Gorkon", field="damage", value=value), ALICE)
    seen = entry.as_seen_by(ALICE.id, table.side("Federation").id).events
    assert render(seen[0]).text == "Gorkon: damage is set. It now reads: a sealed value, which its own side is told."
    assert table.ft_ship("Gorkon").damage == (3 if value == "3" else 0)


def test_an_officer_set_to_injured_outside_a_battle_heals_after_a_whole_week():
    table = Table()
    table.commission("Hood")
    captain = table.officer("Hood/captain")
    table.set("Hood/captain", health="injured")
    table.do(Advance())
    assert table.now_is(captain).hurt
    table.do(Advance())
    assert table.now_is(captain).health is Health.FIT


def test_in_a_battle_the_injured_stay_at_their_posts():
    table = duel()
    table.set("Hood/captain", health="injured")
    assert table.officer("Hood/captain").health is Health.INJURED


@pytest.mark.parametrize("name", ["Team B", "Fleet 2", "Klingon 2", "Kinshaya", "Blue", "Romulan", "Green Squadron"])
def test_a_name_that_is_meant_to_differ_is_no_slip(name):
    assert likely_typo_of(name, ["Team A", "Fleet 1", "Klingon", "Red", "Red Squadron"]) is None
