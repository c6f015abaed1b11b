"""Fleet Book fighters that fire on missiles, salvoes and bolts, before point defence does."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from math import dist

from rules.battle.battle import Battle
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.dogfights import dice_of, need_of
from rules.fullthrust.craft.events import FightersFired
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of, shoot
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.craft.point_defence import danger_of, most_kills
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within

LOST_ON = 6


def intercepts(campaign: Campaign, group: Craft) -> bool:
    fit = fighter_type_of(campaign, group)
    return group.hunts and fit.edition is Edition.FLEET_BOOK and not fit.poor_dogfighter


def intercept(draft: Draft, battle: Battle, incoming: Sequence[Craft], busy: Collection[int]) -> Counter[int]:
    """The kills against each. A group takes the most dangerous in its reach that is not yet destroyed."""
    kills: Counter[int] = Counter()
    for group in craft_in(draft, battle.id, "fighters") if incoming else ():
        if group.id in busy or not intercepts(draft, group):
            continue
        near = (each for each in incoming if within(dist(each.at, group.at), fighter_rules()["reach"]))
        left = (each for each in near if is_enemy(draft, group, each.side) and kills[each.id] < most_kills(each))
        if target := max(left, key=lambda each: danger_of(each) / (1 + kills[each.id]), default=None):
            kills[target.id] += _fire(draft, group, target, most_kills(target) - kills[target.id])
    return kills


def _fire(draft: Draft, group: Craft, target: Craft, most: int) -> int:
    column = ORDNANCE[target.type].shot_at_as if target.sort == "salvo" else target.sort
    table = fighter_rules()["kills"]["fighter"][column]
    die = partial(draft.dice.die, f"{group.name(draft)} at {target.name(draft)}")
    faces, kills = shoot(table, dice_of(draft, group), die, rerolls=column == "salvo")
    kills = min(kills, most)
    risks = tuple(die() for _ in range(kills))
    lost = min(group.strength, risks.count(LOST_ON))
    fired = FightersFired(
        craft=group.ref(draft), target=target.ref(draft), dice=tuple(faces), need=need_of(table), kills=kills
    )
    draft.emit(fired.replace(risks=risks, lost=lost))
    lose(draft, draft.update(group, endurance=group.endurance - 1), lost)
    return kills
