"""Crewing a new ship: with new officers, or from the reserve."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rules.campaign.fleet.assignments import post_officer, why_not_post
from rules.campaign.fleet.events import OfficerPosted
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.cultures import culture_of
from rules.officers.officer import FIELDS, BridgePost, Health, Officer, Rank, aboard, at_post, reserve
from rules.officers.points_and_promotion import enlist

SPECIALISTS = (
    (BridgePost.ENGINEER, BridgePost.TACTICAL),
    (BridgePost.ENGINEER, BridgePost.SCIENCE),
    (BridgePost.TACTICAL, BridgePost.NAVIGATOR),
    (BridgePost.ENGINEER, BridgePost.COUNSELOR),
    (BridgePost.TACTICAL, BridgePost.DOCTOR),
)
"""A side's ships take these pairs in turn."""
STARTING_RANKS = {BridgePost.CAPTAIN: Rank.CAPTAIN, BridgePost.FIRST_OFFICER: Rank.COMMANDER}
STARTING_POINTS = {BridgePost.CAPTAIN: 20}


def posts_named(draft: Draft, side: int, typed: str) -> list[BridgePost]:
    culture = culture_of(draft, side)
    words = [word for word in re.split(r"[,;]", typed) if word.strip()]
    if len(words) == 1 and all(word in set(BridgePost) for word in typed.lower().split()):
        words = typed.split()
    return [culture.post_named(word) for word in words]


def posts_for(campaign: Campaign, ship: Ship, named: Sequence[BridgePost]) -> list[BridgePost]:
    """The posts that the owner named, and then the usual ones for as long as there are berths."""
    if len(set(named)) < len(named):
        raise Refusal("A ship has one officer to a post, and that crew names a post twice.")
    if len(named) > ship.berths:
        crew = count(len(named), "officer")
        raise Refusal(f"A {ship.design} has {count(ship.berths, 'berth')}, and that crew has {crew}.")
    pair = SPECIALISTS[0 if set(named) & set(FIELDS) else _ships_before(campaign, ship) % len(SPECIALISTS)]
    usual = (BridgePost.CAPTAIN, *pair, BridgePost.FIRST_OFFICER, BridgePost.DOCTOR, *FIELDS)
    return list(dict.fromkeys((*named, *usual)))[: ship.berths]


def _ships_before(campaign: Campaign, ship: Ship) -> int:
    """A new crew is announced, so its ship does not count those from yards, which may be sealed."""
    earlier = (other for other in campaign.where(Ship, "side", ship.side) if other.berths and other.id < ship.id)
    return sum(bool(other.charged or not ship.charged) for other in earlier)


def create_crew(draft: Draft, ship: Ship, posts: Sequence[BridgePost], points: Mapping[BridgePost, int]) -> None:
    for post in posts:
        officer = enlist(
            draft,
            ship.side,
            field=post if post in FIELDS else None,
            rank=STARTING_RANKS.get(post, Rank.ENSIGN),
            points={**STARTING_POINTS, **points}.get(post, 0),
        )
        post_officer(draft, draft.update(officer, came_with=ship.id), ship, post)


def crew_from_reserve(draft: Draft, ship: Ship, named: Sequence[BridgePost] = ()) -> list[OfficerPosted]:
    """The best who fit the open posts, then anyone whose own field's post is open."""
    if len(aboard(draft, ship.id)) >= ship.berths >= len(named):
        return []
    return [
        post_officer(draft, draft.update(best, moved_week=draft.week), ship, post)
        for post in open_posts(draft, ship, named)
        if (best := best_in_reserve(draft, ship.side, post))
    ]


def kept_posts(campaign: Campaign, ship: Ship) -> list[BridgePost]:
    """Those of its officers who are training ashore."""
    away = (officer.leave for officer in campaign.where(Officer, "ship", None) if officer.leave)
    return [post for leave in away if leave.ship == ship.id for post in leave.posts]


def open_posts(campaign: Campaign, ship: Ship, named: Sequence[BridgePost] = ()) -> Iterator[BridgePost]:
    """Its own posts and then the other fields', for as long as a berth is free."""
    kept = kept_posts(campaign, ship)
    for post in dict.fromkeys((*posts_for(campaign, ship, named), *FIELDS)):
        if len(aboard(campaign, ship.id)) + len(kept) >= ship.berths:
            return
        if post not in kept and not at_post(campaign, ship.id, post):
            yield post


def best_in_reserve(campaign: Campaign, side: int, post: BridgePost) -> Officer | None:
    fit = (
        officer
        for officer in reserve(campaign, side)
        if officer.health is Health.FIT and officer.moved_week != campaign.week and officer.rank is not Rank.ADMIRAL
        if (post not in FIELDS or post in officer.fields) and not why_not_post(campaign, officer, post)
    )
    return max(fit, key=lambda officer: (officer.rank.grade, officer.points), default=None)
