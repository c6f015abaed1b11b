"""A new map, fair because every side's sector is the same one, turned about the centre."""

from math import cos, sin, tau

from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.map_file import StarMapFile, WrittenSystem
from rules.campaign.starmap.setup.seeded_choices import SeededChoices
from rules.core import data

RADIUS = 100
_PLACES = {"home": (1.0, 0.0), "left": (0.8, -0.27), "right": (0.8, 0.27), "gate": (0.45, 0.0), "march": (0.56, 0.5)}
"""How far out each system of a sector lies, and how far round, in sectors. The march borders the next sector."""
_LANES = (("home", "left"), ("home", "right"), ("right", "march"), ("march", "next left"), ("gate", "centre"))
_WAYS_TO_THE_GATE = ((("home", "gate"),), (("left", "gate"), ("right", "gate")), (("home", "gate"), ("left", "gate")))
_WAYS_TO_THE_MARCH = ((), (("march", "centre"),), (("gate", "march"), ("march", "next gate")))
_WOBBLES = (-0.03, -0.015, 0, 0.015, 0.03)


def generate(sides: int, seed: int) -> StarMapFile:
    lots, rule = SeededChoices(seed), season_rules().sector
    unused = lots.shuffled(data.table("star-names")["systems"])
    centre, names = unused.pop(), [{place: unused.pop() for place in _PLACES} for _ in range(sides)]
    values = dict(zip(_PLACES, (rule.home_value, *lots.shuffled(rule.values)), strict=True))
    yards = ("home", lots.pick(("gate", "march", "centre")))
    lanes = (*_LANES, *lots.pick(_WAYS_TO_THE_GATE), *lots.pick(_WAYS_TO_THE_MARCH))
    places = {place: (out + lots.pick(_WOBBLES), on + lots.pick(_WOBBLES)) for place, (out, on) in _PLACES.items()}
    systems = [WrittenSystem(name=centre, x=0, y=0, value=rule.centre_value, yard="centre" in yards)]
    for n, sector in enumerate(names):
        ends = {"centre": centre, **sector, **{f"next {place}": name for place, name in names[(n + 1) % sides].items()}}
        for place, (out, on) in places.items():
            angle = tau * ((n + on) / sides + 1 / 2)
            systems.append(
                WrittenSystem(
                    name=sector[place],
                    x=round(RADIUS * out * cos(angle), 1),
                    y=round(RADIUS * out * sin(angle), 1),
                    lanes=tuple(ends[end] for start, end in lanes if start == place),
                    value=values[place],
                    yard=place in yards,
                    home=place == "home",
                )
            )
    return StarMapFile(system=tuple(systems))
