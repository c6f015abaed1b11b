"""The Kinshaya Border scenario, fought to its end under every house rule. The script holds what each line must say."""

import re
from pathlib import Path

import pytest

from bot.services.export_files import open_export
from rules.campaign.files.verify_dice import verify
from rules.fasa.house_rules import SWITCHES
from tests.bot.helpers import as_shown, assert_within_discords_limits, attachment, elsewhere, private, skip_the_drawing

SCRIPT = Path(__file__).with_name("kinshaya-border.txt").read_text(encoding="utf-8")
STEPS = [
    (line, re.findall(r"# => (.+)", notes)) for line, notes in re.findall(r"(?m)^([^#\n].*)\n((?:# => .*\n)*)", SCRIPT)
]
RESTART = STEPS.index(("restart", []))
UNDONE = next(n for n, (line, _) in enumerate(STEPS, 1) if "Confirm undo" in line)


@pytest.fixture
def play(say, monkeypatch):
    skip_the_drawing(monkeypatch)

    async def play(steps):
        story = ""
        for line, expected in steps:
            text = as_shown("\n".join(message.text for message in await say(line)).replace("**", ""))
            assert [words for words in expected if words not in text] == [], f"{line}\n{text}"
            assert ("⚠" in text) == any("⚠" in words for words in expected), f"{line}\n{text}"
            assert "not needed" not in text, f"{line}\n{text}"
            story += f"{text}\n"
        return story

    return play


async def standing(say):
    """All that the two sides can read of the battle, sealed power and pending damage included."""
    pages = ("/battle status", "/fasa pending")
    return [private(await say(f"{player}: {page}")) for player in ("alice", "bob") for page in pages]


async def test_battle_uses_every_house_rule_and_pending_damage_outlasts_a_restart_an_undo_and_a_move(
    server, say, play, tmp_path
):
    story = await play(STEPS[:RESTART])
    assert set(re.findall(r"`(\w+)`", re.search(r"house rules now on: .*", story)[0])) == set(SWITCHES)
    before = await standing(say)
    assert [page.count(" on shield 2 of ") for page in before] == [4] * 4, "two EPBs leave one chain"

    await play(STEPS[RESTART : RESTART + 1])
    assert await standing(say) == before
    await play(STEPS[RESTART + 1 : UNDONE])
    assert await standing(say) == before

    (tmp_path / "border.json").write_bytes(attachment(await say("umpire: /umpire export")))
    with elsewhere(server, server.guild.create_text_channel("abroad")):
        await say("umpire: /umpire import file:border.json")
        assert await standing(say) == before

    story = await play(STEPS[UNDONE:])
    assert "Coalition wins, after 3 turns" in story
    assert re.findall(r"💥 (\w+) is destroyed", story) == ["Nightjar", "Psalm", "Anathema", "Canticle", "Litany"]
    assert "Litany (Kinshaya Cruiser Globe): destroyed" in story
    assert_within_discords_limits(server)
    assert verify(open_export(attachment(await say("alice: /campaign export")))).fault is None
