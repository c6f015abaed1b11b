"""Spreading starting points over a side."""

import pytest

from rules import engine
from rules.campaign.choices.officers import share_choices
from rules.campaign.fleet.point_awards import Share
from rules.campaign.fleet.ships import Scrap
from rules.campaign.umpire.clock import Advance
from tests.table import ALICE, BOB, Table


@pytest.fixture
def table():
    table = Table(starting_points=10)
    table.commission("Hood")
    table.commission("Ajax")
    return table


def test_all_draws_on_the_officers_own_ship_first_and_then_on_the_others(table):
    table.do(Share(ship="all", officer="Ajax/science", points=14), ALICE)
    assert (table.officer("Ajax/science").points, table.ship("Ajax").pool, table.ship("Hood").pool) == (14, 0, 6)
    assert "6 starting points left" in table.refused(Share(ship="all", officer="Hood/captain", points=7), ALICE)


def test_they_go_to_no_enemy_and_after_the_first_week_only_to_the_crew(table):
    table.commission("Gorkon", by=BOB)
    assert "does not serve Federation" in table.refused(Share(ship="Hood", officer="Gorkon/captain"), ALICE)
    table.do(Advance())
    assert "is not aboard Hood" in table.refused(Share(ship="Hood", officer="Ajax/captain"), ALICE)


def test_a_ship_that_is_scrapped_for_a_refund_takes_its_points_back(table):
    table.do(Share(ship="Ajax", officer="Hood/tactical", points=9), ALICE)
    table.do(Scrap(ship="Ajax"), ALICE)
    assert table.officer("Hood/tactical").points == 0


def test_taps_can_give_them_all_to_one_officer(table):
    name = table.officer("Hood/tactical").name
    for _ in range(2):
        menus = share_choices(engine.view(table.campaign, ALICE.id), table.side("Federation").id)
        menu = next(menu for menu in menus if menu.label == "Starting points")
        table.do(next(choice for choice in menu.items() if choice.label == name).command, ALICE)
    assert table.officer(name).points == 20
