"""Gifts, prisoners and letters."""

import pytest

from rules import engine
from rules.campaign.diplomacy.gifts import Give
from rules.campaign.diplomacy.letters import MarkLettersRead, SendLetter, unread
from rules.campaign.diplomacy.prisoners import OfferExchange
from rules.campaign.proposals import Consent, Proposal
from rules.officers.officer import reserve
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.rules.campaign.starmap.sector import MONITOR, facing, sector
from tests.table import ALICE, BOB, CAROL, Table


def known_to(table, member):
    return list(engine.view(table.campaign, member.id).records())


def test_supply_changes_hands_and_only_the_two_sides_are_told():
    table = sector(sides=3)
    table.turn()
    ours, theirs = table.holdings().supply, table.holdings("Klingon").supply
    assert f"1 to {ours}" in table.refused(Give(side="Klingon", supply=ours + 1), ALICE)
    assert f"1 to {ours}" in table.refused(Give(side="Klingon", supply=-5), ALICE)
    before, entry = known_to(table, CAROL), table.do(Give(side="Klingon", supply=7), ALICE)
    assert (table.holdings().supply, table.holdings("Klingon").supply) == (ours - 7, theirs + 7)
    assert unread(engine.view(table.campaign, BOB.id))[1].supply == 7
    assert entry.as_seen_by(CAROL.id, table.side("Romulan").id).events == ()
    assert known_to(table, CAROL) == before


@pytest.mark.parametrize(("allied", "system"), [(True, "Earth"), (False, "Kronos")])
def test_a_ship_goes_without_its_officers(allied, system):
    table = sector()
    crew = {officer.id for officer in table.crew("Hood")}
    if allied:
        sign(table, "alliance")
    table.do(Give(side="Klingon", ship="Hood"), ALICE)
    assert (table.ship("Hood").owner, table.at("Hood")) == (BOB.id, system)
    assert crew <= {officer.id for officer in reserve(table.campaign, table.side("Federation").id)}
    table.turn()
    assert table.holder("Earth") == "Federation"


def test_a_ship_can_be_given_with_no_map():
    table = Table()
    table.commission("Hood")
    table.do(Give(side="Klingon", ship="Hood"), ALICE)
    assert table.ship("Hood").side == table.side("Klingon").id
    assert "no star map" in table.refused(Give(side="Klingon", supply=1), ALICE)


def test_a_system_can_be_given():
    table = sector()
    table.place(Hood="Mid")
    table.turn()
    table.do(Give(side="Klingon", system="mid"), ALICE)
    assert (table.holder("Mid"), table.holdings().systems) == ("Klingon", ("Earth",))


@pytest.mark.parametrize(
    ("gift", "cause"),
    [
        ({}, "Say what to give"),
        ({"system": "Earth"}, "your home"),
        ({"system": "Kronos"}, "do not hold"),
        ({"ship": "Hood"}, "in a battle"),
        ({"ship": "Gorkon"}, "belongs to Klingon"),
        ({"prisoners": True}, "no prisoners"),
    ],
)
def test_what_is_not_free_to_give_is_refused(gift, cause):
    table = facing()
    table.turn()
    assert cause in table.refused(Give(side="Klingon", **gift), ALICE)


def with_prisoners():
    """The Klingons have taken a monitor that could not fall back, with its officers."""
    table = facing()
    table.add("Picket", MONITOR, at="Mid")
    crew = table.crew("Picket")
    table.turn()
    table.end("Klingon")
    assert crew
    assert not any(table.now_is(officer).serving for officer in crew)
    return table, crew


def test_prisoners_are_exchanged_by_consent():
    table, crew = with_prisoners()
    assert "holds none" in table.refused(OfferExchange(side="Federation"), BOB)
    table.do(OfferExchange(side="Klingon"), ALICE)
    assert not table.now_is(crew[0]).serving
    table.do(Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True), BOB)
    assert all(table.now_is(officer).serving for officer in crew)


def test_prisoners_can_be_freed_for_nothing():
    table, crew = with_prisoners()
    table.do(Give(side="Federation", prisoners=True), BOB)
    assert all(table.now_is(officer).serving for officer in crew)


def test_a_letter_needs_no_ship_and_is_unread_until_it_is_marked():
    table = Table()
    table.do(SendLetter(side="Klingon", text="Meet us at Mid."), ALICE)
    assert unread(engine.view(table.campaign, ALICE.id)) == {}
    assert unread(engine.view(table.campaign, BOB.id))[1].text == "Meet us at Mid."
    table.do(MarkLettersRead(through=1), BOB)
    assert unread(engine.view(table.campaign, BOB.id)) == {}


def test_a_letter_changes_nothing_that_a_third_side_knows():
    table = sector(sides=3)
    before = known_to(table, CAROL)
    table.do(SendLetter(side="Klingon", text="Meet us at Mid."), ALICE)
    assert known_to(table, CAROL) == before
