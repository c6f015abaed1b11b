"""Rising pay, aid, relief, latecomers and an early end. A heavy cruiser is 238 points, and the map pays 12 a week."""

import pytest

from rules import engine
from rules.campaign.diplomacy.commands import OfferTreaty
from rules.campaign.diplomacy.gifts import Give
from rules.campaign.fleet.ships import Scrap
from rules.campaign.players import Join, LeaveSide
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.starmap.contest.early_end import VoteToEnd
from rules.campaign.starmap.contest.latecomers import FoundSide
from rules.campaign.starmap.contest.relief import CallRelief
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.movement.fleet_orders import KeepOrders
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.shipyards import Build
from rules.core.draft import Draft
from rules.core.ships import fleet
from rules.officers.officer import aboard
from tests.bot.console.test_week import Console
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE, BOB, CAROL, UMPIRE, text


def wait(table, weeks=1):
    """With both players attending, so that the computer moves nothing."""
    for _ in range(weeks):
        for player in (ALICE, BOB):
            table.do(KeepOrders(), player)
        table.turn()


def designs(table, side="Federation"):
    return [ship.design for ship in fleet(table.campaign, table.side(side).id)]


def shipless(**options):
    """It is week 2, Federation has no ship, and Klingon has 714 points."""
    table = sector(**options)
    table.add("Kang", side="Klingon")
    table.add("Kor", side="Klingon")
    wait(table)
    table.confirm(Scrap(ship="Hood"), ALICE)
    return table


def test_the_last_quarter_pays_double_in_points_but_not_in_supply():
    table = sector(weeks=8)
    assert "Systems pay double from week 7." in text(table.journal[-1])
    wait(table, 6)
    assert "The stakes rise. From now on, systems pay double victory points." in table.news("war")
    assert "double points" in Console(table).layout.text
    wait(table)
    assert (table.side("Federation").victory_points, table.holdings().supply) == (6 * 3 + 6, 7 * 30)


@pytest.mark.parametrize("options", [{"weeks": 5}, {"target": 50}])
def test_pay_is_flat_in_a_short_season_and_in_a_race(options):
    assert sector(**options).campaign.get(StarMap, 0).pay_rises == ()


def test_a_season_stored_before_pay_rose_keeps_its_pay_and_its_length():
    table = sector(weeks=6)
    stored = table.campaign.get(StarMap, 0).model_dump(exclude={"pay_rises"})
    draft = Draft(table.campaign, UMPIRE, table.now, table.entropy, ())
    draft.put(StarMap.model_validate(stored))
    table.campaign = draft.result()
    table.set("Klingon", victory_points=500)
    wait(table, 6)
    assert table.side("Federation").victory_points == 6 * 3


@pytest.mark.parametrize(("behind", "aid"), [(0, 0), (20, 40), (100, 80)])
def test_a_side_gets_two_supply_for_each_point_that_it_trails_up_to_80(behind, aid):
    table = sector()
    table.set("Klingon", victory_points=behind + 1)
    table.set("Federation", victory_points=1)
    wait(table)
    assert (table.holdings().supply, table.holdings("Klingon").supply) == (30 + aid, 30)
    assert any(f"{aid} supply in aid" in line for line in table.dispatch()) == bool(aid)


def test_a_side_with_no_fleet_is_told_and_one_tap_brings_half_the_largest_unseen():
    table = shipless()
    console = Console(table)
    assert "**Relief** is free to a beaten side: 330 points of ships." in console.layout.text
    assert "Relief to Earth: 330 points" in console.tap("Relief to Earth")
    assert engine.view(table.campaign, BOB.id).get(SideHoldings, table.side("Federation").id).relief is None
    table.turn()
    assert designs(table) == ["Heavy cruiser", "Destroyer"]
    ships = fleet(table.campaign, table.side("Federation").id)
    assert all(table.at(ship.name) == "Earth" and aboard(table.campaign, ship.id) for ship in ships)
    assert fleet(engine.view(table.campaign, BOB.id), table.side("Federation").id) == []
    assert "no relief now" in table.refused(CallRelief(system="Earth"), ALICE)
    assert "came as relief" in table.refused(Give(side="Klingon", ship=ships[0].name), ALICE)


def test_relief_is_not_for_a_side_with_a_third_of_the_largest_fleet_nor_for_anothers_system():
    table = shipless()
    assert "It can go to Earth." in table.refused(CallRelief(system="Mid"), ALICE)
    table.add("Rodney")
    assert "no relief now" in table.refused(CallRelief(system="Earth"), ALICE)


def test_a_side_with_no_yard_gets_a_depot_and_builds_there_the_week_after():
    table = sector()
    table.place(Hood="Alpha", Gorkon="Earth")
    wait(table)
    assert "holds no yard" in table.refused(Build(design="Scout"), ALICE)
    assert "a depot to build at" in Console(table).tap("Relief to Alpha")
    wait(table)
    table.do(Build(design="Scout", name="Arrow"), ALICE)
    wait(table)
    assert table.at("Arrow") == "Alpha"


def test_a_side_with_nothing_at_all_has_ships_and_a_system_in_a_week_and_a_depot_in_two():
    table = shipless()
    table.place(Kor="Earth")
    wait(table)
    assert table.holdings().systems == ()
    console = Console(table)
    assert "Relief to Kronos" not in console.offered()
    console.tap("Relief to Beta")
    wait(table)
    assert (table.holder("Beta"), len(designs(table))) == ("Federation", 2)
    Console(table).tap("Relief to Beta")
    wait(table)
    assert table.holdings().depot == "Beta"


def test_relief_does_not_arrive_in_a_system_that_a_truce_has_since_closed():
    table = shipless()
    table.place(Kor="Earth")
    wait(table)
    table.do(CallRelief(system="Earth"), ALICE)
    for player, other in ((ALICE, "Klingon"), (BOB, "Federation")):
        table.do(OfferTreaty(side=other, terms="truce"), player)
    wait(table)
    assert table.holdings().systems == ("Alpha",)


def test_the_computer_calls_for_relief():
    table = shipless()
    table.do(LeaveSide(), ALICE)
    table.turn()
    assert designs(table)[:2] == ["Heavy cruiser", "Destroyer"]


def test_a_latecomer_founds_a_side_by_tap_with_the_average_fleet_and_the_last_score():
    table = sector()
    table.add("Kang", side="Klingon")
    table.place(Hood="Alpha", Kang="Mid", Gorkon="Romulus")
    wait(table, 2)
    Console(table, CAROL).tap("Join a side", "Found a side", "Found Romulan")
    (request,) = table.campaign.all(Proposal)
    said = text(table.do(Consent(proposal=request.id, accept=True), ALICE))
    assert "Romulus breaks away from Klingon. Romulan starts with a yard, 2 ships and 7 victory points" in said
    assert (designs(table, "Romulan"), table.holder("Romulus")) == (["Heavy cruiser", "Destroyer"], "Romulan")
    assert {ship.owner for ship in fleet(table.campaign, table.side("Romulan").id)} == {CAROL.id}
    table.move("all", "Nook", by=CAROL)
    table.move("Gorkon", "Romulus")
    wait(table)
    assert table.holder("Nook") == "Romulan"


def test_a_side_that_was_founded_off_the_map_may_enter_the_season():
    table = sector()
    wait(table)
    table.do(Join(side="Orion", culture="navy"), CAROL)
    table.do(FoundSide(name="Orion"), CAROL)
    table.do(Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True))
    assert (table.holder("Alpha"), designs(table, "Orion")) == ("Orion", ["Heavy cruiser"])


def test_founding_is_refused_to_a_player_and_near_the_end_and_lapses_if_its_author_joins_a_side():
    table = sector(weeks=4)
    assert "already play Federation" in table.refused(FoundSide(name="Orion"), ALICE)
    joined = table.fork()
    joined.do(FoundSide(name="Orion"), CAROL)
    joined.do(LeaveSide(), BOB)
    joined.do(Join(side="Klingon"), CAROL)
    assert joined.campaign.all(Proposal) == []
    wait(table)
    assert "too near its end" in table.refused(FoundSide(name="Orion"), CAROL)


def test_a_season_ends_with_the_week_in_which_every_side_votes_for_that():
    table = sector()
    wait(table)
    Console(table).tap("Vote to end the season", "Yes")
    assert "It needs Klingon too." in text(table.journal[-1])
    wait(table)
    table.do(VoteToEnd(), BOB)
    assert "All agree" in text(table.do(VoteToEnd(), ALICE))
    withdrawn = table.fork()
    withdrawn.do(VoteToEnd(agree=False), BOB)
    for each in (table, withdrawn):
        wait(each)
    assert (table.campaign.info.closed, withdrawn.campaign.info.closed) == (True, False)
    assert "The season ends early, as all sides have agreed." in table.news("war")


@pytest.mark.parametrize(("lead", "ends"), [(10, False), (60, True)])
def test_the_computer_agrees_to_end_only_when_it_has_little_hope(lead, ends):
    """The map has 15 times 12 still to pay, and a quarter of that is 45."""
    table = sector()
    table.do(LeaveSide(), BOB)
    table.set("Federation", victory_points=lead)
    table.do(VoteToEnd(), ALICE)
    table.turn()
    assert table.campaign.info.closed == ends


@pytest.mark.parametrize(("lead", "ends"), [(14 * 12, False), (14 * 12 + 1, True)])
def test_a_season_ends_once_every_system_would_not_catch_the_leader(lead, ends):
    table = sector()
    table.set("Klingon", victory_points=lead)
    table.turn()
    assert table.campaign.info.closed == ends
