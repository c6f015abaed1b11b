"""Systems of different books, where they meet."""

import pytest

from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import book, fight


@pytest.mark.parametrize("cloak", ["cloaking device", "cloaking field"])
def test_a_cloaked_ship_that_breaks_off_runs_until_it_can_jump(cloak):
    table = fight(hood(book(cloak), x=-20, y=-15), gorkon(book("beam-2"), x=30, y=22))
    table.play("Hood: cloak 1")
    table.order("Hood: break off")
    assert not table.sheet("Hood").jump
    table.play()
    assert table.sheet("Hood").jump
