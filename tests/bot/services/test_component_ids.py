"""Custom ids: short, faithful to their targets, and silent about sealed orders."""

import re
from datetime import UTC, datetime

import pytest

from bot.messages.button_targets import Audit, Confirmation, Log, OrdersForm, Read, Todo
from bot.messages.post import Page
from bot.services.component_ids import BUTTON_ID, EVERYONE, custom_id, target_of
from bot.store.database import Database
from bot.store.integrity import skip_used_numbers
from rules.battle.answers import Answer
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.order_commands import GiveOrders, Ready
from rules.campaign.umpire.undo import AskToUndo, Undo
from rules.core.draft import Command
from rules.core.model import KINDS
from tests.parsers.mangling import texts

LARGEST = 10**18 - 1
ALICE, BOB = 11, 12
TARGETS = [
    Todo(),
    Audit(before=2),
    Ready(call=4),
    Log(before=7, about="ship:3"),
    Answer(decision=LARGEST, take=LARGEST, player=LARGEST, auto=True),
    Withdraw(battle=f"#{LARGEST}", draw=True, side="A" * 24, turn=999, confirmed=True),
    Confirmation(command=Undo(entry=3, reason="a, b=c")),
    *(GiveOrders(text=text) for text in ("", "12", "None", "a=b,c", "{}", "@1", "é\n🚀", "Hood: P1\n" * 400)),
]


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "ids.db")
    for campaign in (1, 2, LARGEST):
        await database.write("INSERT INTO campaigns (id, guild, channel) VALUES (?, 1, 1)", campaign)
    yield database
    await database.close()


async def pressed(database, id, user=ALICE):
    match = re.fullmatch(BUTTON_ID, id)
    return match and await target_of(database, match, user)


@pytest.mark.parametrize("reader", [EVERYONE, ALICE])
async def test_an_id_fits_and_gives_back_its_target(database, reader):
    for target in TARGETS:
        id = await custom_id(database, LARGEST, target, reader)
        assert len(id) <= 100
        assert await pressed(database, id) == target


async def test_no_kind_of_target_can_pass_100_characters(database):
    """Fields that would not fit are stored, so only the kind could make an id too long."""
    stored = await custom_id(database, LARGEST, GiveOrders(text="x" * 100))
    assert stored == f"w:{LARGEST}:{GiveOrders(text='').kind}:@1"
    kinds = [kind for kind, target in KINDS.items() if issubclass(target, Command | Page)]
    assert len(kinds) > 50
    for id in (f"w:{LARGEST}:{kind}:@{LARGEST}" for kind in kinds):
        assert len(id) <= 100
        assert re.fullmatch(BUTTON_ID, id)


async def test_ids_are_the_same_however_many_entries_and_questions_are_sealed(database):
    async def shown(campaign, entry):
        public = [await custom_id(database, campaign, kind(entry=entry)) for kind in (Read, AskToUndo)]
        private = (Log(before=entry), Confirmation(command=Undo(entry=entry)))
        ids = [*public, *[await custom_id(database, campaign, target, ALICE) for target in private]]
        return [id.split(":", 2)[2] for id in ids]

    await custom_id(database, 2, Confirmation(command=Ready(despite_warnings=True)), BOB)
    assert await shown(1, entry=5) == await shown(2, entry=41)


async def test_a_private_button_means_nothing_to_anyone_else(database):
    id = await custom_id(database, 1, Confirmation(command=Undo()), ALICE)
    assert await pressed(database, id, BOB) is None


async def test_a_button_made_after_a_backup_means_nothing_once_that_is_restored(database):
    lost = await custom_id(database, 1, Read(entry=3))
    await database.write("DELETE FROM buttons")
    await skip_used_numbers(database, datetime(2026, 1, 1, tzinfo=UTC))
    assert await pressed(database, await custom_id(database, 1, Read(entry=4))) == Read(entry=4)
    assert await pressed(database, lost) is None


async def test_a_target_is_stored_once(database):
    assert len({await custom_id(database, 1, Read(entry=3)) for _ in range(3)}) == 1


@pytest.mark.parametrize(
    ("id", "target"),
    [
        ('w:1:orders-form:{"call":4}', OrdersForm(call=4)),
        ('w:1:read:{"entry":9}', Read(entry=9)),
        ('w:1:log:{"before":7,"about":"ship:3"}', Log(before=7, about="ship:3")),
        ("w:1:todo:{}", Todo()),
        ('w:1:confirmation:{"number":3}', None),
    ],
)
async def test_a_button_posted_by_an_earlier_release(database, id, target):
    assert await pressed(database, id) == target


async def test_a_damaged_id_means_nothing_or_something_that_reads_back(database):
    ids = [await custom_id(database, 1, target) for target in TARGETS[:5]]
    targets = [await pressed(database, id) for id in texts([*ids, 'w:1:ready:{"call":4}'], 500)]
    assert None in targets
    assert {type(target) for target in targets if target} >= {type(target) for target in TARGETS[:5]}
    for target in filter(None, targets):
        assert await pressed(database, await custom_id(database, 1, target)) == target
