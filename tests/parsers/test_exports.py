"""Any export is opened or refused, and reads the same whole as in pieces."""

import gzip
import io
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

from bot.services.export_files import open_export
from rules.campaign.deadlines import next_deadline
from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.export_stream import read_in_pieces as read_file_in_pieces
from rules.campaign.files.verify_dice import verify
from rules.campaign.lifecycle import ExportAll, ImportCampaign
from rules.core.refusal import Refusal
from tests.parsers.battles import cruiser_arena
from tests.parsers.mangling import documents, read_or_refused, texts
from tests.rules.campaign.starmap.sector import facing
from tests.rules.fullthrust.arena import arena

OLD = (Path(__file__).parents[1] / "fixtures" / "format-1" / "export.json").read_bytes()


def read_in_pieces(raw):
    return read_file_in_pieces(io.BytesIO(raw))


def whole(exported):
    return exported.replace(rolls=list(exported.rolls), journal=list(exported.journal))


def export_of(table):
    table.do(ExportAll())
    return json.loads(export(table.campaign, table.journal[:2], table.now, None).dumps())


@cache
def _season():
    table = facing()
    table.turn()
    return table


def season():
    return _season().fork()


@pytest.mark.parametrize("battle", [arena, cruiser_arena, season], ids=["full-thrust", "star-cruiser", "star map"])
def test_export_with_any_value_in_any_place_is_imported_or_refused(battle):
    def bring(document):
        table, exported = battle(), read_export(json.loads(json.dumps(document)))
        verify(exported)
        table.campaign, table.journal = restore(exported)
        next_deadline(table.campaign)
        table.do(ImportCampaign())

    read_or_refused(bring, documents(export_of(battle()), 100))


@pytest.mark.parametrize(
    "saved",
    [
        lambda document: OLD,
        lambda document: json.dumps(document, indent=1, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda document: json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode("utf-16"),
    ],
    ids=["as made", "sorted and indented", "UTF-16"],
)
def test_export_reads_the_same_in_pieces_however_it_was_saved(saved):
    document = json.loads(OLD)
    at_once, in_pieces = read_export(document), read_in_pieces(saved(document))
    assert whole(in_pieces) == whole(at_once)
    assert list(restore(in_pieces)[1]) == list(restore(at_once)[1])


def test_any_text_read_in_pieces_is_json_that_reads_the_same_whole():
    document = json.loads(OLD)
    short = document | {"campaign": '"]}\\ é', "records": [], "journal": [], "rolls": document["rolls"][:2]}

    def read(text):
        assert whole(read_in_pieces(text.encode())) == whole(read_export(json.loads(text)))

    read_or_refused(read, texts([json.dumps(short | {"secrets": document["secrets"][:1]}, ensure_ascii=False)], 500))


def test_ships_of_one_design_share_it_and_count_it_once(monkeypatch):
    document = json.loads(OLD)
    ft_ship = next(record for record in document["records"] if record["kind"] == "vessel")
    ft_ship["design"]["systems"] *= 20
    monkeypatch.setattr("rules.campaign.files.export_limits.MOST_KEPT_VALUES", 20_000)

    def read(names):
        records = [ft_ship | {"design": ft_ship["design"] | {"name": name}} for name in names]
        return read_in_pieces(json.dumps(document | {"version": 2, "records": records}).encode()).records

    assert len({id(record.design) for record in read("A" * 20)}) == 1
    with pytest.raises(Refusal, match="over 20,000 values"):
        read(map(str, range(20)))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_format_has_the_same_limit_on_records(monkeypatch, version):
    if version < 3:
        written = (Path(__file__).parents[1] / "fixtures" / f"format-{version}" / "export.json").read_bytes()
    else:
        table = facing()
        table.do(ExportAll())
        written = export(table.campaign, table.journal, table.now, None).dumps()
    monkeypatch.setattr("rules.campaign.files.export_limits.MOST_KEPT_VALUES", 100)
    with pytest.raises(Refusal, match="over 100 values"):
        read_in_pieces(json.dumps(json.loads(written)).encode())


@pytest.mark.parametrize("number", ["9" * 30, "9" * 5000, "1e999", "1e" + "9" * 30, "NaN", r'"\ud800"', r'"\udc00"'])
def test_odd_number_or_escape_is_read_or_refused(number):
    text = json.dumps(json.loads(OLD)).replace('"week": 1', f'"week": {number}', 1)
    with suppress(Refusal):
        assert read_in_pieces(text.encode()).whole


def test_damaged_item_is_refused_with_its_place_before_it_is_wanted():
    document = json.loads(OLD)
    document["journal"][2]["week"] = "soon"
    with pytest.raises(Refusal, match="damaged at journal 3 week"):
        read_in_pieces(json.dumps(document).encode())


def test_compressed_export_with_any_byte_changed_is_opened_or_refused():
    dice, packed = Random(0), gzip.compress(OLD, mtime=0)
    places = [*range(12), *dice.sample(range(len(packed)), 30)]
    opened = read_or_refused(open_export, (packed[:at] + dice.randbytes(1) + packed[at + 1 :] for at in places))
    assert all(each == open_export(OLD) for each in opened)
