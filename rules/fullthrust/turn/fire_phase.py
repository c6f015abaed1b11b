"""The fire phase. Everyone fires with what they had when it began, and then the damage lands."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.battle import Battle, this_battle
from rules.battle.game import Hit
from rules.battle.maps.map_view import LineOfFire
from rules.battle.officers.hails import Hail
from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.craft.nova_and_wave_blasts import blast_hits
from rules.fullthrust.craft.phase import engage
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.devices import ALL, work_devices
from rules.fullthrust.fire.attack_rolls import Attack, in_rolled_order, roll_attack
from rules.fullthrust.fire.declaration import declare, enemies_seen, may_fire
from rules.fullthrust.fire.emp_hits import emp_tests
from rules.fullthrust.fire.fire_control import channels_of
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.fire.spinal_fire import with_strips
from rules.fullthrust.movement.meteors_and_dust import locks_on
from rules.fullthrust.officers import reactions
from rules.fullthrust.officers.ordered_actions import play_cards, try_to_spend
from rules.fullthrust.order import DeviceOrder, FullThrustOrder, order_of
from rules.fullthrust.savasku.events import PowerShared
from rules.fullthrust.savasku.pools import powered
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import BattleTable, Position, on_the_table
from rules.fullthrust.table.restrictions import event_in_control, only_returns_fire
from rules.officers.actions import actions


class OpenFire(Step):
    kind: Literal["open-fire"] = "open-fire"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        for ship in on_the_table(draft, battle):
            _prepare(draft, ship)
        draft.update(battle, joined=True)
        ships = on_the_table(draft, battle)
        orders = {ship.id: order_of(draft, ship) for ship in ships}
        groups = _state_of_groups(draft, battle)
        attacks = with_strips(draft, declare(draft, ships, orders))
        hits = _fire_devices_and_craft(draft, battle, ships, attacks)
        skirmished = groups != _state_of_groups(draft, battle)
        attacks = [attack for attack in attacks if locks_on(draft, attack.ship, attack.target)]
        _react(draft, ships, orders, attacks)
        lines = []
        for attack in in_rolled_order(draft, attacks):
            hits += (done := roll_attack(draft, attack))
            start, end = (draft.get(Position, each.id).at for each in (attack.ship, attack.target))
            side = battle.sides.index(attack.ship.side)
            lines.append(LineOfFire(side=side, start=start, end=end, damage=done[0].points))
        battle_table = draft.get(BattleTable, battle.id)
        fighting = attacks or hits or skirmished or craft_in(draft, battle.id, "missile", "salvo", "blast")
        last_shot = battle.turn if fighting else battle_table.last_shot
        draft.update(
            battle_table, fire=tuple(lines), fired_on=battle.turn, leaving=battle.conceded, last_shot=last_shot
        )
        hails = [hail for ship in ships for hail in _hails(ship, orders[ship.id])]
        for ship in ships:
            if sheet := draft.find(SavedOrder, ship.id):
                draft.update(sheet, order=orders[ship.id].after_fire())
        damage = ResolveHits(hits=tuple(hit for hit in hits if hit.points or hit.aimed or hit.shock))
        return [damage, *emp_tests(draft, attacks), *hails]


def _state_of_groups(draft: Draft, battle: Battle) -> list[tuple[int, ...]]:
    return [(group.strength, group.endurance, group.balked) for group in craft_in(draft, battle.id, "fighters")]


def _fire_devices_and_craft(draft: Draft, battle: Battle, ships: list[Ship], attacks: list[Attack]) -> list[Hit]:
    hits: list[Hit] = []
    fired: dict[int, set[str]] = defaultdict(set)
    for attack in attacks:
        fired[attack.ship.id] |= {shot.battery.tag for shot in attack.shots}
    for ship in ships:
        solver, order, extra = solver_for(draft, ship), order_of(draft, ship), list[DeviceOrder]()
        if order.fires_at_will and may_fire(draft, ship, order) and not event_in_control(solver.ft_ship):
            devices = [device for device in ALL if device.at_will and solver.ft_ship.working(*device.types)]
            devices = [device for device in devices if not any(use.word in device.words for use in order.uses)]
            extra += (use for device in devices for use in device.advise(solver, enemies_seen(solver), order))
        hits += work_devices(draft, ship, "fire", tuple(extra))
    spare = _spare_fire_controls(draft, ships, attacks) if craft_in(draft, battle.id, "fighters") else {}
    return [*hits, *blast_hits(draft, battle, ships), *engage(draft, battle, ships, fired, spare)]


def _spare_fire_controls(draft: Draft, ships: list[Ship], attacks: list[Attack]) -> dict[int, int]:
    """Of each ship that is free to fire."""
    free = (ship for ship in ships if may_fire(draft, ship, order_of(draft, ship)))
    sheets = (draft.get(FullThrustShip, ship.id) for ship in free)
    spare = {each.id: each.fire_controls for each in sheets if not (each.active("paranoia") or only_returns_fire(each))}
    for attack in (attack for attack in attacks if attack.ship.id in spare):
        spare[attack.ship.id] -= len(channels_of(attack.shots))
    return spare


def _prepare(draft: Draft, ship: Ship) -> None:
    draft.update(draft.get(FullThrustShip, ship.id), picks=())
    play_cards(draft, ship)
    list(work_devices(draft, ship, "prepare"))
    for spend in order_of(draft, ship).spends:
        if actions()[spend.action].when == "before-battle" or spend.action == "cure":
            all(try_to_spend(draft, ship, spend) for _ in range(spend.times))
    if pools := draft.put(powered(draft, ship, order_of(draft, ship))).pools:
        figures = pools.model_dump(include={"move", "attack", "defence", "repair"})
        draft.emit(PowerShared(ship=ship.ref, audience=Audience(sides=(ship.side,)), **figures))


def _react(draft: Draft, ships: list[Ship], orders: dict[int, FullThrustOrder], attacks: list[Attack]) -> None:
    """An evaded attack is not boosted, and a boosted one is then halved."""
    incoming, outgoing = defaultdict(list), defaultdict(list)
    for attack in attacks:
        incoming[attack.target.id].append(attack)
        outgoing[attack.ship.id].append(attack)
    for ship in ships:
        reactions.defend_as_ordered(draft, ship, orders[ship.id], incoming[ship.id], "evade")
        reactions.boost_shields(draft, ship, orders[ship.id], incoming[ship.id])
        reactions.defend_by_standing_order(draft, ship, orders[ship.id], incoming[ship.id], "evade")
    for ship in ships:
        reactions.boost_shots(draft, ship, orders[ship.id], outgoing[ship.id])
    for ship in ships:
        reactions.defend_as_ordered(draft, ship, orders[ship.id], incoming[ship.id], "halve-attack")
        reactions.defend_by_standing_order(draft, ship, orders[ship.id], incoming[ship.id], "halve-attack")


def _hails(ship: Ship, order: FullThrustOrder) -> list[Hail]:
    return [
        Hail(ship=ship.id, target=spend.ship or 0, officer=spend.officer, sealed=True)
        for spend in order.spending("hail")
        for _ in range(spend.times)
    ]
