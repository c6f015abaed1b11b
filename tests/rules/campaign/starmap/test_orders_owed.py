"""Each player of a side owes fleet orders."""

from rules.campaign.players import Join
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.movement.fleet_orders import KeepOrders
from rules.campaign.starmap.records import ShipLocation
from rules.campaign.todo import owed_by
from rules.core.ships import fleet
from tests.table import ALICE, CAROL, Table


def team():
    table = Table(scenario="border-war")
    table.do(Join(side="Federation"), CAROL)
    table.do(Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True), ALICE)
    return table


def is_asked(table, player):
    return "fleet orders" in [item.text for item in owed_by(table.campaign, player.id, table.now)]


def test_a_teammates_orders_do_not_answer_for_yours():
    table = team()
    table.do(KeepOrders(), ALICE)
    assert (is_asked(table, ALICE), is_asked(table, CAROL)) == (False, True)
    table.do(KeepOrders(), CAROL)
    assert not is_asked(table, CAROL)


def test_plan_for_me_leaves_the_ships_of_a_teammate_who_has_ordered():
    table = team()
    table.do(KeepOrders(), ALICE)
    table.do(AskStaff(), CAROL)
    moving = {ship.owner for ship in fleet(table.campaign) if table.campaign.get(ShipLocation, ship.id).route}
    assert moving == {CAROL.id}
