"""The Fleet Book's limits, its largest beam and its tenders."""

import pytest

from bot.messages.presenter import presenter_of
from rules.campaign.fleet.designs import design_named, read_designs
from rules.campaign.games import GAMES
from rules.core.files.decoding import decode, parse
from rules.fullthrust.design.limits import irregularities
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.design.test_ship_builder import read
from tests.rules.fullthrust.refits import book, damage, fight
from tests.table import Table, text


def file(*systems):
    return f'name = "Odd"\nedition = "fleet-book"\nmass = 100\nthrust = 2\nhull = 20\nsystems = {list(systems)}'


def design(*systems):
    return read_designs(parse(file(*systems)))[0]


@pytest.mark.parametrize(
    ("systems", "irregular"),
    [
        (["beam-1 (F)"], "Beam-1 covers F, where the book gives all 6"),
        (["beam-2 (FP F)"], "3 adjacent arcs or all 6"),
        (["beam-2 (FP FS A)"], "3 adjacent arcs or all 6"),
        (["beam-3 (FP FS)"], "gives adjacent arcs"),
        (["pulse torpedo (F A)"], "up to 3 adjacent arcs"),
        (["salvo rack (F)"], "3 adjacent arcs"),
        (["K-2 (FP FS)"], "up to 2 adjacent arcs"),
        (["salvo launcher"], "no magazine"),
        (["magazine (2)"], "1 magazine for 0 salvo launchers"),
        (["salvo launcher", "magazine (2)", "ER magazine (2)"], "2 magazines for 1 salvo launcher"),
    ],
)
def test_a_design_that_breaks_a_limit_is_named_a_house_design_on_import_and_on_its_sheet(systems, irregular):
    table = Table()
    reply = text(table.bring(file(*systems)))
    odd = design_named(table.campaign, "Odd")
    for said in (reply, presenter_of(odd).design_sheet(odd)):
        assert "house design" in said
        assert irregular in said.replace("\\", "")


def test_legal_designs_are_not(real_fleets):
    legal = design("beam-1", "beam-2 (AS A AP)", "beam-2 (all)", "torpedo (F FS)", "2 salvo launcher", "magazine (4)")
    assert not any(map(irregularities, [legal, *read_designs(parse(decode(real_fleets.read_bytes())))]))


def test_a_ship_builder_design_is_held_to_the_same_limits():
    broadside = read(weapons=[{"name": "beam", "class": 2, "leftArc": "FS", "numArcs": 2}])
    assert irregularities(broadside) == ["a Beam-2 covers FS AS, where the book gives 3 adjacent arcs or all 6"]
    assert irregularities(read(mass=20)) == ["its parts have mass 26, and the ship only 20"]
    assert irregularities(read(mass=300, hull={"points": 20, "rows": 3})) == [
        "its hull has 3 rows, where the book gives 4",
        "its hull of 20 is under a tenth of its mass",
    ]


@pytest.mark.parametrize(
    ("system", "mass"), [("Beam-5", 16), ("class 5 battery (FP F FS)", 24), ("tender bay (5)", 8), ("tender (10)", 15)]
)
def test_a_beam_5_and_a_tender_bay_cost_three_points_a_mass(system, mass):
    assert design(system).points - design().points == 3 * mass


def test_the_ship_builders_tender_bay_holds_its_capacity():
    tender = read({"name": "bay", "type": "tender", "capacity": 9})
    assert (tender.carries, tender.points - read().points, tender.notes) == (9, 3 * 14, ())


@pytest.mark.parametrize(("distance", "thrown"), [(12, 5), (13, 4), (60, 1), (61, 0)])
def test_a_beam_5_throws_five_dice_and_reaches_60(dice, distance, thrown):
    table = fight(hood(book("beam-5")), gorkon(book(), y=distance))
    dice("Hood A1", *[4] * thrown)
    table.play("Hood: fire at will", "Gorkon: hold fire")
    assert damage(table) == thrown


def test_a_tender_begins_a_battle_with_craft_attached_and_releases_them(dice):
    craft = (
        hood("mass = 10\nthrust = 6\nftl = false\nsystems = ['B']", x=n, name=name)
        for n, name in ((3, "Ark"), (6, "Bee"), (9, "Cob"))
    )
    table = fight(hood(book("tender bay (20)")), *craft, gorkon(book(), y=20))
    assert "mass 20 at most, and that would make 30" in table.fault("Hood: tow Ark; tow Bee; tow Cob")
    table.play("Hood: tow Ark; tow Bee; hold fire", "Gorkon: hold fire")
    assert "in a tow" in table.fault("Ark: fire at Gorkon")
    # Thrust 4, for a mass of 200 in 220.
    assert "has thrust 3" in table.fault("Hood: +4")
    table.play("Hood: +3; release Ark", "Gorkon: hold fire")
    table.play("Ark: +6", "Gorkon: hold fire")
    assert (table.flight("Ark"), table.flight("Bee"), table.flight("Hood")) == ((0, 12, 12, 9), *[(0, 6, 12, 3)] * 2)
    assert GAMES["full-thrust"].season.mobility(table.campaign, table.ship("Hood")).tows == 20
