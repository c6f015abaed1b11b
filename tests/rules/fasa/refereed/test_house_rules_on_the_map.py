"""Each house rule, with its switch on and off."""

import pytest

from rules.battle.events import ShipFell
from rules.core.dice import rolls as dice_rolls
from rules.core.ships import State
from rules.fasa.choices.refereed.summary import situation_of
from rules.fasa.events import CoreBreached, DrainHit, PodsJettisoned, Struck
from tests.rules.fasa.arena import CRUISER, SCOUT, blows, needs, refusal
from tests.rules.fasa.refereed.battle import IDLE, duel, shots
from tests.table import events

BARE = "hold; arm none; shields 0"
SHIELDED = "hold; arm none; shields 20 20 20 0 0 0"


def rolling(monkeypatch, **faces):
    """By the die: d10=8."""
    monkeypatch.setattr(dice_rolls, "roll", lambda secret, stream, n, sides: faces.get(f"d{sides}", 1))


@pytest.mark.parametrize(
    ("switch", "weapon", "at", "on", "off"),
    [
        ("heavy_quadrant", "B3", (1, 3), False, True),  # 14 degrees to starboard: in arc f, outside the quadrant f/p
        ("heavy_quadrant", "B3", (-2, 2), True, True),
        ("heavy_disruptor", "B5", (3, 1), False, False),  # 60 degrees: the starboard arc
        ("heavy_disruptor", "B5", (4, 3), True, False),  # 49 degrees: in arc f, outside its quadrant
        ("heavy_phaser", "B4 f", (-3, 1), False, True),
    ],
)
def test_where_heavy_weapons_bear(switch, weapon, at, on, off):
    def fires(value):
        armed = weapon if value == "on" else weapon.split()[0]
        return bool(shots(duel(**{switch: value}).place("Gorkon", *at, 6).turn(f"hold; arm {armed}")))

    assert (fires("on"), fires("off")) == (on, off)


@pytest.mark.parametrize(
    ("switch", "armed", "condition", "on", "off"),
    [
        ("heavy_phaser", "B4", "first chance", [2], [1]),
        ("pulse_torpedo", "T4", "in phase 2", [], [2]),
        ("plasma_disruptor", "B6 spread", "first chance", [2], [1]),
        ("spiral_wave", "B7 double", "first chance", [1, 2], [1]),
        ("spiral_wave", "B7 double", "best chance", [1, 2], [1]),
        ("pulse_disruptor", "B8 double", "first chance", [1, 1], [1]),
    ],
)
def test_the_phases_in_which_a_weapon_fires(switch, armed, condition, on, off):
    def phases(value):
        entry = duel(**{switch: value}).turn(
            f"hold; arm {armed if value == 'on' else armed.split()[0]}; fire at Gorkon {condition}", SHIELDED
        )
        return [phase for phase, *_ in shots(entry)]

    assert (phases("on"), phases("off")) == (on, off)


@pytest.mark.parametrize(
    ("switch", "armed", "on", "off"),
    [
        ("plasma_disruptor", "B6 spread", [(2, 5), (1, 3), (3, 3)], [(2, 11)]),
        ("disruptor_missile", "T2 spread", [(2, 4), (1, 3), (3, 3)], [(2, 10)]),
        ("plasma_missile", "T3", [(2, 14), (1, 5), (3, 5)], [(2, 24)]),
        ("pulse_torpedo", "T4 spread", [(2, 8)] * 3, [(2, 24)]),
    ],
)
def test_how_a_hit_spreads(switch, armed, on, off):
    assert blows(duel().turn(f"hold; arm {armed}", SHIELDED)) == on
    assert blows(duel(**{switch: "off"}).turn(f"hold; arm {armed.split()[0]}", SHIELDED)) == off


def test_a_missile_that_is_not_fired_stays_armed_for_nothing():
    table = duel()
    table.turn("hold; arm T3; hold fire")
    assert shots(table.turn("hold; arm none")) == [(1, "T3", 6, 2)]


def test_a_double_charge_rests_its_weapon_for_a_turn_and_then_stands_again():
    table = duel()
    turns = [table.turn(line, SHIELDED) for line in ("hold; arm B8 double", "hold; shields 1", "hold")]
    assert [len(shots(entry)) for entry in turns] == [2, 0, 2]


@pytest.mark.parametrize(("value", "damage"), [("on", 2 * 20), ("off", 0)])
def test_armed_plasma_that_is_hit_feeds_back(value, damage):
    table = duel(plasma_feedback=value, targeting="campaign_perk", crew_campaign="on")
    table.set("Hood", perks="target-selection")
    table.turn("hold; arm B1; fire at Gorkon aim P1", "hold; shields 0; arm P1; hold fire")
    assert table.damage() == damage


@pytest.mark.parametrize(("course", "place"), [(6, "sensors"), (12, "superstructure")])
def test_a_called_shot_needs_a_side_that_lies_open_to_its_system(monkeypatch, course, place):
    rolling(monkeypatch, d10=6, d100=45)
    entry = duel(targeting="efficiency").place("Gorkon", 0, 6, course).turn("hold; arm B1; fire at Gorkon aim sensors")
    assert [harm.what for struck in events(entry, Struck) for harm in struck.harm] == [place]


@pytest.mark.parametrize(("value", "need"), [("on", 9), ("off", 8)])
def test_the_gunnery_perk_counts(value, need):
    table = duel(crew_campaign=value)
    table.set("Hood", perks="gunnery")
    assert needs(table.turn("hold; arm B1")) == [need]


@pytest.mark.parametrize(("refresh", "left"), [("turn", 0), ("phase", 2)])
def test_shields_refill_as_the_option_says(refresh, left):
    table = duel(shield_refresh=refresh, pace="two")
    table.turn("hold; arm B1, T1; fire B1 at Gorkon; fire T1 at Gorkon in phase 2", "hold; arm none; shields 12")
    table.turn(None, None)
    assert table.shields()[1] == left


def test_edts_land_before_beams_and_plasma_lingers():
    entry = duel("Globe").turn("hold; arm B1a 1, T1 5; fire at Gorkon first chance", "hold; arm none; shields 6")
    assert [each.points for each in events(entry, DrainHit)] == [5]
    assert [(each.points, each.shield) for each in events(entry, Struck)] == [(4, 1), (3, 0), (1, 0)]


def test_an_epb_reaches_as_far_as_its_power():
    table = duel("Globe").place("Gorkon", 0, 9, 6)
    assert [tag for _, tag, *_ in shots(table.turn("hold; arm B1a 1, B1b 2"))] == ["B1b"]


@pytest.mark.parametrize(
    ("order", "stopped"), [("", 9), ("; flip to 5", 9), ("; flip to 4", 4), ("; no flip", 0), ("; flip split 5 7 5", 7)]
)
def test_a_globe_flips_by_its_standing_order(order, stopped):
    """It faces away from Hood, with its shields forward. The order is given a turn before the shot."""
    table = duel(gorkon="Globe").place("Gorkon", 0, 6, 12)
    table.turn(IDLE, f"hold; arm none; shields 4 9 4 0 0 0{order}")
    assert f"its rear shield at {stopped}." in situation_of(table.view("Gorkon"), table.ship("Gorkon"))
    entry = table.turn("hold; arm B1; fire at Gorkon in phase 2", "hold")
    assert [(each.side, each.shield) for each in events(entry, Struck)] == [(5, stopped)]


def test_without_the_kinshaya_rule_a_globe_has_no_flips_and_no_armour():
    table = duel(gorkon="Globe", kinshaya="off")
    assert "`kinshaya` is off" in refusal(table.write, "flip to 5", "Gorkon")
    table.turn("hold; arm B1", BARE)
    assert table.damage() == 10


@pytest.mark.parametrize(("design", "warp", "damage"), [(SCOUT, 0, 0), (CRUISER, 3, 3)])
def test_an_emergency_heading_change_is_free_of_points_but_not_of_stress(design, warp, damage):
    """With 3 movement points, charts B and C cost nothing, and K and M cost 3."""
    table = duel(design)
    table.turn("F1 ES / F1 / F1; hold fire")
    assert table.pose() == ((2, 2), 2)
    repaired = bool(warp)
    assert (table.fasa_ship("Hood").warp_lost, table.damage("Hood")) == (warp - repaired, damage)


def test_an_emergency_heading_change_spoils_that_phases_aim():
    assert needs(duel().turn("EP; arm B1; fire at Gorkon first chance", SHIELDED))[0] == 8 - 1


def test_an_umpires_stress_chart_replaces_ours():
    table = duel()
    table.load(stress={"H": [7]})
    table.turn("ES; hold fire")
    assert table.damage("Hood") == 7


def _failing_warp(monkeypatch, design, order="", d100=46, **options):
    """Gorkon has half its warp power, and loses more to a called shot."""
    table = duel(gorkon=design, targeting="campaign_perk", crew_campaign="on", **options).place("Gorkon", 0, 2, 12)
    table.set("Hood", perks="target-selection")
    table.set("Gorkon", warp=table.fasa_ship().design.warp // 2, armour=0)
    rolling(monkeypatch, d10=8, d100=d100)
    return table, table.turn("hold; arm B1 2; shields 0; fire at Gorkon aim warp", BARE + order)


def test_a_cruiser_jettisons_its_pods_when_its_warp_field_fails(monkeypatch):
    table, entry = _failing_warp(monkeypatch, CRUISER)
    assert [each.warp for each in events(entry, PodsJettisoned)] == [(26 - 2) // 2]
    assert (table.fasa_ship().warp, table.ship("Gorkon").active) == (12, True)


@pytest.mark.parametrize(("design", "order", "blast"), [(SCOUT, "", 11 // 2), (CRUISER, "; keep pods", 26 // 2)])
def test_with_no_pods_to_drop_the_core_breaches_and_the_blast_strikes_neighbours(monkeypatch, design, order, blast):
    _, entry = _failing_warp(monkeypatch, design, order)
    assert [(each.ship.name, each.state) for each in events(entry, ShipFell)] == [("Gorkon", State.EXPLODED)]
    assert blows(entry)[-1] == (2, blast)


@pytest.mark.parametrize("change", [{"d100": 45}, {"kinshaya": "off"}])
def test_a_good_crew_or_the_switch_saves_the_core(monkeypatch, change):
    table, entry = _failing_warp(monkeypatch, SCOUT, **change)
    assert table.battle.open
    assert not events(entry, CoreBreached)
