"""A Full Thrust ship's status sheet."""

from collections.abc import Iterator

from bot.games.fullthrust.pictures.damage_track import armour_track, hull_track
from bot.games.fullthrust.pictures.system_tiles import tiles
from bot.pictures.bands import Band, caption, figures, gap, heading, page
from bot.pictures.canvas import INK, YELLOW
from rules.fullthrust.ship import FullThrustShip


def ship_sheet(title: str, subtitle: str, vessel: FullThrustShip) -> bytes:
    """As a PNG."""
    tracks = [*armour_track(vessel), *hull_track(vessel)]
    return page([*heading(title, subtitle), gap(12), _figures(vessel), *tracks, *_systems(vessel)])


def _figures(vessel: FullThrustShip) -> Band:
    """Each as it stands; one that has fallen also shows what it was as built."""
    built = FullThrustShip(id=vessel.id, design=vessel.design)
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


def _systems(vessel: FullThrustShip) -> Iterator[Band]:
    if systems := vessel.design.systems:
        yield caption("Systems", "arcs: bow at the top" * any(system.arcs for system in systems))
        yield from tiles(vessel, systems)
    if vessel.core:
        yield caption("Core systems")
        yield from tiles(vessel, vessel.core)
