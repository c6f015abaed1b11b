import gc
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from bot.sandbox.script import perform
from bot.sandbox.server import SimServer

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

SHARED = Path(__file__).parents[2] / "shared"

gc.set_threshold(2000, 100, 100)
# Hypothesis would parse all our source for constants to try, and so draw other examples after any edit.
providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_finish():
    """Modules and collected tests last the whole run, so the collector need not walk them again."""
    gc.freeze()


@pytest.fixture
async def server(tmp_path):
    """The real bot on a simulated Discord. Any error that it logs fails the test."""
    async with SimServer.open(tmp_path / "wardroom.db", seed=1) as server:
        yield server
        assert server.errors() == []


@pytest.fixture
def say(server, tmp_path):
    """Runs script lines, with files relative to `tmp_path`, and returns what the last one sent."""

    async def say(*lines):
        for line in lines:
            sent = await perform(server, line, tmp_path)
        return sent

    return say


@pytest.fixture
def real_fleets():
    """Fleets that other people wrote in the Ship Builder. They are not ours to ship."""
    path = SHARED / "samples" / "ship-builder-fleets.json"
    if not path.exists():
        pytest.skip("the sample fleets are not beside this checkout")
    return path
