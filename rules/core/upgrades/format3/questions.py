"""A decision's questions and the actions taken, which held their own words."""

import re

from rules.core.upgrades.upgrade import Stored


def _question(stored: Stored) -> Stored:
    if "label" in stored and (
        payer := re.fullmatch(r"(.*), ([0-9]{1,9})/([0-9]{1,9}) actions", str(stored.get("payer")))
    ):
        stored["reaction"] = {"kind": "stored-reaction", "label": stored.pop("label")}
        stored |= {"payer": payer[1], "actions": int(payer[2]), "allowance": int(payer[3])}
    return stored


def _decision_asked(stored: Stored) -> Stored:
    if isinstance(questions := stored.get("questions"), list):
        stored["questions"] = [_question(each) if isinstance(each, dict) else each for each in questions]
    return stored


def _action_taken(stored: Stored) -> Stored:
    reaction = {"kind": "stored-reaction", "label": "", "result": stored.pop("result", "")}
    return stored | {"kind": "reacted", "reaction": reaction}


BY_KIND = {"action-taken": _action_taken, "decision-asked": _decision_asked}
