"""Battles with cloaks, sensors and ECM, and what each player can learn of them."""

from functools import cache
from unittest.mock import patch

from bot.messages.render import render
from rules import engine
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.files.export import export
from rules.campaign.players import AddPlayer
from rules.core.dice.roller import Roller
from tests.rules.fullthrust.arena import Arena
from tests.table import CAROL

FITTINGS = (
    "basic cloak",
    "enhanced cloak",
    "enhanced sensors",
    "superior sensors",
    "individual ECM",
    "area ECM",
)
SUPERIOR_CLOAK = """
[[design]]
name = "superior cloak"
edition = "fleet-book"
mass = 80
thrust = 2
hull = 10
systems = ["superior cloak", "firecon"]
"""
DESIGNS = SUPERIOR_CLOAK + "".join(
    f"""
[[design]]
name = "{fitting}"
mass = 80
thrust = 4
systems = ["{fitting}", "A", "screen"]
"""
    for fitting in FITTINGS
)
"""Each is named after its one fitting."""


def shadows(*ships, carol=None, **options):
    """As `arena`, with these designs."""
    return _shadows(ships, carol, **options).fork()


@cache
def _shadows(ships, carol, **options):
    with patch.object(Roller, "die", return_value=1):
        table = Arena(thresholds="dice", **options)
        table.bring(DESIGNS)
        if carol:
            table.do(AddPlayer(member=CAROL, side=carol))
        for ship in ships:
            table.commission(ship.name, ship.design, ship.by)
        for player in dict.fromkeys(ship.by for ship in ships):
            table.do(SetStanding(ship="all", reaction="all", policy="never"), player)
        table.do(StartBattle())
        for ship in ships:
            table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    return table


def view_of(table, player):
    return engine.view(table.campaign, player.id)


def export_for(table, player):
    return export(table.campaign, table.journal, table.now, view_of(table, player))


def told(table, entry, player):
    """All that the entry says to this player."""
    seen = entry.as_seen_by(player.id, table.campaign.side_of(player.id))
    return "\n".join(render(event).text for event in seen.events)
