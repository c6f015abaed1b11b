"""When a FASA ship surrenders, and what its officers can do. Crew efficiency plays no part."""

from typing import ClassVar

from rules.battle.officers.crew_rules import CrewRules, quarters
from rules.battle.officers.ordered import CrewedOrder
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.design.design import GAME
from rules.fasa.order import FasaOrder
from rules.fasa.ship import FasaShip

BRIDGE_HURTS_ON = 5
BEAM_UPGRADE = 2
SHIELD_BOOST = 2
"""Points stopped from each hit, for each boost or reinforcement."""


class FasaOfficers(CrewRules):
    game: ClassVar[str] = GAME
    title: ClassVar[str] = "FASA"
    blank_order: ClassVar[CrewedOrder] = FasaOrder()

    def rows_lost(self, campaign: Campaign, ship: Ship) -> int:
        """Of its superstructure or its crew, whichever is worse."""
        fasa_ship = campaign.get(FasaShip, ship.id)
        return max(
            quarters(fasa_ship.damage, fasa_ship.design.superstructure), quarters(fasa_ship.crew.casualties, 100)
        )

    def prepared(self, campaign: Campaign, ship: Ship) -> tuple[str, ...]:
        return campaign.get(FasaShip, ship.id).prepared

    def prepare(self, draft: Draft, ship: Ship, action: str) -> None:
        draft.update(draft.get(FasaShip, ship.id), prepared=(*self.prepared(draft, ship), action))

    def why_unseen(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        return f"{target.name} is cloaked." if campaign.get(FasaShip, target.id).cloaked else None

    def why_no_answer(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        if campaign.get(FasaShip, ship.id).cloaked:
            return f"{ship.name} is cloaked, and keeps silent."
        return super().why_no_answer(campaign, ship, target)

    def why_idle(self, campaign: Campaign, ship: Ship, action: str) -> str | None:
        mounts = campaign.get(FasaShip, ship.id).design.mounts
        if action == "upgrade-battery" and all(mount.location != "beam" for mount in mounts):
            return f"{ship.name} has no beam."
        return f"{ship.name} has no weapon." if action == "boost-shot" and not mounts else None

    def shield_boost(self, draft: Draft, ship: Ship, side: int, through: int) -> int:
        """How many of the points that have passed this side's shield it stops after all."""
        if not (ship.berths and through and draft.get(FasaShip, ship.id).can_raise(side)):
            return 0
        standing = SHIELD_BOOST * self.prepared(draft, ship).count("reinforce-shields")
        wanted = -(min(0, standing - through) // SHIELD_BOOST)
        return min(through, standing + SHIELD_BOOST * self.in_effect(draft, ship, "boost-shields", most=wanted))


OFFICERS = FasaOfficers()
