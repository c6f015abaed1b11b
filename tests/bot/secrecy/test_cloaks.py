"""Two games that differ only in where a cloaked ship has flown look the same to its enemy, until it is found."""

import pytest

from rules.core.dice import rolls as dice_rolls
from rules.core.dice.roller import NO_SIDE, hidden_stream
from rules.fullthrust.table.positions import Position
from tests.bot.helpers import FLEET, refusal
from tests.bot.secrecy.test_every_command import completions, probes_for
from tests.bot.secrecy.twins import BY_TAP, SCREENS, VIEWERS, Twins, lines, overheard, skip_the_printing

DESIGNS = """
[[design]]
name = "Raider"
edition = "fleet-book"
mass = 50
thrust = 6
hull = 10
systems = ["basic cloak", "beam-2", "fire control"]

[[design]]
name = "Hunter"
edition = "fleet-book"
mass = 120
thrust = 4
hull = 20
systems = ["beam-3 (all)", "fighter bay", "salvo launcher", "magazine (2)", "2 fire control"]
"""
# alice and carol play the Federation, and carol also umpires. Kethra starts 18 MU from Resolute, side-on.
OPENING = """
umpire: /campaign create name:Shadows
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire player add user:carol side:Federation
umpire: /umpire player appoint user:carol
umpire: /umpire option name:sensors value:{sensors}
umpire: /ship import file:designs.toml
alice: /ship commission design:Hunter name:Resolute
alice: /ship commission design:Frigate name:Meridian
bob: /ship commission design:Raider name:Kethra
bob: /ship commission design:Frigate name:Mek'tar
alice: /officer standing ship:all reaction:all policy:never
bob: /officer standing ship:all reaction:all policy:never
umpire: /umpire battle start name:Duel
umpire: /umpire battle place ship:Resolute x:-10 y:0 course:3 velocity:0
umpire: /umpire battle place ship:Meridian x:-12 y:4 course:3 velocity:0
umpire: /umpire battle place ship:Kethra x:8 y:0 course:12 velocity:6
umpire: /umpire battle place ship:Mek'tar x:30 y:-20 course:9 velocity:0
umpire: /umpire event ship:Resolute card:Sensor Wizard
"""
# The computer gives the Federation's orders in the second turn.
TWO_TURNS = """
bob: /battle orders text:"Kethra: {0}; hold fire{cloak} | Mek'tar: hold fire"
alice: /battle orders text:"Resolute: hold fire; attack Kethra | Meridian: hold fire"
bob: /battle orders text:"Kethra: {1} | Mek'tar: hold fire"
umpire: /umpire battle resolve
"""
NEAR, FAR = ("P3-2", "hold"), ("S3+2", "+2")
AIMED_AT_IT = """
/battle orders text:"Resolute: fire at Kethra | Meridian: fire at #{id}"
/battle orders text:"Resolute: attack Kethra; scan Kethra | Meridian: evade Kethra"
/battle orders text:"Resolute: salvo Kethra | Meridian: fire at will"
/battle orders text:"Resolute: play Sensor Wizard on Kethra"
/battle orders text:"Kethra: uncloak | #{id}: P1"
/battle move ship:Resolute order:+4
"""
PAGES = """
/battle map
/battle status
/battle report
/battle odds ship:Resolute target:Kethra
/ship show ship:Kethra
/ship list
/campaign log
/campaign export
/campaign chronicle
"""


@pytest.fixture
async def play(server, say, undrawn, tmp_path, monkeypatch):
    """Plays both games, in which every search for a cloaked ship rolls `search`."""
    skip_the_printing(monkeypatch)
    (tmp_path / "fleet.json").write_bytes(FLEET.read_bytes())
    (tmp_path / "designs.toml").write_text(DESIGNS)
    twins, honest = Twins(server, say), dice_rolls.roll

    async def play(search, cloak="; cloak", flights=(NEAR, FAR), sensors="off"):
        def roll(secret, stream, n, sides):
            return search if stream == hidden_stream(NO_SIDE) else honest(secret, stream, n, sides)

        monkeypatch.setattr(dice_rolls, "roll", roll)
        opening = OPENING.format(sensors=sensors)
        await twins.set_up(opening, [TWO_TURNS.format(*flight, cloak=cloak) for flight in flights])
        return twins

    yield play
    twins.close()


@pytest.mark.slow
async def test_nothing_tells_the_enemy_where_an_undetected_ship_has_flown(play, server):
    twins = await play(search=3)
    one, other = overheard(twins)
    assert one == other
    assert any("Kethra cloaks" in sent.text for sent in one)
    assert any("turn 3" in sent.text.lower() for sent in one)

    campaign = (await server.bot.service.load(1)).campaign
    (hidden,) = (position for position in campaign.all(Position) if position.hidden_by)
    aimed = lines(AIMED_AT_IT.format(id=hidden.id))
    assert await twins.telling("carol", [*probes_for("carol"), *aimed, *completions(), *BY_TAP]) == []
    assert await twins.telling("alice", [None, *lines(PAGES), *aimed, *BY_TAP]) == []
    own = ["/battle map", "/campaign export", SCREENS]
    assert await twins.telling("bob", own) == own


async def test_a_good_search_roll_tells_nothing_of_a_ship_that_is_out_of_range(play):
    twins = await play(search=6, flights=(FAR, ("S3+3", "S1")))
    one, other = overheard(twins)
    assert one == other
    for viewer in VIEWERS:
        assert await twins.telling(viewer, [*lines(PAGES), *BY_TAP]) == []


async def test_sensors_do_not_give_it_away_and_hide_its_design_too(play, say):
    twins = await play(search=3, sensors="on")
    one, other = overheard(twins)
    assert one == other
    probes = [*lines(PAGES), "/umpire audit", "/battle orders text:all: scan Kethra", *BY_TAP]
    assert await twins.telling("carol", probes) == []
    assert "Raider is hidden" in refusal(await say("alice: /ship design design:Raider"))


async def test_the_same_flights_are_told_apart_without_the_cloak(play):
    twins = await play(search=3, cloak="")
    one, other = overheard(twins)
    assert one != other
    assert await twins.telling("alice", [*lines(PAGES), *BY_TAP]) == [*lines(PAGES), *BY_TAP]


async def test_a_ship_that_is_detected_shows_on_its_finders_pages(play):
    twins = await play(search=4)
    pages = ["/battle map", "/battle status", "/ship show ship:Kethra", "/campaign export", SCREENS]
    assert await twins.telling("alice", pages) == pages
