"""Full Thrust's ships on a star map: FTL drives and tugs, the alert in which they are met, and where they start."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.season import GameSeason, Mobility
from rules.battle.setup import Start
from rules.core.draft import Draft
from rules.core.events import Event, Ref
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign
from rules.fullthrust.deployment import usual_start
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import FTL
from rules.fullthrust.ship import Alert, FullThrustShip

_ALERT_ON_DUTY = {"repair": Alert.WHITE, "train": Alert.GREEN, "ready": Alert.RED}


class CaughtAtAlert(Event):
    kind: Literal["caught-at-alert"] = "caught-at-alert"
    ships: tuple[Ref, ...]
    alert: Alert


class FullThrustSeason(GameSeason):
    has_planets = True

    def people_of(self, design: Design) -> str | None:
        assert isinstance(design, FullThrustDesign)
        return "Sa'Vasku" if design.power else None

    def show_repairs(self, draft: Draft, ship: Ship) -> None:
        draft.update(draft.get(FullThrustShip, ship.id), unseen=None)

    def hull_size(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).design.hull

    def strength(self, campaign: Campaign, ship: Ship) -> float:
        ft_ship = campaign.get(FullThrustShip, ship.id)
        return ship.points * ft_ship.hull_left / ft_ship.design.hull

    def speed(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).drive_thrust

    def mobility(self, campaign: Campaign, ship: Ship) -> Mobility:
        """As it was built. A drive that is knocked out in battle is repaired afterwards."""
        design = campaign.get(FullThrustShip, ship.id).design
        ftl = not design.base and any(system.tag == FTL for system in design.systems)
        return Mobility(ftl=ftl, base=design.base, tows=design.carries if ftl else 0)

    def start(self, n: int, sides: int, alerts: Sequence[str]) -> Start:
        """A side with a ship at White alert is at rest."""
        start = usual_start(n, sides)
        return start.replace(velocity=0) if Alert.WHITE in alerts else start

    def alert_when_met(self, duty: WeeklyOrder, surprised: bool, failed_to_surprise: bool) -> str:
        """The worst that applies."""
        alerts = [_ALERT_ON_DUTY[duty], *[Alert.GREEN] * surprised, *[Alert.YELLOW_ONE] * failed_to_surprise]
        return min(alerts, key=list(Alert).index)

    def alert(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(FullThrustShip, ship.id).alert

    def caught(self, alert: str, ships: Sequence[Ship]) -> Event | None:
        if alert == Alert.RED:
            return None
        return CaughtAtAlert(ships=tuple(ship.ref for ship in ships), alert=Alert(alert))
