"""`/fleet`: a side's part in a season on the star map."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform

from bot.cogs.autocomplete import Completed, SideName, among, given_ship
from bot.cogs.slash import slash
from bot.interactions.context import Interaction, deferred, submit
from bot.messages.starmap import map_page
from rules.campaign.starmap.ai.orders import AskStaff, CancelOrders
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.missions.away_missions import SendMission, mission_at
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.campaign.starmap.peoples import buildable, season_designs
from rules.campaign.starmap.permissions import commander_view
from rules.campaign.starmap.records import STANCES, ShipLocation, SideHoldings
from rules.campaign.starmap.shipyards import Build, yards_of
from rules.core.names import fold
from rules.core.ships import Ship, fleet
from rules.core.state import View
from rules.officers.officer import Health, aboard

group = app_commands.Group(name="fleet", description="Move, build and explore on the star map")
UMPIRES_SIDE = "For an umpire: a side of your own"


def _ships(view: View, given: Namespace) -> list[str]:
    return [ship.name for ship in view.each(Ship, (station.id for station in view.all(ShipLocation))) if ship.afloat]


def _forces(view: View, given: Namespace) -> list[str]:
    return ["all", *_ships(view, given), *(station.system for station in view.all(ShipLocation))]


def _destinations(view: View, given: Namespace) -> Iterable[str]:
    """The nearest to the first of the ships come first, since a large map has more systems than can be offered."""
    star_map, first = star_map_of(view), fold((given.ships or "").partition(",")[0])
    stations = view.all(ShipLocation)
    chosen = [s for s in stations if first in (fold(s.system), fold(view.get(Ship, s.id).name))] or stations
    here, *others = star_map.routes_from(chosen[0].system if chosen else star_map.systems[0].name)
    return [*others, here]


def _explorers(view: View, given: Namespace) -> list[str]:
    """Those with a mission below them come first."""
    stations = sorted(view.all(ShipLocation), key=lambda station: not mission_at(view, station))
    return [ship.name for ship in view.each(Ship, (station.id for station in stations)) if ship.afloat]


def _fit_officers(view: View, given: Namespace) -> list[str]:
    return [officer.name for officer in aboard(view, given_ship(view, given).id) if officer.health is Health.FIT]


def _ways(view: View, given: Namespace) -> list[str]:
    location = view.find(ShipLocation, given_ship(view, given).id)
    mission = mission_at(view, location) if location else None
    return [each.way for each in mission.ways if each.way] if mission else []


def _buildable(view: View, given: Namespace) -> Iterable[str]:
    """The dearest that the side can pay for comes first."""
    supply = sum(holdings.supply for holdings in view.all(SideHoldings))
    own = buildable(view, side) if (side := view.side) and view.find(SideHoldings, side) else season_designs(view)
    return (design.name for design in sorted(own, key=lambda d: (d.points > supply, abs(supply - d.points))))


def _ordered(view: View, given: Namespace) -> list[str]:
    builds = (build_order.name for holdings in view.all(SideHoldings) for build_order in holdings.builds)
    return [*builds, *(ship.name for ship in fleet(view) if ship.side == view.side), "all"]


Force = Transform[str, Completed(_forces, several=True)]
Destination = Transform[str, Completed(_destinations)]
Explorer = Transform[str, Completed(_explorers)]
Stance = Transform[str, among(STANCES)]
Party = Transform[str, Completed(_fit_officers, several=True)]
WayName = Transform[str, Completed(_ways)]
Buildable = Transform[str, Completed(_buildable)]
Yard = Transform[str, Completed(lambda view, given: yards_of(view, view.side or 0))]
Ordered = Transform[str, Completed(_ordered)]


@slash(group, "The star map as your side knows it, with your orders", side=UMPIRES_SIDE)
async def map_(interaction: Interaction, side: SideName | None = None) -> None:
    async with deferred(interaction) as context:
        campaign, view = (await context.load()).campaign, await context.view()
        star_map_of(view)
        known = commander_view(campaign, view.user, view.side_named(side).id) if side else view
        await context.show(lambda: map_page(known))


@slash(
    group,
    "Send ships to a system, one lane a week; it is sealed",
    ships="Ships with commas, a system for all in it, or all",
    destination="A system; their own, to hold there",
    stance="engage, avoid or surprise; unset, engage",
)
async def move(interaction: Interaction, ships: Force, destination: Destination, stance: Stance | None = None) -> None:
    await submit(interaction, MoveFleet(ships=ships, destination=destination, stance=stance))


@slash(
    group,
    "Send officers down to the planet this week",
    officers="Up to three, with commas; unset, the best odds",
    way="Where there is a choice; unset, the best",
)
async def mission(
    interaction: Interaction, ship: Explorer, officers: Party | None = None, way: WayName | None = None
) -> None:
    await submit(interaction, SendMission(ship=ship, officers=officers, way=way))


@slash(
    group,
    "Spend supply on a new ship",
    name="Unset, one from your culture",
    yard="Unset, the nearest to home",
    side=UMPIRES_SIDE,
)
async def build(
    interaction: Interaction,
    design: Buildable,
    name: str | None = None,
    yard: Yard | None = None,
    side: SideName | None = None,
) -> None:
    await submit(interaction, Build(design=design, name=name, yard=yard, side=side))


@slash(group, "Call off a ship's orders, or its building", ship="A ship, afloat or laid down")
async def cancel(interaction: Interaction, ship: Ordered) -> None:
    await submit(interaction, CancelOrders(ship=ship))


@slash(group, "Have the computer write this week's fleet orders", side=UMPIRES_SIDE)
async def staff(interaction: Interaction, side: SideName | None = None) -> None:
    await submit(interaction, AskStaff(side=side))
