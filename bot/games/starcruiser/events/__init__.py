"""The wording of Star Cruiser's events."""

from rules.core.modules import import_all

import_all(__name__)
