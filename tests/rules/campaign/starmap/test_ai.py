from rules.battle.battle import Battle
from rules.campaign.gazette import standings
from rules.campaign.starmap.ai.orders import AskStaff
from rules.core.ships import fleet
from tests.rules.campaign.starmap.sector import MONITOR, sector
from tests.season import border_war, winner
from tests.table import ALICE


def planned(table, ship="Hood"):
    table.do(AskStaff(), ALICE)
    return table.location(ship)


def test_a_whole_season_of_border_war_is_fought_to_its_end():
    campaign = border_war(1, swapped=True).campaign
    first, second = standings(campaign)
    assert campaign.info.closed
    assert campaign.week == 12 or first.victory_points - second.victory_points > 24 * 2 * (12 - campaign.week)
    assert winner(campaign) in (("Federation", "Khorrav"), ("Klingon", "Haven"))
    assert len(campaign.all(Battle)) >= 3


def test_it_takes_the_nearest_prize_and_trains_only_where_no_enemy_can_be():
    table = sector()
    assert (planned(table).route[0], planned(table).order) == ("Alpha", "train")
    table = sector()
    table.turn(3)
    assert (planned(table).route[0], planned(table).order) == ("Alpha", "ready")


def test_it_does_not_send_a_destroyer_against_a_cruiser_that_it_can_see():
    table = sector()
    table.set("Hood", state="destroyed")
    table.add("Fox", "Destroyer")
    table.place(Gorkon="Alpha")
    assert planned(table, "Fox").route == ()


def test_ships_that_meet_up_are_as_bold_as_their_whole_force():
    table = sector()
    table.add("Fox", "Destroyer", at="Nook")
    table.add("Ajax", "Battleship", at="Alpha")
    table.place(Hood="Beta", Gorkon="Mid")
    table.do(AskStaff(), ALICE)
    attackers = [table.location(ship) for ship in ("Hood", "Ajax", "Fox") if table.location(ship).route[:1] == ("Mid",)]
    assert {location.stance for location in attackers} == {"engage"}


def test_a_cripple_makes_for_a_yard_unless_the_season_would_end_first():
    for weeks, repairs in ((12, True), (3, False)):
        table = sector(weeks=weeks)
        table.set("Hood", damage=8)
        table.place(Hood="Mid")
        assert (planned(table).route == ("Alpha", "Earth")) == repairs


def test_it_sends_no_ship_where_it_cannot_arrive_in_time():
    table = sector(weeks=2)
    for name in ("Ajax", "Fox"):
        table.add(name)
    table.add("Erebus", MONITOR)
    assert [len(planned(table, ship).route) for ship in ("Hood", "Ajax", "Fox", "Erebus")] == [1, 1, 1, 0]


def test_it_builds_ships_with_its_supply():
    table = sector()
    table.turn(9)
    table.do(AskStaff(), ALICE)
    spent = 9 * 30 - table.holdings().supply
    table.turn()
    built = fleet(table.campaign, table.side("Federation").id)[1:]
    assert sum(ship.points for ship in built) == spent >= 65
