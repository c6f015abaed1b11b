"""Events as posts, posts as messages, and what the author of a command is told."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.interactions.page_handlers import open_page
from bot.messages.button_targets import OrdersForm, Read
from bot.messages.markdown import plain
from bot.messages.post import Button, Page, Post, pack
from bot.messages.render import render
from rules.core.events import Event
from rules.core.model import KINDS
from tests.bot.helpers import as_shown, private, public, refusal


@pytest.mark.parametrize(("base", "dispatcher", "forms"), [(Event, render, []), (Page, open_page, [OrdersForm])])
def test_every_event_has_a_renderer_and_every_page_but_a_form_a_reader(base, dispatcher, forms):
    ours = [kind for kind in KINDS.values() if issubclass(kind, base) and not kind.__module__.startswith("tests.")]
    assert ours
    assert [kind for kind in ours if dispatcher.dispatch(kind) is dispatcher.dispatch(base)] == forms


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Kra'Vak (2)", "Kra'Vak (2)"),
        ("_a_ **b**", r"\_a\_ \*\*b\*\*"),
        ("||x||", r"\|\|x\|\|"),
        ("[a](b)", r"\[a\](b)"),
        ("<@1> @everyone", r"\<\@1> \@everyone"),
        ("# Heading", r"\# Heading"),
        ("-# small", r"\-# small"),
        ("> quote", r"\> quote"),
        ("1. First", r"1\. First"),
        ("https://example.invalid", r"https\://example.invalid"),
        ("back\\", "back\\\\"),
    ],
)
def test_markdown_in_a_name_is_escaped(typed, sent):
    assert plain(typed) == sent


@given(st.text(alphabet="\\*_~|`[]<>@#+-:/. 1a"))
def test_escaped_text_shows_as_typed(text):
    assert as_shown(plain(text)) == text


LINES = st.builds(lambda word, n: word * n, st.sampled_from(["", "a", "word ", "x, ", "\\*"]), st.integers(0, 2500))
POSTS = st.builds(
    Post,
    text=st.lists(LINES, max_size=4).map("\n".join),
    title=st.sampled_from([None, "Title", "T" * 300]),
    buttons=st.integers(0, 30).map(lambda n: tuple(Button(label=str(i), target=Read(entry=i)) for i in range(n))),
    mentions=st.integers(0, 100).map(lambda n: tuple(range(10**18, 10**18 + n))),
)


@given(st.lists(POSTS, max_size=3))
def test_packed_messages_fit_discord_and_lose_nothing(posts):
    messages = pack(posts)
    for message in messages:
        assert len(message.content) <= 2000
        assert all(len(panel) <= 4096 for panel in message.panels)
        assert len((message.title or "") + "".join(message.panels)) <= 6000
        assert "\n".join(message.panels).split() == message.body.split()
        assert len(message.title or "") <= 256
        assert len(message.buttons) <= 25
        assert not message.body.endswith("\\")
        assert all(message.content.count(f"<@{user}>") == 1 for user in message.mentions)
    assert "".join("".join(m.body for m in messages).split()) == "".join("".join(p.text for p in posts).split())
    assert {user for m in messages for user in m.mentions} == {user for post in posts for user in post.mentions}
    assert {button for m in messages for button in m.buttons} == {button for post in posts for button in post.buttons}


def test_list_too_long_for_a_message_breaks_between_its_names():
    messages = pack([Post(", ".join(["Ark Royal the Second"] * 150))])
    assert [message.body.count("Ark Royal the Second") for message in messages] == [90, 60]


@pytest.mark.parametrize("block", ["- one\n- two", "> one\n> two"])
def test_blank_line_parts_a_list_or_quotation_from_what_follows(block):
    (message,) = pack([Post(block), Post("Next")])
    assert message.body == f"{block}\n\nNext"


async def test_two_questions_with_the_same_buttons_get_a_message_each(say, campaign):
    await say("carol: /campaign join side:Klingon", "dave: /campaign join side:Klingon")
    first, second = await say("bob: /todo")
    assert (first.buttons, second.buttons) == (("Play", "Accept", "Decline"), ("Accept", "Decline", "More"))
    assert ("carol asks" in first.text, "dave asks" in second.text) == (True, True)


async def test_decision_names_and_pings_its_owner_once_and_the_attacker_is_told_who_is_awaited(server, decision):
    receipt, post = decision
    alice = server.member("alice")
    assert receipt.text == f"✓ Reported. It waits for {alice.mention} to decide: Avoid 3 damage from Kra'Vak."
    assert post.text.startswith(f"{alice.mention} Hood: a decision is due")
    assert post.text.count(alice.mention) == 1
    assert (receipt.pinged, post.pinged) == ((), (alice.id,))


async def test_receipt_for_a_commission_that_founds_a_side_shows_the_ship(say, campaign):
    sent = await say("umpire: /ship commission design:Kafer Battleship name:Alpha side:Kafers")
    assert "founds the side Kafers" in public(sent)
    assert private(sent).startswith("✓ 🚢 **Alpha** is commissioned")


async def test_receipt_for_ending_a_battle_says_so_whatever_is_settled_first(say, battle):
    sent = await say(
        "umpire: /umpire award ship:Kra points:4",
        "bob: /officer standing ship:all reaction:all policy:never",
        "umpire: /ship damage ship:Kra points:6 dice:1 1 1 1",
        "umpire: /hail surrender ship:Hood target:Kra dice:6",
        "umpire: /umpire battle end winner:Federation",
    )
    assert "pool" in public(sent).split("\n")[0]
    assert private(sent) == "✓ 🏁 Skirmish is over"


async def test_kafer_reply_gives_the_new_quality_and_what_it_allows(say, campaign):
    await say("umpire: /ship commission design:Kafer Battleship name:Alpha side:Kafers")
    reply = private(await say("umpire: /kafer roll ship:Alpha stimulus:fired-on dice:5"))
    assert "**CQ -2**" in reply
    assert "max speed 3" in reply


async def test_log_pages_back_to_the_first_entry_and_repeats_none(say, campaign):
    await say(*(f"alice: /roll dice:d6 reason:throw{n:02}" for n in range(20)))
    pages = [await say("bob: /campaign log")]
    while "Earlier" in pages[-1][-1].buttons:
        pages.append(await say('bob: click "Earlier"'))
    log = "\n".join(map(private, pages))
    assert [log.count(f"throw{n:02}") for n in range(20)] == [1] * 20
    assert "Neutral Zone begins" in private(pages[-1])


async def test_undo_lists_first_and_asks_again_if_more_has_happened_since(say, campaign):
    asked = await say("alice: /ship rename ship:Hood name:Rodney", "umpire: /umpire undo")
    assert ("takes back 1 entry" in private(asked), public(asked)) == (True, "")
    asked = await say("alice: /ship rename ship:Rodney name:Nelson", 'umpire: click "Confirm undo"')
    assert ("takes back 2 entries" in private(asked), public(asked)) == (True, "")
    assert "Undone" in public(await say('umpire: click "Confirm undo"'))
    assert "has been undone" in refusal(await say('umpire: click "Confirm undo"'))
    assert "**Hood**" in private(await say("alice: /ship list"))
