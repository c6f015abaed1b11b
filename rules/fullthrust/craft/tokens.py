"""Small craft as the map shows them."""

from collections.abc import Iterator
from string import digits

from rules.battle.battle import Battle, battle_of
from rules.battle.maps.map_view import Point, Token
from rules.core.english import count
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.craft.nova_and_wave_blasts import stretches
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.table.geometry import ahead, course_to
from rules.fullthrust.table.positions import BattleTable
from rules.fullthrust.weapons.stats import weapon_stats


def tokens(campaign: Campaign, battle: Battle) -> Iterator[Token]:
    for craft in craft_in(campaign, battle.id):
        side = battle.sides.index(craft.side)
        token = Token(
            name=craft.name(campaign), side=side, sort=craft.sort, at=craft.at, course=craft.course, trail=craft.trail
        )
        yield _detailed(campaign, battle, craft, token)


def planned_token(campaign: Campaign, ship: Ship, tag: str, type: str, start: Point, end: Point) -> Token:
    """For the map of orders. `type` is a sort of ordnance, or `fighters`."""
    side, course = battle_of(campaign, ship).sides.index(ship.side), course_to(start, end)
    token = Token(name=f"{ship.name} {tag}", side=side, sort="fighters", at=end, course=course, trail=(start,))
    if placed := ORDNANCE.get(type):
        craft = Craft(id=0, battle=0, side=ship.side, mother=ship.id, tag=tag, sort="salvo", type=type)
        return token.replace(sort=placed.drawn_as, radius=placed.reach(craft))
    return token


def _detailed(campaign: Campaign, battle: Battle, craft: Craft, token: Token) -> Token:
    if craft.sort == "fighters":
        multimode = fighter_type_of(campaign, craft).multimode
        noun = craft.type.removesuffix("s") if craft.type.endswith("gunboats") else f"{craft.type} fighter"
        pilots = {"ace": ", with an ace", "turkey": ", turkeys"}.get(craft.pilots, "")
        detail = f"{count(craft.strength, noun.lstrip(digits).strip())}{pilots}, endurance {craft.endurance}"
        return token.replace(
            label=f"{'M' * multimode}{craft.strength}", detail=detail + f", mode {craft.mode}" * multimode
        )
    if craft.sort == "missile":
        return token.replace(detail=f"missile, burning out in turn {craft.since + weapon_stats('missile')['turns']}")
    if craft.sort == "blast":
        # A nova is drawn where it will sweep next, which is what a captain needs to know.
        fired = campaign.get(BattleTable, battle.id).fired_on
        coming, past = (stretches(craft.type, fired - craft.since + ahead_by) for ahead_by in (1, 0))
        swept = coming or past
        start, end = (ahead(craft.at, craft.course, distance) for distance in (swept[0][0], swept[-1][1]))
        detail = "blast, sweeping to here next" if coming else "blast, spent"
        return token.replace(at=end, trail=(start,), radius=swept[-1][2] / 2, detail=detail)
    if craft.sort == "mine":
        return token.replace(radius=weapon_stats("mine")["reach"], detail="mine")
    placed = ORDNANCE[craft.type]
    return token.replace(sort=placed.drawn_as, radius=placed.reach(craft), detail=placed.detail(craft))
