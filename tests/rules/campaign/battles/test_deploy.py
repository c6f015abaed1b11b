"""Deployment. By default the Federation begins at -22, 0 on course 3 at velocity 6, with its ships 3 MU apart."""

import pytest

from rules.battle.approach.deployment import Deployment
from rules.battle.events import TurnFought
from rules.campaign.battles.deploy import Deploy, deployment_menu
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import LeaveSide
from rules.engine import view
from rules.fullthrust.quick_map import quick_map_for
from tests.rules.fullthrust.arena import Arena
from tests.rules.starcruiser import arena as hexes
from tests.table import ALICE, BOB, UMPIRE, events


def opened(enemy="Heavy cruiser", computer=False):
    table = Arena()
    for name, design in (("Hood", "Heavy cruiser"), ("Ajax", "Destroyer"), ("Swift", "Frigate")):
        table.commission(name, design)
    table.commission("Gorkon", enemy, BOB)
    if computer:
        table.do(LeaveSide(), BOB)
    table.do(StartBattle())
    return table


def deploy(table, by=ALICE, **choice):
    return table.do(Deploy(call=table.call.id, deployment=Deployment(**choice)), by)


def places(table):
    return [table.flight(ship)[:2] for ship in ("Hood", "Ajax", "Swift")]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({}, [(-22, 0), (-22, -3), (-22, 3)]),
        ({"formation": "wedge"}, [(-22, 0), (-25, -3), (-25, 3)]),
        ({"formation": "column", "flank": "port"}, [(-22, 10), (-25, 10), (-28, 10)]),
        ({"flank": "starboard"}, [(-22, -10), (-22, -13), (-22, -7)]),
    ],
)
def test_a_fleet_takes_the_formation_and_flank_that_are_chosen(choice, expected):
    table = opened()
    deploy(table, formation="column", flank="starboard")
    deploy(table, **choice)
    assert places(table) == expected


def test_typed_orders_accept_the_default_or_go_on_from_what_was_chosen():
    table = opened()
    chose = table.fork()
    table.play("Hood: +2")
    deploy(chose, speed="fast", flank="port")
    chose.play("Hood: +2")
    assert (table.flight("Hood"), chose.flight("Hood")) == ((-14, 0, 3, 8), (-10, 10, 3, 12))
    assert "has been placed, or has moved" in chose.refused(Deploy(call=chose.call.id, deployment=Deployment()), ALICE)


def test_the_choice_is_sealed_until_the_turn_is_fought_and_the_choosers_picture_follows_it():
    table = opened()
    plain = table.fork()
    entry = deploy(table, speed="slow", flank="port")
    assert not any(event.seen_by(BOB.id, table.side("Klingon").id) for event in entry.events)

    def picture(of, player):
        return quick_map_for(view(of.campaign, player.id), of.battle, (), None)

    assert picture(table, BOB) == picture(plain, BOB)
    assert picture(table, ALICE).chart.marks[0].at == (-22, 10)
    for text, by in (("close on Hood", BOB), ("Hood: -4", UMPIRE), ("Hood: close on Gorkon", UMPIRE)):
        assert table.fork().order(text, by).saved == plain.fork().order(text, by).saved
    (heading,) = events(table.play(), TurnFought)
    assert heading.opening.marks[0].at == (-22, 10)


def test_a_ship_that_an_umpire_has_placed_stays_there():
    table = opened()
    table.do(Place(ship="Hood", x=-5, y=5, course=12, velocity=1))
    deploy(table, speed="fast", flank="starboard")
    assert (table.flight("Hood"), table.flight("Ajax")) == ((-5, 5, 12, 1), (-22, -13, 3, 10))


def test_every_choice_on_the_menu_changes_the_deployment_and_a_lone_ship_has_no_formation():
    table = opened()
    for player, ship, choices in ((ALICE, "Ajax", 6), (BOB, "Gorkon", 4)):
        reader = view(table.campaign, player.id)
        ships = [table.ship(name) for name in (("Hood", "Ajax", "Swift") if player is ALICE else (ship,))]
        flights = {table.flight(ship)}
        for choice in deployment_menu(reader, table.call, ships).items():
            (trial := table.fork()).do(choice.command, player)
            flights.add(trial.flight(ship))
        assert len(flights) == choices + 1


@pytest.mark.parametrize(("design", "velocity"), [("Corvette", 10), ("Battleship", 3)])
def test_the_computer_comes_fast_if_it_is_outranged_and_slow_if_it_outranges(design, velocity):
    (heading,) = events(opened(design, computer=True).play(bob=None), TurnFought)
    assert heading.opening.marks[-1].velocity == velocity


def test_on_hexes_each_side_deploys_until_its_first_move():
    table = hexes.Arena()
    table.bring(hexes.DESIGNS)
    table.commission("Hood", "Wombat")
    table.commission("Gorkon", "Wombat", BOB)
    table.do(StartBattle())
    deploy(table, speed="slow", flank="port")
    table.play()
    assert "no ship to deploy" in table.refused(Deploy(call=table.call.id, deployment=Deployment()), ALICE)
    deploy(table, BOB, speed="fast", flank="port")
    assert (table.motion("Hood"), table.motion("Gorkon")) == ((-14, 6, 2, 0), (14, -6, 8, 4))
