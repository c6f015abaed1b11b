"""A refereed battle in Discord: the form, receipts, Ready, reports, and what has gone wrong for others."""

import json
import re
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from bot.messages.render import render
from bot.sandbox import simcord_patches
from bot.services.errors import FAULT
from rules.core.events import Ref
from rules.fullthrust.referee_events import RepairRoll, RepairsTried
from tests.bot.helpers import (
    as_shown,
    assert_within_discords_limits,
    attachment,
    details,
    load_a_fleet,
    logged_errors,
    pressing,
    private,
    public,
    refusal,
    stored,
)

READY = ("alice: /battle ready", "bob: /battle ready")


def turns_fought(sent):
    return re.findall(r"⚔️ Duel, turn (\d+)", public(sent))


async def waited_for(say):
    return set(re.search(r"Waiting for (.+)\.", private(await say("alice: /battle status")))[1].split(" and "))


async def form_of(say, name):
    (form,) = await say(f"{name}: /battle orders")
    return form.text.split("\n")


async def test_form_holds_the_lines_as_they_stand_and_sending_it_says_ready(say, refereed):
    assert await form_of(say, "alice") == ["Turn 1: Duel", "Hood: hold"]
    receipt = private(await say('alice: submit "hood: p1 +2, fire a1 at kra’vak"'))
    assert "ends at -6.3, 1.0, course 2, velocity 4" in receipt
    assert "Ready. Waiting for bob." in receipt
    assert await form_of(say, "alice") == ["Turn 1: Duel", "Hood: P1+2; fire A1 at Kra'Vak"]


async def test_form_opened_with_ready_false_keeps_the_turn_waiting(say, refereed):
    sent = await say("bob: /battle ready", "alice: /battle orders ready:false", 'alice: submit "Hood: +1"')
    assert "Not Ready" in private(sent)
    assert turns_fought(sent) == []


async def test_form_opened_before_a_restart_is_taken_after_it(say, refereed):
    sent = await say("bob: /battle ready", 'alice: click "Orders"', "restart", 'alice: submit "Hood: +1"')
    assert "`Hood: +1`" in private(sent)
    assert turns_fought(sent) == ["1"]


async def test_form_sent_a_turn_late_is_refused_with_its_text_and_the_new_turn_starts_empty(server, say, refereed):
    await say('alice: click "Orders"', *READY)
    before = stored(server)
    reply = refusal(await say('alice: submit "Hood: P2; hold fire"'))
    assert "moved on" in reply
    assert reply.endswith("`Hood: P2; hold fire`")
    assert stored(server) == before
    assert await form_of(say, "alice") == ["Turn 2: Duel", "Hood: hold"]


async def test_form_with_a_bad_line_saves_the_good_one_and_keeps_the_bad_one_to_be_mended(say, refereed):
    reply = private(await say('alice: click "Orders"', r'alice: submit "Hood: +1\nHod: P9"'))
    assert ("⚠ Line 2" in reply, "Not Ready" in reply) == (True, True)
    assert await form_of(say, "alice") == ["Turn 1: Duel", "Hod: P9", "Hood: +1"]


async def test_fault_in_the_bot_is_answered_and_gives_a_forms_text_back(server, say, refereed, monkeypatch):
    def fail(*_):
        raise RuntimeError("planted")

    await say('alice: click "Orders"')
    monkeypatch.setattr("bot.interactions.modals.form_for", fail)
    monkeypatch.setattr("bot.services.campaigns.engine.apply", fail)
    assert refusal(await say("bob: /battle orders")) == FAULT
    assert private(await say('alice: submit "Hood: +1"')) == f"{FAULT}\nWhat you sent:\n`Hood: +1`"
    assert ["planted" in error for error in logged_errors(server)] == [True, True]


async def test_onlooker_gets_no_form(say, refereed):
    assert "no side that is in Duel" in refusal(await say('carol: click "Orders"'))


async def test_orders_come_from_a_file_as_windows_saves_it(say, refereed, tmp_path):
    (tmp_path / "orders.txt").write_bytes("Hood: S1\r\nHood: hold fire\r\n".encode("utf-16"))
    assert "`Hood: S1; hold fire`" in private(await say("alice: /battle orders file:orders.txt"))


async def test_receipt_plots_the_course_and_offers_ready_until_its_reader_is(say, refereed):
    saved = await say("alice: /battle move ship:Hood order:S2+2")
    (plot,) = json.loads(attachment(saved))["plots"]
    assert (plot["course"], plot["velocity"]) == (5, 4)
    assert saved[0].buttons == ("Play", "Orders", "Ready")
    (changed,) = await say('alice: click "Ready"', "alice: /battle move ship:Hood order:S1")
    assert changed.buttons == ()


async def test_ready_pressed_twice_at_once_fights_one_turn(server, say, refereed):
    await say("bob: /battle ready")
    press = pressing(server, "alice", "Ready")
    await simcord_patches.at_once(server.env, press, press)
    assert turns_fought(server.news()) == ["1"]
    assert await waited_for(say) == {"alice", "bob"}


async def test_ready_racing_the_deadline_fights_one_turn(server, say, refereed, monkeypatch):
    await say("bob: /battle ready", "alice: /battle move ship:Hood order:+1", "wait 23h 59m")
    due = server.env.now() + timedelta(minutes=1)
    for module in ("bot.services.scheduler", "bot.services.campaigns"):
        monkeypatch.setattr(f"{module}.utcnow", lambda: due)

    async def deadline():
        server.bot.scheduler.wake()

    await simcord_patches.at_once(server.env, pressing(server, "alice", "Ready"), deadline)
    assert turns_fought(server.news()) == ["1"]
    assert await waited_for(say) == {"alice", "bob"}


async def test_buttons_work_after_a_restart_and_a_week_later_say_that_the_turn_has_moved_on(server, say, refereed):
    stale = [pressing(server, "alice", label) for label in ("Orders", "Ready")]
    assert turns_fought(await say("restart", 'alice: click "Ready"', 'bob: click "Ready"')) == ["1"]
    await say("down 7d")
    before = stored(server)
    for press in stale:
        await press()
        assert "moved on" in refusal(server.news())
    assert stored(server) == before


async def test_reminder_pings_only_those_with_no_orders_and_the_deadline_runs_what_was_saved(server, say, refereed):
    (reminder,) = await say("alice: /battle move ship:Hood order:S1", "wait 23h")
    assert (reminder.pinged, reminder.buttons) == ((server.member("bob").id,), ("Play", "Orders", "Ready"))
    report = public(await say("wait 1h"))
    assert re.findall(r"(\w+) gave no orders", report) == ["bob"]
    assert "course 4, velocity 2" in await details(say)


async def test_replacement_sees_the_drafts_and_the_former_player_no_longer_does(say, refereed):
    await say("alice: /battle move ship:Hood order:P2-1", 'alice: click "Orders"')
    await say("umpire: /umpire player replace user:alice by:carol")
    assert "none of those sides" in refusal(await say('alice: submit "Hood: S2"'))
    pages = ("/battle orders", "/battle status", "/ship show ship:Hood", "/campaign log", "/campaign export")
    for name, sees in (("carol", True), ("alice", False)):
        for page in pages:
            sent = await say(f"{name}: {page}")
            files = b"".join(content for message in sent for _, content in message.files)
            assert ("P2-1" in private(sent) or b"P2-1" in files) is sees, (name, page)
        assert len(json.loads(attachment(await say(f"{name}: /battle map")))["plots"]) == sees


async def test_every_revision_is_shown_with_its_author_and_time_once_the_turn_is_fought(server, say, refereed):
    await say("umpire: /umpire player add user:carol side:Federation")
    revisions = []
    for name, order in (("alice", "P1"), ("carol", "S2"), ("umpire", "+3")):
        await say("wait 1h", f"{name}: /battle move ship:Hood order:{order}")
        revisions.append(f"- <t:{int(server.env.now().timestamp())}:f> {name}: `Hood: {order}`")
    assert "Hood: " not in private(await say("bob: /campaign log"))
    assert not re.search(r"Hood: (P1|S2|\+3)", public(await say(*READY)))
    for page in ("bob: /campaign log", "umpire: /umpire audit"):
        assert "\n".join(revisions) in private(await say(page))


async def test_shot_is_told_by_its_result_and_then_its_dice(say, refereed):
    await say("alice: /battle orders text:fire A1 B1 at Kra", "bob: /battle orders text:hold fire")
    report = await details(say)
    die = r"(?:[1-4]|\*\*[56]\*\*)"
    dice = re.search(r"\*\*Hood\*\* fires on \*\*Kra'Vak\*\*: (?:a miss|\*\*\d damage\*\*)\.\n(.*)", report)[1]
    assert re.fullmatch(rf"> 20.0 MU, screen 1, needing 5\+ · A1: {die} {die} · B1: {die}", dice)


async def test_map_gives_the_edges_a_wreck_without_a_course_and_the_way_to_give_orders(say, refereed):
    await say("bob: /officer standing ship:all reaction:all policy:never", "umpire: /ship damage ship:Kra points:16")
    (page,) = await say("alice: /battle map")
    assert re.search(
        r"Kra'Vak\*\*: Hull 0/16, destroyed; at 10.0, 0.0\n.*x from -36 to 36, y from -24 to 24", page.text
    )
    assert page.buttons == ("Play", "Orders", "Ready")


@pytest.mark.parametrize(("die", "ending"), [(5, "needing 6), in vain."), (6, "needing 6) **repaired**.")])
def test_damage_control_says_whether_it_worked(die, ending):
    job = RepairRoll(system="B1", dice=(die,), need=6, done=die == 6)
    ship = Ref(what="ship", id=1, name="Hood")
    assert render(RepairsTried(ship=ship, engineer=None, jobs=(job,))).text.endswith(ending)


async def test_long_turn_is_one_post_with_its_map(server, say, undrawn, campaign, tmp_path):
    await load_a_fleet(say, tmp_path, [f"Picket {n}" for n in range(14)])
    await say("umpire: /umpire battle start")
    reports = [[m for m in await say(*READY) if m.to == "everyone"] for _ in range(3)]
    assert [[(len(m.files), m.buttons[:2]) for m in report] for report in reports] == [[(1, ("Play", "Orders"))]] * 3
    assert "image" in simcord_patches.stored_messages(server.env)[-1].embeds[0]
    assert len(await details(say)) > 4096
    assert_within_discords_limits(server)


async def test_battle_report_is_an_animation_and_an_account_in_plain_markdown(say, campaign):
    await say("umpire: /umpire battle start name:Duel", "alice: /battle orders text:+4", "bob: /battle orders text:+4")
    await say(*READY, "alice: /battle move ship:Hood order:P2-2")
    (reply,) = await say("bob: /battle report")
    files = dict(reply.files)
    with Image.open(BytesIO(files["battle.gif"])) as film:
        assert (film.format, film.n_frames > 3) == ("GIF", True)
    account = files["battle.md"].decode()
    assert re.findall(r"^#+ .*", account, re.MULTILINE) == [
        "# Duel",
        *(f"## ⚔️ Duel{part}" for part in (" begins", ", turn 1", ", turn 2")),
    ]
    assert "- 2026-01-01 00:00 UTC alice: `Hood: +4`" in account
    assert "**Hood** fires on **Kra'Vak**" in account
    assert [mark for mark in ("<t:", "-# ", "<@", "P2-2") if mark in account] == []


@pytest.mark.parametrize(
    "line", ["/battle orders", "/battle map", "/battle ready", "/battle odds ship:Hood target:Kra"]
)
async def test_table_battle_refuses_what_needs_a_referee(say, battle, line):
    assert re.search("at a table|not in a refereed battle", refusal(await say(f"alice: {line}")))


async def test_sixty_long_named_ships_fight_within_discords_limits_and_none_is_left_out(
    server, say, undrawn, campaign, tmp_path
):
    names = [f"{n:02} {'_*' * 23}!" for n in range(60)]
    await load_a_fleet(say, tmp_path, names)
    await say(f"umpire: /umpire battle start name:{'B' * 60}")
    told = {"opening": await details(say)}
    title, *lines = await form_of(say, "alice")
    assert (len(title), len(lines)) == (45, 31)
    receipts = [await say(f"{name}: /battle orders text:all: +4") for name in ("alice", "bob")]
    told["receipts"] = "\n".join(map(private, receipts))
    await say(*READY)
    told["report"] = await details(say)
    told |= {page: private(await say(f"alice: {page}")) for page in ("/battle status", "/battle map")}
    await say("umpire: /umpire battle end")
    told["end"] = await details(say)
    for what, text in told.items():
        assert [name for name in names if name not in as_shown(text)] == [], what
    assert told["report"].count("fires on") > 10
    assert_within_discords_limits(server)


async def test_form_too_long_for_discord_is_cut_between_lines(say, refereed, monkeypatch):
    line = f"{'H' * 60}: P2+2; fire at {'K' * 60}"
    monkeypatch.setattr("bot.interactions.modals.form_for", lambda *_: "\n".join([line] * 30))
    assert await form_of(say, "alice") == ["Turn 1: Duel", *[line] * (4001 // (len(line) + 1))]


async def test_todo_says_when_the_computer_has_ones_seat(say, undrawn):
    await say(
        "umpire: /campaign create name:Test scenario:neutral-zone",
        "alice: /campaign join side:Federation",
        "bob: /campaign join side:Klingon",
        "umpire: /umpire battle start",
        "alice: /battle ready",
        "wait 25h",
    )
    assert "The computer commands your ships" in private(await say("bob: /todo"))
    assert "The computer" not in private(await say("alice: /todo"))
