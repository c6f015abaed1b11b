"""What officers do once it is known who fires on whom, and before any die is thrown.

An action against an attack that never comes, or that would change nothing, is not spent.
"""

from collections.abc import Iterable
from dataclasses import replace

from rules.battle.battle import Battle, ships_in
from rules.battle.game import Hit
from rules.battle.standing_orders import explain_if_unpaid, standing_for
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.damage.armour_and_hull import damaged
from rules.fullthrust.fire.attack_rolls import Attack
from rules.fullthrust.fire.solutions import FireSolver, expected_of_a_die
from rules.fullthrust.officers.events import AttackEvaded
from rules.fullthrust.officers.ordered_actions import try_to_spend, unspent
from rules.fullthrust.order import SPENT_WITH_THE_MOVE, FullThrustOrder, OrderedAction, order_of
from rules.fullthrust.screens import stops_every_beam
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import ActionCost, PlannedAction

HARMLESS = 1
"""An action is not worth spending to spare less damage than this, unless it may save the ship."""


def planned_by(ship: int, spends: Iterable[OrderedAction]) -> list[PlannedAction]:
    return [PlannedAction(ship, spend.action, spend.officer) for spend in spends for _ in range(spend.times)]


def planned_with_the_move(campaign: Campaign, battle: int) -> list[PlannedAction]:
    ships = ships_in(campaign, campaign.get(Battle, battle))
    return [plan for s in ships for plan in planned_by(s.id, order_of(campaign, s).spending(*SPENT_WITH_THE_MOVE))]


def defend_as_ordered(draft: Draft, ship: Ship, order: FullThrustOrder, incoming: list[Attack], action: str) -> None:
    for spend in order.spending(action):
        attack = next((attack for attack in incoming if attack.ship.id == spend.ship and attack.shots), None)
        if attack is None or (action == "halve-attack" and attack.dice < 2):
            firer = draft.get(Ship, spend.ship or 0).name
            unspent(draft, ship, spend, "one-die" if attack else "no-attack", firer=firer)
        else:
            _evade_or_halve(draft, attack, spend)


def _evade_or_halve(draft: Draft, attack: Attack, spend: OrderedAction) -> None:
    if not try_to_spend(draft, attack.target, spend):
        return
    if spend.action == "evade":
        attack.shots = []
        if draft.get(
            FullThrustShip, attack.target.id
        ).hidden_sheet:  # the action itself is then told to its own side alone
            firers_side = Audience(sides=(attack.ship.side,))
            draft.emit(AttackEvaded(ship=attack.target.ref, firer=attack.ship.ref, audience=firers_side))
    else:
        attack.halve()


def defend_by_standing_order(
    draft: Draft, ship: Ship, order: FullThrustOrder, incoming: list[Attack], action: str
) -> None:
    """On `auto`, for the heaviest attacks first, when the fire expected would otherwise fill another row.

    Evading is settled before any halving, so it allows for the halving to come, and for its price.
    What the ship has been ordered to spend later in the turn is kept back.
    """
    ft_ship, evading = draft.get(FullThrustShip, ship.id), action == "evade"
    answered = {spend.ship for spend in order.spending("evade", "halve-attack")}
    to_come = order.spending("hail", *SPENT_WITH_THE_MOVE, *["boost-shot"] * evading)
    total = sum(attack.expected for attack in incoming)

    halving = ActionCost(ship=ship.id, action="halve-attack")
    for spend in order.spending("halve-attack") if evading else ():
        for attack in (attack for attack in incoming if attack.ship.id == spend.ship):
            if halving.payer(draft):
                total -= _spared_by_halving(attack)
                to_come.append(spend)
    for attack in sorted(incoming, key=lambda attack: -attack.expected):
        choices = [("halve-attack", _spared_by_halving(attack)), *[("evade", attack.expected)] * evading]
        for choice, spared in choices:
            standing = standing_for(draft, ship, choice)
            if attack.ship.id in answered or standing.policy != "auto":
                continue
            if not _is_worth_an_action(draft, ft_ship, total, spared):
                continue
            bill = ActionCost(ship=ship.id, action=choice)
            if choice == action:
                explain_if_unpaid(draft, bill)
            bill = bill.replace(reserve=standing.reserve).after(draft, planned_by(ship.id, to_come))
            if not (payer := bill.payer(draft)):
                continue
            if choice == action:
                before = attack.expected
                _evade_or_halve(draft, attack, OrderedAction(action=action, ship=attack.ship.id, officer=payer.id))
                total -= before - attack.expected
            else:
                total -= spared
                to_come.append(OrderedAction(action=choice, officer=payer.id))
            break


def _is_worth_an_action(draft: Draft, ft_ship: FullThrustShip, expected: float, spared: float) -> bool:
    worse, better = (
        damaged(draft, ft_ship, Hit(ship=ft_ship.id, by=None, points=round(points)))
        for points in (expected, expected - spared)
    )
    return better.rows_filled < worse.rows_filled and (spared >= HARMLESS or not worse.hull_left)


def _spared_by_halving(attack: Attack) -> float:
    return attack.dice // 2 / max(1, attack.dice) * attack.expected


def boost_shots(draft: Draft, ship: Ship, order: FullThrustOrder, outgoing: list[Attack]) -> None:
    """Without a battery named, the one whose dice are worth most."""
    for spend in order.spending("boost-shot"):
        for _ in range(spend.times):
            beams = [
                (expected_of_a_die(shot.battery.weapon, shot.aim), shot.battery.grade, n, attack)
                for attack in outgoing
                for n, shot in enumerate(attack.shots)
                if shot.battery.boosts and spend.battery in (None, shot.battery.tag) and shot.expected
            ]
            if not beams:
                unspent(draft, ship, spend, "no-shot")
                break
            *_, n, attack = max(beams, key=lambda beam: beam[:2])
            shot = attack.shots[n]
            if not try_to_spend(draft, ship, spend.replace(battery=shot.battery.tag)):
                break
            aim, dice = shot.battery.weapon.boosted(shot.aim, shot.dice)
            attack.shots[n] = replace(shot, aim=aim, dice=dice)


def boost_shields(draft: Draft, ship: Ship, order: FullThrustOrder, incoming: list[Attack]) -> None:
    screened = any(shot.battery.weapon.screened for attack in incoming for shot in attack.shots)
    for spend in order.spending("boost-shields"):
        for _ in range(spend.times):
            if not screened or stops_every_beam(draft.get(FullThrustShip, ship.id).screens):
                unspent(draft, ship, spend, "screens-enough" if screened else "no-beams")
                break
            if not try_to_spend(draft, ship, spend):
                break
    ft_ship = draft.get(FullThrustShip, ship.id)
    # Shots were chosen from the firer's view, which shows a hidden sheet as it was built, and not all its defences.
    for attack in incoming if ft_ship.active("boost-shields") or ft_ship.hidden_sheet else ():
        aims = FireSolver(draft, attack.ship).aims(ship, [shot.battery for shot in attack.shots])
        shots = (
            replace(shot, aim=aim, dice=shot.dice + shot.battery.dice(aim) - shot.battery.dice(shot.aim))
            for shot, aim in zip(attack.shots, aims, strict=True)
        )
        attack.shots = [shot for shot in shots if shot.dice > 0]
