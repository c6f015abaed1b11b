"""A FASA ship's sheet: as text, and as what its picture is drawn from."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.games.fasa.events.power import weapons_shown
from bot.games.fasa.reminders import still_to_come
from bot.messages.markdown import headed, lines, paragraphs, plain
from rules.battle.battle import is_refereed
from rules.core.english import count, listed
from rules.core.model import Tagged
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa import arcs, shields
from rules.fasa.crew_efficiency import picks_owed
from rules.fasa.design.design import FasaDesign, Mount
from rules.fasa.order import order_of
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import Phases
from rules.fasa.power import allocation
from rules.fasa.power.readings import Readings
from rules.fasa.power.state import Allocation, Arming, Power
from rules.fasa.ship import Crew, FasaShip, Six


class FasaSheet(Tagged):
    kind: Literal["starship-sheet"] = "starship-sheet"
    title: str
    subtitle: str
    fasa_ship: FasaShip
    in_battle: bool = False
    readings: Readings | None = None


def _weapon(fasa_ship: FasaShip, mount: Mount) -> str:
    facts = {
        f"{plain(mount.name)}, {arcs.shown(mount.arcs)}, chart {mount.chart}": True,
        f"power {'up to ' * mount.takes_any_power}{fasa_ship.most_power(mount)}": True,
        f"damage {mount.damage}": mount.damage,
        f"plasma table {plain(mount.table or '')}": mount.table,
        listed(f"+{3 - n} to range {far}" for n, far in enumerate(mount.bonus) if far): any(mount.bonus),
        "heavy": mount.quadrant,
        f"**{fasa_ship.state_of(mount)}**": fasa_ship.state_of(mount) != "operational",
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _crew(crew: Crew) -> str:
    perks = [f"{perk}{' (lost for this battle)' * (perk in crew.suspended)}" for perk in crew.perks]
    perks += [f"{picks_owed(crew)} to pick"] * bool(picks_owed(crew))
    ratings = f"Crew efficiency {crew.efficiency}%, captain {crew.captain}%, Tactical Officer {crew.tactical}%."
    return ratings + f" Perks: {listed(perks)}." * bool(perks)


def fasa_sheet(fasa_ship: FasaShip) -> str:
    design = fasa_ship.design
    weapons: dict[str, list[str]] = {}
    for mount in design.mounts:
        weapons.setdefault(_weapon(fasa_ship, mount), []).append(mount.tag)
    return paragraphs(
        lines(
            fasa_ship.condition,
            f"Warp {fasa_ship.warp}/{design.warp}, impulse {fasa_ship.impulse}/{design.impulse}",
            f"Movement {'/'.join(map(str, design.movement_ratio))}; shields 1/{design.shield_ratio}, up to "
            f"{design.shield_max} points a side; damage chart {design.damage_chart}"
            + f"; stress charts {design.stress}" * bool(design.stress)
            + f"; the cloak takes {design.cloak}" * bool(design.cloak),
            f"Armour, sides 1 to 6: {' '.join(map(str, fasa_ship.armour))}" if design.armour else None,
            _crew(fasa_ship.crew),
        ),
        headed("Weapons", (f"`{' '.join(tags)}`: {facts}" for facts, tags in weapons.items())),
    )


def ship_effects(view: View, fasa_ship: FasaShip, weapons: bool = True) -> Iterator[str]:
    """`weapons` is False beside the sheet, which has their states."""
    for track in fasa_ship.tracks:
        state = f"{'out' if track.out else 'repaired'}, {count(track.boxes, 'box', 'boxes')} marked"
        yield f"{track.system.replace('shield-', 'shield generator ')} {state}"
    yield from (f"{grid.replace('-', ' ')} out" for grid in fasa_ship.grids_out)
    yield from (f"{tag} {state}" for tag, state in fasa_ship.weapons if weapons)
    if fasa_ship.pods_gone:
        yield "pods jettisoned"
    if fasa_ship.cloaked:
        yield "cloaked"
    if fasa_ship.declared:
        yield f"{listed(fasa_ship.declared)} declared to spread"
    if fasa_ship.lock:
        yield f"sensors on {plain(view.get(Ship, fasa_ship.lock.target).name)}"


def _records(view: View, ship: Ship) -> tuple[FasaShip, Power, Phases] | None:
    """None, unless the ship is fighting and the view is of its own side. So it is with all that follows."""
    power = view.find(Power, ship.id)
    if power is None or not ship.active:
        return None
    if is_refereed(view, ship):
        power = power.replace(plan=TurnForecast(view, ship, order_of(view, ship)).plan)
    return view.get(FasaShip, ship.id), power, view.get(Phases, ship.battle or 0)


def readings_of(view: View, ship: Ship) -> Readings | None:
    if not (records := _records(view, ship)):
        return None
    fasa_ship, power, phases = records
    plan, points, primary = power.spent, power.shields, power.primary
    armed = tuple(charge.next_shot for charge in power.charges)
    if not phases.phase:
        plan = allocation.trimmed(allocation.wanted(view.options, *records), allocation.available(fasa_ship, power))
        armed = (*plan.weapons, *(held.next_shot for held in allocation.kept_charges(view.options, fasa_ship, power)))
        points, primary = shields.raised_by(fasa_ship, plan), plan.primary
    locked = tuple(tag for tag, turn in power.locked if turn == phases.turn)
    return Readings(turn=phases.turn, plan=plan, shields=points, primary=primary, armed=armed, locked=locked)


def _line(design: FasaDesign, moves: Sequence[int], points: Six, primary: int | None, armed: Sequence[Arming]) -> str:
    raised = f"shields `{shields.shown(points)}`" + f", primary {primary}" * bool(primary)
    weapons = weapons_shown(allocation.armed_alike(design, armed)) or "nothing armed"
    return f"move {'/'.join(map(str, moves))} · {raised} · {weapons}"


def at_a_glance(view: View, ship: Ship) -> str:
    """In a phase, the movement points are that phase's. Before them, they are all three phases'."""
    records, now = _records(view, ship), readings_of(view, ship)
    if not (records and now):
        return ""
    fasa_ship, _, phases = records
    moves = fasa_ship.design.movement_by_phase(now.plan.movement * fasa_ship.can_manoeuvre)
    shown = moves[phases.phase - 1 : phases.phase] if phases.phase else moves
    return _line(fasa_ship.design, shown, now.shields, now.primary, now.armed)


def to_remember(view: View, ship: Ship) -> Iterator[str]:
    if records := _records(view, ship):
        yield from still_to_come(view.options, *records)


def _allocation(view: View, fasa_ship: FasaShip, power: Power, phases: Phases) -> tuple[str, Allocation]:
    """The next allocation as it would be carried out, under a label that has its cost."""
    budget, wanted = allocation.available(fasa_ship, power), allocation.wanted(view.options, fasa_ship, power, phases)
    plan = allocation.trimmed(wanted, budget)
    which = f"{'Allocation' if power.plan else 'Usual allocation'} for turn {phases.allocating_for}"
    return f"{which}, {plan.cost} of {budget} power" + f", **cut from {wanted.cost}**" * (plan != wanted), plan


def power_in_brief(view: View, ship: Ship) -> Iterator[str]:
    """For a list of ships."""
    if records := _records(view, ship):
        label, _ = _allocation(view, *records)
        yield f"{'Now' if records[2].phase else label}: {at_a_glance(view, ship)}"
        yield from to_remember(view, ship)


def power_sealed(view: View, ship: Ship) -> Iterator[str]:
    if not (records := _records(view, ship)):
        return
    fasa_ship, power, phases = records
    label, plan = _allocation(view, *records)
    coming = at_a_glance(view, ship)
    if phases.phase:
        yield f"Now, in phase {phases.phase}: {coming}"
        yield f"In turn {phases.turn}, {power.spent.cost} power went to {allocation.shares_shown(power.spent)}."
        moves, points = fasa_ship.design.movement_by_phase(plan.movement), shields.raised_by(fasa_ship, plan)
        coming = _line(fasa_ship.design, moves, points, plan.primary, plan.weapons)
    yield f"{label} ({allocation.shares_shown(plan)}): {coming}"
    yield from to_remember(view, ship)
