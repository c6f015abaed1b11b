"""The present value of each field that `/umpire set` corrects, as one view shows it. None is a sealed value."""

import re

from rules.campaign.games import game_of
from rules.campaign.starmap.records import SideHoldings
from rules.core.participants import Player, Side
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.cultures import culture_of
from rules.officers.officer import Officer

Values = dict[str, object]
_TAKEN_AS_TYPED = ("cq", "victory-points", "hex", "name", "squadron")
"""A sign is part of these values."""
_NUMBER = "[+-]?[0-9]{1,12}"


def after_adding(old: str | None, field: str, typed: str) -> str | None:
    """The value that `+5` or `-2` comes to; None if no sign was typed. One number changes all of a list."""
    text = re.sub(r"(?<=[+-]) ", "", re.sub("[−–—]", "-", typed)).strip("% ")
    olds, changes = (re.split(r"[\s,/]+", each) for each in (old or "", text))
    changes *= len(olds) if len(changes) == 1 else 1
    if field in _TAKEN_AS_TYPED or len(olds) != len(changes) or not re.search("[+-]", text):
        return None
    if not all(re.fullmatch(_NUMBER, number) for number in (*olds, *changes)):
        return None
    return " ".join(str(int(new) + int(was) * (new[0] in "+-")) for was, new in zip(olds, changes, strict=True))


def value_of(view: View, target: Ship | Side | Officer, field: str) -> str | None:
    if isinstance(target, Side):
        values = _side(view, view.get(Side, target.id))
    elif isinstance(target, Officer):
        values = _officer(view, officer) if (officer := view.find(Officer, target.id)) else {}
    else:
        values = _ship(view, ship) if (ship := view.find(Ship, target.id)) else {}
    if field not in values:
        return None
    value = values[field]
    shown = ", ".join(map(str, value)) if isinstance(value, tuple | list) else "" if value is None else str(value)
    return shown or "none"


def _side(view: View, side: Side) -> Values:
    values: Values = {name.replace("_", "-"): value for name, value in side}
    holdings = view.find(SideHoldings, side.id)
    return values | {"supply": holdings.supply} if holdings and view.side == side.id else values


def _officer(view: View, officer: Officer) -> Values:
    return {**dict(officer), "rank": culture_of(view, officer.side).rank_title(officer.rank), "field": officer.fields}


def _ship(view: View, ship: Ship) -> Values:
    owner = view.find(Player, ship.owner)
    values: Values = {
        "pool": ship.pool,
        "points": ship.pool,
        "owner": owner and owner.name,
        "side": view.side_name(ship.side),
        "state": ship.state,
    }
    return {**values, **game_of(ship).values(view, ship)}
