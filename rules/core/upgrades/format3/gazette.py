"""A gazette's sections get ids, and the sentences of all news become items of stored news."""

from typing import Any

from rules.core.upgrades.upgrade import Stored

_TOPICS = {
    "Battles": "battles",
    "Away missions": "missions",
    "Losses": "losses",
    "Launches": "launches",
    "Honours": "honours",
    "The war": "war",
    "Crew efficiency": "crews",
    "Training": "training",
    "Dockyard": "dockyard",
    "Sickbay and prisoners": "sickbay",
    "Postings": "postings",
    "Recruits": "recruits",
    "Housekeeping": "housekeeping",
}


def stored_news(line: Any, named: bool = False) -> Any:
    """A line that is `named` may begin with its subject and a colon."""
    if not isinstance(line, str):
        return line
    subject, _, rest = line.partition(": ")
    return {"kind": "stored-news"} | ({"subject": subject, "text": rest} if named and rest else {"text": line})


def _section(section: Any) -> Any:
    if not (isinstance(section, dict) and isinstance(section.get("lines"), list)):
        return section
    topic = _TOPICS.get(str(section.get("title")))
    return {"topic": topic, "items": [stored_news(line, topic in ("battles", "missions")) for line in section["lines"]]}


def _gazette(stored: Stored) -> Stored:
    if isinstance(stored.get("sections"), list):
        stored["sections"] = [*map(_section, stored["sections"])]
    return stored | {"kind": "weekly-gazette"}


def _dispatch(stored: Stored) -> Stored:
    lines = stored.get("lines")
    return stored | {"lines": [*map(stored_news, lines)]} if isinstance(lines, list) else stored


def _mapped(stored: Stored) -> Stored:
    stored["news"] = [stored_news(stored.pop("text", ""))]
    return stored


def _campaign_closed(stored: Stored) -> Stored:
    if isinstance(stored.get("honours"), list):
        stored["honours"] = [stored_news(line, named=True) for line in stored["honours"]]
    return stored | {"verdict": stored_news(stored.get("verdict") or None)}


BY_KIND = {
    "campaign-closed": _campaign_closed,
    "gazette": _gazette,
    "dispatch": _dispatch,
    "mapped": _mapped,
}
