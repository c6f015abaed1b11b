"""From the allocation that a ship has standing to the one that it can carry out."""

from collections.abc import Iterator
from itertools import groupby

from rules.core.options import Options
from rules.core.words import listed
from rules.fasa import shields
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.design import Mount
from rules.fasa.modules import has_kinshaya_shields, rule_for
from rules.fasa.phases import ALLOCATION, Phases
from rules.fasa.power import Arming, Mode, Plan, Power
from rules.fasa.starship import Starship, six, with_side

_MODES: dict[str | None, tuple[Mode, ...]] = {
    "plasma_disruptor": ("normal", "spread"),
    "disruptor_missile": ("normal", "spread"),
    "pulse_torpedo": ("normal", "spread"),
    "plasma_missile": ("spread",),
    "spiral_wave": ("normal", "double"),
    "pulse_disruptor": ("normal", "double"),
}
_ARCS: tuple[Mode, ...] = ("f", "p", "s", "a")


def modes_of(options: Options, mount: Mount) -> tuple[Mode, ...]:
    """The usual one first."""
    if (rule := rule_for(options, mount)) == "heavy_phaser":
        return tuple(arc for arc in _ARCS if arc in mount.arcs)
    return _MODES.get(rule, ("normal",))


def available(starship: Starship, power: Power) -> int:
    return max(0, starship.warp - power.warp_drained) + max(0, starship.impulse - power.impulse_drained)


def why_not_armed(options: Options, starship: Starship, mount: Mount) -> str | None:
    """As far as anyone can see."""
    if not starship.works(mount):
        return f"{mount.tag} is {starship.state_of(mount)}"
    if "weapon-grid" in starship.grids_out:
        return "the weapon grid is out"
    if mount.module == "edt" and not rule_for(options, mount):
        return "an EDT does nothing while the option `kinshaya` is off"
    return None


def usual_plan(options: Options, starship: Starship, budget: int) -> Plan:
    """For a ship that was never given one: up to a third each to shields and movement, and the rest to weapons."""
    design = starship.design
    if has_kinshaya_shields(options, design):
        each = min(design.most_shield_power, budget // 9)
        plan = Plan(shields=shields.trio(2, each, each), primary=2 if each else None)
    else:
        plan = Plan(shields=six(min(design.most_shield_power, budget // 18)))
    plan = plan.but(movement=budget // 3 // design.movement_ratio[0] * design.movement_ratio[0])
    for mount in (mount for mount in design.mounts if not why_not_armed(options, starship, mount)):
        left = budget - plan.cost
        if 0 < (power := min(starship.most_power(mount), left) if mount.takes_any_power else mount.power) <= left:
            arming = Arming(tag=mount.tag, power=power, mode=modes_of(options, mount)[0])
            plan = plan.but(weapons=(*plan.weapons, arming))
    return plan


def workable(options: Options, starship: Starship, power: Power, plan: Plan, phases: Phases) -> Plan:
    """Without what is out of action, locked or still holding a charge, none of which costs anything."""
    weapons = []
    for arming in plan.weapons:
        mount = starship.design.mount(arming.tag)
        held = phases.phase == ALLOCATION and power.charge(arming.tag)
        if not (held or (arming.tag, phases.allocating_for) in power.locked or why_not_armed(options, starship, mount)):
            modes = modes_of(options, mount)
            mode = arming.mode if arming.mode in modes else modes[0]
            weapons.append(arming.but(power=min(arming.power, starship.most_power(mount)), mode=mode))
    plan = plan.but(weapons=tuple(weapons), movement=plan.movement * ("manoeuvre-grid" not in starship.grids_out))
    if not has_kinshaya_shields(options, starship.design):
        plan = plan.but(primary=None)
    if plan.primary:
        return plan if starship.can_raise(plan.primary) else plan.but(shields=six(0), primary=None)
    return plan.but(shields=tuple(plan.shields[side - 1] * starship.can_raise(side) for side in SIDES))


def trimmed(plan: Plan, budget: int) -> Plan:
    """Movement gives way first, then the last weapons on the sheet, then the cloak, then the strongest shields."""
    plan = plan.but(movement=max(0, plan.movement - max(0, plan.cost - budget)))
    while plan.cost > budget and plan.weapons:
        plan = plan.but(weapons=plan.weapons[:-1])
    if plan.cost > budget:
        plan = plan.but(cloak=0)
    while plan.cost > budget:
        side = max(SIDES, key=lambda side: (plan.shields[side - 1], -side))
        pair = flanks(plan.primary) if plan.primary and side != plan.primary else (side,)
        for each in pair:
            plan = plan.but(shields=with_side(plan.shields, each, plan.shields[each - 1] - 1))
    return plan


def shares_shown(plan: Plan) -> str:
    return listed(f"{name} {power}" for name, power in plan.shares.items() if power) or "nothing"


def setting_shown(arming: Arming) -> str:
    mode = {"normal": "", "spread": ", spread", "double": ", double charged"}.get(arming.mode, f", arc {arming.mode}")
    return f"at {arming.power}{mode}"


def weapons_shown(weapons: tuple[Arming, ...]) -> Iterator[str]:
    for setting, alike in groupby(weapons, key=setting_shown):
        yield f"{' '.join(arming.tag for arming in alike)} {setting}"


def plan_shown(starship: Starship, plan: Plan) -> str:
    moves = "/".join(map(str, starship.design.movement_by_phase(plan.movement)))
    primary = f", primary {plan.primary}" if plan.primary else ""
    return (
        f"Movement points by phase: {moves}. Shield points, sides 1 to 6: "
        f"{shields.shown(shields.raised_by(starship, plan))}{primary}. "
        f"Arming: {'; '.join(weapons_shown(plan.weapons)) or 'nothing'}.{' Cloaked.' * bool(plan.cloak)}"
    )
