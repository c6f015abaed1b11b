"""Whole seasons played by the computer, with their battles fought out, or settled at once by a rough model."""

import json
import random
from collections import Counter
from unittest.mock import patch

from rules.battle.battle import Battle, open_battles, ships_in
from rules.battle.events import BattleClosed, TurnBegan, TurnFought
from rules.campaign.battles.end import EndBattle, close_battle
from rules.campaign.deadlines import next_deadline
from rules.campaign.files.load import Load
from rules.campaign.gazette import standings
from rules.campaign.invariants import broken
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.campaign.starmap.ai import orders
from rules.campaign.starmap.map import StarMap, season_of
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.core import data
from rules.core.participants import Member
from rules.core.ships import State
from rules.fullthrust.referee_events import Fired
from rules.fullthrust.ship import FullThrustShip
from tests.duels import UMPIRE, QuickTable, fight_out

IDLER = Member(id=2, name="idler")
RIVALS = ("Federation", "Klingon")
LETHALITY = 0.4
"""In the model, the strength that each point of a fleet's destroys, on average."""


class Season(QuickTable):
    """It checks the invariants after every command, unless its battles are `modelled` or it is `quick`."""

    def __init__(self, seed, modelled, quick=False):
        super().__init__(seed)
        self.modelled, self.checks = modelled, not (modelled or quick)
        self.week_ends = {}
        """The campaign as each week was about to turn, with its battles over."""

    def do(self, command, by=UMPIRE):
        before = self.campaign
        entry = super().do(command, by)
        self.week_ends[entry.week] = before
        assert not self.checks or broken(self.campaign) == [], (self.seed, len(self.journal))
        return entry

    @property
    def battle(self):
        return self.campaign.get(Battle, self.fighting)

    def battle_counts(self):
        """Of battles, by how they ended, and of their turns."""
        shots, turn = set(), None
        for event in self.events((TurnBegan, TurnFought, Fired)):
            if isinstance(event, Fired):
                shots.add(turn)
            else:
                turn = event.name, event.turn
        battles = self.campaign.all(Battle)
        called = {(b.name, turn) for b in battles for turn in range(1, b.turn + 1) if turn not in b.flown}
        endings = [closed.verdict.why for closed in self.events(BattleClosed) if closed.verdict]
        return Counter(
            {
                "battles": len(battles),
                "drawn": sum(battle.winner is None for battle in battles),
                "on the limit": endings.count("last-turn"),
                "turns": len(called),
                "quiet": len(called - shots),
                "flown": sum(len(battle.flown) for battle in battles),
            }
        )

    def _settle(self):
        with patch.object(EndBattle, "apply", lambda _, draft: settle_by_model(draft, self.battle, self.seed)):
            self.do(EndBattle())

    def play(self, levels):
        def level_of(campaign, side):
            return levels.get(campaign.side_name(side), "captain")

        with patch.object(orders, "level_of", level_of):
            while next_deadline(self.campaign):
                self.meet_next_deadline()
                for battle in open_battles(self.campaign):
                    self.fighting = battle.id
                    if self.modelled:
                        self._settle()
                    elif levels:
                        fight_out(self, [level_of(self.campaign, side) for side in battle.sides])
        return self


def settle_by_model(draft, battle, seed):
    """Each side does harm by its strength to the next, one ship after another, and the one that does most wins."""
    dice = random.Random(f"{seed}:{battle.id}")
    ships, harm = ships_in(draft, battle), dict.fromkeys(battle.sides, 0)
    for ship in ships:
        harm[ship.side] += season_of(draft).strength(draft, ship) * LETHALITY
    harm = {side: points * dice.uniform(0.5, 1.5) for side, points in harm.items()}
    for side, left in zip((*battle.sides[1:], battle.sides[0]), harm.values(), strict=True):
        for ship in sorted((ship for ship in ships if ship.side == side), key=lambda _: dice.random()):
            sheet = draft.get(FullThrustShip, ship.id)
            boxes = min(sheet.hull_left, max(0, round(left * sheet.design.hull / ship.points)))
            left -= boxes * ship.points / sheet.design.hull
            draft.put(sheet.with_damage(sheet.damage + boxes))
            if boxes == sheet.hull_left:
                draft.update(ship, state=State.DESTROYED)
    close_battle(draft, battle, max(harm, key=harm.get))


def season(seed, *opening, levels=None, modelled=False, quick=False):
    """Once it has ended, after these commands, each with its author. `levels` gives the computer's, by side."""
    table = Season(seed, modelled, quick)
    for command, by in ((Create(name="Season"), UMPIRE), *opening):
        table.do(command, by)
    return table.play(levels or {})


def border_war(seed, swapped=False, idler=None, **how):
    """`swapped` gives each side the other's home. The `idler` is a side whose player never gives an order."""
    scenario = json.loads(json.dumps(data.table("scenarios/border-war")))
    for system in scenario["map"]["system"]:
        if swapped and "home" in system:
            system["home"] = RIVALS[1 - RIVALS.index(system["home"])]
    joining = [(Join(side=idler), IDLER)] if idler else []
    return season(seed, (Load(text=json.dumps(scenario)), UMPIRE), *joining, **how)


def built_in_season(seed, name, **how):
    return season(seed, (Load(text=json.dumps(data.table(f"scenarios/{name}"))), UMPIRE), **how)


def on_a_new_map(seed, sides, **how):
    return season(seed, (GenerateMap(sides=sides, seed=seed), UMPIRE), **how)


def winner(campaign):
    """The winning side and its home, or two Nones if the season was shared."""
    first, second = standings(campaign)[:2]
    if first.score == second.score:
        return None, None
    return first.side, campaign.get(StarMap, 0).home_of(campaign.side_named(first.side).id)
