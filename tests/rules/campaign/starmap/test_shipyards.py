import pytest

from rules import engine
from rules.campaign.fleet.assignments import Assign
from rules.campaign.fleet.ships import Commission, OrderShip, RenameShip, Scrap
from rules.campaign.starmap.ai.orders import CancelOrders
from rules.campaign.starmap.shipyards import Build
from rules.campaign.umpire.commands import CreateOfficer, SetOption
from rules.core.ships import fleet
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.ship import FullThrustShip
from rules.officers.officer import BridgePost, reserve
from tests.rules.campaign.starmap.sector import facing, sector
from tests.table import ALICE, BOB, text


def rich():
    """Three weeks of Earth's 3 points have paid 90 supply."""
    table = sector()
    table.turn(3)
    return table


def damage_seen(table, member):
    return engine.view(table.campaign, member.id).get(FullThrustShip, table.ship("Hood").id).damage


def test_systems_pay_before_the_moves_in_points_tenfold_supply_and_recruits():
    table = sector(recruits="per-planet")
    table.move("Hood", "Beta")
    paid = []
    for _ in range(5):
        table.turn()
        paid.append((table.side("Federation").victory_points, table.holdings().supply))
    assert paid == [(3, 30), (7, 70), (13, 130), (19, 190), (25, 250)]
    assert len(reserve(table.campaign, table.side("Federation").id)) == 1 + 2 + 3 + 3 + 3


def test_a_damaged_ship_at_its_yard_docks_unasked_at_5_supply_a_box():
    table = sector()
    table.set("Hood", damage=8)
    table.turn()
    assert (table.ft_ship("Hood").damage, table.holdings().supply) == (2, 0)
    table.turn()
    assert (table.ft_ship("Hood").damage, table.holdings().supply) == (0, 20)


@pytest.mark.parametrize(
    "hindrance",
    [
        lambda table: table.place(Gorkon="Alpha"),
        lambda table: table.move("Hood", "Mid"),
        lambda table: table.order("Hood", "ready"),
        lambda table: table.place(Hood="Romulus"),
    ],
    ids=["enemy a lane away", "a route", "ordered ready", "a yard that it does not hold"],
)
def test_it_does_not_dock_unasked_with(hindrance):
    table = sector()
    table.set("Hood", damage=3)
    hindrance(table)
    table.turn()
    assert table.ft_ship("Hood").damage == 3


def test_docking_holds_a_route_for_a_week_and_a_new_route_calls_it_off():
    table = sector()
    table.set("Hood", damage=12)
    table.move("Hood", "Mid")
    assert "Any route waits a week" in table.order("Hood", "repair")
    table.turn()
    assert (table.at("Hood"), table.ft_ship("Hood").damage) == ("Earth", 6)
    table.order("Hood", "repair")
    table.move("Hood", "Mid")
    table.turn()
    assert (table.at("Hood"), table.ft_ship("Hood").damage) == ("Alpha", 6)


def test_docking_is_refused_without_hull_damage_or_a_yard():
    table, dock = sector(), OrderShip(ship="Hood", order="repair")
    assert "no hull damage" in table.refused(dock, ALICE)
    table.set("Hood", damage=1)
    table.place(Hood="Mid")
    assert "only at a yard of its own side, and Hood is at Mid" in table.refused(dock, ALICE)


def test_a_crew_mend_systems_anywhere_but_not_the_hull(ones):
    table = facing()
    table.turn()
    table.hit("Hood", 5)
    table.do(ReportSystem(ship="Hood", system="FTL", state="out"))
    table.end("Klingon")
    assert table.ft_ship("Hood").lost
    table.turn()
    assert (table.ft_ship("Hood").lost, table.ft_ship("Hood").damage) == ((), 5)


def test_hull_repairs_are_hidden_from_other_sides_until_the_ship_next_fights():
    table = sector()
    table.set("Hood", damage=8)
    table.turn(2)
    assert (damage_seen(table, ALICE), damage_seen(table, BOB)) == (0, 8)
    table.place(Gorkon="Earth")
    table.turn()
    assert damage_seen(table, BOB) == 0


def test_a_ship_trains_only_when_ordered_for_2_points_even_under_way():
    table = sector()
    table.move("Hood", "Mid")
    table.order("Hood", "train")
    table.turn()
    assert (table.ship("Hood").pool, table.ship("Gorkon").pool, table.location("Hood").order) == (2, 0, None)


def test_a_keel_costs_its_points_and_is_launched_at_its_yard_with_a_crew_from_the_reserve():
    table = rich()
    table.do(SetOption(name="recruits", value="1"))
    table.do(CreateOfficer(side="Federation", name="Scott", field="engineer", points=30))
    officers = len(reserve(table.campaign, table.side("Federation").id))
    table.do(Build(design="Frigate", name="Arrow"), ALICE)
    assert (table.holdings().supply, len(fleet(table.campaign))) == (90 - 65, 2)
    table.turn()
    assert (table.at("Arrow"), table.ship("Arrow").owner, table.ship("Arrow").pool) == ("Earth", ALICE.id, 0)
    assert table.officer("Arrow/engineer").name == "Scott"
    assert not any(BridgePost.CAPTAIN in officer.posts for officer in table.crew("Arrow"))
    assert len(table.crew("Arrow")) + len(reserve(table.campaign, table.side("Federation").id)) == officers + 1


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (Build(design="Destroyer"), "costs 92 supply, and your side has 90"),
        (Build(design="Scout", yard="Mid"), "no yard at Mid. It can build at Earth"),
        (Build(design="Scout", name="Gorkon"), "is taken"),
        (Build(design="Kafer Picket"), "build Full Thrust ships"),
        (Build(design="Border Cutter"), "build Full Thrust ships"),
    ],
)
def test_a_keel_is_refused(build, words):
    assert words in rich().refused(build, ALICE)


def test_a_cancelled_keel_is_refunded_and_the_enemy_cannot_find_it():
    table = rich()
    table.do(Build(design="Frigate", name="Arrow"), ALICE)
    assert "no ship called" in table.refused(CancelOrders(ship="Arrow"), BOB)
    table.do(CancelOrders(ship="arr"), ALICE)
    assert (table.holdings().supply, table.holdings().builds) == (90, ())


def test_a_keel_whose_name_was_taken_meanwhile_gets_a_number():
    table = rich()
    table.do(Build(design="Scout", name="Arrow"), ALICE)
    table.do(RenameShip(ship="Gorkon", name="Arrow"), BOB)
    table.turn()
    assert "Arrow 2 (Scout) is launched at Earth." in table.dispatch()


def test_a_keel_waits_for_a_battle_at_its_yard_and_is_refunded_if_the_yard_falls():
    table = sector()
    table.place(Gorkon="Earth")
    table.turn()
    table.do(Build(design="Scout", name="Arrow"), ALICE)
    table.turn()
    assert (table.holdings().supply, len(table.holdings().builds)) == (30 - 28 + 6, 1), "6 in aid"
    table.end("Klingon")
    table.turn()
    assert (table.holdings().supply, table.holdings().builds, len(fleet(table.campaign))) == (30 + 6 + 18, (), 2)
    assert "holds no yard" in table.refused(Build(design="Scout"), ALICE)


def test_a_player_commissions_within_the_allowance_and_only_in_the_first_week():
    table = sector(fleet_points=238 + 92)
    assert "92 of its allowance left" in table.refused(Commission(design="Light cruiser", name="Ajax"), ALICE)
    table.commission("Ajax", "Frigate")
    assert table.at("Ajax") == "Earth"
    table.turn()
    assert "`/fleet build`" in table.refused(Commission(design="Courier", name="Mail"), ALICE)


def test_a_vacancy_is_filled_from_the_reserve_as_the_week_turns():
    table = sector()
    table.do(Assign(officer="Hood/engineer"), ALICE)
    table.do(CreateOfficer(side="Federation", name="Scott", field="engineer", points=30))
    table.turn()
    assert table.officer("Hood/engineer").name == "Scott"
    assert "Hood takes on Ensign Scott" in text(table.last_turn)


def test_scrapping_refunds_the_allowance_in_the_first_week_and_later_asks_since_it_gives_nothing():
    table = sector()
    assert "238 points are refunded" in text(table.fork().do(Scrap(ship="Hood"), ALICE))
    table.turn()
    assert "gives no supply" in table.refused(Scrap(ship="Hood"), ALICE)
    crew = table.crew("Hood")
    assert "there is no refund" in text(table.do(Scrap(ship="Hood", for_nothing=True), ALICE))
    assert [table.now_is(officer).ship for officer in crew] == [None] * 4
    assert table.holdings().supply == 30
