"""What every ship has, whatever its game. Its game keeps the rest in a record with the same id."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from string import ascii_uppercase
from typing import Any, ClassVar, Literal, cast

from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience, Event, Ref
from rules.core.model import KINDS, Record, Subkind, Tagged
from rules.core.names import find, fold, matching, quoted
from rules.core.refusal import Refusal
from rules.core.state import Campaign


class Design(Tagged):
    game: ClassVar[str]
    name: str
    points: int
    mass: int = 0

    @property
    def berths(self) -> int:
        """How many officers serve aboard."""
        return 0


class CampaignDesign(Record):
    """A design that was brought to this campaign."""

    kind: Literal["blueprint"] = "blueprint"
    lasts: ClassVar[bool] = True
    design: Subkind[Design]
    brought_by: int


class State(StrEnum):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    HULK = "hulk"
    SURRENDERED = "surrendered"
    DESTROYED = "destroyed"
    EXPLODED = "exploded"
    SCRAPPED = "scrapped"


WeeklyOrder = Literal["train", "repair", "ready"]


class Ship(Record):
    kind: Literal["ship"] = "ship"
    may_be_unseen: ClassVar[bool] = True
    name: str
    side: int
    owner: int | None
    game: str
    design: str
    points: int
    mass: int
    berths: int
    state: State = State.ACTIVE
    order: WeeklyOrder | None = None
    charged: int = 0
    """What it took from its side's allowance."""
    has_label: bool = True
    """Whether a refereed battle's map marks it with a letter and a number."""
    has_pool: bool = True
    """Whether it earns points for its officers."""
    pool: int = 0
    started_week: int | None = None
    """When it was given starting points."""
    stale_pool: int = 0
    """The part of the pool that was already there when the week began."""
    battle: int | None = None
    fell_on_turn: int | None = None
    felled_by: int | None = None
    captor: int | None = None
    survivors: tuple[int, ...] = ()
    claimed: tuple[str, ...] = ()
    """Awards already made to its enemies in this battle."""
    earned: int = 0
    """Its own awards in this battle."""
    mustered: tuple[int, ...] = ()
    """The officers who were aboard when this battle began."""
    fought_week: int | None = None
    survived_week: int | None = None
    taken_week: int | None = None
    lost_week: int | None = None

    @property
    def ref(self) -> Ref:
        return Ref(what="ship", id=self.id, name=self.name)

    @property
    def name_key(self) -> str:
        return fold(self.name)

    @property
    def active(self) -> bool:
        return self.state is State.ACTIVE

    @property
    def afloat(self) -> bool:
        return self.state not in (State.DESTROYED, State.EXPLODED, State.SCRAPPED)


def fleet(campaign: Campaign, side: int | None = None) -> list[Ship]:
    """The ships afloat: one side's, or all."""
    return [ship for ship in campaign.all(Ship) if ship.afloat and side in (None, ship.side)]


def ship_named(campaign: Campaign, typed: str) -> Ship:
    """A lost ship's name may be used again, so those afloat come first, and then the newest."""
    if ship := campaign.by_number(Ship, typed):
        return ship
    ships = sorted(campaign.all(Ship), key=lambda ship: (not ship.afloat, -ship.id))
    fits = matching(typed, ships)
    if not (fits and fold(fits[0].name) == fold(typed)) and (marked := labelled(campaign, typed)):
        if marked[1:]:
            names = listed(sorted(ship.name for ship in marked), "or", most=6)
            raise Refusal(f"{quoted(typed)} is on several maps, and could be {names}. Give the name.")
        return marked[0]
    if not fits and (fits := matching(untitled(typed), ships)):
        typed = untitled(typed)
    afloat = [ship for ship in fits if ship.afloat]
    return afloat[0] if len(afloat) == 1 else find(typed, ships, "ship")


def _letters(names: Sequence[str]) -> list[str]:
    """A letter for each side: the first in its name that no earlier side has."""
    letters: list[str] = []
    for name in names:
        spelt = (c for c in name.upper() + ascii_uppercase if "A" <= c <= "Z")
        letters.append(next(letter for letter in spelt if letter not in letters))
    return letters


def labels_in(campaign: Campaign, battle: int) -> dict[str, Ship]:
    """Such as F1 and K2, if its map has labels. The battle's class is found by kind, since it is a layer above."""
    record = campaign.find(cast(Any, KINDS["battle"]), battle)
    ships = campaign.each(Ship, record.ships) if record and record.refereed else []
    if not record or not ships or not ships[0].has_label:
        return {}
    letters = dict(zip(record.sides, _letters([campaign.side_name(side) for side in record.sides]), strict=True))
    counts, labels = Counter[int](), {}
    for ship in (ship for ship in ships if ship.side in letters):
        counts[ship.side] += 1
        labels[f"{letters[ship.side]}{counts[ship.side]}"] = ship
    return labels


def labelled(campaign: Campaign, typed: str, battle: int | None = None) -> list[Ship]:
    """The ships that `F1`, or `F1 Resolute`, may mean: in this battle, or else the reader's, or else any open one."""
    match = re.fullmatch(r"\[?([a-z][0-9]{1,4})\]?(?: (.+))?", fold(typed))
    if not match:
        return []
    ships = [] if battle else campaign.all(Ship)
    side = getattr(campaign, "side", None)
    ours = {ship.battle for ship in ships if ship.side == side}
    for battles in ({battle},) if battle else (ours, {ship.battle for ship in ships}):
        found = [ship for id in battles if id and (ship := campaign.cached(labels_in, id).get(match[1].upper()))]
        if found := matching(match[2], found) if match[2] else found:
            return found
    return []


def untitled(typed: str) -> str:
    return re.sub(r"^(?:the )?(?:(?:uss|hms|iks|ikv) )?", "", fold(typed))


def own_ship(draft: Draft, typed: str) -> Ship:
    """A ship afloat that the author may give orders to."""
    ship = ship_named(draft.view(), typed)
    draft.act_for(ship.side, ship.name)
    require_afloat(ship)
    return ship


def own_ships(draft: Draft, typed: str) -> list[Ship]:
    """One ship, or with `all` those that the author answers for (or failing that, their side's)."""
    if fold(typed) != "all":
        return [own_ship(draft, typed)]
    side = draft.own_side("a ship in place of `all`")
    draft.act_for(side, "That fleet")
    ships = fleet(draft, side)
    if not ships:
        raise Refusal(f"{draft.side_name(side)} has no ships. Get one with `/ship commission`.")
    me = draft.author.id
    return [ship for ship in ships if me in (ship.owner, answering_for(draft, ship, draft.now))] or ships


def require_afloat(ship: Ship) -> None:
    if not ship.afloat:
        raise Refusal(f"{ship.name} is gone: {ship.state}.")


def notify_owner(draft: Draft, ship: Ship, event: Event) -> None:
    """Let an owner know what a teammate or an umpire did with their ship."""
    if ship.owner is not None and ship.owner != draft.author.id:
        draft.emit(event.replace(audience=Audience(users=(ship.owner,))))


def answering_for(campaign: Campaign, ship: Ship, now: datetime) -> int | None:
    """The player to ask about a ship: its owner, or a teammate while the owner is away."""
    present = [player.id for player in campaign.present(ship.side, now)]
    return ship.owner if ship.owner in present else next(iter(present), None)
