import pytest

from bot.games.fasa.pictures.ship_sheet import fasa_sheet_picture
from bot.games.fasa.ship_sheet import FasaSheet
from bot.pictures.canvas import BLUE, ORANGE, YELLOW
from rules.fasa.game import Fasa
from rules.fasa.power.readings import Readings
from rules.fasa.power.state import Allocation, Arming
from rules.fasa.ship import FasaShip, Track, six
from tests.bot.helpers import attachment
from tests.bot.pictures.test_pictures import area, assert_inside_margins, where, written

__all__ = ["written"]

DESIGNS = {design.name: design for design in Fasa().designs()}


def built(design):
    return FasaShip.built(1, DESIGNS[design])


def drawn(fasa_ship, readings=None, title="Vigil"):
    return fasa_sheet_picture(
        FasaSheet(title=title, subtitle="", fasa_ship=fasa_ship, in_battle=True, readings=readings)
    )


def read(*armed, shields=(0, 0, 0, 0, 0, 0), primary=None, locked=()):
    plan = Allocation(movement=6, shields=six(1), weapons=armed, cloak=2)
    return Readings(turn=3, plan=plan, shields=shields, primary=primary, armed=armed, locked=locked)


@pytest.mark.parametrize("design", DESIGNS)
def test_battered_ship_shows_every_weapon_and_cuts_nothing_short(design, written):
    fasa_ship = built(design)
    mounts, states = fasa_ship.design.mounts, ("repaired", "damaged", "inoperable")
    fasa_ship = fasa_ship.replace(
        damage=fasa_ship.superstructure - 1,
        armour=six(0),
        tracks=tuple(Track(system=system, boxes=4, out=True) for system in ("sensors", "shield-2", "shield-4")),
        grids_out=("shield-grid", "weapon-grid", "manoeuvre-grid"),
        weapons=tuple((mount.tag, states[n % 3]) for n, mount in enumerate(mounts)),
        cloaked=True,
    )
    armed = (Arming(tag=mount.tag, power=fasa_ship.most_power(mount)) for mount in mounts[::3])
    assert_inside_margins(drawn(fasa_ship, read(*armed, primary=4), title="Determination of the Faithful"))
    assert {mount.tag for mount in mounts} <= set(written)
    assert sum(set(text.split("/")) <= set("fpsa") for text in written) == len(mounts), "each has its arcs"
    assert "Out: sensors, shield grid, weapon grid, manoeuvre grid" in written
    assert [text for text in written if "…" in text] == []


def test_own_side_sees_shields_power_and_charges(written):
    readings = read(Arming(tag="B1", power=6, mode="double"), shields=(1, 2, 3, 4, 5, 9), locked=("B2",))
    picture = drawn(built("Klingon Harrier"), readings)
    assert [text for text in written if text.isdigit()] == ["1", "2", "3", "4", "5", "9"]
    assert {"6 ×2", "locked", "movement 6", "weapons 12", "26 allocated in turn 3"} <= set(written)
    assert area(where(picture, ORANGE)) == 0


def test_enemy_sees_only_a_dead_generator_and_a_declared_spread(written):
    dead = Track(system="shield-5", boxes=1, out=True)
    picture = drawn(built("Ferengi Privateer").replace(tracks=(dead,), declared=("B1",)))
    assert (written.count("?"), written.count("spread")) == (5, 1)
    assert {"out, 1 box", "sealed", "charges sealed"} <= set(written)
    assert "Power" not in written
    assert [area(where(picture, colour)) > 0 for colour in (BLUE, YELLOW, ORANGE)] == [False, False, True]


def test_shields_run_clockwise_from_the_front_left():
    def middle(side):
        shields = tuple(4 * (n == side) for n in range(1, 7))
        readings = Readings(turn=1, plan=Allocation(), shields=shields, primary=None, armed=())
        left, top, right, bottom = where(drawn(built("Border Cutter"), readings), BLUE).getbbox()
        return (left + right) / 2, (top + bottom) / 2

    (x1, y1), (x2, y2), (x4, y4) = map(middle, (1, 2, 4))
    assert x1 < x2 < x4
    assert y2 < y1 < y4


async def test_ship_show_draws_the_allocation_for_its_own_side_alone(say, written):
    await say(
        "umpire: /campaign create name:Border scenario:kinshaya-border",
        "bob: /campaign join side:Kinshaya",
        "umpire: /umpire battle start",
        'bob: /fasa allocate ship:Psalm shields:"0 0 0 4 9 4" weapons:"T1 7"',
    )
    assert attachment(await say("bob: /ship show ship:Psalm")).startswith(b"\x89PNG")
    assert [text for text in written if text.isdigit()] == ["0", "0", "0", "4", "9", "4", "7"]
    assert "primary" in written
    written.clear()
    await say("umpire: /ship show ship:Psalm")
    assert (written.count("?"), "primary" in written) == (6, False)
