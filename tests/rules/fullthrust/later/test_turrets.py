import pytest

from rules.campaign.fleet.designs import read_designs
from rules.core.refusal import Refusal
from rules.fullthrust.design.construction import build, choices_of
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.toml_export import own_table
from rules.fullthrust.workshop.refits import removed
from tests.rules.fullthrust.aliens.test_designs import BOOK, built
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, fight

pytestmark = pytest.mark.usefixtures("dice")
TURRETED = hood(book("turret", "K-3 (turret)", "beam-1 (turret)", "firecon"))
TWO = "turret (FP F FS)", "turret (all)", "K-4 (turret 1)", "beam-1 (turret 1)", "gatling (turret 2)"


def design(*systems, **keys):
    return read_designs(BOOK | {"systems": list(systems)} | keys)[0]


def test_a_turret_weighs_its_guns_over_8_less_its_arcs():
    guns = 8 * 4 + 3 + 2 * 4
    assert design(*TWO).points - design().points == guns + 3 * (2 + 1)


def test_turrets_are_written_out_and_read_back_in_both_formats():
    ours = design(*TWO)
    assert read_designs(own_table(ours)) == read_designs(builder_ship(ours)) == [ours]


def test_a_ship_builder_turret_imports_at_its_price_with_no_note():
    turret = {"name": "turret", "leftArc": "FP", "numArcs": 4, "size": 4, "weapons": ["g"]}
    ship = built(systems=[turret], weapons=[{"name": "graser", "heavy": True, "class": 2, "numArcs": 1, "id": "g"}])
    assert (ship.points - built().points, ship.notes) == (3 * (9 + 3), ())


def test_removing_a_turret_leaves_its_guns_and_the_other_turret_whole():
    plan = choices_of(design(*TWO))
    left = build(removed(plan, next(each for each in plan.systems if each.type == "turret")), 0)
    assert left.systems == design("turret (all)", "K-4", "beam-1", "gatling (turret)").systems


@pytest.mark.parametrize(
    ("systems", "cause"),
    [
        (["K-3 (turret)"], "in turret 1, and it has 0 turrets"),
        (["3 turret"], "one for each 50 mass"),
        (["turret", "spinal beam (turret)"], "cannot go in a turret"),
        (["long spinal beam", "spinal beam"], "spinal mounts have mass 40"),
    ],
)
def test_a_design_past_the_limits_is_refused(systems, cause):
    with pytest.raises(Refusal, match=cause):
        design(*systems, hull=10)


def test_a_turrets_guns_fire_at_one_ship():
    table = fight(TURRETED, gorkon(book(), x=10, y=0), gorkon(book(), name="Kethra", x=-10, y=0))
    assert "must all fire at one ship" in table.fault("fire Kgun1 at Gorkon; fire C1 at Kethra")
    assert thrown(table.play("fire C1 at Kethra; fire at will")) == {"Kethra": {"C1": 1, "Kgun1": 1}}


def test_at_will_a_turret_does_not_split_though_each_gun_has_a_better_target_of_its_own():
    near, far = gorkon(book("2 screen")), gorkon(book("beam-4", "beam-4", "beam-4"), name="Kethra", y=12.5)
    assert thrown(fight(TURRETED, near, far).play("fire at will")) == {"Kethra": {"Kgun1": 1}}


def test_a_jammed_turret_faces_the_way_that_it_last_fired():
    table = fight(TURRETED, gorkon(book(), x=10, y=3), gorkon(book(), name="Kethra"))
    table.play("fire at Gorkon")
    table.knock_out("Hood", "Turret1")
    assert "jammed" in table.fault("fire at Kethra")
    assert list(thrown(table.play("fire at will"))) == ["Gorkon"]
