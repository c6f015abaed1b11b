"""The weapons that a ship holds back from firing at ships, because they also serve as point defence."""

from math import dist

from rules.battle.battle import Battle
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.ship import FullThrustShip, Scan
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position

THREATENS_WITHIN = 6
_ANSWERS = {"salvo": (2.8, 4), "missile": (2.3, 3), "fighters": (1.3, 4)}
_ANSWERS |= {"heavy-missile": (3.5, 3), "antimatter-missile": (1.2, 4), "rockets": (1.2, 2)}
"""The damage that one die of point defence spares, and how many dice are worth giving to one such craft."""


def is_kept(solver: FireSolver, shot: Shot) -> bool:
    """A one-shot mount waits while the enemy has anything to launch. A gun yields only to a greater danger."""
    if not shot.battery.defends:
        return False
    if shot.battery.one_shot:
        return solver.campaign.cached(_craft_to_come, solver.ship.battle or 0, solver.ship.side)
    return shot.expected < solver.campaign.cached(_wanted, solver.ship.id).get(shot.battery.tag, 0)


def _craft_to_come(campaign: Campaign, battle: int, side: int) -> bool:
    ships = campaign.each(Ship, campaign.get(Battle, battle).ships)
    enemies = campaign.each(FullThrustShip, (s.id for s in ships if s.active and is_enemy(campaign, s, side)))
    return any(is_enemy(campaign, craft, side) for craft in craft_in(campaign, battle)) or any(
        enemy.known < Scan.SYSTEMS or any(s.spec.role == "weapon" and not s.spec.weapon for s in enemy.working())
        for enemy in enemies
    )


def _wanted(campaign: Campaign, id: int) -> dict[str, float]:
    """By tag, what each mount would spare the ship. Those that do nothing else are used first."""
    ship, at = campaign.get(Ship, id), campaign.get(Position, id).at
    needs = []
    for craft in craft_in(campaign, ship.battle):
        sort = craft.type if craft.sort == "salvo" else craft.sort
        if sort in _ANSWERS and is_enemy(campaign, ship, craft.side) and within(dist(at, craft.at), THREATENS_WITHIN):
            spared, dice = _ANSWERS[sort]
            needs += [spared] * dice
    mounts = [system for system in campaign.get(FullThrustShip, id).working() if system.spec.point_defence]
    mounts.sort(key=lambda system: system.spec.role == "weapon")
    return dict(zip((system.tag for system in mounts), sorted(needs, reverse=True), strict=False))
