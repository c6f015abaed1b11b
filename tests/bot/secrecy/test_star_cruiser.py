"""Two Star Cruiser battles that differ only in what a side has not detected look the same to that side."""

import pytest

from tests.bot.helpers import FLEET, refusal
from tests.bot.secrecy.test_every_command import completions, probes_for
from tests.bot.secrecy.twins import BY_TAP, SCREENS, Twins, lines, overheard, skip_the_printing

# alice and carol play the Federation, and carol also umpires. Mek'tar is in plain sight, and Kethra is far beyond it.
OPENING = """
umpire: /campaign create name:Shadows
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire player add user:carol side:Federation
umpire: /umpire player appoint user:carol
umpire: /umpire option name:turn_mode value:{mode}
umpire: /umpire option name:officer_actions value:on
alice: /ship commission design:Colonial Cruiser name:Resolute
alice: /ship commission design:Colonial Frigate name:Meridian
bob: /ship commission design:Kafer Battleship name:Kethra
bob: /ship commission design:Kafer Picket name:Mek'tar
umpire: /umpire battle start name:Duel
umpire: /umpire battle place ship:Resolute x:0 y:0 course:2 velocity:0
umpire: /umpire battle place ship:Meridian x:0 y:2 course:2 velocity:0
umpire: /umpire battle place ship:Mek'tar x:2 y:0 course:8 velocity:0
"""
# The umpire resolves four calls, so that the same script serves whichever side is called first.
TURNS = """
umpire: /umpire battle place ship:Kethra x:{x} y:0 course:{course} velocity:{speed}
umpire: /umpire set target:Kethra field:cq value:{cq}
bob: /battle orders text:"Kethra: {first}; hold fire | Mek'tar: hold; hold fire; guard off" ready:false
alice: /battle orders text:"Resolute: light; fire L1 at Mek'tar; hold fire | Meridian: hold fire" ready:false
umpire: /umpire battle resolve
umpire: /umpire battle resolve
alice: /battle orders text:"all: hold fire" ready:false
bob: /battle orders text:"Kethra: {second}; hold fire | Mek'tar: hold; hold fire" ready:false
umpire: /umpire battle resolve
umpire: /umpire battle resolve
bob: /battle orders text:"Mek'tar: {sealed}" ready:false
"""
GAMES = (
    {"cq": -2, "course": 12, "speed": 1, "first": "F1; guard off", "second": "F1", "sealed": "hold"},
    {
        "cq": 1,
        "course": 2,
        "speed": 2,
        "first": "S1 F1; guard missiles range 2; launch 1 Barb to 90, 40",
        "second": "F3; launch 1 Barb to 90, -40; boost-shields; hail Resolute",
        "sealed": "F1; light; fire at Resolute; evade Resolute",
    },
)
AIMED_AT_IT = """
/battle orders text:"Resolute: fire at Kethra; launch 2 Dart at Kethra | Meridian: to 60, 0; ping"
/battle orders text:"Kethra: F3; send M1 at Resolute | Mek'tar: speed 5"
/battle move ship:Kethra order:F4
/battle fire ship:Resolute target:Kethra
/battle odds ship:Resolute target:Kethra
/battle odds ship:Kethra target:Resolute
/officer roster side:Klingon
/kafer roll ship:Kethra stimulus:fired-on
/cruiser chit squadron:Kethra
/umpire battle place ship:Resolute x:1 y:1 course:2 velocity:0
/umpire set target:Kethra field:speed value:2
/umpire set target:Kethra field:flights value:M1
/umpire set target:Kethra field:squadron value:Core
/umpire set target:Kethra field:pool value:1
"""
PAGES = """
/battle map
/battle status
/battle report
/campaign export
/campaign chronicle
"""
# The result of a battle, which is public, gives each crew's quality.
ENDINGS = ["/umpire battle end", "/umpire close"]
"""Each ship is shown as it ended: by the battle's Details, and by the chronicle that closing posts."""
FULL_THRUST_ONLY = """
/ship system ship:Resolute system:L1 state:knocked-out
/ship alert ship:Resolute status:yellow-one
/threshold draw ship:Resolute check:1
/threshold odds ship:Resolute
/umpire battle body x:0 y:9 diameter:2
/umpire event ship:Resolute card:Marksman
/umpire event ship:Resolute
"""


@pytest.fixture
async def play(server, say, undrawn, tmp_path, monkeypatch):
    skip_the_printing(monkeypatch)
    (tmp_path / "fleet.json").write_bytes(FLEET.read_bytes())
    twins = Twins(server, say)

    async def play(mode="phases", x=60):
        await twins.set_up(OPENING.format(mode=mode), [TURNS.format(x=x, **game) for game in GAMES])
        return twins

    yield play
    twins.close()


@pytest.mark.slow
async def test_no_command_tells_of_an_undetected_ship_its_missiles_its_orders_or_its_crew(play):
    twins = await play()
    one, other = overheard(twins)
    assert one == other
    assert any("(hull " in sent.text or "Shots are fired" in sent.text for sent in one)
    assert await twins.telling("carol", [*probes_for("carol"), *lines(AIMED_AT_IT), *completions()]) == ENDINGS
    assert await twins.telling("alice", [None, *lines(PAGES), "/todo", "/campaign log", "/battle ready"]) == []
    assert await twins.telling("carol", BY_TAP) == []
    assert await twins.telling("bob", lines(PAGES)) == lines(PAGES)


async def test_nor_does_the_chit_cup(play):
    twins = await play(mode="chits")
    one, other = overheard(twins)
    assert one == other
    assert (
        await twins.telling("carol", [*lines(PAGES), "/umpire audit", "/cruiser chit squadron:Resolute", *BY_TAP]) == []
    )


async def test_the_same_games_are_told_apart_once_the_ship_is_detected(play):
    twins = await play(x=6)
    assert await twins.telling("alice", [*lines(PAGES), SCREENS]) == [*lines(PAGES), SCREENS]


async def test_full_thrust_commands_are_refused(say, undrawn):
    await say(*lines(OPENING.format(mode="phases")))
    for line in lines(FULL_THRUST_ONLY):
        assert "Full Thrust" in refusal(await say(f"carol: {line}")), line
