"""Which ships a tug or tender has attached, and which it may."""

from rules.battle.battle import battle_of, ships_in
from rules.core.ships import Ship
from rules.core.state import Campaign, MutableCampaign
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import FULL_CIRCLE
from rules.fullthrust.table.positions import Position


def towed_by(campaign: Campaign, tug: Ship) -> list[Ship]:
    if not campaign.get(FullThrustShip, tug.id).design.carries:
        return []
    ships = ships_in(campaign, battle_of(campaign, tug))
    return [s for s in ships if s.afloat and (there := campaign.find(Position, s.id)) and there.towed_by == tug.id]


def why_not_tow(campaign: Campaign, tug: Ship, load: Ship) -> str | None:
    most, ft_ship = campaign.get(FullThrustShip, tug.id).design.carries, campaign.get(FullThrustShip, load.id)
    if not most:
        return f"{tug.name} is not a tug or a tender."
    there = campaign.get(Position, load.id)
    if load.id == tug.id or ft_ship.design.base or ft_ship.design.carries or there.towed_by or there.hidden_by:
        return f"{load.name} cannot be towed: it is a tug, a tender, a base, absent or in a tow already."
    mass = load.mass + sum(other.mass for other in towed_by(campaign, tug))
    return f"{tug.name} tows mass {most} at most, and that would make {mass}." if mass > most else None


def attach(campaign: MutableCampaign, tug: Ship, load: Ship) -> None:
    """Put a ship where its tug is, and moving as that moves."""
    there = campaign.get(Position, tug.id)
    motion = there.model_dump(include={"at", "facing", "course", "velocity", "trail", "orbit", "clockwise", "surface"})
    towed = campaign.get(Position, load.id).replace(towed_by=tug.id, **motion)
    campaign.put(towed if towed.vector else towed.heading(round(there.course) or FULL_CIRCLE))
