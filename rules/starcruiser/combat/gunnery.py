"""Lasers, whether a ship's own or a missile's as it bursts: hitting, and what a hit does."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.battle.game import Hit
from rules.battle.officers.events import SaveSystem
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.damage import HullHits
from rules.starcruiser.design import StarCruiserDesign, by_aspect
from rules.starcruiser.events import LaserHit, LasersFired, LaserShot, NamedUnit, ShotsRolled
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.records import POWER, HexPosition
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import Location, Tables, tables_of
from rules.starcruiser.units import Unit, fixtures_of

CRITICAL = 2


class Laser(NamedTuple):
    tag: str
    damage: int
    bonus: int


def _named(unit: Unit) -> NamedUnit:
    return NamedUnit(name=unit.name, count=None if unit.crewed else unit.count)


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


def target_modifier(firer: Unit, target: Unit) -> int:
    """To hit, for the target's profile and screens."""
    screens = target.design.screens if isinstance(target.design, StarCruiserDesign) else 0
    return by_aspect(target.design.profile, target.sector_to(firer)) - screens


def armour_save(tables: Tables, design: StarCruiserDesign) -> int:
    """The highest die on which armour stops a hit."""
    return min(design.armour, tables.die - 1)


def systems_at(design: StarCruiserDesign, location: Location) -> list[str]:
    return {"fixture": fixtures_of(design), "power": [POWER]}.get(location, [])


def expected_damage(tables: Tables, firer: Unit, target: Unit, lasers: Sequence[Laser]) -> float:
    """The mean hull damage to a ship that has lost no system."""
    design, die = target.design, tables.die
    assert isinstance(design, StarCruiserDesign)
    locations = (tables.location(face) for face in range(1, die + 1))
    factor = sum(CRITICAL if each == "critical" else not systems_at(design, each) for each in locations) / die
    total = 0.0
    for laser in lasers:
        if shot := long_shot(laser.damage, firer.range_to(target)):
            total += (
                shot[0] * max(0, die + 1 - tables.need(laser.bonus + target_modifier(firer, target) + shot[1])) / die
            )
    return total * factor * (1 - armour_save(tables, design) / die)


def fire(draft: Draft, firer: Unit, target: Unit, lasers: Sequence[Laser], opportunity: bool) -> list[str]:
    """Returns the tags of the lasers that fired: a ship saves those that it does not need."""
    tables, apart = tables_of(draft), firer.range_to(target)
    ordered, lasers = lasers, _after_officers(draft, firer, target, lasers)
    spoilt = [laser.tag for laser in ordered if all(laser.tag != each.tag for each in lasers)]
    modifier = target_modifier(firer, target) - (_extra_screens(draft, target) if lasers else 0)
    shots, points, kills = [], 0, 0
    hull = draft.get(StarCruiserShip, target.key[0]).hull_left
    for laser in lasers:
        if kills == target.count or points >= hull or not (shot := long_shot(laser.damage, apart)):
            break
        need, hit = tables.need(laser.bonus + modifier + shot[1]), None
        with draft.sealed_for(firer.side):
            die = draft.dice.die(f"{firer.name} {laser.tag} at {target.name}, needing {need}", tables.die)
        if die >= need and target.crewed:
            hit = _strike(draft, tables, target, shot[0])
            points += hit.points
        elif die >= need:
            kills, hit = kills + 1, LaserHit(effect="destroyed")
        shots.append(LaserShot(tag=laser.tag, die=die, need=need, hit=hit))
    about = tuple(draft.get(Ship, unit.key[0]).ref for unit in (firer, target) if unit.crewed)
    draft.emit(
        LasersFired(
            firer=_named(firer),
            target=_named(target),
            about=about,
            distance=apart,
            opportunity=opportunity,
            shots=tuple(LaserShot(tag=shot.tag, hit=shot.hit) for shot in shots),
        )
    )
    if shots:
        own = Audience(sides=(firer.side,))
        draft.emit(ShotsRolled(audience=own, firer=_named(firer), target=_named(target), shots=tuple(shots)))
    position = draft.get(HexPosition, target.key[0])
    if remote := position.remote(target.key[1]):
        draft.put(position.with_remote(remote.tag, remote.replace(count=remote.count - kills)))
    else:
        draft.update(position, fired_on=True)
    if points:
        by = firer.key[0] if firer.crewed else None  # the credit for a kill would tell which ship flew the missile
        critical = any(shot.hit and shot.hit.effect == "critical" for shot in shots)
        HullHits(hit=Hit(ship=position.id, by=by, points=points), critical=critical).run(draft)
    return [*dict.fromkeys(shot.tag for shot in shots), *spoilt]


def _after_officers(draft: Draft, firer: Unit, target: Unit, lasers: Sequence[Laser]) -> Sequence[Laser]:
    """Only between ships: to answer a missile would tell which ship flew it."""
    if not (firer.crewed and target.crewed and draft.options.officer_actions):
        return lasers
    ship, strongest_first = draft.get(Ship, firer.key[0]), sorted(lasers, key=lambda laser: -laser.damage)
    left = OFFICERS.shots_let_through(draft, draft.get(Ship, target.key[0]), ship, strongest_first)
    upgraded = OFFICERS.prepared(draft, ship).count("upgrade-battery")
    left = [laser._replace(damage=laser.damage + (n < upgraded)) for n, laser in enumerate(left)]
    while left and OFFICERS.use_up(draft, ship, "boost-shot"):
        left.insert(0, left[0])
    return left


def _extra_screens(draft: Draft, target: Unit) -> int:
    if not target.crewed:
        return 0
    ship = draft.get(Ship, target.key[0])
    return OFFICERS.prepared(draft, ship).count("reinforce-shields") + OFFICERS.in_effect(draft, ship, "boost-shields")


def _strike(draft: Draft, tables: Tables, target: Unit, damage: int) -> LaserHit:
    """A hit on something that the ship lacks or has lost is a hull hit."""
    position, design = draft.get(HexPosition, target.key[0]), target.design
    assert isinstance(design, StarCruiserDesign)
    if design.armour and (die := draft.dice.die(f"armour of {target.name}", tables.die)) <= armour_save(tables, design):
        return LaserHit(effect="armour", die=die)
    die = draft.dice.die(f"hit location: {target.name}", tables.die)
    location = tables.location(die)
    if working := [tag for tag in systems_at(design, location) if tag not in position.lost]:
        lost = draft.dice.pick(working, f"fixture hit: {target.name}") if len(working) > 1 else working[0]
        if OFFICERS.reacts(draft, draft.get(Ship, position.id), "save-system", SaveSystem(tag=lost, system=lost)):
            return LaserHit(effect="saved", die=die, system=lost)
        draft.update(position, lost=(*position.lost, lost))
        return LaserHit(effect="knocked-out", die=die, system=lost)
    if location == "critical":
        return LaserHit(effect="critical", die=die, points=CRITICAL * damage)
    return LaserHit(effect="hull", die=die, points=damage)
