"""Knocking systems out, and all that follows: core failures, FTL explosions and points."""

from collections.abc import Sequence

from rules.battle.awards import credit, wreck
from rules.cards.draw_pile import Drawn
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.fullthrust.damage.core_systems import lose_core_system
from rules.fullthrust.damage.explosions import roll_to_explode
from rules.fullthrust.damage.threshold_cards import read_card
from rules.fullthrust.design.systems import DRIVE, FTL
from rules.fullthrust.events import LostSystem, SystemsLost
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import FullThrustShip


class Loss(Frozen):
    """What one check will do to a ship, but for what its officers save."""

    ship: int
    by: int | None
    failed: tuple[str, ...] = ()
    drawn: tuple[Drawn, ...] = ()


def die_key(loss: int, tag: str) -> str:
    return f"{loss}:{tag}"


def card_key(loss: int, root: int) -> str:
    return f"{loss}:card {root}"


def lose_systems(draft: Draft, loss: Loss, drawn: Sequence[Drawn], failed: Sequence[str]) -> None:
    ship, before = draft.get(Ship, loss.ship), draft.get(FullThrustShip, loss.ship)
    ft_ship = before
    for each in drawn:
        reading = read_card(ft_ship, each.card)
        ft_ship = reading.ft_ship.replace(picks=(*ft_ship.picks, *reading.picks))
    for tag in failed:
        ft_ship = ft_ship.knock_out(tag) if ft_ship.works(tag) else ft_ship
    draft.put(ft_ship)
    lost = ft_ship.lost[len(before.lost) :]
    picks = [
        pick.replace(instead=tuple(filter(ft_ship.works, pick.instead))) for pick in ft_ship.picks[len(before.picks) :]
    ]
    draft.emit(
        SystemsLost(
            ship=ship.ref,
            systems=tuple(lost_system(before, ft_ship, tag) for tag in dict.fromkeys(lost)),
            picks=tuple(pick for pick in picks if pick.instead),
        )
    )
    for system in map(ft_ship.system, lost):
        if system.spec.role == "core" and not system.spec.living:
            lose_core_system(draft, ship, system, loss.by)
    if before.mobile and not ft_ship.mobile:
        credit(draft, loss.by, ship, "crippled")
    if before.armed and not ft_ship.armed:
        credit(draft, loss.by, ship, "disarmed")
    if (
        FTL in lost
        and drawn
        and draft.options.of(FullThrustOptions).ftl_explosion
        and roll_to_explode(draft, ship, "ftl-drive", "FTL explosion")
    ):
        wreck(draft, ship, exploded=True, by=loss.by)


def lost_system(before: FullThrustShip, after: FullThrustShip, tag: str) -> LostSystem:
    if tag == DRIVE:
        return LostSystem(label="Drive", tag=tag, thrust=(after.drive_thrust, after.design.thrust))
    with_group = tag in after.groups_lost and tag not in before.groups_lost
    return LostSystem(label=after.system(tag).label, tag=tag, with_group=with_group)
