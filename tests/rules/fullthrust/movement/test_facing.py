"""A ship's facing is apart from its direction of travel."""

import pytest

from rules.battle.maps.map_view import MapView
from rules.core.state import MutableCampaign, View
from rules.core.upgrades import upgraded
from rules.fullthrust.map_view import map_event
from rules.fullthrust.table.movement import Motion, Move
from rules.fullthrust.table.positions import Position
from tests.rules.fullthrust.arena import arena, gorkon, hood


def test_a_cinematic_move_turns_the_facing_and_the_course_together():
    path, end = Position(id=1, at=(0, 0), facing=12, course=12, velocity=6).fly(Move(turn=3, change=2))
    assert [*path[1], *end.at] == pytest.approx([2, 3.464, 6, 3.464], abs=0.001)
    assert (end.facing, end.course, end.velocity) == (3, 3, 8)


def test_a_ship_holds_on_along_its_course_whatever_its_facing():
    assert Motion((0, 0), facing=6, course=1.5, velocity=10).holding_on(2) == pytest.approx((14.142, 14.142), abs=0.001)


def test_the_map_shows_the_facing_the_course_and_where_a_ship_will_be():
    table = arena(hood(velocity=5), gorkon())
    campaign = MutableCampaign(table.campaign)
    campaign.update(table.position("Hood"), course=3)
    mark = map_event(View(campaign, 0, None), table.battle, "now").chart.marks[0]
    assert (mark.facing, mark.course, mark.holds_to) == (12, 3, (5, 0))


def test_a_position_of_format_2_faces_along_its_course():
    old = {"kind": "position", "id": 1, "at": [1, 2], "course": 7, "velocity": 4}
    assert Position.model_validate(upgraded(old, 2)).motion == ((1, 2), 7, 7, 4)


def test_so_do_the_ships_and_orders_on_its_maps():
    ship = {"ship": {"what": "ship", "id": 1, "name": "Hood"}, "tag": "F1", "side": 0, "size": 2, "at": [0, 0]}
    ship |= {"course": 7, "velocity": 4, "state": "active", "condition": "", "hull": 1}
    plot = {"ship": 1, "path": [], "course": 8, "velocity": 4, "sectors": []}
    edges = {"left": 0, "bottom": 0, "right": 9, "top": 9}
    old = {"kind": "chart", "title": "", "sides": ["Federation"], "edges": edges, "marks": [ship], "plots": [plot]}
    view = MapView.model_validate(upgraded(old, 2))
    assert (view.marks[0].facing, view.plots[0].facing) == (7, 8)
