"""Who fires what at whom: as ordered, and then at will."""

from collections import Counter, defaultdict
from contextlib import suppress

from rules.battle.battle import battle_of
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.fire.allocation import at_will, plan, volley_shots
from rules.fullthrust.fire.attack_rolls import Attack
from rules.fullthrust.fire.shared_power import having_fired, within_its_power
from rules.fullthrust.fire.solutions import FireSolver, Shot, solver_for
from rules.fullthrust.fire.target_filter import Candidate, candidates, shortlist
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.referee_events import FireTrimmed
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.table.restrictions import why_no_fire


def declare(draft: Draft, ships: list[Ship], orders: dict[int, FullThrustOrder]) -> list[Attack]:
    """Ordered fire comes first, so that a side's ships at will can join it, or spare a ship that is doomed."""
    solvers = [solver_for(draft, ship) for ship in ships if may_fire(draft, ship, orders[ship.id])]
    planned: dict[int, Counter[int]] = defaultdict(Counter)
    shots = {solver.ship.id: _as_ordered(draft, solver, orders[solver.ship.id]) for solver in solvers}
    for solver in solvers:
        plan(planned[solver.ship.side], shots[solver.ship.id])
    attacks = []
    enemies: dict[int, list[Candidate]] = {}
    for solver in solvers:
        ship, own = solver.ship, shots[solver.ship.id]
        if orders[ship.id].fires_at_will and not solver.ft_ship.active("paranoia"):
            if ship.side not in enemies:
                enemies[ship.side] = candidates(solver.campaign, enemies_seen(solver))
            targets = shortlist(solver, enemies[ship.side], planned[ship.side], own)
            more = at_will(solver, targets, planned[ship.side], own, boards=False)
            plan(planned[ship.side], more)
            own = [*own, *more]
        if solver.ft_ship.design.power:
            own = within_its_power(solver.ft_ship, own)
            draft.put(having_fired(draft.get(FullThrustShip, ship.id), own))
        for target in dict.fromkeys(shot.target for shot in own):
            attacks.append(Attack(ship, draft.get(Ship, target), [shot for shot in own if shot.target == target]))
            there = draft.get(Position, target)
            draft.update(there, attackers=tuple(dict.fromkeys((*there.attackers, ship.id))))
        if own:
            draft.update(solver.position, fired=True)
        if spent := [shot.battery.tag for shot in own if shot.battery.one_shot]:
            draft.update(solver.ft_ship, spent=(*solver.ft_ship.spent, *spent))
            enemies.clear()  # it may now be unarmed, and so worth less
        for shot in (shot for shot in own if shot.battery.turret):
            facing = solver.arc(draft.get(Ship, shot.target))
            draft.put(draft.get(FullThrustShip, ship.id).set_to(shot.battery.turret, facing))
    return attacks


def may_fire(draft: Draft, ship: Ship, order: FullThrustOrder) -> bool:
    manoeuvres = order.move not in (None, HOLD) and draft.get(FullThrustShip, ship.id).active("computer-down")
    return not (order.jump or manoeuvres or why_no_fire(draft, ship))


def enemies_seen(solver: FireSolver) -> list[Ship]:
    team = team_of(solver.campaign, solver.ship.battle, solver.ship.side)
    return [other for other in _in_sight(solver) if other.side not in team]


def _in_sight(solver: FireSolver) -> list[Ship]:
    ships = on_the_table(solver.campaign, battle_of(solver.campaign, solver.ship))
    return [other for other in ships if other.id != solver.ship.id]


def _as_ordered(draft: Draft, solver: FireSolver, order: FullThrustOrder) -> list[Shot]:
    if solver.ft_ship.active("paranoia"):
        # A shot at a cloaked friend would show the enemy where that is.
        plain = (other for other in _in_sight(solver) if draft.get(Position, other.id).hidden_by != solver.ship.side)
        nearest = sorted(plain, key=solver.distance)[:1]
        return at_will(solver, nearest, Counter(), boards=False)
    shots: list[Shot] = []
    for volley in order.volleys:
        try:
            shots += volley_shots(solver, volley, shots)
        except Refusal as refusal:
            for tag in volley.weapons:
                with suppress(Refusal):
                    shots += volley_shots(solver, volley.replace(weapons=(tag,)), shots)
            own_side = Audience(sides=(solver.ship.side,))
            draft.emit(FireTrimmed(ship=solver.ship.ref, refusal=str(refusal), audience=own_side))
    return shots
