"""The end of a season: who has won it, and who is remembered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from rules.battle.battle import Battle
from rules.campaign.events import Placing
from rules.campaign.news import News, SideRef, side_ref
from rules.campaign.starmap.week_news import CostliestBattle, OfficerHonoured, SeasonWon, ShipOfTheSeason
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.cultures import ref
from rules.officers.officer import EARLIER_SEASON, Health, Officer


def verdict(standings: Sequence[Placing]) -> SeasonWon:
    best = (placing for placing in standings if placing.score == standings[0].score)
    return SeasonWon(
        winners=tuple(SideRef(id=placing.side_id or 0, name=placing.side) for placing in best),
        points=standings[0].victory_points,
        runner_up=standings[1].victory_points if standings[1:] else 0,
    )


def honours(campaign: Campaign, sides: Sequence[int]) -> Iterator[News]:
    def honour(what: Literal["best", "most-honoured", "senior-dead"], officer: Officer, number: int) -> News:
        side = side_ref(campaign, officer.side)
        return OfficerHonoured(honour=what, officer=ref(campaign, officer), side=side, number=number)

    officers = campaign.all(Officer)
    for side in sides:
        living = [officer for officer in officers if officer.side == side and officer.health is not Health.DEAD]
        if best := max(living, key=lambda officer: officer.points, default=None):
            yield honour("best", best, best.points)
    if (star := max(officers, key=_honours, default=None)) and _honours(star) > 1:
        yield honour("most-honoured", star, _honours(star))
    yield from _ships(campaign)
    if dead := [officer for officer in officers if officer.health is Health.DEAD]:
        yield honour("senior-dead", max(dead, key=lambda officer: (officer.rank.grade, officer.points)), len(dead))


def _honours(officer: Officer) -> int:
    return sum(line.mark == "honour" and line.week != EARLIER_SEASON for line in officer.service)


def _ships(campaign: Campaign) -> Iterator[News]:
    battles = campaign.all(Battle)
    fought = Counter(id for battle in battles for id in battle.ships)
    survivors = [ship for ship in campaign.each(Ship, fought) if ship.afloat]
    if veteran := max(survivors, key=lambda ship: (fought[ship.id], -ship.points), default=None):
        yield ShipOfTheSeason(ship=veteran.ref, side=side_ref(campaign, veteran.side), battles=fought[veteran.id])
    last_battle = {id: battle.id for battle in battles for id in battle.ships}
    lost_in = Counter(last_battle[s.id] for s in campaign.each(Ship, last_battle) if not s.afloat and s.lost_week)
    for id, lost in lost_in.most_common(1):
        yield CostliestBattle(battle=id, name=campaign.get(Battle, id).name, ships_lost=lost)
