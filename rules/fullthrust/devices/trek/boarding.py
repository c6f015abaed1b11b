"""The orders for an officer to lead boarders, and for a transporter raid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rules.battle.battle import battle_of
from rules.battle.game import Hit
from rules.core.choices import dotted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.boarding.events import SystemRaided
from rules.fullthrust.boarding.parties import LEADING, MARINES, lose_marines, parties_to_send
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.fire.allocation import vital_system
from rules.fullthrust.fire.fire_arcs import arcs_covered
from rules.fullthrust.fire.solutions import Battery, FireSolver, Shot
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.trek.transporter import RAIDING
from rules.officers.cultures import ref
from rules.officers.lookup import officer_named
from rules.officers.officer import BridgePost, Health, Officer, aboard

TRANSPORTERS = tuple(type for type, spec in catalogue().items() if spec.weapon == "Transporter")
RAID_DESTROYS_ON = 5
RAIDERS_DIE_ON = (2, 3, 5)


def _can_lead(campaign: Campaign, ship: Ship) -> list[Officer]:
    """Those on duty who are not already aboard an enemy."""
    ft_ships = campaign.each(FullThrustShip, battle_of(campaign, ship).ships)
    away = {party.leader for ft_ship in ft_ships for party in ft_ship.boarders}
    return [officer for officer in aboard(campaign, ship.id) if officer.on_duty and officer.id not in away]


class LeadBoarders(Device):
    words = ("lead", "lead boarders")
    label = "Lead boarders"
    effect = "an officer may take the bridge, or die"
    types = (*TRANSPORTERS, "boarding-torpedo")
    takes_text = True
    by_mount = False
    moments = ("prepare",)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        if not text:
            raise Refusal("Say who leads, as in `lead first officer`.")
        return officer_named(view, text.removeprefix("by "), ship.id).name

    def settings(self, view: View, ship: Ship) -> Iterator[Setting]:
        for officer in _can_lead(view, ship):
            risk = "injured, so one wound kills" if officer.hurt else "a second wound kills"
            yield Setting(
                officer.name, f"{ref(view, officer).name} leads", dotted((officer.post or "").replace("-", " "), risk)
            )

    def displaces(self, use: DeviceOrder, earlier: DeviceOrder) -> bool:
        return use.word == earlier.word

    def _officer(self, context: DeviceContext) -> Officer:
        for officer in _can_lead(context.draft, context.ship):
            if officer.name == context.use.text:
                return officer
        raise Refusal(f"{context.use.text} is not on duty aboard {context.ship.name}.")

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        context.systems()
        if not (parties_to_send(context.ft_ship) or any(b.weapon.worth_of_a_mark for b in context.solver.batteries)):
            raise Refusal(f"{context.ship.name} has no party left to send.")
        self._officer(context)
        if context.ft_ship.active(LEADING):
            raise Refusal("One officer leads a ship's boarders in a turn.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        officer = self._officer(context)
        text = f"{officer.name} will lead any boarders"
        effect = Effect(id=LEADING, text=text, turns=1, system=str(officer.id), secret_to=context.ship.side)
        context.draft.put(context.ft_ship.having(effect))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """The fit officer with least to lose, and never the Captain, when a ship in reach has a row filled."""
        mounts = [battery for battery in solver.batteries if battery.weapon.worth_of_a_mark]
        hurt = (enemy for enemy in enemies if solver.campaign.get(FullThrustShip, enemy.id).rows_filled)
        if not (mounts and any(solver.shots(enemy, mounts) for enemy in hurt)):
            return []
        able = _can_lead(solver.campaign, solver.ship)
        able = [officer for officer in able if officer.health is Health.FIT and officer.post is not BridgePost.CAPTAIN]
        return [self.use(text=min(able, key=lambda officer: officer.points).name)] if able else []


def _shots(solver: FireSolver, tags: Iterable[str], target: Ship) -> list[Shot]:
    ft_ship = solver.ft_ship
    mounts = map(ft_ship.system, tags)
    edition = ft_ship.design.edition
    return solver.shots(target, [Battery(s.tag, WEAPONS[s.type], 0, arcs_covered(s, edition), False) for s in mounts])


class Raid(Device):
    """One unit of marines for each transporter, which then lands no boarders."""

    words = ("raid",)
    label = "Raid"
    effect = "marines beam over to wreck one system"
    types = TRANSPORTERS
    target = "enemy"
    moments = ("prepare", "fire")

    def aims_with(self, view: View, ship: Ship) -> bool:
        return True

    def _free(self, context: DeviceContext) -> list[str]:
        taken = {effect.system for effect in context.ft_ship.active(RAIDING)}
        return [system.tag for system in context.systems() if system.tag not in taken]

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        solver, ship, target = context.solver, context.ship, context.target
        if not solver.firecons:
            raise Refusal(f"{ship.name} has no working fire control to aim a transporter with.")
        if len(context.ft_ship.working(MARINES)) <= len(context.ft_ship.active(RAIDING)):
            raise Refusal(f"{ship.name} has no marines left to send.")
        if hindrance := solver.why_unseen(target):
            raise Refusal(hindrance)
        if not _shots(solver, self._free(context), target):
            raise Refusal(f"No free transporter of {ship.name} has {target.name} in arc and range.")
        theirs = solver.campaign.get(FullThrustShip, target.id)
        if any(system.tag in context.use.systems for system in theirs.core):
            raise Refusal("Raiders cannot reach a core system.")

    def work(self, context: DeviceContext, moment: Moment) -> Iterable[Hit]:
        if moment == "fire":
            return self._raid(context)
        spare = len(context.ft_ship.working(MARINES)) - len(context.ft_ship.active(RAIDING))
        for shot in _shots(context.solver, self._free(context), context.target)[:spare]:
            tag = shot.battery.tag
            effect = Effect(id=RAIDING, text=f"{tag} sends a raid", turns=1, system=tag, ship=context.target.id)
            context.draft.put(context.ft_ship.having(effect.replace(secret_to=context.ship.side)))
        return ()

    def _raid(self, context: DeviceContext) -> Iterator[Hit]:
        draft, ship, target = context.draft, context.ship, context.target
        held = [effect for effect in context.ft_ship.active(RAIDING) if effect.ship == target.id]
        held = [effect for effect in held if effect.system in context.use.tags or not context.use.tags]
        # The mounts stay taken for the turn, but no other order may raid with them.
        effects = tuple(each.replace(ship=None) if each in held else each for each in context.ft_ship.effects)
        draft.update(context.ft_ship, effects=effects)
        theirs = context.solver.campaign.get(FullThrustShip, target.id)
        aims = context.use.systems or tuple(filter(None, [vital_system(theirs)]))
        shots = _shots(FireSolver(draft, ship), (effect.system or "" for effect in held), target) if aims else ()
        die = partial(draft.dice.die, f"{ship.name} raids {target.name}")
        for n, (shot, unit) in enumerate(zip(shots, context.ft_ship.working(MARINES), strict=False)):
            burst, system = shot.battery.weapon.throw(shot.aim, shot.dice, die), aims[n % len(aims)]
            face = die() if any(score.marks for score in burst.scores) else None
            raid = SystemRaided(ship=ship.ref, target=target.ref, system=system, beam_dice=burst.faces, die=face)
            draft.emit(raid := raid.replace(destroyed=(face or 0) >= RAID_DESTROYS_ON, killed=face in RAIDERS_DIE_ON))
            draft.update(context.position, fired=True)
            there = draft.get(Position, target.id)
            draft.update(there, attackers=tuple(dict.fromkeys((*there.attackers, ship.id))))
            if raid.killed:
                lose_marines(draft, ship.id, unit.tag)
            if raid.destroyed:
                cause = f"raiders from {ship.name}"
                yield Hit(ship=target.id, by=ship.id, points=0, aimed=(system,), told=True, cause=cause)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """With its last marines, who could do little as boarders, at a ship with no screens."""
        if len(solver.ft_ship.working(MARINES)) != 1:
            return []
        tags = [system.tag for system in solver.ft_ship.working(*self.types)]
        bare = [e for e in enemies if any(not shot.aim.screens for shot in _shots(solver, tags, e))]
        return [self.use(ship=max(bare, key=lambda enemy: enemy.points).id)] if bare else []
