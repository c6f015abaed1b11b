"""Damage on armour and hull, with every point accounted for."""

from typing import NamedTuple

from rules.battle.battle import current
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import Ref
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.damage.layers import ENDLESS, layers_of, struck
from rules.fullthrust.damage.system_loss import lost_system
from rules.fullthrust.events import (
    DamageNotTaken,
    DamageTaken,
    SystemsLost,
    Unharmed,
)
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.fullthrust.table.positions import is_surface_base


class Shares(NamedTuple):
    """Where the points of a hit go. The alert status has multiplied `hull` and `wasted`."""

    planet: int
    armour: int
    hull: int
    wasted: int
    layers_left: tuple[int, ...]


def _shares_of(campaign: Campaign, ft_ship: FullThrustShip, hit: Hit) -> Shares:
    buried = is_surface_base(campaign, ft_ship)
    left, through = struck(layers_of(ft_ship, buried), hit)
    planet, left = (ENDLESS - left[0], left[1:]) if buried else (0, left)
    through *= ft_ship.alert.hull_damage
    hull = min(ft_ship.hull_left, through)
    return Shares(planet, ft_ship.armour_left - sum(left), hull, through - hull, left)


def damaged(campaign: Campaign, ft_ship: FullThrustShip, hit: Hit) -> FullThrustShip:
    shares = _shares_of(campaign, ft_ship, hit)
    dented = ft_ship.with_layers(shares.layers_left) if shares.armour else ft_ship
    after = dented.replace(damage=ft_ship.damage + shares.hull)
    if not after.design.power:
        return after
    ended = after.core[ft_ship.rows_filled : after.rows_filled]
    return after.replace(lost=(*after.lost, *(each.tag for each in ended if each.tag not in after.lost)))


def take_damage(draft: Draft, hit: Hit) -> tuple[int, ...]:
    """Returns the hull rows that now force a threshold check."""
    before = draft.get(FullThrustShip, hit.ship)
    shares, after = _shares_of(draft, before, hit), draft.put(damaged(draft, before, hit))
    rows = tuple(range(before.rows_filled + 1, after.rows_filled + 1)) if after.hull_left else ()
    firer = _firer(draft, hit)
    if (battle := current(draft)) and (firer or hit.told):
        draft.update(battle, bloodied=True)
    if shares.planet and (source := draft.find(Ship, hit.by)):
        draft.update(after, splash=(*after.splash, (source.side, shares.planet)))
    if hit.points or not hit.told:
        taken = DamageTaken(
            ship=draft.get(Ship, hit.ship).ref,
            by=firer,
            cause=hit.cause,
            points=hit.points,
            splash=shares.planet,
            on_armour=shares.armour,
            multiplied=after.alert.hull_damage,
            on_hull=shares.hull,
            wasted=shares.wasted,
            hull_left=after.hull_left,
            hull=after.design.hull,
            armour_left=after.armour_left,
            armour=after.design.armour,
            rows=rows,
            parties_lost=before.parties - after.parties if after.hull_left else 0,
        )
        with sealed_if_hidden(draft, hit.ship):
            draft.emit(taken)
            if rows and (generators := after.lost[len(before.lost) :]):
                lost = tuple(lost_system(before, after, tag) for tag in generators)
                draft.emit(SystemsLost(ship=taken.ship, systems=lost))
    return rows


def report_unharmed(draft: Draft, hit: Hit, why: Unharmed) -> None:
    ship = draft.get(Ship, hit.ship)
    draft.emit(
        DamageNotTaken(
            ship=ship.ref, by=_firer(draft, hit), cause=hit.cause, points=hit.points, why=why, state=ship.state
        )
    )


def _firer(draft: Draft, hit: Hit) -> Ref | None:
    firer = draft.find(Ship, hit.by) if hit.cause is None else None
    return firer.ref if firer else None
