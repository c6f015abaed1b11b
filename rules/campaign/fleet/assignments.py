"""Who serves where: posts, passengers, training ashore, and Captains in want of a ship."""

from collections.abc import Iterator
from typing import Literal

from rules.battle.officers.game_rules import sails_without_officers
from rules.campaign.fleet.claims import claimant
from rules.campaign.fleet.events import OfficerMoved, OfficerPosted, OfficerRetired, Renamed, ShoreTrainingBegun
from rules.campaign.games import GAMES, game_of
from rules.core.draft import Command, Draft
from rules.core.english import count, listed
from rules.core.names import fold, new_name
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet, own_ship
from rules.core.state import Campaign
from rules.officers import deeds
from rules.officers.cultures import culture_of, ref
from rules.officers.lookup import own_officer
from rules.officers.officer import (
    BridgePost,
    Health,
    Officer,
    Rank,
    ShoreTraining,
    aboard,
    at_post,
    note,
    put_ashore,
    reserve,
)
from rules.officers.points_and_promotion import promote, refuse_admiral

MOST_PASSENGERS = 3


def waiting_captains(campaign: Campaign, side: int) -> list[Officer]:
    """The most experienced first."""
    waiting = (o for o in reserve(campaign, side) if o.rank is Rank.CAPTAIN and o.health is Health.FIT)
    return sorted(waiting, key=lambda officer: -officer.points)


def ships_wanting_captains(campaign: Campaign, side: int) -> list[Ship]:
    """The largest first; and after those with no Captain, those that an Admiral is minding."""
    away = {
        o.leave.ship for o in campaign.all(Officer) if o.leave and o.is_captain and BridgePost.CAPTAIN in o.leave.posts
    }
    ranks = {o.ship: o.rank for o in campaign.all(Officer) if o.post is BridgePost.CAPTAIN}
    ships = (ship for ship in fleet(campaign, side) if ship.berths and ship.battle is None and ship.id not in away)
    wanting = (ship for ship in ships if ranks.get(ship.id) is not Rank.CAPTAIN)
    return sorted(wanting, key=lambda ship: (ranks.get(ship.id) is Rank.ADMIRAL, -ship.mass))


def why_not_post(campaign: Campaign, officer: Officer, post: BridgePost | None) -> str | None:
    name, culture = ref(campaign, officer).name, culture_of(campaign, officer.side)
    commander, captain = culture.rank_title(Rank.COMMANDER), culture.rank_title(Rank.CAPTAIN)
    if (
        officer.rank is Rank.ADMIRAL
        and post is BridgePost.CAPTAIN
        and (free := waiting_captains(campaign, officer.side))
    ):
        return f"{name} may take a ship only while the side lacks Captains, and {free[0].name} is free."
    if officer.is_captain and post not in (BridgePost.CAPTAIN, None):
        return f"{name} can hold no post but the command of a ship."
    if post is BridgePost.FIRST_OFFICER and officer.rank is not Rank.COMMANDER:
        return f"Only a {commander} can be {culture.post_title(post)}, and {name} is not one."
    if post is BridgePost.CAPTAIN and officer.rank.grade < Rank.COMMANDER.grade:
        return f"A ship is commanded by a {captain}, or for a time by a {commander}, and {name} is neither."
    return None


def post_officer(draft: Draft, officer: Officer, ship: Ship, post: BridgePost | None) -> OfficerPosted:
    """Put an officer aboard, sending ashore whoever held the post. The caller emits the event, if it is news."""
    culture = culture_of(draft, ship.side)
    title, temporary = culture.post_title(post) if post else None, post is BridgePost.CAPTAIN and not officer.is_captain
    posted = OfficerPosted(officer=ref(draft, officer), ship=ship.ref, post=title, temporary=temporary)
    holder = at_post(draft, ship.id, post) if post else None
    if holder and holder.id != officer.id:
        kept = tuple(held for held in holder.posts if held is not post)
        holder = note(draft, holder, deeds.Aboard(what="relieved", ship=ship.ref), posts=kept)
        holder = holder if kept else put_ashore(draft, holder)
        stays_as = culture.post_title(kept[0]) if kept else None
        posted = posted.replace(relieved=ref(draft, holder).name, relieved_stays_as=stays_as)
    also_first = post is BridgePost.CAPTAIN and officer.ship == ship.id and BridgePost.FIRST_OFFICER in officer.posts
    posts = (*([post] if post else []), *([BridgePost.FIRST_OFFICER] if also_first else []))
    note(draft, officer, deeds.Joined(ship=ship.ref, post=title, temporary=temporary), ship=ship.id, posts=posts)
    return posted


def captains_to_place(campaign: Campaign, side: int) -> Iterator[tuple[Officer, Ship, list[Ship]]]:
    """Each Captain who can be given a ship now, the one that they otherwise take, and all that have room."""
    captains = waiting_captains(campaign, side)
    ships = ships_wanting_captains(campaign, side) if captains else []
    for captain, default in zip(captains, ships, strict=False):
        open = [ship for ship in ships if not why_no_room(campaign, captain, ship, BridgePost.CAPTAIN)]
        if open and not why_not_move(campaign, captain):
            yield captain, default, open


def give_command(draft: Draft, officer: Officer, ship: Ship) -> OfficerPosted:
    """Where berths are full, the most junior officer makes room."""
    posted = post_officer(draft, officer, ship, BridgePost.CAPTAIN)
    if len(crew := aboard(draft, ship.id)) > ship.berths:
        others = (other for other in crew if other.id != officer.id)
        junior = min(others, key=lambda other: (other.rank.grade, other.points))
        put_ashore(draft, note(draft, junior, deeds.Aboard(what="made-room", ship=ship.ref)))
        return posted.replace(made_room=ref(draft, junior).name)
    return posted


def assign_waiting_captains(draft: Draft, side: int) -> list[OfficerPosted]:
    """At the week's end."""
    pairs = zip(waiting_captains(draft, side), ships_wanting_captains(draft, side), strict=False)
    return [give_command(draft, captain, ship) for captain, ship in pairs]


def why_not_move(campaign: Campaign, officer: Officer) -> str | None:
    name = ref(campaign, officer).name
    if officer.battle is not None:
        return f"{name} is in a battle, and cannot move until that is over."
    if officer.leave:
        return f"{name} is training ashore, and is on no ship until the week turns."
    if officer.moved_week == campaign.week:
        return f"{name} has already moved this week. An officer moves once a week at most."
    return None


def _require_free_to_move(draft: Draft, officer: Officer) -> None:
    if hindrance := why_not_move(draft, officer):
        raise Refusal(hindrance)


class Assign(Command):
    """With no ship: to another post aboard, out of sickbay, or failing those to the reserve."""

    kind: Literal["assign"] = "assign"
    officer: str
    ship: str | None = None
    post: str | None = None

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        ashore = self.ship is not None and fold(self.ship) == "reserve"
        ship = own_ship(draft, self.ship) if self.ship and not ashore else draft.find(Ship, officer.ship)
        post = culture_of(draft, officer.side).post_named(self.post) if self.post else None
        stays = not ashore and ship is not None and ship.id == officer.ship and post in (None, officer.post)
        if stays and officer.health is Health.SICKBAY:
            note(draft, officer, deeds.Ashore(what="recalled"), health=Health.INJURED, sickbay_since=None)
            draft.emit(OfficerMoved(officer=ref(draft, officer), to="duty"))
        elif ashore or not (self.ship or post):
            self._to_reserve(draft, officer)
        elif ship is None:
            raise Refusal(f"{ref(draft, officer).name} is in the reserve, so say which `ship` that post is on.")
        elif stays:
            raise Refusal(f"{ref(draft, officer).name} already serves there.")
        else:
            self._to_ship(draft, officer, ship, post)

    def _to_reserve(self, draft: Draft, officer: Officer) -> None:
        if officer.ship is None:
            raise Refusal(f"{ref(draft, officer).name} is already in the reserve. Give a `ship` to post them to.")
        _require_free_to_move(draft, officer)
        put_ashore(draft, note(draft, officer, deeds.Ashore(what="reserve"), moved_week=draft.week))
        draft.emit(OfficerMoved(officer=ref(draft, officer), to="reserve"))

    def _to_ship(self, draft: Draft, officer: Officer, ship: Ship, post: BridgePost | None) -> None:
        _require_free_to_move(draft, officer)
        if ship.side != officer.side:
            raise Refusal(f"{ref(draft, officer).name} does not serve {draft.side_name(ship.side)}.")
        if ship.battle is not None:
            raise Refusal(f"{ship.name} is in a battle, and nobody can join it until that is over.")
        if ship.berths:
            post = post or (BridgePost.CAPTAIN if officer.is_captain else officer.fields[0])
        if hindrance := why_not_post(draft, officer, post) or why_no_room(draft, officer, ship, post):
            raise Refusal(hindrance)
        recalled = officer.health is Health.SICKBAY
        health = Health.INJURED if recalled else officer.health
        officer = draft.update(officer, moved_week=draft.week, health=health, sickbay_since=None)
        draft.emit(post_officer(draft, officer, ship, post).replace(from_sickbay=recalled))


def why_no_room(campaign: Campaign, officer: Officer, ship: Ship, post: BridgePost | None) -> str | None:
    if not game_of(ship).carries_officers:
        games = listed((game.title for game in GAMES.values() if game.carries_officers), "or")
        return f"Officers serve in {games} ships, and {ship.name} is not one."
    if sails_without_officers(ship):
        return f"{ship.name} has no berths for officers. `/rule other-games` says which ships have."
    if post and not ship.berths:
        return f"A {ship.design} has no posts. Leave out `post` to travel as a passenger."
    staying = [other for other in aboard(campaign, ship.id) if other.id != officer.id and other.posts != (post,)]
    if len(staying) >= (ship.berths or MOST_PASSENGERS):
        if not ship.berths:
            return f"{ship.name} already has {MOST_PASSENGERS} passengers, which is the most."
        posts = listed((other.posts[0] for other in staying), "or")
        return f"All {count(ship.berths, 'berth')} of {ship.name} are filled. Name a `post` to take over: {posts}."
    return None


class Train(Command):
    kind: Literal["train"] = "train"
    officer: str

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        _require_free_to_move(draft, officer)
        named = ref(draft, officer)
        if officer.hurt:
            raise Refusal(f"{named.name} is hurt, and must be fit to train.")
        leave = ShoreTraining(ship=officer.ship, posts=officer.posts)
        put_ashore(draft, draft.update(officer, leave=leave, moved_week=draft.week))
        draft.emit(ShoreTrainingBegun(officer=named, will_return=officer.ship is not None))


def end_leave(draft: Draft, officer: Officer) -> None:
    assert officer.leave
    ship, posts = draft.find(Ship, officer.leave.ship), officer.leave.posts
    officer = draft.update(officer, leave=None)
    if not ship or not ship.afloat or ship.side != officer.side or any(at_post(draft, ship.id, p) for p in posts):
        return
    post = posts[0] if posts else None
    if not (why_not_post(draft, officer, post) or why_no_room(draft, officer, ship, post)):
        # Back aboard a ship in mid-battle, they have no actions until the next.
        draft.update(officer, ship=ship.id, posts=posts, battle=ship.battle)


class Retire(Command):
    kind: Literal["retire"] = "retire"
    officer: str

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        named = ref(draft, officer)
        if officer.rank is not Rank.ADMIRAL:
            admiral = culture_of(draft, officer.side).rank_title(Rank.ADMIRAL)
            raise Refusal(
                f"Only the rank of {admiral} may retire. `/officer assign` sends {named.name} to the reserve."
            )
        if officer.battle is not None:
            raise Refusal(f"{named.name} is in a battle, and cannot retire until that is over.")
        put_ashore(draft, note(draft, officer, deeds.Ashore(what="retired"), retired=True, leave=None))
        draft.emit(OfficerRetired(officer=named, points=officer.points))


class AnswerOffer(Command):
    kind: Literal["answer-offer"] = "answer-offer"
    officer: str
    refusals: int
    """Which offer this answers, by the refusals before it."""
    accept: bool

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        if not officer.offered_admiral or officer.refusals != self.refusals:
            raise Refusal("That offer has been answered, or the week has moved on.")
        if not self.accept:
            refuse_admiral(draft, officer)
        elif officer.battle is not None:
            raise Refusal(f"{ref(draft, officer).name} is in a battle. The offer stands until that is over.")
        else:
            promote(draft, officer)


class RenameOfficer(Command):
    kind: Literal["rename-officer"] = "rename-officer"
    officer: str
    name: str

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        player = claimant(draft, officer)
        if player and player.id != draft.author.id and not draft.by_umpire:
            raise Refusal(f"{player.name} has claimed {ref(draft, officer).name}, so only they can change the name.")
        taken = (other.name for other in draft.view().all(Officer) if other.id != officer.id)
        renamed = ref(draft, draft.update(officer, name=new_name(self.name, "officer", taken)))
        draft.emit(Renamed(old=ref(draft, officer).name, subject=renamed))
