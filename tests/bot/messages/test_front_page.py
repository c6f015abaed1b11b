"""The gazette as the channel reads it."""

from bot.messages.news.headlines import stories
from bot.reports.public_messages import public_messages
from rules.campaign.chat import Say, SendMessage
from rules.campaign.fleet.point_awards import AwardOfficer
from rules.campaign.news import Gazette, side_ref
from rules.campaign.starmap.week_news import SystemsTaken, SystemTaken
from rules.campaign.umpire.clock import Advance
from tests.bot.helpers import private, public
from tests.rules.campaign.starmap.sector import facing, sector
from tests.table import ALICE, BOB, Table

TURN = "umpire: /umpire turn advance"


def front_page(table):
    return public_messages(table.turn(), table.campaign)[0]


def test_it_opens_with_the_flags_as_they_are_after_the_moves():
    table = sector()
    table.move("Hood", "Alpha")
    page = front_page(table)
    (chart,) = page.pictures
    assert page.picture_first
    assert {star.system.name: star.holder for star in chart.stars}["Alpha"] == "Federation"
    assert not any(star.squadrons for star in chart.stars)
    assert page.body.startswith("**Federation takes Alpha.**")


def test_a_battle_leads_and_the_busiest_week_is_within_200_words():
    table = facing(sides=3)
    for n in range(6):
        table.add(f"Long Name Of Ship {n}", at="Mid")
    table.turn()
    for n in range(6):
        table.hit(f"Long Name Of Ship {n}", 40)
    table.end("Klingon")
    table.do(Say(officer="Gorkon/captain", text="Glory " * 200), BOB)
    page = front_page(table)
    assert page.body.startswith("**Battle of Mid: Klingon defeated Federation")
    assert page.body.count("\n- ") == 3
    assert len(f"{page.content} {page.title} {page.body}".split()) <= 200


def test_the_weeks_latest_speech_is_quoted_once_and_as_text():
    table = sector()
    table.do(Say(officer="Gorkon/captain", text="Early."), BOB)
    table.do(Say(officer="Hood/captain", text="We **will** win."), ALICE)
    assert "> “We \\*\\*will\\*\\* win.” — Captain " in front_page(table).body
    assert "“" not in front_page(table).body


async def test_details_has_the_ledgers_and_play_opens_the_week(say, undrawn, campaign):
    assert "trained" not in public(await say(TURN))
    assert "trained" in private(await say('alice: click "Details"'))
    assert private(await say('alice: click "Play"')).startswith("**Week 2**")


def test_a_promotion_is_news():
    table = Table(assassination="off")
    table.commission("Hood")
    table.do(AwardOfficer(officer="Hood/engineer", points=500))  # a roll for each of many levels
    page = public_messages(table.do(Advance()), table.campaign)[0]
    assert "Promoted to Lieutenant" in page.body


def test_no_line_repeats_over_quiet_weeks():
    table = Table()
    table.commission("Hood")
    table.wait(days=22)
    weeks = (entry for entry in table.journal if any(isinstance(event, Gazette) for event in entry.events))
    pages = [public_messages(entry, table.campaign)[0].body for entry in weeks]
    said = [line for page in pages for line in page.split("\n") if line]
    assert len(said) == len(set(said)) > 6


def test_a_public_hail_is_quoted_and_a_private_one_is_not():
    for is_private in (False, True):
        table = sector()
        table.do(SendMessage(ship="Hood", target="Gorkon", text="Go home.", private=is_private), ALICE)
        assert ("“Go home.”" in front_page(table).body) != is_private


def test_the_same_conquest_is_never_told_alike_however_long_the_season():
    table = sector()
    (gazette,) = (event for event in table.turn().events if isinstance(event, Gazette))
    side, former = (side_ref(table.campaign, table.campaign.side_of(each.id)) for each in (ALICE, BOB))
    taken = SystemsTaken(side=side, systems=(SystemTaken(system="Alpha", former=former),))
    assert len({stories(gazette.replace(week=week), [taken])[0] for week in range(1, 53)}) == 52
