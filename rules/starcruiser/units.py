"""Ships, fighters, missiles and drones, as sensors and guns find them all alike."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import Hex, distance
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser import crew_quality
from rules.starcruiser.design import Ordnance, StarCruiserDesign, by_aspect
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.records import ACTIVE, PASSIVE, POWER, Contact, HexPosition, Remote, Sort, StarCruiserBattle
from rules.starcruiser.sectors import SECTORS, STERN, sector_of
from rules.starcruiser.sensors.signature import signature
from rules.starcruiser.ship import StarCruiserShip

Key = tuple[int, str]
"""A ship's id, and the tag of one of its remotes or decoys, or else nothing."""
DECOY = "X"
"""What a decoy's tag begins with."""


@dataclass(frozen=True)
class Unit:
    key: Key
    side: int
    name: str
    design: StarCruiserDesign | Ordnance
    count: int
    at: Hex
    course: int
    speed: int
    cq: int
    """What scales its sensors and signature, which for a remote is nothing."""
    active: int
    passive: int
    lit: tuple[int, ...]

    @property
    def sort(self) -> Sort:
        return self.design.sort

    @property
    def crewed(self) -> bool:
        return not self.key[1]

    @property
    def is_decoy(self) -> bool:
        return self.key[1].startswith(DECOY)

    def range_to(self, other: "Unit") -> int:
        return distance(self.at, other.at)

    def sector_to(self, other: "Unit") -> int:
        return sector_of(self.at, self.course, other.at)

    def lights(self, other: "Unit") -> bool:
        """At any range."""
        return bool(self.lit) and self.sector_to(other) in self.lit

    def radiated(self, observer: "Unit") -> int:
        astern, design = self.sector_to(observer) in STERN, self.design
        listed = design.unmasked if astern and design.unmasked is not None else design.signature
        return signature(listed, self.cq, astern)

    def reflected(self, observer: "Unit") -> int:
        return by_aspect(self.design.reflected, self.sector_to(observer))

    def radius_with(self, other: "Unit") -> int:
        """An active sensor counts whether or not it is switched on."""
        return crew_quality.contact_radius(self.active, self.passive, other.active, other.passive)

    def in_contact(self, other: "Unit") -> bool:
        return self.range_to(other) <= self.radius_with(other)


def ship_unit(campaign: Campaign, id: int) -> Unit:
    position, sc_ship = campaign.get(HexPosition, id), campaign.get(StarCruiserShip, id)
    design, cq = sc_ship.design, sc_ship.cq
    active = 0 if ACTIVE in position.lost else crew_quality.sensor_range(design.active, cq)
    return Unit(
        key=(id, ""),
        side=position.side,
        name=campaign.get(Ship, id).name,
        design=design,
        count=1,
        at=position.at,
        course=position.course,
        speed=position.speed,
        cq=cq,
        active=active,
        passive=0 if PASSIVE in position.lost else crew_quality.sensor_range(design.passive, cq),
        lit=position.lit if active and POWER not in position.lost else (),
    )


def remote_unit(campaign: Campaign, position: HexPosition, remote: Remote) -> Unit:
    type = campaign.get(StarCruiserShip, position.id).design.carried(remote.type)
    return Unit(
        key=(position.id, remote.tag),
        side=position.side,
        name=type.name,
        design=type,
        count=remote.count,
        at=remote.at,
        course=remote.course,
        speed=remote.speed or 0,
        cq=0,
        active=type.active,
        passive=type.passive,
        lit=SECTORS if remote.lit else (),
    )


def contact_unit(campaign: Campaign, contact: Contact) -> Unit:
    """An enemy ship as it is seen. Its sensors are unknown."""
    ship = campaign.get(Ship, contact.ship or 0)
    sc_ship = campaign.get(StarCruiserShip, ship.id)
    return Unit(
        key=(ship.id, ""),
        side=ship.side,
        name=ship.name,
        design=sc_ship.design,
        count=1,
        at=contact.at,
        course=contact.course,
        speed=contact.speed,
        cq=sc_ship.cq,
        active=0,
        passive=0,
        lit=(),
    )


def units_of(campaign: Campaign, ship: Ship) -> list[Unit]:
    """The ship and its remotes, which are lost with it. A fighter in its carrier is not on the map."""
    if not ship.active or (position := campaign.get(HexPosition, ship.id)).aboard:
        return []
    return [ship_unit(campaign, ship.id), *(remote_unit(campaign, position, remote) for remote in position.remotes)]


def units_in(campaign: Campaign, battle: Battle, side: int | None = None) -> Iterator[Unit]:
    for ship in ships_in(campaign, battle):
        if side in (None, ship.side):
            yield from units_of(campaign, ship)


def decoys_of(campaign: Campaign, ship: Unit) -> list[Unit]:
    """Each is the ship's double, without its sensors."""
    return [
        replace(
            ship, key=(ship.key[0], f"{DECOY}{n}"), at=d.at, course=d.course, speed=d.speed, active=0, passive=0, lit=()
        )
        for n, d in enumerate(campaign.get(HexPosition, ship.key[0]).decoys, 1)
        if not d.destroyed
    ]


def decoy_index(key: Key) -> int:
    return int(key[1].removeprefix(DECOY)) - 1


def decoys_left(campaign: Campaign, ship: Ship) -> int:
    """In a battle without blips they have no use."""
    if not campaign.get(StarCruiserBattle, ship.battle or 0).blips:
        return 0
    return campaign.get(StarCruiserShip, ship.id).design.decoys - len(campaign.get(HexPosition, ship.id).decoys)


def stations_of(design: StarCruiserDesign) -> list[str]:
    return [f"Station{n}" for n in range(1, design.stations + 1)]


def working_stations(campaign: Campaign, id: int) -> int:
    return len(set(stations_of(campaign.get(StarCruiserShip, id).design)) - set(campaign.get(HexPosition, id).lost))


def largest_flight(campaign: Campaign, id: int, type: Ordnance) -> int:
    """Drones fly singly."""
    generous = campaign.options.of(StarCruiserOptions).missile_flight_table == "generous"
    return crew_quality.flight_size(campaign.get(StarCruiserShip, id).cq, generous) if type.shots else 1


def fixtures_of(design: StarCruiserDesign) -> list[str]:
    """What a hit can knock out, but for the power plant."""
    return [*design.guns, *[ACTIVE] * bool(design.active), *[PASSIVE] * bool(design.passive), *stations_of(design)]
