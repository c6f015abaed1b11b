"""Alert status in table battles: what each status does to damage, and how it climbs."""

import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import NextTurn
from rules.fullthrust.alert_status import SetAlert
from tests.rules.fullthrust.designs import FURIOUS
from tests.table import ALICE, BOB, duel


def caught(status, **more):
    table = duel(**more)
    table.do(SetAlert(ship="Hood", status=status), ALICE)
    return table


@pytest.mark.parametrize(("status", "hull"), [("white", 3), ("green", 2), ("yellow-one", 1), ("yellow-two", 1)])
def test_hull_damage_is_multiplied_and_armour_works(status, hull):
    table = caught(status, design="Furious", designs=FURIOUS)
    table.hit("Hood", 4)
    assert (table.ft_ship("Hood").armour_lost, table.ft_ship("Hood").damage) == (3, hull)


@pytest.mark.parametrize(
    ("status", "steps", "after"),
    [
        ("white", 1, ["white", "white"]),
        ("green", 1, ["yellow-one", "red", "red"]),
        ("green", 2, ["yellow-one", "yellow-two", "red"]),
        ("yellow-two", 1, ["red"]),
    ],
)
def test_a_ship_climbs_a_step_a_turn_but_not_from_white(status, steps, after):
    table = caught(status, yellow_steps=steps)
    for alert in after:
        table.do(NextTurn())
        assert table.ft_ship("Hood").alert == alert


def test_only_an_umpire_hurries_a_ship_in_battle():
    table = caught("green")
    assert "climbs a step each turn" in table.refused(SetAlert(ship="Hood", status="red"), ALICE)
    table.do(SetAlert(ship="Hood", status="red"))
    assert table.ft_ship("Hood").alert == "red"


def test_what_cannot_be_set():
    table = duel()
    assert "already at Red alert" in table.refused(SetAlert(ship="Hood", status="red"), ALICE)
    assert "alert status" in table.refused(SetAlert(ship="Hood", status="mauve"), ALICE)
    assert "Hood" in table.refused(SetAlert(ship="Hood", status="white"), BOB)


def test_a_status_ends_with_its_battle_and_one_set_beforehand_is_carried_in():
    table = caught("white")
    table.do(EndBattle(winner="Klingon"))
    assert table.ft_ship("Hood").alert == "red"
    table.do(SetAlert(ship="Hood", status="green"), ALICE)
    table.fight()
    assert table.ft_ship("Hood").alert == "green"
