"""The Kafer Picket scenario, fought to its end against the computer through slash commands, buttons and the form."""

import re

import pytest
from discord.utils import utcnow

from bot.services.export_files import open_export
from rules.campaign.files.verify_dice import verify
from tests.bot.helpers import assert_within_discords_limits, attachment, private, public, skip_the_drawing

MOST_CALLS = 80


def sheet_for(form, plot):
    """A line for each ship on the form: light up, and make for the first enemy on the plot."""
    enemy = re.search(r"\*\*Enemy\*\*\n- .*? at (-?\d+, -?\d+)", plot)
    ships = [line.partition(":")[0] for line in form.split("\n")[1:]]
    return " | ".join(f"{ship}: to {enemy[1] if enemy else '0, 0'}; light" for ship in ships)


@pytest.mark.parametrize(("mode", "side"), [("phases", "Colonial"), ("chits", "Kafer")])
async def test_one_post_answers_each_call_until_the_battle_is_over(server, say, monkeypatch, mode, side):
    skip_the_drawing(monkeypatch)
    began = utcnow()
    sent = await say(
        "umpire: /campaign create name:Frontier scenario:kafer-picket",
        f"umpire: /umpire option name:turn_mode value:{mode}",
        f"alice: /campaign join side:{side}",
        "umpire: /umpire battle start name:Picket scenario:kafer-picket",
    )
    story, calls = public(sent), []
    while "🏁" not in story:
        assert len(calls) < MOST_CALLS
        (call,) = re.findall(r"turn (\d+) of \d+: orders for (.+) due", public(sent))
        calls.append(call)
        if len(calls) == 3:
            plot = private(await say("alice: /battle map"))
            assert plot.startswith(f"{side} plot: Picket, turn {call[0]}")
            await say("restart")
            assert private(await say("alice: /battle map")) == plot
            assert f"Orders for {call[1]} are due" in private(await say("alice: /battle status"))
            assert "Contact networks" not in private(await say("alice: /todo") + await say("alice: /campaign log"))
        plot = private(await say('alice: click "Read"')).rpartition(f"{side} plot")[2]
        assert "Contact networks" in plot
        form = private(await say('alice: click "Orders"'))
        sent = await say(f'alice: submit "{sheet_for(form, plot)}"')
        assert "⚠" not in private(sent), private(sent)
        story += public(sent)

    turns = int(re.search(r"🏁 Picket is over\n.* after (\d+) turns", story)[1])
    assert (utcnow() - began).total_seconds() < 3600
    if mode == "phases":
        assert calls == [(str(turn), "the Intruder's move") for turn in range(1, turns + 1)]
    else:
        assert {asks for _, asks in calls} == {"the move of Core", "the move of Screen"}
        assert "the move of Blue" in story
    assert "is destroyed" in story
    assert "rolled" not in story
    assert "CQ" not in story.partition("🏁")[0]
    assert_within_discords_limits(server)

    (report,) = await say("alice: /battle report")
    frames, account = (content.decode() for _, content in report.files)
    assert re.findall(r"(\w+) plot: Picket, turn (\d+)", frames) == [(side, str(turn)) for turn in range(1, turns + 1)]
    assert ("rises to" in account) == (side == "Kafer")
    assert verify(open_export(attachment(await say("alice: /campaign export")))).fault is None
