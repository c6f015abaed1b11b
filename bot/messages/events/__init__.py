"""The wording of events that all games share, a module for each subject."""

from rules.core.modules import import_all

import_all(__name__)
