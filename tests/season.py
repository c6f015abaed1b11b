"""Whole seasons played by the computer, with the invariants checked after every command."""

import hashlib
import json
from datetime import UTC, datetime

from rules import engine
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.files.load import Load
from rules.campaign.gazette import standings
from rules.campaign.invariants import broken
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.core import data
from rules.core.participants import WARDROOM, Member
from rules.core.state import Campaign

UMPIRE, IDLER = Member(id=1, name="umpire", manages=True), Member(id=2, name="idler")
RIVALS = ("Federation", "Klingon")


def play(seed, *opening):
    """The campaign once it has ended, after these commands, each with its author, and nothing but deadlines."""
    campaign, now, number = Campaign({}), datetime(2026, 1, 1, tzinfo=UTC), 0

    def do(command, by):
        nonlocal campaign, number
        number += 1
        signed = engine.Submission(command, by, now, number)
        campaign = engine.apply(campaign, signed, lambda id: hashlib.sha256(f"{seed}:{id}".encode()).digest()).campaign
        assert broken(campaign) == [], (seed, number)

    for command, by in ((Create(name="Season"), UMPIRE), *opening):
        do(command, by)
    while deadline := next_deadline(campaign):
        now = max(now, deadline.due)
        do(RunDeadline(deadline=deadline), WARDROOM)
    return campaign


def border_war(seed, swapped=False, idler=None):
    """`swapped` gives each side the other's home. The `idler` is a side whose player never gives an order."""
    scenario = json.loads(json.dumps(data.table("scenarios/border-war")))
    for system in scenario["map"]["system"]:
        if swapped and "home" in system:
            system["home"] = RIVALS[1 - RIVALS.index(system["home"])]
    return play(seed, (Load(text=json.dumps(scenario)), UMPIRE), *([(Join(side=idler), IDLER)] if idler else []))


def on_a_new_map(seed, sides):
    return play(seed, (GenerateMap(sides=sides, seed=seed), UMPIRE))


def winner(campaign):
    """The winning side and its home, or two Nones if the season was shared."""
    first, second = standings(campaign)[:2]
    if first.score == second.score:
        return None, None
    return first.side, campaign.get(StarMap, 0).home_of(campaign.side_named(first.side).id)
