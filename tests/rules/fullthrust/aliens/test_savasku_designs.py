import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.fleet.designs import read_designs
from rules.core.refusal import Refusal
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.design.toml_export import table_of
from rules.fullthrust.savasku.tabletop import ReportBiomass
from rules.fullthrust.ship import FullThrustShip
from tests.table import ALICE, BOB, Table

NODES = ["3 stingers", "pod launcher", "2 spicules", "2 cortex", "womb", "screen node"]
LIVING = {"name": "Probe", "edition": "fleet-book", "mass": 100, "power": 22, "hull": 30, "armour": 6, "systems": NODES}


def test_a_living_ship_is_priced_by_its_own_rules_and_is_written_as_it_was_read():
    (design,) = read_designs(LIVING)
    assert design.points == 100 + 2 * (22 + 30 + 6 + 10 + 10) + 18 + 9 + 6 + 8 + 9 + 15
    assert [each.load for each in FullThrustShip(id=1, design=design).core] == [5, 5, 6, 6]
    assert (design.crew_factors, read_designs(table_of(design))) == (0, [design])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"systems": ["beam-2"]}, "grows no Beam-2"),
        ({"power": 0, "thrust": 4}, "Stinger needs a Sa'Vasku ship"),
        ({"thrust": 2}, "buys its thrust"),
        ({"power": 1}, "cannot buy thrust 1"),
        ({"power": 40}, "mass 117"),
        ({"armour": [2, 2]}, "one layer"),
    ],
)
def test_its_construction_rules(change, cause):
    with pytest.raises(Refusal, match=cause):
        read_designs(LIVING | change)


def test_at_a_table_biomass_is_reported_and_a_repair_takes_one():
    table = Table()
    table.commission("Hood", "Sa'Vasku stalker", ALICE)
    table.commission("Gorkon", "Terran ranger", BOB)
    table.do(StartBattle(battle_kind="table"))
    table.do(ReportBiomass(ship="Hood", spent=6), ALICE)
    table.do(ReportBiomass(ship="Hood", spent=-2), ALICE)
    for state in ("out", "repaired"):
        table.do(ReportSystem(ship="Hood", system="Gen2", state=state), ALICE)
    assert table.ft_ship("Hood").consumed == 5
    for spent in (-6, table.ft_ship("Hood").hull_left):
        assert "not that much biomass" in table.refused(ReportBiomass(ship="Hood", spent=spent), ALICE)
