"""The wording of FASA's events."""

from rules.core.modules import import_all

import_all(__name__)
