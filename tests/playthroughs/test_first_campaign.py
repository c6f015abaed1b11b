"""A club's first three weeks, through the real command line."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.bot.helpers import wardroom

SCRIPT = Path(__file__).with_name("first-campaign.txt")
UNITS = {"d": "days", "h": "hours", "m": "minutes"}


class Played:
    """What a script sent, line by line, with the time that each line ended at."""

    def __init__(self, script, out, seed):
        result = wardroom("play", script, "--json", "--out", out, "--seed", seed)
        assert (result.returncode, result.stderr) == (0, "")
        source, now = script.read_text(encoding="utf-8").split("\n"), datetime(2026, 1, 1, tzinfo=UTC)
        self.steps = []
        for step in map(json.loads, result.stdout.rstrip("\n").split("\n")):
            line = source[step["line"] - 1]
            if line.startswith(("wait", "down")):
                now += timedelta(**{UNITS[unit]: int(n) for n, unit in re.findall(r"(\d+)([dhm])", line)})
            self.steps.append((line, now, step["messages"]))
        self.messages = [message for _, _, messages in self.steps for message in messages]

    def after(self, words):
        (messages,) = [messages for line, _, messages in self.steps if words in line]
        return messages

    def told(self, words):
        return "\n".join(message["text"] for message in self.after(words) if message["to"] == "everyone")

    def gazettes(self):
        return [(line, now, m["text"]) for line, now, sent in self.steps for m in sent if "Gazette" in m["text"]]

    @property
    def export(self):
        return Path(self.after("/campaign export")[0]["files"][0])


def verify(export):
    return CliRunner().invoke(app, ["verify", str(export)], catch_exceptions=False)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return Played(SCRIPT, tmp_path_factory.mktemp("out"), seed=1)


def assert_the_battle_went_as_written(played):
    assert [message["text"] for message in played.messages if "⚠" in message["text"]] == []
    assert "1 spent, 0/1 actions" in played.told("action:boost-shields")
    assert "2 spent, 0/2 actions" in played.told("action:evade")
    assert "3 spent, 1/4 actions" in played.told('click "Avoid')

    first, second = played.told("points:11"), played.told("points:6")
    assert "threshold 1: 1 card" in first
    assert re.findall(r"- (\w+) .*needing 6: \*\*injured", first) == ["Captain"]
    assert "threshold 2: 2 cards" in second
    assert re.search(r"\*\*Captain [^*]+\*\* \(Klingon\) is dead", second)
    (picture,) = [file for message in played.after("points:6") for file in message["files"]]
    assert Path(picture).read_bytes().startswith(b"\x89PNG")

    assert "CQ -2" in played.told("/kafer roll")
    assert "rolled **5**, needing 5+" in played.told("/hail surrender")
    assert "**Kra'Vak** has **surrendered**" in played.told("/hail surrender")
    assert "Hood: Hull 24/24" in played.told("battle end")
    assert "prize of Federation" in played.told("battle end")


def assert_the_weeks_turned_on_time(played):
    assert [(line, now) for line, now, _ in played.gazettes()] == [
        ("wait 1m", datetime(2026, 3, 22, 20, tzinfo=UTC)),
        ("wait 1m", datetime(2026, 3, 29, 19, tzinfo=UTC)),
        ("wait 1m", datetime(2026, 4, 5, 19, tzinfo=UTC)),
    ]


def test_battle_is_fought_with_actions_cards_a_casualty_and_a_surrender(played):
    assert_the_battle_went_as_written(played)


def test_three_weeks_turn_at_eight_in_london_across_the_change_of_clocks(played):
    assert_the_weeks_turned_on_time(played)


def test_import_names_the_system_that_it_does_not_know_and_the_sheet_keeps_it(played):
    assert "unknown system gizmo" in played.told("/ship import")
    assert "gizmo" in played.after("/ship design")[0]["text"]


def test_first_gazette_has_the_battle_its_losses_the_standings_and_the_dice(played):
    (_, _, gazette), *_ = played.gazettes()
    next_deadline = int(datetime(2026, 3, 29, 19, tzinfo=UTC).timestamp())
    for news in ("First Contact", "Killed in action", "surrendered", "🏆 **Federation**", f"<t:{next_deadline}:F>"):
        assert news in gazette
    assert re.search(r"secret of Week 1: `[0-9a-f]{64}`\n.*commitment for Week 2: `[0-9a-f]{64}`", gazette)


def test_verify_passes_the_export_and_lists_the_commitments_that_were_posted(played):
    result = wardroom("verify", played.export)
    posted = re.findall(r"commitment for .*: `(\w{64})`", "\n".join(message["text"] for message in played.messages))
    assert result.returncode == 0
    assert re.findall(r"\b[0-9a-f]{64}\b", result.stdout) == posted
    assert "13 typed in" in result.stdout


def test_verify_fails_the_export_with_one_roll_altered_and_names_it(played, tmp_path):
    export = json.loads(played.export.read_bytes())
    roll = next(roll for roll in export["rolls"] if roll["sides"] == 100)
    roll["value"] = roll["value"] % 100 + 1
    (tmp_path / "altered.json").write_text(json.dumps(export))
    result = verify(tmp_path / "altered.json")
    assert result.exit_code == 1
    assert f"entry {roll['entry']} " in result.stdout


@pytest.mark.slow
def test_same_script_runs_on_real_fleets_whose_ships_are_as_their_file_states(real_fleets, tmp_path):
    ships = [ship for fleet in json.loads(real_fleets.read_bytes()) for ship in fleet["ships"]]
    cruiser = next(ship for ship in ships if ship["hull"]["points"] == 24)
    escort = next(ship for ship in ships if ship["class"] == "Destroyer")
    script = SCRIPT.read_text(encoding="utf-8").replace("fleet.json", f'"{real_fleets.as_posix()}"')
    script = script.replace("Lamplighter", cruiser["name"]).replace("Tinderbox", escort["name"])
    script += "".join(f'bob: /ship design design:"{ship["name"]}"\n' for ship in ships)
    (tmp_path / "script.txt").write_text(script, encoding="utf-8")

    played = Played(tmp_path / "script.txt", tmp_path, seed=2)

    assert_the_battle_went_as_written(played)
    assert_the_weeks_turned_on_time(played)
    assert verify(played.export).exit_code == 0
    assert len(ships) == 28
    for ship in ships:
        page = played.after(f'design:"{ship["name"]}"')[0]["text"]
        hull, armour = ship["hull"]["points"], sum(map(sum, ship["armour"]))
        thrust = next(system["thrust"] for system in ship["systems"] if system["name"] == "drive")
        assert page.startswith(f"{ship['name']}\n")
        assert f"Hull {hull}/{hull}" in page
        assert re.findall(r"armour (\d+)/", page) == ([str(armour)] if armour else [])
        assert f"Thrust {thrust}," in page
        assert f"mass {ship['mass']}, {ship['points']} points" in page
