"""Until the next resolution, two games that differ only in what the enemy has sealed look the same.

Each probe is given in both games, from the same starting point, and so is every button and form that it
leads to. All that comes back must match: texts, suggestions, files, and what each picture is drawn from.
"""

import re

import pytest
from discord import AppCommandOptionType

from bot.console.screens.battle import HOME
from bot.messages.post import Page
from bot.sandbox.script import all_commands
from rules.battle.orders.calls import SavedOrder
from rules.battle.standing_orders import StandingOrders
from rules.core.model import KINDS
from rules.fullthrust.damage.kept_cards import KeptCards
from tests.bot.helpers import FLEET
from tests.bot.secrecy.twins import VIEWERS, Twins, lines, skip_the_printing

# alice and carol play the Federation, and carol also umpires. bob is never Ready, so nothing resolves the turn.
COMMON = """
umpire: /campaign create name:Secrets scenario:neutral-zone
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire player add user:carol side:Federation
umpire: /umpire player appoint user:carol
carol: /ship give ship:Meridian player:alice
umpire: /umpire battle start name:Duel
alice: /battle orders text:all: +4
carol: /battle orders text:+4
bob: /battle orders text:all: +4
alice: /battle orders text:"Meridian: S1; fire at Kethra" ready:false
umpire: /umpire event ship:Resolute card:Sensor Wizard
alice: /officer standing ship:Meridian reaction:all policy:never
bob: /hail message ship:Kethra target:Meridian text:Yield private:true
"""
# Who made each entry of the journal is public, as is whether it belongs to the battle, so those are the same in both.
GAMES = (
    """
umpire: /umpire event ship:Kethra card:Marksman
bob: /officer standing ship:Kethra reaction:evade policy:never
bob: /threshold play ship:Kethra card:Marksman
bob: /battle fire ship:Kethra target:Resolute weapons:A1
bob: /battle orders text:"Mek'tar: P3+3; NA" ready:false
bob: /officer act ship:Kethra action:evade target:Resolute
""",
    """
umpire: /umpire event ship:Kethra card:Helmsman
bob: /officer standing ship:Vor'kang reaction:all policy:ask reserve:1
bob: /battle move ship:Vor'kang order:S2-2
bob: /battle orders text:"Mek'tar: FTL | Kethra: P9" ready:false
bob: /officer act ship:Vor'kang action:boost-shields
bob: /hail surrender ship:Vor'kang target:Meridian
""",
)
# A line with SHIP is given for a ship of each side.
PROBES = """
/todo
/help
/help topic:orders
/rule name:marksman
/roll dice:2d6
/campaign create name:Again
/campaign leave
/campaign away days:2
/campaign pings level:due
/battle delegate
/campaign dispute reason:Unfair
/campaign status
/campaign standings
/campaign log
/campaign log ship:SHIP
/campaign log officer:SHIP/captain
/campaign export
/campaign chronicle
/campaign chronicle public:True
/campaign fame
/campaign next
/ship commission design:Frigate name:Wasp
/ship scrap ship:SHIP
/ship import file:fleet.json
/ship list
/ship show ship:SHIP
/ship design design:Frigate
/ship design design:"Terran sloop"
/ship build design:Frigate
/ship rename ship:SHIP name:Wasp
/ship give ship:SHIP player:carol
/ship order ship:SHIP order:train
/ship system ship:SHIP system:A1 state:knocked-out
/ship damage ship:Resolute points:1 by:Kethra
/ship alert ship:SHIP status:yellow-one
/officer roster ship:SHIP
/officer show officer:SHIP/captain
/officer act ship:SHIP action:boost-shields
/officer act ship:Kethra action:evade target:Meridian
/officer standing ship:SHIP reaction:evade policy:auto
/officer share ship:SHIP
/officer assign officer:SHIP/engineer
/officer train officer:SHIP/engineer
/officer retire officer:SHIP/captain
/officer rename officer:SHIP/captain name:Kirk
/officer claim officer:SHIP/captain
/officer say officer:SHIP/captain text:Steady
/hail surrender ship:Resolute target:Kethra
/hail surrender ship:Kethra target:Resolute
/hail message ship:Resolute target:Kethra text:Parley private:true
/threshold draw ship:Resolute check:1
/threshold draw ship:Destroyer check:2
/hail surrender rows:1 target:Kethra
/threshold play ship:Kethra card:Marksman
/threshold play ship:Resolute card:Sensor Wizard
/threshold odds ship:SHIP
/threshold deck
/battle orders
/battle orders text:"Kethra: P4; play Helmsman | Mek'tar: +1 | Resolute: evade Kethra"
/battle move ship:SHIP order:S1
/battle move ship:SHIP order:S3
/battle fire ship:Resolute target:Kethra
/battle fire ship:Kethra target:Meridian weapons:A1
/battle ready
/battle status
/battle map
/battle odds ship:Resolute target:Kethra
/battle odds ship:Kethra target:Resolute
/battle report
/battle next
/battle challenge side:Klingon
/battle withdraw
/battle withdraw draw:true
/kafer roll
/kafer status
/cruiser limits ma:4 cq:3
/cruiser signature value:7 cq:0
/cruiser shot damage:3 range:2
/cruiser link radius:6 distance:4 cq:1
/cruiser chit
/fasa allocate ship:SHIP
/fasa arm ship:SHIP weapon:B1 power:0
/fasa fire ship:Resolute weapon:B1 target:Kethra range:16 arc:f side:2 dice:"10 10"
/fasa hit ship:Resolute damage:1 side:2 by:Kethra
/fasa lock ship:Resolute target:Kethra
/fasa detect ship:Resolute target:Kethra range:5
/fasa repair ship:SHIP system:warp
/fasa flip ship:SHIP side:4 ahead:true
/fasa pending
/fasa split weapon:plasma_missile damage:24
/fasa perk ship:SHIP perk:gunnery
/fasa award ship:Kethra points:15
/fleet map
/fleet map side:Klingon
/fleet move ships:SHIP destination:Mizar
/fleet mission ship:SHIP
/fleet build design:Frigate
/fleet cancel ship:SHIP
/fleet staff
/treaty offer side:Klingon kind:alliance
/treaty end side:Klingon
/treaty give side:Klingon ship:SHIP
/treaty message side:Klingon text:Parley
/treaty list
/umpire map generate seed:1
/umpire map place ship:Kethra system:Mizar
/umpire battle start
/umpire battle place ship:Kethra x:0 y:0 course:1 velocity:1
/umpire battle body x:0 y:0 diameter:2
/umpire battle end
/umpire turn advance
/umpire turn pause
/umpire turn resume
/umpire turn extend hours:1
/umpire turn schedule day:monday time:12:00 timezone:UTC
/umpire player add user:dave side:Klingon
/umpire player remove user:bob
/umpire player replace user:bob by:dave
/umpire player appoint user:dave
/umpire officer create side:Klingon
/umpire officer award officer:Kethra/captain points:1
/umpire officer demote officer:Kethra/captain
/umpire officer free officer:Kethra/captain
/umpire award ship:Kethra points:1
/umpire set target:Kethra field:damage value:3
/umpire event ship:Kethra card:Marksman
/umpire option name:pace value:two
/umpire load file:fleet.json
/umpire undo
/umpire undo entry:16
/umpire undo entry:18
/umpire audit
/umpire announce text:Hush
/umpire import file:fleet.json
/umpire close
"""
# These show an umpire what is sealed, and say so in the channel. A player must still learn nothing from them.
ANNOUNCED = """
/campaign join side:Klingon
/umpire peek side:Klingon
/umpire export
/umpire battle resolve
"""
TYPED = {"ship": "Kethra", "target": "Kethra", "action": "evade", "name": "pace"}


def probes_for(viewer):
    written = lines(PROBES) + lines(ANNOUNCED) * (viewer == "alice")
    return list(dict.fromkeys(line.replace("SHIP", ship) for line in written for ship in ("Resolute", "Kethra")))


def completions():
    for name, command in all_commands().items():
        options = [option.name for option in command.parameters if option.type is AppCommandOptionType.string]
        for option in (option.name for option in command.parameters if option.autocomplete):
            given = "".join(f" {key}:{value}" for key, value in TYPED.items() if key in options and key != option)
            yield f"complete /{name}{given} {option}:"


@pytest.fixture
async def twins(server, say, undrawn, tmp_path, monkeypatch):
    skip_the_printing(monkeypatch)
    monkeypatch.setattr("bot.interactions.audit.AUDIT_ENTRIES", 10)  # so that it has an earlier page
    (tmp_path / "fleet.json").write_bytes(FLEET.read_bytes())
    twins = Twins(server, say)
    await twins.set_up(COMMON, GAMES)
    yield twins
    twins.close()


def test_every_command_is_probed():
    probed = {re.match(r"/((?:[a-z]+(?: |$))+)", line)[1].strip() for line in lines(PROBES) + lines(ANNOUNCED)}
    assert probed == set(all_commands())


async def test_no_command_suggestion_button_or_form_tells_the_games_apart(twins):
    telling = {viewer: await twins.telling(viewer, [None, *probes_for(viewer), *completions()]) for viewer in VIEWERS}
    assert telling == {"alice": [], "carol": []}
    saving = ("/todo", 'click "Play"', 'click "More"', f'click "{HOME.label}"', 'choose "Make a season"')
    assert await twins.telling("carol", [saving]) == []
    assert await twins.telling("alice", [("/ship build design:Frigate", "/ship build design:Scout")]) == []
    pages = {kind for kind, model in KINDS.items() if issubclass(model, Page)}
    # The first is offered only once a channel is lost, and shows only a name. The second has its own test.
    # The others do what `/campaign chronicle`, `next` and `create` do, which are probed.
    assert pages - twins.pressed == {"move-here", "recent-entries", "chronicle", "next-season", "guided-create"}


async def test_umpire_can_tell_them_apart_only_by_what_the_channel_hears_of(twins):
    for probe in lines(ANNOUNCED):
        one, other = [await twins.seen(game, "carol", probe) for game in twins.games]
        assert one != other
        assert any(sent.to == "everyone" and "carol" in sent.text for sent in one[:3]), probe


async def test_planted_leaks_are_found(twins, monkeypatch):
    for sealed, probes in (
        (SavedOrder, ["/battle status", "/battle map", None]),
        (StandingOrders, ["/ship show ship:Kethra", "/campaign export"]),
        (KeptCards, ["complete /threshold play ship:Kethra card:", "/battle orders"]),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(sealed, "seen_by", lambda self, side: True)
            assert await twins.telling("carol", probes) == probes
