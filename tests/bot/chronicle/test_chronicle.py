import asyncio
import json
import threading
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from unittest import mock
from zipfile import ZipFile

import pytest
from PIL import Image

from bot.chronicle import attachment as filing
from bot.chronicle.document import chronicle_html
from bot.chronicle.images import EmbeddedImage
from bot.chronicle.timeline import Timeline
from bot.chronicle.weeks import chapters
from bot.messages.news.text import sentence
from rules import engine
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.campaign.chat import Announce, Say, SendMessage
from rules.campaign.files.load import Load
from rules.campaign.fleet.assignments import RenameOfficer
from rules.campaign.lifecycle import Close, Create
from rules.campaign.players import Join
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.officer import Health, Officer
from tests.bot.helpers import CREATE, skip_the_drawing
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel

HOSTILE = '"><xmp>&lt;{{7*7}}'


class Document(HTMLParser):
    """As a browser would read it."""

    def __init__(self, content):
        super().__init__()
        self.tags, self._text = [], []
        self.feed(content.decode())
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._text.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def timeline_of(table, reader=ALICE):
    timeline = Timeline(engine.view(table.campaign, reader.id))
    timeline.read(table.journal)
    return timeline


def written(table, reader=ALICE, largest=filing.LARGEST):
    return chronicle_html(timeline_of(table, reader), largest)


@pytest.fixture(scope="module")
def season():
    """Five weeks of Border War with both fleets sent to the centre and recruits to spare, and then closed."""
    table = Table(scenario="border-war", recruits=1)
    for player in (ALICE, BOB):
        table.do(MoveFleet(ships="all", destination="Mizar"), player)
    table.wait(days=28)
    table.confirm(Close())
    return table


@pytest.fixture
def quick(monkeypatch):
    skip_the_drawing(monkeypatch)


def test_a_season_has_its_weeks_battles_careers_dead_and_ending(season, quick):
    page, officers = Document(written(season)), season.campaign.all(Officer)
    ending = timeline_of(season).ending
    dead = [officer for officer in officers if officer.health is Health.DEAD]
    assert {"score", "week-1", "week-5", "battle-1", *(f"officer-{o.id}" for o in officers)} <= set(page.values("id"))
    assert "left out" not in page.text
    assert "Victory points at the end of each week" in page.text
    assert all(line in page.text for line in (season.battle.name, *map(sentence, (ending.verdict, *ending.honours))))
    roll = page.text.rpartition("The roll of the dead")[2].partition("The ending")[0]
    assert dead
    assert all(officer.name in roll for officer in dead)


def test_it_asks_for_nothing_outside_itself_and_every_link_leads_somewhere(season, monkeypatch):
    monkeypatch.setattr("bot.chronicle.images.MOST_IMAGES", 3)
    page = Document(written(season))
    assert not {"script", "link", "iframe", "object"} & {tag for tag, _ in page.tags}
    assert "url(" not in page.text
    assert set(page.values("href")) <= {f"#{id}" for id in page.values("id")}
    assert len(set(page.values("id"))) == len(page.values("id"))
    pictures = [b64decode(source.removeprefix("data:image/webp;base64,")) for source in page.values("src")]
    assert [Image.open(BytesIO(picture)).width for picture in pictures] == [740] * 3


def test_idle_reservists_are_folded_away_behind_those_who_served(season, quick):
    served, _, rest = Document(written(season)).text.rpartition("Officers and ships")[2].partition("who waited")
    waited = rest.partition("The ships")[0]
    assert "Fought in" in served
    assert "Entered the service" in waited
    assert "Joined" not in waited


def test_a_weeks_recruits_are_folded_away_behind_its_news(season):
    first = chapters(timeline_of(season), [])[0]
    assert "The war" in [section.title for section in first.news]
    assert [section.title for section in first.housekeeping] == ["Housekeeping"]


def test_each_reader_has_only_their_own_sides_maps_and_an_umpire_no_more(season, quick):
    def viewers(reader):
        charts = map(json.loads, Document(written(season, reader)).values("src"))
        return {chart["viewer"] for chart in charts if chart["kind"] == "star-chart"}

    assert [viewers(reader) for reader in (ALICE, BOB, UMPIRE)] == [{"Federation", None}, {"Klingon", None}, {None}]


def test_the_enemys_sealed_moves_change_nothing_in_the_file(quick):
    games = [Table(scenario="border-war") for _ in range(2)]
    games[0].do(MoveFleet(ships="all", destination="Algol"), BOB)
    for destination in ("Nunki", "Algol"):
        games[1].do(MoveFleet(ships="all", destination=destination, stance="avoid"), BOB)
    for game in games:
        game.wait(days=7)
    alike = [written(games[0], reader) == written(games[1], reader) for reader in (ALICE, UMPIRE, BOB)]
    assert alike == [True, True, False]


def test_pictures_give_way_to_the_limit_and_the_file_says_so(season, monkeypatch):
    monkeypatch.setattr("bot.chronicle.images.embedded_image", lambda subject: EmbeddedImage("x" * 2**20, 1, 1))
    content = written(season, largest=4 * 2**20)
    page = Document(content)
    assert len(content) <= 4 * 2**20
    assert page.values("alt") == [
        "The map as week 5 began",
        "The battle's last map",
        "The map as the season ended, with nothing hidden",
    ]
    left_out = page.text.count("Its map is left out.")
    assert f"{left_out} of the {left_out + 3} maps are left out" in page.text


def test_text_that_is_too_long_by_itself_is_zipped(season, quick, monkeypatch):
    monkeypatch.setattr(filing, "LARGEST_UPLOAD", 30_000)
    name, content = filing.attachment(timeline_of(season))
    assert (name, ZipFile(BytesIO(content)).read("test-chronicle.html")) == ("test-chronicle.zip", written(season))


def test_a_table_battle_is_told_without_what_was_undone_or_said_on_a_closed_channel():
    table = duel()
    table.hit("Gorkon", 40)
    assert "Killed:" in Document(written(table)).text
    table.undo()
    table.do(SendMessage(ship="Hood", target="Gorkon", text="Between us", private=True), ALICE)
    assert "are still engaged, in turn 1" in Document(written(table)).text
    table.do(EndBattle(winner="Federation"))
    table.do(Announce(text="Well fought"))
    bobs, umpires = (Document(written(table, reader)).text for reader in (BOB, UMPIRE))
    assert all(words in umpires for words in ("Federation defeated Klingon in 1 turn.", "Gorkon", "Well fought"))
    assert "Killed:" not in bobs
    assert ("Between us" in bobs, "Between us" in umpires) == (True, False)


def test_a_star_cruiser_battle_shows_the_readers_own_plot_and_an_onlooker_none(quick):
    table = Table()
    table.commission("Resolute", "Colonial Cruiser")
    table.commission("Kethra", "Kafer Picket", by=BOB)
    table.do(StartBattle())
    table.wait(days=2)

    def own(reader):
        charts = map(json.loads, Document(written(table, reader)).values("src"))
        return {counter["name"] for chart in charts for counter in chart["counters"] if counter["own"]}

    assert "Resolute" in own(ALICE) - own(BOB)
    assert "Kethra" in own(BOB) - own(ALICE)
    assert not own(UMPIRE)


async def chronicle(say, who):
    [reply] = await say(f"{who}: /campaign chronicle")
    [(name, content)] = reply.files
    assert (reply.to, name.endswith("-chronicle.html")) == (who, True)
    return Document(content)


async def test_a_campaign_has_one_when_just_created_and_when_closed(say):
    await say(CREATE)
    assert "As everyone knew it, so far, in week 1" in (await chronicle(say, "alice")).text
    await say("umpire: /umpire close", 'umpire: click "Close the campaign"')
    assert "The campaign closed in week 1." in (await chronicle(say, "alice")).text


def hostile_war(mark):
    """Every name that someone can type ends with the mark."""
    ship, side, system = f"Ship{mark}", f"Side{mark}", f"Sun{mark}"
    mission = {"brief": "Go.", "fields": ["doctor"], "difficulty": 2, "points": 1, "success": f"Story{mark}"}
    scenario = {
        "name": "Hostile",
        "briefing": f"Briefing{mark}",
        "side": [
            {"name": side, "ship": [{"name": ship, "design": "Heavy cruiser"}]},
            {"name": "Klingon", "ship": [{"name": "Gorkon", "design": "Frigate"}]},
        ],
        "map": {
            "system": [
                {"name": system, "x": 0, "y": 0, "value": 1, "home": side, "lanes": ["Far"]},
                {"name": "Far", "x": 1, "y": 0, "value": 1, "home": "Klingon"},
            ]
        },
    }
    table, player = Table(), CAROL.replace(name=f"Player{mark}")
    table.campaign, table.journal = Campaign({}), []
    table.do(Create(name=f"War{mark}"), UMPIRE.replace(name=f"Umpire{mark}"))
    table.do(Load(text=json.dumps({"mission": [{"name": f"Mission{mark}", **mission}]})))
    with mock.patch("rules.campaign.starmap.missions.deck._built_in", tuple):
        table.do(Load(text=json.dumps(scenario)))
    table.do(Join(side=side), player)
    table.do(Join(side="Klingon"), BOB)
    table.do(RenameOfficer(officer=f"#{table.crew(ship)[0].id}", name=f"Officer{mark}"), player)
    table.do(Say(officer=f"Officer{mark}", text=f"Speech{mark}"), player)
    table.do(Announce(text=f"News{mark}"))
    table.do(SendMission(ship=ship), player)
    table.do(MoveFleet(ships="all", destination=system), BOB)
    table.wait(days=11)
    table.confirm(Close())
    return Document(written(table, player))


def test_what_people_typed_stays_text(quick):
    page = hostile_war(HOSTILE)
    typed = ("War", "Umpire", "Player", "Side", "Ship", "Officer", "Sun", "Mission", "Story", "Speech", "News")
    assert [word for word in (*typed, "Briefing") if word + HOSTILE not in page.text] == []
    assert page.text.count("<xmp") == page.text.count(HOSTILE)
    assert "xmp" not in {name for tag, attributes in page.tags for name in (tag, *attributes)}


async def test_it_is_written_off_the_event_loop_and_one_at_a_time_for_each_reader(server, campaign, monkeypatch):
    threads = []
    monkeypatch.setattr(
        filing, "chronicle_html", lambda timeline, largest: threads.append(threading.current_thread()) or b""
    )
    loaded = await server.bot.service.load(1)
    asked = server.bot.service.database, loaded, engine.view(loaded.campaign, 1)
    first, second = await asyncio.gather(*(filing.chronicle_file(*asked) for _ in range(2)), return_exceptions=True)
    assert isinstance(second, Refusal)
    assert await filing.chronicle_file(*asked) == first
    assert [thread is threading.current_thread() for thread in threads] == [False, False]
