"""FASA's ships on a star map."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield, Start
from rules.core.draft import Draft
from rules.core.events import Event, Ref
from rules.core.names import fold
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign
from rules.fasa.charts.charts import charts_of
from rules.fasa.design.design import FasaDesign
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip

LOW_ALERT = "low"
FROM_THE_CENTRE = 10


class CaughtAtHalfWarp(Event):
    kind: Literal["caught-at-half-warp"] = "caught-at-half-warp"
    ships: tuple[Ref, ...]


class FasaSeason(GameSeason):
    def people_of(self, design: Design) -> str | None:
        assert isinstance(design, FasaDesign)
        return "Kinshaya" if design.globe else None

    def require_fit(self, campaign: Campaign, design: Design) -> None:
        """Its charts must all have been loaded."""
        assert isinstance(design, FasaDesign)
        charts = charts_of(campaign)
        charts.locations(design.damage_chart, 1)
        for mount in design.mounts:
            charts.firing_chart(mount.chart)
            if mount.table:
                charts.plasma_damage(mount.table, 1)

    def hull_size(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FasaShip, ship.id).design.superstructure

    def strength(self, campaign: Campaign, ship: Ship) -> float:
        """Half is in its shields and weapons, which its crew will have mended by its next battle."""
        fasa_ship = campaign.get(FasaShip, ship.id)
        return ship.points * (1 + fasa_ship.superstructure / fasa_ship.design.superstructure) / 2

    def speed(self, campaign: Campaign, ship: Ship) -> int:
        """With all its power in movement."""
        fasa_ship = campaign.get(FasaShip, ship.id)
        return sum(fasa_ship.design.movement_by_phase(fasa_ship.warp + fasa_ship.impulse))

    def start(self, n: int, sides: int, alerts: Sequence[str]) -> Start:
        return Start(name="", at=(0, -FROM_THE_CENTRE), course=12, velocity=0, by_default=True)

    def alert_when_met(self, duty: WeeklyOrder, surprised: bool, failed_to_surprise: bool) -> str | None:
        return LOW_ALERT if duty != "ready" or surprised or failed_to_surprise else None

    def caught(self, alert: str, ships: Sequence[Ship]) -> Event:
        return CaughtAtHalfWarp(ships=tuple(ship.ref for ship in ships))

    def show_repairs(self, draft: Draft, ship: Ship) -> None:
        draft.update(draft.get(FasaShip, ship.id), unseen=None)


def opening_power(campaign: Campaign, ship: Ship, field: Battlefield) -> Power:
    """A ship that is caught unready has half its warp power for the first turn."""
    caught = any(alert == LOW_ALERT and fold(name) == fold(ship.name) for name, alert in field.alerts)
    return Power(id=ship.id, side=ship.side, warp_drained=campaign.get(FasaShip, ship.id).warp // 2 * caught)


def with_systems_mended(fasa_ship: FasaShip) -> FasaShip:
    """All but the superstructure, and the armour, which cannot be replaced."""
    return fasa_ship.replace(warp_lost=0, impulse_lost=0, tracks=(), grids_out=(), weapons=(), pods_gone=False)
