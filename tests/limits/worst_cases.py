"""The worst that fits each limit, in a process with 512 MB. Too slow for `make test`: `make limits` runs it."""

import json
import sys

import pytest
from PIL import Image

from bot.games.fullthrust.deck_cli import MOST_PIXELS
from rules.campaign.fleet.ships import MOST_SHIPS
from rules.cards.symbols import MOST as MOST_SYMBOLS
from tests.limits.capped import capped
from tests.limits.trials import CREATE, battle, with_files, wrong_answers
from tests.limits.worst import ACCEPTED, FILES, QUICK, SHEETS, missions, scenario
from tests.limits.worst_exports import OPENED, REFUSED, long_campaign

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")


@pytest.mark.parametrize("name", OPENED)
def test_largest_exports_are_imported(tmp_path, name):
    trials = with_files(tmp_path, "/umpire import", {name: (OPENED[name], "has brought Test here")})
    assert wrong_answers(tmp_path, [], trials) == {}


def test_worst_files_are_refused(tmp_path):
    trials = with_files(tmp_path, "/umpire load", {name: FILES[name] for name in FILES if name not in QUICK})
    assert wrong_answers(tmp_path, [CREATE], trials) == {}


@pytest.mark.parametrize("name", REFUSED)
def test_worst_exports_are_refused(tmp_path, name):
    assert wrong_answers(tmp_path, [], with_files(tmp_path, "/umpire import", {name: REFUSED[name]})) == {}


@pytest.mark.parametrize("name", ACCEPTED)
def test_largest_files_are_loaded_and_one_more_is_refused(tmp_path, name):
    make, words, one_more = ACCEPTED[name]
    (tmp_path / "one.toml").write_text('name = "One more"\nmass = 2\nthrust = 1')
    (tmp_path / "mission.json").write_text(missions(1).replace("0" * 60, "One more"))
    trials = with_files(tmp_path, "/umpire load", {name: (make, words)}) | one_more
    assert wrong_answers(tmp_path, [CREATE], trials) == {}


def test_campaign_of_the_most_and_largest_designs_and_ships_is_exported_and_imported(tmp_path):
    files = {
        "designs": ACCEPTED["the most and largest designs"][:2],
        "ships": (lambda: scenario(MOST_SHIPS, "Hulk"), "Ship 9 and 495 more"),
    }
    trials = with_files(tmp_path, "/umpire load", files) | {"/umpire export": "The whole campaign"}
    assert wrong_answers(tmp_path, [CREATE], trials) == {}
    [export] = tmp_path.glob("out/*.gz")
    assert wrong_answers(tmp_path, [], {f"/umpire import file:out/{export.name}": "has brought Trial here"}) == {}


@pytest.mark.parametrize("name", ["neutral-zone", "kafer-picket"])
def test_worst_sheets_are_answered(tmp_path, name):
    sheets = {sheet: (make, words if name == "neutral-zone" else "⚠") for sheet, (make, words) in SHEETS.items()}
    assert wrong_answers(tmp_path, battle(name), with_files(tmp_path, "/battle orders ready:false", sheets)) == {}


def test_26th_campaign_in_a_server_and_61st_command_in_a_minute_are_the_first_refused(tmp_path):
    result = capped(folder=tmp_path, code="from tests.limits.full_server import main; main()")
    assert (result.returncode, result.stderr[-2000:]) == (0, "")
    answers = json.loads(result.stdout)
    for name, most, words in (("campaigns", 25, "has 25 campaigns"), ("commands", 60, "60 commands in a minute")):
        assert [answer.startswith("⚠") for answer in answers[name]] == [False] * most + [True]
        assert words in answers[name][-1]
    assert answers["errors"] == []


def test_largest_export_is_verified(tmp_path):
    (tmp_path / "export.json").write_text(long_campaign(), encoding="utf-8")
    result = capped("verify", "export.json", folder=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "\nOK: " in result.stdout


def test_deck_is_printed_from_the_most_icons_and_the_largest(tmp_path):
    symbols = [f"S{n}" for n in range(MOST_SYMBOLS)]
    (tmp_path / "symbols.txt").write_text("\n".join(symbols))
    Image.new("RGBA", (5000, MOST_PIXELS // 5000), "red").save(tmp_path / f"{symbols[-1]}.png", compress_level=1)
    Image.new("1", (512, 512)).save(tmp_path / "S0.png")
    for symbol in symbols[1:-1]:
        (tmp_path / f"{symbol}.png").write_bytes((tmp_path / "S0.png").read_bytes())
    result = capped("deck", "-s", "symbols.txt", "-f", "out/", folder=tmp_path)
    assert (result.returncode, result.stderr[-500:]) == (0, "")
    assert result.stdout.startswith("835 symbols")
