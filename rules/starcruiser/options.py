"""Star Cruiser's options."""

from typing import Literal

from pydantic import Field

from rules.core.options import OptionSet


class StarCruiserOptions(OptionSet):
    turn_mode: Literal["phases", "chits"] = Field(
        "phases", description="In Star Cruiser, sides take turns (phases) or squadrons are drawn from a cup (chits)"
    )
    missile_flight_table: Literal["standard", "generous"] = Field(
        "standard", description="With generous, a Star Cruiser crew of CQ 0 or better flies one more missile a station"
    )
    blips: bool = Field(True, description="In Star Cruiser, a contact is a blip until it is identified")
    kafer_die: Literal[10, 6] = Field(10, description="The die for Kafer crew-quality rolls")
    kafer_thresholds: tuple[int, int, int] = Field(
        (5, 3, 2), description="Highest successful Kafer roll: fired on, contact fired on, detected"
    )
