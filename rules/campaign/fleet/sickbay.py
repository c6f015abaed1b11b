"""Healing in sickbay, as the week turns."""

from collections.abc import Iterator

from rules.campaign.news import (
    News,
    OfficersReturned,
)
from rules.core.draft import Draft
from rules.officers.casualties import cure
from rules.officers.cultures import ref
from rules.officers.deeds import Ashore
from rules.officers.officer import Health, Officer


def heal(draft: Draft, side: int) -> Iterator[News]:
    """Only a whole week in sickbay counts, so not the week in which they were carried in."""
    officers = draft.where(Officer, "side", side)
    healed = [o for o in officers if o.health is Health.SICKBAY and (o.sickbay_since or 0) < draft.week]
    for officer in healed:
        cure(draft, officer, Ashore(what="discharged"))
    if healed:
        yield OfficersReturned(source="sickbay", officers=tuple(ref(draft, officer) for officer in healed))
