"""The computer's three levels, and its standing in for a player."""

from math import dist

import pytest

from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import Away, LeaveSide
from rules.core.ships import State
from rules.fullthrust.craft.events import CraftLaunched
from rules.fullthrust.deployment import PlaceBody
from tests.benchmarks.panel import PANEL
from tests.duels import Pairing, duel
from tests.rules.fullthrust.ai.test_player import against_the_computer, computers_lines
from tests.rules.fullthrust.arena import Arena, arena, gorkon, hood, thrown
from tests.table import ALICE, BOB

LEVELS = ("cadet", "captain", "admiral")
SPECIALISTS = """
[[design]]
name = "Prowler"
mass = 36
thrust = 4
systems = ["3 B", "basic cloak"]

[[design]]
name = "Sniper"
mass = 36
thrust = 4
systems = ["A"]

[[design]]
name = "Archer"
mass = 36
thrust = 4
systems = ["B", "3 missile", "needle beam", "pulse torpedo"]
"""


def against_the_admiral(*ships):
    table = Arena(computer="admiral", thresholds="dice")
    table.bring(SPECIALISTS)
    for ship in ships:
        table.commission(ship.name, ship.design, ship.by)
    table.do(StartBattle())
    for ship in ships:
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    table.do(LeaveSide(), BOB)
    return table


def line_for(entry, ship):
    return next(line for line in computers_lines(entry) if line.startswith(ship))


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_is_swayed_by_what_the_enemy_keeps_sealed(dice, level):
    plain = against_the_computer(hood(velocity=4, captain=50), gorkon(y=20, tactical=20), computer=level)
    crafty = plain.fork()
    crafty.befall("Hood", "Helmsman")
    crafty.do(SetStanding(ship="Hood", reaction="evade", policy="auto"), ALICE)
    lines = computers_lines(plain.play("hold fire", None))
    assert computers_lines(crafty.play("S6; play Helmsman; evade Gorkon; TAS", None)) == lines


@pytest.mark.parametrize("level", LEVELS)
def test_a_beaten_fleet_breaks_off_and_lives(dice, level):
    ships = hood("Battleship"), hood("Battleship", name="Ajax", x=2), gorkon("Destroyer", y=22, course=12, velocity=6)
    table = against_the_computer(*ships, computer=level)
    table.set("Gorkon", damage=2)
    table.play("Hood: fire A1 at Gorkon | Ajax: hold fire", None)
    table.set("Gorkon", damage=4)
    while table.battle.open:
        table.play("all: hold fire", None)
    assert table.battle.turn < 12
    assert table.battle.winner == table.side("Federation").id
    assert table.ship("Gorkon").afloat


@pytest.mark.parametrize("level", LEVELS)
def test_a_stand_in_follows_the_players_intent(dice, level):
    table = arena(hood(y=-10), gorkon(y=0, course=12), computer=level)
    table.play("hold fire", "keep 30 from Hood; hold fire")
    table.do(Away(days=9), BOB)
    for _ in range(5):
        table.play("hold fire", None)
    assert dist(table.position("Gorkon").at, (0, -10)) == pytest.approx(30, abs=3)


def test_a_stand_in_takes_a_players_cripple_out_of_the_battle(dice):
    table = arena(hood(), gorkon(), gorkon(name="Kang", x=4))
    table.set("Gorkon", damage=11)
    table.do(Away(days=9), BOB)
    table.play("hold fire", None)
    assert table.sheet("Gorkon").breaks_off
    assert not table.sheet("Kang").breaks_off


def test_a_cadet_spreads_its_fire_and_an_admiral_does_not(dice):
    ships = hood(x=-2), hood(name="Ajax", x=2), gorkon(x=-2, y=20), gorkon(name="Kang", x=2, y=20)
    for level, targets in (("cadet", 2), ("admiral", 1)):
        entry = against_the_computer(*ships, computer=level).play(bob=None)
        assert len({*thrown(entry, "Gorkon"), *thrown(entry, "Kang")}) == targets


def test_the_admiral_wastes_no_more_fire_on_a_ship_than_will_destroy_it(dice):
    ours = [gorkon("Battleship", name=name, x=x) for name, x in (("Gorkon", -1), ("Kang", 1))]
    table = against_the_computer(hood("Frigate"), hood(name="Ajax", x=2), *ours, computer="admiral")
    table.set("Hood", damage=4)
    entry = table.play(bob=None)
    assert {*thrown(entry, "Gorkon"), *thrown(entry, "Kang")} == {"Hood", "Ajax"}


def test_the_admiral_stays_where_its_guns_reach_and_the_enemys_do_not(dice):
    """A batteries reach 36 MU, and B batteries 24."""
    table = against_the_admiral(hood("Prowler"), gorkon("Sniper", y=40))
    for _ in range(2):
        table.play(bob=None)
    for _ in range(3):
        entry = table.play(bob=None)
        assert thrown(entry, "Gorkon")
        assert not thrown(entry, "Hood")


def test_the_admiral_hails_a_cripple_that_it_cannot_reach(dice):
    table = against_the_computer(hood("Battleship"), gorkon(y=60, captain=30), computer="admiral")
    table.set("Hood", damage=12)
    assert "hail Hood" in line_for(table.play(bob=None), "Gorkon")


def test_the_admiral_jumps_a_cripple_out_when_that_is_safe(dice):
    ours = gorkon("Battleship", y=20), gorkon("Frigate", name="Kang", x=40, y=40)
    table = against_the_computer(hood(), *ours, computer="admiral")
    table.set("Kang", damage=4)
    assert "FTL" in line_for(table.play(bob=None), "Kang")


def test_the_admiral_cloaks_a_cripple(dice):
    ships = hood(), gorkon("Prowler"), gorkon(name="Kang", x=3)
    table = against_the_admiral(*ships)
    table.set("Gorkon", damage=13)
    for _ in range(2):
        table.play(bob=None)
        assert table.position("Gorkon").hidden_by


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_steers_round_a_planet(dice, level):
    table = against_the_computer(hood(y=-20), gorkon(y=22, velocity=9), computer=level)
    table.do(PlaceBody(x=0, y=0, diameter=13))
    for _ in range(4):
        table.play(bob=None)
    assert table.ship("Gorkon").state is State.ACTIVE


@pytest.mark.parametrize("pace", ["one", "two"])
def test_the_admiral_launches_fighters_and_missiles_and_fights_to_an_end(pace):
    fleet = ["Light carrier", "Archer", "Prowler"]
    options = {"pace": pace, "sensors": "on", "extra_cards": "on", "battle_turns": 6}
    table = duel(1, ("admiral", "admiral"), (fleet, fleet), designs=SPECIALISTS, **options)
    assert len({event.ship.id for event in table.events(CraftLaunched)}) == 4


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("objective", ["hold-the-beacon", "run-the-blockade", "land-the-troops"])
def test_every_level_scores_the_objective_against_a_fleet_that_does_nothing(level, objective):
    fleet = ["Light cruiser", "Destroyer"]
    table = duel(1, (level, hold_fire), (fleet, fleet), start={"objective": objective})
    assert table.winner == 0


def hold_fire(entry, ships):
    for ship in ships:
        entry.aim(ship, "hold fire", None)


@pytest.mark.parametrize("name", PANEL)
def test_the_admiral_and_each_of_the_panel_fight_to_an_end(name):
    table = Pairing("admiral", PANEL[name], fleet_of=lambda _: ["Heavy cruiser", "Destroyer"]).table(0)
    assert table.winner is not None
