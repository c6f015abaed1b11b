"""Gathering each side's private news, and sending it with the map as that side knows it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from rules.campaign.starmap.map_view import Dispatch, map_for
from rules.campaign.starmap.records import ShipLocation, SideHoldings
from rules.core.draft import Draft
from rules.core.events import Audience, Event
from rules.core.model import Sealed, Subkind
from rules.core.ships import Ship
from rules.core.state import Campaign, View


def names_of(campaign: Campaign, locations: Iterable[ShipLocation]) -> tuple[str, ...]:
    return tuple(campaign.get(Ship, location.id).name for location in locations)


class LatestDispatch(Sealed):
    """A side's news of the week just ended, kept for the console. The id is the side's."""

    kind: Literal["latest-dispatch"] = "latest-dispatch"
    lines: tuple[Subkind[Event], ...]


class Dispatches:
    def __init__(self) -> None:
        self._lines: defaultdict[int, list[Event]] = defaultdict(list)

    def add(self, side: int, item: Event) -> None:
        self._lines[side].append(item)

    def send(self, draft: Draft) -> None:
        for holdings in draft.all(SideHoldings):
            self.send_to(draft, holdings.side)

    def send_to(self, draft: Draft, side: int) -> None:
        if self._lines[side]:
            draft.put(LatestDispatch(id=side, side=side, lines=tuple(self._lines[side])))
        draft.emit(
            Dispatch(
                audience=Audience(sides=(side,)),
                lines=tuple(self._lines[side]),
                supply=draft.get(SideHoldings, side).supply,
                chart=map_for(View(draft, 0, side)),
            )
        )
