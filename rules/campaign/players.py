"""Taking, founding and leaving sides, and the umpire's say in who plays."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Literal

from rapidfuzz.distance import OSA

from rules.battle.battle import open_battles
from rules.battle.decisions import pass_questions
from rules.battle.orders.calls import CallForOrders, set_ready
from rules.campaign.player_events import (
    JoinRequested,
    PlayerAway,
    PlayerBack,
    PlayerJoined,
    PlayerLeft,
    PlayerReplaced,
    SideFounded,
    UmpireAppointed,
)
from rules.campaign.proposals import Proposal, ProposedAction, propose
from rules.campaign.starmap.map import StarMap
from rules.campaign.teams.attendance import advertise_if_unplayed, mark_attending, vacated_by
from rules.campaign.teams.events import ShipsReceived
from rules.campaign.teams.shares import new_owner, share_out, share_with
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.english import listed
from rules.core.events import Audience
from rules.core.names import matching, new_name, quoted, slug
from rules.core.participants import Member, Player, Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.officers.cultures import culture_for

MOST_SIDES = 24
MOST_DAYS_AWAY = 365
_NUMBERED = re.compile(r"([0-9]|-.)$")
"""Names such as Fleet 2 and Team B are meant to differ by a letter."""


class MayFoundASide(Command):
    new_side: bool = False
    """Its author has confirmed that a side which does not exist is to be founded."""


def found_side(draft: Draft, typed: str, culture: str | None = None, umpires_own: bool = False) -> Side:
    sides = draft.all(Side)
    if len(sides) >= MOST_SIDES:
        raise Refusal(f"This campaign has {MOST_SIDES} sides, which is the most.")
    name = new_name(typed, "side", (side.name for side in sides))
    side = Side(id=draft.new_id(), name=name, culture=culture_for(draft, name, culture), umpires_own=umpires_own)
    return draft.put(side)


def likely_typo_of(typed: str, sides: Iterable[str]) -> str | None:
    """The side that a new name was probably meant to be: up to three letters off, or with words added."""
    wanted = slug(typed)
    near = (side for side in sides if _is_slip(wanted, slug(side)))
    return min(near, key=lambda side: OSA.distance(wanted, slug(side)), default=None)


def _is_slip(typed: str, name: str) -> bool:
    if _NUMBERED.search(typed) and _NUMBERED.search(name) and typed[-1] != name[-1]:
        return False
    if re.search(rf"(^|-){re.escape(name)}s?($|-)", typed):
        return len(name) > 2 and not typed[-1].isdigit()
    # Words that both have do not make Red Squadron any more like Green Squadron.
    shared = set(typed.split("-")) & set(name.split("-"))
    one, other = ("".join(word for word in text.split("-") if word not in shared) for text in (typed, name))
    return OSA.distance(one, other) <= min(len(other), len(one) + 1, 9) // 3 and not typed[-1:].isdigit()


def _ask_before_founding(draft: Draft, typed: str, confirmed: Command) -> None:
    if meant := likely_typo_of(typed, (side.name for side in draft.all(Side))):
        question = f"There is no side called {quoted(typed)}. Did you mean {meant}? If so, give the command again."
        raise NeedsConfirmation(question, "Found a new side", confirmed)


def side_or_new(draft: Draft, typed: str, command: MayFoundASide) -> Side:
    """An umpire who names a new side founds it, and is asked first if the name may be a slip."""
    if matching(typed, draft.all(Side)) or draft.by_number(Side, typed) or not draft.by_umpire:
        return draft.side_named(typed)
    if not command.new_side:
        _ask_before_founding(draft, typed, command.replace(new_side=True))
        if (star_map := draft.find(StarMap, 0)) and len(star_map.sides) == len(star_map.homes):
            raise NeedsConfirmation(
                f"There is no side called {quoted(typed)}, and every home on the star map is taken, "
                f"by {listed(map(draft.side_name, star_map.sides))}. Found a side that stays off the map?",
                "Found a new side",
                command.replace(new_side=True),
            )
    side = found_side(draft, typed, umpires_own=True)
    draft.emit(SideFounded(by=draft.author.name, side=side.name, culture=side.culture))
    return side


def seat(draft: Draft, member: Member, side: Side, shares: bool = True) -> None:
    """A newcomer takes over whichever of the side's ships have no owner, and a fair share of the rest."""
    if draft.side_of(member.id) == side.id:
        raise Refusal(f"{member.name} already plays {side.name}.")
    if draft.side_of(member.id) is not None:
        unseat(draft, draft.get(Player, member.id))
    for proposal in draft.all(Proposal):
        # Accepted later, an older request would pull them off this side.
        if proposal.mover.id == member.id and isinstance(proposal.motion, Joining):
            draft.drop(Proposal, proposal.id)
    draft.put(Player(id=member.id, name=member.name, side=side.id))
    ships = [draft.update(ship, owner=member.id) for ship in fleet(draft, side.id) if ship.owner is None]
    mark_attending(draft, member.id)
    known = View(draft, 0, None).each(Ship, (ship.id for ship in ships))
    shares = shares and len(draft.players(side.id)) > 1
    if shares:
        share_with(draft, side.id, member.id)
    mentions = (member.id,) * (member.id != draft.author.id)
    draft.emit(
        PlayerJoined(player=member.name, side=side.name, culture=side.culture, ships=len(known), mentions=mentions)
    )
    if shares and (own := tuple(ship.name for ship in fleet(draft, side.id) if ship.owner == member.id)):
        draft.emit(ShipsReceived(player=member.name, ships=own, audience=Audience(sides=(side.id,))))


def unseat(draft: Draft, player: Player, heir: int | None = None) -> None:
    """Their ships and open questions pass to the heir, or else to their teammates."""
    draft.update(player, left=True, away_until=None)
    if heir is None:
        share_out(draft, player.side, player.id)
        heir = new_owner(draft, player.side)
    for ship in draft.all(Ship):
        if ship.owner == player.id:
            draft.update(ship, owner=heir)
    for battle in open_battles(draft):
        if player.id in battle.absent:
            draft.update(battle, absent=tuple(user for user in battle.absent if user != player.id))
    for call in draft.all(CallForOrders):
        if player.id in call.ready:
            set_ready(draft, call, [player.id], False)
    if heir:
        pass_questions(draft, player.id, heir)


def replace(draft: Draft, player: Player, by: Member) -> None:
    side = draft.get(Side, player.side)
    draft.emit(PlayerReplaced(player=player.name, by=by.name, side=side.name, mentions=(by.id,)))
    if draft.side_of(by.id) != side.id:
        seat(draft, by, side, shares=False)
    unseat(draft, player, heir=by.id)


def _ask_before_moving(draft: Draft, member: Member, side: int, confirmed: Command) -> None:
    if (present := draft.side_of(member.id)) and present != side:
        name = draft.side_name(present)
        alone = f", which leaves {name} with no player" if len(draft.players(present)) == 1 else ""
        raise NeedsConfirmation(
            f"{member.name} plays {name}, and knows its secrets. Move them to {draft.side_name(side)}{alone}?",
            "Move them",
            confirmed,
        )


def _seated(draft: Draft, member: Member) -> Player:
    if draft.side_of(member.id) is None:
        raise Refusal(f"{member.name} is not on a side.")
    return draft.get(Player, member.id)


class Joining(ProposedAction):
    kind: Literal["joining"] = "joining"
    side: int | None
    name: str
    culture: str | None

    def carry_out(self, draft: Draft, mover: Member) -> None:
        side = draft.find(Side, self.side) or found_side(draft, self.name, self.culture)
        if draft.side_of(mover.id) != side.id and (silent := vacated_by(draft, side.id)):
            replace(draft, silent, mover)
        else:
            seat(draft, mover, side)


class Join(MayFoundASide):
    kind: Literal["join"] = "join"
    side: str
    culture: str | None = None

    def apply(self, draft: Draft) -> None:
        side, former = self._existing(draft), draft.find(Player, draft.author.id)
        if side and draft.side_of(draft.author.id) == side.id:
            raise Refusal(f"You already play {side.name}.")
        name = side.name if side else new_name(self.side, "side")
        culture = culture_for(draft, name, self.culture)
        if side and self.culture and culture != side.culture:
            raise Refusal(f"{side.name} has the culture {side.culture}. Leave out `culture` to join it.")
        joining = Joining(side=side.id if side else None, name=name, culture=culture)
        changes_sides = former is not None and former.side != joining.side
        guarded = side is not None and (side.umpires_own or bool(draft.players(side.id)))
        guarded = guarded and not (side and vacated_by(draft, side.id))
        if (changes_sides or guarded) and not draft.by_umpire:
            old = draft.side_name(former.side) if former and changes_sides else None
            request = JoinRequested(player=draft.author.name, side=name, coming_from=old)
            propose(draft, joining, [side.id] if side else [], request)
        else:
            joining.carry_out(draft, draft.author)

    def _existing(self, draft: Draft) -> Side | None:
        """Giving a culture says that the side may be new."""
        sides = draft.all(Side)
        if self.culture:
            side = draft.side_called(self.side)
            if not (side or self.new_side):
                if fits := matching(self.side, sides):
                    raise NeedsConfirmation(
                        f"Did you mean {fits[0].name}? If so, leave out `culture` to join it.",
                        "Found a new side",
                        self.replace(new_side=True),
                    )
                _ask_before_founding(draft, self.side, self.replace(new_side=True))
            return side
        if matching(self.side, sides) or draft.by_number(Side, self.side):
            return draft.side_named(self.side)
        if meant := likely_typo_of(self.side, (side.name for side in sides)):
            raise Refusal(
                f"There is no side called {quoted(self.side)}. Did you mean {meant}? "
                "To found a new side by that name, give its `culture` too."
            )
        # Only an umpire could let them out of such a side again, if the one that they wanted is the computer's.
        if (star_map := draft.find(StarMap, 0)) and len(star_map.sides) == len(star_map.homes):
            raise Refusal(
                f"Every home on the star map is taken, so join {listed(map(draft.side_name, star_map.sides), 'or')}. "
                "Play offers a new side a place. To found one that stays off the map, give its `culture` too."
            )
        return None


class LeaveSide(Command):
    kind: Literal["leave"] = "leave"

    def apply(self, draft: Draft) -> None:
        player = _seated(draft, draft.author)
        unseat(draft, player)
        draft.emit(PlayerLeft(player=draft.author.name, side=draft.side_name(player.side), removed=False))
        advertise_if_unplayed(draft, draft.get(Side, player.side))


class Away(Command):
    kind: Literal["away"] = "away"
    days: int

    def apply(self, draft: Draft) -> None:
        player = _seated(draft, draft.author)
        if not 0 <= self.days <= MOST_DAYS_AWAY:
            raise Refusal(f"`days` is 1 to {MOST_DAYS_AWAY}, or 0 to come back; not {self.days}.")
        until = draft.now + timedelta(days=self.days) if self.days else None
        draft.update(player, away_until=until)
        if until:
            stand_in = next(iter(draft.present(player.side, draft.now)), None)
            draft.emit(PlayerAway(player=player.name, until=until, stand_in=stand_in.name if stand_in else None))
            if stand_in:
                pass_questions(draft, player.id, stand_in.id)
        else:
            draft.emit(PlayerBack(player=player.name))


class AddPlayer(MayFoundASide):
    kind: Literal["add-player"] = "add-player"
    member: Member
    side: str
    may_move: bool = False

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("add a player")
        side = side_or_new(draft, self.side, self)
        if not self.may_move:
            _ask_before_moving(draft, self.member, side.id, self.replace(may_move=True))
        seat(draft, self.member, side)
        draft.give_reason(None)


class RemovePlayer(Command):
    kind: Literal["remove-player"] = "remove-player"
    member: Member
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("remove a player")
        player = _seated(draft, self.member)
        unseat(draft, player)
        draft.emit(PlayerLeft(player=player.name, side=draft.side_name(player.side), removed=True))
        advertise_if_unplayed(draft, draft.get(Side, player.side))
        draft.give_reason(self.reason)


class ReplacePlayer(Command):
    kind: Literal["replace-player"] = "replace-player"
    member: Member
    by: Member
    reason: str | None = None
    may_move: bool = False

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("replace a player")
        player = _seated(draft, self.member)
        if self.by.id == player.id:
            raise Refusal(f"{player.name} cannot replace themselves. Name someone else as `by`.")
        if not self.may_move:
            _ask_before_moving(draft, self.by, player.side, self.replace(may_move=True))
        replace(draft, player, self.by)
        draft.give_reason(self.reason)


class Appoint(Command):
    kind: Literal["appoint"] = "appoint"
    member: Member
    dismiss: bool = False

    def apply(self, draft: Draft) -> None:
        if not draft.author.manages:
            draft.require_umpire("appoint an umpire (as may anyone with Manage Server)")
        info = draft.info
        others = tuple(umpire for umpire in info.umpires if umpire.id != self.member.id)
        if info.is_umpire(self.member.id) != self.dismiss:
            raise Refusal(f"{self.member.name} is {'not' if self.dismiss else 'already'} an umpire.")
        if self.dismiss and not others:
            raise Refusal(f"{self.member.name} is the only umpire. Appoint another first.")
        draft.update(info, umpires=others if self.dismiss else (*others, self.member))
        draft.emit(UmpireAppointed(by=draft.author.name, member=self.member.name, dismissed=self.dismiss))
