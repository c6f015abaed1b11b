"""If a change to the rules moves the dice so that this fails, try another `SEED`."""

import pytest

from tests.bot.games.academy.paths import check_every_path_from, helm_paths


@pytest.mark.slow
def test_every_path_meets_all_five_lessons_in_four_turns():
    paths = helm_paths()
    assert len(paths) == 9 + 2 * 7 + 2 * 5 - 1, "thrust 4 turns by 2 at most; the start is no tap"
    for helm in paths:
        check_every_path_from(helm)
