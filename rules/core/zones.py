"""Time zones as people type them: a tz name, an offset, an abbreviation, a town or a country."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from rules.core import data
from rules.core.english import listed
from rules.core.grouping import grouped
from rules.core.names import LONGEST_NAME, fold, nearest, quoted
from rules.core.refusal import Refusal

_OFFSET = re.compile(r"\(?(?:utc|gmt|ut)? ?([+-]) ?([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](0|50?|75))?\)?(?: all year)?")
_MINUTES_OF_DECIMAL = {"5": 30, "50": 30, "75": 45}
_OFFSETS = range(-12 * 60, 14 * 60 + 1)
_NOT_TOWNS = ("east", "west", "north", "south", "center", "general", "continental")
_SAMPLE_DAYS = [datetime.fromisoformat("2037-01-01T12:00") + timedelta(weeks=n) for n in range(52)]
"""Far enough ahead that only a zone's present rules apply."""


def _lines(file: str) -> list[list[str]]:
    text = resources.files("tzdata").joinpath(file).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _tz_names() -> frozenset[str]:
    return frozenset(name for (name,) in _lines("zones")) - {"Factory"}


def _key(text: str) -> str:
    """The form in which `St. Louis`, `st_louis` and `St Louis time` are equal."""
    place = re.sub(r"(?: (?:standard|daylight|summer|savings?))* time(?: ?zone)?$|^the ", "", fold(text))
    return re.sub(r"[\W_]+", "", place.replace("&", "and"))


def _countries() -> Iterator[tuple[str, str]]:
    names = {code: [name] for code, name in _lines("zoneinfo/iso3166.tab")}
    for spellings in names.values():
        if parts := re.fullmatch(r"(.+) \((.+)\)", spellings[0]):
            spellings += [parts[1], f"{parts[2]} {parts[1]}"]
    names["US"] += ["US", "USA", "America", "United States of America"]
    for code, _, zone, *_ in _lines("zoneinfo/zone.tab"):
        yield from ((name, zone) for name in names[code])


def _by_key(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    return {key: [zone for _, zone in same] for key, same in grouped(pairs, lambda pair: _key(pair[0])).items()}


@cache
def _us_states() -> list[tuple[str, str, str]]:
    """Postal code, name and zone. A state with several clocks is listed for each."""
    return [(state[:2], state[3:], zone) for zone, states in data.table("us-states").items() for state in states]


@cache
def _places() -> dict[str, list[str]]:
    """The zones that each name may mean. Our own list comes before countries, and countries before towns and states."""
    names = sorted(name for name in _tz_names() if not re.search(r"GMT[+-]", name))
    towns = ((name.rpartition("/")[2], name) for name in names if not name.startswith("Etc/"))
    return {
        **_by_key((name, zone) for _, name, zone in _us_states()),
        **_by_key((town, name) for town, name in towns if _key(town) not in _NOT_TOWNS),
        **_by_key(_countries()),
        **_by_key((name, name) for name in names if "/" in name or name in ("UTC", "GMT")),
        **_by_key((name, zone) for zone, aliases in data.table("zones").items() for name in aliases),
    }


@cache
def _offered() -> list[str]:
    return list(dict.fromkeys([*data.table("zones"), *sorted(row[2] for row in _lines("zoneinfo/zone.tab"))]))


def _offset_in(typed: str) -> int | None:
    """In minutes east of Greenwich. The tz database's `Etc/GMT+2` counts the other way."""
    text = fold(typed)
    if not (match := _OFFSET.fullmatch(text.removeprefix("etc/"))):
        return None
    minutes = 60 * int(match[2]) + int(match[3] or _MINUTES_OF_DECIMAL.get(match[4], 0))
    east = minutes if (match[1] == "+") != text.startswith("etc/") else -minutes
    return east if east in _OFFSETS else None


def _offset_name(east: int) -> str:
    hours, minutes = divmod(abs(east), 60)
    return f"UTC{'+' if east > 0 else '-'}{hours}{f':{minutes}' if minutes else ''}" if east else "UTC"


def is_zone(name: str) -> bool:
    """Whether a schedule may hold it."""
    return name in _tz_names() or ((east := _offset_in(name)) is not None and name == _offset_name(east))


def clock_of(zone: str) -> tzinfo:
    return ZoneInfo(zone) if zone in _tz_names() else timezone(timedelta(minutes=_offset_in(zone) or 0))


def described(zone: str) -> str:
    """A fixed offset says so, since its reader may expect it to follow summer time."""
    if east := _offset_in(zone):
        return f"{_offset_name(east)} all year"
    return f"{zone} all year" if zone in ("GMT", "EST", "MST") else zone


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(map(ZoneInfo(zone).utcoffset, _SAMPLE_DAYS))


def _town_in_region(typed: str) -> list[str]:
    """Such as `Portland, OR` or `London UK`. The region chooses among the towns of that name."""
    words = typed.replace(",", " ").split()
    for cut in range(1, len(words)):
        town, region = _key(" ".join(words[:cut])), _key(" ".join(words[cut:]))
        states = [zone for code, name, zone in _us_states() if region in (_key(code), _key(name))]
        clocks = set(map(_offsets, [*_places().get(region, []), *states]))
        if fits := [zone for zone in _places().get(town, []) if _offsets(zone) in clocks]:
            return fits
    return []


def _meanings(typed: str) -> list[str]:
    """One zone for each different clock that the text may mean."""
    if (east := _offset_in(typed)) is not None:
        return [_offset_name(east)]
    # As Windows lists them: "(UTC-05:00) Eastern Time (US & Canada)".
    typed = re.sub(r"(?i)^\s*\((?:utc|gmt)[^)]*\)|\(us (?:&|and) canada\)\s*$", "", typed).strip()
    fits = [] if re.search(r"[+-] ?[0-9]", fold(typed)) else _places().get(_key(typed)) or _town_in_region(typed)
    order = {zone: n for n, zone in enumerate(_offered())}
    return [same[0] for same in grouped(sorted(fits, key=lambda z: order.get(z, len(order))), _offsets).values()]


def zone_named(typed: str) -> str:
    fits = _meanings(typed[: 2 * LONGEST_NAME])
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise Refusal(f"{quoted(typed)} could be {listed(fits, 'or', most=12)}. Give one of those, or a city.")
    hint = "".join(f" Did you mean {near}?" for near in _nearest(typed)[:1])
    raise Refusal(f"{quoted(typed)} is not a time zone.{hint} Give a large city, a country, or an offset like `UTC+2`.")


def _nearest(typed: str) -> list[str]:
    if re.search(r"[0-9]", typed):
        return []
    names = nearest(_key(typed), (name for name in _places() if abs(len(name) - len(_key(typed))) < 3), cutoff=86)
    return [zone for name in names for zone in _meanings(name)]


def suggestions(typed: str) -> list[str]:
    """What the text means as it stands, then the places that it may be the start of."""
    exact, wanted = _meanings(typed), _key(typed)
    if re.search(r"[0-9+]", typed):
        return exact
    starting = {zone for name, zones in _places().items() if name.startswith(wanted) for zone in zones}
    more = (zone for zone in _offered() if zone in starting or wanted in _key(zone.rpartition("/")[2]))
    return list(dict.fromkeys([*exact, *more])) or _nearest(typed)
