"""The end of a season: who has won it, and who is remembered."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.battle.battle import Battle
from rules.campaign.events import Placing
from rules.core.english import count, listed
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer


def verdict(standings: Sequence[Placing]) -> str:
    best = [placing.side for placing in standings if placing.score == standings[0].score]
    points = count(standings[0].victory_points, "victory point")
    if len(best) > 1:
        return f"{listed(best)} share the season, with {points} each."
    runner_up = standings[1].victory_points if standings[1:] else 0
    margin = f" to {runner_up}" if runner_up < standings[0].victory_points else ", on the tie-break"
    return f"{best[0]} wins the season, with {points}{margin}."


def honours(campaign: Campaign, sides: Sequence[int]) -> Iterator[str]:
    officers = campaign.all(Officer)
    for side in sides:
        living = [officer for officer in officers if officer.side == side and officer.health is not Health.DEAD]
        if best := max(living, key=lambda officer: officer.points, default=None):
            yield f"Officer of the season for {_styled(campaign, best, side_first=True)}, with {best.points} points."
    if (star := max(officers, key=_honours, default=None)) and _honours(star) > 1:
        yield f"Most honoured: {_styled(campaign, star)}, with {_honours(star)} promotions and awards."
    yield from _ships(campaign)
    if dead := [officer for officer in officers if officer.health is Health.DEAD]:
        first = max(dead, key=lambda officer: (officer.rank.grade, officer.points))
        yield f"{count(len(dead), 'officer')} did not come home. The most senior was {_styled(campaign, first)}."


def _honours(officer: Officer) -> int:
    return sum(line.mark == "honour" for line in officer.service)


def _styled(campaign: Campaign, officer: Officer, side_first: bool = False) -> str:
    name, side = ref(campaign, officer).name, campaign.side_name(officer.side)
    return f"{side}: {name}" if side_first else f"{name} ({side})"


def _ships(campaign: Campaign) -> Iterator[str]:
    battles = campaign.all(Battle)
    fought = Counter(id for battle in battles for id in battle.ships)
    survivors = [ship for ship in campaign.each(Ship, fought) if ship.afloat]
    if veteran := max(survivors, key=lambda ship: (fought[ship.id], -ship.points), default=None):
        side, came_through = campaign.side_name(veteran.side), count(fought[veteran.id], "battle")
        yield f"Ship of the season: {veteran.name} ({side}), which came through {came_through}."
    last_battle = {id: battle.name for battle in battles for id in battle.ships}
    graves = Counter(last_battle[s.id] for s in campaign.each(Ship, last_battle) if not s.afloat and s.lost_week)
    for name, lost in graves.most_common(1):
        yield f"The costliest battle: {name}, with {count(lost, 'ship')} lost."
