"""Crewing a new ship: with new officers, or from the reserve."""

import re
from collections.abc import Mapping, Sequence

from rules.campaign.fleet.assignments import post_officer, why_not_post
from rules.campaign.fleet.events import OfficerPosted
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.officers.cultures import culture_of
from rules.officers.officer import FIELDS, BridgePost, Health, Officer, Rank, aboard, at_post, reserve
from rules.officers.points_and_promotion import enlist

USUAL_POSTS = (
    BridgePost.CAPTAIN,
    BridgePost.ENGINEER,
    BridgePost.TACTICAL,
    BridgePost.FIRST_OFFICER,
    BridgePost.DOCTOR,
)
STARTING_RANKS = {BridgePost.CAPTAIN: Rank.CAPTAIN, BridgePost.FIRST_OFFICER: Rank.COMMANDER}
STARTING_POINTS = {BridgePost.CAPTAIN: 20}


def posts_named(draft: Draft, side: int, typed: str) -> list[BridgePost]:
    culture = culture_of(draft, side)
    words = [word for word in re.split(r"[,;]", typed) if word.strip()]
    if len(words) == 1 and all(word in set(BridgePost) for word in typed.lower().split()):
        words = typed.split()
    return [culture.post_named(word) for word in words]


def posts_for(ship: Ship, named: Sequence[BridgePost]) -> list[BridgePost]:
    """The posts that the owner named, and then the usual ones for as long as there are berths."""
    if len(set(named)) < len(named):
        raise Refusal("A ship has one officer to a post, and that crew names a post twice.")
    if len(named) > ship.berths:
        crew = count(len(named), "officer")
        raise Refusal(f"A {ship.design} has {count(ship.berths, 'berth')}, and that crew has {crew}.")
    return [*named, *(post for post in USUAL_POSTS if post not in named)][: ship.berths]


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
    """The best who fit the open posts, then anyone whose own field's post is open.

    The berth of an officer who is training ashore is kept.
    """
    posts, newcomers = posts_for(ship, named), []
    away = [officer.leave for officer in draft.where(Officer, "ship", None) if officer.leave]
    kept = [post for leave in away if leave.ship == ship.id for post in leave.posts]
    for post in (*posts, *(field for field in FIELDS if field not in posts)):
        if len(aboard(draft, ship.id)) + len(kept) >= ship.berths:
            break
        fit = [
            officer
            for officer in reserve(draft, ship.side)
            if officer.health is Health.FIT and officer.moved_week != draft.week and officer.rank is not Rank.ADMIRAL
            if (post not in FIELDS or post in officer.fields) and not why_not_post(draft, officer, post)
        ]
        if fit and post not in kept and not at_post(draft, ship.id, post):
            best = max(fit, key=lambda officer: (officer.rank.grade, officer.points))
            newcomers.append(post_officer(draft, draft.update(best, moved_week=draft.week), ship, post))
    return newcomers
