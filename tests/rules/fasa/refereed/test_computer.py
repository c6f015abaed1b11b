"""The computer's orders in a refereed FASA battle. It has the first fleet, which faces the second from 0, 0."""

from typing import get_args

import pytest

from rules.battle.control import COMPUTER
from rules.battle.objectives.score import score_of
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import design_named
from rules.campaign.players import AddPlayer
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fasa.ai import computers_order
from rules.fasa.design.design import Module
from rules.fasa.events import ArcSearched, FireDeclared
from rules.fasa.order import FasaOrder
from rules.fasa.orders.checks import checked
from rules.fasa.orders.preview import shots_foreseen
from rules.fasa.power.state import Power, PowerOrder
from rules.fasa.ship import FasaShip, Track
from tests.benchmarks.fasa import DESIGNS
from tests.duels import SEATS, duel, fight_out, mustered
from tests.rules.fasa.arena import CRUISER, SCOUT

CUTTER, LURKER, DREADNOUGHT = "Border Cutter", "Romulan Lurker", "Federation Dreadnought"


def facing(ours, theirs, hexes, course=12, computer="admiral", objective=None, **options):
    table = mustered(1, (ours, theirs), starting_points=0, computer=computer, **options)
    table.do(StartBattle(battle_kind="refereed", objective=objective))
    for name, fleet, y, heading in zip(SEATS, (ours, theirs), (0, hexes), (course, 6), strict=True):
        for n in range(len(fleet)):
            table.do(Place(ship=f"{name} {n + 1}", x=2 * n, y=y, course=heading, velocity=0))
    return table


def ship(table, n=0):
    return table.campaign.all(Ship)[n]


def harmed(table, n, **changes):
    records = {(type(record), record.id): record for record in table.campaign.records()}
    records[FasaShip, ship(table, n).id] = table.campaign.get(FasaShip, ship(table, n).id).replace(**changes)
    table.campaign = Campaign.of(records.values())
    return table


def forecast(table, n=0):
    view = View(table.campaign, COMPUTER.id, ship(table, n).side)
    return checked(view, ship(table, n), computers_order(view, ship(table, n)))


def phases_of(plan, effect):
    return sorted(phase for phase, declared in shots_foreseen(plan) if declared.shot.effect == effect)


def modes(plan):
    return {charge.mode for charge in plan.power.charges}


def test_every_house_rule_weapon_is_on_a_built_in_ship():
    mounts = [mount for name in DESIGNS for mount in design_named(Campaign({}), name).mounts]
    assert {mount.module for mount in mounts} >= set(get_args(Module))
    assert any(mount.quadrant and not mount.module for mount in mounts)
    assert any(mount.table for mount in mounts)


@pytest.mark.parametrize("computer", ["cadet", "captain", "admiral"])
def test_each_level_fights_to_the_end_a_phase_at_a_time(computer):
    table = duel(3, (computer, computer), ([LURKER, SCOUT], ["Cardassian Warden"]), starting_points=0, pace="two")
    assert {event.ship.name.split()[0] for event in table.events(FireDeclared)} == set(SEATS)
    assert table.winner is not None


@pytest.mark.parametrize("computer", ["captain", "admiral"])
def test_the_shield_that_will_face_the_enemy_is_full_and_nothing_aft_is_armed(computer):
    plan = forecast(facing([DREADNOUGHT], [DREADNOUGHT], 10, computer=computer))
    assert plan.power.shields[1] == 21
    assert {charge.tag for charge in plan.power.charges} >= {"T1", "T2", "T3", "T4"}
    assert plan.power.charge("B3") is None


def test_an_admiral_turns_a_dead_shield_away():
    table = harmed(facing(["Ferengi Privateer"], [CUTTER], 6), 0, tracks=(Track(system="shield-2", boxes=5, out=True),))
    assert forecast(table).poses[-1].course != 12


def test_an_admirals_ships_all_fire_at_the_enemy_with_no_shield():
    table = harmed(facing([CUTTER] * 2, [CUTTER] * 3, 9), 4, tracks=(Track(system="shield-2", boxes=1, out=True),))
    assert {forecast(table, n).order.fire[0].target for n in range(2)} == {ship(table, 4).id}


def test_weapons_are_set_as_their_rules_reward():
    assert "f" in modes(forecast(facing(["Vulcan Surveyor"], [CUTTER], 8)))
    assert "double" in modes(forecast(facing(["Klingon Harrier"], [CUTTER], 9)))
    assert "double" not in modes(forecast(facing(["Klingon Harrier"], [CUTTER], 20)))
    assert modes(forecast(facing(["Ferengi Privateer"], [CUTTER], 4))) == {"normal"}
    assert modes(forecast(facing(["Ferengi Privateer"], [DREADNOUGHT], 14))) == {"spread"}


def test_missiles_are_armed_early_and_kept_for_a_good_shot():
    plan = forecast(facing(["Andorian Lancer"], [CUTTER], 20))
    assert {"T1", "T2"} <= {charge.tag for charge in plan.power.charges}
    assert not any(declared.shot.mount.tag in ("T1", "T2") for _, declared in shots_foreseen(plan))


def test_a_cloak_covers_the_approach_and_drops_for_the_attack():
    assert forecast(facing([LURKER], [DREADNOUGHT], 18)).power.spent.cloak
    assert not forecast(facing([LURKER], [DREADNOUGHT], 3)).power.spent.cloak


def test_a_cloaked_ship_is_hunted_down():
    def hide(entry, ships):
        entry.set_order(ships[0], FasaOrder(plot="F", power={"preset": "cloak"}))

    table = fight_out(facing([DREADNOUGHT], [LURKER], 10, battle_turns=5), ("captain", hide))
    assert any(event.found for event in table.events(ArcSearched))
    assert table.events(FireDeclared)


def test_a_stronger_globe_alone_fires_torpedoes_first_and_closes_head_on():
    plan = forecast(facing([CRUISER], [CUTTER], 12))
    assert plan.poses[-1].at[1] >= 2
    assert plan.poses[-1].course == 12
    assert set(phases_of(plan, "edt")) == {1}
    assert set(phases_of(plan, "epb")) == {1, 2, 3}


def test_a_weaker_globe_alone_keeps_the_range_long_and_scans_for_weapons():
    plan = forecast(facing([SCOUT], [DREADNOUGHT], 14))
    assert plan.poses[-1].at[1] < 0
    assert plan.order.scan.question == "weapons"
    assert not plan.power.flipping.off


def test_in_company_the_smaller_globe_closes_with_torpedoes_and_the_larger_fires_beams():
    table = facing([CRUISER, SCOUT], [DREADNOUGHT], 12)
    cruiser, scout = forecast(table, 0), forecast(table, 1)
    power = {kind: sum(c.power for c in scout.power.charges if c.tag[0] == kind) for kind in "BT"}
    assert power["T"] > power["B"]
    assert scout.poses[-1].at[1] >= 2
    assert len(phases_of(cruiser, "epb")) >= 8


def test_the_smaller_globe_makes_emergency_heading_changes():
    table = facing([SCOUT, CRUISER], [DREADNOUGHT], 12, course=2, computer="captain")
    assert forecast(table).order.plot.startswith("<")


def test_a_ship_withdraws_when_it_is_hurt_and_hopelessly_outmatched_or_unarmed():
    assert not forecast(facing([CUTTER], [DREADNOUGHT] * 2, 9)).order.breaks_off
    assert forecast(harmed(facing([CUTTER], [DREADNOUGHT] * 2, 9), 0, damage=12)).order.breaks_off
    wrecked = ("B1", "inoperable"), ("B2", "inoperable")
    assert forecast(harmed(facing(["Ferengi Privateer"], [CUTTER], 9), 0, weapons=wrecked)).order.breaks_off


@pytest.mark.parametrize("computer", ["cadet", "captain", "admiral"])
def test_a_runner_makes_for_the_line(computer):
    table = facing([CUTTER], [CUTTER], 30, course=2, computer=computer, objective="Run the blockade")
    assert forecast(table).poses[-1].at[0] >= 3


def test_a_players_ship_keeps_its_standing_power():
    table = facing([CUTTER], [CUTTER], 9)
    table.do(AddPlayer(member=SEATS["Federation"], side="Federation", may_move=True))
    order = forecast(table).order
    assert order.power is None
    assert order.intent.ship == ship(table, 1).id


OBJECTIVE = """
[[objective]]
name = "Trial"
role = [
    {{ name = "Us", line = "Win.", hex_head_start = 2, head_starts = {{ {} = 7 }} }},
    {{ name = "Them", line = "Win.", hex_head_start = 2, goal = [{{ do = "attack", worth = 1 }}] }},
]
"""


def test_a_head_start_may_be_given_for_one_game():
    table = mustered(1, ([CUTTER], [CUTTER]), starting_points=0)
    with pytest.raises(Refusal, match=r"has `head_starts` for .*phasa"):
        table.do(Load(text=OBJECTIVE.format("phasa")))
    table.do(Load(text=OBJECTIVE.format("FASA")))
    table.do(StartBattle(battle_kind="refereed", objective="Trial"))
    assert list(score_of(table.campaign, table.battle).values()) == [7, 2]


@pytest.mark.parametrize("computer", ["cadet", "admiral"])
def test_whoever_takes_over_from_the_computer_starts_from_the_usual_preset(computer):
    table = facing([CUTTER], [CUTTER], 20, computer=computer)
    table.do(Resolve())
    power = table.campaign.get(Power, ship(table).id)
    assert power.spent.movement > 0
    assert power.ordered == PowerOrder(preset="attack")
