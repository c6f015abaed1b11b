"""The menus that hold the less common systems."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from rules.core import data
from rules.core.choices import Choice, Menu, submenu
from rules.core.grouping import grouped
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.workshop.offers import LONGEST_MENU, Entry, filed

_BY_ROLE = {"weapon": "More weapons", "defence": "More defences", "other": "Other systems"}
_WEAPONS_BY_FILE = {
    "trek": "Star Trek weapons",
    "kravak": "Alien weapons",
    "phalon": "Alien weapons",
    "later": "Later weapons",
}

Addition = Callable[[str], Iterator[Choice]]


@cache
def _labels() -> dict[str, str | None]:
    """Each type's menu."""
    files = {type: label for file, label in _WEAPONS_BY_FILE.items() for type in data.table(f"systems/{file}")}
    return {
        type: files[type] if type in files and spec.role == "weapon" else _BY_ROLE.get(spec.role)
        for type, spec in catalogue().items()
    }


def group_menus(types: Iterable[str], addition: Addition) -> Iterator[Menu]:
    """By role; and then Star Trek, alien and later weapons, each apart."""
    in_order = sorted(types, key=lambda type: catalogue()[type].name.casefold())
    groups = grouped(in_order, _labels().get)
    for label in dict.fromkeys([*_BY_ROLE.values(), *_WEAPONS_BY_FILE.values()]):
        yield from filed(label, list(_entries(groups.get(label, []), addition)))


def _entries(types: list[str], addition: Addition) -> Iterator[Entry]:
    """In a long list, the classes of one weapon share a submenu."""

    def stem(type: str) -> str:
        name = catalogue()[type].name
        return re.sub(r"[- ]\d+$", "", name) if len(types) > LONGEST_MENU else name

    def additions(classes: list[str]) -> Iterator[Choice]:
        return (choice for type in classes for choice in addition(type))

    for name, classes in grouped(types, stem).items():
        each = partial(additions, classes)
        yield name, each if len(classes) == 1 else partial(submenu, name, each, f"{len(classes)} classes")
