"""`/campaign create` by menus."""

from dataclasses import replace
from datetime import UTC, datetime, time
from zoneinfo import available_timezones

import discord
import pytest

from bot.console.layout import Select
from bot.console.navigation import Meaning, Navigation
from bot.console.setup.answers import MAP_SEEDS, TEMPOS, Answers
from bot.console.setup.create import GUIDED_CREATE
from bot.console.setup.questions import ZONES, first_screen
from bot.pictures.dispatch import draw
from bot.sandbox.script import FIELD
from rules.campaign.planning.built_in import settings
from rules.campaign.planning.events import Invited
from rules.campaign.planning.invitation import AcceptInvitation
from rules.campaign.planning.preview import lineup_of
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.core.participants import Member, Side
from rules.core.schedule import Schedule
from tests.bot.console.setup.tables import created
from tests.bot.console.walking import _tap
from tests.bot.helpers import assert_within_discords_limits, private, public, refusal, rows, stored
from tests.table import ALICE, BOB, CAROL

pytestmark = pytest.mark.usefixtures("undrawn")
NOW = datetime(2026, 1, 1, tzinfo=UTC)
SEATS = ('alice: click "Join Romulan"', 'bob: click "Join Cardassian"', 'carol: click "Join Free Worlds"')


def taps(script):
    """A menu takes one tap to open and one to choose."""
    return sum(2 if " choose " in line else 1 for line in script)


async def campaign_here(server):
    return (await server.bot.service.at(server.channel.id)).campaign


async def test_a_three_sided_season_runs_in_four_taps_and_is_fully_seated_in_seven(say, server):
    start = ("umpire: /campaign create", 'umpire: click "3 sides"', 'umpire: click "Name it and start"')
    script = (*start, 'umpire: submit "Autumn"', *SEATS)
    await say(*script)
    campaign = await campaign_here(server)
    assert taps(script) == 7
    assert (campaign.info.name, len(campaign.get(StarMap, 0).sides)) == ("Autumn", 3)
    assert [[p.name for p in campaign.players(side.id)] for side in campaign.all(Side)] == [
        ["alice"],
        ["bob"],
        ["carol"],
    ]
    assert "Week 1 of" in private(await say('alice: click "Play"'))
    assert_within_discords_limits(server)


async def test_a_three_sided_season_on_a_new_map_is_fully_seated_within_twelve_taps(say, server):
    script = (
        "umpire: /campaign create",
        'umpire: choose "Your own season"',
        'umpire: click "3 sides"',
        'umpire: click "Name it and go on"',
        'umpire: submit "Autumn"',
        'umpire: click "Another map"',
        'umpire: click "Begin and invite"',
        'alice: click "Join Federation"',
        'bob: click "Join Klingon"',
        'carol: click "Join Romulan"',
    )
    await say(*script)
    campaign = await campaign_here(server)
    assert taps(script) <= 12
    assert "Buy your fleet" in private(await say("alice: /todo"))
    assert [len(campaign.players(side)) for side in campaign.get(StarMap, 0).sides] == [1, 1, 1]


async def test_answers_outlast_a_restart_and_nothing_is_stored_before_the_name(say, server):
    empty = stored(server)
    await say("umpire: /campaign create day:Friday", 'umpire: choose "Two turns a day"')
    await say('umpire: click "Day, time and zone"', 'umpire: choose "18:00"', 'umpire: choose "Another zone"')
    assert "⚠ “Narnia” is not a time zone" in private(await say('umpire: submit "Narnia"'))
    await say('umpire: choose "Another zone"', 'umpire: submit "Tokyo"')
    await server.restart()
    await say('umpire: click "‹ Done"', 'umpire: click "Name it and start"')
    assert "⚠" in private(await say('umpire: submit "all"'))
    assert stored(server) == empty
    await say('umpire: click "Name it and start"', 'umpire: submit "Autumn"')
    info = (await campaign_here(server)).info
    assert info.schedule == Schedule(day=4, at=time(18), zone="Asia/Tokyo")
    assert (info.options.battle_hours, info.options.decision_hours) == (12, 4)
    # Friday the 2nd would leave the club a day to join and give orders.
    assert info.week_due == datetime(2026, 1, 9, 9, tzinfo=UTC)


async def test_a_second_tap_makes_no_second_campaign(say, server):
    forms = []
    await say("umpire: /campaign create")
    for _ in range(3):
        await say('umpire: click "Name it and start"')
        forms.append(server.forms["umpire"])
    told = []
    for form, name in zip(forms, ("Autumn", "Autumn", "Winter"), strict=True):
        await server.member("umpire").submit_modal(form, {FIELD: name})
        told.append(server.news())
    assert rows(server.path, "SELECT count(*) FROM campaigns") == [(1,)]
    assert [bool(public(sent)) for sent in told] == [True, False, False]
    assert "✓ **Autumn** begins" in private(told[1])
    assert "⚠ Autumn already lives in this channel" in private(told[2])
    assert "already lives" in refusal(await say("umpire: /campaign create"))


async def test_it_needs_manage_server_at_the_first_tap_and_at_the_last(say, server, monkeypatch):
    assert "Manage Server" in refusal(await say("alice: /campaign create"))
    await say("umpire: /campaign create", 'umpire: click "Name it and start"')
    monkeypatch.setattr("discord.Permissions.manage_guild", False)
    assert "Manage Server" in private(await say('umpire: submit "Autumn"'))
    assert rows(server.path, "SELECT count(*) FROM campaigns") == [(0,)]


async def test_missing_permissions_are_named_before_any_question(say, monkeypatch):
    lacking = discord.Permissions.all() & ~discord.Permissions(attach_files=True, embed_links=True)
    monkeypatch.setattr(discord.Interaction, "app_permissions", lacking)
    assert "Embed Links and Attach Files" in refusal(await say("umpire: /campaign create"))


def test_the_longest_answers_fit_in_an_id_and_read_back():
    for zone in (max(available_timezones(), key=len), "UTC+5:30", *ZONES):
        schedule = Schedule(zone=zone)
        answers = replace(Answers(settings()[-1], 6, MAP_SEEDS - 1, schedule), tempo=list(TEMPOS)[-1])
        assert Answers.read(answers.state) == answers
    longest = replace(answers, schedule=Schedule(zone=max(available_timezones(), key=len)))
    navigation = Navigation(lambda: first_screen(longest, NOW), GUIDED_CREATE.owner(longest.state))
    clock = navigation.layout(navigation.meaning(_tap(navigation.layout(Meaning("")).rows[-1][-1].custom_id)))
    assert all(len(row.custom_id) + 5 <= 100 for row in clock.rows if isinstance(row, Select))
    assert len(clock.rows) == 4


@pytest.mark.parametrize("setting", [each for each in settings() if not each.is_season], ids=lambda each: each.key)
def test_a_single_battle_opens_when_its_last_seat_is_taken(setting):
    table = created(scenario=setting.key)
    first, second = table.campaign.all(Side)
    table.do(AcceptInvitation(side=first.id), ALICE)
    assert "You already play" in table.refused(AcceptInvitation(side=second.id), ALICE)
    table.do(AcceptInvitation(side=first.id), CAROL)
    assert table.campaign.side_of(CAROL.id) is None
    assert not any(ship.battle for ship in table.ships)
    table.do(Join(side=second.name), BOB)
    assert len(table.battle.ships) == sum(len(side.ship) for side in setting.scenario.side)


@pytest.mark.parametrize("setting", [each for each in settings() if each.is_season], ids=lambda each: each.key)
def test_a_season_invites_to_every_seat_and_opens_no_battle(setting):
    table = created(scenario=setting.key)
    (invited,) = [event for event in table.journal[0].events if isinstance(event, Invited)]
    assert [name for _, name in invited.seats] == [side.name for side in setting.scenario.side]
    for id, _ in invited.seats:
        table.do(AcceptInvitation(side=id), Member(id=2000 + id, name=f"player {id}"))
    assert all(ship.owner and not ship.battle for ship in table.ships)


def test_a_single_battle_is_pictured_by_its_fleets():
    subject = lineup_of(next(each for each in settings() if each.key == "neutral-zone"))
    assert [(side.name, len(side.ships)) for side in subject.sides] == [("Federation", 3), ("Klingon", 3)]
    assert draw(subject)[1].startswith(b"\x89PNG")
