"""Fair shares of a side's ships, gifts between teammates, silence and vacant seats."""

from bot.reports.public_messages import public_messages
from rules import engine
from rules.battle.standing_orders import SetStanding
from rules.campaign.fleet.ships import Commission, OrderShip
from rules.campaign.players import AddPlayer, Away, Join, LeaveSide, ReplacePlayer
from rules.campaign.proposals import Proposal
from rules.campaign.starmap.movement.fleet_orders import KeepOrders
from rules.campaign.teams.events import NewcomerBriefed, SeatVacant, SideCovered, WeekMissed
from rules.campaign.teams.give_ships import GiveShips
from rules.campaign.teams.seats import TakeSeat
from rules.core.participants import Member
from rules.core.ships import answering_for, fleet
from tests.bot.console.walking import Console
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel, events, text

DAVE = Member(id=1005, name="dave")


def join(table, member):
    return table.do(AddPlayer(member=member, side="Federation"))


def ships_of(table, member):
    return {ship.name for ship in fleet(table.campaign) if ship.owner == member.id}


def cruisers(number):
    table = Table(fleet_points=5000)
    for n in range(number):
        table.commission(f"Ship {n}")
    return table


def week(table, *acting):
    """Those named give their orders, and the week runs out. Returns the entry that turned it."""
    for member in acting:
        table.do(KeepOrders(), member)
    return table.wait(seconds=(table.campaign.info.week_due - table.now).total_seconds())


def second_week():
    """Joining was an action, so nobody misses the first."""
    table = sector(weeks=8)
    week(table)
    return table


def told(entries, kind):
    return [event for entry in entries for event in events(entry, kind)]


def test_six_cruisers_are_shared_three_each_then_two_each_and_back():
    table = cruisers(6)
    join(table, CAROL)
    assert [len(ships_of(table, each)) for each in (ALICE, CAROL)] == [3, 3]
    join(table, DAVE)
    assert [len(ships_of(table, each)) for each in (ALICE, CAROL, DAVE)] == [2, 2, 2]
    table.do(LeaveSide(), ALICE)
    assert [len(ships_of(table, each)) for each in (CAROL, DAVE)] == [3, 3]


def test_shares_go_by_points_and_the_flagship_stays():
    table = cruisers(1)
    table.commission("Dart", "Frigate")
    table.commission("Arrow", "Frigate")
    join(table, CAROL)
    assert ships_of(table, CAROL) == {"Dart", "Arrow"}


def test_an_only_ship_stays_and_a_new_one_goes_to_whoever_commissions_it_or_else_has_least():
    table = cruisers(1)
    join(table, CAROL)
    assert not ships_of(table, CAROL)
    table.commission("Second")
    table.do(Commission(design="Frigate", name="Third", side="Federation"))
    assert ships_of(table, CAROL) == {"Third"}


def test_fleets_stay_together_and_the_enemy_cannot_tell_them_by_owner():
    table = sector()
    for name, system in (("Ajax", "Alpha"), ("Bellona", "Earth"), ("Canopus", "Alpha")):
        table.add(name, at=system)
    join(table, CAROL)
    assert ships_of(table, CAROL) in ({"Ajax", "Canopus"}, {"Hood", "Bellona"})
    seen = fleet(engine.view(table.campaign, BOB.id), table.side("Federation").id)
    assert {ship.owner for ship in seen} == {None}


def test_only_its_owner_gives_a_ship_and_only_to_a_teammate():
    table = cruisers(1)
    join(table, CAROL)
    assert "does not play Federation" in table.refused(GiveShips(ships="Ship 0", to=BOB), ALICE)
    assert "belongs to alice" in table.refused(GiveShips(ships="Ship 0", to=CAROL), CAROL)
    Console(table, ALICE, "team").tap("To carol", "Ship 0")
    assert ships_of(table, CAROL) == {"Ship 0"}


def test_a_teammate_sees_a_plan_on_the_map():
    table = sector()
    join(table, CAROL)
    table.move("Hood", "Mid")
    assert "**Hood**: Earth → Mid" in Console(table, CAROL, "team").text


def test_a_silent_side_is_covered_after_one_week_until_it_acts():
    table = second_week()
    (covered,) = told(week(table, ALICE), SideCovered)
    assert (covered.side, covered.mentions, table.at("Gorkon")) == ("Klingon", (UMPIRE.id,), "Kronos")
    assert not told(week(table, ALICE), SideCovered)
    assert table.at("Gorkon") != "Kronos"
    table.do(Away(days=0), BOB)
    assert table.campaign.attending(table.side("Klingon").id, table.now)


def test_a_week_that_the_umpire_cuts_short_is_not_missed():
    table = sector(weeks=8)
    table.turn(3)
    assert table.at("Gorkon") == "Kronos"


def test_a_side_that_is_away_is_reported_but_keeps_its_seat():
    table = sector(weeks=8)
    table.do(Away(days=60), BOB)
    entries = [entry for _ in range(3) for entry in week(table, ALICE)]
    assert (len(told(entries, SideCovered)), told(entries, SeatVacant)) == (1, [])


def test_a_silent_players_ships_go_to_a_teammate_before_the_computer():
    table = second_week()
    table.add("Ajax")
    join(table, CAROL)
    entries = week(table, CAROL, BOB)
    assert [(e.player, e.stand_in) for e in told(entries, WeekMissed)] == [("alice", "carol")]
    assert not told(entries, SideCovered)
    assert {answering_for(table.campaign, table.ship(name), table.now) for name in ("Hood", "Ajax")} == {CAROL.id}
    table.do(OrderShip(ship="all", order="ready"), CAROL)
    assert [table.location(name).order for name in ("Hood", "Ajax")] == ["ready", "ready"]


def test_nobody_is_silent_of_whom_nothing_is_asked():
    assert not told(cruisers(1).wait(days=30), SeatVacant)


def test_a_seat_is_vacant_after_two_silent_weeks_and_its_taker_has_a_day_and_a_briefing():
    table = second_week()
    assert not told(week(table, ALICE), SeatVacant)
    take = TakeSeat(side=table.side("Klingon").id)
    assert "no longer vacant" in table.refused(take, DAVE)
    turn = next(entry for entry in week(table, ALICE) if events(entry, SeatVacant))
    assert take in [button.target for post in public_messages(turn, table.campaign) for button in post.buttons]
    assert "already play Federation" in table.refused(take, ALICE)
    table.wait(days=6, hours=22)
    entry = table.do(take, DAVE)
    assert "Gorkon" in ships_of(table, DAVE)
    assert table.campaign.side_of(BOB.id) is None
    assert (table.campaign.info.week_due - table.now).total_seconds() == 24 * 3600
    (briefing,) = events(entry, NewcomerBriefed)
    assert not briefing.seen_by(ALICE.id, table.side("Federation").id)
    assert all(words in text(entry) for words in ("You play **Klingon**", "Week 4 of 8", "Due: fleet orders"))


def test_a_deserted_side_is_advertised_but_its_enemy_needs_the_umpires_leave():
    table = cruisers(1)
    assert events(table.do(LeaveSide(), ALICE), SeatVacant)
    table.do(LeaveSide(), BOB)
    table.do(TakeSeat(side=table.side("Federation").id), BOB)
    assert table.campaign.all(Proposal)
    assert table.campaign.side_of(BOB.id) is None
    table.do(Join(side="Federation"), DAVE)
    assert ships_of(table, DAVE) == {"Ship 0"}


def test_a_replacement_takes_one_players_ships_and_no_others():
    table = cruisers(4)
    join(table, CAROL)
    hers = ships_of(table, CAROL)
    assert events(table.do(ReplacePlayer(member=CAROL, by=DAVE)), NewcomerBriefed)
    assert ships_of(table, DAVE) == hers


def test_an_open_decision_passes_to_a_teammate_of_one_who_goes_away():
    table = duel(points={"engineer": 100}, thresholds="dice")
    join(table, CAROL)
    table.do(SetStanding(ship="Hood", reaction="all", policy="ask"), ALICE)
    table.hit("Hood", 5, dice="6")
    assert {asked.player for asked in table.decision.open} == {ALICE.id}
    table.do(Away(days=3), ALICE)
    assert {asked.player for asked in table.decision.open} == {CAROL.id}
