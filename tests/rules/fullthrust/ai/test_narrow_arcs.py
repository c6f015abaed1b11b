import pytest

from rules.fullthrust.ai.narrow_arcs import allowing_for_stray


def guns(sectors_each_side):
    return [(1.0 * (min(n, 23 - n) < sectors_each_side),) * 30 for n in range(24)]


def test_a_bow_gun_is_surest_dead_ahead_and_from_further_off():
    table = allowing_for_stray(guns(2))
    assert 1 > table[0][20] > table[1][20] > table[2][20] > 0
    assert table[0][20] > table[0][2]
    assert sum(row[20] for row in table) == pytest.approx(4)


def test_wide_arcs_are_left_as_they_are():
    assert allowing_for_stray(guns(6)) == guns(6)
