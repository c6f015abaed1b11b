"""The umpire's options, a look at what is sealed, and officers created, demoted and freed."""

from typing import ClassVar, Literal

from rules.campaign.fleet.assignments import why_not_post
from rules.campaign.fleet.claims import introduce
from rules.campaign.fleet.point_awards import MOST_POINTS
from rules.campaign.players import MayFoundASide, side_or_new
from rules.campaign.starmap.unseen import crews_are_sealed, note_peek
from rules.campaign.umpire.audit import ValueChanged, note_change
from rules.campaign.umpire.events import Corrected, OfficerCreated, OfficerDemoted, OfficerFreed, OptionChanged, Peeked
from rules.core.draft import Command, Draft
from rules.core.names import new_name
from rules.core.options import option_named
from rules.core.refusal import Refusal
from rules.officers import deeds
from rules.officers.cultures import culture_of, ref
from rules.officers.lookup import officer_named, require_serving
from rules.officers.officer import Officer, Rank, note, put_ashore
from rules.officers.points_and_promotion import enlist, hold_promotion_board


class SetOption(Command):
    kind: Literal["set-option"] = "set-option"
    name: str
    value: str

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("change an option")
        name = option_named(self.name)
        old = draft.options.shown(name)
        options = draft.update(draft.info, options=draft.options.changed(name, self.value)).options
        draft.emit(OptionChanged(name=name, value=options.shown(name)))
        note_change(draft, "Option", name, old, options.shown(name))
        draft.give_reason(None)


class Peek(Command):
    kind: Literal["peek"] = "peek"
    after_close: ClassVar[bool] = True
    side: str
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("look at what a side keeps sealed")
        side = draft.side_named(self.side)
        note_peek(draft, side.id)
        draft.emit(Peeked(umpire=draft.author.name, side=side.name))
        draft.give_reason(self.reason)


class CreateOfficer(MayFoundASide):
    kind: Literal["create-officer"] = "create-officer"
    side: str
    name: str | None = None
    field: str | None = None
    rank: str | None = None
    points: int = 0

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("create an officer")
        side = side_or_new(draft, self.side, self)
        culture = culture_of(draft, side.id)
        if not 0 <= self.points <= MOST_POINTS:
            raise Refusal(f"`points` is 0 to {MOST_POINTS}, not {self.points}.")
        officer = enlist(
            draft,
            side.id,
            name=new_name(self.name, "officer", (o.name for o in draft.all(Officer))) if self.name else None,
            field=culture.field_named(self.field) if self.field else None,
            rank=culture.rank_named(self.rank) if self.rank else Rank.ENSIGN,
            points=self.points,
        )
        draft.emit(
            OfficerCreated(
                officer=ref(draft, officer),
                side=side.name,
                fields=officer.fields,
                points=officer.points,
                level=officer.level,
            )
        )
        draft.give_reason(None)


class Demote(Command):
    kind: Literal["demote"] = "demote"
    officer: str
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("demote an officer")
        officer = draft.get(Officer, officer_named(draft.view(), self.officer).id)
        require_serving(draft, officer)
        named = ref(draft, officer)
        if officer.rank is Rank.ENSIGN:
            raise Refusal(f"{named.name} already has the lowest rank.")
        culture = culture_of(draft, officer.side)
        old, title = culture.rank_title(officer.rank), culture.rank_title(officer.rank.moved(-1))
        officer = note(
            draft,
            officer,
            deeds.RankChange(what="demoted", rank=title),
            rank=officer.rank.moved(-1),
            offered_admiral=False,
        )
        unfit = officer.rank is not Rank.CAPTAIN and any(why_not_post(draft, officer, post) for post in officer.posts)
        if unfit:
            put_ashore(draft, officer)
        sealed = officer.battle is None and crews_are_sealed(draft, officer.side)
        if sealed:
            seen = ref(draft, introduce(draft, officer))
            draft.emit(Corrected(subject=seen, field="rank", reads=None))
            draft.emit(ValueChanged(subject=officer.name, field="rank", old=None, new=None))
        with draft.sealed_for(officer.side if sealed else None):
            note_change(draft, officer.name, "rank", old, title)
            draft.emit(OfficerDemoted(officer=named, rank=title, to_reserve=unfit))
        draft.give_reason(self.reason)


class Free(Command):
    kind: Literal["free"] = "free"
    officer: str
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("free a prisoner")
        officer = draft.get(Officer, officer_named(draft.view(), self.officer).id)
        named = ref(draft, officer)
        if officer.captive_until is None:
            raise Refusal(f"{named.name} is not a prisoner.")
        note(draft, officer, deeds.Ashore(what="freed"), captive_until=None)
        draft.emit(OfficerFreed(officer=named))
        hold_promotion_board(draft)
        draft.give_reason(self.reason)
