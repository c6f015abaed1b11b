"""The lines of a service record, as plain text."""

from typing import assert_never

from rules.core.english import count
from rules.officers import deeds
from rules.officers.officer import EARLIER_SEASON

_RANK_CHANGES = {
    "enlisted": "Entered the service as {}.",
    "promoted": "Promoted to {}.",
    "demoted": "Demoted to {}.",
    "refused": "Refused the rank of {}.",
}
_ABOARD = {
    "injured": "Injured aboard {}.",
    "revived": "Brought back from the brink aboard {}.",
    "cured": "Cured aboard {}.",
    "escaped": "Escaped from the wreck of {}.",
    "abandoned": "Abandoned {}.",
    "relieved": "Relieved aboard {}.",
    "lost-command": "Relieved of command of {} for the rest of a battle.",
    "made-room": "Left {} to make room for its Captain.",
    "paid-off": "Paid off from {}.",
}
_ASHORE = {
    "reserve": "Joined the reserve.",
    "recalled": "Recalled from sickbay.",
    "discharged": "Discharged from sickbay.",
    "freed": "Returned from captivity.",
    "retired": "Retired with honour.",
}
_MISSIONS = {
    "succeeded": "Succeeded in the mission {}.",
    "failed": "Came back from the failed mission {}.",
    "wounded": "Wounded on the mission {}.",
}
_FEATS = {
    "led-boarders": "Led boarders onto {}, from {}.",
    "took-ship": "Took {} by boarding, from {}.",
    "destroyed-ship": "Destroyed {}, aboard {}.",
    "captured-ship": "Talked {} into surrender, aboard {}.",
    "saved-life": "Saved the life of {}, aboard {}.",
}
_DEATHS = {
    "action": "Killed in action aboard {ship}.",
    "wreck": "Lost with {ship}.",
    "crash": "Lost with {ship} over {name}.",
    "mission": "Killed on the mission {name}.",
    "assassin": "Assassinated by {name}.",
}


def week_text(week: int) -> str:
    return "Earlier" if week == EARLIER_SEASON else f"Week {week}"


def role_text(joined: deeds.Joined) -> str:
    return "temporary commander" if joined.temporary else joined.post or "a passenger"


def deed_text(deed: deeds.Deed) -> str:  # noqa: C901 (one case for each kind)
    match deed:
        case deeds.RankChange():
            text = _RANK_CHANGES[deed.what].format(deed.rank)
        case deeds.NewLevel():
            text = f"Reached level {deed.level}."
        case deeds.Joined():
            text = f"Joined {deed.ship.name} as {role_text(deed)}."
        case deeds.Aboard():
            text = _ABOARD[deed.what].format(deed.ship.name)
        case deeds.Ashore():
            text = _ASHORE[deed.what]
        case deeds.Fought():
            text = f"Fought in {deed.battle} aboard {deed.ship.name}: {deed.result}."
        case deeds.OnMission():
            text = _MISSIONS[deed.what].format(deed.mission)
        case deeds.Feat():
            text = _FEATS[deed.what].format(deed.whom, deed.ship.name)
        case deeds.Captured():
            text = f"Taken prisoner by {deed.by}."
        case deeds.Awarded():
            text = f"Awarded {count(deed.points, 'point')}{f': {deed.citation}' if deed.citation else ''}."
        case deeds.Slew():
            text = f"Slew {deed.victim} for the promotion."
        case deeds.Correction():
            text = f"Corrected by the umpire: {deed.value}."
        case deeds.Killed():
            text = _DEATHS[deed.cause].format(ship=deed.ship.name if deed.ship else "", name=deed.name)
        case deeds.StoredDeed():
            text = deed.text
        case _:
            assert_never(deed)
    return text
