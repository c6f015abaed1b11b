"""What the referee keeps for a battle.

All that a ship hides is in one record under the ship's own id. A missile with an id of its own would show in
the campaign's serial numbers.
"""

from typing import Literal

from rules.battle.approach.deployment import Deployable
from rules.battle.maps.hexes import Hex
from rules.core.model import Frozen, Record, Sealed
from rules.core.state import Campaign
from rules.starcruiser.design import Ordnance

POWER, ACTIVE, PASSIVE = "Power", "Active", "Passive"
Sort = Literal["ship", "fighter", "missile", "drone"]


class RemoteMission(Frozen):
    """Where a flight or a drone is going. A flight bursts at `reach` hexes from its target."""

    target: int | None = None
    goal: Hex | None = None
    reach: int = 1
    blip: int | None = None
    """The number of a blip, in place of a target."""


class Decoy(Frozen):
    """It moves and shows on sensors as its ship does, and takes no station."""

    at: Hex
    course: int
    speed: int
    goal: Hex
    trail: tuple[Hex, ...] = ()
    destroyed: bool = False


class Remote(Frozen):
    """A drone or a flight of missiles, which takes one remote station."""

    tag: str
    type: str
    count: int
    at: Hex
    course: int
    speed: int | None
    """None until its first move, which may be at any speed."""
    mission: RemoteMission
    lit: bool = False
    trail: tuple[Hex, ...] = ()


class Guard(Frozen):
    """The standing order for opportunity fire."""

    against: Literal["all", "ships", "missiles", "off"] = "all"
    reach: int = 1


class HexPosition(Sealed):
    """A ship in the battle, as its own side knows it. The id is the ship's."""

    kind: Literal["cruiser-bridge"] = "cruiser-bridge"
    at: Hex
    course: int
    speed: int
    start: Hex | None = None
    trail: tuple[Hex, ...] = ()
    lit: tuple[int, ...] = ()
    guard: Guard = Guard()
    lost: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    remotes: tuple[Remote, ...] = ()
    launched: tuple[str, ...] = ()
    """The type of each missile and drone that it has used."""
    fired_on: bool = False
    has_detected: bool = False
    deployable: Deployable | None = None
    decoys: tuple[Decoy, ...] = ()
    """All that it has launched."""
    aboard: int | None = None
    """The carrier that a fighter is in."""

    def left(self, type: Ordnance) -> int:
        return type.count - self.launched.count(type.name)

    def remote(self, tag: str) -> Remote | None:
        return next((remote for remote in self.remotes if remote.tag == tag), None)

    def with_remote(self, tag: str, remote: Remote | None) -> "HexPosition":
        kept = (remote if each.tag == tag else each for each in self.remotes)
        return self.replace(remotes=tuple(each for each in kept if each and each.count))


class Contact(Frozen):
    ship: int | None
    """None for a missile or a drone, whose ship cannot be told."""
    name: str
    sort: Sort
    count: int
    at: Hex
    course: int
    speed: int
    lost_on: int | None = None
    """The turn in which it was last seen, once it is seen no longer."""
    blip: int | None = None
    """Its number before it was identified."""


class Blip(Frozen):
    """A hex that holds one or more ships, fighters or decoys that are detected and not identified."""

    number: int
    at: Hex
    lost_on: int | None = None

    @property
    def name(self) -> str:
        return blip_name(self.number)


def blip_name(number: int) -> str:
    return f"Blip {number}"


class KnownContacts(Sealed):
    """What one side knows of the enemy."""

    kind: Literal["cruiser-plot"] = "cruiser-plot"
    battle: int
    contacts: tuple[Contact, ...] = ()
    allies: tuple[Contact, ...] = ()
    """Its allies' ships, which are always known."""
    pick: int | None = None
    """The squadron that its fleet commander is to activate."""
    blips: tuple[Blip, ...] = ()
    decoys: tuple[Blip, ...] = ()
    """Blips that have lately turned out to be decoys, each as lost in that turn."""

    @property
    def live_blips(self) -> list[Blip]:
        return [blip for blip in self.blips if not blip.lost_on]

    def numbered(self, number: int | None) -> Blip | Contact | None:
        """The blip, or the ship that it turned out to be."""
        blip = next((blip for blip in self.blips if blip.number == number), None)
        return blip or next((contact for contact in self.contacts if number and contact.blip == number), None)

    def contact(self, ship: int | None) -> Contact | None:
        return next((contact for contact in self.contacts if ship and contact.ship == ship), None)


class StarCruiserBattle(Record):
    """The id is the battle's."""

    kind: Literal["engagement"] = "engagement"
    intruder: int
    native: int
    last_shot: int | None = None
    others: tuple[int, ...] = ()
    """A side of each further team, in the order in which they move."""
    blips: bool = False
    """Without them, whatever is detected is identified."""


def contacts_of(campaign: Campaign, battle: int, side: int) -> KnownContacts:
    return next(plot for plot in campaign.all(KnownContacts) if (plot.battle, plot.side) == (battle, side))
