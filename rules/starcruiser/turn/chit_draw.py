"""Squadrons, and the cup of chits that decides which acts next."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal

from rules.battle.battle import Battle, ships_in
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.grouping import grouped
from rules.core.model import Frozen, Record
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.events import ChitDrawn, SquadronFormed
from rules.starcruiser.ship import StarCruiserShip

FEWEST_SHIPS, MOST_SHIPS = 2, 4
SQUADRONS_FOR_FLEET_COMMANDERS = 4


class Squadron(Frozen):
    name: str
    side: int
    ships: tuple[int, ...]
    leader: int
    rating: int


class Cup(Record):
    """The id is the battle's. Squadrons are named by their places in `squadrons`."""

    kind: Literal["cup"] = "cup"
    squadrons: tuple[Squadron, ...]
    chits: tuple[int, ...] = ()
    acted: tuple[int, ...] = ()
    """This turn's activations, in order."""
    picks: tuple[int, ...] = ()
    """The side of each pick that a fleet commander has made this turn."""

    @property
    def acting(self) -> Squadron:
        return self.squadrons[self.acted[-1]]

    @property
    def has_fleet_commanders(self) -> bool:
        sides = [squadron.side for squadron in self.squadrons]
        return all(sides.count(side) >= SQUADRONS_FOR_FLEET_COMMANDERS for side in sides)


def _squadrons_of(campaign: Campaign, side: int, ships: Sequence[Ship]) -> Iterator[Squadron]:
    """Ships that were given no squadron are shared out evenly, and their fighters with them."""
    named = grouped(
        (campaign.get(StarCruiserShip, ship.id) for ship in ships), lambda sc_ship: fold(sc_ship.squadron or "")
    )
    loose = sorted(named.pop("", []), key=lambda sc_ship: sc_ship.design.sort == "fighter")
    parts = max(1, ceil(sum(sc_ship.design.sort == "ship" for sc_ship in loose) / MOST_SHIPS)) if loose else 0
    groups = [(members[0].squadron or "", members) for members in named.values()]
    for name, members in groups:
        hulls = [sc_ship.design for sc_ship in members if sc_ship.design.sort == "ship"]
        if len(hulls) > MOST_SHIPS or (len(hulls) == 1 and not hulls[0].alone):
            raise Refusal(
                f"The squadron {name} has {count(len(hulls), 'ship')}, not counting fighters. It needs {FEWEST_SHIPS} "
                f"to {MOST_SHIPS}, unless its design may sail `alone`. `/umpire set` changes a ship's `squadron`."
            )
    groups += [(f"{campaign.side_name(side)} {n + 1}", loose[n::parts]) for n in range(parts)]
    for name, members in groups:
        leader = max(members, key=lambda sc_ship: sc_ship.rating)
        yield Squadron(name=name, side=side, ships=tuple(c.id for c in members), leader=leader.id, rating=leader.rating)


def _squadrons_in(campaign: Campaign, battle: Battle) -> tuple[Squadron, ...]:
    ships = [ship for ship in ships_in(campaign, battle) if campaign.find(StarCruiserShip, ship.id)]
    if not ships:
        raise Refusal(f"{battle.name} has no Star Cruiser ships, so it has no cup.")
    return tuple(
        squadron
        for side in battle.sides
        for squadron in _squadrons_of(campaign, side, [ship for ship in ships if ship.side == side])
    )


def can_form_squadrons(campaign: Campaign, battle: Battle) -> bool:
    try:
        return bool(_squadrons_in(campaign, battle))
    except Refusal:
        return False


def form_squadrons(draft: Draft, battle: Battle) -> Cup:
    squadrons = _squadrons_in(draft, battle)
    for squadron in squadrons:
        names = tuple(draft.get(Ship, id).name for id in squadron.ships)
        draft.emit(SquadronFormed(squadron=squadron.name, chits=squadron.rating, ship_names=names))
    return refill(draft, Cup(id=battle.id, squadrons=squadrons))


def refill(draft: Draft, cup: Cup) -> Cup:
    """For a new turn. A commander who has been lost is replaced by one of the lowest rating."""
    ratings = (squadron.rating if draft.get(Ship, squadron.leader).active else 1 for squadron in cup.squadrons)
    chits = tuple(n for n, rating in enumerate(ratings) for _ in range(rating))
    return draft.put(cup.replace(chits=chits, acted=(), picks=()))


def still_fighting(campaign: Campaign, squadron: Squadron) -> list[Ship]:
    return [ship for id in squadron.ships if (ship := campaign.get(Ship, id)).active]


def is_spent(campaign: Campaign, cup: Cup) -> bool:
    """The turn ends once every squadron that is left has acted, even with chits in the cup."""
    return all(n in cup.acted or not still_fighting(campaign, squadron) for n, squadron in enumerate(cup.squadrons))


def draw_chit(draft: Draft, cup: Cup) -> Cup:
    """A lost squadron's chits are passed over but kept, since the umpire may bring it back."""
    chits, live = list(cup.chits), [n for n in cup.chits if still_fighting(draft, cup.squadrons[n])]
    drawn = draft.dice.pick(live, "chit")
    chits.remove(drawn)
    cup = draft.put(cup.replace(chits=tuple(chits), acted=(*cup.acted, drawn)))
    draft.emit(ChitDrawn(squadron=cup.acting.name, left=len(live) - 1))
    return cup
