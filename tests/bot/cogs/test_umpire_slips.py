"""An umpire's slip does no lasting harm, and an umpire who plays learns nothing sealed."""

import re

import pytest

from tests.bot.helpers import details, private, public, refusal

WAR = (
    "umpire: /campaign create name:Field scenario:border-war",
    "alice: /campaign join side:Federation",
    "bob: /campaign join side:Klingon",
)
PICKET = (
    "umpire: /campaign create name:P scenario:kafer-picket",
    "alice: /campaign join side:Colonial",
    "bob: /campaign join side:Kafer",
    "umpire: /umpire player appoint user:alice",
    "umpire: /umpire battle start scenario:kafer-picket",
)
pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.mark.parametrize(
    "line",
    [
        "umpire: /umpire player add user:dave side:Klingons",
        "umpire: /umpire player add user:dave side:The Klingons",
        "umpire: /umpire officer create side:Kilngno",
        "umpire: /ship commission design:Frigate name:Stray side:Klignon",
        "dave: /campaign join side:Klingons culture:klingon",
        "dave: /campaign join side:Kling culture:klingon",
    ],
)
async def test_a_typo_founds_no_side_until_that_is_confirmed(say, campaign, line):
    sent = await say(line)
    assert "Did you mean Klingon?" in private(sent)
    assert public(sent) == ""
    assert public(await say(f'{line.split(":")[0]}: click "Found a new side"'))


@pytest.mark.parametrize("line", ["add user:bob side:Federation", "replace user:alice by:bob"])
async def test_nobody_is_pulled_off_a_side_unasked(say, campaign, line):
    sent = await say(f"umpire: /umpire player {line}")
    assert "leaves Klingon with no player" in private(sent)
    assert public(sent) == ""
    assert "bob joins Federation" in public(await say('umpire: click "Move them"'))


async def test_an_old_request_to_join_does_not_move_someone_who_has_since_taken_a_side(say, campaign):
    await say("dave: /campaign join side:Federation", "dave: /campaign join side:Romulan")
    assert "answered or has expired" in refusal(await say('alice: click "Accept"'))


async def test_closing_asks_first_and_says_that_it_lays_the_map_open(say):
    await say(*WAR)
    sent = await say("umpire: /umpire close")
    assert "lays the map open" in private(sent)
    assert public(sent) == ""
    assert "Field has ended" in public(await say('umpire: click "Close the campaign"'))


@pytest.mark.parametrize("line", ["add user:dave side:Klingon", "replace user:bob by:dave", "appoint user:dave"])
async def test_a_bot_is_given_no_seat(say, campaign, monkeypatch, line):
    monkeypatch.setattr("discord.Member.bot", property(lambda member: member.name == "dave"))
    assert "dave is a bot" in refusal(await say(f"umpire: /umpire player {line}"))


async def test_an_undone_move_waits_in_todo_until_it_is_given_again(say):
    await say(*WAR, "umpire: /umpire set target:Merlin field:damage value:1")
    await say("alice: /fleet move ships:Merlin destination:Altair", "umpire: /umpire undo entry:4")
    notice = public(await say('umpire: click "Confirm undo"'))
    assert "Altair" not in notice
    assert "alice:" not in notice
    assert "Merlin will go from Haven to Altair" in private(await say("alice: /todo"))
    assert "undone" not in private(await say("bob: /todo"))
    await say("alice: /fleet move ships:Osprey destination:Altair")
    assert "was undone" in private(await say("alice: /todo"))
    await say("alice: /fleet move ships:Merlin destination:Mizar")
    assert "was undone" not in private(await say("alice: /todo"))


async def test_an_undone_sheet_waits_in_todo_until_it_is_dismissed(say, refereed):
    await say("alice: /battle move ship:Hood order:P1", "umpire: /umpire undo", 'umpire: click "Confirm undo"')
    assert "was undone" in private(await say("alice: /todo"))
    await say('alice: click "Dismiss undone orders"')
    assert "was undone" not in private(await say("alice: /todo"))


async def test_an_umpire_who_plays_is_not_listed_an_enemys_sealed_order(say):
    await say(*WAR, "umpire: /umpire player appoint user:bob", "umpire: /umpire set target:Merlin field:pool value:1")
    probes = ("bob: /umpire audit", "bob: /umpire undo", "bob: /umpire undo entry:5", "bob: /umpire undo entry:6")
    before = [private(await say(probe)) for probe in probes]
    await say("alice: /fleet move ships:Merlin destination:Altair")
    assert [private(await say(probe)) for probe in probes] == before
    assert "a sealed order" in private(await say("umpire: /umpire audit"))


async def test_nor_do_the_audits_numbers_count_them(say):
    seen = []
    for orders in (0, 3):
        await say(*WAR, "umpire: /umpire player appoint user:bob")
        for _ in range(orders):
            await say("alice: /fleet move ships:Merlin destination:Altair")
        await say("umpire: /umpire set target:Merlin field:damage value:1")
        probes = ("/umpire audit", "/campaign log", "/umpire undo entry:6", "/umpire undo entry:5")
        # Each campaign has its own dice secrets.
        seen.append([re.sub("[0-9a-f]{64}", "", private(await say(f"bob: {probe}"))) for probe in probes])
        assert "correct (target Merlin" in public(await say('bob: click "Confirm undo"'))
        seen[-1].append(private(await say("bob: /umpire audit")))
        await say("umpire: /umpire close erase:Field")
    assert seen[0] == seen[1]


async def test_the_audit_of_an_umpire_who_plays_pages_back_without_a_gap(say, campaign):
    await say("umpire: /umpire player appoint user:bob")
    for n in range(20):
        await say("alice: /officer standing ship:all reaction:all policy:never", f"bob: /umpire announce text:{n}")
    latest, earlier = private(await say("bob: /umpire audit")), private(await say('bob: click "Earlier"'))
    assert re.findall(r"Entry (\d+)", earlier + latest) == [str(n) for n in range(1, 27)]


async def test_neither_the_audit_nor_an_undo_names_a_system_that_sensors_hide(say):
    await say(
        "umpire: /campaign create name:N scenario:neutral-zone",
        "alice: /campaign join side:Federation",
        "umpire: /umpire player appoint user:alice",
        "umpire: /umpire option name:sensors value:on",
        "umpire: /umpire battle start",
        "umpire: /ship system ship:Kethra system:A1 state:knocked-out",
    )
    assert "A1" in private(await say("umpire: /umpire audit"))
    for line in ("/umpire audit", "/umpire undo"):
        assert "A1" not in private(await say(f"alice: {line}"))
    notice = public(await say("umpire: /umpire undo", 'umpire: click "Confirm undo"'))
    assert ("Undone" in notice, "A1" in notice) == (True, False)


async def test_a_map_label_names_the_ship_to_correct(say, refereed):
    assert "Hood: damage is set" in public(await say("umpire: /umpire set target:F1 field:damage value:1"))


async def test_guessing_a_hidden_cq_tells_an_umpire_who_plays_nothing(say):
    seen = []
    for cq in (1, 2):
        await say(*PICKET, f"umpire: /umpire set target:Gnat field:cq value:{cq}")
        probes = ("set target:Gnat field:cq value:1", "undo", "undo entry:6", "audit")
        seen.append([private(await say(f"alice: /umpire {probe}")) for probe in probes])
        await say("umpire: /umpire close erase:P")
    assert seen[0] == seen[1]
    assert "Gnat, cq: sealed → 1" in seen[0][-1]


async def test_the_number_that_a_shot_needs_is_told_only_to_the_side_that_fires(say):
    await say(*PICKET, "umpire: /umpire set target:Gnat field:hex value:-11, 3")
    sent = await say('alice: /battle orders text:"all: speed 2; hold fire; guard off"')
    told = await details(say, "alice")
    assert "Gnat** takes opportunity fire" in told
    assert "needing" not in public(sent) + told
    assert "needing" in await details(say, "bob")
    assert "needing" not in private(await say("alice: /campaign log"))
    assert b"Gnat L1 at" not in (await say("alice: /campaign export"))[0].files[0][1]
    assert "needing" in private(await say("bob: /campaign log"))
