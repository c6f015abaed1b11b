"""The small craft's part of the fire phase: dogfights, interceptions, ships' guns and point defence, then attacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft import attack_runs, dogfights, fighter_attacks, missiles
from rules.fullthrust.craft.craft import Craft, craft_in, enemies_in_sight, target_of
from rules.fullthrust.craft.dogfights import Dogfights
from rules.fullthrust.craft.events import CraftLost
from rules.fullthrust.craft.fighter_bays import lose, take_off
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.craft.flight import reach_of
from rules.fullthrust.craft.interception import intercept
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.craft.ordnance.stages import second_stage
from rules.fullthrust.craft.pilots import goes_in
from rules.fullthrust.craft.point_defence import Threat, defend, most_kills
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.guns_on_groups import fire_on_groups
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of
from rules.fullthrust.table.geometry import arc_of, bearing, within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.stats import weapon_stats


def engage(
    draft: Draft, battle: Battle, ships: Sequence[Ship], fired: dict[int, set[str]], spare: Mapping[int, int]
) -> list[Hit]:
    """`fired` is the weapons that each ship has used, and `spare` the fire controls that it has not."""
    runs = {group.id: run for group in craft_in(draft, battle.id, "fighters") if (run := _run_of(draft, group))}
    fought = dogfights.fight(draft, battle, {id: run.target for id, run in runs.items() if run.target})
    missiles_in = list(_missile_threats(draft, battle))
    due = [craft for craft in craft_in(draft, battle.id, "salvo") if craft.since < battle.turn]
    placed = [(craft, ORDNANCE[craft.type].targets(draft, craft)) for craft in due]
    incoming = [*(each.craft for each in missiles_in if each.target), *(craft for craft, targets in placed if targets)]
    spent = {group.id: group.endurance for group in craft_in(draft, battle.id, "fighters")}
    kills = intercept(draft, battle, incoming, fought.busy)
    fought.busy.update(g.id for g in craft_in(draft, battle.id, "fighters") if g.endurance < spent[g.id])
    groups = _under_fire(draft, ships, list(_group_threats(draft, battle, runs, fought)), fired, spare)
    for n, threat in enumerate(groups):
        if threat.target and fighter_type_of(draft, threat.craft).ordnance:
            released = fighter_attacks.release_ordnance(_run(draft, threat.craft, threat.target))
            placed += [(craft, ORDNANCE[craft.type].targets(draft, craft)) for craft in released]
            groups[n] = Threat(draft.get(Craft, threat.craft.id), None)
    flying = [*groups, *missiles_in]
    threats = [*flying, *(Threat(craft, target) for craft, targets in placed for target in targets)]
    more, hits = defend(draft, ships, [t for t in threats if kills[t.craft.id] < most_kills(t.craft)], fired)
    kills += more
    for threat in flying:
        if lose(draft, threat.craft, kills[threat.craft.id]) and threat.target:
            hits += _attack(draft, draft.get(Craft, threat.craft.id), threat.target, threat.swarming)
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
    for group in (group for group in draft.all(Craft) if group.scrambling and group.battle == battle.id):
        take_off(draft, draft.get(Ship, group.mother), [group], draft.get(Position, group.mother).at)
    return hits


def _under_fire(
    draft: Draft, ships: Sequence[Ship], groups: list[Threat], fired: dict[int, set[str]], spare: Mapping[int, int]
) -> list[Threat]:
    """What is left after ships' guns, which cannot follow fighters that are attacking."""
    free = [each.craft for each in groups if not each.target or fighter_type_of(draft, each.craft).gunboats]
    fire_on_groups(draft, ships, free, fired, spare)
    return [replace(each, craft=left) for each in groups if (left := draft.find(Craft, each.craft.id))]


def _run(draft: Draft, group: Craft, target: Ship) -> attack_runs.AttackRun:
    """Spends the endurance, and any volley."""
    fit, ground = fighter_type_of(draft, group), ground_of(draft, target)
    left, volleys = group.endurance - fit.effort - bool(ground and ground.atmosphere), group.volleys_fired + 1
    group = draft.update(group, endurance=max(0, left), attacked=target.id)
    if fit.volleys:
        group = draft.update(group, volleys_fired=volleys, torpedoes_gone=volleys >= fit.volleys)
    return attack_runs.AttackRun(draft, group, target)


def _attack(draft: Draft, craft: Craft, target: Ship, swarming: bool) -> list[Hit]:
    if craft.sort == "missile":
        draft.drop(Craft, craft.id)
        return [missiles.WARHEADS[craft.type](attack_runs.AttackRun(draft, craft, target))]
    run = _run(draft, craft, target)
    return [fighter_attacks.swarm(run)] if swarming else list(fighter_attacks.fighter_attack(run))


def _run_of(draft: Draft, group: Craft) -> Threat | None:
    """The attack that it makes, if nothing stops it. One that waits takes the nearest ship."""
    if not (group.fresh and group.task in ("attack", "swarm", "wait") and fighter_type_of(draft, group).attacks_ships):
        return None
    target = target_of(draft, group)
    if not target or not within(distance := dist(group.at, target[1].at), reach_of(draft, group, target[0])):
        return None
    swarming = group.task == "swarm" and group.mode == "B" and within(distance, fighter_rules()["contact"])
    return Threat(group, target[0], swarming)


def _group_threats(draft: Draft, battle: Battle, runs: Mapping[int, Threat], fought: Dogfights) -> Iterator[Threat]:
    """Ships may not fire into a dogfight."""
    for group in craft_in(draft, battle.id, "fighters"):
        if group.attacked:
            group = draft.update(group, attacked=None)
        if group.id in fought.at_a_screen or dogfights.rivals_in_contact(draft, group):
            continue
        if group.id in runs and group.id not in fought.busy and goes_in(draft, group):
            yield replace(runs[group.id], craft=draft.get(Craft, group.id))
        else:
            yield Threat(draft.get(Craft, group.id), None)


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
