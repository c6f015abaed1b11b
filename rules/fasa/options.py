"""FASA's options."""

from typing import Literal

from pydantic import Field

from rules.core.options import OptionSet

_Module = Literal["auto", "on", "off"]
"""A house rule. The first ship that needs it turns `auto` to `on`."""


class FasaOptions(OptionSet):
    heavy_quadrant: _Module = Field("auto", description="FASA: a heavy weapon fires into one quadrant of 90 degrees")
    heavy_phaser: _Module = Field("auto", description="FASA: a heavy phaser declares one arc, and waits for phase 2")
    heavy_disruptor: _Module = Field("auto", description="FASA: a heavy disruptor covers the whole of its one arc")
    plasma_feedback: _Module = Field(
        "auto", description="FASA: an armed plasma weapon that is hit does double damage to its own ship"
    )
    kinshaya: _Module = Field("auto", description="FASA: Kinshaya shields, flipping, armour, EPBs and EDTs")
    plasma_disruptor: _Module = Field(
        "auto", description="FASA: a Ferengi plasma disruptor may be declared to spread over three sides"
    )
    disruptor_missile: _Module = Field(
        "auto", description="FASA: an Andorian missile may spread over three sides in secret, and stays armed"
    )
    plasma_missile: _Module = Field(
        "auto", description="FASA: a Romulan plasma missile puts 5 on each flank, and stays armed"
    )
    pulse_torpedo: _Module = Field(
        "auto", description="FASA: a Tellarite torpedo fires in phase 1, and may spread over three phases"
    )
    spiral_wave: _Module = Field(
        "auto", description="FASA: a Cardassian disruptor may be double charged, and held for a turn"
    )
    pulse_disruptor: _Module = Field("auto", description="FASA: a Klingon pulse disruptor may be double charged")
    targeting: Literal["off", "efficiency", "opposed", "campaign_perk", "tactical_officer"] = Field(
        "off", description="FASA: how a ship may aim at a system"
    )
    crew_campaign: bool = Field(False, description="FASA: crews gain efficiency, and a perk for every 15 points")
    perk_selection: Literal["choose", "roll"] = Field("choose", description="FASA: whether perks are chosen or rolled")
    shield_refresh: Literal["turn", "phase"] = Field("turn", description="FASA: how often shields are restored")
