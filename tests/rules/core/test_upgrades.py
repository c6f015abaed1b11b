import json

import pytest

from rules.campaign.files.export import export, read_export
from rules.core import upgrades
from rules.core.refusal import Refusal
from tests.table import duel


def renaming(old, new):
    def upgrade(thing):
        if thing.get("kind") == "battle":
            thing[new] = thing.pop(old)
        return thing

    return upgrade


@pytest.fixture
def version(monkeypatch):
    """Two more formats, which called a battle's turn `round` and then `move`. Gives the first of them."""
    version = upgrades.current()
    monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, renaming("round", "move"), renaming("move", "turn")])
    return version


@pytest.mark.parametrize(("later", "key"), [(0, "round"), (1, "move"), (2, "turn")])
def test_old_data_takes_only_the_upgrades_since_its_version_in_order_however_deep_it_lies(version, later, key):
    document = {"before": [{"was": {"kind": "battle", key: 3}}], "round": 1}
    assert upgrades.upgraded(document, version + later) == {
        "before": [{"was": {"kind": "battle", "turn": 3}}],
        "round": 1,
    }


def test_an_old_export_is_read_through_the_same_chain(version):
    table = duel()
    document = json.loads(export(table.campaign, table.journal, table.now, None).dumps())
    battle = next(record for record in document["records"] if record["kind"] == "battle")
    battle["round"] = battle.pop("turn") + 6
    assert table.battle.replace(turn=7) in read_export(document | {"version": version}).records


def test_data_from_a_newer_release_is_refused():
    with pytest.raises(Refusal, match="newer Wardroom"):
        upgrades.upgraded({}, upgrades.current() + 1)
