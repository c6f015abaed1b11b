"""A side's culture renames its posts and ranks and supplies its officers' names and characters."""

from collections import Counter
from functools import cache
from itertools import count
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rules.core import data
from rules.core.draft import Draft
from rules.core.events import Ref
from rules.core.files.decoding import Name, Text, UserFileModel, Word, read_as
from rules.core.last_seen import LastSeen
from rules.core.model import Frozen, Record
from rules.core.names import choose, find, fold, quoted, slug
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.officer import FIELDS, BridgePost, Officer, Rank

PLAIN = "navy"
_TRIES_FOR_A_NEW_NAME = 40
_PLAIN_POSTS = {BridgePost.SCIENCE: "Science Officer", BridgePost.TACTICAL: "Tactical Officer"}
_Pairs = BeforeValidator(lambda table: tuple(table.items()) if isinstance(table, dict) else table)
_OTHER_SPELLINGS = {
    **dict.fromkeys(("counsellor", "counselling", "counseling"), BridgePost.COUNSELOR),
    "xo": BridgePost.FIRST_OFFICER,
    **dict.fromkeys(("medical", "medicine"), BridgePost.DOCTOR),
    "engineering": BridgePost.ENGINEER,
    "navigation": BridgePost.NAVIGATOR,
    **{slug(title): post for post, title in _PLAIN_POSTS.items()},
}
WrittenPost = Annotated[BridgePost, BeforeValidator(lambda word: _OTHER_SPELLINGS.get(str(word), word)), Word]
_NamePart = Annotated[Name, Field(max_length=25)]


class Culture(UserFileModel):
    name: Name
    warlike: bool = False
    headquarters: Name = "Command"
    farewell: Text = Field("", max_length=200)
    given: tuple[_NamePart, ...] = Field(min_length=1, max_length=1000)
    family: tuple[_NamePart, ...] = Field((), max_length=1000)
    joiner: Annotated[str, StringConstraints(strip_whitespace=False, pattern=r"^[\w '-]{0,6}$")] = " "
    traits: tuple[Name, ...] = Field((), max_length=1000)
    backgrounds: tuple[Annotated[Text, Field(max_length=120)], ...] = Field((), max_length=1000)
    posts: Annotated[tuple[tuple[WrittenPost, Name], ...], _Pairs] = ()
    ranks: Annotated[tuple[tuple[Annotated[Rank, Word], Name], ...], _Pairs] = ()

    def post_title(self, post: BridgePost) -> str:
        return dict(self.posts).get(post) or _PLAIN_POSTS.get(post) or post.replace("-", " ").title()

    def rank_title(self, rank: Rank) -> str:
        return dict(self.ranks).get(rank) or rank.title()

    def post_named(self, typed: str) -> BridgePost:
        titles = {self.post_title(post): post for post in BridgePost}
        return choose(typed, {post.value: post for post in BridgePost} | _OTHER_SPELLINGS | titles, "post")

    def field_named(self, typed: str) -> BridgePost:
        field = self.post_named(typed)
        if field not in FIELDS:
            raise Refusal(f"{quoted(typed)} is a post but not a field. The fields are {', '.join(FIELDS)}.")
        return field

    def rank_named(self, typed: str) -> Rank:
        """The plain word wins where a culture uses it for another rank."""
        titles = {slug(self.rank_title(rank)): rank for rank in Rank}
        return choose(typed, titles | {rank.value: rank for rank in Rank}, "rank")


class LoadedCulture(Record):
    kind: Literal["culture"] = "culture"
    lasts: ClassVar[bool] = True
    culture: Culture


def read_culture(document: Any) -> Culture:
    return read_as(Culture, document, "In the culture")


@cache
def _built_in() -> tuple[Culture, ...]:
    return tuple(read_culture(data.table(f"cultures/{name}")) for name in data.names("cultures"))


def cultures(campaign: Campaign) -> list[Culture]:
    """The umpire's own come first, and so replace built-in ones of the same name."""
    return [*(loaded.culture for loaded in reversed(campaign.all(LoadedCulture))), *_built_in()]


def culture_for(campaign: Campaign, side_name: str, typed: str | None) -> str:
    """The culture that was asked for, or that a new side's name suggests."""
    if typed is not None:
        return find(PLAIN if slug(typed) in ("plain", "plain-navy") else typed, cultures(campaign), "culture").name
    named = (culture.name for culture in cultures(campaign) if fold(culture.name) in fold(side_name))
    return next((name for name in named if name != PLAIN), PLAIN)


def culture_of(campaign: Campaign, side: int) -> Culture:
    name = campaign.get(Side, side).culture.casefold()
    return next(culture for culture in cultures(campaign) if culture.name.casefold() == name)


class Character(Frozen):
    """It changes no rule."""

    traits: tuple[str, ...] = ()
    background: str = ""


def character_of(campaign: Campaign, officer: Officer) -> Character:
    """It follows from the id, so it is never stored and shipmates differ. The plain navy's lists fill any gap."""
    culture, n = culture_of(campaign, officer.side), officer.id
    plain = next(each for each in _built_in() if each.name == PLAIN)
    traits, backgrounds = culture.traits or plain.traits, culture.backgrounds or plain.backgrounds
    places = (n, n + n // len(traits) + len(traits) // 3) if n % 3 else (n,)
    own = dict.fromkeys(traits[place % len(traits)] for place in places)
    return Character(traits=tuple(own), background=backgrounds[n % len(backgrounds)])


def trait_of(campaign: Campaign, officer: Officer) -> str:
    """One for a report. Of two, they take turns."""
    traits = character_of(campaign, officer).traits
    return traits[campaign.week % len(traits)]


def ref(campaign: Campaign, officer: Officer) -> Ref:
    """An officer as the story names them, rank first."""
    title = culture_of(campaign, officer.side).rank_title(officer.rank)
    return Ref(what="officer", id=officer.id, name=f"{title} {officer.name}")


def plain_ref(officer: Officer) -> Ref:
    """An officer by name alone."""
    return Ref(what="officer", id=officer.id, name=officer.name)


class FormerOfficers(Record):
    """Those who died or left the service in an earlier season. Its id is that season's number."""

    kind: Literal["former-officers"] = "former-officers"
    lasts: ClassVar[bool] = True
    name_keys: tuple[str, ...]


def fresh_name(draft: Draft, side: int, officer: int) -> str:
    """A name that nobody has had; while the lists last, with a first name that is new to its readers."""
    culture = culture_of(draft, side)

    former = draft.all(FormerOfficers)

    def taken(name: str) -> bool:
        key = name.casefold()
        return bool(draft.count_where(Officer, "name_key", key)) or any(key in each.name_keys for each in former)

    unknown = (last.known for last in draft.where(LastSeen, "known_to", ()) if last.side != draft.dice.hidden_for)
    sealed = Counter(other.first_name_key for other in unknown if isinstance(other, Officer))
    keys = {name: name.casefold() for name in culture.given}
    unused = [name for name, key in keys.items() if draft.count_where(Officer, "first_name_key", key) <= sealed[key]]
    unused = [name for name in unused if culture.family or not any(keys[name] in each.name_keys for each in former)]
    given = unused or culture.given
    used_up = draft.count_where(Officer, "side", side) >= len(culture.given) * max(1, len(culture.family))
    for attempt in range(1 if used_up and not unused else _TRIES_FOR_A_NEW_NAME):
        name = draft.dice.pick_unrecorded(given, f"given:{officer}:{attempt}")
        if culture.family:
            name += culture.joiner + draft.dice.pick_unrecorded(culture.family, f"family:{officer}:{attempt}")
        if not taken(name):
            return name
    return next(f"{name} {n}" for n in count(2) if not taken(f"{name} {n}"))
