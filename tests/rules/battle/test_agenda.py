import json

import pytest

from rules.battle import agenda
from rules.battle.officers.commands import Act, DemandSurrender
from rules.campaign.battles.tabletop import NextTurn
from rules.core.model import Record, load_tagged
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import DrawEvent
from tests.rules.fullthrust.designs import FURIOUS
from tests.table import duel


def fight(seed, thresholds):
    """The same battle each time, with decisions left open and reports queued behind them."""
    points = {"captain": 60, "engineer": 20, "doctor": 60}
    table = duel("Furious", "doctor", points, FURIOUS, seed=seed, thresholds=thresholds, extra_cards="on")
    table.do(Act(ship="Hood", action="emergency-thrust"))
    table.wait(days=1)
    for command in [
        lambda: table.hit("Gorkon", 6, dice="6 1 6"),
        lambda: table.hit("Hood", 8, dice="6 6 6"),
        lambda: table.do(NextTurn()),
        lambda: table.do(DemandSurrender(ship="Hood", target="Gorkon", dice="1")),
        lambda: table.do(DrawEvent(ship="Hood", card="Bridge Hit")),
        lambda: table.hit("Hood", 9),
        lambda: table.do(DrawEvent(ship="Gorkon", card="Magazine Hit")),
        lambda: table.do(NextTurn()),
        lambda: table.hit("Hood", 30),
        lambda: table.wait(days=2),
    ]:
        try:
            command()
        except Refusal:
            break
    return table


@pytest.mark.parametrize("thresholds", ["cards", "dice"])
def test_a_battle_saved_and_loaded_after_every_step_goes_on_the_same(monkeypatch, thresholds):
    unbroken = [fight(seed, thresholds) for seed in range(3)]
    run_next, saved = agenda.run_next, set()

    def run_and_reload(draft):
        ran = run_next(draft)
        for record in list(draft.records()):
            loaded = load_tagged(Record, json.loads(record.model_dump_json()))
            assert loaded == record
            draft.put(loaded)
        saved.update(step.kind for held in draft.all(agenda.Agenda) for step in held.steps)
        return ran

    monkeypatch.setattr(agenda, "run_next", run_and_reload)
    for seed, expected in enumerate(unbroken):
        table = fight(seed, thresholds)
        assert [(e.events, e.rolls) for e in table.journal] == [(e.events, e.rolls) for e in expected.journal]
        assert list(table.campaign.records()) == list(expected.campaign.records())
    assert saved >= {"strain", "strike", "land", "check", "suffer", "casualties", "mourn", "befall", "hail"}
