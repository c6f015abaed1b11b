"""Which news comes first, on the gazette's front page and in a side's dispatch."""

from collections.abc import Iterable

from rules.campaign import news
from rules.campaign.diplomacy.events import TreatyNews
from rules.campaign.starmap import week_news
from rules.campaign.starmap.contest.events import AidSent, EndedEarly, PayRises, ReliefArrived
from rules.campaign.starmap.events import FleetRaised
from rules.campaign.starmap.missions.events import MissionPostponed, MissionReport
from rules.campaign.starmap.movement import events as moves
from rules.core.events import Event

_DISPATCH_ORDER: tuple[type[Event], ...] = (
    moves.EnemyMet,
    moves.SystemLost,
    news.ShipLoss,
    ReliefArrived,
    MissionReport,
    moves.SystemClaimed,
    moves.BattleAvoided,
    moves.EnemySlippedAway,
    moves.SlippedPast,
    moves.FleetStayed,
    week_news.LaunchFailed,
    week_news.ShipLaunched,
    news.OfficerNews,
    news.OpenOffers,
    news.RepairUnpaid,
    MissionPostponed,
    moves.AvoidanceFailed,
    moves.FellBack,
    moves.PutBack,
    news.ShipRepaired,
    news.StoredNews,
    AidSent,
)
"""Any other kind is routine."""


def top_stories(gazette: news.Gazette, gains: Iterable[Event]) -> list[Event]:
    """All that is fit for the front page, the weightiest first. `gains` are the systems taken as the week turned."""
    battles, war, gains = gazette.on("battles"), gazette.on("war"), list(gains)
    still_open = [item for item in battles if isinstance(item, news.BattleNews) and item.open]
    conquests = [i for i in gains if isinstance(i, week_news.SystemsTaken) and any(s.former for s in i.systems)]
    treaties = [item for item in war if isinstance(item, TreatyNews)]
    return [
        *(item for item in war if isinstance(item, EndedEarly | PayRises)),
        *(item for item in treaties if item.ended),
        *(item for item in battles if item not in still_open),
        *(item for item in treaties if not item.ended),
        *conquests,
        *(item for item in war if isinstance(item, week_news.LeadTaken)),
        *gazette.on("losses"),
        *(item for item in gains if item not in conquests),
        *gazette.on("missions"),
        *gazette.on("honours"),
        *still_open,
        *(item for item in war if isinstance(item, FleetRaised)),
        *gazette.on("crews"),
    ]


def notable(items: Iterable[Event]) -> list[Event]:
    """A dispatch's news less its routine, the weightiest first."""
    kept = (item for item in items if type(item) in _DISPATCH_ORDER)
    return sorted(kept, key=lambda item: _DISPATCH_ORDER.index(type(item)))
