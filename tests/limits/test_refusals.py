"""One past each limit is refused in words that name it, in a process with 512 MB. `make limits` tries the worst."""

import gzip
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.games.fullthrust.deck_cli import MOST_PIXELS, open_icon
from bot.services.export_files import LARGEST_EXPORT
from rules.battle.orders.entry import MOST_ON_A_LINE
from rules.core.refusal import Refusal
from tests.limits.capped import capped
from tests.limits.trials import battle, with_files, wrong_answers
from tests.limits.worst import FILES, OPTIONS, QUICK, SHEETS

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")


@linux
def test_cap_stops_a_process_that_wants_512_mb(tmp_path):
    assert "MemoryError" in capped(folder=tmp_path, code="bytearray(512 * 2**20)").stderr


@linux
def test_files_sheets_and_options_past_a_limit_are_refused_with_the_limit(tmp_path):
    sheets = {name: SHEETS[name] for name in ("a sheet too long", "clauses that are orders", "lines for nobody")}
    sheets["one line"] = (lambda: "Meridian: " + "+0;" * (MOST_ON_A_LINE + 1), "101 orders; the most is 100")
    swelling = (lambda: gzip.compress(b" " * 2**20, 1) * 1000, "over 256 MB")
    trials = (
        with_files(tmp_path, "/umpire load", {name: FILES[name] for name in QUICK})
        | with_files(tmp_path, "/battle orders", sheets)
        | with_files(tmp_path, "/umpire import", {"a gzip that swells": swelling})
        | OPTIONS
    )
    assert wrong_answers(tmp_path, battle("neutral-zone"), trials) == {}


@pytest.mark.parametrize(
    ("arguments", "most"), [(["verify"], "67,108,864"), (["play"], "67,108,864"), (["deck", "-s"], "2,000,000")]
)
def test_command_line_refuses_a_file_past_the_limit(tmp_path, arguments, most):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_EXPORT + 1)
    result = CliRunner().invoke(app, [*arguments, str(tmp_path / "huge")])
    assert (result.exit_code, result.stderr) == (2, f"{tmp_path / 'huge'} has over {most} bytes, which is the most.\n")


def test_icon_of_too_many_pixels_is_refused_before_it_is_unpacked(tmp_path):
    Image.new("1", (5000, MOST_PIXELS // 5000 + 1)).save(tmp_path / "A.png")
    (tmp_path / "A.png").write_bytes((tmp_path / "A.png").read_bytes()[:100])
    with pytest.raises(Refusal, match="20,005,000 pixels; the most is 20,000,000"):
        open_icon(tmp_path / "A.png")
