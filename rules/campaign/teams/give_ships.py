"""Handing ships to a teammate."""

from typing import ClassVar, Literal

from rules.campaign.teams.events import ShipsHandedOver, ShipsReceived
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.participants import Member, Player
from rules.core.refusal import Refusal
from rules.core.ships import Ship, answering_for, own_ships


class GiveShips(Command):
    kind: Literal["give-ships"] = "give-ships"
    sealed: ClassVar[bool] = True
    ships: str
    """Names with commas between them, or `all`."""
    to: Member

    def apply(self, draft: Draft) -> None:
        names = [name.strip() for name in self.ships.split(",") if name.strip()] or [self.ships]
        ships = list({ship.id: ship for name in names for ship in own_ships(draft, name)}.values())
        for ship in ships:
            self._check(draft, ship)
        for ship in ships:
            draft.update(ship, owner=self.to.id)
        audience = Audience(sides=(ships[0].side,), users=(draft.author.id,))
        draft.emit(
            ShipsHandedOver(
                by=draft.author.name, to=self.to.name, mentions=(self.to.id,) * (self.to.id != draft.author.id)
            ),
            ShipsReceived(player=self.to.name, ships=tuple(ship.name for ship in ships), audience=audience),
        )

    def _check(self, draft: Draft, ship: Ship) -> None:
        if draft.side_of(self.to.id) != ship.side:
            raise Refusal(f"{self.to.name} does not play {draft.side_name(ship.side)}. Name a teammate.")
        if ship.owner == self.to.id:
            raise Refusal(f"{ship.name} already belongs to {self.to.name}.")
        may_give = draft.by_umpire or draft.author.id in (ship.owner, answering_for(draft, ship, draft.now))
        if (owner := draft.find(Player, ship.owner)) and not may_give:
            raise Refusal(f"{ship.name} belongs to {owner.name}, so ask them to give it.")
