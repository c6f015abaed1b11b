"""What has gone wrong for people who run games like ours."""

import hashlib
import hmac
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from bot.sandbox import simcord_patches
from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from rules.core.dice.roller import Secret
from tests.bot.helpers import (
    as_shown,
    assert_within_discords_limits,
    attachment,
    details,
    exported,
    load_a_fleet,
    posts_tried,
    pressing,
    private,
    public,
    refusal,
)
from tests.bot.tour import MEMBERS, NAMES, take_the_tour


async def test_reports_on_sixty_long_named_ships_fit_discord_and_lose_none(server, say, campaign, tmp_path):
    names = [f"{n:02} {'_*' * 23}!" for n in range(60)]
    await load_a_fleet(say, tmp_path, names)
    reports = {"load": await details(say)}
    for line in ("umpire: /ship list", "umpire: /officer roster", "umpire: /campaign log"):
        reports[line] = private(await say(line))
    await say("umpire: /umpire turn advance")
    reports["gazette"] = await details(say)
    reports["start"] = public(await say("umpire: /umpire battle start kind:table"))
    reports["status"] = private(await say("alice: /battle status"))
    reports["end"] = public(await say("umpire: /umpire battle end"))
    for what, report in reports.items():
        assert [name for name in names if name not in as_shown(report)] == [], what
    assert {len(name) for name in names} == {50}
    assert_within_discords_limits(server)


async def test_ship_is_found_as_a_phone_types_it(say, campaign):
    await say("alice: /ship commission design:Kafer Picket name:Ark Royal")
    for typed, name in (("Kra’Vak", "Kra'Vak"), ("HOOD", "Hood"), ("Ark\u00a0Royal", "Ark Royal"), ("kra", "Kra'Vak")):
        assert private(await say(f'alice: /officer roster ship:"{typed}"')).startswith(f"Roster\n**{name}**")
    assert "Did you mean Hood?" in refusal(await say("alice: /ship show ship:Hod"))


HOSTILE = "_a_ **b** ||x|| [a](b) {0} @everyone <@1> ~~s~~"
LIVE_MARKUP = re.compile(r"_a_|\*\*b\*\*|\|\|x\|\||(?<!\\)\[a\]\(b\)|(?<!\\)@everyone|(?<!\\)<@1>|~~s~~")


async def test_hostile_names_show_as_typed_and_ping_nobody_on_any_page_or_post(server, say, tmp_path, monkeypatch):
    names = {key: f"{key} {HOSTILE}" for key in NAMES} | {key: f"{key} _a_ **b** <@1> @everyone" for key in MEMBERS}
    names |= {system: f"{system} _a_ **b** <@1>" for system in ("haven", "march")}  # a system's name is short
    monkeypatch.setattr("bot.sandbox.server.MANAGER", names["umpire"])
    async for line, expected, sent in take_the_tour(say, tmp_path, names):
        text = "\n".join(message.text for message in sent)
        assert "⚠" not in text, line
        assert expected in as_shown(text), line
        # Discord reads no markdown in a form, or between backticks.
        assert line.endswith('click "Orders"') or not LIVE_MARKUP.search(" ".join(text.split("`")[::2])), line
        assert "\\" not in as_shown(text), line
        assert not any("\\" in code for code in text.split("`")[1::2]), line
    mentions = [request.json["allowed_mentions"] for request in posts_tried(server)]
    assert all(allowed["parse"] == [] for allowed in mentions)
    pinged = Counter(int(user) for allowed in mentions for user in allowed.get("users", ()))
    ids = {name: server.member(names[name]).id for name in ("umpire", "alice", "bob", "carol", "dave")}
    assert pinged.keys() == set(ids.values())
    # Carol is told twice that she has been let in, and once of a gift. She then asks for only what is due,
    # so not that her dispute is closed. Both umpires are told of it.
    # Dave is told that he takes over and joins, in one post.
    assert (pinged[ids["carol"]], pinged[ids["umpire"]], pinged[ids["dave"]]) == (3, 1, 2)
    assert_within_discords_limits(server)


async def test_hostile_name_stays_text_in_a_refusal(say, campaign):
    await say(f'bob: /ship rename ship:Kra name:"{HOSTILE}"')
    for line in (f'alice: /ship scrap ship:"{HOSTILE}"', f'alice: /rule name:"{HOSTILE}"'):
        text = refusal(await say(line))
        assert HOSTILE in as_shown(text)
        assert not LIVE_MARKUP.search(text)


def utc(month, day, hour, minute=0):
    return datetime(2026, month, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(
    ("time", "turns"),
    [
        ("20:00", [utc(3, 22, 20), utc(3, 29, 19), utc(4, 5, 19)]),
        ("20:00", [utc(10, 18, 19), utc(10, 25, 20), utc(11, 1, 20)]),
        ("01:30", [utc(3, 22, 1, 30), utc(3, 29, 1, 30), utc(4, 5, 0, 30)]),
        ("01:30", [utc(10, 18, 0, 30), utc(10, 25, 0, 30), utc(11, 1, 1, 30)]),
    ],
    ids=["spring", "autumn", "an hour that is skipped", "an hour that is repeated"],
)
async def test_week_turns_once_at_its_london_time_over_a_change_of_clocks(tmp_path, time, turns):
    async with SimServer.open(tmp_path / "clocks.db", now=turns[0] - timedelta(hours=2)) as server:
        await perform(
            server, f"umpire: /campaign create name:X day:sunday time:{time} timezone:Europe/London", tmp_path
        )
        await server.wait(timedelta(days=14, hours=6))
        gazettes = [m for m in server.channel.history() if m.embeds and "Gazette" in m.embeds[0].title]
        assert [message.created_at.replace(microsecond=0) for message in gazettes] == turns
        assert server.errors() == []


async def test_join_sent_twice_at_once_takes_one_seat(server, campaign):
    def join():
        return server.member("carol").slash(server.channel, "campaign join", side="Romulan")

    await simcord_patches.at_once(server.env, join, join)
    sent = server.news()
    assert public(sent).count("carol joins Romulan") == 1
    assert private(sent).count("⚠ You already play Romulan") == 1


async def test_of_two_racing_for_an_empty_side_the_second_needs_consent(server, campaign):
    joins = [
        lambda member=member: member.slash(server.channel, "campaign join", side="Romulan")
        for member in (server.member("carol"), server.member("dave"))
    ]
    await simcord_patches.at_once(server.env, *joins)
    told = public(server.news())
    assert (told.count("joins Romulan"), told.count("asks to join Romulan")) == (1, 1)


async def test_two_campaigns_created_at_once_in_one_channel_are_one(server):
    umpire = server.member("umpire")
    creates = [lambda name=name: umpire.slash(server.channel, "campaign create", name=name) for name in "AB"]
    await simcord_patches.at_once(server.env, *creates)
    sent = server.news()
    assert public(sent).count("begins") == 1
    assert "already lives in this channel" in private(sent)


async def test_answer_pressed_twice_at_once_is_resolved_once(server, say, decision):
    press = pressing(server, "alice", "Pass")
    await simcord_patches.at_once(server.env, press, press)
    sent = server.news()
    assert public(sent).count("takes 3 damage") == 1
    assert private(sent).count("⚠") == 1
    assert "Hull 13/16" in private(await say("alice: /ship list"))


async def test_end_turn_pressed_by_both_sides_at_once_ends_one_turn(server, say, battle):
    await say("alice: /battle status", "bob: /battle status")
    await simcord_patches.at_once(
        server.env, pressing(server, "alice", "End turn"), pressing(server, "bob", "End turn")
    )
    assert re.findall(r"turn (\d) begins", public(server.news())) == ["2"]


async def test_answer_racing_its_deadline_is_resolved_once(server, say, decision, monkeypatch):
    await say("wait 7h 59m")
    due = server.env.now() + timedelta(minutes=1)
    for module in ("bot.services.scheduler", "bot.services.campaigns"):
        monkeypatch.setattr(f"{module}.utcnow", lambda: due)

    async def deadline():
        server.bot.scheduler.wake()

    await simcord_patches.at_once(server.env, pressing(server, "alice", "Pass"), deadline)
    told = public(server.news())
    assert told.count("takes 3 damage") == 1
    assert told.count("Time is up") + told.count("lets it stand") == 1
    assert "Hull 13/16" in private(await say("alice: /ship list"))


async def test_buttons_after_a_restart_and_a_week_work_or_say_that_things_have_moved_on(say, decision):
    await say("carol: /campaign join side:Klingon", "restart", "wait 7d")
    assert "moved on" in refusal(await say('alice: click "Pass"'))
    assert "moved on" in refusal(await say('bob: click "Accept"'))
    assert "Hull 13/16" in private(await say('alice: click "Status"'))
    assert "turn 2 begins" in public(await say("restart", 'alice: click "End turn"'))
    assert "moved on" in refusal(await say('alice: click "End turn"'))


async def test_fortieth_ship_can_be_chosen(say, campaign, tmp_path):
    await load_a_fleet(say, tmp_path, [f"Picket {n}" for n in range(1, 41)])
    assert len(private(await say("bob: complete /ship show ship:Pi")).split("\n")) == 25
    assert private(await say("bob: complete /ship show ship:40")) == "Picket 40"
    assert private(await say("bob: /ship show ship:Picket 40")).startswith("Picket 40\n")


async def test_doubter_can_check_a_roll_from_the_channel_alone(say):
    opening = public(await say("umpire: /campaign create name:Doubt"))
    faces = re.search(r": ([\d ]+) →", public(await say("alice: /roll dice:5d20")))[1]
    gazette = public(await say("umpire: /umpire turn advance"))
    secret = bytes.fromhex(re.search(r"secret of Week 1: `(\w+)`", gazette)[1])
    digests = (hmac.digest(secret, f"roll:{n}".encode(), "sha256") for n in range(5))
    assert f"`{hashlib.sha256(secret).hexdigest()}`" in opening
    assert faces.split() == [str(1 + int.from_bytes(digest, "big") % 20) for digest in digests]


async def test_umpire_acting_for_a_side_is_on_record_with_that_side(say, campaign):
    assert "Umpire umpire acted for Klingon" in public(await say("umpire: /ship order ship:Kra order:train"))
    assert "umpire for Klingon" in private(await say("alice: /campaign log ship:Kra"))
    export = exported(await say("alice: /campaign export"))
    klingon = next(record for record in export["records"] if record.get("name") == "Klingon")
    assert (export["journal"][-1]["author"]["name"], export["journal"][-1]["side"]) == ("umpire", klingon["id"])


async def test_card_drawn_again_after_undo_is_a_new_roll_and_both_are_on_record(say, battle):
    draw = "bob: /threshold draw ship:Kra check:1"
    await say("bob: /officer standing ship:all reaction:all policy:never", draw)
    await say('bob: click "Undo"', 'alice: click "Confirm undo"', draw)
    first, second = [roll for roll in exported(await say("bob: /campaign export"))["rolls"] if roll["sides"] == 100]
    assert (first["void"], second["void"]) == (True, False)
    assert (first["secret"], first["stream"]) == (second["secret"], second["stream"])
    assert second["n"] > first["n"]


async def test_export_and_pages_in_mid_battle_hold_nothing_that_the_enemy_has_sealed(server, say, battle, tmp_path):
    (tmp_path / "kept.toml").write_text('event = [{ name = "Marksman", cards = 1 }]')
    await say(
        "umpire: /umpire load file:kept.toml",
        "umpire: /ship commission design:Destroyer name:Warbird side:Romulan",
        "bob: /officer standing ship:all reaction:dodge policy:never",
        "umpire: /umpire event ship:Kra",
        "bob: /hail message ship:Kra target:Warbird text:Treachery private:true",
    )

    async def all_that_is_shown_to(name):
        pages = ("/todo", "/campaign log", "/battle status", "/ship show ship:Kra", "/umpire audit")
        shown = [private(await say(f"{name}: {page}")) for page in (*pages, "complete /threshold play ship:Kra card:")]
        return "\n".join([*shown, attachment(await say(f"{name}: /campaign export")).decode()])

    # The deck itself is public, so the export is searched for the hand and not for the card's name.
    sealed = ["dodge", '"kind": "hand"', "**Marksman**", "Kept card", "Treachery"]
    live = [secret.secret for secret in (await server.bot.service.load(1)).campaign.all(Secret)]
    seen = {name: await all_that_is_shown_to(name) for name in ("alice", "bob", "carol")}
    assert len(live) == 3
    assert {name: [word for word in (*sealed, *live) if word in text] for name, text in seen.items()} == {
        "alice": [],
        "bob": sealed,
        "carol": [],
    }


async def test_button_on_a_public_message_answers_privately_and_leaves_the_message_alone(server, say, decision):
    await say("bob: /hail message ship:Kra target:Hood text:Parley private:true")

    def channel():
        return [(m.id, m.content, m.edited_at, len(m.components)) for m in server.channel.history(viewer=onlooker)]

    onlooker = server.member("dave")
    before = channel()
    assert "Parley" in private(await say('alice: click "Read"'), "alice")
    assert "sealed" in refusal(await say('carol: click "Read"'))
    assert "belongs to Federation" in refusal(await say('bob: click "Pass"'))
    assert channel() == before
