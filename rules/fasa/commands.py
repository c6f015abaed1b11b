"""What all of a FASA ship's orders share: whose ship it is, who may hear the answer, and the dice."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rules.battle.battle import fighting_ship, is_refereed
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.events import Attempt, Degree, RolledUnder, TypedDieRejected, UmpireOrderRefused
from rules.fasa.ship import FasaShip, ship_state_of


class SealedRefusal(Refusal):
    """One whose cause is in a ship's sealed power. It is raised before anything has changed."""


class FasaCommand(Command):
    refereed_as: ClassVar[str | None] = None
    """For one that is only for a table, the order that takes its place."""
    ship: str

    def apply(self, draft: Draft) -> None:
        ship = self.ship_meant(draft)
        if self.refereed_as and is_refereed(draft, ship) and draft.find(FasaShip, ship.id):
            raise Refusal(
                f"{ship.name} is in a refereed battle. Use Play, or write `{self.refereed_as}` in its "
                "`/battle orders`. A battle on your own map is started with `kind:table`."
            )
        with refusals_kept_from_opponent(draft, ship):
            self.give(draft, ship, ship_state_of(draft, ship))

    def ship_meant(self, draft: Draft) -> Ship:
        return fighting_ship(draft, self.ship)

    @abstractmethod
    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None: ...


def _is_opponent(draft: Draft, ship: Ship) -> bool:
    """Whether the author is an umpire who plays, and the ship is another player's."""
    return draft.side_of(draft.author.id) not in (None, ship.side) and bool(draft.players(ship.side))


@contextmanager
def refusals_kept_from_opponent(draft: Draft, ship: Ship) -> Iterator[None]:
    """A refusal goes on no record, so an umpire who plays could read an enemy's power from a few of them."""
    try:
        yield
    except SealedRefusal as refusal:
        if not _is_opponent(draft, ship):
            raise
        draft.emit(
            UmpireOrderRefused(ship=ship.ref),
            UmpireOrderRefused(ship=ship.ref, refusal=str(refusal), audience=Audience(sides=(ship.side,))),
        )


def side_and_author(draft: Draft, ship: Ship) -> Audience:
    """A ship's side, and an umpire who has just given its order and is not its opponent."""
    acting = draft.acted_for == ship.side != draft.side_of(draft.author.id) and not _is_opponent(draft, ship)
    return Audience(sides=(ship.side,), users=(draft.author.id,) * acting)


def thrown(draft: Draft, typed: str | None, first: int = 10) -> tuple[int, ...]:
    """A d10 shows 0 for 10, and percentile dice 00 for 100. Only the first die's size is known beforehand."""
    faces = typed and re.sub(r"\b00\b", "100", re.sub(r"\b0\b", "10", typed))
    dice = draft.thrown(faces, 100)
    if dice and dice[0] > first:
        raise Refusal(f"The first die here is a d{first}, which has no {dice[0]}.")
    return dice


@contextmanager
def with_dice(draft: Draft, typed: str | None, first: int = 10) -> Iterator[None]:
    draft.dice.thrown = thrown(draft, typed, first)
    try:
        yield
        draft.note_unused_dice()
    finally:
        draft.dice.thrown = ()


def die(draft: Draft, why: str, sides: int = 10) -> int:
    """To refuse a typed die that does not fit would show, off the record, whether a shield had held."""
    if draft.dice.thrown and draft.dice.thrown[0] > sides:
        draft.emit(TypedDieRejected(typed=draft.dice.thrown[0], sides=sides))
        draft.dice.thrown = draft.dice.thrown[1:]
        return draft.dice.draw(sides, why)
    return draft.dice.die(why, sides)


def roll_under(draft: Draft, ship: Ship, attempt: Attempt, why: str, need: int, sides: int = 10) -> bool:
    """`why` labels the die in the dice log."""
    need, rolled = min(need, sides), die(draft, f"{ship.name} {why}", sides)
    degree: Degree = "success" if rolled <= need else "failure"
    draft.emit(RolledUnder(ship=ship.ref, attempt=attempt, sides=sides, die=rolled, need=need, degree=degree))
    return rolled <= need
