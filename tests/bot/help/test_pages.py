import re

import pytest

from bot.help import pages as help_pages
from bot.messages.post import pack
from rules.cards.event_deck import stock_cards
from rules.core.options import Options, option_fields
from rules.officers.actions import actions

A_PHONE_SCREEN = 900


def test_every_option_appears_under_a_rule_and_no_other_does():
    assert {name for rule in help_pages.rules().values() for name in rule.options} == set(option_fields())


@pytest.mark.parametrize("option", [name for name, field in option_fields().items() if field.default == "auto"])
def test_house_rule_is_found_by_the_name_of_its_option(option):
    [page] = help_pages.rule_page(option, Options(), ["fasa"])
    assert f"`{option} auto`" in page.text


def test_every_action_and_event_has_a_rule():
    assert {*actions(), *(card.id for card in stock_cards())} <= set(help_pages.rules())


def test_every_page_is_one_message_that_fits_a_phone():
    pages = {f"help {name}": help_pages.help_page(name) for name in help_pages.topics()}
    pages |= {f"rule {name}": help_pages.rule_page(name, Options()) for name in help_pages.rules()}
    sizes = {name: [len(message.body) for message in pack(posts)] for name, posts in pages.items()}
    assert {name: size for name, size in sizes.items() if len(size) > 1 or size[0] > A_PHONE_SCREEN} == {}


def test_every_rule_that_a_page_points_to_exists():
    pages = (*help_pages.topics().values(), *help_pages.rules().values())
    named = {name for page in pages for name in re.findall(r"`/rule ([a-z-]+)`", page.text)}
    assert "cards" in named
    assert named <= set(help_pages.rules())


async def test_help_works_before_there_is_a_campaign_and_names_the_other_topics(say):
    [reply] = await say("alice: /help")
    assert reply.to == "alice"
    assert "/campaign create" in reply.text
    assert all(f"`{name}`" in reply.text for name in help_pages.topics() if name != help_pages.FIRST_TOPIC)


async def test_rule_shows_the_default_option_and_then_the_campaigns_own(say):
    [before] = await say("alice: /rule name:surrender")
    [after] = await say("umpire: /campaign create name:Test scenario:neutral-zone", "alice: /rule name:surrender")
    assert "`hail_limit off`" in before.text
    assert "`hail_limit row`" in after.text


@pytest.mark.parametrize(
    ("typed", "facts", "ruling"),
    [
        ("Save Life", "Prices: science 5, doctor 3.", "never a failed escape"),
        ("bridge hit", "It lasts 2 turns", "The Captain dies"),
    ],
)
def test_entry_named_after_an_action_or_event_adds_to_its_facts(typed, facts, ruling):
    [page] = help_pages.rule_page(typed, Options())
    before, _, after = page.text.partition("**Ruling.**")
    assert facts in before
    assert ruling in after


@pytest.mark.parametrize(("line", "meant"), [("/rule name:treshold", "thresholds"), ("/help topic:shps", "ships")])
async def test_misspelt_page_is_refused_with_the_nearest(say, line, meant):
    [reply] = await say(f"alice: {line}")
    assert reply.text.startswith("⚠")
    assert f"Did you mean {meant}" in reply.text
