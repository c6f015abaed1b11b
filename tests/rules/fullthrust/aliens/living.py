"""Sa'Vasku ships for tests."""

import json

from rules.fullthrust.savasku.events import PowerShared
from tests.table import events


def living(*systems, power=22, hull=32):
    """Mass 100: a point of thrust takes 2 power, and a screen 5. Its rows are of 8, and it has two cortices."""
    fitted = json.dumps([*systems, "2 cortex"])
    return f'edition = "fleet-book"\nmass = 100\npower = {power}\nhull = {hull}\nsystems = {fitted}'


def pools(entry):
    (shared,) = events(entry, PowerShared)
    return shared.move, shared.attack, shared.defence, shared.repair
