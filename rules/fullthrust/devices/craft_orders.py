"""Orders for fighters and missiles. Each holds until it is changed."""

from collections.abc import Iterable, Sequence

from rules.battle.battle import battle_of
from rules.core.english import listed
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.craft.attack_runs import SHELTERED, WARHEADS
from rules.fullthrust.craft.craft import Craft, CraftMission, craft_in, craft_of, launch
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.craft.hangars import groups_of
from rules.fullthrust.design.systems import System
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.positions import Position, on_the_table

LAUNCH_WITHIN = 48
MISSILE_WITHIN = 30
"""How near the computer lets an enemy come before it sends fighters, and missiles."""


class _Tasking(Device):
    types: tuple[str, ...] = ("fighter-bay",)
    # Given before fire too, so that a group already in range turns on its new target at once.
    moments: tuple[Moment, ...] = ("prepare", "before-move")

    def fit(self, job: DeviceContext, group: Craft) -> bool:
        return group.fresh

    def chosen(self, job: DeviceContext) -> list[Craft]:
        """Those named, or else every group that is fit for it."""
        groups = groups_of(job.draft, job.ship)
        return [g for g in groups if (g.tag in job.use.tags or not job.use.tags) and self.fit(job, g)]

    def check(self, job: DeviceContext) -> None:
        tags = self.able_tags(job)
        if unable := sorted(set(job.use.tags) - tags):
            raise Refusal(f"{listed(unable)} of {job.ship.name} is lost, spent or of the wrong type for that order.")
        if not tags:
            raise Refusal(f"{job.ship.name} has no fighters that can `{job.use.word}`.")

    def able_tags(self, job: DeviceContext) -> set[str]:
        return {craft.tag for craft in self.chosen(job)}

    def work(self, job: DeviceContext, moment: Moment) -> None:
        mission = CraftMission.model_validate({"task": job.use.word, "ship": job.use.ship, "systems": job.use.systems})
        for craft in self.chosen(job):
            job.draft.update(craft, mission=mission)


def _idle(gunner: FireSolver) -> list[Craft]:
    """Fresh groups that are not yet busy with a ship that is still there."""
    view = gunner.campaign
    fresh = (group for group in groups_of(view, gunner.ship) if group.fresh)
    return [g for g in fresh if not g.mission or (g.mission.ship and not view.get(Ship, g.mission.ship).active)]


def _interceptors(gunner: FireSolver, from_task: str) -> tuple[str, ...]:
    """The tags of those that are idle, or fit to be called off this task."""
    view = gunner.campaign
    busy = (g for g in groups_of(view, gunner.ship) if g.endurance > 0 and g.task == from_task)
    return tuple(dict.fromkeys(g.tag for g in (*_idle(gunner), *busy) if not fighter_type_of(view, g).attacks_ships))


def _has_prey(gunner: FireSolver) -> bool:
    return any(group.side != gunner.ship.side for group in craft_in(gunner.campaign, gunner.ship.battle, "fighters"))


def _best_target(gunner: FireSolver, enemies: Sequence[Ship], reach: float) -> Ship | None:
    """Costly, lightly defended and near. A base is a waste of small craft."""

    def appeal(enemy: Ship) -> float:
        defences = len(gunner.campaign.get(FullThrustShip, enemy.id).working("pdaf", "adaf", "pds"))
        return enemy.points / (2 + defences) / (12 + gunner.distance(enemy))

    ships = (enemy for enemy in enemies if not gunner.campaign.get(FullThrustShip, enemy.id).design.base)
    return max((enemy for enemy in ships if gunner.distance(enemy) <= reach), key=appeal, default=None)


class CraftAttack(_Tasking):
    """Missiles in flight follow it too. A ship with no fighters and none in flight launches one without its tag."""

    words = ("attack", "launch")
    types = ("fighter-bay", *WARHEADS)
    fired = True
    target = "enemy"

    def fit(self, job: DeviceContext, group: Craft) -> bool:
        return super().fit(job, group) and fighter_type_of(job.draft, group).attacks_ships

    def chosen(self, job: DeviceContext) -> list[Craft]:
        flying = (m for m in craft_of(job.draft, job.ship, "missile") if m.tag in job.use.tags or not job.use.tags)
        return [*super().chosen(job), *flying]

    def _racked(self, job: DeviceContext) -> list[System]:
        racked = job.vessel.working(*WARHEADS)
        if job.use.tags:
            return [missile for missile in racked if missile.tag in job.use.tags]
        carrier = any(system.fighters for system in job.vessel.design.systems)
        return [] if carrier or self.chosen(job) else racked[:1]

    def able_tags(self, job: DeviceContext) -> set[str]:
        return super().able_tags(job) | {missile.tag for missile in self._racked(job)}

    def check(self, job: DeviceContext) -> None:
        if not job.use.tags and not self.able_tags(job):
            raise Refusal(f"{job.ship.name} has no fighters or missiles that it can send against a ship.")
        super().check(job)
        if self._racked(job):
            job.needs_weapons()

    def work(self, job: DeviceContext, moment: Moment) -> None:
        racked = self._racked(job) if moment == "before-move" else []
        for missile in racked:
            job.draft.update(job.vessel, spent=(*job.vessel.spent, missile.tag))
            launch(job.draft, job.ship, missile.tag, "missile", missile.type)
        if racked:
            job.draft.announce(f"{job.ship.name} launches {listed(m.tag for m in racked)}.", job.ship.ref)
        super().work(job, moment)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        kinds = ((group.tag, fighter_type_of(gunner.campaign, group)) for group in _idle(gunner))
        tags = tuple(tag for tag, fit in kinds if fit.attacks_ships and not fit.multimode)
        if tags and (target := _best_target(gunner, enemies, LAUNCH_WITHIN)):
            yield self.use(ship=target.id, tags=tags)
        here = gunner.position
        ahead = [e for e in enemies if abs(bearing(here.at, here.course, gunner.campaign.get(Position, e.id).at)) < 60]
        if (racked := gunner.vessel.working(*WARHEADS)) and (target := _best_target(gunner, ahead, MISSILE_WITHIN)):
            yield self.use(ship=target.id, tags=tuple(missile.tag for missile in racked))


class Swarm(_Tasking):
    words = ("swarm",)
    target = "enemy"

    def fit(self, job: DeviceContext, group: Craft) -> bool:
        return super().fit(job, group) and fighter_type_of(job.draft, group).multimode

    def check(self, job: DeviceContext) -> None:
        super().check(job)
        vessel = job.draft.get(FullThrustShip, job.target.id)
        if sheltered := [tag for tag in job.use.systems if vessel.system(tag).type in SHELTERED]:
            raise Refusal(f"A swarm cannot reach screens or the FTL drive, so not {sheltered[0]}.")

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        tags = tuple(group.tag for group in _idle(gunner) if fighter_type_of(gunner.campaign, group).multimode)
        target = _best_target(gunner, enemies, LAUNCH_WITHIN)
        return [self.use(ship=target.id, tags=tags)] if tags and target else []


class Escort(_Tasking):
    words = ("escort",)
    target = "friend"

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Interceptors with nothing to hunt guard the costliest friend, once the enemy is near."""
        view, tags = gunner.campaign, _interceptors(gunner, "intercept")
        if not tags or _has_prey(gunner) or all(gunner.distance(enemy) > LAUNCH_WITHIN for enemy in enemies):
            return []
        ships = on_the_table(view, battle_of(view, gunner.ship))
        friends = (s for s in ships if s.side == gunner.ship.side and not view.get(Position, s.id).hidden_by)
        return [self.use(ship=max(friends, key=lambda ship: ship.points, default=gunner.ship).id, tags=tags)]


class Intercept(_Tasking):
    words = ("intercept",)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        tags = _interceptors(gunner, "escort")
        return [self.use(tags=tags)] if tags and _has_prey(gunner) else []


class Return(_Tasking):
    words = ("return", "recall")

    def fit(self, job: DeviceContext, group: Craft) -> bool:
        return True


class Mode(_Tasking):
    """A multimode group changes mode by itself to swarm and to land. This holds it to one, or with `auto` frees it."""

    words = ("mode",)
    takes_text = True

    def fit(self, job: DeviceContext, group: Craft) -> bool:
        return fighter_type_of(job.draft, group).multimode

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return text.upper() if text.upper() in fighter_rules()["modes"] else text

    def _mode(self, job: DeviceContext) -> str:
        return keyword(job.use.text, [*fighter_rules()["modes"], "auto"], "mode")

    def check(self, job: DeviceContext) -> None:
        super().check(job)
        self._mode(job)

    def work(self, job: DeviceContext, moment: Moment) -> None:
        for group in self.chosen(job):
            job.draft.update(group, wanted_mode=None if self._mode(job) == "auto" else self._mode(job))
