"""Whole refereed battles, through the slash commands, buttons and form."""

import re
from pathlib import Path

import pytest

from bot.sandbox import simcord_patches
from bot.services.export_files import open_export
from rules.campaign.files.verify_dice import verify
from tests.bot.helpers import assert_within_discords_limits, attachment, details, private, public, skip_the_drawing

SCRIPT = Path(__file__).with_name("refereed-battle.txt").read_text(encoding="utf-8")
LINES = [line for line in SCRIPT.split("\n") if line and not line.startswith("#")]


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    skip_the_drawing(monkeypatch)


async def test_two_fleets_fight_to_the_end_at_one_post_per_player_per_turn_with_no_umpire(server, say):
    start = next(n for n, line in enumerate(LINES, 1) if "/umpire battle start" in line)
    await say(*LINES[:start])
    turns, posters = [], []
    for line in [*LINES[start:], *['alice: click "Ready"', "bob: /battle ready"] * 36]:
        sent = await say(line)
        assert "⚠" not in private(sent), line
        if ":" in line and not line.endswith('click "Orders"'):
            posters.append(line.partition(":")[0])
        if posts := [message for message in sent if message.to == "everyone"]:
            turns.append((sorted(posters), posts))
            posters = []
            if "🏁" in posts[-1].text:
                break
    last_posts = turns[-1][1]
    result, last_posts[1:] = last_posts[1], []  # an offer of promotion may run on into another message
    assert re.search(
        rf"🏁 Long Watch is over\n\*\*\w+\*\* wins, after {len(turns)} turns. Only \w+ is left", result.text
    )
    assert "Lost: " in result.text
    assert ", destroyed" in await details(say)
    for number, (posted, (report,)) in enumerate(turns, 1):
        assert posted == ["alice", "bob"]
        assert f"⚔️ Long Watch, turn {number}\n" in report.text
        assert [name for name, _ in report.files] == ["chart.png"]
        assert "the computer" not in report.text
    assert_within_discords_limits(server)
    verdict = verify(open_export(attachment(await say("alice: /campaign export"))))
    assert (verdict.fault, verdict.tally["checked"] > 100) == (None, True)


@pytest.fixture
async def teammates(say):
    """alice has Resolute and Meridian, and carol has Kestrel. The computer has the Klingons."""
    await say(
        "umpire: /campaign create name:Team scenario:neutral-zone",
        "alice: /campaign join side:Federation",
        "umpire: /umpire player add user:carol side:Federation",
        "carol: /ship give ship:Meridian player:alice",
        "umpire: /umpire battle start",
    )


@pytest.mark.parametrize("by_form", [False, True], ids=["commands", "forms"])
async def test_teammates_send_orders_at_once_and_neither_loses_a_line(server, say, teammates, by_form):
    sheets = {"alice": "Resolute: P1+1\nMeridian: S1+2", "carol": "Kestrel: P2+3"}
    forms = [(await say(f'{name}: click "Orders"'))[0].text.split("\n")[1:] for name in sheets]
    assert forms == [["Resolute: hold", "Meridian: hold"], ["Kestrel: hold"]]

    def sending(name):
        if by_form:
            return lambda: server.member(name).submit_modal(server.forms[name], {"orders": sheets[name]})
        return lambda: server.member(name).slash(server.channel, "battle orders", text=sheets[name])

    await simcord_patches.at_once(server.env, *map(sending, sheets))
    report = public(server.news())
    assert re.findall(r"⚔️ Battle 1, turn (\d)", report) == ["1"]
    assert re.findall(r"`F\d` \*\*(\w+).* course (\d+), velocity (\d+)", await details(say)) == [
        ("Resolute", "2", "7"),
        ("Meridian", "4", "8"),
        ("Kestrel", "1", "9"),
    ]


async def test_teammates_change_one_ships_move_and_fire_at_once_and_both_stand(server, say, teammates):
    await simcord_patches.at_once(
        server.env,
        lambda: server.member("alice").slash(server.channel, "battle move", ship="Resolute", order="P1"),
        lambda: server.member("carol").slash(server.channel, "battle fire", ship="Resolute", target="hold"),
    )
    server.news()
    assert "`Resolute: P1; hold fire`" in private(await say("alice: /battle status"))
