"""Small craft as the map shows them."""

from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.battle.chart import Token
from rules.core.state import Campaign
from rules.core.words import count
from rules.fullthrust.referee.craft.blasts import stretches
from rules.fullthrust.referee.craft.craft import Craft, craft_in
from rules.fullthrust.referee.craft.traits import traits_of
from rules.fullthrust.referee.geometry import ahead
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.theatre import Theatre


def tokens(campaign: Campaign, battle: Battle) -> Iterator[Token]:
    for craft in craft_in(campaign, battle.id):
        side = battle.sides.index(craft.side)
        token = Token(
            name=craft.name(campaign), side=side, sort=craft.sort, at=craft.at, course=craft.course, trail=craft.trail
        )
        yield _detailed(campaign, battle, craft, token)


def _detailed(campaign: Campaign, battle: Battle, craft: Craft, token: Token) -> Token:
    if craft.sort == "fighters":
        multimode = traits_of(campaign, craft).multimode
        detail = f"{count(craft.strength, f'{craft.type} fighter')}, endurance {craft.endurance}"
        return token.but(label=f"{'M' * multimode}{craft.strength}", detail=detail + f", mode {craft.mode}" * multimode)
    if craft.sort == "missile":
        return token.but(detail=f"missile, burning out in turn {craft.since + numbers('missile')['turns']}")
    if craft.sort == "blast":
        # A nova is drawn where it will sweep next, which is what a captain needs to know.
        fired = campaign.get(Theatre, battle.id).fired_on
        coming, past = (stretches(craft.type, fired - craft.since + ahead_by) for ahead_by in (1, 0))
        swept = coming or past
        start, end = (ahead(craft.at, craft.course, distance) for distance in (swept[0][0], swept[-1][1]))
        detail = "blast, sweeping to here next" if coming else "blast, spent"
        return token.but(at=end, trail=(start,), radius=swept[-1][2] / 2, detail=detail)
    radius = numbers("mine")["reach"] if craft.sort == "mine" else numbers("salvo")["strikes-within"]
    return token.but(radius=radius, detail=craft.sort)
