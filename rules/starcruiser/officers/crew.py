"""What hurts the officers of a Star Cruiser ship, and when it surrenders. Crew quality plays no part."""

from typing import ClassVar

from rules.battle.battle import is_refereed
from rules.battle.officers.crew_rules import CrewRules, quarters
from rules.battle.officers.ordered import CrewedOrder
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.design import GAME
from rules.starcruiser.orders.model import StarCruiserOrder
from rules.starcruiser.records import KnownContacts
from rules.starcruiser.ship import StarCruiserShip

CRITICAL_HURTS_ON = 6


class StarCruiserOfficers(CrewRules):
    game: ClassVar[str] = GAME
    title: ClassVar[str] = "Star Cruiser"
    blank_order: ClassVar[CrewedOrder] = StarCruiserOrder()

    def rows_lost(self, campaign: Campaign, ship: Ship) -> int:
        sc_ship = campaign.get(StarCruiserShip, ship.id)
        return quarters(sc_ship.damage, sc_ship.design.hull)

    def prepared(self, campaign: Campaign, ship: Ship) -> tuple[str, ...]:
        return campaign.get(StarCruiserShip, ship.id).prepared

    def prepare(self, draft: Draft, ship: Ship, action: str) -> None:
        draft.update(draft.get(StarCruiserShip, ship.id), prepared=(*self.prepared(draft, ship), action))

    def why_unseen(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        plots = (plot for plot in campaign.all(KnownContacts) if (plot.battle, plot.side) == (ship.battle, ship.side))
        seen = any(each.ship == target.id and not each.lost_on for plot in plots for each in plot.contacts)
        return None if seen or not is_refereed(campaign, ship) else f"{target.name} is not identified and in sight."

    def why_no_answer(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        if campaign.get(StarCruiserShip, target.id).design.kafer:
            return f"{target.name} is a Kafer ship, and Kafers never surrender."
        return super().why_no_answer(campaign, ship, target)

    def why_idle(self, campaign: Campaign, ship: Ship, action: str) -> str | None:
        unarmed = action in ("boost-shot", "upgrade-battery") and not campaign.get(StarCruiserShip, ship.id).design.gun
        return f"{ship.name} has no laser." if unarmed else None


OFFICERS = StarCruiserOfficers()
