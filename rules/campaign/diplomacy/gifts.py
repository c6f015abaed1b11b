"""Giving another side supply, a ship, a system or its prisoners. Only a gift of supply is sealed."""

from typing import ClassVar, Literal

from rules.battle.awards import pay_out
from rules.battle.standing_orders import StandingOrders
from rules.campaign.diplomacy.challenges import withdraw_challenges
from rules.campaign.diplomacy.events import ShipCeded, ShipDelivered, SupplyGiven, SystemCeded
from rules.campaign.diplomacy.letters import Letter, deliver
from rules.campaign.diplomacy.parties import DiplomaticCommand, parties
from rules.campaign.diplomacy.prisoners import free_prisoners
from rules.campaign.diplomacy.treaties import allies_of
from rules.campaign.fleet.crews import crew_from_reserve
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import StarMap, on_the_map, star_map_of
from rules.campaign.starmap.movement.resolve import take_system
from rules.campaign.starmap.records import ShipLocation, SideHoldings, contested, holder_of, unsettled
from rules.campaign.starmap.unseen import remember_all, rename_twins
from rules.campaign.teams.shares import new_owner
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.last_seen import LastSeen
from rules.core.refusal import Refusal
from rules.core.ships import Ship, require_afloat, ship_named
from rules.core.state import Campaign, View
from rules.officers import deeds
from rules.officers.officer import aboard, note, put_ashore


class Give(DiplomaticCommand):
    kind: Literal["give-to-side"] = "give-to-side"
    sealed: ClassVar[bool] = True
    supply: int | None = None
    ship: str | None = None
    system: str | None = None
    prisoners: bool = False

    def apply(self, draft: Draft) -> None:
        own, other = self.sides(draft)
        if self.supply is None and not (self.ship or self.system or self.prisoners):
            raise Refusal("Say what to give: `supply`, a `ship`, a `system` or `prisoners`.")
        if self.system:
            _give_system(draft, own, other, star_map_of(draft).system_named(self.system).name)
        if self.ship:
            _give_ship(draft, own, other, ship_named(View(draft, draft.author.id, own), self.ship))
        if self.prisoners and not free_prisoners(draft, own, other):
            raise Refusal(f"You hold no prisoners from {draft.side_name(other)}.")
        if self.supply is not None:
            _give_supply(draft, own, other, self.supply)


def _require_homes(campaign: Campaign, *sides: int) -> None:
    for side in sides:
        if not star_map_of(campaign).home_of(side):
            raise Refusal(f"{campaign.side_name(side)} has no home on the map.")


def _give_supply(draft: Draft, own: int, other: int, supply: int) -> None:
    _require_homes(draft, own, other)
    ours, theirs = draft.get(SideHoldings, own), draft.get(SideHoldings, other)
    if not 0 < supply <= ours.supply:
        raise Refusal(f"You can give from 1 to {ours.supply} supply." if ours.supply else "You have no supply to give.")
    draft.update(ours, supply=ours.supply - supply)
    draft.update(theirs, supply=theirs.supply + supply)
    deliver(draft, Letter(**parties(draft, own, other), author=draft.author.name, week=draft.week, supply=supply))
    audience = Audience(sides=(own, other), users=(draft.author.id,))
    draft.emit(SupplyGiven(**parties(draft, own, other), supply=supply, audience=audience))


def why_keep_system(campaign: Campaign, side: int, system: str) -> str | None:
    if holder_of(campaign, system) != side:
        return f"You do not hold {system}."
    if system == star_map_of(campaign).home_of(side):
        return f"{system} is your home, which cannot be given away."
    return f"{system} cannot be given while there is a battle in it." if system in contested(campaign) else None


def _give_system(draft: Draft, own: int, other: int, system: str) -> None:
    _require_homes(draft, own, other)
    if hindrance := why_keep_system(draft, own, system):
        raise Refusal(hindrance)
    take_system(draft, system, other)
    survey(draft)
    draft.emit(SystemCeded(**parties(draft, own, other), system=system))


def why_keep_ship(campaign: Campaign, ship: Ship, other: int) -> str | None:
    if ship.battle or any(ship.id in encounter.ships for encounter in unsettled(campaign)):
        return f"{ship.name} cannot be given while it is in a battle."
    if (holdings := campaign.find(SideHoldings, ship.side)) and ship.id in holdings.lent:
        return f"{ship.name} came as relief, and cannot be given away."
    if on_the_map(campaign, ship) and not star_map_of(campaign).home_of(other):
        return f"{campaign.side_name(other)} has no home on the map."
    return None


def _give_ship(draft: Draft, own: int, other: int, ship: Ship) -> None:
    """Its officers keep its pool, and stay with their own side."""
    if ship.side != own:
        raise Refusal(f"{ship.name} belongs to {draft.side_name(ship.side)}.")
    require_afloat(ship)
    if hindrance := why_keep_ship(draft, ship, other):
        raise Refusal(hindrance)
    if draft.find(StarMap, 0):
        remember_all(draft)
    with draft.sealed_for(own if on_the_map(draft, ship) else None):
        pay_out(draft, ship)
    for officer in aboard(draft, ship.id):
        put_ashore(draft, note(draft, officer, deeds.Ashore(what="reserve")))
    draft.drop(StandingOrders, ship.id)
    ship = draft.update(ship, side=other, owner=new_owner(draft, other), order=None, charged=0)
    draft.emit(ShipCeded(**parties(draft, own, other), ship=ship.ref, design=ship.design))
    withdraw_challenges(draft, ship.id)
    if location := draft.find(ShipLocation, ship.id):
        draft.put(LastSeen(id=ship.id, side=other, known=ship))
        rename_twins(draft)
        system = _handover(draft, own, other, location.system)
        draft.put(ShipLocation(id=ship.id, side=other, system=system))
        survey(draft)
        draft.emit(ShipDelivered(ship=ship.name, system=system, audience=Audience(sides=(other,))))
    crew_from_reserve(draft, ship)


def _handover(campaign: Campaign, own: int, other: int, system: str) -> str:
    """An ally takes it over where it is. Any other side gets it at its own nearest system, or else at its home."""
    if other in allies_of(campaign, own):
        return system
    star_map, held = campaign.get(StarMap, 0), set(campaign.get(SideHoldings, other).systems) - contested(campaign)
    return next((name for name in star_map.routes_from(system) if name in held), star_map.home_of(other) or system)
