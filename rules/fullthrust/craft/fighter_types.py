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


@cache
def fighter_types(description: str, edition: Edition) -> FighterType:
    """Of a group such as `heavy attack` or `4 standard`. A word that we do not know adds nothing."""
    rules = fighter_rules()
    table = {"strength": rules["group"], **rules["editions"][edition]}
    for word in description.split():
        own = {"strength": max(1, min(rules["group"], int(word)))} if word.isdecimal() else rules["types"].get(word, {})
        table |= {name: value[edition] if isinstance(value, dict) else value for name, value in own.items()}
    return FighterType(edition=edition, **table)


def fighter_type_of(campaign: Campaign, group: Craft) -> FighterType:
    return fighter_types(group.type, campaign.get(FullThrustShip, group.mother).design.edition)


def kill_table(campaign: Campaign, shooter: str, target: Craft) -> Sequence[int]:
    heavy = target.sort == "fighters" and fighter_type_of(campaign, target).heavy
    return list(fighter_rules()["kills"][shooter]["heavy" if heavy else target.sort])


def shoot(
    table: Sequence[int], dice: int, die: Callable[[], int], modifier: int = 0, rerolls: bool = False
) -> tuple[list[int], int]:
    """The faces thrown, re-rolls last, and the kills that they make."""
    faces = [die() for _ in range(dice)]
    while rerolls and len(faces) < dice + faces.count(6):
        faces.append(die())
    return faces, sum(table[max(1, min(6, face + modifier)) - 1] for face in faces)
