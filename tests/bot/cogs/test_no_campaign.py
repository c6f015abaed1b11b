"""Dice for a real table, and trials in a campaign. Neither stores anything."""

import json
import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from bot.interactions.command_sync import allow_anywhere
from tests.bot.helpers import attachment, private, public, refusal

pytestmark = pytest.mark.usefixtures("undrawn")
TRIALS = {
    "/roll dice:3d6+1 reason:luck": "Roll again",
    "/threshold draw check:3": "Draw again",
    "/threshold draw check:2 ship:heavy cr": "Draw again",
    "/kafer roll cq:-3": "Roll again",
    "/hail surrender rows:2": "Hail again",
}


def dump(server):
    with closing(sqlite3.connect(server.path)) as connection:
        return [line for line in connection.iterdump() if "sandbox clock" not in line]


async def test_each_result_is_one_public_post_whose_button_survives_a_restart_and_nothing_is_stored(server, say):
    await server.restart()
    before = dump(server)
    for command, label in TRIALS.items():
        (post,) = await say(f"alice: {command}")
        assert (post.to, post.buttons[0], "Unrecorded" in post.text) == ("everyone", label, True)
        assert bool(post.files) == ("threshold" in command)
    assert "Threshold odds for Destroyer" in public(await say("bob: /threshold odds ship:Destroyer"))
    assert "Hull 7/7" in private(await say("bob: /ship design design:Destroyer"))
    assert "Heavy cruiser" in private(await say("bob: complete /threshold draw ship:heavy"))
    assert "Kafer Battleship" in private(await say("bob: complete /kafer roll ship:"))
    assert dump(server) == before
    await server.restart()
    before = dump(server)
    assert "Heavy cruiser, threshold 2: 2 cards" in public(await say('bob: click "Draw again"'))
    assert len(json.loads(attachment(await say('bob: click "Check 3"')))["cards"]) == 3
    assert "2 hull rows" in public(await say('bob: click "Hail again"'))
    assert dump(server) == before


async def test_rolls_follow_the_rules_and_a_kafer_goes_on_from_its_new_quality(say):
    assert "needing 5+. They strike" in public(await say("alice: /hail surrender rows:2 dice:5"))
    assert "needing 6. They fight on" in public(await say("alice: /hail surrender rows:1 dice:5"))
    assert "stays at **CQ -3**" in public(await say("alice: /kafer roll cq:-3 stimulus:fired-on dice:6"))
    assert "rises to **CQ -2**" in public(await say("alice: /kafer roll cq:-3 stimulus:fired-on dice:5"))
    assert "at CQ -2 (fired-on)" in public(await say('bob: click "Roll again"'))
    (best,) = await say("alice: /kafer roll cq:2 dice:1")
    assert ("CQ +3" in best.text, best.buttons) == (True, ())
    rolls = {public(await say("alice: /roll dice:9d1000")) for _ in range(2)}
    assert len(rolls) == 2


async def test_refusals_are_private_and_name_the_cause(say):
    for command, cause in {
        "/roll dice:many": "is not dice",
        "/threshold draw check:4": "1, 2 or 3",
        "/threshold draw check:1 ship:Nonesuch": "design",
        "/threshold odds ship:Kafer Battleship": "not a Full Thrust design",
        "/kafer roll": "cq:-3",
        "/kafer roll cq:3": "best there is",
        "/kafer roll cq:-4": "-3 to +2",
        "/hail surrender": "rows:2",
        "/hail surrender rows:0": "1 to 5",
    }.items():
        assert cause in refusal(await say(f"alice: {command}")), command


async def test_roll_too_long_for_a_button_has_none_and_buttons_are_rate_limited(server, say):
    (post,) = await say(f"alice: /roll dice:{'+'.join(['d6'] * 40)}")
    assert (post.to, post.buttons) == ("everyone", ())
    await say("alice: /roll dice:d6")
    server.bot.throttle._most = 2
    assert "in a minute" in refusal(await say('alice: click "Roll again"'))


async def test_direct_message_has_dice_and_refuses_what_needs_a_campaign(server, campaign):
    before, alice = dump(server), server.member("alice").user
    assert "Unrecorded" in (await alice.slash("roll", dice="d6")).response.content
    assert "server that has added Wardroom" in (await alice.slash("ship list")).response.content
    assert dump(server) == before


async def test_campaign_is_out_of_reach_where_the_bot_is_not_a_member(server, say, campaign, monkeypatch):
    before = dump(server)
    monkeypatch.setattr(server.bot, "get_guild", lambda id: None)
    assert "server that has added Wardroom" in refusal(await say("alice: /ship rename ship:Hood name:Ajax"))
    assert "server that has added Wardroom" in refusal(await say('alice: click "Play"'))
    assert "Unrecorded" in public(await say("alice: /roll dice:d6"))
    assert dump(server) == before


async def test_only_guild_install_is_registered_if_the_application_allows_no_other(server):
    tree = server.bot.tree
    application = SimpleNamespace(guild_integration_config=object(), user_integration_config=None)
    allow_anywhere(SimpleNamespace(application=application, tree=tree))
    roll = tree.get_command("roll").to_dict(tree)
    allow_anywhere(server.bot)
    assert (roll["integration_types"], roll["contexts"]) == ([0], [0, 1])


async def test_trials_in_a_campaign_use_its_options_and_tell_only_the_owner_of_a_ship(server, say, campaign):
    await say(
        "alice: /ship commission design:Kafer Battleship name:Alpha",
        "umpire: /umpire option name:kafer_die value:6",
        "umpire: /umpire set target:Hood field:hull value:9",
    )
    before = dump(server)
    for line in (
        "alice: /threshold draw ship:Hood check:1",
        'alice: click "Draw again"',
        "alice: /kafer roll stimulus:fired-on",
        "alice: /hail surrender ship:Hood rows:1",
        "bob: /hail surrender ship:Kra target:Hood",
    ):
        sent = await say(line)
        assert ("A trial" in private(sent), public(sent)) == (True, ""), line
    assert re.search("on a d6.*A trial", public(await say("carol: /kafer roll cq:0")), re.DOTALL)
    assert "Destroyer, threshold 1" in public(await say("carol: /threshold draw check:1 ship:Destroyer"))
    assert "only an umpire" in refusal(await say("bob: /threshold draw ship:Hood check:1"))
    assert dump(server) == before
    assert "A trial" not in public(await say("umpire: /threshold draw ship:Hood check:1"))
    assert dump(server) != before


async def test_trial_is_reached_by_tap_and_lapses_once_the_ship_is_in_a_battle(server, say, campaign):
    sent = await say('alice: click "Play"', 'alice: choose "Trials"', 'alice: click "Threshold 2"')
    assert "Hood, threshold 2: 2 cards" in private(sent)
    await say("umpire: /umpire battle start kind:table")
    assert "outside a battle" in refusal(await say('alice: click "Draw again"'))
