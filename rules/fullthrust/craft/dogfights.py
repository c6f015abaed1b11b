"""Fighters against fighters. All fire at once, with the strength that they had."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import dist

from rules.battle.battle import Battle
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.events import CaughtGoingHome, Escape, FightersFired
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of, kill_table, shoot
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


def _fire(draft: Draft, group: Craft, target: Craft) -> int:
    fit = fighter_type_of(draft, group)
    fleet_book = fit.edition is Edition.FLEET_BOOK
    poor = fit.poor_dogfighter or (fleet_book and group.endurance <= 0)
    table = kill_table(draft, "poor-fighter" if poor else "fighter", target)
    die = partial(draft.dice.die, f"{group.name(draft)} at {target.name(draft)}")
    faces, kills = shoot(table, group.strength, die, fit.against_fighters, rerolls=fleet_book and not poor)
    kills = min(kills, target.strength)
    need = need_of(table, fit.against_fighters)
    draft.emit(
        FightersFired(craft=group.ref(draft), target=target.ref(draft), dice=tuple(faces), need=need, kills=kills)
    )
    return kills


def parting_shots(draft: Draft, group: Craft, rivals: Sequence[Craft]) -> None:
    if kills := sum(_fire(draft, rival, group) for rival in rivals):
        lose(draft, group, kills)


def fight(draft: Draft, battle: Battle) -> set[int]:
    """Returns the groups that fought, which attack no ship this turn."""
    groups = craft_in(draft, battle.id, "fighters")
    targets = {}
    for group in groups:
        hunts = group.endurance > 0 and group.task in ("escort", "intercept")
        if rivals := _rivals(draft, group, fighter_rules()["reach" if hunts else "contact"]):
            targets[group.id] = rivals[0]
    for group in (group for group in groups if group in targets.values() and _is_going_home_empty(draft, group)):
        die = draft.dice.die(f"caught on the way home: {group.name(draft)}")
        outcome: Escape = "no-reply" if die <= NO_REPLY_UP_TO else "evades" if die <= EVADES_UP_TO else "fights"
        draft.emit(CaughtGoingHome(craft=group.ref(draft), die=die, outcome=outcome))
        if die <= EVADES_UP_TO:
            evades = die > NO_REPLY_UP_TO
            targets = {id: foe for id, foe in targets.items() if id != group.id and not (evades and foe == group)}
    kills: Counter[int] = Counter()
    for group in (group for group in groups if group.id in targets):
        kills[targets[group.id].id] += _fire(draft, group, targets[group.id])
    for id in targets:
        group = draft.get(Craft, id)
        draft.update(group, endurance=max(0, group.endurance - 1))
    for id, killed in kills.items():
        lose(draft, draft.get(Craft, id), killed)
    return set(targets)


def _is_going_home_empty(campaign: Campaign, group: Craft) -> bool:
    return group.endurance <= 0 and fighter_type_of(campaign, group).edition is Edition.SECOND
