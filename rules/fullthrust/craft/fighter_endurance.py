"""Fighters that have spent their endurance turn for home, and are lost if they are late."""

from rules.battle.battle import Battle
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.fullthrust.craft.craft import CraftMission, craft_in
from rules.fullthrust.craft.events import CraftLost, GroupTurnedHome
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.design.systems import Edition


def turn_for_home(draft: Draft, battle: Battle) -> None:
    """A spent group goes home by itself."""
    for group in craft_in(draft, battle.id, "fighters"):
        if not group.fresh and not group.since:
            draft.update(group, mission=CraftMission(task="return"), since=battle.turn)
            draft.emit(GroupTurnedHome(craft=group.ref(draft), audience=Audience(sides=(group.side,))))


def lose_overdue_fighters(draft: Draft, battle: Battle) -> None:
    """In the second edition, a group with no endurance left is lost unless it lands in time."""
    for group in craft_in(draft, battle.id, "fighters"):
        overdue = group.since and battle.turn - group.since >= fighter_rules()["turns-to-get-home"]
        if overdue and group.endurance <= 0 and fighter_type_of(draft, group).edition is Edition.SECOND:
            draft.emit(CraftLost(craft=group.ref(draft), cause="no-fuel"))
            lose(draft, group, group.strength)
