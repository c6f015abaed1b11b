"""Kinshaya warp fields, pods and cores. A globe cannot eject its core, so a breach destroys it."""

from collections.abc import Mapping, Sequence

from rules.battle.awards import wreck
from rules.battle.maps.hexes import distance
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fasa.commands import roll_under
from rules.fasa.damage import ShieldHit, resolve_hit, tally
from rules.fasa.events import Attempt, Cause, CoreBreached, PodsJettisoned
from rules.fasa.house_rules import has_kinshaya_shields, has_pods
from rules.fasa.movement.geometry import sight
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.phases import current_phase
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip

HOLDS_ON = 7
"""The highest d10 on which a failing warp field stays balanced, or a wreck's core stays whole."""
BLAST_RANGE = 3


def check_cores(draft: Draft, ships: Sequence[Ship], warp_before: Mapping[int, int]) -> None:
    """For the ships that began the phase. A globe that a blast destroys is checked in its turn."""
    globes = [ship for ship in ships if has_kinshaya_shields(draft.options, draft.get(FasaShip, ship.id).design)]
    for ship in globes:
        fasa_ship = draft.get(FasaShip, ship.id)
        failing = fasa_ship.warp < warp_before[ship.id] and 2 * fasa_ship.warp <= fasa_ship.design.warp
        if failing and not fasa_ship.pods_gone and draft.get(Ship, ship.id).active:
            _check_warp_field(draft, ship, fasa_ship, ships)
    while wrecks := [ship for ship in globes if draft.get(Ship, ship.id).state is State.DESTROYED]:
        globes = [ship for ship in globes if draft.get(Ship, ship.id).active]
        for ship in wrecks:
            if not roll_under(draft, ship, Attempt(purpose="core"), "warp core", HOLDS_ON):
                _blast(draft, ship, ships)


def _check_warp_field(draft: Draft, ship: Ship, fasa_ship: FasaShip, ships: Sequence[Ship]) -> None:
    if roll_under(draft, ship, Attempt(purpose="warp-field"), "warp field", HOLDS_ON):
        return
    if has_pods(draft.options, fasa_ship) and not draft.get(Power, ship.id).keeps_pods:
        lost = (fasa_ship.warp + 1) // 2
        draft.update(fasa_ship, pods_gone=True, warp_lost=fasa_ship.warp_lost + lost)
        draft.emit(PodsJettisoned(ship=ship.ref, warp=lost))
    elif not roll_under(draft, ship, Attempt(purpose="rebalance"), "rebalance", fasa_ship.crew.efficiency, 100):
        draft.update(fasa_ship, damage=fasa_ship.design.superstructure, fell_at=current_phase(draft).tick)
        wreck(draft, ship, exploded=True, by=None)
        _blast(draft, ship, ships)


def _blast(draft: Draft, ship: Ship, ships: Sequence[Ship]) -> None:
    """Half its warp power as built, and half as much again for each hex after the first, on friend and foe."""
    at, points = draft.get(FasaPosition, ship.id).at, draft.get(FasaShip, ship.id).design.warp // 2
    draft.emit(CoreBreached(ship=ship.ref, points=points))
    for other in draft.each(FasaPosition, (each.id for each in ships)):
        if (hexes := distance(other.at, at)) <= BLAST_RANGE and draft.get(Ship, other.id).active:
            side, share = sight(other.pose, at).shields[0], points >> max(0, hexes - 1)
            resolve_hit(draft, ShieldHit(other.id, None, side, share, Cause(blast=ship.name)))
            tally(draft, draft.get(Ship, other.id))
