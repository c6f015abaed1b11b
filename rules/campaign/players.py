"""Taking, founding and leaving sides, and the umpire's say in who plays."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Literal

from rules.battle.battle import open_battles
from rules.battle.calls import Call, set_ready
from rules.battle.decisions import Decision
from rules.campaign.proposals import Motion, propose
from rules.campaign.starmap.atlas import Atlas
from rules.core.charter import Member, Player, Side
from rules.core.draft import Command, Draft
from rules.core.names import matching, nearest, new_name, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship, fleet
from rules.core.words import count, listed
from rules.officers.cultures import culture_for

MOST_SIDES = 24
MOST_DAYS_AWAY = 365


def found_side(draft: Draft, typed: str, culture: str | None = None, umpires_own: bool = False) -> Side:
    sides = draft.all(Side)
    if len(sides) >= MOST_SIDES:
        raise Refusal(f"This campaign has {MOST_SIDES} sides, which is the most.")
    name = new_name(typed, "side", (side.name for side in sides))
    side = Side(id=draft.new_id(), name=name, culture=culture_for(draft, name, culture), umpires_own=umpires_own)
    return draft.put(side)


def slip_for(typed: str, sides: Iterable[str]) -> str | None:
    """The side that a new name was probably meant to be. One that ends in a number is meant to differ."""
    near = nearest(typed, sides, most=1, cutoff=85)
    return near[0] if near and abs(len(near[0]) - len(typed)) < 3 and not typed[-1].isdigit() else None


def side_or_new(draft: Draft, typed: str) -> Side:
    """An umpire who names a new side founds it."""
    if matching(typed, draft.all(Side)) or not draft.by_umpire:
        return draft.side_named(typed)
    side = found_side(draft, typed, umpires_own=True)
    draft.announce(f"{draft.author.name} founds the side {side.name} (culture: {side.culture}).")
    return side


def first_player(draft: Draft, side: int) -> int | None:
    return next((player.id for player in draft.players(side)), None)


def seat(draft: Draft, member: Member, side: Side) -> None:
    """A newcomer takes over whichever of the side's ships have no owner."""
    if draft.side_of(member.id) == side.id:
        raise Refusal(f"{member.name} already plays {side.name}.")
    if draft.side_of(member.id) is not None:
        unseat(draft, draft.get(Player, member.id))
    draft.put(Player(id=member.id, name=member.name, side=side.id))
    ships = [draft.update(ship, owner=member.id) for ship in fleet(draft, side.id) if ship.owner is None]
    taking = f", and takes command of {count(len(ships), 'ship')}" if ships else ""
    draft.announce(f"{member.name} joins {side.name} (culture: {side.culture}){taking}.")


def unseat(draft: Draft, player: Player, heir: int | None = None) -> None:
    """Their ships and open questions pass to the heir, or else to a teammate."""
    draft.update(player, left=True, away_until=None)
    heir = heir or first_player(draft, player.side)
    for ship in draft.all(Ship):
        if ship.owner == player.id:
            draft.update(ship, owner=heir)
    for battle in open_battles(draft):
        if player.id in battle.absent:
            draft.update(battle, absent=tuple(user for user in battle.absent if user != player.id))
    for call in draft.all(Call):
        if player.id in call.ready:
            set_ready(draft, call, [player.id], False)
    for decision in draft.all(Decision):
        if heir and any(asked.player == player.id for asked in decision.open):
            passed = (asked.but(player=heir) if asked.player == player.id else asked for asked in decision.open)
            draft.update(decision, open=tuple(passed))


def _seated(draft: Draft, member: Member) -> Player:
    if draft.side_of(member.id) is None:
        raise Refusal(f"{member.name} is not on a side.")
    return draft.get(Player, member.id)


class Joining(Motion):
    kind: Literal["joining"] = "joining"
    side: int | None
    name: str
    culture: str | None

    def pass_(self, draft: Draft, mover: Member) -> None:
        seat(draft, mover, draft.find(Side, self.side) or found_side(draft, self.name, self.culture))


class Join(Command):
    kind: Literal["join"] = "join"
    side: str
    culture: str | None = None

    def carry_out(self, draft: Draft) -> None:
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
        if (changes_sides or guarded) and not draft.by_umpire:
            coming = f", coming from {draft.side_name(former.side)}" if former and changes_sides else ""
            propose(draft, joining, [side.id] if side else [], f"{draft.author.name} asks to join {name}{coming}.")
        else:
            joining.pass_(draft, draft.author)

    def _existing(self, draft: Draft) -> Side | None:
        """Giving a culture says that a name like another side's is really meant to be new."""
        sides = draft.all(Side)
        if self.culture:
            return draft.side_called(self.side)
        if matching(self.side, sides):
            return draft.side_named(self.side)
        if meant := slip_for(self.side, (side.name for side in sides)):
            raise Refusal(
                f"There is no side called {quoted(self.side)}. Did you mean {meant}? "
                "To found a new side by that name, give its `culture` too."
            )
        # Only an umpire could let them out of such a side again, if the one that they wanted is the computer's.
        if (atlas := draft.find(Atlas, 0)) and len(atlas.sides) == len(atlas.homes):
            raise Refusal(
                f"Every home on the star map is taken, so join {listed(map(draft.side_name, atlas.sides), 'or')}. "
                "To found a side that stays off the map, give its `culture` too."
            )
        return None


class Leave(Command):
    kind: Literal["leave"] = "leave"

    def carry_out(self, draft: Draft) -> None:
        player = _seated(draft, draft.author)
        unseat(draft, player)
        draft.announce(f"{draft.author.name} leaves {draft.side_name(player.side)}.")


class Away(Command):
    kind: Literal["away"] = "away"
    days: int

    def carry_out(self, draft: Draft) -> None:
        player = _seated(draft, draft.author)
        if not 0 <= self.days <= MOST_DAYS_AWAY:
            raise Refusal(f"`days` is 1 to {MOST_DAYS_AWAY}, or 0 to come back; not {self.days}.")
        until = draft.now + timedelta(days=self.days) if self.days else None
        draft.update(player, away_until=until)
        if until:
            draft.announce(
                f"{player.name} is away. Nothing will wait for them, and the computer will command their ships, until",
                when=until,
            )
        else:
            draft.announce(f"{player.name} is back.")


class AddPlayer(Command):
    kind: Literal["add-player"] = "add-player"
    member: Member
    side: str

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("add a player")
        seat(draft, self.member, side_or_new(draft, self.side))
        draft.give_reason(None)


class RemovePlayer(Command):
    kind: Literal["remove-player"] = "remove-player"
    member: Member
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("remove a player")
        player = _seated(draft, self.member)
        unseat(draft, player)
        draft.announce(f"{player.name} no longer plays {draft.side_name(player.side)}.")
        draft.give_reason(self.reason)


class ReplacePlayer(Command):
    kind: Literal["replace-player"] = "replace-player"
    member: Member
    by: Member
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("replace a player")
        player = _seated(draft, self.member)
        if self.by.id == player.id:
            raise Refusal(f"{player.name} cannot replace themselves. Name someone else as `by`.")
        draft.announce(f"{self.by.name} takes over from {player.name} for {draft.side_name(player.side)}.")
        if draft.side_of(self.by.id) != player.side:
            seat(draft, self.by, draft.get(Side, player.side))
        unseat(draft, player, heir=self.by.id)
        draft.give_reason(self.reason)


class Appoint(Command):
    kind: Literal["appoint"] = "appoint"
    member: Member
    dismiss: bool = False

    def carry_out(self, draft: Draft) -> None:
        if not draft.author.manages:
            draft.require_umpire("appoint an umpire (as may anyone with Manage Server)")
        charter = draft.charter
        others = tuple(umpire for umpire in charter.umpires if umpire.id != self.member.id)
        if charter.is_umpire(self.member.id) != self.dismiss:
            raise Refusal(f"{self.member.name} is {'not' if self.dismiss else 'already'} an umpire.")
        if self.dismiss and not others:
            raise Refusal(f"{self.member.name} is the only umpire. Appoint another first.")
        draft.update(charter, umpires=others if self.dismiss else (*others, self.member))
        deed = "dismisses {} as umpire" if self.dismiss else "appoints {} an umpire"
        draft.announce(f"{draft.author.name} {deed.format(self.member.name)}.")
