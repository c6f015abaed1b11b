"""Two seasons that differ only in the enemy's sealed moves and unseen fleets look the same to everyone else."""

import pytest

from bot.reports.missed import HEADING
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.records import ShipLocation
from rules.core.last_seen import LastSeen
from tests.bot.helpers import FLEET
from tests.bot.secrecy.test_every_command import completions, probes_for
from tests.bot.secrecy.twins import BY_TAP, MISSED, SCREENS, Twins, lines, skip_the_printing

# alice and carol play the Federation, and carol also umpires. erin only watches. Kethra has a hull to repair.
OPENING = """
umpire: /campaign create name:Fog scenario:border-war
alice: /campaign join side:Federation
bob: /campaign join side:Klingon
umpire: /umpire player add user:carol side:Federation
carol: /ship give ship:all player:alice
umpire: /umpire player appoint user:carol
alice: /ship rename ship:Solstice name:Resolute
bob: /ship rename ship:Varkesh name:Kethra
umpire: /umpire set target:Kethra field:damage value:2
alice: /fleet move ships:Resolute destination:Altair
"""
# Both take Algol and Shaula, which is public, and give as many orders. In the first, Kethra docks and then trains,
# its crew share the points, a party goes down, and a ship is launched and takes on an officer. In the second, none.
GAMES = (
    """
bob: /fleet move ships:Nakth destination:Algol stance:avoid
bob: /fleet move ships:Tuvra, Ghol'ta destination:Shaula
bob: /ship order ship:Kethra order:repair
umpire: /umpire turn advance
bob: /officer assign officer:Korr'dak/engineer ship:reserve
bob: /ship order ship:Kethra order:train
bob: /fleet mission ship:Nakth
umpire: /umpire turn advance
bob: /fleet build design:Frigate name:Secret
bob: /officer share ship:Kethra
umpire: /umpire turn advance
bob: /ship rename ship:Secret name:Hidden
bob: /officer train officer:Kethra/captain
bob: /fleet move ships:all destination:Vega stance:surprise
""",
    """
bob: /fleet move ships:Tuvra destination:Algol stance:surprise
bob: /fleet move ships:Nakth destination:Shaula
bob: /fleet cancel ship:Korr'dak
umpire: /umpire turn advance
bob: /officer train officer:Tuvra/captain
bob: /ship order ship:Tuvra order:ready
bob: /fleet move ships:Tuvra destination:Khorrav
umpire: /umpire turn advance
bob: /fleet cancel ship:Nakth
bob: /ship order ship:Tuvra order:ready
umpire: /umpire turn advance
bob: /ship order ship:Kethra order:train
bob: /fleet cancel ship:Nakth
bob: /fleet staff
""",
)
ON_THE_MAP = """
/fleet move ships:Khorrav destination:Nunki
/fleet move ships:Nunki destination:Khorrav
/fleet move ships:Kethra destination:Nunki
/fleet move ships:all destination:Khorrav
/fleet mission ship:Nakth
/fleet mission ship:Korr'dak officers:Korr'dak/captain
/fleet build design:Courier name:Secret
/fleet build design:Courier yard:Khorrav side:Klingon
/fleet cancel ship:Secret
/fleet staff side:Klingon
/ship order ship:Kethra order:repair
/ship rename ship:Resolute name:Secret
/ship rename ship:Resolute name:Hidden
/fleet build design:Courier name:Hidden
/ship show ship:Hidden
/officer roster side:Klingon
/officer show officer:Kethra/captain
/officer assign officer:Kethra/captain ship:reserve
/officer share ship:Kethra
/battle challenge side:Klingon ships:Hidden
/umpire set target:Hidden field:damage value:1
/umpire set target:Kethra field:pool value:7
/umpire set target:Kethra/captain field:points value:31
/umpire award ship:Kethra points:1
complete /fleet move ships:Kethra destination:
complete /fleet mission ship:Nakth officers:
"""
PAGES = """
/fleet map
/ship list
/ship show ship:Kethra
/campaign log
/campaign export
/campaign chronicle
/officer roster side:Klingon
"""
OPEN_TO_ALL = ("/todo", "/campaign", "/fleet", "/ship list", "/ship show", "/officer roster", "complete /fleet")


@pytest.fixture
async def twins(server, say, undrawn, tmp_path, monkeypatch):
    skip_the_printing(monkeypatch)
    (tmp_path / "fleet.json").write_bytes(FLEET.read_bytes())
    twins = Twins(server, say, viewers=("alice", "carol", "erin"))
    await twins.set_up(OPENING, GAMES)
    yield twins
    twins.close()


@pytest.mark.slow
async def test_nothing_tells_a_rival_an_umpire_or_an_onlooker_where_a_fleet_is_or_is_going(twins):
    one, other = ([sent for sent in posted if sent.to != "bob"] for posted in twins.posted)
    assert one == other
    assert any("Gazette: week 1" in sent.text for sent in one)

    # An umpire may give all that a player may, and more. These are announced, and move the fleets or show a hull.
    revealing = ("/umpire turn advance", "/umpire close", "/umpire battle start")
    everything = [p for p in (*probes_for("carol"), *lines(ON_THE_MAP), *completions()) if p not in revealing]
    pages = [probe for probe in everything if probe.startswith(OPEN_TO_ALL) and probe != "/campaign join side:Klingon"]
    probes = {"carol": everything, "alice": pages, "erin": pages}
    telling = {viewer: await twins.telling(viewer, [None, *probes[viewer], *BY_TAP]) for viewer in probes}
    assert telling == {"carol": [], "alice": [], "erin": []}
    assert HEADING in (await twins.seen(twins.games[0], "alice", MISSED))[0].text


async def test_the_enemy_itself_can_tell_and_so_could_others_if_a_record_leaked(twins, monkeypatch):
    assert await twins.telling("bob", [*lines(PAGES), SCREENS]) == [*lines(PAGES), SCREENS]
    assert await twins.telling("carol", ["/umpire peek side:Klingon"]) == ["/umpire peek side:Klingon"]
    for sealed, probes in (
        (ShipLocation, ["complete /fleet move ships:", "/campaign export"]),
        (Intelligence, ["/campaign export"]),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(sealed, "seen_by", lambda self, side: True)
            assert await twins.telling("alice", probes) == probes
    probes = ["/ship list", "/officer roster side:Klingon", "/campaign standings", "/campaign chronicle"]
    monkeypatch.setattr(LastSeen, "in_place_of", lambda self, real, side: real)
    assert await twins.telling("alice", probes) == probes
