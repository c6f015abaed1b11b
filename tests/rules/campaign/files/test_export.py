import copy
import hashlib
import hmac
import json

import pytest

from rules import engine
from rules.battle.answers import Answer
from rules.battle.standing_orders import SetStanding
from rules.campaign.chat import RollDice, SendMessage
from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.load import Load
from rules.campaign.files.verify_dice import verify
from rules.campaign.fleet.ships import OrderShip
from rules.campaign.lifecycle import ExportAll, ImportCampaign
from rules.campaign.umpire.clock import Resume
from rules.core.dice.roller import Secret
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import DrawEvent
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, text


def exported(table, member=None):
    viewer = engine.view(table.campaign, member.id) if member else None
    return json.loads(export(table.campaign, table.journal, table.now, viewer).dumps())


def live_secrets(table):
    return [secret.secret for secret in table.campaign.all(Secret) if not secret.revealed and not secret.retired]


@pytest.fixture(scope="module")
def played():
    """Week 2, in mid-decision. The Klingons have a standing order, a kept card and a private message."""
    table = Table(scenario="neutral-zone")
    table.do(RollDice(dice="3d6"), CAROL)
    table.do(OrderShip(ship="Kethra", order="ready"))
    table.wait(weeks=1)
    table.do(Load(text='event = [{name = "Marksman"}, {name = "Helmsman", cards = 0}]'))
    table.fight()
    table.do(SetStanding(ship="Kethra", reaction="dodge", policy="never", reserve=7), BOB)
    table.do(DrawEvent(ship="Kethra"))
    table.do(DrawEvent(ship="Kethra", card="Sensor Wizard"))
    table.do(SendMessage(ship="Kethra", target="Mek'tar", text="Flank them", private=True), BOB)
    table.hit("Resolute", 5, by="Kethra")
    return table


@pytest.fixture
def table(played):
    return copy.copy(played)


def test_an_export_checks_offline_with_nothing_but_hmac(table):
    document = exported(table, ALICE)
    secrets = {secret["id"]: secret for secret in document["secrets"] if secret["secret"]}
    rolls = [roll for roll in document["rolls"] if roll["secret"] in secrets]
    assert verify(read_export(document)).tally["checked"] == len(rolls) > 10
    for roll in rolls:
        secret = secrets[roll["secret"]]
        key = bytes.fromhex(secret["secret"])
        assert hashlib.sha256(key).hexdigest() == secret["commitment"]
        digest = hmac.new(key, f"{roll['stream']}:{roll['n']}".encode(), hashlib.sha256).hexdigest()
        assert roll["value"] == 1 + int(digest, 16) % roll["sides"]


def test_rolls_under_a_live_secret_are_pending(table):
    table.do(RollDice(dice="2d6"))
    verdict = verify(read_export(exported(table, ALICE)))
    assert (verdict.fault, verdict.tally["pending"]) == (None, 2)


def last_of_its_stream(document):
    return [roll for roll in document["rolls"] if roll["stream"] == "roll"][-1]


@pytest.mark.parametrize(
    ("alter", "fault"),
    [
        (lambda d: d["rolls"][2].update(value=d["rolls"][2]["value"] % 6 + 1), "roll 2, in entry 1"),
        (lambda d: d["rolls"].pop(2), "roll 2 should come here"),
        (lambda d: d["rolls"].remove(last_of_its_stream(d)), "3 rolls were made, and 2 are listed"),
        (lambda d: d["rolls"][2].update(typed=True), "marked as typed"),
        (lambda d: d["rolls"][2].update(secret=999), "names no secret"),
        (lambda d: d["secrets"][0].update(secret="0" * 64), "does not match"),
        (lambda d: d["secrets"][0].update(commitment="0" * 64), "never posted"),
    ],
)
def test_an_altered_record_fails_at_the_place(table, alter, fault):
    document = exported(table, ALICE)
    alter(document)
    assert fault in verify(read_export(document)).fault


def test_the_export_has_the_side_and_the_real_author_of_an_umpires_order(table):
    (entry,) = [entry for entry in exported(table, ALICE)["journal"] if entry["summary"].startswith("order ship")]
    assert (entry["author"]["id"], entry["side"]) == (UMPIRE.id, table.side("Klingon").id)


@pytest.mark.parametrize("member", [ALICE, BOB, CAROL, UMPIRE], ids=lambda member: member.name)
def test_an_export_in_mid_turn_holds_no_live_secret_and_only_its_own_sides_sealed_things(table, member):
    document = exported(table, member)
    whole = json.dumps(document)
    kept = json.dumps([document["journal"], [each for each in document["records"] if each["kind"] != "event-deck"]])
    assert not any(secret in whole for secret in live_secrets(table))
    for sealed in ("dodge", "Marksman", "Sensor Wizard", "Flank them"):
        assert (sealed in kept) == (member is BOB)
    assert not any(roll["why"] == "event card" for roll in document["rolls"])


def test_a_full_export_is_announced_and_holds_the_secrets_that_it_replaces(table):
    assert "Only an umpire" in table.refused(ExportAll(), BOB)
    old = live_secrets(table)
    assert "full export" in text(table.do(ExportAll()))
    whole = json.dumps(exported(table))
    assert [secret in whole for secret in (*old, *live_secrets(table))] == [True] * 3 + [False] * 3


def test_a_restored_campaign_is_the_same_but_paused_with_new_secrets_and_plays_on(table):
    table.do(ExportAll())
    moved = copy.copy(table)
    moved.seed += 1
    moved.campaign, moved.journal = restore(read_export(exported(table)))
    kept = [[r for r in each.campaign.records() if not isinstance(r, Secret)] for each in (table, moved)]
    assert kept[0] == kept[1]
    moved.do(ImportCampaign())
    assert len({*live_secrets(table), *live_secrets(moved)}) == 6
    assert moved.wait(weeks=1) == []
    moved.do(Resume())
    moved.do(Answer(decision=moved.decision.id, player=ALICE.id), ALICE)
    assert moved.ft_ship("Resolute").damage == 5
    assert verify(read_export(exported(moved, ALICE))).fault is None


def without(kind):
    return lambda document: document.update(records=[each for each in document["records"] if each["kind"] != kind])


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda d: d.update(kind="fleet"), "not a Wardroom export"),
        (lambda d: d.update(version=999), "newer Wardroom"),
        (lambda d: d.update(whole=False), "one player's view"),
        (lambda d: d["journal"].pop(3), "has a gap"),
        (lambda d: d["records"][0].update(kind="teapot"), "damaged at records 1"),
        (without("vessel"), "has no record of its game"),
        (without("decision"), "nobody to wait for"),
    ],
)
def test_a_damaged_export_is_not_restored(table, alter, cause):
    table.do(ExportAll())
    document = exported(table)
    alter(document)
    with pytest.raises(Refusal, match=cause):
        restore(read_export(document))
