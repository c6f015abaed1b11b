"""The fire phase. Everyone fires with what they had when it began, and then the damage lands."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.battle import Battle, battle_of, this_battle
from rules.battle.calls import Sheet
from rules.battle.chart import LineOfFire
from rules.battle.game import Hit
from rules.battle.spoils import commend
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.damage import Strike
from rules.fullthrust.referee import reactions
from rules.fullthrust.referee.craft.blasts import sweep
from rules.fullthrust.referee.craft.craft import craft_in
from rules.fullthrust.referee.craft.engagement import engage
from rules.fullthrust.referee.devices import ALL, work_devices
from rules.fullthrust.referee.devices.reflex import reflect
from rules.fullthrust.referee.events import Fired, WeaponFired
from rules.fullthrust.referee.gunnery import Gunner, Shot, gunner_of
from rules.fullthrust.referee.movement import HOLD
from rules.fullthrust.referee.orders import ShipOrder, Use, order_of
from rules.fullthrust.referee.payment import play, try_to_spend
from rules.fullthrust.referee.reactions import Attack
from rules.fullthrust.referee.restraints import unruly, why_no_fire
from rules.fullthrust.referee.sensor_wizard import scan
from rules.fullthrust.referee.shortlist import Quarry, quarries, shortlist
from rules.fullthrust.referee.surroundings import ground_of, through_air
from rules.fullthrust.referee.targeting import at_will, plan, volley_shots
from rules.fullthrust.referee.theatre import Position, Theatre, on_the_table
from rules.fullthrust.referee.weapons.weapon import Score
from rules.fullthrust.referee.weather import locks_on
from rules.fullthrust.surrender import Hail
from rules.fullthrust.vessel import Vessel
from rules.officers.actions import actions
from rules.officers.cultures import ref
from rules.officers.officer import Post, aboard

SIXES_COMMENDED = 3


def play_cards(draft: Draft, ship: Ship) -> None:
    """Play the cards on a ship's sheet, and strike them from it."""
    order = order_of(draft, ship)
    for played in order.cards:
        with suppress(Refusal):  # only an umpire's correction can have taken the card since
            play(draft, ship, played)
            scan(draft, ship, played)
    if order.cards:
        draft.update(draft.get(Sheet, ship.id), order=order.but(cards=()))


class OpenFire(Step):
    kind: Literal["open-fire"] = "open-fire"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        for ship in on_the_table(draft, battle):
            _prepare(draft, ship)
        draft.update(battle, joined=True)
        ships = on_the_table(draft, battle)
        orders = {ship.id: order_of(draft, ship) for ship in ships}
        attacks = _declare(draft, ships, orders)
        groups = _state_of_groups(draft, battle)
        hits = _fire_devices_and_craft(draft, battle, ships, attacks)
        skirmished = groups != _state_of_groups(draft, battle)
        attacks = [attack for attack in attacks if locks_on(draft, attack.ship, attack.target)]
        _react(draft, ships, orders, attacks)
        lines = []
        for attack in _in_rolled_order(draft, attacks):
            hits += (done := _resolve(draft, attack))
            start, end = (draft.get(Position, each.id).at for each in (attack.ship, attack.target))
            side = battle.sides.index(attack.ship.side)
            lines.append(LineOfFire(side=side, start=start, end=end, damage=done[0].points))
        theatre = draft.get(Theatre, battle.id)
        fighting = attacks or hits or skirmished or craft_in(draft, battle.id, "missile", "salvo", "blast")
        last_shot = battle.turn if fighting else theatre.last_shot
        draft.update(theatre, fire=tuple(lines), fired_on=battle.turn, leaving=battle.conceded, last_shot=last_shot)
        hails = [hail for ship in ships for hail in _hails(ship, orders[ship.id])]
        for ship in ships:
            if sheet := draft.find(Sheet, ship.id):
                draft.update(sheet, order=orders[ship.id].after_fire())
        return [Strike(hits=tuple(hit for hit in hits if hit.points or hit.aimed or hit.shock)), *hails]


def _state_of_groups(draft: Draft, battle: Battle) -> list[tuple[int, int]]:
    return [(group.strength, group.endurance) for group in craft_in(draft, battle.id, "fighters")]


def _fire_devices_and_craft(draft: Draft, battle: Battle, ships: list[Ship], attacks: list[Attack]) -> list[Hit]:
    hits: list[Hit] = []
    fired: dict[int, set[str]] = defaultdict(set)
    for attack in attacks:
        fired[attack.ship.id] |= {shot.battery.tag for shot in attack.shots}
    for ship in ships:
        gunner, order, extra = gunner_of(draft, ship), order_of(draft, ship), list[Use]()
        if order.fires_at_will and _may_fire(draft, ship, order) and not unruly(gunner.vessel):
            devices = [device for device in ALL if device.at_will and gunner.vessel.working(*device.types)]
            devices = [device for device in devices if not any(use.word in device.words for use in order.uses)]
            extra += (use for device in devices for use in device.advise(gunner, _enemies(gunner), order))
        hits += work_devices(draft, ship, "fire", tuple(extra))
    return [*hits, *sweep(draft, battle, ships), *engage(draft, battle, ships, fired)]


def _in_sight(gunner: Gunner) -> list[Ship]:
    ships = on_the_table(gunner.campaign, battle_of(gunner.campaign, gunner.ship))
    return [other for other in ships if other.id != gunner.ship.id]


def _enemies(gunner: Gunner) -> list[Ship]:
    return [other for other in _in_sight(gunner) if other.side != gunner.ship.side]


def _prepare(draft: Draft, ship: Ship) -> None:
    draft.update(draft.get(Vessel, ship.id), picks=())
    play_cards(draft, ship)
    list(work_devices(draft, ship, "prepare"))
    for spend in order_of(draft, ship).spends:
        if actions()[spend.action].when == "before-battle" or spend.action == "cure":
            all(try_to_spend(draft, ship, spend) for _ in range(spend.times))


def _declare(draft: Draft, ships: list[Ship], orders: dict[int, ShipOrder]) -> list[Attack]:
    """Ordered fire comes first, so that a side's ships at will can join it, or spare a ship that is doomed."""
    gunners = [gunner_of(draft, ship) for ship in ships if _may_fire(draft, ship, orders[ship.id])]
    planned: dict[int, Counter[int]] = defaultdict(Counter)
    shots = {gunner.ship.id: _as_ordered(draft, gunner, orders[gunner.ship.id]) for gunner in gunners}
    for gunner in gunners:
        plan(planned[gunner.ship.side], shots[gunner.ship.id])
    attacks = []
    enemies: dict[int, list[Quarry]] = {}
    for gunner in gunners:
        ship, own = gunner.ship, shots[gunner.ship.id]
        if orders[ship.id].fires_at_will and not gunner.vessel.active("paranoia"):
            if ship.side not in enemies:
                enemies[ship.side] = quarries(gunner.campaign, _enemies(gunner))
            targets = shortlist(gunner, enemies[ship.side], planned[ship.side], own)
            more = at_will(gunner, targets, planned[ship.side], own)
            plan(planned[ship.side], more)
            own = [*own, *more]
        for target in dict.fromkeys(shot.target for shot in own):
            attacks.append(Attack(ship, draft.get(Ship, target), [shot for shot in own if shot.target == target]))
            there = draft.get(Position, target)
            draft.update(there, attackers=tuple(dict.fromkeys((*there.attackers, ship.id))))
        if own:
            draft.update(gunner.position, fired=True)
        if spent := [shot.battery.tag for shot in own if shot.battery.one_shot]:
            draft.update(gunner.vessel, spent=(*gunner.vessel.spent, *spent))
            enemies.clear()  # it may now be unarmed, and so worth less
    return attacks


def _may_fire(draft: Draft, ship: Ship, order: ShipOrder) -> bool:
    manoeuvres = order.move not in (None, HOLD) and draft.get(Vessel, ship.id).active("computer-down")
    return not (order.jump or manoeuvres or why_no_fire(draft, ship))


def _as_ordered(draft: Draft, gunner: Gunner, order: ShipOrder) -> list[Shot]:
    if gunner.vessel.active("paranoia"):
        # A shot at a cloaked friend would show the enemy where that is.
        plain = (other for other in _in_sight(gunner) if draft.get(Position, other.id).hidden_by != gunner.ship.side)
        nearest = sorted(plain, key=gunner.distance)[:1]
        return at_will(gunner, nearest, Counter())
    shots: list[Shot] = []
    for volley in order.volleys:
        try:
            shots += volley_shots(gunner, volley, shots)
        except Refusal as refusal:
            for tag in volley.weapons:
                with suppress(Refusal):
                    shots += volley_shots(gunner, volley.but(weapons=(tag,)), shots)
            text = f"The fire of {gunner.ship.name} was trimmed to what was still legal. {refusal}"
            draft.tell(text, gunner.ship.ref, side=gunner.ship.side)
    return shots


def _react(draft: Draft, ships: list[Ship], orders: dict[int, ShipOrder], attacks: list[Attack]) -> None:
    """An evaded attack is not boosted, and a boosted one is then halved."""
    incoming, outgoing = defaultdict(list), defaultdict(list)
    for attack in attacks:
        incoming[attack.target.id].append(attack)
        outgoing[attack.ship.id].append(attack)
    for ship in ships:
        reactions.blunt_as_ordered(draft, ship, orders[ship.id], incoming[ship.id], "evade")
        reactions.boost_shields(draft, ship, orders[ship.id], incoming[ship.id])
    for ship in ships:
        reactions.boost_shots(draft, ship, orders[ship.id], outgoing[ship.id])
    for ship in ships:
        reactions.blunt_as_ordered(draft, ship, orders[ship.id], incoming[ship.id], "halve-attack")
        reactions.blunt_by_standing_order(draft, ship, orders[ship.id], incoming[ship.id])


def _in_rolled_order(draft: Draft, attacks: list[Attack]) -> list[Attack]:
    """Target by target. The order of the attacks on each settles only who gets the credit."""
    by_target: dict[int, list[Attack]] = defaultdict(list)
    for attack in attacks:
        by_target[attack.target.id] += [attack] if attack.shots else []
    ordered = []
    for _, left in sorted(by_target.items()):
        while len(left) > 1:
            ordered.append(left.pop(draft.dice.draw(len(left), f"order of attacks on {left[0].target.name}") - 1))
        ordered += left
    return ordered


def _resolve(draft: Draft, attack: Attack) -> list[Hit]:
    """The hit on the target, and any that its reflex field sends back."""
    ship, target = attack.ship, attack.target
    weapons, aimed = [], []
    scores: list[Score] = []
    of_beams: list[Score] = []
    burnt, deep = [], 0
    for shot in attack.shots:
        why = f"{ship.name} {shot.battery.tag} at {target.name}"
        throw = shot.battery.weapon.throw(shot.aim, shot.dice, partial(draft.dice.die, why))
        need = shot.battery.weapon.needs(shot.aim)
        weapons.append(
            WeaponFired(tag=shot.battery.tag, need=need, faces=throw.faces, extra=throw.extra, aimed_at=shot.system)
        )
        scores += throw.scores
        deep += sum(score.pierce for score in throw.scores) * shot.battery.weapon.only_at_bases
        of_beams += throw.scores if shot.battery.weapon.screened else ()
        burnt += [shot.battery.tag] * throw.burns_out
        aimed += [shot.system] if shot.system and any(score.knocks_out for score in throw.scores) else []
    pierce = sum(score.pierce for score in scores)
    points = pierce + sum(score.soft for score in scores)
    crew = [officer for officer in aboard(draft, ship.id) if officer.on_duty]
    gunner = next((officer for officer in crew if officer.post is Post.TACTICAL), crew[0] if crew else None)
    aim = attack.shots[0].aim
    draft.emit(
        Fired(
            ship=ship.ref,
            gunner=ref(draft, gunner) if gunner else None,
            target=target.ref,
            distance=aim.distance,
            screens=aim.screens,
            through_air=through_air(draft, target, ground_of(draft, ship)),
            weapons=tuple(weapons),
            damage=points,
            knocked_out=tuple(aimed),
        )
    )
    sixes = sum(weapon.faces.count(6) for weapon in weapons)
    if sixes >= SIXES_COMMENDED and 3 * sixes >= attack.dice:
        commend(draft, ship, (Post.TACTICAL,), f"threw {sixes} sixes in one attack on {target.name}")
    for tag in burnt:
        vessel = draft.get(Vessel, ship.id)
        draft.update(vessel, spent=(*vessel.spent, tag))
        draft.announce(f"{tag} of {ship.name} burns out for the rest of the battle.", ship.ref)
    hit = Hit(ship=target.id, by=ship.id, points=points, pierce=pierce, deep=deep, aimed=tuple(aimed), told=True)
    return reflect(draft, hit, sum(score.soft for score in of_beams), sum(score.pierce for score in of_beams))


def _hails(ship: Ship, order: ShipOrder) -> list[Hail]:
    return [
        Hail(ship=ship.id, target=spend.ship or 0, officer=spend.officer, sealed=True)
        for spend in order.spending("hail")
        for _ in range(spend.times)
    ]
