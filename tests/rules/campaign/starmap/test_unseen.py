"""What the map makes public, and when a sealed launch, pool, officer or mission comes to light."""

import pytest

from bot.messages.news.text import sentence
from rules import engine
from rules.campaign.chat import Say
from rules.campaign.fleet.assignments import Assign, RenameOfficer
from rules.campaign.fleet.point_awards import AwardOfficer, Share
from rules.campaign.fleet.ships import RenameShip, Scrap
from rules.campaign.news import Gazette
from rules.campaign.players import Join, LeaveSide
from rules.campaign.starmap.map_view import Mapped
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.shipyards import Build
from rules.campaign.umpire.corrections import Correct
from rules.core import data
from rules.core.ships import Ship, fleet
from rules.fullthrust.ship import FullThrustShip
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer, Rank, aboard
from tests.rules.campaign.starmap.sector import ERRAND, ONLOOKER, sector
from tests.table import ALICE, BOB, events, text


def view(table, member=ALICE):
    return engine.view(table.campaign, member.id)


def names(table, member=ALICE):
    return {ship.name for ship in fleet(view(table, member))}


def told(table, member=ALICE):
    """All that they can read of the whole campaign."""
    side = table.campaign.side_of(member.id)
    entries = [entry.as_seen_by(member.id, side) for entry in table.journal]
    return "".join(each.model_dump_json() for each in (*entries, *view(table, member).records()))


@pytest.fixture
def launched(ones):
    """The Klingons have launched the frigate Ghost at Kronos."""
    table = sector()
    table.turn(3)
    table.do(Build(design="Frigate", name="Ghost"), BOB)
    table.turn()
    return table


@pytest.fixture
def explored(load):
    """In week 1 the engineer of Gorkon fails a mission at Mid, and is killed."""
    table = sector(weeks=4)
    table.load({"mission": [ERRAND | {"name": mission["name"]} for mission in data.table("missions")["mission"]]})
    table.place(Gorkon="Mid")
    table.engineer = table.officer("Gorkon/engineer")
    table.do(SendMission(ship="Gorkon", officers="engineer"), BOB)
    load(1, 1, 6)
    table.turn()
    return table


def test_everyone_is_told_and_shown_who_holds_what():
    table = sector()
    table.move("Gorkon", "Beta")
    (mapped,) = events(table.turn(), Mapped)
    assert (mapped.audience, *map(sentence, mapped.news)) == (None, "Klingon takes Beta.")
    assert [table.star("Beta", member).holder for member in (ALICE, ONLOOKER)] == ["Klingon", "Klingon"]
    assert not any(star.squadrons for star in mapped.chart.stars)
    assert not events(table.turn(), Mapped)


def test_a_launch_is_known_to_a_side_that_sights_it_and_to_all_once_it_fights(launched):
    table, ghost = launched, launched.ship("Ghost")
    assert "Ghost" in names(table, BOB)
    assert "Ghost" not in told(table)
    assert view(table).find(FullThrustShip, ghost.id) is None
    assert [placing.ships for placing in events(table.last_turn, Gazette)[0].standings] == [1, 1]
    table.place(Hood="Beta")
    assert ("Ghost" in names(table), "Ghost" in told(table, ONLOOKER)) == (True, False)
    table.move("Hood", "Kronos")
    table.turn()
    assert "Ghost" in names(table, ONLOOKER)


def test_no_order_for_an_unknown_ship_names_it_in_public(launched):
    table = launched
    table.do(Assign(officer="Gorkon/engineer", ship="Ghost", post="engineer"), BOB)
    table.do(Say(officer="Ghost/engineer", text="All quiet."), BOB)
    table.do(RenameShip(ship="Ghost", name="Wraith"), BOB)
    table.do(Scrap(ship="Wraith", for_nothing=True), BOB)
    table.turn()
    assert [word for word in ("Ghost", "Wraith", "All quiet") if word in told(table)] == ["All quiet"]


def test_an_officer_in_battle_does_not_name_the_unknown_ship_that_they_left(launched):
    table = launched
    table.do(Assign(officer="Gorkon/engineer", ship="Ghost", post="engineer"), BOB)
    table.turn()
    table.do(Assign(officer="Ghost/engineer", ship="Gorkon", post="tactical"), BOB)
    table.place(Hood="Earth", Gorkon="Alpha")
    table.move("Gorkon", "Earth")
    table.turn()
    assert aboard(view(table), table.ship("Gorkon").id)[0].battle == table.battle.id
    table.end("Klingon")
    assert "Ghost" not in told(table)


def test_an_unknown_ships_name_is_free_and_it_is_numbered_when_the_two_come_to_light(launched):
    table, ghost = launched, launched.ship("Ghost")
    table.do(RenameShip(ship="Hood", name="Ghost"), ALICE)
    assert table.campaign.get(Ship, ghost.id).name == "Ghost 2"
    assert "Ghost 2" not in told(table)


def test_training_and_the_points_shared_from_it_show_at_the_next_battle(ones):
    table = sector()
    pool, captain = table.ship("Gorkon").pool, table.officer("Gorkon/captain")
    table.order("Gorkon", "train")
    table.turn()
    table.do(Share(ship="Gorkon", officer="captain", points=1), BOB)

    def seen():
        return view(table).get(Ship, captain.ship).pool, view(table).get(Officer, captain.id).points

    assert seen() == (pool, captain.points)
    table.place(Hood="Kronos")
    table.turn()
    assert seen() == (table.ship("Gorkon").pool, table.now_is(captain).points)
    assert table.now_is(captain).points > captain.points


def test_an_umpire_awards_in_public_corrects_in_secret_and_gives_no_crew_orders(ones):
    table = sector()
    captain = table.officer("Gorkon/captain")
    table.order("Gorkon", "train")
    table.turn()
    table.do(Share(ship="Gorkon", officer="captain", points=2), BOB)
    table.do(AwardOfficer(officer="Gorkon/captain", points=3))
    assert (view(table).get(Officer, captain.id).points, table.now_is(captain).points) == (20 + 3, 20 + 2 + 3)
    table.do(Correct(target="Gorkon/captain", field="points", value="26"))
    assert (view(table).get(Officer, captain.id).points, table.now_is(captain).points) == (20 + 3, 26)
    assert "for its own players" in table.refused(Share(ship="Gorkon"))


def test_an_officers_new_name_is_public_but_not_their_new_rank(load):
    table = sector()
    table.set("Gorkon", pool=10)
    table.turn()
    load(6)
    table.do(Share(ship="Gorkon", officer="engineer", points=10), BOB)
    table.do(RenameOfficer(officer="Gorkon/engineer", name="Kang"), BOB)
    kang = table.officer("Kang")
    seen = view(table).get(Officer, kang.id)
    assert (kang.rank, seen.rank, seen.name) == (Rank.LIEUTENANT, Rank.ENSIGN, "Kang")
    assert ref(table.campaign, kang).name not in told(table)


def test_a_missions_story_and_its_dead_are_told_once_its_ship_has_fought(explored):
    table = explored
    assert "was killed" in table.stories("Klingon")[0]
    assert "went down" not in told(table)
    assert view(table).get(Officer, table.engineer.id) == table.engineer
    table.place(Hood="Mid")
    table.turn()
    assert table.news("missions") == ()
    table.turn()
    (story,) = table.news("missions")
    assert ("from Gorkon" in story, story.endswith("That was in week 1.")) == (True, True)
    assert view(table).get(Officer, table.engineer.id).health is Health.DEAD


def test_a_story_does_not_mourn_a_death_that_was_corrected(explored):
    table = explored
    table.do(Correct(target=table.engineer.name, field="health", value="fit"))
    table.turn(3)
    (story,) = table.news("missions")
    assert (f"{table.engineer.name} came back." in story, "killed" in story) == (True, False)


def test_a_new_player_is_not_told_in_public_of_unknown_ships(launched):
    twins = launched.fork(), launched.fork()
    twins[1].do(Scrap(ship="Ghost", for_nothing=True), BOB)
    sent = []
    for table in twins:
        entries = table.do(LeaveSide(), BOB), table.do(Join(side="Klingon"), BOB)
        sent.append([event for entry in entries for event in entry.events if not event.audience])
    assert sent[0] == sent[1]


def test_the_seasons_end_tells_every_story_and_shows_every_officer(explored):
    table = explored
    assert "went down from Gorkon" in text(table.turn(3))
    assert table.news("missions")
    assert view(table).all(Officer) == table.campaign.all(Officer)
