"""Sharing out points, and claiming, posting and training officers."""

from collections.abc import Iterator
from functools import partial

from rules.campaign.chat import LONGEST_SPEECH, Say
from rules.campaign.fleet.assignments import (
    Assign,
    RenameOfficer,
    Retire,
    Train,
    why_no_room,
    why_not_move,
    why_not_post,
)
from rules.campaign.fleet.claims import ClaimOfficer, claimant, claimed_by
from rules.campaign.fleet.point_awards import Share
from rules.campaign.fleet.starting_points import starting_pools
from rules.campaign.training import TRAINING_ASHORE
from rules.core.choices import Choice, Menu, Prompt, dotted, submenu
from rules.core.english import count, listed
from rules.core.names import LONGEST_NAME
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.officers.cultures import culture_of, ref
from rules.officers.officer import POINTS_PER_LEVEL, BridgePost, Health, Officer, Rank, aboard, at_post, reserve


def ships_with_points(view: View, side: int) -> list[Ship]:
    """Of the reader's ships, or the side's if they own none: those with a pool to share, and in no battle."""
    ships = fleet(view, side)
    own = [ship for ship in ships if ship.owner == view.user] or ships
    return [ship for ship in own if ship.pool and ship.battle is None and aboard(view, ship.id)]


def share_choices(view: View, side: int) -> Iterator[Choice | Menu]:
    if ships := ships_with_points(view, side):
        points = count(sum(ship.pool for ship in ships), "point")
        yield Choice("Share evenly", Share(ship="all"), f"{points}, each pool among its crew")
    if (starting := starting_pools(view, side)) and fleet(view, side)[1:]:
        detail = f"{count(sum(ship.pool for ship in starting), 'point')}, for anyone on your side"
        yield Menu("Starting points", partial(_spreads, view, side), detail, stays_open=True)
    for ship in ships:
        yield Menu(f"{ship.name}'s pool", partial(_shares, view, ship), count(ship.pool, "point"), stays_open=True)


def _spreads(view: View, side: int) -> Iterator[Choice]:
    pools = starting_pools(view, side)
    for ship in (*sorted(fleet(view, side), key=lambda ship: ship.owner != view.user), None) if pools else ():
        for officer in aboard(view, ship.id) if ship else reserve(view, side):
            if officer.battle is None:
                yield _share(view, officer, "all", sum(each.pool for each in pools), ship.name if ship else "reserve")


def _shares(view: View, ship: Ship) -> Iterator[Choice]:
    for officer in sorted(aboard(view, ship.id), key=lambda officer: -(officer.points % POINTS_PER_LEVEL)):
        yield _share(view, officer, f"#{ship.id}", ship.pool)


def _share(view: View, officer: Officer, source: str, held: int, place: str | None = None) -> Choice:
    """Enough for their next level, or all that there is."""
    need = POINTS_PER_LEVEL - officer.points % POINTS_PER_LEVEL
    points = min(need, held)
    effect = f"{'reaches' if points == need else f'{need - points} short of'} level {officer.level + 1}"
    command = Share(ship=source, officer=f"#{officer.id}", points=points)
    return Choice(officer.name, command, dotted(f"{count(points, 'point')}: {effect}", _role(view, officer), place))


def _role(view: View, officer: Officer) -> str:
    return culture_of(view, officer.side).post_title(officer.post) if officer.post else listed(officer.fields)


def crew_menus(view: View, side: int) -> Iterator[Menu | Prompt]:
    """The reader's own officer; then the reserve and each ship, with those who can be given an order."""
    yield from _own_officer(view, side)
    ships = sorted((s for s in fleet(view, side) if s.battle is None), key=lambda ship: ship.owner != view.user)
    crews = {"The reserve": reserve(view, side)} | {f"{ship.name}'s crew": aboard(view, ship.id) for ship in ships}
    for label, crew in crews.items():
        if free := [officer for officer in crew if any(_orders(view, officer))]:
            yield Menu(label, partial(_officer_menus, view, free), count(len(free), "officer"))


def _own_officer(view: View, side: int) -> Iterator[Menu | Prompt]:
    own, detail = claimed_by(view, view.user), "They speak for you, and head your news"
    if own and own.serving:
        number, detail = f"#{own.id}", f"You are {ref(view, own).name}"
        yield Prompt(
            "Name your officer",
            "Their name",
            lambda name: RenameOfficer(officer=number, name=name),
            detail,
            own.name,
            LONGEST_NAME,
        )
    yield from submenu("Be an officer", partial(_claims, view, side), detail)


def speech_prompt(view: View) -> Prompt | None:
    """The reader's own officer speaks, or else the senior one of their best ship."""
    if view.side is None or view.info.closed:
        return None
    ships = sorted(fleet(view, view.side), key=lambda ship: (ship.owner != view.user, -ship.points))
    voices = (claimed_by(view, view.user), *(officer for ship in ships for officer in aboard(view, ship.id)))
    voice = next((each for each in voices if each and each.serving), None)
    if voice is None:
        return None
    number = f"#{voice.id}"
    return Prompt(
        "Speak",
        "Said in public, and for the gazette",
        lambda text: Say(officer=number, text=text),
        longest=LONGEST_SPEECH,
    )


def _claims(view: View, side: int) -> Iterator[Choice]:
    """The crews of the reader's own ships come first."""
    for ship in (*sorted(fleet(view, side), key=lambda ship: ship.owner != view.user), None):
        for officer in aboard(view, ship.id) if ship else reserve(view, side):
            if not claimant(view, officer):
                detail = dotted(_role(view, officer), ship.name if ship else "in the reserve")
                yield Choice(ref(view, officer).name, ClaimOfficer(officer=f"#{officer.id}"), detail)


def _officer_menus(view: View, officers: list[Officer]) -> Iterator[Menu]:
    for officer in officers:
        detail = f"{_role(view, officer)} · level {officer.level}" + " · hurt" * officer.hurt
        yield Menu(ref(view, officer).name, partial(_orders, view, officer), detail)


def _orders(view: View, officer: Officer) -> Iterator[Choice | Menu]:
    number = f"#{officer.id}"
    if not officer.serving or officer.battle is not None:
        return
    if officer.health is Health.SICKBAY and officer.ship:
        yield Choice("Recall from sickbay", Assign(officer=number, ship=f"#{officer.ship}"), "Back on duty, still hurt")
    if not why_not_move(view, officer):
        if not officer.hurt:
            yield Choice("Train ashore", Train(officer=number), f"{count(TRAINING_ASHORE, 'point')}; away for the week")
        if officer.ship:
            yield Choice("To the reserve", Assign(officer=number, ship="reserve"), "Leaves the post empty")
        for ship in fleet(view, officer.side):
            if ship.battle is None and any(_postings(view, officer, ship)):
                yield Menu(f"Post to {ship.name}", partial(_postings, view, officer, ship), ship.design)
    if officer.rank is Rank.ADMIRAL:
        yield Menu("Retire", lambda: [Choice("Retire for good", Retire(officer=number))], "Leaves the service")


def _postings(view: View, officer: Officer, ship: Ship) -> Iterator[Choice]:
    """Posts in their own fields come first."""
    culture = culture_of(view, officer.side)
    posts: list[BridgePost | None] = [*dict.fromkeys((*officer.fields, *BridgePost))] if ship.berths else [None]
    for post in posts:
        held = officer.ship == ship.id and post in (None, officer.post)
        if held or why_not_post(view, officer, post) or why_no_room(view, officer, ship, post):
            continue
        holder = at_post(view, ship.id, post) if post else None
        detail = f"Relieves {holder.name}, level {holder.level}" if holder else "Vacant" * bool(post)
        command = Assign(officer=f"#{officer.id}", ship=f"#{ship.id}", post=post.value if post else None)
        yield Choice(f"As {culture.post_title(post) if post else 'a passenger'}", command, detail)
