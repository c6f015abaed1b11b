from math import dist

import pytest

from rules.battle.maps.map_view import Body
from rules.campaign.battles.end import EndBattle
from rules.core.state import Campaign
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.fire.odds import odds_of
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.atmosphere_gravity_and_dust import has_significant_gravity
from rules.fullthrust.table.positions import BattleTable
from tests.rules.fullthrust.arena import attacks, gorkon, hood, thrown
from tests.rules.fullthrust.worlds import AIRLESS, PEBBLE, TERRA, craft, world
from tests.table import BOB, text

pytestmark = pytest.mark.usefixtures("dice")


def siege(body=AIRLESS, height=10, ship="Bombard", base="Fort"):
    """Gorkon is a base at the planet's top, and Hood faces it from above."""
    return world(body, hood(ship, y=6 + height, course=6), gorkon(base, y=6))


@pytest.mark.parametrize(
    ("diameter", "gravity", "significant"), [(13, 1, False), (1, 1.1, True), (2, None, False), (2.5, None, True)]
)
def test_which_gravity_is_significant(diameter, gravity, significant):
    assert has_significant_gravity(Body(name="World", at=(0, 0), diameter=diameter, gravity=gravity)) is significant


def test_a_planet_blocks_fire():
    table = world(TERRA, hood("Bombard", y=-10), gorkon("Fort", y=6))
    assert "Terra lies between Hood and Gorkon" in table.fault("fire at Gorkon")


def test_a_base_stands_on_the_surface_facing_the_sky_and_cannot_move():
    table = world(TERRA, hood(y=20), gorkon("Fort", x=15, y=0, velocity=5))
    assert table.flight("Gorkon") == (6, 0, 3, 0)
    assert "on the ground" in table.fault("S1", BOB)
    assert "not a ship on the ground" in table.fault("take off", BOB)


@pytest.mark.parametrize(("body", "dice_thrown"), [(AIRLESS, {"B1": 1}), (PEBBLE, {"B1": 1, "Torpedo1": 1})])
def test_gravity_halves_the_range_of_all_but_beams(body, dice_thrown):
    entry = siege(body, height=16).play("hold fire", "fire at Hood")
    assert thrown(entry, "Gorkon") == {"Hood": dice_thrown}


def test_gravity_does_not_shorten_fire_from_above():
    assert thrown(siege(height=16).play("fire at Gorkon")) == {"Gorkon": {"B1": 1, "Torpedo1": 1}}


def test_gravity_halves_the_range_of_a_salvo():
    assert siege(PEBBLE, height=20).order("salvo Hood", BOB).faults == ()
    assert siege(AIRLESS, height=11).order("salvo Hood", BOB).faults == ()
    assert "Hood" in siege(AIRLESS, height=20).fault("salvo Hood", BOB)


@pytest.mark.parametrize(("gravity", "flown"), [(1, 18), (3, 9)])
def test_a_missile_has_half_its_move_on_the_launch_turn_only(gravity, flown):
    table = world(AIRLESS | {"gravity": gravity}, hood("Archer", y=12, course=3, velocity=6), gorkon(y=55))
    for order in ("orbit", "-1", "attack Gorkon"):
        table.play(order)
    assert craft(table).at == pytest.approx((0, 6 + flown))
    table.play("hold fire")
    assert craft(table).at == pytest.approx((0, 6 + flown + 18))


@pytest.mark.parametrize(("body", "flown", "endurance"), [(PEBBLE, 24, 6), (AIRLESS, 12, 5), (TERRA, 12, 4)])
def test_fighters_pay_to_climb_on_the_launch_turn_only(body, flown, endurance):
    table = siege(body, height=70)
    table.play("hold fire", "attack Hood")
    assert (craft(table).at[1] - 6, craft(table).endurance) == (pytest.approx(flown), endurance)
    table.play("hold fire")
    assert (craft(table).at[1] - 6, craft(table).endurance) == (pytest.approx(flown + 24), endurance)


@pytest.mark.parametrize(("body", "in_reach"), [(PEBBLE, True), (AIRLESS, False)])
def test_fighters_need_half_their_move_left_to_enter_the_well(body, in_reach):
    table = siege(body, height=22)
    table.play("attack Gorkon; hold fire")
    assert (dist(craft(table).at, (0, 6)) <= 6) is in_reach
    table.play("hold fire")
    assert dist(craft(table).at, (0, 6)) <= 6


@pytest.mark.parametrize(("body", "endurance"), [(AIRLESS, 5), (TERRA, 4)])
def test_fighters_pay_for_a_turn_in_the_air(body, endurance):
    table = siege(body)
    table.play("attack Gorkon; hold fire")
    table.play("hold fire")
    assert craft(table).endurance == endurance


@pytest.mark.parametrize(("body", "down", "up"), [(TERRA, 2, 2), (AIRLESS, 0, 1)])
def test_an_atmosphere_is_a_level_two_screen_both_ways_in_place_of_any_other(body, down, up):
    entry = siege(body, ship="Heavy cruiser").play("fire at Gorkon", "fire B1 at Hood")
    assert (attacks(entry)[0].screens, attacks(entry, "Gorkon")[0].screens) == (down, up)
    assert text(entry).count("atmosphere as screen 2") == (2 if body == TERRA else 0)


def test_only_a_re_roll_of_a_beam_reaches_a_base(dice):
    table = siege()
    dice("Hood B1", 6, 5, 4)
    table.play("fire B1 at Gorkon")
    assert table.ft_ship("Gorkon").damage == 1


def test_the_hull_share_of_a_torpedo_reaches_a_base(dice):
    table = siege()
    dice("Hood Torpedo1", 6, 5)
    table.play("fire Torpedo1 at Gorkon")
    assert table.ft_ship("Gorkon").damage == 2


def test_the_armour_that_a_base_buys_lies_behind_the_planet(dice):
    table = siege(base="Bunker")
    dice("Hood B1", 6, 5, 4)
    table.play("fire B1 at Gorkon")
    assert table.ft_ship("Gorkon").condition == "Hull 40/40, armour 3/4"


@pytest.mark.parametrize("base", ["Fort", "Bunker"])
def test_ortillery_does_a_die_through_air_and_armour(dice, base):
    table = siege(TERRA, height=12, base=base)
    dice("Hood Ortillery1", 5)
    table.play("fire Ortillery1 at Gorkon")
    assert (table.ft_ship("Gorkon").damage, table.ft_ship("Gorkon").armour_lost) == (5, 0)
    assert "splash" not in text(table.do(EndBattle(winner="Federation")))


def test_the_odds_of_ortillery_ignore_the_armour_of_a_base():
    table = siege(base="Bunker")
    shots = FireSolver(table.campaign, table.ship("Hood")).shots(table.ship("Gorkon"))
    odds = odds_of([s for s in shots if s.battery.tag == "Ortillery1"], table.ft_ship("Gorkon").replace(damage=37))
    assert odds.kill == pytest.approx(4 / 6)


def test_ortillery_reaches_twelve_and_only_a_base():
    assert "reaches 12 MU" in siege(height=12.5).fault("fire Ortillery1 at Gorkon")
    assert "only at a base" in world(None, hood("Bombard"), gorkon()).fault("fire Ortillery1 at Gorkon")


@pytest.mark.parametrize(("limit", "lost"), [(4, 0), (3, 5), (None, 0)])
def test_splash_is_totalled_and_costs_victory_points_over_the_limit(dice, limit, lost):
    def victory_points(**terms):
        table = siege(AIRLESS)
        battle_table = table.campaign.get(BattleTable, table.battle.id)
        battle_table = battle_table.replace(bodies=(battle_table.bodies[0].replace(**terms),))
        table.campaign = Campaign.of([*table.campaign.records(), battle_table])
        for _ in range(2):
            dice("Hood B1", 4, 5)
            table.play("fire B1 at Gorkon")
        assert "Federation did 4 splash damage to Terra" in text(table.do(EndBattle(winner="Federation")))
        return table.side("Federation").victory_points

    assert victory_points() - victory_points(splash_limit=limit, splash_penalty=5) == lost


def test_dust_has_no_gravity():
    command = PlaceBody(x=20, y=20, diameter=6, sort="dust", gravity=3)
    assert "no gravity or atmosphere" in siege().refused(command)
