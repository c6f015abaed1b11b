"""Files that were written before their systems were played, and designs that were stored then."""

import pytest

from bot.games.fullthrust.ship_sheet import full_thrust_sheet
from rules.campaign.fleet.designs import ImportDesigns
from rules.core.files.decoding import parse
from rules.core.ships import CampaignDesign
from rules.core.state import Campaign
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.systems import UNKNOWN, System, numbered
from rules.fullthrust.design.toml_export import table_of
from rules.fullthrust.design.toml_import import read_design
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import book, built, fight, second
from tests.table import ALICE, BOB, UMPIRE, Table, text

K_GUN = {"name": "kgun", "class": 3, "leftArc": "F", "numArcs": 1}
FILE = built(points=400, weapons=[K_GUN], systems=[{"name": "fireControl"}], armour=[[2, 0], [3, 0]])


def design(written):
    return read_design(parse(f'name = "Own"\n{written}'), "Own")


@pytest.mark.parametrize("edition", [second, book])
def test_a_later_system_with_its_authors_price_is_played_at_that_price(edition):
    cloaked = design(edition("Cloaking device (mass 4, points 30)"))
    assert (cloaked.unknown_systems, cloaked.points) == ([], design(edition()).points + 30)
    assert "author's mass and points" in irregularities(cloaked)[0]
    assert read_design(table_of(cloaked), "") == cloaked


def test_a_second_edition_cloak_has_the_official_price_and_works():
    plain, cloaked = (design(f"mass = 36\nthrust = 4\nsystems = {fitted}") for fitted in ([], ["cloaking field"]))
    assert cloaked.points - plain.points == 72
    table = fight(hood(second("Cloaking field (mass 4, points 30)")), gorkon(second("B")))
    table.play("Hood: cloak 2")
    assert table.position("Hood").hidden_by


@pytest.mark.parametrize(
    ("written", "arcs", "points"), [("Phaser-2 (weapon)", 3, 14), ("K-3 (FS, weapon, mass 1, points 7)", 1, 7)]
)
def test_a_later_weapon_written_as_an_unknown_one_is_armed(written, arcs, points):
    armed = design(book(written))
    assert (len(armed.systems[0].arcs), armed.points - design(book()).points) == (arcs, points)


@pytest.fixture
def table():
    """Alice's design is as an earlier release stored it, and both sides have a ship of it."""
    table = Table()
    table.do(ImportDesigns(text=FILE), ALICE)
    (stored,) = table.campaign.all(CampaignDesign)
    systems = numbered([System(type=UNKNOWN, name="kgun class 3", armed=True), System.of("fire-control")])
    old = stored.replace(design=stored.design.replace(systems=systems, layers=(), notes=(), builder_file=""))
    table.campaign = Campaign.of(old if record == stored else record for record in table.campaign.records())
    table.commission("Hood", "NAME")
    table.commission("Gorkon", "NAME", BOB)
    return table


@pytest.mark.parametrize(("by", "armed"), [(ALICE, ["Hood"]), (UMPIRE, ["Hood", "Gorkon"])])
def test_importing_it_again_arms_the_importers_ships_and_keeps_their_damage(table, by, armed):
    assert "/ship import again" in full_thrust_sheet(table.ft_ship("Hood"))
    table.set("Hood", damage=7)
    assert "now works" in text(table.do(ImportDesigns(text=FILE), by))
    assert [name for name in ("Hood", "Gorkon") if not table.ft_ship(name).design.unknown_systems] == armed
    assert (table.ft_ship("Hood").damage, table.ft_ship("Hood").layers_left) == (7, (3, 2))
    assert "import again" not in full_thrust_sheet(table.ft_ship("Hood"))


def test_no_ship_changes_in_a_battle_or_for_another_price(table):
    table.do(ImportDesigns(text=FILE.replace("400", "401")), ALICE)
    table.fight()
    table.do(ImportDesigns(text=FILE), ALICE)
    assert table.ft_ship("Hood").design.unknown_systems == ["kgun class 3"]
