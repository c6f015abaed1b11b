"""The officers' actions that a ship can pay for at a table, and that would change something."""

from collections.abc import Iterator
from functools import partial

from rules.battle.answers import open_for
from rules.battle.battle import battle_of, enemies_of
from rules.battle.officers.commands import Act
from rules.battle.officers.hails import surrenders_on, why_not_hail
from rules.battle.tabletop_choices import Offer, TabletopQuestion
from rules.core.choices import Choice
from rules.core.english import count, or_more
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.commands.officer_act import OFFICERS
from rules.fullthrust.officers.action_effects import BEST_UPGRADE, fit_for
from rules.fullthrust.screens import MOST_REINFORCED
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import SIZES, ActionCost, actions
from rules.officers.cultures import ref
from rules.officers.officer import aboard

Target = tuple[str, str, str]
"""A label, the target as `Act` takes it, and a detail."""


def action_choices(view: View, ship: Ship) -> Iterator[Offer]:
    if open_for(view, ship):
        return
    ft_ship, joined = view.get(FullThrustShip, ship.id), battle_of(view, ship).joined
    for action in actions().values():
        bill = ActionCost(ship=ship.id, action=action.id)
        if (joined and action.when == "before-battle") or not (payer := bill.payer(view)):
            continue
        label, act = action.id.replace("-", " ").capitalize(), Act(ship=f"#{ship.id}", action=action.id)
        price, name = f"{bill.price(payer)} of {count(payer.actions, 'action')}", ref(view, payer).name
        detail = f"{price}: {action.effect} ({name})"
        if _would_change(ft_ship, action.id):
            yield Choice(label, act, detail)
        elif len(targets := list(_targets(view, ship, ft_ship, action.id))) == 1:
            shown, target, odds = targets[0]
            detail = f"{price}: {odds} ({name})" if action.id == "hail" else detail
            yield Choice(f"{label}: {shown}", act.replace(target=target), detail)
        elif targets:
            yield TabletopQuestion(label, partial(_aimed, act, targets), detail, question="Which")


def _aimed(act: Act, targets: list[Target]) -> Iterator[Choice]:
    return (Choice(label, act.replace(target=target), detail) for label, target, detail in targets)


def _would_change(ft_ship: FullThrustShip, action: str) -> bool:
    """Of the actions that take no target."""
    fresh, thrust = not ft_ship.active(action), ft_ship.drive_thrust
    return {
        "reinforce-shields": ft_ship.standing_screens < MOST_REINFORCED,
        "tune-turning": fresh and ft_ship.turn_limit < thrust and not ft_ship.design.advanced_drive,
        "tune-engines": fresh and thrust > 0,
        "boost-shields": not ft_ship.screens_down,
        "second-guess": fresh,
        "emergency-thrust": thrust > 0,
    }.get(action, False)


def _targets(view: View, ship: Ship, ft_ship: FullThrustShip, action: str) -> Iterator[Target]:
    if action in ("avoid-damage", "evade", "halve-attack"):
        held = {effect.ship for effect in (*ft_ship.active("evade"), *ft_ship.active(action))}
        yield from ((enemy.name, f"#{enemy.id}", "") for enemy in enemies_of(view, ship) if enemy.id not in held)
    elif action == "hail":
        for enemy in (enemy for enemy in enemies_of(view, ship) if not why_not_hail(view, ship, enemy)):
            need = surrenders_on(OFFICERS.rows_lost(view, enemy))
            yield enemy.name, f"#{enemy.id}", f"surrenders on {or_more(need)}"
    elif action in ("upgrade-battery", "boost-shot"):
        for beam in fit_for(ft_ship, action):
            if action == "boost-shot" or ft_ship.beam_class(beam) < BEST_UPGRADE:
                yield beam.tag, beam.tag, beam.label
    elif action == "cure":
        yield from ((ref(view, o).name, f"#{o.id}", "") for o in aboard(view, ship.id) if o.hurt)
    elif action == "dodge":
        for n, size in enumerate(SIZES):
            bill = ActionCost(ship=ship.id, action=action, size=n)
            if payer := bill.payer(view):
                yield f"a {size} body", size, count(bill.price(payer) or 0, "action")
