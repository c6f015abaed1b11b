"""The officers' action that avoids all the damage of one attack."""

from collections.abc import Iterator, Sequence

from rules.battle.decisions import ReactionOption
from rules.battle.game import Hit
from rules.battle.officers.events import AvoidHit
from rules.battle.standing_orders import given_standing
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.damage.armour_and_hull import damaged
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import ActionCost


def avoided_in_advance(draft: Draft, hit: Hit) -> bool:
    effects = draft.get(FullThrustShip, hit.ship).active("avoid-damage")
    return hit.cause is None and any(effect.ship == hit.by for effect in effects)


def chances_to_avoid(draft: Draft, hits: Sequence[Hit]) -> Iterator[ReactionOption]:
    """The heaviest attack first. Each is worth avoiding if that saves a row which those before it have not."""
    avoided: set[int] = set()

    def rows_after(ship: int, but_for: int | None) -> int:
        ft_ship = draft.get(FullThrustShip, ship)
        for n, hit in enumerate(hits):
            ft_ship = (
                damaged(draft, ft_ship, hit) if hit.ship == ship and n != but_for and n not in avoided else ft_ship
            )
        return ft_ship.rows_filled

    for n, hit in sorted(enumerate(hits), key=lambda pair: -pair[1].points):
        firer, bill = draft.find(Ship, hit.by), ActionCost(ship=hit.ship, action="avoid-damage")
        crewed = bill.payer(draft) or given_standing(draft, draft.get(Ship, hit.ship), bill.action)
        if firer and hit.cause is None and (hit.points or hit.aimed) and crewed:
            advised = bool(hit.aimed) or rows_after(hit.ship, n) < rows_after(hit.ship, None)
            avoided.update([n] * advised)
            yield ReactionOption(
                bill=bill,
                key=str(n),
                subject=firer.name,
                reaction=AvoidHit(points=hit.points, firer=firer.name),
                advised=advised,
                about=(firer.ref,),
            )
