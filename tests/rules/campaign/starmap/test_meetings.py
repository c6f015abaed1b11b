from math import dist

import pytest

from rules.battle.battle import Battle, open_battles
from rules.campaign.players import LeaveSide
from rules.core.dice.roller import NO_SIDE, SEASON, Secret
from rules.fullthrust.season import CaughtAtAlert
from rules.fullthrust.ship import Alert
from rules.fullthrust.table.positions import BattleTable, Position
from tests.rules.campaign.starmap.sector import MONITOR, crossing, facing, sector
from tests.table import BOB, events, text


def alerts(table, *ships):
    return [table.ft_ship(ship).alert for ship in ships]


def test_enemies_in_one_system_fight_at_red_alert_and_nobody_takes_it_yet():
    table = facing()
    table.turn()
    assert (table.battle.name, table.battle.refereed, table.holder("Mid")) == ("Battle of Mid", False, None)
    assert alerts(table, "Hood", "Gorkon") == [Alert.RED, Alert.RED]
    assert "Set up a planet 8 MU across" in text(table.journal[-1])


@pytest.mark.parametrize(("system", "planets"), [("Mid", [("Mid", 8, (0, 0))]), ("Nook", [])])
def test_a_refereed_battle_has_the_systems_planet(system, planets):
    table = sector(map_battles="refereed")
    table.place(Hood=system, Gorkon=system)
    table.turn()
    battle_table = table.campaign.get(BattleTable, table.battle.id)
    found = [body for body in battle_table.bodies if body.sort == "planet"]
    assert [(body.name, body.diameter, body.at) for body in found] == planets
    assert all(battle_table.edges.hold((body.at[0], body.at[1] + body.orbit)) for body in found)


def test_the_computer_cannot_play_at_a_table_so_its_battles_are_refereed():
    table = sector()
    table.add("Rock", "Fort", "Klingon")
    table.place(Hood="Beta")
    table.do(LeaveSide(), BOB)
    table.move("Hood", "Kronos")
    table.place(Gorkon="Romulus")
    table.turn()
    assert (table.battle.name, table.battle.refereed) == ("Battle of Kronos", True)


def test_enemies_who_cross_fight_on_the_lane_without_a_planet():
    table = crossing(map_battles="refereed")
    table.turn()
    assert "have met on the lane between Alpha and Mid" in text(table.journal[-1])
    assert table.campaign.get(BattleTable, table.battle.id).bodies == ()
    assert (table.holder("Alpha"), table.holder("Mid")) == (None, None)


def test_a_ship_that_follows_an_enemy_does_not_catch_it():
    table = crossing()
    table.move("Gorkon", "Kronos")
    table.turn()
    assert (table.at("Hood", "Gorkon"), table.campaign.all(Battle)) == ("Mid Beta", [])


@pytest.mark.parametrize(
    ("design", "die", "escapes"),
    [("Heavy cruiser", 3, False), ("Heavy cruiser", 4, True), ("Destroyer", 2, False), ("Destroyer", 3, True)],
)
def test_avoiding_needs_4_or_3_if_faster_and_falls_back_the_way_it_came(hidden, design, die, escapes):
    table = facing()
    table.move("Hood", "Earth")
    table.add("Fox", design, at="Nook")
    table.move("Fox", "Kronos", "avoid")
    hidden(die)
    table.turn()
    assert (table.at("Fox"), bool(open_battles(table.campaign))) == ("Nook" if escapes else "Mid", not escapes)
    assert table.holder("Mid") == ("Klingon" if escapes else None)
    assert bool(table.location("Fox").route) != escapes


def test_a_force_is_as_fast_as_its_slowest_ship(hidden):
    table = facing("avoid")
    table.add("Fox", "Destroyer", at="Alpha")
    table.move("Fox", "Mid", "avoid")
    hidden(3)
    table.turn()
    assert "Hood and Fox could not get away: rolled 3, needing 4." in table.dispatch()


def test_only_the_ships_that_avoid_get_away_and_not_one_without_ftl(hidden):
    table = facing("avoid")
    table.add("Erebus", MONITOR, at="Mid")
    table.move("Erebus", "Mid", "avoid")
    hidden(6)
    table.turn()
    assert table.battle.ships == (table.ship("Gorkon").id, table.ship("Erebus").id)
    assert table.at("Hood") == "Alpha"


def test_when_both_avoid_no_die_is_rolled_and_only_a_holder_stays(hidden):
    table = facing("avoid", "avoid")
    table.turn()
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Alpha Beta", None)
    table.move("Hood", "Mid", "avoid")
    table.turn()
    table.move("Gorkon", "Mid", "avoid")
    table.turn()
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Mid Beta", "Federation")


def test_a_ship_in_dock_neither_hunts_nor_frightens_off_its_own_side(hidden):
    table = sector()
    table.add("Fox", "Destroyer")
    table.set("Hood", damage=2)
    table.place(Gorkon="Alpha")
    table.order("Hood", "repair")
    table.move("Fox", "Earth", "avoid")
    table.move("Gorkon", "Earth", "avoid")
    table.turn()
    assert table.at("Hood", "Fox", "Gorkon") == "Earth Earth Alpha"


@pytest.mark.parametrize(("gorkon", "dice"), [("engage", [4]), ("avoid", [])])
def test_on_a_lane_those_who_avoid_battle_pass_and_keep_their_routes(hidden, gorkon, dice):
    table = crossing("avoid", gorkon)
    hidden(*dice)
    table.turn()
    assert (table.at("Hood", "Gorkon"), table.location("Hood").route) == ("Mid Alpha", ("Beta", "Kronos"))
    assert table.campaign.all(Battle) == []


@pytest.mark.parametrize(("die", "caught"), [(5, [Alert.RED, Alert.GREEN]), (4, [Alert.YELLOW_ONE, Alert.RED])])
def test_surprise_on_5_catches_the_enemy_at_green_and_a_failure_is_yellow_both_at_24_mu(hidden, die, caught):
    table = facing("surprise", map_battles="refereed")
    hidden(die)
    table.turn()
    assert alerts(table, "Hood", "Gorkon") == caught
    assert dist(*(position.at for position in table.campaign.all(Position))) == pytest.approx(24)


def test_surprise_needs_every_ship_of_the_side_there(hidden):
    table = facing("surprise")
    table.add("Ajax", at="Mid")
    table.turn()
    assert alerts(table, "Hood", "Ajax", "Gorkon") == [Alert.RED] * 3


def test_avoiding_and_surprise_are_rolled_for_nobody_under_the_seasons_secret():
    table = facing("surprise", "avoid", seed=1)
    rolls = [roll for roll in table.turn().rolls if roll.why in ("surprise", "avoiding battle")]
    assert {(roll.hidden_for, table.campaign.get(Secret, roll.secret).battle) for roll in rolls} == {(NO_SIDE, SEASON)}


def test_a_docked_ship_is_caught_at_white_even_by_surprise_and_a_training_one_at_green(hidden):
    table = sector()
    table.add("Ajax")
    table.set("Hood", damage=9)
    table.place(Gorkon="Alpha")
    table.order("Hood", "repair")
    table.move("Gorkon", "Earth", "surprise")
    table.order("Gorkon", "train")
    hidden(6)
    table.turn()
    assert alerts(table, "Hood", "Ajax", "Gorkon") == [Alert.WHITE, Alert.GREEN, Alert.GREEN]
    table.end("Federation")
    table.move("Gorkon", "Earth")
    table.turn()
    assert alerts(table, "Hood", "Ajax", "Gorkon") == [Alert.RED] * 3


def test_with_sensors_only_its_own_side_is_told_how_a_ship_was_caught():
    table = facing(map_battles="refereed", sensors="on")
    table.order("Hood", "train")
    table.turn()
    (caught,) = events(table.journal[-1], CaughtAtAlert)
    assert caught.alert is Alert.GREEN
    assert caught.audience.sides == (table.side("Federation").id,)


def test_three_sides_fight_one_battle_about_the_planet():
    table = facing(sides=3, map_battles="refereed")
    table.place(Talon="Mid")
    table.turn()
    assert (len(table.battle.sides), table.campaign.get(BattleTable, table.battle.id).bodies[0].at) == (3, (0, 0))
    table.end("Klingon")
    assert (table.at("Hood", "Gorkon", "Talon"), table.holder("Mid")) == ("Alpha Mid Nook", "Klingon")


def test_two_of_three_sides_fight_when_the_third_slips_away(hidden):
    table = facing("avoid", sides=3)
    table.place(Talon="Mid")
    hidden(4)
    table.turn()
    assert [table.campaign.side_name(side) for side in table.battle.sides] == ["Klingon", "Romulan"]


def test_a_second_battle_in_one_place_is_called_the_second():
    table = facing()
    table.turn()
    table.end("Federation")
    table.move("Gorkon", "Mid")
    table.turn()
    assert table.battle.name == "Second Battle of Mid"
