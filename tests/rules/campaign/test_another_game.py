"""A game that writes only what the protocol has no default for can be played at a table, through a whole week."""

from typing import ClassVar, Literal

import pytest

from bot.messages.presenter import PRESENTERS, Presenter
from rules.battle.agenda import Step
from rules.battle.awards import wreck
from rules.battle.game import Game, Hit
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.games import GAMES
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.corrections import Correct
from rules.core.model import Record
from rules.core.ships import Design, Ship, State
from tests.table import BOB, Table


class RaftDesign(Design):
    kind: Literal["raft-design"] = "raft-design"
    game: ClassVar[str] = "rafts"


class Raft(Record):
    kind: Literal["raft"] = "raft"
    logs: int = 3


class LoseLogs(Step):
    kind: Literal["lose-logs"] = "lose-logs"
    hit: Hit

    def run(self, draft):
        raft = draft.get(Raft, self.hit.ship)
        if not draft.update(raft, logs=max(0, raft.logs - self.hit.points)).logs:
            wreck(draft, draft.get(Ship, raft.id), False, self.hit.by)
        return ()


class Rafts(Game):
    name, title = "rafts", "Rafts"

    def read_design(self, table, place):
        return RaftDesign(name=table["name"], points=5)

    def designs(self):
        return ()

    def launch(self, draft, ship, design):
        draft.put(Raft(id=ship))

    def forget(self, draft, ship):
        draft.drop(Raft, ship.id)

    def condition(self, campaign, ship):
        return f"Logs {self.hull_left(campaign, ship)}/3"

    def hull_left(self, campaign, ship):
        return campaign.get(Raft, ship.id).logs

    def strike(self, hit):
        return LoseLogs(hit=hit)


class RaftPresenter(Presenter):
    name = "rafts"


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setitem(GAMES, "rafts", Rafts())
    monkeypatch.setitem(PRESENTERS, "rafts", RaftPresenter())
    table = Table()
    table.bring('[[design]]\nname = "Balsa"\ngame = "rafts"')
    table.commission("Tiki", "Balsa")
    return table


@pytest.mark.parametrize("enemy", ["Balsa", "Heavy cruiser"])
def test_its_ship_fights_is_lost_and_the_week_turns(table, enemy):
    table.commission("Gorkon", enemy, by=BOB)
    table.fight()
    table.hit("Tiki", 2)
    table.do(NextTurn())
    assert table.battle.turn == 2
    table.hit("Tiki", 1)
    table.do(NextTurn())
    assert table.ship("Tiki").state is State.DESTROYED
    assert table.battle.winner == table.side("Klingon").id
    table.do(Advance())
    assert table.campaign.week == 2


def test_an_umpire_sets_only_the_fields_that_every_ship_has(table):
    table.set("Tiki", state="destroyed")
    assert not table.ship("Tiki").afloat
    assert "field of Tiki" in table.refused(Correct(target="Tiki", field="damage", value="1"))
