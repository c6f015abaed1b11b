from math import dist
from random import Random

import pytest

from rules.core.state import MutableCampaign, View
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.movement.collisions import struck
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.positions import BattleTable, Position
from rules.fullthrust.table.restrictions import move_limits
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.worlds import TERRA, world


class Voyage:
    """Hood, of thrust 4, is steered turn after turn while Gorkon holds on."""

    def __init__(self, body=None, enemy=None, **start):
        table = world(body, hood("Brick", **start), gorkon("Brick", **(enemy or {"x": 20, "y": 10})))
        self.campaign = MutableCampaign(table.campaign)
        self.hood, self.gorkon = table.ship("Hood"), table.ship("Gorkon")
        self.table = self.campaign.get(BattleTable, table.battle.id)

    @property
    def here(self):
        return self.campaign.get(Position, self.hood.id)

    @property
    def there(self):
        return self.campaign.get(Position, self.gorkon.id)

    @property
    def helmsman(self):
        return Helmsman(View(self.campaign, 0, self.hood.side), self.hood)

    def steer(self, turns, intent):
        """Every move must be legal, and clear of the bodies and the edge."""
        for _ in range(turns):
            move = intent(self.helmsman)
            assert move_limits(self.campaign, self.hood).why_not(move) is None
            path, end = self.here.fly(move)
            assert self.table.edges.hold(end.at)
            assert not struck(self.table.bodies, path)
            self.campaign.update(self.here, **end._asdict())
            self.campaign.update(self.there, at=self.there.motion.holding_on())


def test_closing_on_a_ship_dead_ahead_takes_all_its_thrust():
    voyage = Voyage(y=-20, enemy={"y": 20})
    assert voyage.helmsman.close_on(voyage.gorkon) == Move(change=4)


@pytest.mark.parametrize("course", [12, 3, 6, 9])
def test_it_closes_to_point_blank_range_bow_on(course):
    voyage = Voyage(x=-15, y=-5, course=course, velocity=6)
    voyage.steer(10, lambda helmsman: helmsman.close_on(voyage.gorkon))
    assert dist(voyage.here.at, voyage.there.at) < 5
    assert abs(bearing(voyage.here.at, voyage.here.facing, voyage.there.at)) <= 30


@pytest.mark.parametrize("x", [-30, 14])
def test_it_closes_or_opens_to_the_range_it_is_to_keep(x):
    voyage = Voyage(x=x, y=8, course=3, velocity=2)
    voyage.steer(10, lambda helmsman: helmsman.keep_off(voyage.gorkon, 18))
    assert dist(voyage.here.at, voyage.there.at) == pytest.approx(18, abs=1.5)


def test_it_follows_astern_on_the_same_course_and_velocity():
    voyage = Voyage(x=-25, y=-15, enemy={"x": -20, "y": 0, "course": 3, "velocity": 4})
    voyage.steer(9, lambda helmsman: helmsman.follow(voyage.gorkon))
    assert (voyage.here.course, voyage.here.velocity) == (3, 4)
    assert dist(voyage.here.at, (voyage.there.at[0] - 3, 0)) < 2


def test_it_goes_round_a_planet_and_stops_at_the_point():
    voyage = Voyage(TERRA, x=-20, course=3, velocity=4)
    voyage.steer(12, lambda helmsman: helmsman.go_to((20, 0)))
    assert dist(voyage.here.at, (20, 0)) < 1.5
    assert voyage.here.velocity == 0


def test_it_goes_to_a_planets_orbit():
    voyage = Voyage(TERRA, x=-30, y=-15, course=3, velocity=8)
    voyage.steer(8, lambda helmsman: helmsman.go_to_body(voyage.table.bodies[0]))
    assert dist(voyage.here.at, (0, 0)) == pytest.approx(12, abs=1)


def test_a_point_off_the_table_or_inside_a_planet_does_not_lure_it_there():
    random = Random(1)
    for goal in ((100, 0), (0, 0), (-36, 24), (0, -90)):
        voyage = Voyage(TERRA, x=-20, y=random.randint(-10, 10), course=random.randint(1, 12), velocity=6)
        voyage.steer(12, lambda helmsman, goal=goal: helmsman.go_to(goal))


def test_a_ship_that_its_side_cannot_see_gives_no_move():
    voyage = Voyage()
    voyage.campaign.update(voyage.there, hidden_by=voyage.gorkon.side)
    helmsman, target = voyage.helmsman, voyage.gorkon
    moves = helmsman.close_on(target), helmsman.keep_off(target, 9), helmsman.follow(target)
    assert moves == (None,) * 3


def test_it_never_lands_a_ship_that_is_in_orbit():
    voyage = Voyage(TERRA, y=12, course=3, velocity=6)
    voyage.campaign.update(voyage.here, orbit="Terra")
    assert voyage.helmsman.go_to((0, 12)) == HOLD
