"""An index gives what a scan would, whatever has been written."""

import gc
import weakref

from hypothesis import given
from hypothesis import strategies as st

from rules.core.dice.roller import Secret
from rules.core.model import KINDS, Record, Sealed
from rules.core.participants import Player
from rules.core.ships import Ship
from rules.core.state import Campaign, MutableCampaign, View
from tests.table import duel

SIDES = range(3)
WRITE = st.tuples(st.integers(0, 5), st.sampled_from([None, *SIDES]), st.booleans())


def assert_indexed_as_scanned(campaign):
    for side in SIDES:
        assert campaign.where(Player, "side", side) == [each for each in campaign.all(Player) if each.side == side]


@given(st.lists(st.lists(WRITE, max_size=6), max_size=6))
def test_index_follows_writes_and_leaves_earlier_campaigns_as_they_were(commands):
    history = [(Campaign({}), [])]
    for writes in commands:
        ledger = MutableCampaign(history[-1][0])
        for n, (id, side, asks) in enumerate(writes):
            if side is None:
                ledger.drop(Player, id)
            else:
                ledger.put(Player(id=id, name=str(n), side=side))
            if asks:
                assert_indexed_as_scanned(ledger)
        history.append((ledger.result(), ledger.all(Player)))
    for campaign, players in history:
        assert campaign.all(Player) == players
        assert_indexed_as_scanned(campaign)


def test_view_withholds_a_secret_however_it_is_looked_up():
    live, old = (Secret(id=id, label="Week", battle=None, secret="0" * 64, revealed=id == 2) for id in (1, 2))
    campaign = Campaign.of([old, live])
    view = View(campaign, 0, None)
    assert campaign.where(Secret, "label", "Week") == campaign.each(Secret, (1, 2, 3)) == [live, old]
    assert view.where(Secret, "label", "Week") == view.each(Secret, (1, 2, 3)) == view.all(Secret) == [old]
    assert view.find(Secret, 1) is None


def test_class_is_public_only_if_it_neither_has_nor_inherits_a_rule_of_secrecy():
    assert Player.public
    assert not Sealed.public
    for kind in (kind for kind in KINDS.values() if issubclass(kind, Record)):
        own = kind.__mro__[: kind.__mro__.index(Record)]
        assert kind.public != any({"seen_by", "shown_to"} & vars(base).keys() for base in own), kind


def test_old_version_of_a_campaign_is_freed_without_the_collector():
    table = duel()
    gc.disable()
    try:
        ships = weakref.ref(table.campaign._tables[Ship])
        table.set("Hood", pool=1)
        table.set("Hood", pool=2)
        assert ships() is None
    finally:
        gc.enable()


def test_asking_of_a_class_with_no_records_does_not_index_another():
    ledger = MutableCampaign(Campaign({}))
    assert ledger.where(Ship, "battle", 1) == []
    player = ledger.put(Player(id=1, name="alice", side=1))
    assert ledger.where(Player, "side", 1) == [player]
