"""The labels that a Full Thrust map gives its ships, such as F1 and K2."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, cast

from rules.core.model import KINDS
from rules.core.names import fold, matching
from rules.core.state import Campaign

if TYPE_CHECKING:
    from rules.core.ships import Ship


def _letters(names: Sequence[str]) -> list[str]:
    """A letter for each side: the first in its name that no earlier side has."""
    letters: list[str] = []
    for name in names:
        spelt = (c for c in name.upper() + ascii_uppercase if "A" <= c <= "Z")
        letters.append(next(letter for letter in spelt if letter not in letters))
    return letters


def labels_in(campaign: Campaign, battle: int) -> dict[str, "Ship"]:
    """Empty unless the battle has such a map. Its class is found by kind, since battles are a layer above."""
    record = campaign.find(cast(Any, KINDS["battle"]), battle)
    ships: list[Ship] = campaign.each(cast(Any, KINDS["ship"]), record.ships) if record and record.refereed else []
    if not record or not ships or ships[0].game != "full-thrust":
        return {}
    letters = dict(zip(record.sides, _letters([campaign.side_name(side) for side in record.sides]), strict=True))
    counts, labels = Counter[int](), {}
    for ship in (ship for ship in ships if ship.side in letters):
        counts[ship.side] += 1
        labels[f"{letters[ship.side]}{counts[ship.side]}"] = ship
    return labels


def labelled(campaign: Campaign, typed: str, battle: int | None = None) -> list["Ship"]:
    """The ships that `F1`, or `F1 Resolute`, may mean: in this battle, or else the reader's, or else any open one."""
    match = re.fullmatch(r"\[?([a-z][0-9]{1,4})\]?(?: (.+))?", fold(typed))
    if not match:
        return []
    ships: list[Ship] = [] if battle else campaign.all(cast(Any, KINDS["ship"]))
    side = getattr(campaign, "side", None)
    ours = {ship.battle for ship in ships if ship.side == side}
    for battles in ({battle},) if battle else (ours, {ship.battle for ship in ships}):
        found = [ship for id in battles if id and (ship := campaign.cached(labels_in, id).get(match[1].upper()))]
        if found := matching(match[2], found) if match[2] else found:
            return found
    return []
