"""The wording of Full Thrust's events, a module for each chapter."""

from rules.core.modules import import_all

import_all(__name__)
