"""Who commands a ship in battle: its owner, a teammate, or the computer."""

from datetime import datetime

from rules.battle.battle import Battle
from rules.core.participants import Member
from rules.core.ships import Ship, answering_for
from rules.core.state import Campaign

COMPUTER = Member(id=0, name="the computer")


def commander_of(campaign: Campaign, ship: Ship, now: datetime) -> int | None:
    """A teammate stands in for an owner who is away or absent. None is the computer, when no player is here."""
    battle = campaign.find(Battle, ship.battle)
    if battle is None or not battle.refereed:
        return answering_for(campaign, ship, now)
    here = [player.id for player in campaign.present(ship.side, now) if player.id not in battle.absent]
    return ship.owner if ship.owner in here else next(iter(here), None)
