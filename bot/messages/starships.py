"""A FASA ship's sheet, as text."""

from collections.abc import Iterator
from itertools import groupby

from bot.messages.fasa import to_remember
from bot.messages.text import headed, lines, paragraphs, plain
from rules.core.ships import Ship
from rules.core.state import View
from rules.core.words import count, listed
from rules.fasa import arcs, plans
from rules.fasa.design import Mount
from rules.fasa.efficiency import picks_owed
from rules.fasa.phases import Phases
from rules.fasa.power import Power
from rules.fasa.starship import Crew, Starship
from rules.fasa.turn import standing_shown


def _weapon(starship: Starship, mount: Mount) -> str:
    facts = {
        f"{plain(mount.name)}, {arcs.shown(mount.arcs)}, chart {mount.chart}": True,
        f"power {'up to ' * mount.takes_any_power}{starship.most_power(mount)}": True,
        f"damage {mount.damage}": mount.damage,
        f"plasma table {plain(mount.table or '')}": mount.table,
        listed(f"+{3 - n} to range {far}" for n, far in enumerate(mount.bonus) if far): any(mount.bonus),
        "heavy": mount.quadrant,
        f"**{starship.state_of(mount)}**": starship.state_of(mount) != "operational",
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _crew(crew: Crew) -> str:
    perks = [f"{perk}{' (lost for this battle)' * (perk in crew.suspended)}" for perk in crew.perks]
    perks += [f"{picks_owed(crew)} to pick"] * bool(picks_owed(crew))
    ratings = f"Crew efficiency {crew.efficiency}%, captain {crew.captain}%, Tactical Officer {crew.tactical}%."
    return ratings + f" Perks: {listed(perks)}." * bool(perks)


def starship_sheet(starship: Starship) -> str:
    design = starship.design
    weapons = groupby(design.mounts, key=lambda mount: _weapon(starship, mount))
    return paragraphs(
        lines(
            f"{starship.condition} (warp {starship.warp}, impulse {starship.impulse})",
            f"Movement {'/'.join(map(str, design.movement_ratio))}; shields 1/{design.shield_ratio}, up to "
            f"{design.shield_max} points a side; damage chart {design.damage_chart}"
            + f"; stress charts {design.stress}" * bool(design.stress)
            + f"; the cloak takes {design.cloak}" * bool(design.cloak),
            f"Armour, sides 1 to 6: {' '.join(map(str, starship.armour))}" if design.armour else None,
            _crew(starship.crew),
        ),
        headed("Weapons", (f"`{' '.join(mount.tag for mount in alike)}`: {facts}" for facts, alike in weapons)),
    )


def starship_effects(view: View, starship: Starship) -> Iterator[str]:
    for track in starship.tracks:
        yield f"{track.system} {'out' if track.out else 'repaired'}, {count(track.boxes, 'box', 'boxes')} marked"
    yield from (f"{grid} out" for grid in starship.grids_out)
    yield from (f"{tag} {state}" for tag, state in starship.weapons)
    if starship.cloaked:
        yield "cloaked"
    if starship.declared:
        yield f"{listed(starship.declared)} declared to spread"
    if starship.lock:
        yield f"sensors on {plain(view.get(Ship, starship.lock.target).name)}"


def power_sealed(view: View, ship: Ship) -> Iterator[str]:
    """Nothing, unless the view is of the ship's own side."""
    power = view.find(Power, ship.id)
    if power is None:
        return
    starship, phases = view.get(Starship, ship.id), view.get(Phases, ship.battle or 0)
    if phases.phase:
        yield standing_shown(starship, power, phases)
    budget = plans.available(starship, power)
    plan = plans.workable(
        view.options, starship, power, power.plan or plans.usual_plan(view.options, starship, budget), phases
    )
    which = f"{'Its' if power.plan else 'The usual'} allocation for turn {phases.allocating_for}"
    yield f"{which}, {plan.cost} of {budget} power. {plans.plan_shown(starship, plan)}"
    yield from to_remember(view, ship)
