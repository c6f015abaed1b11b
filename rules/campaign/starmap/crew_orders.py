"""Orders for officers, pools and unseen ships, which are sealed once a season is under way."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.draft import Command, Draft


@contextmanager
def sealing(draft: Draft, command: Command) -> Iterator[None]:
    yield
