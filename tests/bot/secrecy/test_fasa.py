"""Two FASA battles that differ only in one side's allocations, flips and weapon modes look the same to all others."""

import pytest

from rules.fasa.power.state import Power
from tests.bot.helpers import FLEET
from tests.bot.secrecy.test_every_command import ANNOUNCED, completions, probes_for
from tests.bot.secrecy.twins import BY_TAP, SCREENS, Twins, lines, skip_the_printing

OPENING = """
umpire: /campaign create name:Veils
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire option name:table_dice value:on
alice: /ship commission design:Border Cutter name:Resolute
bob: /ship commission design:Kinshaya Scout Globe name:Kethra
bob: /ship commission design:Andorian Lancer name:Lancer
bob: /ship commission design:Cardassian Warden name:Warden
bob: /ship commission design:Vulcan Surveyor name:Surveyor
"""
# Without these lines, carol is an onlooker.
CAROL_PLAYS_AND_UMPIRES = """
umpire: /umpire player add user:carol side:Federation
umpire: /umpire player appoint user:carol
"""
START = "umpire: /umpire battle start name:Duel"
# The same weapons of Lancer are armed in both games, and Kethra's shield 4 is always empty.
# The second game's last order changes nothing, which is a secret too.
ALLOCATIONS = (
    """
bob: /fasa allocate ship:Kethra movement:2 shields:"2 6 2 0 0 0" weapons:"B1 3, T1 8"
bob: /fasa allocate ship:Lancer shields:1 weapons:"T1 T2 spread"
bob: /fasa allocate ship:Warden weapons:"B1 double"
bob: /fasa arm ship:Surveyor weapon:B1 mode:f
bob: /fasa flip ship:Kethra side:1 ahead:true
""",
    """
bob: /fasa allocate ship:Kethra movement:8 shields:"1 0 0 0 1 3" weapons:"B3 1"
bob: /fasa allocate ship:Lancer shields:2 weapons:"T1 T2"
bob: /fasa allocate ship:Warden movement:9 weapons:"B1 5"
bob: /fasa arm ship:Surveyor weapon:B1 mode:p
bob: /fasa arm ship:Lancer weapon:T2 mode:normal
""",
)
PHASE_2 = (
    """
alice: /battle next
bob: /battle next
bob: /fasa flip ship:Kethra side:2 ahead:true
bob: /fasa arm ship:Warden weapon:B2
""",
    """
alice: /battle next
bob: /battle next
bob: /fasa flip ship:Kethra side:1 split:"2 1 2"
bob: /fasa flip ship:Kethra side:6 ahead:true
""",
)
MORE_SHIPS = """
bob: /ship commission design:Klingon Harrier name:Harrier
bob: /ship commission design:Ferengi Privateer name:Privateer
bob: /ship commission design:Romulan Lurker name:Lurker
"""
# The first game leaves a lock, held charges and a deeper drain for turn 2. Its spread and its cloak are still to come.
TURN_2 = tuple(
    f"""
bob: /fasa allocate ship:Harrier weapons:"B1 {mode}"
bob: /fasa allocate ship:Lurker weapons:{missile}
bob: /fasa allocate ship:Privateer weapons:B1
alice: /battle next
alice: /fasa hit ship:Kethra damage:10 side:2 by:Resolute weapon:edt
alice: /battle next
alice: /battle next
alice: /battle next
bob: /fasa arm ship:Privateer weapon:B1 mode:{spread}
bob: /fasa allocate ship:Lurker cloak:{cloak}
"""
    for mode, missile, spread, cloak in (("double", "T1", "spread", True), ("normal", "none", "normal", False))
)
PAGES = """
/ship show ship:Kethra
/ship show ship:Warden
/battle status
/fasa pending
/campaign export
"""
LOOKING = f"""{PAGES}/todo
/campaign chronicle
/ship show ship:Lancer
/ship show ship:Surveyor
/campaign log
/campaign log ship:Kethra
/battle report
/battle next
"""
EARNED = """
/fasa lock ship:Resolute target:Kethra question:power dice:1
/fasa lock ship:Resolute target:Kethra question:shield-1 dice:1
/fasa lock ship:Resolute target:Lancer question:settings dice:1
/fasa lock ship:Resolute target:Surveyor question:B1 dice:1
/fasa fire ship:Resolute weapon:B1a target:Kethra range:1 arc:f side:1 dice:"1 6"
/fasa hit ship:Kethra damage:4 side:1 by:Resolute
"""
# A failed lock, a miss, and questions and hits whose results are the same in both games.
UNEARNED = """
/fasa lock ship:Resolute target:Kethra question:power dice:10
/fasa lock ship:Resolute target:Lancer question:weapons dice:1
/fasa lock ship:Resolute target:Kethra question:shield-4 dice:1
/fasa fire ship:Resolute weapon:B1a target:Kethra range:16 arc:f side:1 dice:10
/fasa hit ship:Kethra damage:1 side:1 by:Resolute
/fasa hit ship:Kethra damage:9 side:4 by:Resolute dice:6
/fasa hit ship:Kethra damage:10 side:1 by:Resolute weapon:edt
"""
# Each can be carried out in only one of the games.
ENEMY_ORDERS = """
/fasa allocate ship:Kethra movement:9
/fasa fire ship:Surveyor weapon:B1 target:Resolute range:1 arc:p side:2
/fasa fire ship:Kethra weapon:T1 target:Resolute range:1 arc:f side:2
/fasa hit ship:Resolute damage:1 side:2 by:Kethra weapon:T1
"""


@pytest.fixture
async def play(server, say, undrawn, tmp_path, monkeypatch):
    skip_the_printing(monkeypatch)
    (tmp_path / "fleet.json").write_bytes(FLEET.read_bytes())
    twins = Twins(server, say)

    async def play(*stages, onlooker=False, ships=()):
        opening = [OPENING, *ships, *[CAROL_PLAYS_AND_UMPIRES] * (not onlooker), START]
        games = ["\n".join(map(str.strip, parts)) for parts in zip(*stages, strict=True)]
        await twins.set_up("\n".join(map(str.strip, opening)), games)
        one, other = ([sent for sent in posted if sent.to != "bob"] for posted in twins.posted)
        assert one == other
        return twins

    yield play
    twins.close()


def fasa_probes():
    return [probe for probe in (*probes_for("carol"), *completions()) if "/fasa " in probe]


@pytest.mark.slow
async def test_no_command_suggestion_or_button_tells_an_umpire_who_plays(play):
    """Such an umpire may do all that a player may, and more."""
    twins = await play(ALLOCATIONS, PHASE_2)
    probes = [None, *probes_for("carol"), *lines(LOOKING), *lines(UNEARNED), *completions(), *BY_TAP]
    assert await twins.telling("carol", list(dict.fromkeys(probes))) == []


async def test_enemy_learns_only_what_a_question_earns_and_a_hit_shows(play):
    twins = await play(ALLOCATIONS, PHASE_2)
    probes = [None, *fasa_probes(), *lines(LOOKING), *lines(ANNOUNCED), *lines(ENEMY_ORDERS), *lines(UNEARNED)]
    assert await twins.telling("alice", [*probes, *BY_TAP, *lines(EARNED)]) == lines(EARNED)


async def test_onlooker_learns_nothing_and_cannot_ask(play):
    twins = await play(ALLOCATIONS, PHASE_2, onlooker=True)
    assert await twins.telling("carol", [None, *lines(LOOKING), *lines(EARNED), *lines(ENEMY_ORDERS), *BY_TAP]) == []


async def test_allocations_are_sealed_before_phase_1_too(play):
    twins = await play(ALLOCATIONS)
    orders = [probe for probe in fasa_probes() if probe.startswith("/")]
    assert await twins.telling("carol", [None, *lines(LOOKING), *orders, *BY_TAP]) == []


async def test_what_a_turn_leaves_behind_is_sealed_and_a_spread_or_cloak_until_it_begins(play):
    twins = await play(ALLOCATIONS, TURN_2, ships=[MORE_SHIPS])
    pages = [*lines(PAGES), *(f"/ship show ship:{ship}" for ship in ("Harrier", "Privateer", "Lurker"))]
    probes = [*pages, "/todo", "/campaign log", "/umpire audit", "/umpire undo", "/fasa arm ship:Harrier weapon:B2"]
    assert await twins.telling("carol", [*probes, *BY_TAP, "/battle next"]) == ["/battle status", "/battle next"]
    one, other = [await twins.seen(game, "carol", "/battle status") for game in twins.games]
    assert one[0] == other[0], "only its button tells, by beginning phase 1"
    assert await twins.telling("bob", pages) == pages


async def test_umpire_who_plays_can_try_an_enemys_power_only_in_the_channels_hearing(play):
    twins = await play(ALLOCATIONS, PHASE_2)
    for probe in lines(ENEMY_ORDERS):
        seen = [await twins.seen(game, "carol", probe) for game in twins.games]
        texts = [[(sent.to, sent.text) for sent in each if hasattr(sent, "to")] for each in seen]
        assert any(to == "everyone" and "could not carry out" in text for each in texts for to, text in each), probe
        assert not any(text.startswith("⚠") and "sealed" not in text for each in texts for _, text in each), probe


async def test_own_side_tells_them_apart_and_so_would_anyone_after_a_planted_leak(play, monkeypatch):
    twins = await play(ALLOCATIONS, PHASE_2)
    assert await twins.telling("bob", [*lines(PAGES), SCREENS]) == [*lines(PAGES), SCREENS]
    monkeypatch.setattr(Power, "seen_by", lambda self, side: True)
    assert await twins.telling("alice", lines(PAGES)) == lines(PAGES)
    monkeypatch.setattr("bot.games.fasa.presenter.power_sealed", lambda view, ship: ())
    assert await twins.telling("alice", lines(PAGES)[:1]) == lines(PAGES)[:1], "the picture alone"
