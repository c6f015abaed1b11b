"""The small craft's part of the fire phase: dogfights, then point defence, then their attacks on ships."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft import attack_runs, dogfights, fighter_attacks, missiles
from rules.fullthrust.craft.craft import Craft, craft_in, enemies_in_sight, target_of
from rules.fullthrust.craft.events import CraftLost
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.craft.ordnance.stages import second_stage
from rules.fullthrust.craft.point_defence import Threat, defend
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of
from rules.fullthrust.table.geometry import arc_of, bearing, within
from rules.fullthrust.weapons.stats import weapon_stats


def engage(draft: Draft, battle: Battle, ships: Sequence[Ship], fired: dict[int, set[str]]) -> list[Hit]:
    busy = dogfights.fight(draft, battle)
    flying = [*_group_threats(draft, battle, busy), *_missile_threats(draft, battle)]
    due = [craft for craft in craft_in(draft, battle.id, "salvo") if craft.since < battle.turn]
    placed = [(craft, ORDNANCE[craft.type].targets(draft, craft)) for craft in due]
    threats = [*flying, *(Threat(craft, target) for craft, targets in placed for target in targets)]
    kills, hits = defend(draft, ships, threats, fired)
    for threat in flying:
        if lose(draft, threat.craft, kills[threat.craft.id]) and threat.target:
            hits.append(_attack(draft, draft.get(Craft, threat.craft.id), threat.target, threat.swarming))
    for craft, targets in placed:
        if craft.endurance and not targets:
            second_stage(draft, craft, battle.turn)
        else:
            hits += ORDNANCE[craft.type].strike(draft, craft, targets, kills[craft.id])
    for craft in craft_in(draft, battle.id, "missile", "salvo"):
        burnt_out = battle.turn - craft.since >= (weapon_stats("missile")["turns"] if craft.sort == "missile" else 1)
        if burnt_out:
            draft.drop(Craft, craft.id)
            if not any(threat.craft.id == craft.id and threat.target for threat in threats):
                draft.emit(CraftLost(craft=craft.ref(draft), cause="no-target"))
    return hits


def _attack(draft: Draft, craft: Craft, target: Ship, swarming: bool) -> Hit:
    run = attack_runs.AttackRun(draft, craft, target)
    if craft.sort == "missile":
        draft.drop(Craft, craft.id)
        return missiles.WARHEADS[craft.type](run)
    ground = ground_of(draft, target)
    draft.update(craft, endurance=max(0, craft.endurance - 1 - bool(ground and ground.atmosphere)))
    return fighter_attacks.swarm(run) if swarming else fighter_attacks.fighter_attack(run)


def _group_threats(draft: Draft, battle: Battle, busy: set[int]) -> Iterator[Threat]:
    """Ships may not fire into a dogfight."""
    for group in craft_in(draft, battle.id, "fighters"):
        if dogfights.rivals_in_contact(draft, group):
            continue
        task, target = group.task, target_of(draft, group)
        able = group.id not in busy and group.fresh
        if not (target and able and task in ("attack", "swarm") and fighter_type_of(draft, group).attacks_ships):
            yield Threat(group, None)
            continue
        distance = dist(group.at, target[1].at)
        swarming = task == "swarm" and group.mode == "B" and within(distance, fighter_rules()["contact"])
        locked = within(distance, lock_range(draft, target[0], fighter_rules()["reach"]))
        yield Threat(group, target[0] if locked else None, swarming)


def _missile_threats(draft: Draft, battle: Battle) -> Iterator[Threat]:
    """A missile holds out for its own target, until it is about to burn out."""
    rules = weapon_stats("missile")
    for missile in craft_in(draft, battle.id, "missile"):
        target, last_chance = target_of(draft, missile), battle.turn - missile.since >= rules["turns"]
        candidates = [*filter(None, [target]), *(enemies_in_sight(draft, missile) if last_chance else ())]
        near = (
            ship
            for ship, there in candidates
            if within(dist(missile.at, there.at), lock_range(draft, ship, rules["reach"], missile=True))
            and arc_of(bearing(missile.at, missile.course, there.at), Edition.SECOND) != "A"
        )
        yield Threat(missile, next(near, None))
