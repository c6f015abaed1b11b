"""Which side is ahead on victory points."""

from rules.core.participants import Side
from rules.core.state import Campaign


def leader(campaign: Campaign) -> int | None:
    """None while the lead is shared."""
    first, *others = sorted(campaign.all(Side), key=lambda side: -side.victory_points)
    return None if others and others[0].victory_points == first.victory_points else first.id
