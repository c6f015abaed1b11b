"""Importing a whole package, for modules that register something when they are imported."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def import_all(package: str) -> list[ModuleType]:
    return [import_module(module.name) for module in walk_packages(import_module(package).__path__, f"{package}.")]
