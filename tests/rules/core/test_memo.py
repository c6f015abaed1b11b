"""What is recalled is what would be worked out afresh, whatever has been written and whoever asks."""

from unittest.mock import Mock

from hypothesis import given
from hypothesis import strategies as st

from rules.core.participants import IdCounter, Player
from rules.core.state import Campaign, MutableCampaign, View
from rules.core.tables.memo import MOST_KEPT
from rules.fullthrust.order import FullThrustOrder, order_of
from tests.rules.fullthrust.arena import arena
from tests.table import ALICE, BOB

WRITE = st.tuples(st.sampled_from(["put", "drop", "serial", "ask"]), st.integers(0, 3))


def on_side(campaign, side):
    return campaign.where(Player, "side", side)


def serial_and_first_side(campaign):
    return campaign.find(IdCounter, 0), campaign.cached(on_side, 0)


def assert_fresh(campaign):
    assert campaign.cached(serial_and_first_side) == (campaign.find(IdCounter, 0), on_side(campaign, 0))
    assert campaign.cached(on_side, 1) == on_side(campaign, 1)


@given(st.lists(st.tuples(st.integers(0, 6), st.lists(WRITE, max_size=6)), max_size=6))
def test_recall_is_never_stale_in_a_draft_its_result_or_a_draft_of_an_earlier_campaign(commands):
    history = [Campaign({})]
    for start, writes in commands:
        ledger = MutableCampaign(history[start % len(history)])
        for n, (deed, id) in enumerate(writes):
            if deed == "put":
                ledger.put(Player(id=id, name=str(n), side=n % 2))
            elif deed == "drop":
                ledger.drop(Player, id)
            elif deed == "serial":
                ledger.new_id()
            else:
                assert_fresh(ledger)
        history.append(ledger.result())
        for campaign in history:
            assert_fresh(campaign)


def test_work_is_done_once_until_a_table_that_it_read_is_written():
    work, ledger = Mock(wraps=on_side), MutableCampaign(Campaign({}))
    ledger.cached(work, 0)
    ledger.new_id()
    ledger.result().cached(work, 0)
    assert work.call_count == 1
    ledger.put(Player(id=1, name="alice", side=0))
    ledger.cached(work, 0)
    assert work.call_count == 2


def test_one_side_never_recalls_what_another_saw():
    table = arena()
    table.order("Hood: +2")
    hood = table.ship("Hood")
    assert table.campaign.cached(order_of, hood) != FullThrustOrder()
    assert View(table.campaign, ALICE.id, hood.side).cached(order_of, hood) != FullThrustOrder()
    assert View(table.campaign, BOB.id, table.ship("Gorkon").side).cached(order_of, hood) == FullThrustOrder()


def test_only_so_many_results_are_kept():
    work, campaign = Mock(wraps=on_side), Campaign({})
    for side in (*range(MOST_KEPT + 1), 0):
        campaign.cached(work, side)
    assert work.call_count == MOST_KEPT + 2


def test_work_on_a_draft_is_kept_until_a_table_that_the_draft_read_is_written():
    def next_id(campaign):
        return MutableCampaign(MutableCampaign(campaign)).new_id()

    work, ledger = Mock(side_effect=next_id), MutableCampaign(Campaign({}))
    assert ledger.cached(work) == 1
    ledger.put(Player(id=1, name="alice", side=0))
    assert (ledger.cached(work), work.call_count) == (1, 1)
    ledger.new_id()
    assert ledger.cached(work) == 2
