"""Fighters against fighters. All fire at once, with the strength that they had."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import dist
from typing import NamedTuple

from rules.battle.battle import Battle
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.events import CaughtGoingHome, Escape, FightersFired, GroupEvaded, ScreenMet
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of, kill_table, shoot
from rules.fullthrust.craft.screening import meetings
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within

NO_REPLY_UP_TO = 2
EVADES_UP_TO = 4


def _rivals(campaign: Campaign, group: Craft, reach: float) -> list[Craft]:
    others = (other for other in craft_in(campaign, group.battle, "fighters") if is_enemy(campaign, group, other.side))
    return sorted((o for o in others if within(dist(o.at, group.at), reach)), key=lambda o: dist(o.at, group.at))


def rivals_in_contact(campaign: Campaign, group: Craft) -> list[Craft]:
    return _rivals(campaign, group, fighter_rules()["contact"])


def need_of(table: Sequence[int], modifier: int = 0) -> int:
    return max(1, next(face for face, kills in enumerate(table, 1) if kills) - modifier)


def speed_of(campaign: Campaign, group: Craft) -> float:
    return float(fighter_type_of(campaign, group).move * fighter_rules()["modes"][group.mode])


def dice_of(campaign: Campaign, group: Craft) -> int:
    """Against small craft."""
    fit = fighter_type_of(campaign, group)
    return group.strength * (1 if fit.poor_dogfighter else fit.dice) + (group.pilots == "ace")


def _fire(draft: Draft, group: Craft, target: Craft, others: Sequence[Craft] = ()) -> Counter[int]:
    """One roll. Its kills are shared evenly with those of the others that are as hard to kill."""
    fit = fighter_type_of(draft, group)
    fleet_book = fit.edition is Edition.FLEET_BOOK
    poor = fit.poor_dogfighter or (fleet_book and group.endurance <= 0)
    shooter, modifier = "poor-fighter" if poor else "fighter", fit.against_fighters - (group.pilots == "turkey")
    table = kill_table(draft, shooter, target)
    others = [other for other in others if other.id != target.id and kill_table(draft, shooter, other) == table]
    die = partial(draft.dice.die, f"{group.name(draft)} at {target.name(draft)}")
    faces, kills = shoot(table, dice_of(draft, group), die, modifier, rerolls=fleet_book and not poor)
    fighters = sorted(((n, each.id) for each in (target, *others) for n in range(each.strength)), key=lambda f: f[0])
    killed = Counter(id for _, id in fighters[:kills])
    fired = FightersFired(
        craft=group.ref(draft),
        target=target.ref(draft),
        dice=tuple(faces),
        need=need_of(table, modifier),
        kills=killed.total(),
        others=tuple(other.ref(draft) for other in others),
    )
    draft.emit(fired)
    return killed


def parting_shots(draft: Draft, group: Craft, rivals: Sequence[Craft]) -> None:
    if kills := sum(_fire(draft, rival, group).total() for rival in rivals):
        lose(draft, group, kills)


class Dogfights(NamedTuple):
    busy: set[int]
    """The groups that attack no ship this turn."""
    at_a_screen: set[int]
    """Those of them that are in a dogfight without being in contact."""


def _targets(draft: Draft, groups: Sequence[Craft], refusing: set[int]) -> dict[int, list[Craft]]:
    """All that each group is in contact with, or else the nearest that it hunts. A faster group can refuse both."""
    targets = {}
    for group in (group for group in groups if group.id not in refusing):
        near = _rivals(draft, group, fighter_rules()["reach" if group.hunts else "contact"])
        near = [foe for foe in near if foe.id not in refusing or speed_of(draft, foe) <= speed_of(draft, group)]
        if near:
            touching = [foe for foe in near if within(dist(foe.at, group.at), fighter_rules()["contact"])]
            targets[group.id] = touching or near[:1]
    return targets


def fight(draft: Draft, battle: Battle, prey: Mapping[int, Ship]) -> Dogfights:
    """`prey` is the ship that each group would attack."""
    groups = craft_in(draft, battle.id, "fighters")
    refusing = {group.id for group in groups if "refuse" in group.tactics and rivals_in_contact(draft, group)}
    draft.emit(*(GroupEvaded(craft=group.ref(draft), what="dogfight") for group in groups if group.id in refusing))
    targets = _targets(draft, groups, refusing)
    met, at_a_screen = {foe.id for foes in targets.values() for foe in foes}, set[int]()
    screens = [group for group in groups if group.task == "screen" and group.id not in met | refusing]
    attackers = [group for group in groups if group.id in prey and group.id not in targets]
    for screen, attacker in meetings(draft, screens, attackers, prey):
        draft.emit(ScreenMet(screen=screen.ref(draft), attacker=attacker.ref(draft), ship=prey[attacker.id].ref))
        targets[screen.id], targets[attacker.id] = [attacker], [screen]
        at_a_screen |= {screen.id, attacker.id}
    for group in (group for group in groups if _is_going_home_empty(draft, group)):
        if not any(group in foes for foes in targets.values()):
            continue
        die = draft.dice.die(f"caught on the way home: {group.name(draft)}")
        outcome: Escape = "no-reply" if die <= NO_REPLY_UP_TO else "evades" if die <= EVADES_UP_TO else "fights"
        draft.emit(CaughtGoingHome(craft=group.ref(draft), die=die, outcome=outcome))
        if die <= EVADES_UP_TO:
            left = {id: [f for f in foes if outcome != "evades" or f != group] for id, foes in targets.items()}
            targets = {id: foes for id, foes in left.items() if foes and id != group.id}
    kills: Counter[int] = Counter()
    for group in (group for group in groups if group.id in targets):
        kills += _fire(draft, group, targets[group.id][0], targets[group.id][1:])
    for id in targets:
        group = draft.get(Craft, id)
        draft.update(group, endurance=max(0, group.endurance - 1))
    for id, killed in kills.items():
        lose(draft, draft.get(Craft, id), killed)
    return Dogfights(set(targets) | refusing, at_a_screen)


def _is_going_home_empty(campaign: Campaign, group: Craft) -> bool:
    return group.endurance <= 0 and fighter_type_of(campaign, group).edition is Edition.SECOND
