"""A Full Thrust ship's status sheet."""

from collections.abc import Iterator

from bot.games.fullthrust.pictures.damage_track import armour_track, hull_track
from bot.games.fullthrust.pictures.system_tiles import tiles
from bot.pictures.bands import Band, caption, figures, gap, heading, page
from bot.pictures.canvas import INK, YELLOW
from rules.fullthrust.defences.stealth import stealth_level
from rules.fullthrust.ship import FullThrustShip


def ship_sheet(title: str, subtitle: str, ft_ship: FullThrustShip) -> bytes:
    """As a PNG."""
    tracks = [*armour_track(ft_ship), *hull_track(ft_ship)]
    return page([*heading(title, subtitle), gap(12), _figures(ft_ship), *tracks, *_systems(ft_ship)])


def _figures(ft_ship: FullThrustShip) -> Band:
    """Each as it stands; one that has fallen also shows what it was as built."""
    built = FullThrustShip(id=ft_ship.id, design=ft_ship.design)
    amounts = {
        "Thrust": (ft_ship.thrust, built.thrust),
        "Turn limit": (ft_ship.turn_limit, built.turn_limit),
        "Screens": (ft_ship.screens, built.screens),
    }
    if stealth_level(built):
        amounts["Stealth"] = stealth_level(ft_ship), stealth_level(built)
    amounts |= (
        {"Power": (ft_ship.power, built.power)}
        if ft_ship.design.power
        else {"Parties" if "Stealth" in amounts else "Damage control": (ft_ship.parties, built.parties)}
    )
    return figures(
        {
            name: (f"{now} of {whole}", YELLOW) if now < whole else (str(now), INK)
            for name, (now, whole) in amounts.items()
        }
    )


def _systems(ft_ship: FullThrustShip) -> Iterator[Band]:
    if systems := ft_ship.design.systems:
        yield caption("Systems", "arcs: bow at the top" * any(system.arcs for system in systems))
        yield from tiles(ft_ship, systems)
    if ft_ship.core:
        yield caption("Generators", "one ends each row") if ft_ship.design.power else caption("Core systems")
        yield from tiles(ft_ship, ft_ship.core)
