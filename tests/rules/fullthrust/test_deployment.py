"""No default course leads into a planet."""

from math import cos, dist, radians, sin

import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.fleet.ships import Commission
from rules.campaign.players import AddPlayer
from rules.core.participants import Member
from rules.fullthrust.table.positions import BattleTable, Position
from tests.rules.fullthrust.arena import Arena
from tests.table import ALICE, BOB


@pytest.mark.parametrize("scenario", ["contested-world", "asteroid-field"])
@pytest.mark.parametrize(("sides", "ships"), [(2, 1), (2, 11), (3, 3), (5, 1), (13, 1)])
def test_a_ship_that_holds_its_first_course_hits_nothing(scenario, sides, ships):
    table = Arena()
    players = [ALICE, BOB, *(Member(id=2000 + n, name=f"player {n}") for n in range(2, sides))]
    for n, player in enumerate(players):
        if n > 1:
            table.do(AddPlayer(member=player, side=f"Fleet {n:02}"))
        for ship in range(ships):
            table.do(Commission(design="Scout", name=f"Scout {n}-{ship}"), player)
    table.do(StartBattle(scenario=scenario))
    bodies = [body for body in table.campaign.all(BattleTable)[0].bodies if body.solid]
    for position in table.campaign.all(Position):
        (x, y), angle = position.at, radians(30 * position.course)
        track = [(x + step / 2 * sin(angle), y + step / 2 * cos(angle)) for step in range(400)]
        assert min(dist(point, body.at) - body.diameter / 2 for point in track for body in bodies) > 0
