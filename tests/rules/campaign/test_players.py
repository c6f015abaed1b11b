import pytest

from rules.campaign.battles.start import Challenge, StartBattle
from rules.campaign.fleet.ships import Commission, OrderShip
from rules.campaign.lifecycle import Close, Create
from rules.campaign.players import AddPlayer, Appoint, Join, LeaveSide, ReplacePlayer
from rules.campaign.proposals import Consent, Proposal
from rules.core.events import SecretRevealed
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel, events, text


@pytest.fixture
def table():
    table = Table()
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    return table


def consent(table, accept=True):
    return Consent(proposal=table.campaign.all(Proposal)[-1].id, accept=accept)


def test_creating_a_campaign_needs_manage_server():
    assert "Manage Server" in Table().refused(Create(name="Mine"), ALICE)


def test_joining_twice_gives_one_seat(table):
    assert "already play" in table.refused(Join(side="federation"), ALICE)


def test_joining_a_side_that_has_a_player_needs_that_players_consent(table):
    table.do(Join(side="Fed"), CAROL)
    assert "already asked" in table.refused(Join(side="Federation"), CAROL)
    yes = consent(table)
    for member in (CAROL, BOB):
        assert "for alice to answer" in table.refused(yes, member)
    assert table.campaign.side_of(CAROL.id) is None
    table.do(yes, ALICE)
    assert table.campaign.side_of(CAROL.id) == table.side("Federation").id
    assert "has been answered" in table.refused(yes, ALICE)


def test_joining_a_side_that_the_umpire_founded_needs_the_umpire(table):
    table.do(Commission(design="Kafer Picket", name="Alpha", side="Kafers"))
    table.do(Join(side="Kafers"), CAROL)
    assert "for umpire to answer" in table.refused(consent(table), ALICE)
    table.do(consent(table))
    assert table.ship("Alpha").owner == CAROL.id


def test_leaving_is_no_way_to_change_sides_without_consent(table):
    table.do(LeaveSide(), ALICE)
    table.do(LeaveSide(), BOB)
    table.do(Join(side="Klingon"), ALICE)
    table.do(Join(side="Klingon"), BOB)
    assert [table.campaign.side_of(member.id) for member in (ALICE, BOB)] == [None, table.side("Klingon").id]


def test_a_misspelt_side_is_not_founded(table):
    assert "Did you mean Federation" in table.refused(Join(side="Federaton"), CAROL)


def test_a_teammate_may_order_a_ship_and_its_owner_is_told(table):
    table.do(AddPlayer(member=CAROL, side="Federation"))
    entry = table.do(OrderShip(ship="Hood", order="ready"), CAROL)
    assert [event.audience.users for event in entry.events if event.audience] == [(ALICE.id,)]
    table.do(LeaveSide(), ALICE)
    assert table.ship("Hood").owner == CAROL.id


def test_a_replacement_takes_the_ships_and_the_former_player_can_no_longer_order_them(table):
    table.do(ReplacePlayer(member=ALICE, by=CAROL))
    assert table.ship("Hood").owner == CAROL.id
    assert "you have no side" in table.refused(OrderShip(ship="Hood", order="ready"), ALICE)


def test_when_the_umpire_acts_for_a_side_the_record_has_both(table):
    entry = table.do(OrderShip(ship="Gorkon", order="ready"))
    assert (entry.author, entry.side) == (UMPIRE, table.side("Klingon").id)
    assert "Umpire umpire acted for Klingon" in text(entry)


def test_an_appointed_umpire_needs_no_manage_server_and_the_last_cannot_be_dismissed(table):
    assert "Only an umpire" in table.refused(Appoint(member=ALICE), ALICE)
    table.do(Appoint(member=ALICE))
    table.do(Appoint(member=UMPIRE, dismiss=True), ALICE)
    assert "only umpire" in table.refused(Appoint(member=ALICE, dismiss=True), ALICE)


def test_a_player_opens_a_battle_only_by_a_challenge_that_the_other_side_accepts(table):
    assert "Only an umpire" in table.refused(StartBattle(battle_kind="table"), ALICE)
    table.do(Challenge(side="Klingon", battle_kind="table"), ALICE)
    assert "for bob to answer" in table.refused(consent(table), ALICE)
    table.do(consent(table), BOB)
    assert table.battle.ships == (table.ship("Hood").id, table.ship("Gorkon").id)


def test_a_challenge_expires_after_72_hours(table):
    table.do(Challenge(side="Klingon", battle_kind="table"), ALICE)
    yes = consent(table)
    table.wait(hours=71)
    assert table.campaign.all(Proposal)
    table.wait(hours=1)
    assert "expired" in table.refused(yes, BOB)


def test_closing_ends_every_battle_reveals_every_secret_and_takes_no_more_orders():
    table = duel()
    assert "not this campaign's name" in table.refused(Close(erase="yes"))
    revealed = {event.label for event in events(table.confirm(Close()), SecretRevealed)}
    assert revealed == {"Battle 1", "Week 1", "the campaign"}
    assert "has ended" in table.refused(Join(side="Romulan"), CAROL)
    assert table.wait(weeks=2) == []
