"""A season's beginning and end, and those who come and go in it."""

import pytest

from bot.messages.news.text import sentence
from bot.messages.render import render
from rules.battle.battle import open_battles
from rules.campaign.battles.start import Challenge
from rules.campaign.events import CampaignClosed
from rules.campaign.files.load import Load
from rules.campaign.fleet.ships import OrderShip, RenameShip, Scrap
from rules.campaign.lifecycle import Close
from rules.campaign.players import Away, Join, LeaveSide
from rules.campaign.starmap import shipyards
from rules.campaign.starmap.ai import orders as ai_orders
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.contest import fleets, relief
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.map_view import Mapped
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.campaign.starmap.records import Encounter, ShipLocation
from rules.campaign.starmap.setup.homes import GenerateMap, PlaceOnMap
from rules.campaign.umpire.clock import Advance
from rules.core.events import SecretRevealed
from rules.core.refusal import Refusal
from rules.core.ships import fleet
from tests.rules.campaign.starmap.sector import ONLOOKER, Sector, a_map, facing, sector
from tests.table import ALICE, BOB, CAROL, events, text


def ending(entry):
    (closed,) = events(entry, CampaignClosed)
    return closed


def test_a_season_lasts_12_weeks_unless_its_map_says_otherwise():
    assert sector().campaign.get(StarMap, 0).last_week == 12
    table = sector(weeks=2)
    table.move("Hood", "Mid")
    table.turn()
    assert "Next week is the last." in table.news("war")
    entry = table.turn()
    assert sentence(ending(entry).verdict) == "Federation wins the season, with 7 victory points to 6."
    assert (table.campaign.info.closed, table.campaign.week, table.at("Hood")) == (True, 2, "Alpha")
    assert "the season" in [event.label for event in events(entry, SecretRevealed)]


@pytest.mark.parametrize(("target", "closed"), [(6, True), (7, False)])
def test_it_ends_in_the_week_that_a_side_reaches_the_target(target, closed):
    table = sector(target=target)
    table.turn(2)
    assert table.campaign.info.closed == closed


def test_equal_points_go_to_the_tie_break_or_are_shared():
    assert (
        sentence(ending(sector(weeks=1).turn()).verdict)
        == "Federation and Klingon share the season, with 3 victory points each."
    )
    table = sector(weeks=1)
    table.add("Mail", "Courier", "Klingon")
    assert sentence(ending(table.turn()).verdict) == "Klingon wins the season, with 3 victory points, on the tie-break."


def test_the_last_week_decides_open_battles_on_points_and_lays_the_map_open(ones):
    table = facing(weeks=2)
    table.add("Mail", "Courier", "Klingon", at="Mid")
    table.turn()
    table.hit("Mail", 1)
    entry = table.turn()
    assert (table.battle.winner, table.holder("Mid")) == (table.side("Federation").id, "Federation")
    assert "The costliest battle: Battle of Mid, with 1 ship lost." in map(sentence, ending(entry).honours)
    (mapped,) = events(entry, Mapped)
    ships = {star.system.name: star.squadrons[0].ships[0].name for star in mapped.chart.stars if star.squadrons}
    assert (ships, mapped.audience) == ({"Mid": "Hood", "Beta": "Gorkon"}, None)


def test_closing_early_draws_the_battles_and_gives_the_verdict():
    table = facing()
    table.turn()
    assert "share the season" in sentence(ending(table.do(Close(confirmed=True))).verdict)
    assert (table.at("Hood", "Gorkon"), sentence(table.campaign.all(Encounter)[0].outcome)[:16]) == (
        "Alpha Beta",
        "Nobody holds Mid",
    )


@pytest.mark.parametrize("command", [Close(confirmed=True), Advance()], ids=["closed", "last week"])
def test_the_ending_takes_the_wrecks_of_an_umpires_battle_off_the_map_and_crews_none(ones, command):
    table = sector(weeks=2)
    table.turn()
    table.fight()
    table.hit("Gorkon", 16)
    table.do(command)
    assert table.crew("Gorkon") == []
    assert table.campaign.all(ShipLocation) == [table.location("Hood")]


def test_a_map_may_be_laid_during_a_battle_that_has_a_wreck_in_it(ones):
    table = sector()
    table.fight()
    table.hit("Gorkon", 16)
    table.load(a_map())
    table.end("Federation")
    assert table.campaign.all(ShipLocation) == [table.location("Hood")]


def test_a_map_is_replaced_only_in_its_first_week_and_keeps_one_secret():
    table = sector()
    table.move("Hood", "Mid")
    assert "the season" not in text(table.do(GenerateMap(seed=1))).replace("The season ends", "")
    assert (table.location("Hood").route, len(table.campaign.get(StarMap, 0).systems)) == ((), 11)
    table.turn()
    assert "under way since week 1" in table.refused(GenerateMap())


def test_a_map_laid_in_a_later_week_counts_its_weeks_from_then():
    table = Sector()
    table.turn(2)
    table.load(a_map(weeks=3))
    assert table.campaign.get(StarMap, 0).last_week == 5


def test_a_map_needs_a_home_for_every_side_with_ships():
    with pytest.raises(Refusal, match="2 homes, which leaves none for Romulan"):
        sector(sides=3).load(a_map())


def test_a_new_side_takes_a_vacant_home_and_later_ones_stay_off_the_map():
    table = sector()
    table.load(a_map(third_home=True))
    assert "Romulan has its home at Romulus." in text(table.do(Join(side="Romulan"), CAROL))
    assert "so join Federation, Klingon or Romulan." in table.refused(Join(side="Gorn"), ONLOOKER)
    table.do(Join(side="Gorn", culture="navy"), ONLOOKER)
    table.commission("Lizard", by=ONLOOKER)
    for ships in ("Lizard", "all"):
        assert "has no home on the map" in table.refused(MoveFleet(ships=ships, destination="Mid"), ONLOOKER)
    table.turn()
    assert (table.ship("Lizard").pool, table.star("Earth", ONLOOKER).seen) == (2, None)


def test_a_home_still_vacant_goes_to_the_computer_with_a_match_for_the_largest_fleet():
    table = sector()
    table.add("Ajax", "Destroyer")
    table.load(a_map(third_home=True))
    table.turn()
    ships = fleet(table.campaign, table.side("Romulan").id)
    assert sorted(ship.points for ship in ships) == [92, 238]
    assert (table.holder("Romulus"), table.holder("Nook")) == ("Romulan", "Romulan")


def test_the_week_turns_though_the_computer_has_no_room_for_a_side_or_a_ship(monkeypatch):
    table = sector()
    table.load(a_map(third_home=True))
    table.do(LeaveSide(), BOB)
    crowded = table.fork()
    for module in (fleets, relief, shipyards):
        monkeypatch.setattr(module, "MOST_SHIPS", 2)
    table.turn(4)
    assert len(table.campaign.all(ShipLocation)) <= 2
    monkeypatch.setattr(ai_orders, "MOST_SIDES", 2)
    crowded.turn()
    assert crowded.holder("Romulus") is None


@pytest.mark.parametrize("going", [LeaveSide(), Away(days=30)], ids=["left", "away"])
def test_the_computer_gives_orders_for_a_side_with_nobody_here_unless_it_has_had_some(going):
    table, ordered = sector(), sector()
    ordered.move("Gorkon", "Kronos")
    for each in (table, ordered):
        each.do(going, BOB)
        each.turn()
    assert (table.at("Hood", "Gorkon"), ordered.at("Gorkon")) == ("Earth Beta", "Kronos")
    ordered.turn()
    assert ordered.at("Gorkon") == "Beta"


def test_a_player_who_takes_over_from_the_computer_finds_its_route_and_may_change_it():
    table = sector()
    table.do(LeaveSide(), BOB)
    table.turn()
    table.do(Join(side="Klingon"), CAROL)
    assert table.star("Beta", CAROL).squadrons[0].route
    table.move("Gorkon", "Beta", by=CAROL)
    table.turn()
    assert table.at("Gorkon") == "Beta"


def test_staff_give_orders_that_a_players_own_replace():
    table = sector()
    assert "Hood will go from Earth to" in text(table.do(AskStaff(), ALICE))
    table.move("Hood", "Earth")
    table.turn()
    assert table.at("Hood") == "Earth"


def test_a_scrapped_ship_leaves_the_map_and_the_enemys_sight():
    table = sector()
    table.place(Hood="Beta")
    table.move("Hood", "Kronos")
    table.do(Scrap(ship="Hood"), ALICE)
    assert table.star("Beta", BOB).squadrons == ()
    table.turn()
    assert table.campaign.all(Encounter) == []


def test_renaming_a_ship_or_a_side_changes_nothing_on_the_map():
    table = facing()
    table.do(RenameShip(ship="Hood", name="Mid"), ALICE)
    table.move("Mid", "Mid", by=ALICE)
    table.set("Klingon", name="Empire")
    table.turn()
    assert "Empire takes Mid." in table.end("Empire")
    assert table.at("Mid") == "Alpha"


def test_a_ship_given_to_another_side_stays_where_it_is_and_forgets_its_orders():
    table = facing()
    table.set("Hood", side="Klingon")
    assert (table.at("Hood"), table.location("Hood").route, table.star("Alpha", BOB).in_sight) == ("Alpha", (), True)


def test_a_lost_ship_that_the_umpire_brings_back_starts_at_home():
    table = facing()
    table.set("Hood", state="destroyed")
    table.set("Hood", state="active")
    assert table.at("Hood") == "Earth"


def test_an_umpires_battle_holds_its_ships_and_changes_nothing_on_the_map():
    table = facing()
    table.fight()
    table.turn()
    table.end("Klingon")
    assert (table.at("Hood", "Gorkon"), table.location("Hood").route) == ("Alpha Beta", ("Mid",))


def test_ships_on_the_map_take_no_challenge():
    assert "is on the star map" in sector().refused(Challenge(side="Klingon"), ALICE)


@pytest.mark.parametrize("design", ["Border Cutter", "Kafer Picket"])
def test_ships_of_other_games_from_before_the_map_stay_off_it_and_go_on_as_before(design):
    table = Sector(map_battles="table")
    for name, by in (("Hood", ALICE), ("Gorkon", BOB)):
        table.commission(name, by=by)
    table.commission("Odd", design)
    table.commission("Even", design, by=BOB)
    table.load(a_map())
    table.turn()
    for command in (MoveFleet(ships="Odd", destination="Mid"), SendMission(ship="Odd")):
        assert "is for Full Thrust ships" in table.refused(command, ALICE)
    assert "is not one" in table.refused(PlaceOnMap(ship="Odd", system="Mid"))
    assert "Odd" not in table.move("all", "Mid", by=ALICE)
    orders = table.do(OrderShip(ship="all", order="ready"), ALICE).events
    assert [render(event).text for event in orders if not event.audience] == ["Odd will stand ready this week."]
    assert "challenges Klingon" in text(table.do(Challenge(side="Klingon", ships="Odd, Even"), ALICE))
    table.fight("Odd, Even")
    table.set("Federation", **{"victory-points": 9})
    table.set("Klingon", **{"victory-points": 30})
    table.turn(11)
    assert (table.campaign.info.closed, open_battles(table.campaign)) == (True, [])


def test_a_scenario_may_be_a_map_and_options_alone():
    table = Sector()
    table.do(Load(text='name = "Bare"\noptions.sensors = true\n[map]\nsystem = [' + _TWO_HOMES + "]"))
    assert (table.holder("A"), table.campaign.options.sensors) == ("Federation", True)


_TWO_HOMES = '{name="A", x=0, y=0, home=true, lanes=["B"]}, {name="B", x=1, y=0, home=true}'
