"""Random commands in a refereed Star Cruiser battle. Nothing but a refusal may come of them."""

import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.players import AddPlayer
from rules.starcruiser.game import StarCruiser
from tests.rules.test_random_play import Monkey, play_until
from tests.table import ALICE, BOB, Table

VALUES = [
    "0",
    "1",
    "2",
    "3",
    "8",
    "0, 0",
    "1 -1",
    "none",
    "L1",
    "Power Active Passive",
    "Station1",
    "M1",
    "Dart",
    "Blue",
]


class CruiserMonkey(Monkey):
    moves = ("hold", "hold", "to 0, 0", "to 0, 0", "stop", "P1", "+1", "F1 S1 F1", "face 8", "speed 9")
    clauses = ("fire at {}", "fire L1 at {}", "hold fire", "light all", "ping 8-2", "dark", "guard ships range 3")
    clauses += ("launch Dart at {}", "launch 2 Barb at {} range 2", "launch Barb to 0, 0", "launch Lantern to 1, 1")
    clauses += ("send M1 at {}", "split M1 to 2, 2", "scuttle M1", "light D1", "guard off")
    clauses += ("launch decoy", "decoy to 3, 3", "launch Dart at Blip 1", "send M1 at Blip 2", "launch fighters")
    moves += ("close on Blip 1", "land")

    def set_up(self, seed, options):
        self.weights = self.weights | {"ready": 4 * self.weights["ready"]}
        self.table = Table(seed, **options | {"battle_turns": 30})
        self.table.do(StartBattle(scenario="kafer-picket"))
        self.table.do(AddPlayer(member=ALICE, side="Colonial", may_move=True))
        self.table.do(AddPlayer(member=BOB, side="Kafer", may_move=True))

    def words(self, kind, name, given):
        own = {
            ("correct", "field"): [*StarCruiser.corrections, "state"],
            ("correct", "value"): ["active", "destroyed", "hulk"] if given.get("field") == "state" else VALUES,
            ("start-battle", "scenario"): ["kafer-picket", "asteroid-field"],
            ("draw-chit", "squadron"): ["Blue", "Gold", "Core"],
            ("aim", "weapons"): ["L1", "L2 L3"],
        }
        return own.get((kind, name)) or super().words(kind, name, given)


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_but_a_refusal_comes_of_any_command(seed):
    play_until({"give-orders", "ready"}, seed, 200, refereed=True, breed=CruiserMonkey)
