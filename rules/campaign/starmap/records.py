"""Where the ships are, which is sealed; and what each side holds and where fleets have met, which is not."""

from typing import Literal

from pydantic import AwareDatetime, Field

from rules.core.events import Event
from rules.core.model import Frozen, Record, Sealed, Subkind
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign, View

Stance = Literal["engage", "avoid", "surprise"]
STANCES: dict[str, Stance] = {"engage": "engage", "avoid": "avoid", "surprise": "surprise"}


class ShipLocation(Sealed):
    """One ship's place and orders. The id is the ship's. A ship that fights on a lane keeps the end that it left."""

    kind: Literal["station"] = "station"
    system: str
    route: tuple[str, ...] = ()
    """The systems still to come, one a week."""
    stance: Stance = "engage"
    order: WeeklyOrder | None = None
    party: tuple[int, ...] = ()
    """The officers who go down to the planet this week."""
    came_from: str | None = None
    """Where it was before the latest week's moves, if it moved."""
    duty: WeeklyOrder = "ready"
    """How it spent the latest week, and so how an enemy would have found it."""

    @property
    def in_dock(self) -> bool:
        return self.duty == "repair"


class BuildOrder(Frozen):
    """A ship that is paid for, and is launched when the week turns."""

    name: str
    design: Subkind[Design]
    yard: str
    owner: int | None = None


class ReliefOrder(Frozen):
    """What a beaten side has called for, which comes when the week turns."""

    system: str
    points: int = Field(ge=0)
    depot: bool


class Story(Frozen):
    """What became of a mission. While it would place its ship, only its own side has heard it."""

    mission: str
    week: int
    ship: int
    party: tuple[int, ...]
    report: Subkind[Event]

    def may_be_told(self, campaign: Campaign) -> bool:
        """Once a later battle has shown everyone where the ship is, or a public one is gone."""
        ship = campaign.find(Ship, self.ship)
        if ship is None or (ship.fought_week or 0) > self.week:
            return True
        return not ship.afloat and View(campaign, 0, None).find(Ship, ship.id) is not None


class SideHoldings(Record):
    """The id is the side's. Other sides see its systems, and whether it has given orders."""

    kind: Literal["admiralty"] = "admiralty"
    side: int
    systems: tuple[str, ...]
    supply: int = Field(0, ge=0)
    """Points with which to repair and build."""
    builds: tuple[BuildOrder, ...] = ()
    ordered_week: int | None = None
    """The latest week in which a player gave a fleet order."""
    ordered_by: tuple[int, ...] = ()
    """The players who gave one in that week. If none is named, it stands for them all."""
    stories: tuple[Story, ...] = ()
    """Those that the gazette has yet to tell."""
    relief: ReliefOrder | None = None
    lent: tuple[int, ...] = ()
    """The ships that came as relief, which cannot be given away."""
    depot: str | None = None
    """A system that is a yard for this side alone."""
    end_week: int | None = None
    """The week in which it voted to end the season, which is public."""

    def shown_to(self, side: int | None) -> "SideHoldings":
        if side == self.side:
            return self
        return self.replace(supply=0, builds=(), stories=(), relief=None, lent=(), depot=None)


Gain = Literal["passage", "escape", "yard"]


class Stake(Frozen):
    """What one side gains by winning a battle, in place of the system or the lane."""

    what: Gain
    side: int


class Encounter(Record):
    """Enemies who have met. Its battle opens at once, in an entry of its own."""

    kind: Literal["encounter"] = "encounter"
    system: str
    lane_to: str | None = None
    """The lane's other end, if they met on one."""
    week: int
    ships: tuple[int, ...]
    due: AwareDatetime
    ambushes: tuple[tuple[int, bool], ...] = ()
    """Each side that tried for surprise, and whether it had it."""
    stake: Stake | None = None
    battle: int | None = None
    table_until: AwareDatetime | None = None
    """While its battle is at a table: when the referee takes it over."""
    settled: bool = False
    """Whether its battle is over."""
    outcome: Subkind[Event] | None = None
    """What became of the place."""
    victor: int | None = None
    """The side that had the field: the winner, or after a draw one far stronger than the rest."""

    @property
    def place(self) -> str:
        return place_of(self.system, self.lane_to)


def place_of(system: str, lane_to: str | None) -> str:
    return f"on the lane between {system} and {lane_to}" if lane_to else f"at {system}"


def unsettled(campaign: Campaign) -> list[Encounter]:
    return campaign.where(Encounter, "settled", False)


def contested(campaign: Campaign) -> set[str]:
    """The systems with a battle in them."""
    return {encounter.system for encounter in unsettled(campaign) if not encounter.lane_to}


def free_locations(campaign: Campaign) -> list[ShipLocation]:
    """Those of the ships that no battle holds."""
    met = {id for encounter in unsettled(campaign) for id in encounter.ships}
    return [s for s in campaign.all(ShipLocation) if s.id not in met and campaign.get(Ship, s.id).battle is None]


def in_systems(campaign: Campaign) -> list[ShipLocation]:
    """Those of the ships that are afloat, and not fighting on a lane."""
    between = {id for encounter in unsettled(campaign) if encounter.lane_to for id in encounter.ships}
    return [s for s in campaign.all(ShipLocation) if s.id not in between and campaign.get(Ship, s.id).afloat]


def holder_of(campaign: Campaign, system: str) -> int | None:
    return next((holdings.side for holdings in campaign.all(SideHoldings) if system in holdings.systems), None)
