"""Names for ships that nobody has named."""

from collections.abc import Collection
from functools import cache
from itertools import count

from rules.core import data
from rules.core.names import LONGEST_NAME, fold
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.core.state import Campaign


@cache
def _lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = data.table("star-names")["ships"]
    return lists


def next_name(campaign: Campaign, side: int, promised: Collection[str] = ()) -> str:
    """The first of its culture's that no ship has borne."""
    taken = {*(fold(ship.name) for ship in campaign.all(Ship)), *map(fold, promised)}
    names = [*_lists().get(fold(campaign.get(Side, side).culture), ()), *_lists()["navy"]]
    return next((name for name in names if fold(name) not in taken), None) or numbered(names[0], taken)


def numbered(name: str, taken: Collection[str]) -> str:
    """The name itself, or else with the first number that makes it new. `taken` holds folded names."""
    others = (f"{name[: LONGEST_NAME - 5]} {n}" for n in count(2))
    return name if fold(name) not in taken else next(other for other in others if fold(other) not in taken)
