"""Designs are written as Ship Builder JSON and as TOML, and read back the same."""

import json

import pytest
import tomli_w

from rules.campaign.fleet.designs import read_designs
from rules.campaign.games import GAMES
from rules.core.files.decoding import decode, parse
from rules.core.refusal import Refusal
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.systems import Edition, catalogue
from rules.fullthrust.design.toml_export import table_of
from tests.rules.fullthrust.design.test_house_designs import design, file
from tests.rules.fullthrust.design.test_ship_builder import read, ship

BUILT_IN = GAMES["full-thrust"].every_design()


def again(original):
    return read_designs(parse(json.dumps(builder_ship(original))))[0]


def test_the_sample_fleets_are_written_from_their_rows_as_their_files_have_them(real_fleets):
    def parts(written, name):
        facts = ("name", "class", "leftArc", "numArcs", "capacity", "thrust", "type")
        plain = (part | {"leftArc": "F"} if part.get("numArcs") == 6 else part for part in written[name])
        return sorted(str([part.get(fact) for fact in facts]) for part in plain)

    for stated in (each for fleet in parse(decode(real_fleets.read_bytes())) for each in fleet["ships"]):
        (original,) = read_designs(stated)
        written = builder_ship(original)
        assert (original.builder_file, again(original)) == ("", original)
        assert all(written[name] == stated[name] for name in ("name", "class", "mass", "points", "hull"))
        assert all(
            parts(written, name) == parts(stated, name) for name in ("systems", "weapons", "ordnance", "fighters")
        )


def test_the_built_in_fleet_book_designs_read_back_the_same():
    designs = [each for each in BUILT_IN if each.edition is Edition.FLEET_BOOK and "Terran" in each.name]
    designs += [*GAMES["full-thrust"].peoples()["kravak"], *GAMES["full-thrust"].peoples()["phalon"]]
    assert [again(each) for each in designs] == designs


@pytest.mark.parametrize("type", [type for type, spec in catalogue().items() if spec.builder])
def test_each_row_that_names_a_part_reads_back_as_itself(type):
    part = {"capacity": 2} if catalogue()[type].load else {}
    original = read(catalogue()[type].builder[0] | part | {"id": "x"})
    if original.systems[0].arcs and catalogue()[type].builder[0]["name"] == "submunition":
        original = read(weapons=[catalogue()[type].builder[0] | {"leftArc": "FP", "numArcs": 3}])
    assert type in {system.type for system in original.systems}
    assert again(original.replace(builder_file="")).systems == original.systems


def test_magazines_hangars_bays_and_tugs_are_written_in_the_builders_terms():
    systems = "2 salvo launcher", "2 magazine (2)", "fighter bay (long-range)", "tender bay (5)", "hold (4)"
    (original,) = read_designs(parse(file(*systems) + "\ntows = 10\narmour = [2, 5]\nmerchant = true"))
    written = builder_ship(original)
    named = {
        name: [p for p in written["systems"] if p["name"] == name] for name in ("magazine", "hangar", "bay", "ftl")
    }
    assert [part["magazine"] for part in written["ordnance"]] == [part["id"] for part in named["magazine"]]
    assert [(g["type"], g["mods"], g["hangar"]) for g in written["fighters"]] == [
        ("standard", ["longRange"], named["hangar"][0]["id"])
    ]
    assert [(part["type"], part["capacity"]) for part in named["bay"]] == [("cargo", 4), ("tender", 5)]
    assert (named["ftl"][0]["transferMass"], written["armour"], written["civilian"]) == (10, [[5, 0], [2, 0]], True)
    assert again(original).replace(notes=(), builder_file="") == original


def test_what_is_not_played_is_named_and_survives():
    stated = ship({"name": "hyperCoil", "turns": 3}, hull={"points": 20, "rows": 4, "stealth": "1"}, flawed=True)
    (original,) = read_designs(stated | {"silhouette": "<symbol/>"})
    assert original.unknown_systems == ["hyperCoil"]
    assert (builder_ship(original), again(original)) == (stated, original)
    assert builder_ship(original.replace(name="Probe (2)"))["name"] == "Probe (2)"


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        ("beam-5", "it has no Beam-5"),
        ("Gizmo", "it has no Gizmo"),
        ("beam-3 (F A)", "only adjacent arcs"),
        ("submunition", "covers 3 arcs"),
        ("magazine (1)", "holds 2 or more"),
        ("fighter bay (multimode)", "no multimode fighters"),
    ],
)
def test_what_the_builder_cannot_hold_is_refused_with_the_cause(system, cause):
    with pytest.raises(Refusal, match=cause):
        builder_ship(design(system))


def test_a_second_edition_design_is_refused():
    with pytest.raises(Refusal, match="only Fleet Book"):
        builder_ship(BUILT_IN[0])


def test_designs_are_written_as_toml():
    designs = [
        *BUILT_IN,
        design("2 Gizmo (mass 1, points 4, weapon)", "fighter bay (empty)", "beam-3", "beam-3 (FS)", "beam-3"),
        read({"name": "coil"}),
    ]
    assert read_designs(parse(tomli_w.dumps({"design": list(map(table_of, designs))}))) == designs
    assert table_of(BUILT_IN[3]) == {
        "name": "Frigate",
        "edition": "second",
        "mass": 10,
        "thrust": 6,
        "systems": ["B battery (P F S)", "C battery (P F S)", "2 PDAF"],
    }
