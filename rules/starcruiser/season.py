"""Star Cruiser's ships on a star map. Every one has a stutterwarp drive, and so goes by itself."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield, Start
from rules.core.draft import Draft
from rules.core.events import Event, Ref
from rules.core.names import fold
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.records import POWER, HexPosition
from rules.starcruiser.ship import StarCruiserShip

LOW_ALERT = "low"
FROM_THE_CENTRE = 10
WORTH_OF_A_CQ = 0.08
"""As a share of a ship's points, in the computer's estimates."""


class CaughtWithPowerDown(Event):
    kind: Literal["caught-with-power-down"] = "caught-with-power-down"
    ships: tuple[Ref, ...]


class StarCruiserSeason(GameSeason):
    def people_of(self, design: Design) -> str | None:
        assert isinstance(design, StarCruiserDesign)
        return "Kafer" if design.kafer else None

    def hull_size(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(StarCruiserShip, ship.id).design.hull

    def strength(self, campaign: Campaign, ship: Ship) -> float:
        """A ship's points allow for the crew that it is built with, so only a change in crew quality counts."""
        sc_ship = campaign.get(StarCruiserShip, ship.id)
        crew = 1 + WORTH_OF_A_CQ * (sc_ship.cq - sc_ship.design.cq)
        return ship.points * crew * sc_ship.hull_left / sc_ship.design.hull

    def speed(self, campaign: Campaign, ship: Ship) -> int:
        """As its crew quality and any breach allow, so sleeping Kafers are slow."""
        return campaign.get(StarCruiserShip, ship.id).now.limits.max_speed

    def start(self, n: int, sides: int, alerts: Sequence[str]) -> Start:
        return Start(name="", at=(0, -FROM_THE_CENTRE), course=12, velocity=0, by_default=True)

    def alert_when_met(self, duty: WeeklyOrder, surprised: bool, failed_to_surprise: bool) -> str | None:
        return LOW_ALERT if duty != "ready" or surprised or failed_to_surprise else None

    def caught(self, alert: str, ships: Sequence[Ship]) -> Event:
        return CaughtWithPowerDown(ships=tuple(ship.ref for ship in ships))

    def show_repairs(self, draft: Draft, ship: Ship) -> None:
        draft.update(draft.get(StarCruiserShip, ship.id), unseen=None)


def cut_power_of_the_unready(draft: Draft, battle: Battle, field: Battlefield) -> None:
    """Until damage control brings it up."""
    caught = {fold(name) for name, alert in field.alerts if alert == LOW_ALERT}
    for ship in ships_in(draft, battle):
        if fold(ship.name) in caught:
            draft.update(draft.get(HexPosition, ship.id), lost=(POWER,))
