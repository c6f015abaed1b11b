"""What a ship that is caught below Red alert can do in a refereed battle."""

import pytest

from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.fullthrust.alert_status import SetAlert
from tests.rules.fullthrust.arena import Arena, attacks, gorkon, hood
from tests.rules.fullthrust.worlds import world
from tests.table import ALICE, BOB, text

pytestmark = pytest.mark.usefixtures("dice")


def caught(status, design="Heavy cruiser"):
    table = world(None, hood(design), gorkon("Bombard"))
    if status != "red":
        table.do(SetAlert(ship="Hood", status=status))
    return table


@pytest.mark.parametrize("status", ["white", "green", "yellow-one", "yellow-two"])
def test_no_weapon_fires_and_no_fighter_flies_below_red(status):
    table = caught(status, "Bombard")
    assert f"at {status.replace('-', ' ').title()} alert" in table.fault("fire at Gorkon")
    assert "launches" not in text(table.play("attack Gorkon"))


@pytest.mark.parametrize(("status", "screens"), [("white", 0), ("green", 1)])
def test_screens_work_from_green(status, screens):
    assert attacks(caught(status).play(None, "fire B1 at Hood"), "Gorkon")[0].screens == screens


def test_the_drive_works_from_green():
    assert "White alert" in caught("white").fault("+1")
    assert "under way" in caught("white").fault("jump")
    assert caught("green").order("+4").faults == ()


@pytest.mark.parametrize(("status", "mounts"), [("white", 0), ("green", 0), ("yellow-one", 2), ("red", 3)])
def test_half_the_point_defence_rounded_up_works_at_yellow(status, mounts):
    table = caught("red", "Picket")
    table.play("hold fire", "attack Hood; hold fire")
    if status != "red":
        table.do(SetAlert(ship="Hood", status=status))
    report = text(table.play("hold fire"))
    assert "Gorkon Bay1** attacks Hood" in report
    assert report.count("PDS") == mounts


def test_without_leave_to_scramble_nothing_is_repaired_at_white():
    table = caught("white")
    table.knock_out("Hood", "B1")
    assert "works on" not in text(table.play())
    assert table.ft_ship("Hood").alert == "white"


@pytest.fixture
def woken(dice):
    """Halcyon has scrambled from White in the dockyard raid, and has its first fire control back."""
    table = Arena(scenario="dockyard-raid")
    for player in (ALICE, BOB):
        table.do(SetStanding(ship="all", reaction="all", policy="never"), player)
    table.do(StartBattle(scenario="dockyard-raid"))
    dice("repair: Halcyon", 6)
    table.play("all: hold fire\nHalcyon: repair Firecon1")
    return table


def working(table, ship):
    return [system.tag for system in table.ft_ship(ship).working() if system.type != "damage-control"]


def test_a_scrambling_ship_has_every_system_to_repair_and_the_first_makes_it_green(woken):
    assert (woken.ft_ship("Steadfast").alert, working(woken, "Steadfast")) == ("white", [])
    assert (woken.ft_ship("Halcyon").alert, working(woken, "Halcyon")) == ("green", ["Firecon1"])


def test_standing_down_starts_no_cold_system(woken):
    woken.play("all: hold fire")
    woken.do(SetAlert(ship="Halcyon", status="green"), ALICE)
    assert working(woken, "Halcyon") == ["Firecon1"]


def test_cold_systems_are_not_damage_that_outlasts_the_battle(woken):
    woken.do(EndBattle(winner="Klingon"))
    assert woken.ft_ship("Steadfast").lost == woken.ft_ship("Halcyon").lost == ()
