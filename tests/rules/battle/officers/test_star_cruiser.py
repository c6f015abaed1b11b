"""Officers aboard Star Cruiser ships. Every hull is 20, and a Cutter's L1 does 4 damage."""

from functools import cache

import pytest

from rules.battle.events import Reacted
from rules.battle.officers.choices import LABEL, table_choices, with_computers_actions
from rules.battle.officers.commands import Act, DemandSurrender
from rules.battle.officers.events import ActionUsed, Hailed, HailNotMade
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.games import GAMES
from rules.core.ships import State
from rules.core.state import View
from rules.officers.events import WoundsRolled
from rules.officers.officer import Health
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.orders.model import StarCruiserOrder
from tests.rules.starcruiser.arena import DESIGNS, Arena, arena, gorkon, hood, loaded, needs, volleys
from tests.table import ALICE, BOB, Table, events

HULL_HIT = {"Hood L1": [10]}


@cache
def _opened(actions):
    table = Arena(blips="off", officer_actions="on" if actions else "off")
    table.bring(DESIGNS)
    for name, player in (("Hood", ALICE), ("Gorkon", BOB)):
        points = dict.fromkeys(("captain", "engineer", "tactical"), 10 * actions) if actions else {}
        table.commission(name, "Cutter", player, **points)
    with loaded({}):
        table.do(StartBattle())
    table.do(Place(ship="Hood", x=0, y=0, course=12, velocity=0))
    return table


def duel(y=1, damage=0, actions=None):
    """The Captain, Engineer and Tactical Officer each have these actions. Without any, the option is off."""
    table = _opened(actions).fork()
    table.do(Place(ship="Gorkon", x=0, y=y, course=6, velocity=0))
    table.set("Gorkon", damage=damage)
    return table


def view(table):
    return View(table.campaign, ALICE.id, table.side("Federation").id)


def test_ships_have_officers_and_fighters_none():
    table = arena(hood(), gorkon("Wasp"))
    assert (len(table.crew("Hood")), table.crew("Gorkon")) == (4, [])
    assert "has no officers" in table.refused(DemandSurrender(ship="Gorkon", target="Hood"), BOB)


@pytest.mark.parametrize(("damage", "need"), [(0, None), (1, 6), (6, 5), (11, 4)])
def test_each_quarter_of_the_hull_puts_the_officers_at_risk(damage, need):
    entry = duel(damage=damage).play("Hood: hold; fire L1 at Gorkon", **HULL_HIT)
    assert {wound.need for each in events(entry, WoundsRolled) for wound in each.wounds} == {need} - {None}


def test_a_kill_earns_points_and_a_deed_and_the_crew_takes_to_the_pods():
    table = duel(damage=18)
    crew = table.crew("Gorkon")
    table.play("Hood: hold; fire L1 at Gorkon", **HULL_HIT, pod=[5, 4, 4, 4])
    assert [table.now_is(officer).health for officer in crew] == [Health.FIT, *[Health.DEAD] * 3]
    assert table.ship("Hood").pool == 2 + 3
    assert "destroyed-ship" in [line.deed.what for line in table.crew("Hood")[0].service]


@pytest.mark.parametrize(("damage", "die", "strikes"), [(5, 6, True), (9, 5, False), (10, 5, True), (15, 4, True)])
def test_a_hail_on_the_sheet_takes_a_prize(damage, die, strikes):
    table = duel(damage=damage)
    entry = table.play("Hood: hold, hold fire, hail Gorkon", surrender=[die])
    assert events(entry, Hailed)[0].paid.price == 1
    assert (table.ship("Gorkon").side == table.ship("Hood").side) is strikes


def test_a_hail_at_a_ship_that_is_out_of_sight_is_unspent_and_sealed():
    table = duel(y=100, damage=10)
    table.do(DemandSurrender(ship="Hood", target="Gorkon"), ALICE)
    assert table.line() == "Hood: hold; hail Gorkon"
    (missed,) = events(table.play(), HailNotMade)
    assert missed.audience.sides == (table.ship("Hood").side,)
    assert table.crew("Hood")[0].actions == 2


def test_other_actions_need_the_option_and_a_meaning():
    assert "`officer_actions`" in duel().fault("Hood: evade Gorkon")
    assert "`officer_actions`" in duel().refused(Act(ship="Hood", action="cure"), ALICE)
    assert "Star Cruiser has no second-guess" in duel(actions=3).fault("Hood: NA")


@pytest.mark.parametrize(("order", "fired", "price"), [("evade", "", 2), ("halve-attack", "L1", 1)])
def test_an_attack_is_spoilt_in_the_enemys_move_and_paid_for_only_then(order, fired, price):
    table = duel(actions=2)
    table.play("Hood: hold; hold fire; guard off")
    table.play("Gorkon: hold; hold fire; guard off")
    assert not events(table.play(f"Hood: hold; hold fire; {order} Gorkon"), ActionUsed)
    entry = table.play("Gorkon: hold; fire at Hood")
    assert volleys(entry) == [("Gorkon", "Hood", 1, fired)]
    assert [used.paid.price for used in events(entry, ActionUsed)] == [price]


def test_screens_make_a_ship_harder_to_hit():
    def need(order):
        return needs(duel(actions=3).play(f"Hood: hold; hold fire{order}"))[0]

    assert need("; reinforce-shields; boost shields x2") == need("") + 3


def test_a_laser_is_upgraded_and_fires_twice():
    table = duel(actions=3)
    table.do(SetStanding(ship="Gorkon", reaction="all", policy="never"), BOB)
    table.play("Hood: hold; fire L1 at Gorkon; upgrade-battery; boost-shot", **{"Hood L1": [10, 10]})
    assert table.sc_ship().damage == 2 * 5


def test_tuned_engines_last_for_the_battle():
    table = duel(actions=3)
    table.do(Act(ship="Hood", action="tune-engines"), ALICE)
    assert table.sc_ship("Hood").now.limits.max_speed == 7
    assert "add nothing" in table.refused(Act(ship="Hood", action="tune-engines"), ALICE)
    table.confirm(Withdraw(), BOB)
    table.wait(hours=72)
    assert table.sc_ship("Hood").now.limits.max_speed == 6


@pytest.mark.parametrize(("policy", "damage"), [("auto", 17), ("never", 20)])
def test_a_captain_avoids_a_fatal_volley_unless_forbidden(policy, damage):
    table = duel(damage=17, actions=3)
    table.do(SetStanding(ship="Gorkon", reaction="all", policy=policy), BOB)
    table.play("Hood: hold; fire L1 at Gorkon", **HULL_HIT)
    assert table.sc_ship().damage == damage


@pytest.mark.parametrize(("actions", "lost"), [(None, 1), (1, 0)])
def test_an_engineer_saves_a_system(actions, lost):
    table = duel(actions=actions)
    entry = table.play("Hood: hold; fire L1 at Gorkon", **HULL_HIT, location=[7])
    assert (len(table.position("Gorkon").lost), len(events(entry, Reacted))) == (lost, 1 - lost)


def test_a_life_is_saved_and_a_wound_cured():
    table = duel(damage=1, actions=4)
    table.do(SetStanding(ship="Gorkon", reaction="avoid-damage", policy="never"), BOB)
    patient = table.crew("Gorkon")[-1]
    table.set(patient.name, health="injured")
    table.play("Hood: hold; fire L1 at Gorkon", **HULL_HIT, casualty=[1, 1, 1, 6])
    assert table.now_is(patient).service[-1].deed.what == "revived"
    table.play("Gorkon: hold; hold fire; cure")
    assert table.now_is(patient).health is Health.FIT


def test_orders_cannot_spend_more_than_the_crew_has():
    assert "too few actions" in duel(actions=1).fault("Hood: boost-shot x4")


def test_the_computer_hails_a_beaten_ship_only_with_the_option():
    def hails(table):
        order = with_computers_actions(OFFICERS, view(table), table.ship("Hood"), StarCruiserOrder())
        return [each.action for each in order.actions if each.ship]

    assert (hails(duel(damage=10, actions=1)), hails(duel(damage=10)), hails(duel(actions=1))) == (["hail"], [], [])


def test_every_tap_at_a_table_is_taken():
    table = Table(officer_actions="on", table_dice="on")
    table.bring(DESIGNS)
    table.commission("Hood", "Cutter", captain=90)
    table.commission("Gorkon", "Cutter", BOB)
    table.set("Gorkon", damage=15)
    table.fight()
    assert LABEL in [menu.label for menu in GAMES["star-cruiser"].tabletop.for_ship(view(table), table.ship("Hood"))]
    hail, *others = table_choices(OFFICERS, view(table), table.ship("Hood"))
    assert (hail.label, len(others)) == ("Hail: Gorkon", 7)
    assert hail.detail.startswith("surrenders on 4")
    table.do(others[0].command, ALICE)
    assert others[0].label not in [each.label for each in table_choices(OFFICERS, view(table), table.ship("Hood"))]
    table.do(hail.command.replace(dice="4"), ALICE)
    assert table.ship("Gorkon").state is State.SURRENDERED
