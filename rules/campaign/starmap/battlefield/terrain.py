"""What lies in a system. It follows from the map alone, so every battle there finds the same."""

from collections.abc import Iterator
from math import cos, sin, tau

from rules.battle.maps.map_view import Body, Point
from rules.campaign.starmap.map import Feature, StarSystem
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.seeded_choices import SeededChoices

_MOONS = ("I", "II")
_ASTEROIDS = 3
_PLACES = 8
"""Round the centre, each with room for one body."""


def towards(course: float, distance: float) -> Point:
    """From the centre, by the clock."""
    return round(distance * sin(tau * course / 12), 6), round(distance * cos(tau * course / 12), 6)


def features_of(system: StarSystem) -> tuple[Feature, ...]:
    """Those that the map gives it, or else those that follow from its name."""
    if system.terrain is not None:
        return system.terrain
    rule = season_rules().terrain
    usual = rule.with_a_planet if system.planet else rule.without_a_planet
    return SeededChoices(system.name).pick(usual)


def planet_of(system: StarSystem) -> Body | None:
    diameter = season_rules().planet.diameter
    return Body(name=system.name, at=(0, 0), diameter=diameter, sort="planet") if system.planet else None


def bodies_of(system: StarSystem) -> Iterator[Body]:
    """The planet is at the centre, and the rest lie in a ring outside its orbit."""
    rule, lots, features = season_rules().terrain, SeededChoices(f"{system.name}:places"), features_of(system)
    places = lots.shuffled([towards(12 * n / _PLACES, rule.ring) for n in range(_PLACES)])
    if planet := planet_of(system):
        yield planet
    if "moons" in features:
        for numeral in _MOONS[: lots.pick((1, 2))]:
            yield Body(name=f"{system.name} {numeral}", at=places.pop(), diameter=rule.moon)
    if "asteroids" in features:
        for n in range(1, _ASTEROIDS + 1):
            yield Body(name=f"{system.name} {n}", at=places.pop(), diameter=rule.asteroid)
    if "dust" in features:
        yield Body(name=f"{system.name} dust", at=places.pop(), diameter=rule.cloud, sort="dust")
    if "meteors" in features:
        yield Body(name=f"{system.name} meteors", at=places.pop(), diameter=rule.cloud, sort="swarm")
