"""Random commands in a FASA battle. Nothing but a refusal may come of them, and the books must always balance."""

import pytest

from rules import engine
from rules.battle.battle import open_battles
from rules.campaign.battles.start import StartBattle
from rules.core.ships import Ship
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.corrections import FIELDS
from rules.fasa.crew_efficiency import PERKS
from rules.fasa.damage_control import repairs_open
from rules.fasa.fire.called_shots import SYSTEMS
from rules.fasa.fire.commands import EFFECTS
from rules.fasa.house_rules import SWITCHES, has_kinshaya_shields
from rules.fasa.phases import Phases
from rules.fasa.power.state import Power
from rules.fasa.sensors import questions
from rules.fasa.ship import FasaShip
from tests.rules.fasa.arena import CRUISER, yard
from tests.rules.test_random_play import Monkey, play_until
from tests.table import ALICE, BOB

WEIGHTS = {"fasa-fire": 90, "next-turn": 40, "allocate": 25, "arm": 25, "fasa-hit": 25, "flip-shields": 20}
WEIGHTS |= {"lock-sensors": 10, "fasa-repair": 10, "detect": 5, "set-option": 6, "correct": 5, "undo": 4}
WEIGHTS |= dict.fromkeys(("close", "resettle", "halt", "pause", "end-battle", "withdraw", "leave"), 0.05)
FLEETS = (("Hood", "Arsenal", ALICE), ("Vigil", "Skiff", ALICE), ("Gorkon", "Globe", BOB), ("Kor", CRUISER, BOB))


def check_the_books(campaign):
    for power in campaign.all(Power):
        fasa_ship, phases = campaign.get(FasaShip, power.id), campaign.get(Phases, campaign.get(Ship, power.id).battle)
        design = fasa_ship.design
        assert power.spent.cost <= design.warp + design.impulse
        assert min(fasa_ship.superstructure, fasa_ship.warp, fasa_ship.impulse, *fasa_ship.armour) >= 0
        assert all(0 <= power.shields[n - 1] <= design.shield_max * fasa_ship.can_raise(n) for n in SIDES)
        assert sum(power.shields) <= sum(power.spent.shields) * design.shield_ratio
        assert all(0 < charge.left <= charge.cost for charge in power.charges)
        assert all(0 < due.tick - phases.tick <= 2 for due in phases.pending)
        if power.primary and has_kinshaya_shields(campaign.options, design):
            assert {n for n in SIDES if power.shields[n - 1]} <= {power.primary, *flanks(power.primary)}
    assert {power.side for power in engine.view(campaign, BOB.id).all(Power)} <= {campaign.side_of(BOB.id)}


class FasaMonkey(Monkey):
    def set_up(self, seed, options):
        self.weights = WEIGHTS
        self.table = yard().option(targeting=options["targeting"], shield_refresh=options["shield_refresh"])
        self.table.option(crew_campaign="on").seed = seed
        for name, design, owner in FLEETS:
            self.table.commission(name, design, by=owner)
        self.table.set("Hood", perks=",".join(PERKS))

    def attempt(self, command, by):
        if not open_battles(self.table.campaign):
            super().attempt(StartBattle(battle_kind="table"), self.table.campaign.info.umpires[0])
        super().attempt(command, by)
        check_the_books(self.table.campaign)

    def command(self, kind):
        command = super().command(kind)
        if kind == "fasa-hit" and command.by is None:
            command = command.replace(by=self.random.choice(self.words(kind, "target", {}) or [None]))
        plain = {"aim", "dice", "turn", "phase", "battle", "split"} & {*type(command).model_fields}
        return command.replace(**dict.fromkeys(plain)) if kind in WEIGHTS and self.random.random() < 0.7 else command

    def numbers(self, name):
        own = {"side": SIDES, "range": [0, 1, 3, 9, 17], "damage": [2, 9, 24], "movement": [0, 6], "power": [0, 1, 3]}
        return own.get(name) or super().numbers(name)

    def words(self, kind, name, given):
        campaign, pick = self.table.campaign, self.random.choice
        fasa_ship = self.focus and campaign.find(FasaShip, self.focus.id)
        if not fasa_ship:
            return super().words(kind, name, given)
        tags = [mount.tag for mount in fasa_ship.design.mounts]
        own = {
            "ship": [self.focus.name],
            "target": [ship.name for ship in campaign.all(Ship) if ship.side != self.focus.side],
            "weapon": [*EFFECTS, pick(tags)] if kind == "fasa-hit" else ["all", "beams", "torpedoes", pick(tags)],
            "weapons": ["B7 double, B8 double, B6 T2 T4 spread, T3 P1 B4", "epb 1, T1 T3", "beams 1", "B1"],
            "mode": ["normal", "spread", "double", "p"],
            "shields": ["2", "2 4 2 0 0 0", "4:3 5:1 6:3", "2:4", "none"],
            "split": ["1 6 1", "3 2 3"],
            "arc": ["f", "f", "f", "p", "a", "f/p"],
            "aim": [*SYSTEMS, "B1", "B7", "P1"],
            "system": list(repairs_open(fasa_ship)),
            "question": list(questions(fasa_ship)),
            "perk": list(PERKS),
            "field": FIELDS if kind == "correct" else None,
            "name": [*SWITCHES, "kinshaya", "targeting", "shield_refresh"] if kind == "set-option" else None,
        }
        return own.get(name) or super().words(kind, name, given)


@pytest.mark.usefixtures("honest")
@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_but_a_refusal_comes_of_any_command_and_the_books_balance(seed):
    play_until({"fasa-fire", "fasa-hit", "allocate", "next-turn"}, seed, 250, breed=FasaMonkey)
