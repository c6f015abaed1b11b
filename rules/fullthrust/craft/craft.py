"""One thing on the table that a ship has launched, and what it has been told to do."""

from math import dist
from typing import Literal

from rules.battle.battle import Battle, battle_of
from rules.battle.maps.map_view import Point
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.model import Frozen, Record
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.table.positions import Position, on_the_table

Sort = Literal["fighters", "missile", "salvo", "mine", "blast"]
_SEALED = {"mission": None, "wanted_mode": None, "placement": None, "tactics": (), "keeps_with": None}


class CraftMission(Frozen):
    """It holds until it is changed."""

    task: Literal["attack", "swarm", "escort", "intercept", "return", "screen", "wait"]
    ship: int | None = None
    systems: tuple[str, ...] = ()


class Placement(Frozen):
    """Where a group's player has sent it, for one move."""

    ship: int
    spot: str = ""


class CraftRef(Frozen):
    """A craft as an event names it, with the strength that it then had."""

    id: int
    name: str
    mother: int
    sort: Sort
    strength: int
    type: str = ""


class Craft(Record):
    kind: Literal["craft"] = "craft"
    battle: int
    side: int
    mother: int
    tag: str
    """Of the bay, rack or gun that it came from."""
    sort: Sort
    type: str
    at: Point = (0, 0)
    course: int = 12
    trail: tuple[Point, ...] = ()
    since: int = 0
    """The turn in which it was launched; for a group, in which it turned for home or can fly again."""
    aboard: bool = False
    strength: int = 1
    endurance: int = 0
    """For placed ordnance, the stages that it has left."""
    mode: str = "F"
    wanted_mode: str | None = None
    torpedoes_gone: bool = False
    """Whether it has fired all of its volleys, of whatever sort."""
    volleys_fired: int = 0
    mission: CraftMission | None = None
    placement: Placement | None = None
    tactics: tuple[str, ...] = ()
    role: str = ""
    """The type that a multi-role group was armed as."""
    attacked: int | None = None
    """The ship that it attacked in the last fire phase."""
    keeps_with: int | None = None
    """The ship that it moves with this turn, as its screen."""
    scrambling: bool = False
    has_flown: bool = False
    pilots: Literal["", "ace", "turkey"] = ""
    balked: int = 0
    """How many morale rolls it has failed in a row."""
    broken: bool = False

    def shown_to(self, side: int | None) -> "Craft | None":
        if side == self.side:
            return self
        return None if self.aboard else self.replace(**_SEALED)

    @property
    def task(self) -> str | None:
        return self.mission.task if self.mission else None

    @property
    def fresh(self) -> bool:
        """Whether a group still has the endurance and the weapons to attack."""
        return self.endurance > 0 and not (self.torpedoes_gone or self.broken)

    @property
    def hunts(self) -> bool:
        """Whether a group fires on small craft that are in its reach."""
        return self.endurance > 0 and self.task in ("escort", "intercept", "screen", "wait")

    @property
    def own_side(self) -> Audience:
        return Audience(sides=(self.side,))

    def name(self, campaign: Campaign) -> str:
        return f"{campaign.get(Ship, self.mother).name} {self.tag}"

    def ref(self, campaign: Campaign) -> CraftRef:
        return CraftRef(
            id=self.id,
            name=self.name(campaign),
            mother=self.mother,
            sort=self.sort,
            type=self.type,
            strength=self.strength,
        )


def craft_in(campaign: Campaign, battle: int | None, *sorts: Sort) -> list[Craft]:
    """Those that are out on the table."""
    return [c for c in campaign.all(Craft) if c.battle == battle and not c.aboard and (not sorts or c.sort in sorts)]


def craft_of(campaign: Campaign, ship: Ship, sort: Sort) -> list[Craft]:
    return [craft for craft in campaign.all(Craft) if craft.mother == ship.id and craft.sort == sort]


def launch(draft: Draft, ship: Ship, tag: str, sort: Sort, type: str, **state: object) -> Craft:
    position, battle = draft.get(Position, ship.id), battle_of(draft, ship)
    craft = Craft(id=draft.new_id(), battle=battle.id, side=ship.side, mother=ship.id, tag=tag, sort=sort, type=type)
    return draft.put(craft.replace(**{"at": position.at, "course": position.facing, "since": battle.turn, **state}))


def enemies_in_sight(campaign: Campaign, craft: Craft) -> list[tuple[Ship, Position]]:
    """The nearest first. Small craft cannot find a cloaked ship, even one that their side has detected."""
    public, team = View(campaign, 0, None), team_of(campaign, craft.battle, craft.side)
    ships = (ship for ship in on_the_table(public, campaign.get(Battle, craft.battle)) if ship.side not in team)
    ships = (ship for ship in ships if not campaign.get(FullThrustShip, ship.id).active(CLOAK))
    return sorted(
        ((ship, public.get(Position, ship.id)) for ship in ships), key=lambda pair: dist(craft.at, pair[1].at)
    )


def target_of(campaign: Campaign, craft: Craft) -> tuple[Ship, Position] | None:
    """The ship that it was sent against, or once that is gone the nearest enemy."""
    enemies = enemies_in_sight(campaign, craft)
    sent = [enemy for enemy in enemies if craft.mission and enemy[0].id == craft.mission.ship]
    return next(iter(sent or enemies), None)


def target_in_sight(draft: Draft, craft: Craft) -> list[Ship]:
    """The ship that it was fired at, wherever that has moved. Empty if it is gone or hidden."""
    return [ship for ship, _ in enemies_in_sight(draft, craft) if craft.mission and ship.id == craft.mission.ship]
