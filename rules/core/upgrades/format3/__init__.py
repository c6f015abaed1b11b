"""From format 2 to format 3. Each module here has `BY_KIND`: an upgrade for each stored kind that it changes."""

from rules.core.grouping import grouped
from rules.core.modules import import_all
from rules.core.upgrades.upgrade import Stored, Upgrade

_UPGRADES: list[tuple[str, Upgrade]] = [each for module in import_all(__name__) for each in module.BY_KIND.items()]
_BY_KIND = grouped(_UPGRADES, lambda each: each[0])


def upgrade(stored: Stored) -> Stored:
    if isinstance(stored.get("calls"), list):
        stored["mentions"] = stored.pop("calls")
    if "bill" in stored and "label" in stored:  # a ReactionOption, which has no kind
        words = {"label": stored.pop("label"), "result": stored.pop("result", "")}
        stored["reaction"] = {"kind": "stored-reaction", **words}
    for _, change in _BY_KIND.get(str(stored.get("kind")), ()):
        stored = change(stored)
    return stored
