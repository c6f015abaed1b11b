"""Alert status: a ship caught unready takes more damage and cannot fight, and climbs to Red a step a turn."""

from typing import ClassVar, Literal

from rules.battle.battle import current, require_active
from rules.core.draft import Command, Draft
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship, own_ship, tell_owner
from rules.fullthrust.design.systems import DRIVE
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


def title(alert: Alert) -> str:
    return f"{alert.replace('-', ' ').title()} alert"


def at_alert(vessel: FullThrustShip, alert: Alert, scramble: bool) -> FullThrustShip:
    """A ship that may scramble from White has every system to repair, but for the parties that do it."""
    lost = list(vessel.lost)
    for tag in vessel.cold:
        lost.remove(tag)
    vessel = vessel.replace(alert=alert, lost=tuple(lost), cold=(), just_woken=False)
    if alert is not Alert.WHITE or not scramble:
        return vessel
    cold = [system.tag for system in vessel.working() if system.type != "damage-control"]
    cold += [DRIVE] * (DRIVE in cold and DRIVE not in vessel.lost)
    return vessel.replace(lost=(*vessel.lost, *cold), cold=tuple(cold))


def raise_alert(draft: Draft, ship: Ship, vessel: FullThrustShip) -> None:
    """At the end of a turn."""
    after_yellow = Alert.YELLOW_TWO if draft.options.yellow_steps == 2 else Alert.RED
    steps = {Alert.GREEN: Alert.YELLOW_ONE, Alert.YELLOW_ONE: after_yellow, Alert.YELLOW_TWO: Alert.RED}
    alert = vessel.alert if vessel.just_woken else steps.get(vessel.alert)
    if alert:
        draft.update(vessel, alert=alert, just_woken=False)
        draft.announce(f"{ship.name} goes to {title(alert)}: {ALLOWS[alert]}.", ship.ref)


class SetAlert(Command):
    kind: Literal["set-alert"] = "set-alert"
    sealed: ClassVar[bool] = True
    ship: str
    status: str

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        require_active(ship)
        vessel = ship_state_of(draft, ship)
        alert = choose(self.status, {alert.value: alert for alert in Alert} | _SPELLINGS, "alert status")
        draft.enter(ship.battle)
        battle, order = current(draft), list(Alert)
        raised = order.index(alert) > order.index(vessel.alert)
        if battle and raised and not draft.by_umpire:
            how = (
                "only an umpire can change that"
                if vessel.alert is Alert.WHITE
                else "it climbs a step each turn by itself"
            )
            raise Refusal(f"{ship.name} was caught at {title(vessel.alert)}, and in a battle {how}.")
        if alert is vessel.alert:
            raise Refusal(f"{ship.name} is already at {title(alert)}.")
        if raised or alert is Alert.WHITE:
            draft.put(at_alert(vessel, alert, scramble=bool(battle and battle.scramble)))
        else:  # standing down must not start the systems that are still cold
            draft.update(vessel, alert=alert, just_woken=False)
        news = f"{ship.name} goes to {title(alert)}: {ALLOWS[alert]}."
        with sealed_if_hidden(draft, ship.id):
            draft.announce(news, ship.ref)
        if vessel.veil and draft.side_of(draft.author.id) != ship.side:
            draft.tell(news, ship.ref)
        tell_owner(draft, ship, f"put {ship.name} at {title(alert)}")
