"""A ship fires, or a hit that was rolled elsewhere is reported."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Literal

from rules.battle.battle import end_preparations, enter_as_reporter, fighting_ship
from rules.battle.events import Reported
from rules.battle.tabletop_reports import MOST_DAMAGE, firer_named
from rules.battle.teams import is_enemy
from rules.core.draft import Command, Draft
from rules.core.names import fold, keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.core.state import Campaign
from rules.fasa.arcs import parse_quadrant, require_side
from rules.fasa.charts.charts import charts_of
from rules.fasa.commands import (
    FasaCommand,
    SealedRefusal,
    refusals_kept_from_opponent,
    roll_under,
    side_and_author,
    with_dice,
)
from rules.fasa.damage import CalledShot, ShieldHit, tally
from rules.fasa.design.design import FasaDesign, Mount
from rules.fasa.events import Attempt, Cause, FireDeclared, WeaponsNotFired
from rules.fasa.fire import called_shots
from rules.fasa.fire.solutions import Bearing, FasaShot, effect_of, require_phase
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.fire.weapon_effects import strike
from rules.fasa.house_rules import in_force, switch_of
from rules.fasa.officers.crew import BEAM_UPGRADE, OFFICERS
from rules.fasa.phases import Phases, current_phase, in_a_phase, record_action
from rules.fasa.power.charges import discharge
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip, ship_state_of

EFFECTS = ("epb", "edt", *SPREADS)
MOST_REASONS = 3


def lost_this_phase(campaign: Campaign, ship: Ship) -> bool:
    """Fire within a phase is simultaneous, so such a ship still has its shots."""
    phases, fasa_ship = campaign.find(Phases, ship.battle), campaign.find(FasaShip, ship.id)
    return bool(phases and phases.phase and fasa_ship and fasa_ship.fell_at == phases.tick)


def enemy_named(draft: Draft, ship: Ship, typed: str) -> Ship:
    target = ship_named(draft.view(), typed)
    if target.battle != ship.battle or not is_enemy(draft, ship, target.side):
        raise Refusal(f"{target.name} is not an enemy of {ship.name} in the same battle.")
    if not target.active:
        raise Refusal(f"{target.name} is out of the fight: {target.state}.")
    if target.game != ship.game:
        raise Refusal(f"{target.name} is not a FASA ship. Roll at the table, and report any hit with `/ship damage`.")
    return target


def require_tables(campaign: Campaign, target: Ship, side: int) -> None:
    """A table that is missing must be found before any die is rolled, or the refusal would tell of a shield."""
    charts, design = charts_of(campaign), ship_state_of(campaign, target).design
    charts.locations(design.damage_chart, side)
    for table in filter(None, (mount.table for mount in design.mounts)):
        charts.plasma_damage(table, 1)


def _reasons(design: FasaDesign, hindrances: Mapping[str, Refusal]) -> list[str]:
    """Each once, and for a whole bank where its weapons share it."""
    blank = {tag: re.sub(rf"\b{tag}\b", "\0", str(refusal), count=1) for tag, refusal in hindrances.items()}
    reasons = (reason.replace("\0", tag) for reason, tags in design.tags_by(blank).items() for tag in tags)
    return list(dict.fromkeys(reasons))


def open_fire(
    draft: Draft, ship: Ship, bearing: Bearing, hexes: int, side: int, shots: Sequence[FasaShot], aim: CalledShot | None
) -> None:
    """Roll shots whose charges are already spent, and apply all that follows."""
    target, at = bearing.target, aim.name if aim else None
    if not (shots := _after_officers(draft, ship, target, shots)):
        return
    draft.emit(FireDeclared(ship=ship.ref, target=target.ref, range=hexes, arc=bearing.arc, side=side, aim=at))
    aim = aim if aim and called_shots.may_aim(draft, ship) else None
    hits = [_shoot(draft, ship, target, side, shot, aim) for shot in shots if draft.get(Ship, target.id).active]
    tally(draft, target, sum(hits), len(hits))


def _after_officers(draft: Draft, ship: Ship, target: Ship, shots: Sequence[FasaShot]) -> Sequence[FasaShot]:
    """The weakest shots are the first to be spoilt, and the strongest beams are the ones upgraded."""
    if not draft.options.officer_actions:
        return shots
    left = OFFICERS.shots_let_through(draft, target, ship, sorted(range(len(shots)), key=lambda n: -shots[n].expected))
    beams = [n for n in left if shots[n].mount.location == "beam"]
    upgraded = beams[: OFFICERS.prepared(draft, ship).count("upgrade-battery")]
    return [replace(shots[n], points=shots[n].points + BEAM_UPGRADE * (n in upgraded)) for n in sorted(left)]


def _shoot(draft: Draft, ship: Ship, target: Ship, side: int, shot: FasaShot, aim: CalledShot | None) -> bool:
    tag, name = shot.mount.tag, shot.mount.name
    roll = partial(roll_under, draft, ship, Attempt(purpose="hit", item=tag, name=name), f"{tag} ({name})", shot.need)
    hit = roll() or (OFFICERS.use_up(draft, ship, "boost-shot") and roll())
    if hit and aim and shot.effect != "edt":
        hit, aim = called_shots.resolve_called_shot(draft, ship, target, aim)
    if hit:
        strike(draft, ShieldHit(target.id, ship.id, side, shot.points, Cause(weapon=tag), aim), shot.effect)
    return hit


class Fire(FasaCommand):
    kind: Literal["fasa-fire"] = "fasa-fire"
    refereed_as: ClassVar[str | None] = "fire B1 at Name"
    weapon: str
    target: str
    range: int
    arc: str
    side: int
    aim: str | None = None
    dice: str | None = None

    def ship_meant(self, draft: Draft) -> Ship:
        ship = ship_named(draft.view(), self.ship)
        if not lost_this_phase(draft, ship):
            return fighting_ship(draft, self.ship)
        draft.act_for(ship.side, ship.name)
        draft.enter(ship.battle)
        return ship

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        target = enemy_named(draft, ship, self.target)
        in_a_phase(draft, "weapons fire")
        require_side(self.side)
        require_tables(draft, target, self.side)
        if self.range < 0:
            raise Refusal(f"A range is 0 or more hexes, not {self.range}.")
        if fasa_ship.cloaked:
            raise Refusal(f"{ship.name} is cloaked for this turn, and cannot fire.")
        if self.aim:
            called_shots.require_called_shots(draft, ship, fasa_ship)
        aim = called_shots.aim_named(draft, target, self.side, self.aim) if self.aim else None
        bearing = Bearing(draft, fasa_ship, target, max(1, self.range), parse_quadrant(self.arc))
        with with_dice(draft, self.dice, 100 if aim and called_shots.officer_has_to_roll(draft, ship) else 10):
            shots = self._shots(draft, ship, bearing)
            open_fire(draft, ship, bearing, self.range, self.side, shots, aim)
            draft.emit(Reported())
        record_action(draft, ship.id, "engaged")
        record_action(draft, target.id, "engaged")

    def _shots(self, draft: Draft, ship: Ship, bearing: Bearing) -> list[FasaShot]:
        """EDTs go first. A weapon named by its tag must be able to fire; of a bank or a sort, any that can."""
        design, power = bearing.fasa_ship.design, draft.get(Power, ship.id)
        mounts = sorted(design.mounts_named(self.weapon), key=lambda mount: mount.module != "edt")
        by_tag = [mount for mount in mounts if fold(mount.tag) in re.split(r"[\s,;]+", fold(self.weapon))]
        for mount in by_tag:
            bearing.need(mount)  # before any charge is looked at, so that an open refusal tells of none
        shots: list[FasaShot] = []
        hindrances: dict[str, Refusal] = {}
        for mount in mounts:
            try:
                power, shot = bearing.shot(power, mount)
                shots.append(shot)
            except Refusal as refusal:
                if mount in by_tag:
                    raise
                hindrances[mount.tag] = refusal
        if not shots:
            sealed = {tag: refusal for tag, refusal in hindrances.items() if isinstance(refusal, SealedRefusal)}
            raise (SealedRefusal if sealed else Refusal)(
                " ".join(_reasons(design, sealed or hindrances)[:MOST_REASONS])
            )
        draft.put(power)
        # A private note puts a Read button on the post, so whether there is one must not turn on what is sealed.
        if 0 < len({design.mount(tag).bank for tag in hindrances}) < MOST_REASONS:
            refusals = tuple(_reasons(design, hindrances))
            draft.emit(WeaponsNotFired(audience=side_and_author(draft, ship), ship=ship.ref, refusals=refusals))
        return shots


class ReportHit(Command):
    """`weapon` is one of the firer's, which then loses its charge; or just the sort of weapon that it was."""

    kind: Literal["fasa-hit"] = "fasa-hit"
    ship: str
    damage: int
    side: int
    by: str | None = None
    weapon: str | None = None
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        ship_state_of(draft, ship)
        if ship.battle is None:
            raise Refusal(f"{ship.name} is not in a battle. Outside one, `/umpire set` corrects its damage.")
        enter_as_reporter(draft, ship, "damage it")
        in_a_phase(draft, "hits land")
        require_side(self.side)
        require_tables(draft, ship, self.side)
        if not 1 <= self.damage <= MOST_DAMAGE:
            raise Refusal(f"Damage is 1 to {MOST_DAMAGE} points, not {self.damage}.")
        firer = firer_named(draft, ship, self.by)
        if firer and firer.game == ship.game and not (firer.active or lost_this_phase(draft, firer)):
            raise Refusal(f"{firer.name} cannot have fired in phase {current_phase(draft).phase}: it is {firer.state}.")
        with refusals_kept_from_opponent(draft, firer or ship), with_dice(draft, self.dice):
            weapon, effect = self._weapon(draft, firer)
            end_preparations(draft)
            cause = Cause(weapon=weapon, reported=True, firer=firer.name if firer else None)
            strike(draft, ShieldHit(ship.id, firer.id if firer else None, self.side, self.damage, cause), effect)
            tally(draft, ship, hits=1)
            draft.emit(Reported())
            for each in filter(None, (ship, firer)):
                record_action(draft, each.id, "engaged")

    def _weapon(self, draft: Draft, firer: Ship | None) -> tuple[str | None, str | None]:
        if self.weapon is None:
            return None, None
        fasa_ship = draft.find(FasaShip, firer.id) if firer else None
        mounts = fasa_ship.design.mounts if fasa_ship else ()
        if firer and fasa_ship and (mount := next((m for m in mounts if fold(m.tag) == fold(self.weapon)), None)):
            return mount.tag, self._spend(draft, firer, fasa_ship, mount)
        effect = keyword(self.weapon, (*EFFECTS, *(mount.tag for mount in mounts)), "weapon")
        if effect not in EFFECTS:
            raise Refusal(f"Give the weapon's whole tag, {effect}.")
        if not in_force(draft.options, switch := switch_of(effect)):
            raise Refusal(f"The option `{switch}` is off. Leave out `weapon` for an ordinary hit.")
        if effect == "pulse_torpedo" and current_phase(draft).phase != 1:
            raise Refusal(f"A pulse torpedo fires only in phase 1, and this is phase {current_phase(draft).phase}.")
        if effect == "plasma_disruptor" and current_phase(draft).phase == 1:
            raise Refusal("A plasma disruptor spreads only in phase 2 or 3, and this is phase 1.")
        return effect, effect

    def _spend(self, draft: Draft, firer: Ship, fasa_ship: FasaShip, mount: Mount) -> str | None:
        draft.act_for(firer.side, f"{mount.tag} of {firer.name}")
        require_phase(draft, current_phase(draft).phase, fasa_ship, mount)
        power, charge = discharge(draft.options, draft.get(Power, firer.id), mount, current_phase(draft))
        draft.put(power)
        return effect_of(draft, mount, charge)
