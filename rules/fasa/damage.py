"""One hit on one side of a ship: the shield, the armour, and where the rest goes."""

from dataclasses import dataclass, field
from typing import Literal

from rules.battle.awards import take_out_of_fight, wreck
from rules.battle.battle import current
from rules.battle.officers.crew_rules import hurt_on, quarters
from rules.battle.officers.events import AvoidHit, SaveSystem
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fasa.arcs import EXPOSED
from rules.fasa.charts.charts import Damage, charts_of
from rules.fasa.commands import die
from rules.fasa.crew_efficiency import lose_crew
from rules.fasa.design.design import Mount
from rules.fasa.events import Cause, Harm, Struck, Tally
from rules.fasa.house_rules import in_force
from rules.fasa.officers.crew import BRIDGE_HURTS_ON, OFFICERS
from rules.fasa.phases import Phases
from rules.fasa.power.plasma_feedback import feedback
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip, generator, six, with_side


@dataclass(frozen=True)
class CalledShot:
    damage: Damage
    mount: Mount | None = None

    @property
    def name(self) -> str:
        return self.mount.tag if self.mount else self.damage.location


@dataclass(frozen=True)
class ShieldHit:
    ship: int
    by: int | None
    side: int
    points: int
    cause: Cause
    aim: CalledShot | None = None


def is_exposed(mount: Mount, side: int) -> bool:
    return bool(set(mount.arcs) & set(EXPOSED[side]))


def absorb(draft: Draft, ship: int, side: int, points: int) -> int:
    """How many of the points the shield takes."""
    power = draft.get(Power, ship)
    stopped = min(points, power.shields[side - 1])
    draft.update(power, shields=with_side(power.shields, side, power.shields[side - 1] - stopped))
    return stopped


def resolve_hit(draft: Draft, hit: ShieldHit) -> None:
    ship, fasa_ship = draft.get(Ship, hit.ship), draft.get(FasaShip, hit.ship)
    if not (ship.active and hit.points):
        return
    shield = absorb(draft, ship.id, hit.side, hit.points)
    shield += OFFICERS.shield_boost(draft, ship, hit.side, hit.points - shield)
    plated = fasa_ship.design.globe is None or in_force(draft.options, "kinshaya")
    armour = min(hit.points - shield, fasa_ship.armour[hit.side - 1] * plated)
    draft.update(fasa_ship, armour=with_side(fasa_ship.armour, hit.side, fasa_ship.armour[hit.side - 1] - armour))
    inside = _InternalDamage(draft, ship, hit.side)
    if through := hit.points - shield - armour:
        inside.take(through, hit.aim)
    draft.emit(
        Struck(
            ship=ship.ref,
            cause=hit.cause,
            side=hit.side,
            points=hit.points,
            shield=shield,
            armour=armour,
            dice=tuple(inside.dice),
            harm=tuple(inside.harm),
        )
    )
    firer = draft.find(Ship, hit.by) if inside.superstructure >= fasa_ship.superstructure else None
    if firer and OFFICERS.reacts(draft, ship, "avoid-damage", AvoidHit(points=inside.superstructure, firer=firer.name)):
        return
    bridge = any(harm.what == "bridge" for harm in inside.harm)
    damage_superstructure(draft, ship, inside.superstructure, hit.by, inside.wounding, bridge)


def damage_superstructure(
    draft: Draft, ship: Ship, points: int, by: int | None, wounding: int = 0, bridge: bool = False
) -> None:
    """Take points off the superstructure. Each kills some of the crew, as does each further `wounding` point."""
    fasa_ship, battle = draft.get(FasaShip, ship.id), current(draft)
    if not (draft.get(Ship, ship.id).active and points + wounding):
        return
    if battle and by and not battle.bloodied:
        draft.update(battle, bloodied=True)
    crew_lost = quarters(fasa_ship.crew.casualties, 100)
    fasa_ship = draft.update(fasa_ship, damage=min(fasa_ship.design.superstructure, fasa_ship.damage + points))
    if fasa_ship.superstructure:
        rate = charts_of(draft).casualties_a_point(fasa_ship.design.superstructure)
        lose_crew(draft, ship, rate * (points + wounding) if battle else 0)
        now = quarters(draft.get(FasaShip, ship.id).crew.casualties, 100)
        if needs := [hurt_on(now)] * (now > crew_lost) + [BRIDGE_HURTS_ON] * bridge:
            OFFICERS.risk_officers(draft, ship, min(needs))
    if not fasa_ship.superstructure or draft.get(FasaShip, ship.id).crew.casualties >= 100:
        phases = draft.find(Phases, draft.battle)
        draft.update(fasa_ship, fell_at=phases.tick if phases else None)
        if fasa_ship.superstructure:
            take_out_of_fight(draft, ship, State.HULK, by)
        else:
            wreck(draft, ship, exploded=False, by=by)


def tally(draft: Draft, ship: Ship, hits: int = 0, shots: int = 0) -> None:
    draft.emit(Tally(ship=ship.ref, hits=hits, shots=shots, condition=draft.get(FasaShip, ship.id).summary))


@dataclass
class _InternalDamage:
    """The harm that one hit does once it is through."""

    draft: Draft
    ship: Ship
    side: int
    dice: list[int] = field(default_factory=list)
    harm: list[Harm] = field(default_factory=list)
    superstructure: int = 0
    wounding: int = 0

    @property
    def fasa_ship(self) -> FasaShip:
        return self.draft.get(FasaShip, self.ship.id)

    def take(self, points: int, aim: CalledShot | None) -> None:
        if aim is None:
            table = charts_of(self.draft).locations(self.fasa_ship.design.damage_chart, self.side)
            aim = CalledShot(table[self._roll("damage location") - 1])
        if aim.damage.half:
            points = (points + 1) // 2
            self.harm.append(Harm(what="halved", points=points))
        self.wounding += points * (aim.damage.casualties or aim.damage.location == "bridge")
        match aim.damage.location:
            case "shield":
                self._mark(generator(self.side), points)
            case "sensors":
                self._mark("sensors", points)
            case "beam" | "missile":
                self._weapon(aim, points)
            case "bridge":
                self.draft.update(self.fasa_ship, lock=None)
                self._structure(points, "bridge")
            case "engineering":
                self._engineering(points)
            case location:
                self._engine_or_structure(location, points)

    def _roll(self, what: str) -> int:
        self.dice.append(die(self.draft, f"{self.ship.name} {what}"))
        return self.dice[-1]

    def _structure(
        self, points: int, what: Literal["superstructure", "bridge", "no-weapon", "feedback"], *items: str
    ) -> None:
        self.superstructure += points
        self.harm.append(Harm(what=what, points=points, items=items))

    def _engine_or_structure(self, effect: str, points: int) -> None:
        """What an engine cannot take goes to the superstructure."""
        if effect != "superstructure" and (lost := min(points, getattr(self.fasa_ship, effect))):
            self.draft.update(self.fasa_ship, **{f"{effect}_lost": getattr(self.fasa_ship, f"{effect}_lost") + lost})
            self.harm.append(Harm(what="engine", points=lost, items=(effect,)))
            points -= lost
        if points:
            self._structure(points, "superstructure")

    def _is_saved(self, system: str) -> bool:
        return OFFICERS.reacts(self.draft, self.ship, "save-system", SaveSystem(tag=system, system=system))

    def _mark(self, system: str, points: int) -> None:
        if not self.fasa_ship.track(system).out and self._is_saved(system):
            return
        track = self.fasa_ship.track(system).hit(points)
        self.draft.put(self.fasa_ship.with_track(track))
        self.harm.append(Harm(what="sensors" if system == "sensors" else "generator", points=track.boxes))
        if system == "sensors":
            self.draft.update(self.fasa_ship, lock=None)
        else:
            power = self.draft.get(Power, self.ship.id)
            self.draft.update(power, raised=with_side(power.raised, self.side, 0))

    def _weapon(self, aim: CalledShot, points: int) -> None:
        fasa_ship, location = self.fasa_ship, aim.damage.location
        mounts = [m for m in fasa_ship.design.mounts if m.location == location and is_exposed(m, self.side)]
        if not (mounts := [aim.mount] if aim.mount else [mount for mount in mounts if fasa_ship.works(mount)]):
            self._structure(points, "no-weapon", location)
            return
        mount = self.draft.dice.pick(mounts, f"{self.ship.name} weapon hit") if mounts[1:] else mounts[0]
        if self._is_saved(mount.tag):
            return
        power = self.draft.get(Power, self.ship.id)
        charge = power.charge(mount.tag)
        blast = feedback(self.draft, fasa_ship, mount, charge) if charge else 0
        fresh = fasa_ship.state_of(mount) == "operational"
        self.draft.put(fasa_ship.with_weapon(mount, "damaged" if fresh else "inoperable"))
        self.harm.append(Harm(what="weapon-damaged" if fresh else "weapon-inoperable", items=(mount.tag,)))
        if charge and blast:
            self.draft.put(power.with_charge(charge.replace(left=0)))
            self._structure(blast, "feedback")

    def _engineering(self, points: int) -> None:
        effects = (charts_of(self.draft).engineering or ())[self._roll("engineering") - 1]
        if grids := [effect for effect in effects if effect.endswith("-grid")]:
            self.draft.update(self.fasa_ship, grids_out=tuple(dict.fromkeys((*self.fasa_ship.grids_out, *grids))))
        self.harm.append(Harm(what="engineering", items=tuple(grids)))
        if "shield-grid" in grids:
            self.draft.update(self.draft.get(Power, self.ship.id), shields=six(0), raised=six(0))
        for effect in (effect for effect in effects if effect not in grids):
            self._engine_or_structure(effect, points)
