"""The week's news, read from the records, so that what was undone is never reported."""

from collections.abc import Iterable, Iterator, Mapping

from rules.battle.battle import Battle
from rules.battle.teams import team_of
from rules.campaign.diplomacy.week import treaty_news
from rules.campaign.events import Placing
from rules.campaign.games import GAMES
from rules.campaign.news import (
    BattleNews,
    GazetteSection,
    News,
    OfficerNews,
    OpenOffers,
    ShipLoss,
    Topic,
    side_ref,
)
from rules.campaign.starmap.records import Encounter
from rules.core.events import Event
from rules.core.participants import Side
from rules.core.ships import Ship, fleet
from rules.core.state import Campaign
from rules.officers.cultures import culture_of, plain_ref, ref
from rules.officers.deeds import Deed, Mark, is_loss_with
from rules.officers.officer import Officer, Rank, standing_record


def sections(campaign: Campaign, reported: Mapping[Topic, Iterable[Event]]) -> tuple[GazetteSection, ...]:
    """`reported` is what the week's turn has done, which the records do not show."""
    battles = (battle for battle in campaign.all(Battle) if battle.open or battle.closed_week == campaign.week)
    news: dict[Topic, Iterable[Event]] = {
        "battles": (battle_news(campaign, battle) for battle in battles),
        "missions": reported.get("missions", ()),
        "losses": losses(campaign, campaign.week),
        "honours": honours(campaign),
        "crews": (item for game in GAMES.values() for item in game.news(campaign)),
        "war": (*treaty_news(campaign), *reported.get("war", ())),
        "housekeeping": reported.get("housekeeping", ()),
    }
    return tuple(GazetteSection(topic=topic, items=tuple(items)) for topic, items in news.items())


def battle_news(campaign: Campaign, battle: Battle) -> BattleNews:
    encounters = campaign.where(Encounter, "battle", battle.id)
    return BattleNews(
        battle=battle.id,
        name=battle.name,
        turn=battle.turn,
        open=battle.open,
        sides=tuple(side_ref(campaign, side) for side in battle.sides),
        winner=battle.winner,
        allies=tuple(side for side in team_of(campaign, battle.id, battle.winner or 0) if side != (battle.winner or 0)),
        losers=battle.losers,
        aftermath=tuple(encounter.outcome for encounter in encounters if encounter.outcome),
    )


def losses(campaign: Campaign, week: int) -> Iterator[News]:
    """Ships, each with those who were lost with it; and then the other dead."""
    dead = _grouped(campaign, "death", week)
    for ship in campaign.all(Ship):
        if week not in (ship.taken_week, ship.lost_week):
            continue
        loss = ShipLoss(ship=ship.ref, side=side_ref(campaign, ship.side), design=ship.design, fate="prize")
        if ship.taken_week == week:
            yield loss
        if ship.lost_week == week and not ship.afloat:
            crews = [dead.pop(key) for key in list(dead) if key[0] == ship.side and is_loss_with(key[1][-1], ship.ref)]
            yield loss.replace(fate=ship.state, crew=tuple(ref(campaign, each) for crew in crews for each in crew))
    for (side, deeds), officers in dead.items():
        named = tuple(ref(campaign, officer) for officer in officers)
        yield OfficerNews(side=side_ref(campaign, side), officers=named, deeds=deeds)


def honours(campaign: Campaign) -> Iterator[News]:
    for (side, deeds), officers in _grouped(campaign, "honour", campaign.week).items():
        yield OfficerNews(side=side_ref(campaign, side), officers=tuple(map(plain_ref, officers)), deeds=deeds)
    for side in (each.id for each in campaign.all(Side)):
        if offered := tuple(ref(campaign, o) for o in campaign.where(Officer, "side", side) if o.offered_admiral):
            rank = culture_of(campaign, side).rank_title(Rank.ADMIRAL)
            yield OpenOffers(side=side_ref(campaign, side), officers=offered, rank=rank)


def _grouped(campaign: Campaign, mark: Mark, week: int) -> dict[tuple[int, tuple[Deed, ...]], list[Officer]]:
    """Officers by their side, and by the week's deeds that have this mark."""
    groups: dict[tuple[int, tuple[Deed, ...]], list[Officer]] = {}
    for officer in campaign.all(Officer):
        if deeds := tuple(line.deed for line in standing_record(officer) if line.week == week and line.mark == mark):
            groups.setdefault((officer.side, deeds), []).append(officer)
    return groups


def standings(campaign: Campaign) -> tuple[Placing, ...]:
    placings = (
        Placing(
            side=side.name,
            side_id=side.id,
            victory_points=side.victory_points,
            won=side.won,
            drawn=side.drawn,
            lost=side.lost,
            ships=len(fleet(campaign, side.id)),
            fleet_points=sum(ship.points for ship in fleet(campaign, side.id)),
        )
        for side in campaign.all(Side)
    )
    return tuple(sorted(placings, key=lambda placing: placing.score, reverse=True))
