"""The computer plays Romulan. The map pays 12, so a lead of over 8 is clear; it makes offers in weeks 4, 7 and 10."""

import pytest

from rules.campaign.diplomacy.commands import EndTreaty, OfferTreaty
from rules.campaign.diplomacy.treaties import treaty_between
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.starmap.movement.fleet_orders import KeepOrders
from tests.rules.campaign.diplomacy.test_treaties import computer_romulans
from tests.table import ALICE, BOB, text


def offers_in(table, week):
    while table.campaign.week < week:
        for player in (ALICE, BOB):
            table.do(KeepOrders(), player)
        table.turn()
    return [(each.mover.name, each.motion.terms) for each in table.campaign.all(Proposal)]


def test_it_offers_a_truce_against_a_clear_leader_and_then_an_alliance():
    table = computer_romulans(Klingon=90)
    assert offers_in(table, 3) == []
    assert offers_in(table, 4) == [("Romulan", "truce")]
    assert "**Romulan** offers **Federation** a truce" in text(table.last_turn)
    table.do(Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True), ALICE)
    assert treaty_between(table.campaign, table.side("Romulan").id, table.side("Federation").id).terms == "truce"
    assert offers_in(table, 7) == [("Romulan", "alliance")]


@pytest.mark.parametrize("points", [{"Romulan": 90}, {"Klingon": 90, "Federation": 85}], ids=["leads", "close"])
def test_it_offers_nothing_while_it_leads_or_the_race_is_close(points):
    assert offers_in(computer_romulans(**points), 4) == []


def test_it_offers_nothing_to_a_side_that_betrayed_it():
    table = computer_romulans(Klingon=90)
    table.do(OfferTreaty(side="Romulan", terms="truce"), ALICE)
    table.do(EndTreaty(side="Romulan"), ALICE)
    assert offers_in(table, 4) == []
