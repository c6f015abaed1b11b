"""Standing intents: what a ship is to steer for from turn to turn, and their notation."""

import re
from collections.abc import Callable
from typing import Literal

from rules.core.model import Frozen
from rules.core.refusal import Refusal

INTENT_STARTERS = "close (?:on|with)|follow|break off"
"""Those that do not begin as a move does."""
FURTHEST = 999
_ON_A_SHIP = re.compile(
    r"(?:(?P<close>close(?: in)?(?: (?:on|with))?)|follow"
    r"|(?:keep|stay) (?P<distance>[0-9]{1,9}) ?(?:mu |hex(?:es)? )?(?:away )?from) (?P<ship>.+)"
)


class Intent(Frozen):
    goal: Literal["close-on", "keep-from", "follow", "go-to", "break-off"]
    ship: int | None = None
    distance: int | None = None
    """For `keep-from`, in the game's own units."""
    place: str | None = None
    """For `go-to`, its name."""

    def require_complete(self) -> None:
        wanted = self.goal in ("close-on", "keep-from", "follow"), self.goal == "keep-from", self.goal == "go-to"
        if wanted != (self.ship is not None, self.distance is not None, self.place is not None):
            raise Refusal(f"That is not a whole order to {self.goal.replace('-', ' ')}.")
        if self.distance is not None and not 1 <= self.distance <= FURTHEST:
            raise Refusal(f"The distance to keep is 1 to {FURTHEST}, not {self.distance}.")

    def clause(self, ship: str | None) -> str:
        """In the notation. `ship` is the name of its ship, as a line spells it."""
        return {
            "close-on": f"close on {ship}",
            "keep-from": f"keep {self.distance} from {ship}",
            "follow": f"follow {ship}",
            "go-to": f"go to {self.place}",
            "break-off": "break off",
        }[self.goal]


def read_intent(text: str, ship_named: Callable[[str], int], place_named: Callable[[str], str]) -> Intent | None:
    """None if this folded clause is no intent. The two lookups refuse an unknown name."""
    if re.fullmatch("break[ -]?off", text):
        return Intent(goal="break-off")
    if text.startswith("go to "):
        return Intent(goal="go-to", place=place_named(text.removeprefix("go to ")))
    if not (match := _ON_A_SHIP.fullmatch(text)):
        return None
    ship = ship_named(match["ship"])
    if match["distance"]:
        return Intent(goal="keep-from", ship=ship, distance=int(match["distance"]))
    return Intent(goal="close-on" if match["close"] else "follow", ship=ship)
