"""Proposals and new ships, which held sentences."""

import re

from rules.core.upgrades.upgrade import Stored


def _proposal(stored: Stored) -> Stored:
    if "text" in stored:
        stored["request"] = {"kind": "notice", "text": stored.pop("text")}
    return stored


def _proposed(stored: Stored) -> Stored:
    if "agree" in stored:
        stored["motion"] = "taking-back" if stored.pop("agree") == "Confirm undo" else ""
    return _proposal(stored)


def _commissioned(stored: Stored) -> Stored:
    remark = str(stored.pop("remark", ""))
    if pool := re.fullmatch(r"([0-9]{1,9}) points in its pool to share\.", remark):
        stored["pool"] = int(pool[1])
    elif short := re.search(
        r" has ([0-9]{1,9}) points of its allowance left, [a-z :0-9]{1,80} of ([0-9]{1,9}) berth", remark
    ):
        stored |= {"allowance_left": int(short[1]), "berths": int(short[2])}
    return stored


BY_KIND = {"proposal": _proposal, "proposed": _proposed, "commissioned": _commissioned}
