from bot.messages.events.map_remarks import absences_shown, remarks_shown
from rules.core.state import MutableCampaign
from rules.fullthrust.map_view import map_event
from rules.fullthrust.ship import Alert, FullThrustShip
from tests.rules.fullthrust.arena import arena


def test_a_ships_situation_and_an_absent_ship_are_worded():
    table = arena()
    campaign = MutableCampaign(table.campaign)
    hood = campaign.update(table.position("Hood"), orbit="Terra", jumps_on=2)
    campaign.update(campaign.get(FullThrustShip, hood.id), alert=Alert("yellow-one"))
    campaign.update(table.position("Gorkon"), returns_on=5)
    map_view = map_event(campaign, table.battle, "now").chart
    assert remarks_shown(map_view.marks[0].remarks) == "in orbit round Terra, making a jump, Yellow One alert"
    assert list(absences_shown(map_view)) == ["Gorkon is off the table until the end of turn 5"]
