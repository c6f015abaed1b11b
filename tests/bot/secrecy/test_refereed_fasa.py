"""Two refereed FASA battles that differ only in a side's power, orders and cloaked moves look the same to the other."""

import pytest

from tests.bot.secrecy.twins import BY_TAP, SCREENS, Twins, lines, overheard

# alice and carol play the Federation, and carol also umpires. Kethra cloaks beyond the reach of any search.
OPENING = """
umpire: /campaign create name:Veils
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire player add user:carol side:Federation
umpire: /umpire player appoint user:carol
umpire: /umpire option name:pace value:{pace}
umpire: /umpire option name:officer_actions value:on
alice: /ship commission design:Border Cutter name:Resolute
bob: /ship commission design:Romulan Lurker name:Kethra
bob: /ship commission design:Kinshaya Scout Globe name:Psalm
umpire: /umpire battle start name:Duel kind:refereed
umpire: /umpire battle place ship:Resolute x:0 y:0 course:12 velocity:0
umpire: /umpire battle place ship:Kethra x:0 y:45 course:6 velocity:0
umpire: /umpire battle place ship:Psalm x:4 y:8 course:6 velocity:0
"""
TURN = """
bob: /battle orders text:"Kethra: cloak; {move} | Psalm: hold; {globe}; hold fire" ready:false
alice: /battle orders text:"Resolute: close on Kethra; hold fire" ready:false
umpire: /umpire battle resolve
bob: /battle orders text:"{sealed}" ready:false
"""
GAMES = (
    {"move": "F2", "globe": "defend; no flip", "sealed": "Psalm: hold"},
    {
        "move": "P1 F1 S1 F1; evade Resolute",
        "globe": "shields 0 0 0 1 3 1; arm B1 2; flip to 1; boost-shields; hail Resolute",
        "sealed": "Kethra: close on Resolute; attack; fire at Resolute within 3 | Psalm: hold; run; scan Resolute",
    },
)
PAGES = """
/battle map
/battle status
/campaign export
/campaign log
/ship show ship:Kethra
/ship show ship:Psalm
"""
AIMED_AT_THEM = """
/battle report
/officer roster side:Klingon
/officer act ship:Kethra action:evade
/hail surrender ship:Resolute target:Kethra
/campaign chronicle
/todo
/battle odds ship:Resolute target:Kethra
/battle odds ship:Kethra target:Resolute
/battle odds ship:Psalm target:Resolute
/battle orders text:"Resolute: keep 3 from Kethra; fire at Psalm when shield is down" ready:false
/battle orders text:"Kethra: F9 | Psalm: movement 99" ready:false
/battle move ship:Kethra order:F4
/battle fire ship:Resolute target:Kethra
/fasa allocate ship:Psalm movement:30
/fasa detect ship:Resolute target:Kethra range:3
/umpire set target:Kethra field:course value:2
/umpire audit
"""


@pytest.fixture
async def play(server, say, undrawn):
    twins = Twins(server, say)

    async def play(pace):
        await twins.set_up(OPENING.format(pace=pace), [TURN.format(**game) for game in GAMES])
        return twins

    yield play
    twins.close()


@pytest.mark.slow
async def test_nothing_tells_of_power_orders_or_a_cloaked_ships_place(play):
    twins = await play("one")
    one, other = overheard(twins)
    assert one == other
    assert any("Kethra cloaks" in sent.text for sent in one)
    assert await twins.telling("carol", [None, *lines(PAGES), *lines(AIMED_AT_THEM), *BY_TAP]) == []
    assert await twins.telling("bob", lines(PAGES)) == lines(PAGES)


async def test_nor_between_phases(play):
    twins = await play("two")
    one, other = overheard(twins)
    assert one == other
    assert await twins.telling("alice", [*lines(PAGES), SCREENS]) == []
