"""Each side's weekly recruits: a set intake, or as many as its ships need."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.campaign.fleet.assignments import give_command, post_officer
from rules.campaign.fleet.crews import best_in_reserve, crew_from_reserve, kept_posts, open_posts
from rules.campaign.fleet.events import OfficerPosted
from rules.campaign.news import Intake, News, RecruitJoined, Recruitment, side_ref
from rules.campaign.starmap.hidden_dice import ai_random
from rules.campaign.starmap.unseen import crews_are_sealed
from rules.campaign.starmap.week_news import PostsFilled
from rules.core.dice.rolls import Expression
from rules.core.draft import Draft
from rules.core.last_seen import LastSeen
from rules.core.participants import IdCounter, Side
from rules.core.ships import Ship, fleet
from rules.officers.cultures import ref
from rules.officers.officer import FIELDS, BridgePost, Officer, Rank, aboard, at_post, reserve
from rules.officers.points_and_promotion import MOST_OFFICERS, enlist, roll_field

AS_NEEDED = "needed"
_IDS_FOR_A_WEEK = 2 * MOST_OFFICERS


def recruit(draft: Draft, sealed: list[int]) -> list[News]:
    """The recruits of a side whose crews are sealed are only counted."""
    if draft.options.recruits == AS_NEEDED:
        return []
    intakes, joined = [], list[News]()
    for side in draft.all(Side):
        intake = _roll_intake(draft, side)
        recruits = [enlist(draft, side.id) for _ in range(intake.number)]
        if recruits or intake.faces:
            intakes.append(intake)
        if side.id not in sealed:
            joined += (RecruitJoined(side=intake.side, officer=ref(draft, o), fields=o.fields) for o in recruits)
    return [Recruitment(intakes=tuple(intakes)), *joined] if intakes else []


def _roll_intake(draft: Draft, side: Side) -> Intake:
    intake = Intake(side=side_ref(draft, side.id), number=side.planets)
    if draft.options.recruits != "per-planet":
        dice = Expression.parse(draft.options.recruits)
        faces, number = draft.dice.total(dice, f"recruits: {side.name}")
        intake = intake.replace(number=number, dice=str(dice), faces=tuple(faces))
    return intake.replace(number=max(0, min(intake.number, MOST_OFFICERS - draft.count(Officer))))


def fill_fleet(draft: Draft, side: int) -> Iterator[PostsFilled]:
    """The largest ship first."""
    if draft.options.recruits == AS_NEEDED:
        for ship in sorted(fleet(draft, side), key=lambda ship: -ship.mass):
            if ship.battle is None and (postings := fill_berths(draft, ship)):
                yield PostsFilled(ship=ship.ref, postings=tuple(postings))


def fill_berths(draft: Draft, ship: Ship) -> list[OfficerPosted]:
    """From the reserve; and if recruits come as needed, a commander first and new Ensigns last."""
    if draft.options.recruits != AS_NEEDED or not ship.berths:
        return crew_from_reserve(draft, ship)
    return [*_find_commander(draft, ship), *crew_from_reserve(draft, ship), *_find_specialists(draft, ship)]


def _find_commander(draft: Draft, ship: Ship) -> Iterator[OfficerPosted]:
    """A waiting Captain, or else its First Officer, or else a Commander from the reserve or a new one."""
    if at_post(draft, ship.id, BridgePost.CAPTAIN) or BridgePost.CAPTAIN in kept_posts(draft, ship):
        return
    waiting = best_in_reserve(draft, ship.side, BridgePost.CAPTAIN)
    first = at_post(draft, ship.id, BridgePost.FIRST_OFFICER)
    officer = waiting if waiting and waiting.is_captain else first or waiting
    if officer := officer or _enlist(draft, ship.side, None, Rank.COMMANDER):
        yield give_command(draft, draft.update(officer, moved_week=draft.week), ship)


def _find_specialists(draft: Draft, ship: Ship) -> Iterator[OfficerPosted]:
    """Nobody is recruited for a post that one in the reserve can take next week."""
    awaited = 0
    for post in (post for post in open_posts(draft, ship) if post in FIELDS):
        if len(aboard(draft, ship.id)) + len(kept_posts(draft, ship)) + awaited >= ship.berths:
            return
        if any(post in officer.fields and not officer.is_captain for officer in reserve(draft, ship.side)):
            awaited += 1
        elif officer := _enlist(draft, ship.side, post, Rank.ENSIGN):
            yield post_officer(draft, officer, ship, post)


def _enlist(draft: Draft, side: int, field: BridgePost | None, rank: Rank) -> Officer | None:
    """On a star map a recruit would tell of a launch or a death, so other sides do not know of them."""
    if draft.count(Officer) >= MOST_OFFICERS:
        return None
    officer = enlist(draft, side, field=field, rank=rank)
    if field and draft.options.multi_skilled:
        officer = draft.update(officer, fields=tuple(dict.fromkeys((field, roll_field(draft, officer.name)))))
    if crews_are_sealed(draft, side):
        draft.put(LastSeen(id=officer.id, side=side, known=officer, known_to=()))
    return officer


@contextmanager
def sealed_ids(draft: Draft, side: int) -> Iterator[None]:
    """As many ids are used up whoever is enlisted within this, so that no id tells of a recruit."""
    first = draft.new_id()
    offset = int(ai_random(draft, f"recruits:{side}:{draft.week}") * 1000)
    draft.update(draft.get(IdCounter, 0), last=first + offset)
    yield
    draft.update(draft.get(IdCounter, 0), last=max(draft.new_id(), first + _IDS_FOR_A_WEEK))
