"""The campaigns that are kept in memory."""

from hypothesis import given
from hypothesis import strategies as st

from bot.services.cache import CAMPAIGNS_IN_MEMORY, Cache
from bot.store.campaigns import CampaignChannel, Loaded
from rules.core.state import Campaign


def version(id, entry=1):
    return Loaded(id, CampaignChannel(1, id), Campaign({}), entry)


@given(st.lists(st.tuples(st.integers(1, 3), st.sampled_from(["played", "deadline", "forgotten"]))))
def test_cache_gives_the_latest_version_or_nothing(deeds):
    cache, latest = Cache(), {}
    for entry, (id, deed) in enumerate(deeds):
        if deed == "forgotten":
            cache.forget(id)
            latest[id] = None
        else:
            latest[id] = cache.keep(version(id, entry), in_play=deed == "played")
            assert cache.get(id) is latest[id]
        assert all(cache.get(id) in (None, loaded) for id, loaded in latest.items())


def test_night_of_deadlines_pushes_out_no_campaign_in_play_and_keeps_only_its_last():
    cache, night = Cache(), range(2, 2 * CAMPAIGNS_IN_MEMORY)
    cache.keep(version(1), in_play=True)
    for id in night:
        cache.keep(version(id), in_play=False)
    assert [id for id in (1, *night) if cache.get(id)] == [1, night[-1]]
