"""A plot: a ship's steps for the turn, a letter each, and how they fall into phases."""

from collections.abc import Sequence
from itertools import groupby

from rules.battle.maps.hexes import ahead, turned
from rules.fasa.movement.geometry import Pose

FORWARD, ASTERN, PORT, STARBOARD, WAIT = PAID = "FBPSW"
"""Each costs a movement point."""
HARD_PORT, HARD_STARBOARD = EMERGENCY = "<>"
"""An emergency heading change, which costs none."""
AHEAD = "*"
"""Forward with every point that is left."""
NEXT_PHASE = "/"
STEPS = PAID + EMERGENCY + AHEAD + NEXT_PHASE
MOST_STEPS = 999
_TURNS = {PORT: -1, HARD_PORT: -1, STARBOARD: 1, HARD_STARBOARD: 1}
_WORDS = {HARD_PORT: "EP", HARD_STARBOARD: "ES", AHEAD: "ahead"}


def _leg(steps: str, points: int) -> tuple[str, str]:
    """What one phase flies of these steps, and what is left. It goes astern once, and has one emergency change."""
    flown = ""
    for n, step in enumerate(steps):
        if step == AHEAD:
            return flown + FORWARD * points, steps[n:]
        spent = any(each in flown for each in EMERGENCY) if step in EMERGENCY else not points
        if spent or (step == ASTERN and ASTERN in flown):
            return flown, steps[n:]
        flown, points = flown + step, points - (step in PAID)
    return flown, ""


def in_phases(plot: str, points: Sequence[int]) -> tuple[list[str], bool]:
    """The steps of each phase, and whether they are the whole plot. With no `/`, steps run on from phase to phase."""
    if NEXT_PHASE in plot:
        written = plot.split(NEXT_PHASE)
        parts = [_leg(steps, each) for steps, each in zip([*written, "", ""], points, strict=False)]
        left = "".join([*(rest for _, rest in parts), *written[len(points) :]])
        return [leg for leg, _ in parts], not left.strip(AHEAD)
    legs = []
    for each in points:
        leg, plot = _leg(plot, each)
        legs.append(leg)
    return legs, not plot.strip(AHEAD)


def path_of(pose: Pose, steps: str) -> list[Pose]:
    """From the start, and after each step."""
    path = [pose]
    for step in steps:
        at, course = path[-1]
        moved = ahead(at, course, {FORWARD: 1, ASTERN: -1}.get(step, 0))
        path.append(Pose(moved, turned(course, _TURNS.get(step, 0))))
    return path


def has_emergency(steps: str) -> bool:
    return any(step in steps for step in EMERGENCY)


def plot_shown(plot: str) -> str:
    """In the notation."""
    return " / ".join(_leg_shown(leg) or "-" for leg in plot.split(NEXT_PHASE))


def _leg_shown(leg: str) -> str:
    runs = ((step, len(list(run))) for step, run in groupby(leg))
    return " ".join(" ".join([_WORDS[step]] * n) if step in _WORDS else f"{step}{n}" for step, n in runs)
