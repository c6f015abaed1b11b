"""The umpire's options and files, a look at what is sealed, and officers made, broken and freed."""

from typing import ClassVar, Literal

from rules.campaign.designs import bring, read_designs
from rules.campaign.players import side_or_new
from rules.campaign.postings import why_not_post
from rules.campaign.rewards import MOST_POINTS
from rules.campaign.scenarios import read_scenario, set_up
from rules.core import files
from rules.core.draft import Command, Draft
from rules.core.names import new_name
from rules.core.options import describe, option_named
from rules.core.refusal import Refusal
from rules.core.words import listed
from rules.officers.careers import enlist, hold_promotion_board
from rules.officers.cultures import LoadedCulture, culture_of, read_culture, ref
from rules.officers.lookup import officer_named, require_serving
from rules.officers.officer import Officer, Rank, note, put_ashore
from rules.starcruiser import tables
from rules.thresholds.event_deck import EventDeck, read_events
from rules.thresholds.symbols import SymbolList, is_plain_list, read_symbols

_KEYS_OF_DESIGNS = ("design", "designs", "ships", "hull", "mass")


class SetOption(Command):
    kind: Literal["set-option"] = "set-option"
    name: str
    value: str

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("change an option")
        name = option_named(self.name)
        options = draft.update(draft.charter, options=draft.options.changed(name, self.value)).options
        draft.announce(f"Option `{name}` is now `{options.shown(name)}`. {describe(name)}.")
        draft.give_reason(None)


class Load(Command):
    kind: Literal["load"] = "load"
    text: str

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("load a file; a player brings designs with `/ship import`")
        plain = is_plain_list(self.text)
        document = None if plain else files.parse(self.text)
        if plain or files.section(document, "symbols") is not None:
            listing = read_symbols(self.text)
            symbols = draft.put(SymbolList(id=draft.new_id(), symbols=listing.symbols)).symbols
            news = f"Threshold cards are now made from {len(symbols)} symbols: {listed(symbols, most=40)}."
            draft.announce(f"{news} {listing.remark}".strip())
        elif files.section(document, "side", "body") is not None:
            set_up(draft, read_scenario(document))
        elif files.section(document, *tables.KEYS) is not None:
            loaded = draft.put(tables.LoadedTables(id=draft.new_id(), tables=tables.read_tables(document))).tables
            draft.announce(f"Star Cruiser detection, hits and damage now follow: {loaded.name}.")
        elif files.section(document, "event") is not None:
            deck = draft.put(EventDeck(id=draft.new_id(), cards=read_events(document)))
            draft.announce(f"A new event deck of {len(deck.cards)} cards replaces the old one.")
        elif files.section(document, "given", "family", "ranks", "posts") is not None:
            culture = draft.put(LoadedCulture(id=draft.new_id(), culture=read_culture(document))).culture
            draft.announce(f"The culture {culture.name} is ready for any side.")
        elif isinstance(document, list) or files.section(document, *_KEYS_OF_DESIGNS) is not None:
            bring(draft, read_designs(document))
        else:
            raise Refusal(
                "That file is not a scenario (`[[side]]`), an event deck (`[[event]]`), "
                "a symbol list (`symbols`), a culture (`given`), designs (`[[design]]`) "
                "or Star Cruiser tables (`detection`)."
            )
        draft.give_reason(None)

    def summary(self) -> str:
        return "load a file"


class Peek(Command):
    kind: Literal["peek"] = "peek"
    after_close: ClassVar[bool] = True
    side: str
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("look at what a side keeps sealed")
        draft.announce(f"Umpire {draft.author.name} looks at what {draft.side_named(self.side).name} keeps sealed.")
        draft.give_reason(self.reason)


class CreateOfficer(Command):
    kind: Literal["create-officer"] = "create-officer"
    side: str
    name: str | None = None
    field: str | None = None
    rank: str | None = None
    points: int = 0

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("create an officer")
        side = side_or_new(draft, self.side)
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
        named = ref(draft, officer)
        facts = f"{listed(officer.fields)}, {officer.points} points, level {officer.level}"
        draft.announce(f"{named.name} ({facts}) joins the reserve of {side.name}.", named)
        draft.give_reason(None)


class Demote(Command):
    kind: Literal["demote"] = "demote"
    officer: str
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("demote an officer")
        officer = officer_named(draft.view(), self.officer)
        require_serving(draft, officer)
        named = ref(draft, officer)
        if officer.rank is Rank.ENSIGN:
            raise Refusal(f"{named.name} already has the lowest rank.")
        title = culture_of(draft, officer.side).rank_title(officer.rank.moved(-1))
        officer = note(draft, officer, f"Demoted to {title}.", rank=officer.rank.moved(-1), offered_admiral=False)
        unfit = officer.rank is not Rank.CAPTAIN and any(why_not_post(draft, officer, post) for post in officer.posts)
        if unfit:
            put_ashore(draft, officer)
        draft.announce(f"{named.name} is demoted to {title}{', and joins the reserve' * unfit}.", named)
        draft.give_reason(self.reason)


class Free(Command):
    kind: Literal["free"] = "free"
    officer: str
    reason: str | None = None

    def carry_out(self, draft: Draft) -> None:
        draft.require_umpire("free a prisoner")
        officer = officer_named(draft.view(), self.officer)
        named = ref(draft, officer)
        if officer.captive_until is None:
            raise Refusal(f"{named.name} is not a prisoner.")
        note(draft, officer, "Returned from captivity.", captive_until=None)
        draft.announce(f"{named.name} is freed, and joins the reserve.", named)
        hold_promotion_board(draft)
        draft.give_reason(self.reason)
