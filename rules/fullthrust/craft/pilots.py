"""The options for fighters' morale, and for aces and turkeys."""

from rules.core.draft import Draft
from rules.fullthrust.craft.craft import Craft, CraftMission
from rules.fullthrust.craft.events import MoraleRolled, PilotsRolled
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import FullThrustShip

_BY_FACE = {1: "turkey", 6: "ace"}


def _has_pilots(draft: Draft, group: Craft) -> bool:
    fit = fighter_type_of(draft, group)
    return not (fit.robot or fit.gunboats or draft.get(FullThrustShip, group.mother).design.power)


def roll_pilots(draft: Draft, group: Craft) -> None:
    """As a battle opens. A design may say which it has."""
    if not (draft.options.of(FullThrustOptions).aces and _has_pilots(draft, group)):
        return
    given = next((word for word in group.type.split() if word in _BY_FACE.values()), None)
    die = None if given else draft.dice.die(f"pilots: {group.name(draft)}")
    if pilots := given or _BY_FACE.get(die or 0):
        draft.update(group, pilots=pilots)
        draft.emit(PilotsRolled(craft=group.ref(draft), die=die, ace=pilots == "ace", audience=group.own_side))


def goes_in(draft: Draft, group: Craft) -> bool:
    """Before an attack on a ship. A group that keeps failing breaks, and goes home for good."""
    turkey = group.pilots == "turkey"
    shaken = turkey or group.strength < fighter_type_of(draft, group).strength
    if not (shaken and draft.options.of(FullThrustOptions).fighter_morale and _has_pilots(draft, group)):
        return True
    die, most = draft.dice.die(f"morale: {group.name(draft)}"), group.strength + (group.pilots == "ace") - turkey
    group = draft.update(group, balked=0 if die <= most else group.balked + 1)
    if broken := group.balked >= fighter_rules()["breaks-after"]["turkey" if turkey else "others"]:
        draft.update(group, broken=True, mission=CraftMission(task="return"))
    draft.emit(MoraleRolled(craft=group.ref(draft), die=die, most=most, broken=broken))
    return die <= most
