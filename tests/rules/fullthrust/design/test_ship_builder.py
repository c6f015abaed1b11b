import json

import pytest

from rules.campaign.fleet.designs import read_designs
from rules.core.files.decoding import decode
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import DrawThreshold
from rules.fullthrust.events import ThresholdRolled
from tests.table import BOB, Table, duel, events, text

DRIVES = [{"name": "drive", "thrust": 4, "advanced": False}, {"name": "ftl"}]


def ship(*systems, **more):
    hull = {"points": 20, "rows": 4, "stealth": "0", "streamlining": "none"}
    return {"name": "Probe", "class": "Cruiser", "mass": 100, "hull": hull, "systems": [*DRIVES, *systems], **more}


def read(*systems, **more):
    return read_designs(ship(*systems, **more))[0]


def extra_points(*systems, **more):
    return read(*systems, **more).points - read().points


def test_each_of_28_real_ships_has_the_hull_armour_thrust_and_points_that_its_file_states(real_fleets):
    table = Table()
    reply = text(table.bring(decode(real_fleets.read_bytes())))
    stated = [each for fleet in json.loads(real_fleets.read_bytes()) for each in fleet["ships"]]
    assert (len(stated), "unknown" in reply) == (28, False)
    for each in stated:
        table.commission(each["name"], each["name"], by=BOB)
        ft_ship = table.ft_ship(each["name"])
        thrust = next(system["thrust"] for system in each["systems"] if system["name"] == "drive")
        expected = (each["hull"]["points"], sum(map(sum, each["armour"])), thrust, each["points"])
        assert (ft_ship.hull_left, ft_ship.armour_left, ft_ship.thrust, table.ship(each["name"]).points) == expected
        assert len(ft_ship.working()) == len(each["systems"] + each["weapons"] + each["ordnance"])
        assert read_designs({key: each[key] for key in each if key != "points"})[0].points == each["points"]


def test_a_file_may_hold_a_ship_a_fleet_or_a_list_of_fleets():
    fleet = {"name": "First", "ships": [ship(), ship(name="Other")]}
    assert [len(read_designs(document)) for document in (ship(), fleet, [fleet, fleet])] == [1, 2, 4]


def test_a_ship_with_no_points_is_priced_by_the_fleet_book():
    assert read().points == 100 + 2 * (20 + 20 + 10)


@pytest.mark.parametrize(("screens", "level"), [([{}], 1), ([{}, {}], 2), ([{"level": 2}], 2)])
def test_screen_level_is_the_sum_of_the_entries_with_one_for_a_missing_level(screens, level):
    document = ship(*({"name": "screen", **screen} for screen in screens))
    assert duel("Probe", designs=json.dumps(document)).ft_ship("Hood").screens == level


@pytest.mark.parametrize(("more", "mass"), [({}, 6), ({"modifier": "er"}, 9)])
def test_a_magazine_of_three_holds_salvoes_of_two_mass_or_three_for_extended_range(more, mass):
    assert extra_points({"name": "magazine", "capacity": 3, **more}) == 3 * mass


@pytest.mark.parametrize(("type", "mass"), [("cargo", 9), ("passenger", 3), ("troop", 3), ("boat", 14)])
def test_a_bay_of_nine_takes_mass_by_what_it_carries_and_costs_nothing(type, mass):
    bay = {"name": "bay", "capacity": 9, "type": type}
    assert (read(bay).systems[0].load, extra_points(bay)) == (mass, 0)


def test_a_hangar_costs_27_and_a_standard_group_18_more_and_may_be_empty():
    hangar = {"name": "hangar", "id": "h1", "critRules": False}
    group = {"type": "standard", "hangar": "h1", "name": "Blue"}
    assert (extra_points(hangar), extra_points(hangar, fighters=[group])) == (27, 45)
    assert [read(hangar, fighters=groups).systems[0].fighters for groups in ([], [group])] == [None, "standard"]


@pytest.mark.parametrize(
    ("weapon", "arcs"),
    [
        ({"name": "beam", "class": 2, "leftArc": "FP", "numArcs": 3}, "FP F FS"),
        ({"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}, "AP FP F"),
        ({"name": "beam", "class": 2, "leftArc": "F", "numArcs": 3}, "F FS AS"),
        ({"name": "beam", "class": 3, "leftArc": "FP", "numArcs": 2}, "FP F"),
        ({"name": "beam", "class": 1, "leftArc": "AS", "numArcs": 6}, "AP FP F FS AS A"),
        ({"name": "submunition", "leftArc": "FP", "numArcs": 3}, "FP F FS"),
        ({"name": "mkp", "arc": "FS"}, "FS"),
    ],
)
def test_arcs_count_clockwise_from_the_left_one(weapon, arcs):
    assert " ".join(read(weapons=[weapon]).systems[0].arcs) == arcs


@pytest.mark.parametrize("name", ["salvo", "missile", "rocketPod"])
def test_ordnance_covers_the_three_forward_arcs_unless_it_says_otherwise(name):
    assert read(ordnance=[{"name": name}]).systems[0].arcs == ("FP", "F", "FS")


def test_the_heavy_missile_and_the_emp_beam_are_not_taken_for_our_missiles():
    built = read(weapons=[{"name": "emp", "class": 1}, {"name": "pds"}], ordnance=[{"name": "missile"}])
    assert built.systems[0].type == "emp-1"
    assert "heavy-missile" in [system.type for system in built.systems]
    assert "PDAF" in [system.symbol for system in built.systems]


def test_a_merchant_has_no_free_firecon_and_a_crew_factor_for_each_fifty_mass():
    built = read(civilian=True)
    assert ([system.tag for system in built.systems], built.crew_factors) == (["Drive", "FTL"], 2)


def test_what_the_bot_does_not_play_is_named():
    built = read(armour=[[3, 1], [2, 0]], orientation="beta", flawed=True)
    assert (built.armour, len(built.notes)) == (6, 1)


def test_an_unknown_system_is_kept_named_in_the_reply_and_rolled_at_thresholds(ones):
    document = json.dumps(ship(weapons=[{"name": "railgun", "class": 3, "leftArc": "F", "numArcs": 1}]))
    assert "unknown system railgun class 3" in text(Table().bring(document))
    table = duel("Probe", designs=document, thresholds="dice", points={"captain": 0})
    (check,) = events(table.do(DrawThreshold(ship="Hood", check=1, dice="6")), ThresholdRolled)
    assert len(check.dice) == 3
    assert [table.ft_ship("Hood").system(tag).name for tag in table.ft_ship("Hood").lost] == ["railgun class 3"]


def test_letter_case_quoted_numbers_and_drawing_keys_change_nothing():
    clean = ship({"name": "fireControl"}, weapons=[{"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}])
    typed = ship({"NAME": "FIRECONTROL", "x": 1}, mass="100", layout={})
    typed["Weapons"] = [{"Name": "Beam", "CLASS": "2", "leftarc": "ap", "NumArcs": "3"}]
    assert read_designs(typed) == read_designs(clean)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (ship(hull={"rows": 4}), "hull points is missing"),
        (ship(mass=-5), "mass should be greater"),
        (ship(weapons=[{"name": "beam", "leftArc": "up"}]), "weapons 1 left_arc"),
        (ship(name="") | {"class": ""}, "has no `name`"),
        ({"name": "First", "ships": []}, "holds 0 designs"),
        ({"name": "First", "ships": 3}, "should be a list"),
        ({"colour": "red"}, "holds no designs"),
    ],
)
def test_a_bad_file_is_refused_with_the_place_of_its_fault(document, cause):
    with pytest.raises(Refusal, match=cause):
        read_designs(document)


def test_armour_from_an_earlier_save_is_plain_boxes():
    assert (read(armour=[2]).armour, read(armour=[2]).notes, read(armour=[3, [1, 0]]).armour) == (2, (), 4)


def test_a_bay_with_its_own_ratio_has_that_mass():
    assert read({"name": "bay", "type": "cargo", "capacity": 20, "ratio": 0.25}).systems[0].load == 5


@pytest.mark.parametrize("name", ["magazine", "mineLayer"])
def test_a_store_with_no_capacity_holds_two(name):
    assert read({"name": name}).systems[0].load == 2


@pytest.mark.parametrize(
    ("part", "types", "note"),
    [
        ({"name": "adfc", "area": True}, ["adfc"], "area adfc"),
        ({"name": "torpedoPulse", "modifier": "variable"}, ["pulse-torpedo"], "variable torpedoPulse"),
    ],
)
def test_a_variant_plays_as_the_plain_system_and_is_named(part, types, note):
    built = read(part)
    assert [system.type for system in built.systems] == [*types, "drive", "ftl"]
    assert built.notes[0].startswith(f"{note}, played as")


@pytest.mark.parametrize(("facing", "arcs"), [({}, "FP F FS"), ({"facingArc": "FS"}, "FS AS A")])
def test_a_weapon_in_a_turret_covers_the_turrets_arcs(facing, arcs):
    turret = {"name": "turret", "leftArc": "FP", "numArcs": 3, "weapons": ["in"], **facing}
    beams = [{"name": "beam", "class": 3, "leftArc": "F", "numArcs": 1, "id": id} for id in ("in", "out")]
    built = read(turret, weapons=beams)
    assert [" ".join(system.arcs) for system in built.systems[:2]] == [arcs, "F"]
    assert ([system.turret for system in built.systems[:2]], built.notes) == ([1, 0], ())


def test_every_key_that_is_not_played_is_named():
    parts = [{"name": "hangar", "id": "h", "critRules": True}, {"name": "pds", "level": 2}]
    built = read(*parts, fighters=[{"type": "standard", "hangar": "h", "skill": "ace"}], invaders=[{}], extras=[])
    assert built.notes[:2] == (
        "ace fighters, played as an ordinary group unless the option `aces` is on",
        "not played: “invaders”, “hangar critRules” and “pds level”",
    )


def test_the_reply_says_when_a_ship_cannot_use_its_weapons():
    document = ship(weapons=[{"name": "beam", "class": 2}], ordnance=[{"name": "salvoLauncher"}])
    reply = text(Table().bring(json.dumps(document)))
    assert "no fire control" in reply
    assert "no magazine" in reply
