"""Reading the lines of a script."""

import json
from datetime import timedelta

import pytest

from bot.sandbox.script import ScriptError
from tests.bot.helpers import FLEET, as_shown, private, public


async def test_values_are_read_bare_or_in_straight_or_curly_quotes(say, campaign):
    for written, meant in {
        "reason:a long shot dice:d6": "a long shot",
        'dice:d6 reason:"dice:loaded # no comment"': "dice:loaded # no comment",
        r'dice:d6 reason:"say \"when\"\nnow"': 'say "when" now',
        "dice:d6 reason:“typed on a phone”": "typed on a phone",
        "DICE: d6   reason: at 20:00": "at 20:00",
    }.items():
        assert f"rolls 1d6 for {meant}: " in as_shown(public(await say(f"  alice :  /ROLL {written}  "))), written


async def test_line_that_discord_could_not_deliver_is_unreadable_and_sends_nothing(server, say, campaign):
    for line, cause in {
        "hello": "expected `name: /command`",
        "/todo": "expected `name: /command`",
        "alice: /shp list": "did you mean /ship list",
        "alice: /ship": "no command /ship",
        "alice: /todo now:yes": "takes no options",
        "alice: /roll dice:d6 dice:d8": "once each",
        "alice: /roll": "dice",
        'alice: /roll dice:"d6': "not closed",
        "alice: /campaign away days:few": "integer",
        "alice: /campaign away days:99999999999999999999": "days",
        "alice: /battle withdraw draw:perhaps": "boolean",
        "alice: /ship import file:missing.json": "cannot read",
        'alice: click "Launch"': "no button labelled 'Launch'",
        'alice: submit "Hood: hold"': "no form open",
        "alice: complete /ship show": "needs an option",
        "alice: complete /roll dice:3": "autocomplete",
        "wait": "expected",
        "wait soon": "not a time",
        "wait -1d": "not a time",
        "down 9999999d": "ten years",
    }.items():
        with pytest.raises(ScriptError, match=cause):
            await say(line)
        assert server.news() == [], line


async def test_waits_add_up_in_minutes_hours_and_days(server, say):
    start = server.env.now()
    await say("wait 90m", "WAIT 1.5h", "down 2d", "wait 1d 2h", "restart")
    assert abs(server.env.now() - start - timedelta(days=3, hours=5)) < timedelta(seconds=1)


async def test_click_presses_the_newest_button_that_the_member_can_see(say, campaign):
    await say("carol: /campaign join side:Klingon", "dave: /campaign join side:Klingon", "umpire: /umpire undo")
    assert "dave joins" in public(await say("bob: click accept"))
    with pytest.raises(ScriptError, match="bob can see no button"):
        await say('bob: click "Confirm undo"')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_fleet_file_as_windows_saves_it_reads_the_same_as_a_clean_one(say, campaign, tmp_path, encoding):
    text = json.dumps(json.loads(FLEET.read_bytes(), parse_int=str), indent=1).replace("\n", "\r\n")
    (tmp_path / "FLEET.TXT").write_bytes(text.replace('"mass"', '"Mass"').encode(encoding))
    assert "imports 2 designs" in public(await say("alice: /ship import file:FLEET.TXT"))
    assert "Hull 24/24, armour 4/4" in private(await say("alice: /ship design design:Lamplighter"))
