"""Alert status: a ship caught unready takes more damage and cannot fight, and climbs to Red a step a turn."""

from typing import ClassVar, Literal

from rules.battle.battle import current, require_active
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Event, Ref
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ship
from rules.fullthrust.design.systems import DRIVE
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import Alert, FullThrustShip, sealed_if_hidden, ship_state_of

_YELLOW = "no weapons but half its point defence"
ALLOWS = {
    Alert.WHITE: "no systems work, and hull damage is tripled",
    Alert.GREEN: "no weapons, and hull damage is doubled",
    Alert.YELLOW_ONE: _YELLOW,
    Alert.YELLOW_TWO: _YELLOW,
    Alert.RED: "all systems are ready",
}
_SPELLINGS = {"yellow": Alert.YELLOW_ONE, "yellow-1": Alert.YELLOW_ONE, "yellow-2": Alert.YELLOW_TWO}


class AlertChanged(Event):
    kind: Literal["alert-changed"] = "alert-changed"
    ship: Ref
    alert: Alert


class AlertSetByOther(Event):
    """For the ship's owner."""

    kind: Literal["alert-set-by-other"] = "alert-set-by-other"
    ship: Ref
    alert: Alert
    by: str


def title(alert: Alert) -> str:
    return f"{alert.replace('-', ' ').title()} alert"


def at_alert(ft_ship: FullThrustShip, alert: Alert, scramble: bool) -> FullThrustShip:
    """A ship that may scramble from White has every system to repair, but for the parties that do it."""
    lost = list(ft_ship.lost)
    for tag in ft_ship.cold:
        lost.remove(tag)
    ft_ship = ft_ship.replace(alert=alert, lost=tuple(lost), cold=(), just_woken=False)
    if alert is not Alert.WHITE or not scramble:
        return ft_ship
    cold = [system.tag for system in ft_ship.working() if system.type != "damage-control"]
    cold += [DRIVE] * (DRIVE in cold and DRIVE not in ft_ship.lost)
    return ft_ship.replace(lost=(*ft_ship.lost, *cold), cold=tuple(cold))


def raise_alert(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    """At the end of a turn."""
    after_yellow = Alert.YELLOW_TWO if draft.options.of(FullThrustOptions).yellow_steps == 2 else Alert.RED
    steps = {Alert.GREEN: Alert.YELLOW_ONE, Alert.YELLOW_ONE: after_yellow, Alert.YELLOW_TWO: Alert.RED}
    alert = ft_ship.alert if ft_ship.just_woken else steps.get(ft_ship.alert)
    if alert:
        draft.update(ft_ship, alert=alert, just_woken=False)
        draft.emit(AlertChanged(ship=ship.ref, alert=alert))


class SetAlert(Command):
    kind: Literal["set-alert"] = "set-alert"
    sealed: ClassVar[bool] = True
    ship: str
    status: str

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        require_active(ship)
        ft_ship = ship_state_of(draft, ship)
        alert = choose(self.status, {alert.value: alert for alert in Alert} | _SPELLINGS, "alert status")
        draft.enter(ship.battle)
        battle, order = current(draft), list(Alert)
        raised = order.index(alert) > order.index(ft_ship.alert)
        if battle and raised and not draft.by_umpire:
            how = (
                "only an umpire can change that"
                if ft_ship.alert is Alert.WHITE
                else "it climbs a step each turn by itself"
            )
            raise Refusal(f"{ship.name} was caught at {title(ft_ship.alert)}, and in a battle {how}.")
        if alert is ft_ship.alert:
            raise Refusal(f"{ship.name} is already at {title(alert)}.")
        if raised or alert is Alert.WHITE:
            draft.put(at_alert(ft_ship, alert, scramble=bool(battle and battle.scramble)))
        else:  # standing down must not start the systems that are still cold
            draft.update(ft_ship, alert=alert, just_woken=False)
        changed = AlertChanged(ship=ship.ref, alert=alert)
        with sealed_if_hidden(draft, ship.id):
            draft.emit(changed)
        if ft_ship.hidden_sheet and draft.side_of(draft.author.id) != ship.side:
            draft.emit(changed.replace(audience=Audience(users=(draft.author.id,))))
        notify_owner(draft, ship, AlertSetByOther(ship=ship.ref, alert=alert, by=draft.author.name))
