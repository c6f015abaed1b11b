"""A Full Thrust ship's status sheet."""

from collections.abc import Iterator

from bot.pictures.canvas import INK, YELLOW
from bot.pictures.page import Band, caption, figures, gap, heading, page
from bot.pictures.tiles import tiles
from bot.pictures.track import armour_track, hull_track
from rules.fullthrust.vessel import Vessel


def ship_sheet(title: str, subtitle: str, vessel: Vessel) -> bytes:
    """As a PNG."""
    tracks = [*armour_track(vessel), *hull_track(vessel)]
    return page([*heading(title, subtitle), gap(12), _figures(vessel), *tracks, *_systems(vessel)])


def _figures(vessel: Vessel) -> Band:
    """Each as it stands; one that has fallen also shows what it was as built."""
    built = Vessel(id=vessel.id, design=vessel.design)
    amounts = {
        "Thrust": (vessel.thrust, built.thrust),
        "Turn limit": (vessel.turn_limit, built.turn_limit),
        "Screens": (vessel.screens, built.screens),
        "Damage control": (vessel.parties, built.parties),
    }
    return figures(
        {
            name: (f"{now} of {whole}", YELLOW) if now < whole else (str(now), INK)
            for name, (now, whole) in amounts.items()
        }
    )


def _systems(vessel: Vessel) -> Iterator[Band]:
    if systems := vessel.design.systems:
        yield caption("Systems", "arcs: bow at the top" * any(system.arcs for system in systems))
        yield from tiles(vessel, systems)
    if vessel.core:
        yield caption("Core systems")
        yield from tiles(vessel, vessel.core)
