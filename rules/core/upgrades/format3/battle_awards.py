"""Points earned and officers commended, which were given as phrases."""

from rules.core.upgrades.upgrade import Stored

_AWARDS = {
    " exploded": "exploded",
    " destroyed": "destroyed",
    " surrendered": "surrendered",
    " left with no thrust and no FTL": "crippled",
    " left with no weapon": "disarmed",
}


def _points_earned(stored: Stored) -> Stored:
    why = str(stored.get("why"))
    if ending := next((ending for ending in _AWARDS if why.endswith(ending)), None):
        del stored["why"]
        stored |= {"award": _AWARDS[ending], "victim": why.removesuffix(ending)}
    return stored


def _commendations(stored: Stored) -> Stored:
    deeds = stored.get("deeds")
    for deed in deeds if isinstance(deeds, list) else ():
        if isinstance(deed, dict) and isinstance(deed.get("what"), str):
            deed["what"] = {"kind": "notice", "text": deed["what"]}
    return stored


BY_KIND = {"points-earned": _points_earned, "battle": _commendations, "battle-closed": _commendations}
