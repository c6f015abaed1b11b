"""What all of a FASA ship's orders share: whose ship it is, who may hear the answer, and the dice."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from rules.battle.battle import fighting_ship
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Footnote, Notice
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.events import RolledUnder
from rules.fasa.ship import FasaShip, ship_state_of


class SealedRefusal(Refusal):
    """One whose cause is in a ship's sealed power. It is raised before anything has changed."""


class FasaCommand(Command):
    ship: str

    def apply(self, draft: Draft) -> None:
        ship = self.ship_meant(draft)
        with discreet(draft, ship):
            self.give(draft, ship, ship_state_of(draft, ship))

    def ship_meant(self, draft: Draft) -> Ship:
        return fighting_ship(draft, self.ship)

    @abstractmethod
    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None: ...


def _is_a_rival(draft: Draft, ship: Ship) -> bool:
    """Whether the author is an umpire who plays, and the ship is another player's."""
    return draft.side_of(draft.author.id) not in (None, ship.side) and bool(draft.players(ship.side))


@contextmanager
def discreet(draft: Draft, ship: Ship) -> Iterator[None]:
    """A refusal goes on no record, so an umpire who plays could read an enemy's power from a few of them."""
    try:
        yield
    except SealedRefusal as refusal:
        if not _is_a_rival(draft, ship):
            raise
        draft.announce(f"{ship.name} could not carry out the umpire's order. Its side is told why.", ship.ref)
        draft.tell(str(refusal), ship.ref, side=ship.side)


def tell_side(draft: Draft, ship: Ship, text: str) -> None:
    """To a ship's side, and to an umpire who has just given its order and is not its rival."""
    acting = draft.acted_for == ship.side != draft.side_of(draft.author.id) and not _is_a_rival(draft, ship)
    audience = Audience(sides=(ship.side,), users=(draft.author.id,) * acting)
    draft.emit(Notice(text=text, about=(ship.ref,), audience=audience))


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
        draft.emit(Footnote(text=f"The typed {draft.dice.thrown[0]} is no face of a d{sides}, so the bot rolled."))
        draft.dice.thrown = draft.dice.thrown[1:]
        return draft.dice.draw(sides, why)
    return draft.dice.die(why, sides)


def roll_under(draft: Draft, ship: Ship, what: str, need: int, results: tuple[str, str], sides: int = 10) -> bool:
    """`results` are the words for success and for failure."""
    need, rolled = min(need, sides), die(draft, f"{ship.name} {what}", sides)
    draft.emit(RolledUnder(ship=ship.ref, what=what, sides=sides, die=rolled, need=need, result=results[rolled > need]))
    return rolled <= need
