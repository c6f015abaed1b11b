"""Orders for fighters and missiles. Each holds until it is changed."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.battle import Battle, battle_of
from rules.battle.maps.map_view import Point
from rules.battle.teams import is_enemy
from rules.core.english import listed
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import Craft, CraftMission, craft_in, craft_of, launch
from rules.fullthrust.craft.events import CraftLaunched
from rules.fullthrust.craft.fighter_attacks import SHELTERED
from rules.fullthrust.craft.fighter_bays import groups_of
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of, fighter_types
from rules.fullthrust.craft.missiles import WARHEADS
from rules.fullthrust.design.systems import System, with_variants
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.positions import Position, on_the_table

LAUNCH_WITHIN = 48
MISSILE_WITHIN = 30
"""How near the computer lets an enemy come before it sends fighters, and missiles."""
BAYS = tuple(dict.fromkeys(("fighter-bay", *sorted(with_variants(("fighter-bay",))))))
_MISSIONS = {"attack", "swarm", "escort", "screen", "intercept", "return"}


class GroupOrder(Device):
    """An order to some of a ship's fighter groups."""

    types: tuple[str, ...] = BAYS
    # Given before fire too, so that a group already in range turns on its new target at once.
    moments: tuple[Moment, ...] = ("prepare", "before-move")

    def displaces(self, use: DeviceOrder, earlier: DeviceOrder) -> bool:
        """A group has one mission."""
        rival = use.tags == earlier.tags and {use.word, earlier.word} <= _MISSIONS
        return rival or super().displaces(use, earlier)

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return group.fresh

    def chosen(self, context: DeviceContext) -> list[Craft]:
        """Those named, or else every group that is fit for it."""
        groups = groups_of(context.draft, context.ship)
        return [g for g in groups if (g.tag in context.use.tags or not context.use.tags) and self.fit(context, g)]

    def check(self, context: DeviceContext) -> None:
        tags = self.able_tags(context)
        if unable := sorted(set(context.use.tags) - tags):
            raise Refusal(
                f"{listed(unable)} of {context.ship.name} is lost, spent or of the wrong type for that order."
            )
        if not tags:
            raise Refusal(f"{context.ship.name} has no fighters that can `{context.use.word}`.")

    def able_tags(self, context: DeviceContext) -> set[str]:
        return {craft.tag for craft in self.chosen(context)}


class _MissionOrder(GroupOrder):
    def work(self, context: DeviceContext, moment: Moment) -> None:
        mission = CraftMission.model_validate(
            {"task": context.use.word, "ship": context.use.ship, "systems": context.use.systems}
        )
        for craft in self.chosen(context):
            placement = craft.placement if any(use.word == "place" for use in context.order.uses) else None
            context.draft.update(craft, mission=mission, placement=placement)


def _idle(solver: FireSolver) -> list[Craft]:
    """Fresh groups that are not yet busy with a ship that is still there."""
    view = solver.campaign
    fresh = (group for group in groups_of(view, solver.ship) if group.fresh)
    unneeded = ("wait",) if _strikes_near(solver) else ("wait", "screen")
    return [
        group
        for group in fresh
        if not group.mission
        or (group.task in unneeded and fighter_type_of(view, group).attacks_ships)
        or (group.mission.ship and not view.get(Ship, group.mission.ship).active)
    ]


def _strikes(view: Campaign, battle: int, side: int) -> list[Point]:
    """Where the enemy's groups are that are armed against ships: those that are out, and any seen in a bay."""
    out = (group for group in craft_in(view, battle, "fighters") if is_enemy(view, group, side) and group.fresh)
    groups = [(group.at, fighter_type_of(view, group)) for group in out]
    for enemy in (ship for ship in on_the_table(view, view.get(Battle, battle)) if is_enemy(view, ship, side)):
        ft_ship, at = view.get(FullThrustShip, enemy.id), view.get(Position, enemy.id).at
        bays = (bay for bay in ft_ship.working(*BAYS) if bay.tag not in (*ft_ship.launched, *ft_ship.groups_lost))
        groups += [(at, fighter_types(bay.fighters, ft_ship.design.edition)) for bay in bays if bay.fighters]
    return [at for at, fit in groups if fit.poor_dogfighter]


def _strikes_near(solver: FireSolver) -> int:
    places = solver.campaign.cached(_strikes, solver.ship.battle or 0, solver.ship.side)
    return sum(dist(at, solver.position.at) <= LAUNCH_WITHIN for at in places)


def _screen_wanted(solver: FireSolver) -> tuple[str, ...]:
    """Idle groups that can dogfight stay home, one for each such strike, to half of the ship's groups."""
    view, groups = solver.campaign, groups_of(solver.campaign, solver.ship)
    if not (idle := _idle(solver)):
        return ()
    wanted = min(_strikes_near(solver), (len(groups) + 1) // 2) - sum(group.task == "screen" for group in groups)
    kinds = sorted(((g.tag, fighter_type_of(view, g)) for g in idle), key=lambda each: each[1].attacks_ships)
    able = [tag for tag, fit in kinds if not (fit.poor_dogfighter or fit.multimode)]
    return tuple(able[: max(0, wanted)])


def _screens_on(solver: FireSolver, enemy: Ship) -> int:
    """Its side's groups that are beside it. Their orders are secret, so they may be a screen."""
    view, at = solver.campaign, solver.campaign.get(Position, enemy.id).at
    groups = view.cached(craft_in, solver.ship.battle, "fighters")
    return sum(group.side == enemy.side and dist(group.at, at) <= fighter_rules()["beside"] for group in groups)


def _interceptors(solver: FireSolver, from_task: str) -> tuple[str, ...]:
    """The tags of those that are idle, or fit to be called off this task."""
    view = solver.campaign
    busy = (g for g in groups_of(view, solver.ship) if g.endurance > 0 and g.task == from_task)
    return tuple(dict.fromkeys(g.tag for g in (*_idle(solver), *busy) if not fighter_type_of(view, g).attacks_ships))


def _enemy_fighters_out(solver: FireSolver) -> bool:
    groups = craft_in(solver.campaign, solver.ship.battle, "fighters")
    return any(is_enemy(solver.campaign, solver.ship, group.side) for group in groups)


def _best_target(solver: FireSolver, enemies: Sequence[Ship], reach: float) -> Ship | None:
    """Costly, lightly defended, unscreened and near. A base is a waste of small craft."""

    def appeal(enemy: Ship) -> float:
        defences = len(solver.campaign.get(FullThrustShip, enemy.id).working("pdaf", "adaf", "pds", "spicule"))
        return enemy.points / (2 + defences + 4 * _screens_on(solver, enemy)) / (12 + solver.distance(enemy))

    ships = (enemy for enemy in enemies if not solver.campaign.get(FullThrustShip, enemy.id).design.base)
    return max((enemy for enemy in ships if solver.distance(enemy) <= reach), key=appeal, default=None)


class CraftAttack(_MissionOrder):
    """Missiles in flight follow it too. A ship with no fighters and none in flight launches one without its tag."""

    words = ("attack", "launch")
    effect = "with fighters or missiles"
    types = (*BAYS, *WARHEADS)
    fired = True
    target = "enemy"

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return super().fit(context, group) and fighter_type_of(context.draft, group).attacks_ships

    def chosen(self, context: DeviceContext) -> list[Craft]:
        flying = (
            m
            for m in craft_of(context.draft, context.ship, "missile")
            if m.tag in context.use.tags or not context.use.tags
        )
        return [*super().chosen(context), *flying]

    def aims_with(self, view: View, ship: Ship) -> bool:
        groups = groups_of(view, ship)
        needles = any(g.pilots == "ace" or fighter_type_of(view, g).weapon.startswith("needle") for g in groups)
        return needles or any(s.type == "needle-missile" for s in view.get(FullThrustShip, ship.id).design.systems)

    def _racked(self, context: DeviceContext) -> list[System]:
        racked = context.ft_ship.working(*WARHEADS)
        if context.use.tags:
            return [missile for missile in racked if missile.tag in context.use.tags]
        carrier = any(system.fighters for system in context.ft_ship.design.systems)
        return [] if carrier or self.chosen(context) else racked[:1]

    def able_tags(self, context: DeviceContext) -> set[str]:
        return super().able_tags(context) | {missile.tag for missile in self._racked(context)}

    def check(self, context: DeviceContext) -> None:
        if not context.use.tags and not self.able_tags(context):
            raise Refusal(f"{context.ship.name} has no fighters or missiles that it can send against a ship.")
        super().check(context)
        if self._racked(context):
            context.needs_weapons()

    def work(self, context: DeviceContext, moment: Moment) -> None:
        racked = self._racked(context) if moment == "before-move" else []
        for missile in racked:
            context.draft.update(context.ft_ship, spent=(*context.ft_ship.spent, missile.tag))
            launch(context.draft, context.ship, missile.tag, "missile", missile.type)
        if racked:
            context.draft.emit(CraftLaunched(ship=context.ship.ref, what="missiles", tags=tuple(m.tag for m in racked)))
        super().work(context, moment)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        kinds = ((group.tag, fighter_type_of(solver.campaign, group)) for group in _idle(solver))
        kept = _screen_wanted(solver)
        tags = tuple(tag for tag, fit in kinds if fit.attacks_ships and not fit.multimode and tag not in kept)
        if tags and (target := _best_target(solver, enemies, LAUNCH_WITHIN)):
            yield self.use(ship=target.id, tags=tags)
        here = solver.position
        ahead = [e for e in enemies if abs(bearing(here.at, here.facing, solver.campaign.get(Position, e.id).at)) < 60]
        if (racked := solver.ft_ship.working(*WARHEADS)) and (target := _best_target(solver, ahead, MISSILE_WITHIN)):
            yield self.use(ship=target.id, tags=tuple(missile.tag for missile in racked))


class Swarm(_MissionOrder):
    words = ("swarm",)
    effect = "fighters strike at its systems"
    target = "enemy"

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return super().fit(context, group) and fighter_type_of(context.draft, group).multimode

    def aims_with(self, view: View, ship: Ship) -> bool:
        return True

    def check(self, context: DeviceContext) -> None:
        super().check(context)
        ft_ship = context.draft.get(FullThrustShip, context.target.id)
        if sheltered := [tag for tag in context.use.systems if ft_ship.system(tag).type in SHELTERED]:
            raise Refusal(f"A swarm cannot reach screens or the FTL drive, so not {sheltered[0]}.")

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        tags = tuple(group.tag for group in _idle(solver) if fighter_type_of(solver.campaign, group).multimode)
        target = _best_target(solver, enemies, LAUNCH_WITHIN)
        return [self.use(ship=target.id, tags=tags)] if tags and target else []


class Escort(_MissionOrder):
    words = ("escort",)
    effect = "fighters guard a ship, and go out to meet others"
    target = "friend"


class ScreenAShip(_MissionOrder):
    words = ("screen",)
    effect = "fighters stay beside a ship, and stop attackers"
    target = "friend"

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Interceptors with nothing to hunt screen the costliest friend, once the enemy is near."""
        view, tags = solver.campaign, _interceptors(solver, "intercept")
        if kept := _screen_wanted(solver):
            return [self.use(ship=solver.ship.id, tags=kept)]
        if not tags or _enemy_fighters_out(solver) or all(solver.distance(enemy) > LAUNCH_WITHIN for enemy in enemies):
            return []
        ships = on_the_table(view, battle_of(view, solver.ship))
        friends = (s for s in ships if s.side == solver.ship.side and not view.get(Position, s.id).hidden_by)
        return [self.use(ship=max(friends, key=lambda ship: ship.points, default=solver.ship).id, tags=tags)]


class Intercept(_MissionOrder):
    words = ("intercept",)
    effect = "fighters hunt enemy fighters"

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Interceptors that no screen needs go hunting, which also meets an enemy's screen for the others."""
        free = (*_interceptors(solver, "escort"), *(() if _strikes_near(solver) else _interceptors(solver, "screen")))
        tags = tuple(tag for tag in dict.fromkeys(free) if tag not in _screen_wanted(solver))
        return [self.use(tags=tags)] if tags and _enemy_fighters_out(solver) else []


class Return(_MissionOrder):
    words = ("return", "recall")
    label = "Recall fighters"
    effect = "they fly home to rearm"

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return True


class Mode(GroupOrder):
    """A multimode group changes mode by itself to swarm and to land. This holds it to one, or with `auto` frees it."""

    words = ("mode",)
    label = "Fighter mode"
    effect = "for multimode groups"
    takes_text = True

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return fighter_type_of(context.draft, group).multimode

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return text.upper() if text.upper() in fighter_rules()["modes"] else text

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        held = [Setting(mode, f"Hold mode {mode}") for mode in fighter_rules()["modes"]]
        return [*held, Setting("auto", "Change mode freely")]

    def _mode(self, context: DeviceContext) -> str:
        return keyword(context.use.text, [*fighter_rules()["modes"], "auto"], "mode")

    def check(self, context: DeviceContext) -> None:
        super().check(context)
        self._mode(context)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for group in self.chosen(context):
            context.draft.update(group, wanted_mode=None if self._mode(context) == "auto" else self._mode(context))
