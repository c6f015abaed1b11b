"""Giving orders in a refereed battle of any game."""

from contextlib import suppress
from typing import ClassVar, Literal

from rules.battle.battle import Battle, enter_battle, fighting_ship, open_battles
from rules.battle.calls import Call, battle_of_call, open_call
from rules.battle.clerk import MOST_FAULTS, Clerk, ships_to_order
from rules.battle.hazards import WARNINGS
from rules.battle.lines import Names, addressed, lines_of, spelt
from rules.campaign.games import GAMES
from rules.campaign.refereeing import referee_of
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View

WARNINGS.update({name: game.referee.warnings for name, game in GAMES.items() if game.referee})


def _clerk_for(draft: Draft, battle: Battle, call: int | None = None) -> Clerk:
    current = open_call(draft, battle, call)
    return referee_of(draft, battle).clerk(draft, current, draft.author, draft.side_of(draft.author.id))


class GiveOrders(Command):
    kind: Literal["give-orders"] = "give-orders"
    sealed: ClassVar[bool] = True
    text: str
    ready: bool = True
    battle: str | None = None
    call: int | None = None
    """The call that a form was opened for."""
    keep_refused: bool = False
    """Even if no line can be saved, keep the refused ones for the form."""

    def carry_out(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, self.battle or self._battle_named(draft)))
        clerk = _clerk_for(draft, battle, self.call)
        clerk.take_down(self.text)
        if not clerk.saved:
            example = "".join(f" Try `{spelt(s.name)}: hold`." for s in ships_to_order(clerk.view, clerk.call)[:1])
            raise Refusal("\n".join(clerk.faults[:MOST_FAULTS]) or f"That sheet has no orders on it.{example}")
        clerk.hand_back(self.ready)

    def _battle_named(self, draft: Draft) -> str | None:
        """The battle of the first line's ship, where the author is in several."""
        view = draft.view()
        battles = open_battles(view)
        for battle in battles if len(battles) > 1 else ():
            present = view.where(Ship, "battle", battle.id)
            with suppress(Refusal, StopIteration):
                (ship,), _ = addressed(view, next(lines_of(self.text, Names(view, battle.id))), [], present)
                if ship.battle == battle.id and (ship.side == view.side or view.umpires):
                    return f"#{battle.id}"
        return None


class Steer(Command):
    kind: Literal["steer"] = "steer"
    sealed: ClassVar[bool] = True
    ship: str
    order: str

    def carry_out(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        clerk = _clerk_for(draft, draft.get(Battle, ship.battle or 0))
        clerk.steer(ship, self.order)
        clerk.hand_back(None)


class Aim(Command):
    kind: Literal["aim"] = "aim"
    sealed: ClassVar[bool] = True
    ship: str
    target: str
    weapons: str | None = None

    def carry_out(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        clerk = _clerk_for(draft, draft.get(Battle, ship.battle or 0))
        clerk.aim(ship, self.target, self.weapons)
        clerk.hand_back(None)


def form_for(view: View, call: Call) -> str:
    """The reader's lines as they stand, for a form to hold."""
    referee = referee_of(view, view.get(Battle, call.battle))
    return "\n".join(referee.line(view, ship) for ship in ships_to_order(view, call))
