"""An export that is written can be read."""

import io
import json

import pytest

from rules import engine
from rules.campaign.files import export_limits
from rules.campaign.files.export import export, restore
from rules.campaign.files.export_stream import ExportWriter, read_in_pieces
from rules.campaign.lifecycle import ExportAll
from rules.core.events import Ref
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.deeds import Fought
from rules.officers.officer import Officer, ServiceLine
from tests.table import ALICE, Table


@pytest.fixture(scope="module")
def table():
    table = Table(scenario="neutral-zone")
    table.do(ExportAll())
    return table


def written(table, campaign=None, viewer=None):
    writer = ExportWriter(campaign or table.campaign, table.now, viewer)
    writer.add(table.journal)
    return b"".join(writer.text())


def test_export_written_in_pieces_is_the_one_made_at_once(table):
    for viewer in (None, engine.view(table.campaign, ALICE.id)):
        at_once = export(table.campaign, table.journal, table.now, viewer)
        assert json.loads(written(table, viewer=viewer)) == at_once.model_dump(mode="json")


def refusal_of(work):
    try:
        work()
    except Refusal as refusal:
        return str(refusal)
    return None


@pytest.mark.parametrize(
    "limit",
    [
        "LARGEST_UNPACKED",
        "MOST_ITEMS",
        "LARGEST_ITEM",
        "MOST_ITEM_VALUES",
        "MOST_ROLLS_IN_AN_ENTRY",
        "MOST_KEPT_VALUES",
    ],
)
def test_export_that_only_just_passes_a_limit_when_written_is_imported(table, monkeypatch, limit):
    low, high = 0, 2**18
    while high - low > 1:
        monkeypatch.setattr(export_limits, limit, middle := (low + high) // 2)
        low, high = (middle, high) if refusal_of(lambda: written(table)) else (low, middle)
    monkeypatch.setattr(export_limits, limit, high - 1)
    assert "which is the most" in refusal_of(lambda: written(table))
    monkeypatch.setattr(export_limits, limit, high)
    assert restore(read_in_pieces(io.BytesIO(written(table))))[0].info == table.campaign.info


def test_line_of_service_that_a_crew_shares_is_kept_and_counted_once(table, monkeypatch):
    """Counted for each officer, at 13 values a line, these would be over twice the limit."""
    hood = Ref(what="ship", id=1, name="Hood")
    service = tuple(ServiceLine(week=n, deed=Fought(battle=f"Battle {n}", ship=hood, result="won")) for n in range(500))
    officers = [officer.replace(service=service) for officer in table.campaign.all(Officer)]
    monkeypatch.setattr(export_limits, "MOST_KEPT_VALUES", 6 * len(service) * len(officers))
    file = written(table, Campaign.of([*table.campaign.records(), *officers]))
    read = restore(read_in_pieces(io.BytesIO(file)))[0].all(Officer)
    assert read == officers
    assert len({id(line) for officer in read for line in officer.service}) == len(service)
