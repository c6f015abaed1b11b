"""Asking for the chronicle in the channel."""

from typing import ClassVar, Literal

from rules.campaign.seasons.events import ChroniclePosted
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal


class PostChronicle(Command):
    kind: Literal["post-chronicle"] = "post-chronicle"
    after_close: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        if not draft.by_umpire and draft.side_of(draft.author.id) is None:
            raise Refusal("Only a player or an umpire may post the chronicle. `/campaign chronicle` gives you a copy.")
        draft.undoable = False
        draft.emit(ChroniclePosted(by=draft.author.name))
