"""Importing a whole package, for modules that register something when they are imported."""

from collections.abc import Callable
from importlib import import_module
from inspect import isabstract
from pkgutil import walk_packages
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def import_all(package: str) -> list[ModuleType]:
    return [import_module(module.name) for module in walk_packages(import_module(package).__path__, f"{package}.")]


def classes_in(package: str, base: Callable[..., T]) -> list[type[T]]:
    """The public, concrete subclasses that a package's modules define, by module and then as written."""
    return [
        each
        for module in import_all(package)
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__ and base in each.__mro__[1:]
        if not (isabstract(each) or each.__name__.startswith("_"))
    ]
