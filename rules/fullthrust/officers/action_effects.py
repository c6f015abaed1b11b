"""What each of the officers' actions does to a Full Thrust ship.

Each checks that it would change something, makes the change, and returns it. It is paid for
by its caller. `target` is as typed; without one, an action takes the obvious choice.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.battle.battle import enemies_of
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.officers.events import ActionResult
from rules.fullthrust.screens import MOST_REINFORCED
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.officers import deeds
from rules.officers.actions import actions
from rules.officers.casualties import cure
from rules.officers.cultures import ref
from rules.officers.lookup import officer_named
from rules.officers.officer import aboard

BEST_UPGRADE = 3


@dataclass(frozen=True)
class ActionUse:
    draft: Draft
    ship: Ship
    action: str
    target: str | None

    @property
    def ft_ship(self) -> FullThrustShip:
        return self.draft.get(FullThrustShip, self.ship.id)

    def do(self) -> ActionResult:
        return _ACTION_EFFECTS[self.action](self)

    def hold(self, text: str, ship: int | None = None, system: str | None = None) -> FullThrustShip:
        """Put it in effect: for the battle if it is a preparation, and otherwise for this turn."""
        turns = None if actions()[self.action].when == "before-battle" else 1
        effect = Effect(id=self.action, text=f"{self.action}: {text}", turns=turns, ship=ship, system=system)
        return self.draft.put(self.ft_ship.having(effect))

    def once(self) -> None:
        if self.ft_ship.active(self.action):
            raise Refusal(f"{self.action} is already in effect on {self.ship.name}, and a second would add nothing.")

    def needs_drive(self) -> None:
        if not self.ft_ship.drive_thrust:
            raise Refusal(f"{self.ship.name} has no working drive, so {self.action} would change nothing.")

    def battery(self, fit: list[System], what: str) -> System:
        """Without a target: the strongest, and of those the one that covers most."""
        if not fit:
            raise Refusal(f"{self.ship.name} has no {what}.")
        fit = sorted(fit, key=lambda battery: (-self.ft_ship.beam_class(battery), -len(battery.arcs)))
        battery = fit[0] if self.target is None else self.ft_ship.system_named(self.target, fit)
        if battery not in fit:
            raise Refusal(f"{battery.label} is not a {what}. Try {listed((b.tag for b in fit), 'or')}.")
        return battery


def _against_an_attack(action_use: ActionUse) -> ActionResult:
    enemies = enemies_of(action_use.draft, action_use.ship)
    if action_use.target is None and len(enemies) != 1:
        names = listed((enemy.name for enemy in enemies), "or", most=10)
        raise Refusal(f"Say whose attack with `target`: {names}." if enemies else "No enemy is left to fire.")
    firer = enemies[0] if action_use.target is None else ship_named(action_use.draft.view(), action_use.target)
    if firer.id not in (enemy.id for enemy in enemies):
        raise Refusal(f"{firer.name} is not an enemy that can fire on {action_use.ship.name}.")
    for held in (*action_use.ft_ship.active("evade"), *action_use.ft_ship.active(action_use.action)):
        if held.ship == firer.id:
            raise Refusal(f"{action_use.ship.name} already has {held.id} in effect against {firer.name} this turn.")
    outcome = {
        "evade": "throws no dice",
        "halve-attack": "throws half its dice",
        "avoid-damage": "does no damage",
    }
    text = f"the attack by {firer.name} {outcome[action_use.action]}"
    action_use.hold(text, ship=firer.id)
    return ActionResult(firer=firer.ref)


def _upgrade_battery(action_use: ActionUse) -> ActionResult:
    ft_ship = action_use.ft_ship
    fit = [system for system in ft_ship.working() if 0 < ft_ship.beam_class(system) < BEST_UPGRADE]
    second = ft_ship.design.edition is Edition.SECOND
    battery = action_use.battery(fit, "working B or C battery" if second else "working Beam-1 or Beam-2")
    grade = ft_ship.beam_class(battery) + 1
    text = f"{battery.tag} fires as " + ({2: "a B battery", 3: "an A battery"}[grade] if second else f"a Beam-{grade}")
    action_use.hold(text, system=battery.tag)
    return ActionResult(battery=battery.tag, beam_class=grade, edition=ft_ship.design.edition)


def _reinforce_shields(action_use: ActionUse) -> ActionResult:
    if action_use.ft_ship.standing_screens >= MOST_REINFORCED:
        raise Refusal(f"{action_use.ship.name} has screen level {MOST_REINFORCED}, the most that can be reinforced to.")
    return ActionResult(screens=action_use.hold("+1 screen level").standing_screens)


def _tune(action_use: ActionUse) -> ActionResult:
    action_use.once()
    action_use.needs_drive()
    turning = action_use.action == "tune-turning"
    if turning and (
        action_use.ft_ship.design.advanced_drive or action_use.ft_ship.turn_limit >= action_use.ft_ship.drive_thrust
    ):
        raise Refusal(f"{action_use.ship.name} can already use all its thrust for turning.")
    ft_ship = action_use.hold("+1 thrust usable for turning" if turning else "+1 thrust, not for turning")
    return ActionResult(thrust=ft_ship.thrust, turn_limit=ft_ship.turn_limit)


def fit_for(ft_ship: FullThrustShip, action: str) -> list[System]:
    """The weapons that an action aimed at a battery can help. Only a beam is upgraded."""
    return [s for s in ft_ship.working() if s.spec.beam or (s.spec.boost and action == "boost-shot")]


def _boost_shot(action_use: ActionUse) -> ActionResult:
    battery = action_use.battery(fit_for(action_use.ft_ship, "boost-shot"), "working battery that can be boosted")
    ft_ship = action_use.hold(f"{battery.spec.boosted_by} for {battery.tag}", system=battery.tag)
    if not battery.spec.beam:
        return ActionResult(battery=battery.tag, boost=battery.spec.boost)
    dice = ft_ship.beam_class(battery) + sum(
        effect.system == battery.tag for effect in ft_ship.active(action_use.action)
    )
    return ActionResult(battery=battery.tag, dice=dice)


def _boost_shields(action_use: ActionUse) -> ActionResult:
    if action_use.ft_ship.screens_down:
        raise Refusal(f"The screens of {action_use.ship.name} are down this turn, so a boost would change nothing.")
    return ActionResult(screens=action_use.hold("+1 screen level").screens)


def _second_guess(action_use: ActionUse) -> ActionResult:
    action_use.once()
    action_use.hold("moves after all the others")
    return ActionResult()


def _dodge(action_use: ActionUse) -> ActionResult:
    action_use.hold(f"misses a {action_use.target} body")
    return ActionResult(body_size=action_use.target)


def _emergency_thrust(action_use: ActionUse) -> ActionResult:
    action_use.needs_drive()
    ft_ship = action_use.hold("+1 thrust, not for turning")
    return ActionResult(thrust=ft_ship.thrust, turn_limit=ft_ship.turn_limit)


def _cure(action_use: ActionUse) -> ActionResult:
    draft, ship = action_use.draft, action_use.ship
    hurt = sorted((officer for officer in aboard(draft, ship.id) if officer.hurt), key=lambda o: -o.points)
    if not hurt:
        raise Refusal(f"Nobody aboard {ship.name} is injured.")
    patient = hurt[0] if action_use.target is None else officer_named(draft.view(), action_use.target, ship.id)
    if patient not in hurt:
        names = listed((officer.name for officer in hurt), "or")
        raise Refusal(f"{ref(draft, patient).name} is not among the injured aboard {ship.name}. Try {names}.")
    cure(draft, patient, deeds.Aboard(what="cured", ship=ship.ref))
    return ActionResult(patient=ref(draft, patient))


_ACTION_EFFECTS: dict[str, Callable[[ActionUse], ActionResult]] = {
    "avoid-damage": _against_an_attack,
    "evade": _against_an_attack,
    "halve-attack": _against_an_attack,
    "upgrade-battery": _upgrade_battery,
    "reinforce-shields": _reinforce_shields,
    "tune-turning": _tune,
    "tune-engines": _tune,
    "boost-shot": _boost_shot,
    "boost-shields": _boost_shields,
    "second-guess": _second_guess,
    "dodge": _dodge,
    "emergency-thrust": _emergency_thrust,
    "cure": _cure,
}
