"""From recruit to Admiral: points, levels and promotions."""

from collections.abc import Mapping, Sequence

from rules.core.draft import Draft
from rules.core.events import Ref
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.assassination import assassinate
from rules.officers.cultures import culture_of, fresh_name, ref, trait_of
from rules.officers.deeds import NewLevel, RankChange
from rules.officers.events import (
    AdmiralOffered,
    AdmiralRefused,
    Gain,
    PointsGained,
    PointsSource,
    Promoted,
    PromotionPosting,
    PromotionRolled,
)
from rules.officers.officer import FIELDS, POINTS_PER_LEVEL, BridgePost, Officer, Rank, note, put_ashore

MOST_OFFICERS = 5000
PROMOTION_ON = 6
POINTS_FOR_CAPTAIN = 30
MOST_REFUSALS = 2


def enlist(
    draft: Draft,
    side: int,
    *,
    name: str | None = None,
    field: BridgePost | None = None,
    rank: Rank = Rank.ENSIGN,
    points: int = 0,
) -> Officer:
    """A new officer in the reserve. Levels that they start with roll for no promotion."""
    if draft.count(Officer) >= MOST_OFFICERS:
        raise Refusal(f"This campaign has had {MOST_OFFICERS} officers, which is the most.")
    id = draft.new_id()
    name = name or fresh_name(draft, side, id)
    rolled = (1 + draft.options.multi_skilled) if field is None else 0
    fields = [field] if field else [roll_field(draft, name) for _ in range(rolled)]
    officer = Officer(
        id=id,
        name=name,
        side=side,
        rank=rank,
        fields=tuple(dict.fromkeys(fields)),
        points=points,
        levels_rolled=points // POINTS_PER_LEVEL,
    )
    return note(draft, draft.put(officer), RankChange(what="enlisted", rank=culture_of(draft, side).rank_title(rank)))


def roll_field(draft: Draft, name: str) -> BridgePost:
    return FIELDS[draft.dice.die(f"field: {name}") - 1]


def add_points(draft: Draft, shares: Mapping[int, int]) -> tuple[Gain, ...]:
    gains = []
    for id, points in shares.items():
        if points:
            officer = draft.get(Officer, id)
            officer = draft.update(officer, points=officer.points + points)
            gains.append(Gain(officer=ref(draft, officer), gained=points, points=officer.points, level=officer.level))
    return tuple(gains)


def give_points(
    draft: Draft, shares: Mapping[int, int], why: PointsSource, ship: Ref | None = None, left: int = 0
) -> None:
    if gains := add_points(draft, shares):
        draft.emit(PointsGained(why=why, left=left, ship=ship, gains=gains))


def even_shares(officers: Sequence[Officer], points: int) -> dict[int, int]:
    each, spare = divmod(points, len(officers))
    return {officer.id: each + (n < spare) for n, officer in enumerate(officers)}


def shares_by_need(officers: Sequence[Officer], points: int) -> dict[int, int]:
    """Points for whoever is nearest their next level, and then for the next nearest."""
    rounds, points = divmod(points, POINTS_PER_LEVEL * len(officers))
    shares = {officer.id: rounds * POINTS_PER_LEVEL for officer in officers}
    for _ in range(points):
        nearest = max(officers, key=lambda o: ((o.points + shares[o.id]) % POINTS_PER_LEVEL, -shares[o.id]))
        shares[nearest.id] += 1
    return shares


def hold_promotion_board(draft: Draft, side: int | None = None) -> None:
    """Roll for every level not yet rolled for, on one side or all. An officer in a battle waits until it is over."""
    for id in [o.id for o in draft.all(Officer) if o.level > o.levels_rolled and side in (None, o.side)]:
        while (officer := draft.get(Officer, id)).level > officer.levels_rolled:
            if not officer.serving or officer.battle is not None:
                break
            _roll_level(draft, draft.update(officer, levels_rolled=officer.levels_rolled + 1))


def _roll_level(draft: Draft, officer: Officer) -> None:
    level = officer.levels_rolled
    officer = note(draft, officer, NewLevel(level=level))
    if officer.rank is Rank.ADMIRAL:
        return
    die = draft.dice.die(f"promotion: {officer.name}")
    short = officer.rank is Rank.COMMANDER and officer.points < POINTS_FOR_CAPTAIN
    needed = POINTS_FOR_CAPTAIN if short else None
    draft.emit(
        PromotionRolled(officer=ref(draft, officer), level=level, die=die, need=PROMOTION_ON, points_needed=needed)
    )
    if die < PROMOTION_ON or short:
        return
    if officer.rank is Rank.CAPTAIN:
        _offer_admiral(draft, officer)
    else:
        promote(draft, officer)


def _offer_admiral(draft: Draft, officer: Officer) -> None:
    if officer.offered_admiral:
        officer = refuse_admiral(draft, officer)
    if officer.refusals >= MOST_REFUSALS:
        promote(draft, officer)
        return
    draft.update(officer, offered_admiral=True)
    players = tuple(player.id for player in draft.present(officer.side, draft.now))
    draft.emit(offer_of_admiral(draft, officer).replace(mentions=players))


def offer_of_admiral(campaign: Campaign, officer: Officer) -> AdmiralOffered:
    title = culture_of(campaign, officer.side).rank_title(Rank.ADMIRAL)
    return AdmiralOffered(officer=ref(campaign, officer), rank=title, refusals=officer.refusals, mentions=())


def refuse_admiral(draft: Draft, officer: Officer) -> Officer:
    title = culture_of(draft, officer.side).rank_title(Rank.ADMIRAL)
    refusals = officer.refusals + 1
    officer = note(draft, officer, RankChange(what="refused", rank=title), offered_admiral=False, refusals=refusals)
    draft.emit(AdmiralRefused(officer=ref(draft, officer), rank=title, last=refusals >= MOST_REFUSALS))
    return officer


def promote(draft: Draft, officer: Officer) -> None:
    culture, rank = culture_of(draft, officer.side), officer.rank.moved(1)
    title = culture.rank_title(rank)
    keeps_command = rank is Rank.CAPTAIN and officer.post is BridgePost.CAPTAIN
    posting: PromotionPosting | None = None
    if keeps_command:
        posting = "keeps-command"
    elif rank is Rank.CAPTAIN:
        posting = "awaits-ship"
    elif rank is Rank.ADMIRAL:
        posting = "headquarters"
    draft.emit(
        Promoted(
            officer=ref(draft, officer),
            side=draft.side_name(officer.side),
            rank=title,
            posting=posting,
            headquarters=culture.headquarters,
            trait=trait_of(draft, officer),
        )
    )
    promoted = note(draft, officer, RankChange(what="promoted", rank=title), rank=rank, offered_admiral=False)
    if culture.warlike:
        assassinate(draft, officer)
    if keeps_command:
        draft.update(promoted, posts=(BridgePost.CAPTAIN,))
    elif promoted.is_captain:
        put_ashore(draft, draft.update(promoted, moved_week=None, leave=None))
