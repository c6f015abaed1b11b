"""What each type of fighter can do, and the tables for shooting at small craft."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import Field

from rules.core import data
from rules.core.files.decoding import UserFileModel
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.ship import FullThrustShip


@cache
def fighter_rules() -> dict[str, Any]:
    return data.table("fighters")


class FighterType(UserFileModel):
    edition: Edition
    move: int
    endurance: int
    secondary_move: int = 0
    strength: int = Field(ge=1)
    against_fighters: int = 0
    against_ships: int = 0
    attacks_ships: bool = True
    poor_dogfighter: bool = False
    heavy: bool = False
    torpedoes: bool = False
    multimode: bool = False
    reach: float = 6
    stand_off: float = 3
    """It attacks from here: near enough, and yet so that the map can tell it from its target."""
    weapon: str = ""
    dice: int = 1
    ordnance: str = ""
    load: int = 0
    volleys: int = 0
    effort: int = 1
    """The endurance that an attack on a ship takes."""
    boards_on: int = 0
    frail: bool = False
    multi_role: bool = False
    ftl: bool = False
    robot: bool = False
    gunboats: bool = False


@cache
def fighter_types(description: str, edition: Edition) -> FighterType:
    """Of a group such as `heavy attack`, `4 standard` or `beam gunboats`. A word that we do not know adds nothing."""
    rules = fighter_rules()
    words = description.split()
    boats = "gunboats" in words
    table = {"strength": rules["group"], "reach": rules["reach"], **rules["editions"][edition]}
    rows: list[dict[str, Any]] = [rules["gunboats" if boats else "types"].get(word, {}) for word in words]
    for own in [rules["squadron"]] * boats + rows:
        table |= {name: value[edition] if isinstance(value, dict) else value for name, value in own.items()}
    table["endurance"] += table.pop("more-endurance", 0)
    table["strength"] = min([table["strength"], *(max(1, int(word)) for word in words if word.isdecimal())])
    return FighterType(edition=edition, **table)


def fighter_type_of(campaign: Campaign, group: Craft) -> FighterType:
    return fighter_types(f"{group.type} {group.role}", campaign.get(FullThrustShip, group.mother).design.edition)


def kill_table(campaign: Campaign, shooter: str, target: Craft) -> Sequence[int]:
    """For fighters against fighters. Gunboats count as heavy."""
    fit = fighter_type_of(campaign, target)
    return easier(fighter_rules()["kills"][shooter]["heavy" if fit.heavy or fit.gunboats else "fighters"], fit.frail)


def easier(table: Sequence[int], by: int) -> tuple[int, ...]:
    """A table of kills, with this added to each die."""
    return tuple(table[min(len(table) - 1, face + by)] for face in range(len(table)))


def shoot(
    table: Sequence[int], dice: int, die: Callable[[], int], modifier: int = 0, rerolls: bool = False
) -> tuple[list[int], int]:
    """The faces thrown, re-rolls last, and the kills that they make."""
    faces = [die() for _ in range(dice)]
    while rerolls and len(faces) < dice + faces.count(6):
        faces.append(die())
    return faces, sum(table[max(1, min(6, face + modifier)) - 1] for face in faces)
