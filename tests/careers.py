"""What a season has done for each side's officers."""

from collections import Counter

from rules.core.participants import Side
from rules.core.ships import fleet
from rules.officers.events import AdmiralOffered
from rules.officers.officer import EARLIER_SEASON, BridgePost, Officer, at_post, reserve


def careers(table):
    """By side: the season's promotions and offers of Admiral, and at its end the reserve and uncommanded ships."""
    campaign = table.campaign
    offered = [event.officer.id for event in table.events(AdmiralOffered)]
    counts = {}
    for side in campaign.all(Side):
        officers = campaign.where(Officer, "side", side.id)
        lines = [line for officer in officers for line in officer.service if line.week != EARLIER_SEASON]
        ships = [ship for ship in fleet(campaign, side.id) if ship.berths]
        counts[side.name] = Counter(
            officers=len(officers),
            promotions=sum(line.deed.what == "promoted" for line in lines),
            offers=sum(campaign.get(Officer, id).side == side.id for id in offered),
            reserve=len(reserve(campaign, side.id)),
            uncommanded=sum(not at_post(campaign, ship.id, BridgePost.CAPTAIN) for ship in ships),
        )
    return counts
