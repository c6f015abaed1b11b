"""Whether all that an order names exists, and is of the right sort."""

from rules.battle.teams import is_enemy
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.order import DeviceOrder, FireOrder, OrderedAction, PlayedCard
from rules.fullthrust.ship import AFFLICTIONS, FullThrustShip, ship_state_of
from rules.fullthrust.table.spots import Spot
from rules.officers.actions import MOST_TIMES, SHORTHAND, actions
from rules.officers.officer import Officer

TARGET_WORDS = {"enemy": "an enemy", "friend": "a friend", "any": "a ship"}
AIMED_AT_A_SHIP = ("evade", "halve-attack", "hail")
AIMED_AT_A_BATTERY = ("boost-shot", "upgrade-battery")


def known_ship(view: View, id: int | None) -> Ship:
    if (ship := view.find(Ship, id)) is None:
        raise Refusal(f"There is no ship #{id}." if id else "That order needs a ship as its target.")
    return ship


def _require_systems(view: View, ship: Ship, tags: tuple[str, ...]) -> None:
    state = ship_state_of(view, ship)
    for tag in tags:
        if all(system.tag != tag for system in (*state.design.systems, *state.core)):
            raise Refusal(f"{ship.name} has no system {quoted(tag)}.")


def require_aimable(view: View, target: Ship, tag: str) -> None:
    _require_systems(view, target, (tag,))
    theirs = view.get(FullThrustShip, target.id)
    if theirs.system(tag).spec.role == "core":
        raise Refusal(f"{tag} is a core system, and nothing can be aimed at those.")
    if not theirs.works(tag):
        state = "still shut down" if tag in theirs.cold else "already out of action"
        raise Refusal(f"{tag} of {target.name} is {state}, and only a working system can be aimed at.")


def check_volley(view: View, ship: Ship, volley: FireOrder) -> None:
    target = known_ship(view, volley.target)
    if volley.weapons:
        _require_systems(view, ship, volley.weapons)
    if volley.system:
        require_aimable(view, target, volley.system)


def check_action(view: View, ship: Ship, spend: OrderedAction) -> None:
    action = spend.action
    if action not in actions() or (spend.shorthand and SHORTHAND.get(spend.shorthand) != action):
        raise Refusal(f"There is no action {quoted(spend.shorthand or action)}.")
    if actions()[action].when == "reaction":
        raise Refusal(f"{action} answers the dice, so it is no order. `/officer standing` says when to spend it.")
    if not 1 <= spend.times <= MOST_TIMES:
        raise Refusal(f"An action is spent 1 to {MOST_TIMES} times, not {spend.times}.")
    if action in AIMED_AT_A_SHIP:
        known_ship(view, spend.ship)
    targets = ((spend.ship, AIMED_AT_A_SHIP), (spend.battery, AIMED_AT_A_BATTERY), (spend.patient, ("cure",)))
    if any(target is not None and action not in takers for target, takers in targets):
        raise Refusal(f"{action} takes no such target.")
    for id in (spend.officer, spend.patient):
        if id is not None and view.find(Officer, id) is None:
            raise Refusal(f"There is no officer #{id}.")


def check_use(view: View, ship: Ship, use: DeviceOrder) -> None:
    device = DEVICES.get(use.word)
    if device is None or use != device.use(ship=use.ship, tags=use.tags, systems=use.systems, text=use.text):
        raise Refusal(f"{quoted(use.word)} is not an order.")
    _require_systems(view, ship, use.tags)
    if (use.text and not (device.takes_text or device.places)) or (not device.target and (use.ship or use.systems)):
        raise Refusal(f"`{use.word}` takes no such target.")
    if device.places:
        Spot.read(use.text)
    if device.target:
        target = known_ship(view, use.ship)
        if target.battle != ship.battle or not device.may_name(is_enemy(view, ship, target.side), use.text):
            raise Refusal(f"`{use.word}` needs {TARGET_WORDS[device.target]} in this battle.")
        for tag in use.systems:
            require_aimable(view, target, tag)


def check_card(view: View, ship: Ship, played: PlayedCard) -> None:
    for id in played.scans:
        known_ship(view, id)


def check_repair(view: View, ship: Ship, job: str) -> None:
    if job not in AFFLICTIONS:
        _require_systems(view, ship, (job,))
