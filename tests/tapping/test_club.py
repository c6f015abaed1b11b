import re
from pathlib import Path

import pytest

from tests.bot.helpers import skip_the_drawing
from tests.tapping.club import Club

SEASON = Path(__file__).parents[2] / "data" / "scenarios" / "vacant-throne.toml"


@pytest.mark.slow
async def test_a_club_that_only_taps_plays_two_short_seasons(server, tmp_path, monkeypatch):
    skip_the_drawing(monkeypatch)
    short = re.sub(r"\n(weeks|battle_turns) = \d+", r"\n\1 = 4", SEASON.read_text())
    (tmp_path / "short.toml").write_text(short.replace("Vacant Throne", "Short Reign"))
    await Club(server, 4, delegating=True).play(["/campaign create name:Reign file:short.toml"])
