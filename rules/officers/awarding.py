"""Announcing the medals that new deeds have earned."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.grouping import grouped
from rules.core.state import Campaign
from rules.officers.cultures import ref
from rules.officers.deeds import OnMission
from rules.officers.events import MedalWon
from rules.officers.medals import DeedCounts, Medal, count_deeds, public_record
from rules.officers.officer import Health, Officer, ServiceLine

NewDeeds = tuple[Officer, Iterable[ServiceLine], Sequence[ServiceLine]]
"""An officer, their record, and those of its lines that are new."""


def medals_won(campaign: Campaign, news: Iterable[NewDeeds]) -> tuple[MedalWon, ...]:
    """One event for each medal, with all who have won it. An obituary tells those of the dead."""
    won = [
        (medal, officer)
        for officer, record, new in news
        if officer.health is not Health.DEAD
        for medal in _earned(count_deeds(record), count_deeds(new))
    ]
    return tuple(
        MedalWon(medal=medal.name, deed=medal.deed, officers=tuple(ref(campaign, officer) for _, officer in winners))
        for medal, winners in grouped(won, lambda each: each[0]).items()
    )


def _earned(total: DeedCounts, new: DeedCounts) -> Iterator[Medal]:
    return (medal for medal in total.medals if getattr(total, medal.deed) - getattr(new, medal.deed) < medal.needs)


def announce_medals(draft: Draft) -> None:
    """After a command, to those who were told of the deed. A mission's report has its own."""
    news = [] if draft.undone else sorted(_new_deeds(draft), key=lambda each: each[0].id)
    if not news:
        return
    told = {named.id for event in draft.events if not event.audience for named in event.refs()}
    sealed = {named.id for event in draft.events if event.audience for named in event.refs()} - told
    for side, alike in grouped(news, lambda each: each[0].side if each[0].id in sealed else None).items():
        audience = Audience(sides=(side,)) if side else None
        draft.emit(*(event.replace(audience=audience) for event in medals_won(draft, alike)))


def _new_deeds(draft: Draft) -> Iterator[NewDeeds]:
    for (kind, id), was in draft.before.items():
        if kind is Officer and isinstance(was, Officer) and (officer := draft.find(Officer, id)):
            new = [line for line in officer.service[len(was.service) :] if not isinstance(line.deed, OnMission)]
            if new and count_deeds(new) != DeedCounts():
                yield officer, public_record(draft, officer), new
