"""The wording of service records and of news, which posts and the chronicle share."""

from rules.core.modules import import_all

import_all(__name__)
