from math import dist

import pytest

from rules.battle.objectives.events import ObjectiveSet
from rules.battle.objectives.scoresheet import sheet_of
from rules.campaign.files.load import Load
from rules.campaign.starmap.battlefield.terrain import bodies_of
from rules.campaign.starmap.map import StarSystem
from rules.campaign.starmap.setup.map_file import read_map
from rules.campaign.starmap.shipyards import Build
from rules.core.refusal import Refusal
from rules.core.ships import fleet
from rules.fullthrust.table.positions import BattleTable, Position
from tests import season
from tests.rules.campaign.starmap.sector import SYSTEMS, crossing, facing, sector
from tests.table import BOB, events, text

REFEREED = {"map_battles": "refereed"}
OWN_OBJECTIVE = """
[[objective]]
name = "Seize the relay"
when = ["orbit"]
place = [{ name = "the relay", x = 0, y = 0 }]
role = [
    { name = "Takers", line = "Hold the relay.", goal = [{ do = "hold", place = "the relay", within = 6, worth = 2 }] },
    { name = "Keepers", line = "Stop them." },
]
"""


def picked(table):
    """The objective, and the side that attacks."""
    found = [each for entry in table.journal for each in events(entry, ObjectiveSet)]
    return (found[-1].name, found[-1].roles[0].side) if found else None


def attack_on(system, design="Heavy cruiser", stance=None, **options):
    """Klingon holds the system with Gorkon, and the Federation's Fox has orders for it."""
    table = sector(**REFEREED, **options)
    table.place(Gorkon=system)
    table.turn()
    table.add("Fox", design, at={"Mid": "Alpha", "Alpha": "Earth", "Nook": "Mid"}[system])
    table.move("Fox", system, stance)
    return table


def position(table, ship):
    return table.campaign.get(Position, table.ship(ship).id)


def bodies(table):
    return table.campaign.get(BattleTable, table.battle.id).bodies


@pytest.mark.parametrize(
    ("system", "design", "objective"),
    [
        ("Alpha", "Heavy cruiser", "Land the troops"),
        ("Alpha", "Frigate", "Hold the orbit"),
        ("Alpha", "Heavy freighter", "Land the troops"),
        ("Mid", "Heavy cruiser", "Bombard the base"),
        ("Mid", "Frigate", "Raid the docks"),
        ("Nook", "Heavy cruiser", "Hold the beacon"),
    ],
)
def test_an_attack_is_for_what_the_system_has_and_the_attacker_brings(system, design, objective):
    table = attack_on(system, design)
    table.turn()
    assert picked(table) == (objective, "Federation")


def test_a_system_that_nobody_holds_is_fought_for_in_orbit_and_at_a_table_for_nothing():
    refereed, at_a_table = facing(**REFEREED), facing()
    refereed.turn()
    at_a_table.turn()
    assert (picked(refereed)[0], picked(at_a_table)) == ("Hold the orbit", None)


def test_a_landing_takes_the_system():
    table = attack_on("Alpha")
    table.turn()
    assert [
        goal.place for goal in dict(sheet_of(table.campaign, table.battle).roles)[table.side("Federation").id].goals
    ] == ["Alpha"]
    table.end("Federation")
    assert (table.holder("Alpha"), table.at("Fox", "Gorkon")) == ("Federation", "Alpha Mid")


@pytest.mark.parametrize(("winner", "places"), [("Federation", "Mid Beta"), ("Klingon", "Alpha Mid")])
def test_a_blockade_runner_that_wins_is_through(hidden, winner, places):
    table = crossing("avoid", **REFEREED)
    hidden(1)
    table.turn()
    assert picked(table) == ("Run the blockade", "Federation")
    assert "If Federation wins, it gets through." in text(table.journal[-1])
    table.end(winner)
    assert table.at("Hood", "Gorkon") == places
    assert table.location("Hood").route == (("Beta", "Kronos") if winner == "Federation" else ())


def test_a_runner_does_not_pass_into_a_fleet_that_waits_at_the_far_end(hidden):
    table = crossing("avoid", **REFEREED)
    table.add("Korax", side="Klingon", at="Mid")
    hidden(1)
    table.turn()
    table.end("Federation")
    assert table.at("Hood", "Gorkon", "Korax") == "Alpha Mid Mid"


def test_a_fleet_that_is_caught_avoiding_battle_wins_only_its_escape(hidden):
    table = facing("avoid", **REFEREED)
    hidden(1)
    table.turn()
    assert picked(table) == ("Catch the raider", "Klingon")
    assert "Federation has got away." in table.end("Federation")
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Alpha Mid", "Klingon")


def test_a_raid_stops_a_yard_for_two_weeks_and_the_raiders_leave():
    table = attack_on("Mid", "Frigate")
    table.move("Fox", "Alpha")
    table.turn(2)
    table.move("Fox", "Mid")
    table.turn()
    table.do(Build(design="Frigate", yard="Mid", name="Korax"), BOB)
    assert f"wrecked the yard until week {table.campaign.week + 2}" in table.end("Federation")
    assert (table.at("Fox", "Gorkon"), table.holder("Mid")) == ("Alpha Mid", "Klingon")
    table.set("Gorkon", damage=2)
    with pytest.raises(Refusal, match="yard"):
        table.order("Gorkon", "repair")
    table.turn(2)
    assert "Korax waits on the slip until the yard at Mid is repaired." in table.dispatch("Klingon")
    table.turn()
    assert ("Korax" in [ship.name for ship in fleet(table.campaign)], table.ft_ship("Gorkon").damage) == (True, 2)
    table.order("Gorkon", "repair")


@pytest.mark.parametrize(("sensors", "objectives"), [("off", ["Raid the docks", None]), ("on", [None, None])])
def test_under_sensors_the_pick_does_not_tell_that_a_ship_is_in_dock(hidden, sensors, objectives):
    picks = []
    for order in ("repair", "ready"):
        table = attack_on("Mid", stance="surprise", sensors=sensors)
        table.set("Gorkon", damage=15)
        table.order("Gorkon", order)
        hidden(6)
        table.turn()
        picks.append(picked(table) and picked(table)[0])
    assert picks == objectives


@pytest.mark.parametrize(("sensors", "objective"), [("off", "Guard the convoy"), ("on", "Hold the beacon")])
def test_a_merchant_on_a_lane_makes_a_convoy_unless_sensors_hide_it(sensors, objective):
    table = crossing(**REFEREED, sensors=sensors)
    table.add("Mule", "Heavy freighter", at="Alpha")
    table.move("Mule", "Mid")
    table.turn()
    assert picked(table)[0] == objective


def test_nothing_in_the_opening_tells_where_a_fleet_was_bound():
    tables = [facing(**REFEREED), facing(**REFEREED)]
    tables[0].move("Hood", "Kronos")
    tables[1].move("Hood", "Romulus")
    for table in tables:
        table.turn()
    one, other = ((text(table.journal[-1]), table.campaign.all(Position), bodies(table)) for table in tables)
    assert one == other


def test_an_umpires_objective_is_picked_for_the_situation_that_it_names():
    table = facing(**REFEREED)
    table.do(Load(text=OWN_OBJECTIVE))
    table.turn()
    assert picked(table)[0] == "Seize the relay"


def test_fleets_come_from_the_way_of_their_lanes():
    table = sector(**REFEREED)
    table.place(Hood="Nook", Gorkon="Beta")
    table.move("Hood", "Mid")
    table.move("Gorkon", "Mid")
    table.turn()
    starts = [position(table, ship).undeployed.at for ship in ("Hood", "Gorkon")]
    assert starts == [pytest.approx((0, -22)), pytest.approx((22, 0))]


def test_a_runner_comes_from_its_own_end_and_leaves_by_the_other(hidden):
    table = crossing(None, "avoid", **REFEREED)
    hidden(1)
    table.turn()
    (goal,) = dict(sheet_of(table.campaign, table.battle).roles)[table.side("Klingon").id].goals
    assert (position(table, "Gorkon").undeployed.at[0] > 0, goal.edge) == (True, "left")


def test_a_system_has_the_same_terrain_whatever_is_fought_for():
    layouts = []
    for table in (facing(**REFEREED), attack_on("Mid", "Frigate")):
        table.turn()
        planet, *rest = bodies(table)
        layouts.append([(body.name, body.diameter, round(dist(body.at, planet.at))) for body in (planet, *rest)])
    assert layouts[0] == layouts[1]
    assert len(layouts[0]) > 1


def test_a_map_file_may_give_a_systems_terrain():
    def first_system(terrain):
        return read_map({"system": [SYSTEMS[0] | {"terrain": terrain}, *SYSTEMS[1:]]}).systems()[0]

    assert [body.sort for body in bodies_of(first_system([]))] == ["planet"]
    assert [body.sort for body in bodies_of(first_system(["Dust", "meteors"]))] == ["planet", "dust", "swarm"]
    with pytest.raises(Refusal, match="terrain"):
        first_system(["lava"])


def test_systems_differ():
    names = ("Vega", "Mizar", "Rigel", "Deneb", "Hadar", "Spica")
    systems = (StarSystem(name=name, x=0, y=0, lanes=(), planet=True) for name in names)
    assert len({tuple(body.at for body in bodies_of(system)) for system in systems}) > 3


def test_a_winners_ship_that_broke_off_lives_and_falls_back():
    table = facing(**REFEREED)
    table.add("Fox", "Destroyer", at="Alpha")
    table.move("Fox", "Mid")
    table.turn()
    table.set("Fox", state="withdrawn")
    table.end("Federation")
    assert (table.at("Hood", "Fox", "Gorkon"), table.ship("Fox").active) == ("Mid Alpha Beta", True)


def test_every_battle_of_a_season_opens_with_its_goals_on_the_table_and_no_ship_in_a_rock(monkeypatch):
    settle, seen = season.settle_by_model, set()

    def check(draft, battle, seed):
        table, sheet = draft.get(BattleTable, battle.id), sheet_of(draft, battle)
        places = [draft.get(Position, id).undeployed.at for id in battle.ships]
        assert all(dist(at, body.at) > body.diameter / 2 for at in places for body in table.bodies if body.solid)
        assert all(table.edges.hold(goal.at) for _, role in sheet.roles for goal in role.goals)
        seen.add(sheet.objective)
        settle(draft, battle, seed)

    monkeypatch.setattr(season, "settle_by_model", check)
    for seed in range(3):
        season.border_war(seed, modelled=True)
    assert len(seen) >= 5
