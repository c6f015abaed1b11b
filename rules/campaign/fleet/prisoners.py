"""Freeing prisoners, as the week turns."""

from collections.abc import Iterable, Iterator

from rules.campaign.news import (
    News,
    OfficersReturned,
)
from rules.campaign.starmap.unseen import show_officer
from rules.core.draft import Draft
from rules.core.last_seen import LastSeen
from rules.officers.cultures import ref
from rules.officers.deeds import Ashore
from rules.officers.officer import Officer, note


def release(draft: Draft, prisoners: Iterable[Officer]) -> None:
    for officer in prisoners:
        note(draft, officer, Ashore(what="freed"), captive_until=None)
        if draft.find(LastSeen, officer.id):
            show_officer(draft, draft.get(Officer, officer.id))


def release_prisoners(draft: Draft) -> Iterator[News]:
    freed = [o for o in draft.all(Officer) if o.captive_until is not None and o.captive_until <= draft.week]
    release(draft, freed)
    if freed:
        yield OfficersReturned(source="captivity", officers=tuple(ref(draft, officer) for officer in freed))
