"""Each house rule has its own option, which the first ship that needs it turns on."""

import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.events import Commissioned
from rules.campaign.fleet.ships import Commission
from rules.fasa.events import HouseRulesOn
from rules.fasa.house_rules import SWITCHES
from tests.rules.fasa.arena import SCOUT, armed, blows, duel, refusal, yard
from tests.table import ALICE

NEEDS = {
    "Skiff": set(),
    "Border Cutter": {"heavy_quadrant"},
    "Vulcan Surveyor": {"heavy_phaser", "heavy_quadrant"},
    "Gorn Bulwark": {"heavy_disruptor", "heavy_quadrant"},
    "Romulan Lurker": {"plasma_missile", "plasma_feedback"},
    SCOUT: {"kinshaya"},
    "Ferengi Privateer": {"plasma_disruptor"},
    "Andorian Lancer": {"disruptor_missile"},
    "Tellarite Bruiser": {"pulse_torpedo"},
    "Cardassian Warden": {"spiral_wave"},
    "Klingon Harrier": {"pulse_disruptor"},
}


def switched(table, value):
    return {switch for switch in SWITCHES if getattr(table.campaign.options, switch) == value}


def notices(entry):
    """Where in its events they come."""
    return [n for n, event in enumerate(entry.events) if isinstance(event, HouseRulesOn)]


def last_commission(entry):
    return max(n for n, event in enumerate(entry.events) if isinstance(event, Commissioned))


@pytest.mark.parametrize("design", NEEDS)
def test_a_ship_turns_on_the_rules_of_its_weapons_unless_the_umpire_has_turned_them_off(design):
    table = yard()
    table.commission("Hood", design)
    assert switched(table, "on") == NEEDS[design]
    table = yard().option(**dict.fromkeys(NEEDS[design], "off"))
    assert notices(table.do(Commission(design=design, name="Hood"), ALICE)) == []
    assert (switched(table, "on"), switched(table, "off")) == (set(), NEEDS[design])


def test_the_notice_follows_the_commission_and_a_sister_ship_brings_none():
    table = yard()
    first, second = (table.do(Commission(design=SCOUT, name=name), ALICE) for name in ("Psalm", "Hymn"))
    assert notices(first) == [last_commission(first) + 1]
    assert notices(second) == []


def test_the_scenario_turns_on_every_rule_with_one_notice_after_its_last_ship():
    table = yard()
    opened = table.do(StartBattle(scenario="kinshaya-border"))
    assert notices(opened) == [last_commission(opened) + 1]
    assert switched(table, "on") == set(SWITCHES) == set().union(*NEEDS.values())


@pytest.mark.parametrize(
    ("switch", "tag", "mode", "damage"),
    [
        ("plasma_disruptor", "B6", "spread", 11),
        ("disruptor_missile", "T2", "spread", 10),
        ("plasma_missile", "T3", "spread", 24),
        ("pulse_torpedo", "T4", "spread", 24),
        ("spiral_wave", "B7", "double", 12),
        ("pulse_disruptor", "B8", "double", 6),
    ],
)
def test_with_its_option_off_a_weapon_is_an_ordinary_one(switch, tag, mode, damage):
    assert f"The option `{switch}` is off." in refusal(duel(**{switch: "off"}).allocate, f"{tag} {mode}")
    table = armed(tag, **{switch: "off"})
    assert table.go_to(2, 0).charges() == {}
    assert blows(table.go_to(2, 2).fire(tag)) == [(2, damage)]


def test_a_hit_cannot_be_reported_under_a_rule_that_is_off():
    assert "`kinshaya` is off" in refusal(armed(kinshaya="off").strike, 4, weapon="epb")
