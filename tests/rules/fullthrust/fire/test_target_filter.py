"""Fire at will chooses from the shortlist just what it would choose from the whole fleet."""

from collections import Counter
from random import Random

import pytest

from rules.battle.maps.map_view import Body
from rules.core.ships import Ship
from rules.core.state import MutableCampaign
from rules.fullthrust.fire.allocation import at_will, plan
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.fire.target_filter import candidates, shortlist
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import BattleTable, Position
from tests.rules.fullthrust.arena import arena, gorkon, hood

DESIGNS = ("Gunboat", "Lancer", "Barge", "Tortoise", "Heavy cruiser", "Battleship", "Frigate")
TERRAIN = (Body(name="Rock", at=(3, 3), diameter=4), Body(name="Veil", sort="dust", at=(-6, -6), diameter=12))


def melee(rng):
    """On a coarse grid, and mostly unhurt, so that many targets tie."""
    ours = (hood(design, x=n, name=f"Ours {n}") for n, design in enumerate(DESIGNS))
    theirs = (gorkon(design, x=n, name=f"Theirs {n}") for n, design in enumerate(DESIGNS * 3))
    table = arena(*ours, *theirs)
    ledger = MutableCampaign(table.campaign)
    ledger.update(ledger.get(BattleTable, table.battle.id), bodies=TERRAIN)
    for position in ledger.all(Position):
        ledger.update(
            position,
            at=(rng.randrange(-18, 19, 6), rng.randrange(-18, 19, 6)),
            course=rng.randint(1, 12),
            hidden_by=table.side("Klingon").id if rng.random() < 0.1 else None,
        )
        ledger.update(ledger.get(FullThrustShip, position.id), damage=rng.choice([0, 0, 0, 1, 2]))
    ships = ledger.all(Ship)
    return ledger, ships[: len(DESIGNS)], ships[len(DESIGNS) :]


@pytest.mark.parametrize("seed", range(30))
def test_shortlist_changes_no_shot(seed):
    rng = Random(seed)
    campaign, ours, theirs = melee(rng)
    planned, left_out = Counter(), 0
    for ship in ours:
        solver = FireSolver(campaign, ship)
        given = solver.shots(rng.choice(theirs))[: rng.randint(0, 1)]
        few = shortlist(solver, candidates(campaign, theirs), planned, given)
        shots = at_will(solver, theirs, planned, given)
        assert at_will(solver, few, planned, given) == shots
        plan(planned, shots)
        left_out += sum(ship not in few and bool(solver.shots(ship)) for ship in theirs)
    assert left_out
