"""In a season of Star Cruiser or FASA, too, nothing tells a rival of a move, a repair or a new ship."""

import pytest

from rules.fasa.ship import FasaShip
from rules.starcruiser.ship import StarCruiserShip
from tests.bot.secrecy.twins import SCREENS, Twins, lines, skip_the_printing

WARS = {
    "kafer-war": (StarCruiserShip, "Colonial", "Kafer", "Long Hunger", "Kafer Picket", "Shell Yard"),
    "kinshaya-war": (FasaShip, "Klingon", "Kinshaya", "Litany", "Kinshaya Scout Globe", "Reliquary"),
}
OPENING = """
umpire: /campaign create name:Fog scenario:{war}
alice: /campaign join side:{ours}
bob: /campaign join side:{theirs}
umpire: /umpire set target:{ship} field:damage value:2
umpire: /umpire set target:{theirs} field:supply value:300
"""
GAMES = (
    """
bob: /ship order ship:{ship} order:repair
bob: /fleet build design:{design} name:Secret
umpire: /umpire turn advance
bob: /fleet move ships:all destination:{system} stance:surprise
""",
    """
bob: /ship order ship:{ship} order:train
bob: /ship order ship:{ship} order:ready
umpire: /umpire turn advance
bob: /fleet cancel ship:{ship}
""",
)
PROBES = """
/ship list
/ship show ship:{ship}
/campaign export
/ship show ship:Secret
/fleet map
/campaign standings
/campaign log
/campaign chronicle
/officer roster side:{theirs}
"""


@pytest.mark.parametrize("war", WARS)
async def test_a_rival_cannot_tell_but_could_if_a_ships_record_leaked(war, server, say, undrawn, monkeypatch):
    skip_the_printing(monkeypatch)
    record, *names = WARS[war]
    words = dict(zip(("ours", "theirs", "ship", "design", "system"), names, strict=True), war=war)
    twins, probes = Twins(server, say, viewers=("alice",)), lines(PROBES.format(**words))
    await twins.set_up(OPENING.format(**words), tuple(game.format(**words) for game in GAMES))
    one, other = ([sent for sent in posted if sent.to != "bob"] for posted in twins.posted)
    assert one == other
    assert await twins.telling("alice", [None, *probes, SCREENS]) == []
    monkeypatch.setattr(record, "shown_to", lambda self, side: self)
    assert await twins.telling("alice", probes[1:3]) == probes[1:3]
    twins.close()
