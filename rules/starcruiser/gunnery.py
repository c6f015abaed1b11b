"""Lasers, whether a ship's own or a missile's as it bursts: hitting, and what a hit does."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import Audience, Event, Ref
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.craft import Unit, fixtures_of
from rules.starcruiser.crew_quality import long_shot
from rules.starcruiser.damage import HullHits
from rules.starcruiser.design import StarCruiserDesign, by_aspect
from rules.starcruiser.records import POWER, HexPosition
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import Tables, tables_of

CRITICAL = 2


class Laser(NamedTuple):
    tag: str
    damage: int
    bonus: int


class LaserShot(Frozen):
    tag: str
    die: int | None = None
    need: int | None = None
    """It and the die would tell the firer's crew quality, so only its own side is given them."""
    result: str
    """Empty for a miss."""


class LasersFired(Event):
    """It tells no hex: both sides can see both parties, and onlookers may be talking to either."""

    kind: Literal["lasers-fired"] = "lasers-fired"
    firer: str
    target: str
    about: tuple[Ref, ...]
    distance: int
    opportunity: bool
    shots: tuple[LaserShot, ...]


class ShotsRolled(Event):
    """The dice of a `LasersFired`, for the side that fired."""

    kind: Literal["shots-rolled"] = "shots-rolled"
    firer: str
    target: str
    shots: tuple[LaserShot, ...]


def label(craft: Unit) -> str:
    if craft.crewed:
        return craft.name
    return f"a flight of {craft.count} {craft.name}" if craft.count > 1 else f"a lone {craft.name}"


def guns_bearing(campaign: Campaign, ship: Unit, target: Unit) -> list[Laser]:
    """Those that work, have not fired this turn, and cover the target. In its own hex all do."""
    position, design, apart = campaign.get(HexPosition, ship.key[0]), ship.design, ship.range_to(target)
    assert isinstance(design, StarCruiserDesign)
    return [
        Laser(tag, gun.damage, ship.cq + design.targeting + gun.accuracy)
        for tag, gun in design.guns.items()
        if not {tag, POWER} & set(position.lost) and tag not in position.fired
        if long_shot(gun.damage, apart) and (not apart or ship.sector_to(target) in gun.sectors)
    ]


def fire(draft: Draft, firer: Unit, target: Unit, lasers: Sequence[Laser], opportunity: bool) -> list[str]:
    """Returns the tags of the lasers that fired: a ship saves those that it does not need."""
    tables, apart = tables_of(draft), firer.range_to(target)
    screens = target.design.screens if isinstance(target.design, StarCruiserDesign) else 0
    modifier = by_aspect(target.design.profile, target.sector_to(firer)) - screens
    shots, points, kills = [], 0, 0
    hull = draft.get(StarCruiserShip, target.key[0]).hull_left
    for laser in lasers:
        if kills == target.count or points >= hull or not (shot := long_shot(laser.damage, apart)):
            break
        need, result = tables.need(laser.bonus + modifier + shot[1]), ""
        with draft.sealed_for(firer.side):
            die = draft.dice.die(f"{firer.name} {laser.tag} at {target.name}, needing {need}", tables.die)
        if die >= need and target.crewed:
            damage, result = _strike(draft, tables, target, shot[0])
            points += damage
        elif die >= need:
            kills, result = kills + 1, "one destroyed"
        shots.append(LaserShot(tag=laser.tag, die=die, need=need, result=result))
    about = tuple(draft.get(Ship, craft.key[0]).ref for craft in (firer, target) if craft.crewed)
    draft.emit(
        LasersFired(
            firer=label(firer),
            target=label(target),
            about=about,
            distance=apart,
            opportunity=opportunity,
            shots=tuple(LaserShot(tag=shot.tag, result=shot.result) for shot in shots),
        )
    )
    if shots:
        own = Audience(sides=(firer.side,))
        draft.emit(ShotsRolled(audience=own, firer=label(firer), target=label(target), shots=tuple(shots)))
    position = draft.get(HexPosition, target.key[0])
    if remote := position.remote(target.key[1]):
        draft.put(position.with_remote(remote.tag, remote.replace(count=remote.count - kills)))
    else:
        draft.update(position, fired_on=True)
    if points:
        by = firer.key[0] if firer.crewed else None  # the credit for a kill would tell which ship flew the missile
        HullHits(hit=Hit(ship=position.id, by=by, points=points)).run(draft)
    return [shot.tag for shot in shots]


def _strike(draft: Draft, tables: Tables, target: Unit, damage: int) -> tuple[int, str]:
    """The hull damage and its telling. A hit on something that the ship lacks or has lost is a hull hit."""
    position, design = draft.get(HexPosition, target.key[0]), target.design
    assert isinstance(design, StarCruiserDesign)
    if design.armour and (die := draft.dice.die(f"armour of {target.name}", tables.die)) <= min(
        design.armour, tables.die - 1
    ):
        return 0, f"stopped by armour ({die})"
    die = draft.dice.die(f"hit location: {target.name}", tables.die)
    location = tables.location(die)
    there = {"fixture": fixtures_of(design), "power": [POWER]}.get(location, [])
    if working := [tag for tag in there if tag not in position.lost]:
        lost = draft.dice.pick(working, f"fixture hit: {target.name}") if len(working) > 1 else working[0]
        draft.update(position, lost=(*position.lost, lost))
        return 0, f"{lost} knocked out ({die})"
    if location == "critical":
        return CRITICAL * damage, f"critical, {CRITICAL * damage} to the hull ({die})"
    return damage, f"{damage} to the hull ({die})"
