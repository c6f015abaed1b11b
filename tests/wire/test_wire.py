"""The unchanged `wardroom run`, through discord.py's own retries and gateway. A start is slow, so tests are long."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.wire import payloads, schema
from tests.wire.mock_discord import CALLBACK, COMMANDS, POSTS, REPLY, Request, error

REFUSED = "Discord refused DISCORD_TOKEN. Reset the token on your application's Bot page, and update .env.\n"
EPHEMERAL = 64
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def story(discord):
    return "\n".join(post.text for post in discord.posts)


def announced(discord):
    return re.findall(r"From umpire umpire: (\w+)", story(discord))


async def hours_given(bot, what):
    stamp = re.search(rf"{what} moves to <t:(\d+)", (await bot.posted(f"{what} moves to")).text)[1]
    return round((datetime.fromtimestamp(int(stamp), UTC) - bot.now) / HOUR)


async def hold_up(bot, *words):
    """Each is one more failed try, so after three the outbox would by itself wait for minutes."""
    discord = bot.discord
    discord.fault = lambda request: error(503) if request.route == POSTS else None
    for word in words:
        tries = len(discord.to(POSTS))
        await bot.slash("umpire", "umpire announce", text=word)
        await discord.until(lambda tries=tries: len(discord.to(POSTS)) > tries)


async def use_a_personal_install(bot, discord):
    """In a server that has not added the bot."""
    elsewhere = {
        "guild_id": "700000000000000008",
        "guild": {"id": "700000000000000008", "locale": "en-US", "features": []},
        "channel": payloads.TEXT_CHANNEL | {"id": "700000000000000009"},
        "authorizing_integration_owners": {"1": payloads.USERS["alice"]},
    }

    async def flags_and_reply(path, **options):
        token = (await bot.interact("alice", 2, payloads.slash(path, options), **elsewhere))["token"]
        (reply,) = await discord.until(lambda: [r for r in discord.to(REPLY) if r.ids["webhook_token"] == token])
        (callback,) = [r for r in discord.to(CALLBACK) if r.ids["interaction_token"] == token]
        return callback.body.get("data", {}).get("flags", 0), reply

    flags, reply = await flags_and_reply("roll", dice="2d6")
    assert (flags, list(reply.buttons)) == (0, ["Roll again"])
    flags, reply = await flags_and_reply("ship commission", design="Destroyer", name="Ajax")
    assert (flags, "server that has added Wardroom" in reply.text) == (EPHEMERAL, True)


async def test_no_turn_is_fought_while_the_gateway_is_down_and_a_reset_token_ends_the_bot(bot, discord):
    await bot.start()
    await bot.open_battle()
    await discord.drop()
    # Discord replays missed commands before it says RESUMED, and each wakes the scheduler.
    await bot.slash("umpire", "umpire announce", text="early")
    bot.skip(DAY + MINUTE)
    await bot.slash("umpire", "umpire announce", text="due")
    await bot.posted("umpire: due")
    assert "in turn 1" in await bot.slash("alice", "battle status")
    bot.skip(7 * DAY)
    await hold_up(bot, "one", "two", "three")
    discord.fault = lambda request: None
    await discord.dispatch("RESUMED", {})

    assert await hours_given(bot, "the deadline in Duel") == await hours_given(bot, "the end of week 1") == 24
    assert announced(discord) == ["early", "due", "one", "two", "three"]
    assert not re.search("turn 2|Gazette", story(discord))
    await bot.at_rest()
    bot.skip(DAY + MINUTE)
    await bot.slash("alice", "roll", dice="d6")
    await bot.posted("turn 2 of 12: orders")

    await discord.socket.close(code=4004)
    code, _, logged = await bot.ended()
    assert (code, logged.endswith(REFUSED), "Traceback" in logged) == (1, True, False)


async def test_call_held_up_by_eight_days_of_503s_goes_out_on_reconnecting_with_its_day(bot, discord):
    await bot.start()
    call = await bot.open_battle()
    await hold_up(bot, "one", "two", "three")
    discord.fault = lambda request: error(503) if "turn 2" in str(request.body) and request.route == POSTS else None
    for user in ("alice", "bob"):
        await bot.click(user, call, "Ready")
    await discord.until(lambda: any("turn 2" in request.text for request in discord.to(POSTS)))
    for _ in range(8):
        bot.skip(DAY)
        await bot.slash("alice", "roll", dice="d6")
    await discord.drop(resumable=False)
    discord.fault = lambda request: None
    await discord.welcome()

    assert await hours_given(bot, "the deadline in Duel") == 24
    assert (story(discord).count("turn 2 of 12: orders"), story(discord).count("alice rolls")) == (1, 8)
    assert not re.search("turn 3|Gazette", story(discord))

    bot.process.terminate()
    _, said, logged = await bot.ended()
    assert "Connected to Discord as Wardroom, in 1 server.\n" in said
    assert "Traceback" not in logged


async def test_posts_survive_429_and_5xx_and_refusals_and_a_new_database_posts_too(bot, discord):
    await bot.start()
    call = await bot.open_battle()
    (registration,) = [request for request in discord.to(COMMANDS) if request.method == "PUT"]
    places = {each["name"]: (each["integration_types"], each["contexts"]) for each in registration.body}
    for name in ("roll", "threshold", "kafer", "hail", "ship", "rule", "help"):
        assert places.pop(name) == ([0, 1], [0, 1, 2])
    assert "campaign" in places
    assert all(place == ([0], [0]) for place in places.values())
    await use_a_personal_install(bot, discord)

    def lose_the_answer(request):
        discord.post(request)
        return error(502)

    faults = [lambda _: error(429, retry_after=0.05), lose_the_answer]
    discord.fault = lambda request: faults.pop(0)(request) if faults and request.route == POSTS else None
    for word in ("one", "two"):
        await bot.slash("umpire", "umpire announce", text=word)
    await bot.posted("umpire: two")
    assert announced(discord) == ["one", "two"]
    assert sum("umpire: one" in request.text for request in discord.to(POSTS)) == 3

    discord.fault = lambda request: error(413, 40005) if request.files else None
    for user in ("alice", "bob"):
        await bot.click(user, call, "Ready")
    report = await bot.posted("turn 2 of 12: orders")
    assert (report.files, report.ids != call.ids) == (0, True), "it is in the thread, without its map"

    discord.fault = lambda request: error(400, 200000) if request.route == POSTS and "Duel" in request.text else None
    for user in ("alice", "bob"):
        await bot.click(user, report, "Ready")
    stub = await bot.posted("Discord refused")
    assert set(map(str, stub.body["allowed_mentions"]["users"])) == {payloads.USERS["alice"], payloads.USERS["bob"]}
    assert "turn 3" in await bot.click("alice", stub, "Ready")
    await bot.press("bob", stub, "Orders")
    await discord.until(lambda: discord.to(CALLBACK)[-1].body["type"] == 9)

    discord.fault = lambda request: error(401) if request.route == POSTS else None
    await bot.interact("alice", 2, payloads.slash("roll", {"dice": "d6"}))
    code, _, logged = await bot.ended()
    assert (code, logged.endswith(REFUSED), "Traceback" in logged) == (1, True, False)

    discord.fault = lambda request: None
    await bot.start("another.db")
    await bot.slash("umpire", "campaign create", name="Second")
    await bot.posted("Second")


async def test_token_refused_at_the_start_gets_one_line(bot, discord):
    discord.fault = lambda request: error(401)
    await bot.launch()
    code, _, logged = await bot.ended()
    assert (code, logged) == (1, REFUSED)


@pytest.mark.skipif(not schema.DESCRIPTION.exists(), reason="Discord's schema is not beside this checkout")
@pytest.mark.parametrize(("length", "faults"), [(25, 0), (26, 1)])
def test_schema_check_finds_a_nonce_that_is_too_long(length, faults):
    assert len(schema.faults_in(Request("POST", POSTS, {}, {"nonce": "n" * length}, 0))) == faults
