"""Commands a minute, and campaigns a server."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.client import Wardroom
from bot.interactions.rate_limits import COMMANDS_A_MINUTE, Throttle
from rules.core.refusal import Refusal
from tests.bot.helpers import attachment, elsewhere, private, public, refusal, stored


def test_hosted_bot_takes_sixty_commands_a_minute_from_each_member(tmp_path):
    throttle, now = Wardroom(tmp_path / "unopened.db").throttle, datetime(2026, 1, 1, tzinfo=UTC)
    for _ in range(COMMANDS_A_MINUTE):
        throttle.admit(1, now)
    with pytest.raises(Refusal, match=r"60 commands in a minute.*in 15 seconds"):
        throttle.admit(1, now + timedelta(seconds=45))


async def test_member_over_the_limit_is_refused_commands_and_buttons_until_the_minute_is_out(server, say, decision):
    server.bot.throttle = Throttle(2)
    await say("alice: /roll dice:d6", "alice: /todo")
    before = stored(server)
    for line in ("alice: /roll dice:d6", 'alice: click "Pass"'):
        assert "2 commands in a minute" in refusal(await say(line))
    assert stored(server) == before
    assert private(await say("alice: complete /ship show ship:Ho")) == "Hood"
    assert "bob rolls" in public(await say("bob: /roll dice:d6"))
    assert "Hull 13/16" in public(await say("wait 1m", 'alice: click "Pass"'))


async def test_script_is_not_limited(say):
    assert "⚠" not in private(await say(*["alice: /help"] * (COMMANDS_A_MINUTE + 1)))


async def test_full_server_takes_no_new_or_imported_campaign_until_one_is_closed(server, say, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.interactions.rate_limits.CAMPAIGNS_A_SERVER", 2)
    second, third = server.guild.create_text_channel("second"), server.guild.create_text_channel("third")
    (tmp_path / "all.json").write_bytes(
        attachment(await say("umpire: /campaign create name:A", "umpire: /umpire export"))
    )
    with elsewhere(server, second):
        await say("umpire: /campaign create name:B")
    with elsewhere(server, third):
        for line in ("umpire: /campaign create name:C", "umpire: /umpire import file:all.json"):
            assert "has 2 campaigns, which is the most" in refusal(await say(line))
    await say("umpire: /umpire close", 'umpire: click "Close the campaign"')
    with elsewhere(server, third):
        assert private(await say("umpire: /campaign create name:C")).startswith("✓")
