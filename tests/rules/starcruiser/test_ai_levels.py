"""What sets the computer's levels apart, and how it stands in for a player."""

import pytest

from rules.battle.maps.hexes import distance
from rules.core.state import View
from rules.starcruiser.ai import StarCruiserAI
from rules.starcruiser.ai.admiral import HexAdmiral
from rules.starcruiser.ai.captain import HexCadet, HexCaptain
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.orders.model import move_end
from rules.starcruiser.sectors import SECTORS
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.table import ALICE


def knowing(table):
    ship = table.ship("Hood")
    return View(table.campaign, ALICE.id, ship.side), table.battle, ship


def order_by(level, table):
    return level(HexSituation(*knowing(table))).order()


def test_a_cadet_shows_itself_and_launches_one_missile_where_a_captain_fills_its_stations():
    table = arena(hood(), gorkon(y=8))
    cadet, captain = order_by(HexCadet, table), order_by(HexCaptain, table)
    assert (cadet.lit, len(cadet.launches)) == (SECTORS, 1)
    assert (captain.lit, len(captain.launches)) == (None, 2)


def test_an_admiral_sends_its_missiles_at_a_ship_that_they_can_finish_and_a_captain_at_the_nearest():
    table = arena(hood(), gorkon(y=5), gorkon(y=7, name="Wreck", damage=19))
    assert order_by(HexAdmiral, table).launches[0].mission.target == table.ship("Wreck").id
    assert order_by(HexCaptain, table).launches[0].mission.target == table.ship("Gorkon").id


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_a_stand_in_takes_a_crippled_ship_away(level):
    table = arena(hood("Piedrabuena", course=6, speed=2, damage=15), gorkon("Cutter", y=3), computer=level)
    view, battle, ship = knowing(table)
    assert distance(move_end(view, ship, StarCruiserAI(view, battle, ship).order())[0], (0, 3)) > 3


def test_a_stand_in_keeps_the_players_intent():
    table = arena(hood(), gorkon(y=8))
    table.order("Hood: keep 9 from Gorkon")
    assert StarCruiserAI(*knowing(table)).order().intent.distance == 9


def test_it_searches_where_missiles_in_sight_came_from():
    table = arena(hood(), gorkon("Cutter", x=-11, y=-6, course=2))
    table.play()
    table.play("launch Dart to -4, -2")
    assert table.sees() == ["Dart"]
    assert HexSituation(*knowing(table)).search == (-11, -6)


def test_an_admiral_does_not_count_on_one_ship_to_finish_a_wreck():
    """Tern's guns should do 2 damage, but miss altogether one time in four."""
    table = arena(hood(), hood(name="Tern"), gorkon(y=1), gorkon(y=1, name="Wreck", damage=19))
    table.order("Tern: hold; fire at Wreck")
    assert order_by(HexAdmiral, table).volleys[0].target == table.ship("Wreck").id
