"""A scenario's briefing was a notice, known by how it began."""

from rules.core.upgrades.upgrade import Stored

_START = "Scenario: "


def _notice(stored: Stored) -> Stored:
    """Where the name ends is a guess, but any split reads the same."""
    text = stored.get("text")
    if not (isinstance(text, str) and text.startswith(_START)) or stored.get("about") or stored.get("audience"):
        return stored
    name, stop, briefing = f"{text.removeprefix(_START)} ".partition(". ")
    return {"kind": "scenario-loaded", "name": name, "briefing": briefing.strip()} if stop else stored


BY_KIND = {"notice": _notice}
