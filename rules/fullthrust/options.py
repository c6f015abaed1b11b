"""Full Thrust's options."""

from typing import Literal

from pydantic import Field

from rules.core.options import OptionSet


class FullThrustOptions(OptionSet):
    thresholds: Literal["cards", "dice"] = Field("cards", description="How a threshold check finds lost systems")
    ftl_explosion: bool = Field(False, description="An FTL drive lost to a card explodes the ship on a 6")
    explosions: bool = Field(False, description="With threshold dice, a destroyed ship explodes on a 6")
    core_systems: bool = Field(True, description="Fleet Book ships roll for bridge, life support and power core")
    emergency_thrust_cost: Literal["damage", "card"] = Field(
        "damage", description="With cards, each point of emergency thrust costs 1d6 damage or one card"
    )
    yellow_steps: Literal[1, 2] = Field(1, description="Turns that a ship spends at Yellow alert on its way to Red")
    movement: Literal["cinematic", "vector"] = Field(
        "cinematic", description="How Full Thrust ships move, unless a scenario or their player chooses"
    )
    vector_salvoes: Literal[6, 3] = Field(6, description="MU within which a salvo strikes a ship under vector movement")
    fighter_morale: bool = Field(False, description="A Full Thrust fighter group with losses must roll to attack")
    aces: bool = Field(False, description="Each Full Thrust fighter group rolls for an ace or a turkey")
    ram_on: int = Field(6, ge=1, le=6, description="The d6 score on which a Full Thrust crew obeys an order to ram")
