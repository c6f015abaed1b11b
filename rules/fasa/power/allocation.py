"""From the allocation that a ship has standing to the one that it can carry out."""

from collections.abc import Iterable

from rules.core.english import listed
from rules.core.options import Options
from rules.fasa import shields
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.design.design import FasaDesign, Mount
from rules.fasa.house_rules import has_kinshaya_shields, rule_for
from rules.fasa.phases import ALLOCATION, Phases
from rules.fasa.power.charges import is_held
from rules.fasa.power.events import ArmedWeapons, IdleCause
from rules.fasa.power.state import Allocation, Arming, Charge, Mode, Power, PowerOrder
from rules.fasa.ship import FasaShip, Six, by_side, six, with_side

_MODES: dict[str | None, tuple[Mode, ...]] = {
    "plasma_disruptor": ("normal", "spread"),
    "disruptor_missile": ("normal", "spread"),
    "pulse_torpedo": ("normal", "spread"),
    "plasma_missile": ("spread",),
    "spiral_wave": ("normal", "double"),
    "pulse_disruptor": ("normal", "double"),
}
_ARCS: tuple[Mode, ...] = ("f", "p", "s", "a")
_FRONT_TO_REAR = (2, 1, 3, 6, 4, 5)
IDLE_CAUSES: dict[IdleCause, str] = {
    "locked": "locked after a double charge",
    "damaged": "damaged",
    "inoperable": "inoperable",
    "grid-out": "the weapon grid is out",
    "rule-off": "an EDT does nothing while the option `kinshaya` is off",
    "charged": "still charged",
}
"""In the words of a refusal."""


def modes_of(options: Options, mount: Mount) -> tuple[Mode, ...]:
    """The usual one first."""
    if (rule := rule_for(options, mount)) == "heavy_phaser":
        return tuple(arc for arc in _ARCS if arc in mount.arcs)
    return _MODES.get(rule, ("normal",))


def least_power(options: Options, fasa_ship: FasaShip, mount: Mount) -> int:
    """An EPB's power sets only its range, so without that rule it takes all three points."""
    any_power = mount.takes_any_power and (mount.module != "epb" or rule_for(options, mount))
    return 1 if any_power else fasa_ship.most_power(mount)


def available(fasa_ship: FasaShip, power: Power) -> int:
    engines = max(0, fasa_ship.warp - power.warp_drained) + max(0, fasa_ship.impulse - power.impulse_drained)
    return engines + fasa_ship.tuned_power


def why_not_armed(options: Options, fasa_ship: FasaShip, mount: Mount) -> IdleCause | None:
    """As far as anyone can see."""
    if not fasa_ship.works(mount):
        return "damaged" if fasa_ship.state_of(mount) == "damaged" else "inoperable"
    if "weapon-grid" in fasa_ship.grids_out:
        return "grid-out"
    if mount.module == "edt" and not rule_for(options, mount):
        return "rule-off"
    return None


def usual_plan(options: Options, fasa_ship: FasaShip, budget: int) -> Allocation:
    """For a ship that was never given one: up to a third each to shields and movement, and the rest to weapons,
    starting with those that bear forward. EDTs come last: one costs more than a bank of EPBs, and does no damage."""
    design, step = fasa_ship.design, fasa_ship.design.movement_ratio[0]
    plan = usual_shields(options, fasa_ship, budget // 3).replace(movement=budget // 3 // step * step)
    left, armed = budget - plan.cost, {}
    for mount in sorted(design.mounts, key=lambda mount: (mount.module == "edt", "f" not in mount.arcs)):
        power = min(fasa_ship.most_power(mount), left)
        if power >= least_power(options, fasa_ship, mount) and not why_not_armed(options, fasa_ship, mount):
            armed[mount.tag] = Arming(tag=mount.tag, power=power, mode=modes_of(options, mount)[0])
            left -= power
    return plan.replace(weapons=tuple(armed[mount.tag] for mount in design.mounts if mount.tag in armed))


def usual_shields(options: Options, fasa_ship: FasaShip, budget: int) -> Allocation:
    most = fasa_ship.design.most_shield_power
    if not has_kinshaya_shields(options, fasa_ship.design):
        return Allocation(shields=working(fasa_ship, six(min(most, budget // 6))))
    each, primary = min(most, budget // 3), next(filter(fasa_ship.can_raise, _FRONT_TO_REAR), None)
    return (
        Allocation(shields=shields.primary_and_flanks(primary, each, each), primary=primary)
        if primary and each
        else Allocation()
    )


def _will_be_held(options: Options, mount: Mount, power: Power, phases: Phases) -> bool:
    """In mid-turn a missile may yet be fired, but a fresh double charge of a spiral wave will be held or lock it."""
    if (charge := power.charge(mount.tag)) is None or phases.phase == ALLOCATION:
        return charge is not None
    return rule_for(options, mount) == "spiral_wave" and is_held(options, mount, charge, phases.turn)


def why_idle(options: Options, fasa_ship: FasaShip, power: Power, phases: Phases, mount: Mount) -> IdleCause | None:
    """Why a weapon will take no power from the next allocation, as its own side knows."""
    if (mount.tag, phases.allocating_for) in power.locked:
        return "locked"
    if hindrance := why_not_armed(options, fasa_ship, mount):
        return hindrance
    return "charged" if _will_be_held(options, mount, power, phases) else None


def wanted(options: Options, fasa_ship: FasaShip, power: Power, phases: Phases) -> Allocation:
    """The next allocation, before any shortage of power."""
    plan = power.plan or usual_plan(options, fasa_ship, available(fasa_ship, power))
    return workable(options, fasa_ship, power, plan, phases)


def kept_charges(options: Options, fasa_ship: FasaShip, power: Power) -> tuple[Charge, ...]:
    """As the next turn will find them: a disruptor missile that was kept armed takes the allocation's setting."""
    missiles = {mount.tag for mount in fasa_ship.design.mounts if rule_for(options, mount) == "disruptor_missile"}
    settings = {each.tag: each.mode for each in (power.plan or Allocation()).weapons if each.tag in missiles}
    return tuple(held.replace(mode=settings.get(held.tag, held.mode)) for held in power.charges)


def workable(options: Options, fasa_ship: FasaShip, power: Power, plan: Allocation, phases: Phases) -> Allocation:
    """Without what is out of action, locked or still holding a charge, none of which costs anything."""
    weapons = []
    for arming in plan.weapons:
        mount = fasa_ship.design.mount(arming.tag)
        if not why_idle(options, fasa_ship, power, phases, mount):
            modes = modes_of(options, mount)
            mode = arming.mode if arming.mode in modes else modes[0]
            weapons.append(arming.replace(power=min(arming.power, fasa_ship.most_power(mount)), mode=mode))
    plan = plan.replace(weapons=tuple(weapons), movement=plan.movement * fasa_ship.can_manoeuvre)
    if not has_kinshaya_shields(options, fasa_ship.design):
        plan = plan.replace(primary=None)
    elif plan.primary is None:  # any shields were allocated while the rule was off
        three = usual_shields(options, fasa_ship, sum(plan.shields))
        plan = plan.replace(shields=three.shields, primary=three.primary)
    if plan.primary:
        return _around_dead_generators(fasa_ship, plan, plan.primary)
    return plan.replace(shields=working(fasa_ship, plan.shields))


def _around_dead_generators(fasa_ship: FasaShip, plan: Allocation, was: int) -> Allocation:
    """A globe's primary moves to the nearest side that works, and stands alone just as long as a flank is out."""
    nearest = sorted(_FRONT_TO_REAR, key=lambda side: min((side - was) % 6, (was - side) % 6))
    primary = next(filter(fasa_ship.can_raise, nearest), None)
    flank, middle = plan.shields[flanks(was)[0] - 1], plan.shields[was - 1]
    if primary and not all(map(fasa_ship.can_raise, flanks(primary))):
        flank, middle = 0, min(fasa_ship.design.most_shield_power, middle + 2 * flank)
    elif not flank:
        flank, middle = 1, middle - 2
    if primary is None or middle < 0:
        return plan.replace(shields=six(0), primary=None)
    return plan.replace(shields=shields.primary_and_flanks(primary, flank, middle), primary=primary)


def working(fasa_ship: FasaShip, power: Six) -> Six:
    """With nothing on a side that cannot be raised."""
    return by_side(power[side - 1] * fasa_ship.can_raise(side) for side in SIDES)


def trimmed(plan: Allocation, budget: int) -> Allocation:
    """Movement gives way first, then the last weapons on the sheet, then the cloak, then the strongest shields.
    A globe's flanks keep their last point until its primary has none. Movement gets back whatever is over."""
    movement, plan = plan.movement, plan.replace(movement=0)
    while plan.cost > budget and plan.weapons:
        plan = plan.replace(weapons=plan.weapons[:-1])
    if plan.cost > budget:
        plan = plan.replace(cloak=0)
    while plan.cost > budget:
        side = max(SIDES, key=lambda side: (plan.shields[side - 1], side == plan.primary, -side))
        pair = flanks(plan.primary) if plan.primary and side != plan.primary else (side,)
        for each in pair:
            plan = plan.replace(shields=with_side(plan.shields, each, plan.shields[each - 1] - 1))
    return plan.replace(movement=min(movement, budget - plan.cost), primary=plan.primary if any(plan.shields) else None)


def carried_out(options: Options, fasa_ship: FasaShip, power: Power, phases: Phases) -> Power:
    """As phase 1 finds it: shields raised, and weapons charged in the order of the sheet."""
    design, spent = fasa_ship.design, trimmed(wanted(options, fasa_ship, power, phases), available(fasa_ship, power))
    fresh = {a.tag: Charge(tag=a.tag, power=a.power, mode=a.mode, left=a.cost, turn=phases.turn) for a in spent.weapons}
    charges = fresh | {held.tag: held for held in kept_charges(options, fasa_ship, power)}
    armed = [(mount, charges[mount.tag]) for mount in design.mounts if mount.tag in charges]
    locked = (
        (c.tag, phases.turn + 1) for m, c in armed if (c.mode, rule_for(options, m)) == ("double", "pulse_disruptor")
    )
    raised = shields.raised_by(fasa_ship, spent)
    return power.replace(
        spent=spent,
        shields=raised,
        raised=raised,
        primary=spent.primary,
        charges=tuple(charge for _, charge in armed),
        locked=(*power.locked, *locked),
        warp_drained=0,
        impulse_drained=0,
    )


def spreads_declared(options: Options, fasa_ship: FasaShip, power: Power) -> tuple[str, ...]:
    """The plasma disruptors that are set to spread, which everyone is told."""
    spreading = (charge.tag for charge in power.charges if charge.mode == "spread")
    return tuple(tag for tag in spreading if rule_for(options, fasa_ship.design.mount(tag)) == "plasma_disruptor")


def still_possible(options: Options, fasa_ship: FasaShip, order: PowerOrder) -> PowerOrder:
    """A standing order less what is out of action, so that one share of it can be changed."""
    plan = workable(options, fasa_ship, Power(id=0, side=0), order.figures(0), Phases(id=0))
    given = {
        share: getattr(plan, share) for share in ("movement", "shields", "weapons") if getattr(order, share) is not None
    }
    return order.replace(primary=plan.primary, **given)


def shares_shown(plan: Allocation) -> str:
    return listed(f"{name} {power}" for name, power in plan.shares.items() if power) or "nothing"


def armed_alike(design: FasaDesign, armed: Iterable[Arming]) -> tuple[ArmedWeapons, ...]:
    """A bank that is armed all alike goes by its own tag."""
    by_setting = design.tags_by({arming.tag: (arming.power, arming.mode) for arming in armed})
    return tuple(ArmedWeapons(tags=tuple(tags), power=power, mode=mode) for (power, mode), tags in by_setting.items())
