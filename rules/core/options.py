"""Campaign options. Nearly all default to the rules as written; a description serves help and the manual."""

import re
from typing import Any, Literal, get_args

from pydantic import Field, field_validator

from rules.core.dice.rolls import Expression
from rules.core.model import Frozen
from rules.core.names import choose, keyword, quoted, slug, whole_number
from rules.core.refusal import Refusal

MOST_RECRUITS = 20
_SWITCH = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
Level = Literal["cadet", "captain", "admiral"]
"""Of the computer, weakest first."""
_Module = Literal["auto", "on", "off"]
"""A FASA house rule. The first ship that needs it turns `auto` to `on`."""


class Options(Frozen):
    thresholds: Literal["cards", "dice"] = Field("cards", description="How a threshold check finds lost systems")
    deck: Literal["stock", "fitted"] = Field(
        "stock", description="The 28 stock symbols, or only those that the battle's ships carry"
    )
    shuffle: Literal["turn", "draw"] = Field("turn", description="Shuffle once a battle turn, or for each draw")
    extra_cards: bool = Field(False, description="Add the no-effect, draw-2, draw-3 and event cards")
    ftl_explosion: bool = Field(False, description="An FTL drive lost to a card explodes the ship on a 6")
    explosions: bool = Field(False, description="With threshold dice, a destroyed ship explodes on a 6")
    core_systems: bool = Field(True, description="Fleet Book ships roll for bridge, life support and power core")
    emergency_thrust_cost: Literal["damage", "card"] = Field(
        "damage", description="With cards, each point of emergency thrust costs 1d6 damage or one card"
    )
    hail_limit: Literal["off", "row"] = Field(
        "off", description="With row, a side may hail a ship once for each filled hull row"
    )
    starting_points: int = Field(0, ge=0, le=1000, description="Points put in each new crewed ship's pool")
    fleet_points: int = Field(
        2000, ge=0, le=1_000_000, description="Points of ships that a side may commission with new crews"
    )
    service_points: int = Field(
        4, ge=0, le=10, description="Points a week for each officer below Captain aboard a ship on a star map"
    )
    recruits: str = Field(
        "needed", description="Recruits a side gains each week: as many as needed, a number, dice or per-planet"
    )
    multi_skilled: bool = Field(False, description="Recruits roll a second field")
    assassination: Literal["always", "fair", "off"] = Field(
        "always",
        description="In a warlike culture a promotion kills a senior: always, on 4+ (fair), or never",
    )
    table_dice: bool = Field(False, description="Players may type in dice thrown at a real table")
    pace: Literal["one", "two"] = Field(
        "one",
        description="Posts per refereed turn: one, or two to stop between fire and movement, or at each FASA phase",
    )
    battle_turns: int = Field(12, ge=1, le=100, description="Turns after which points decide a refereed battle")
    battle_hours: int = Field(24, ge=1, le=336, description="Hours to give orders in a refereed battle")
    computer: Level = Field("captain", description="How well the computer plays: cadet, captain or admiral")
    sensors: bool = Field(False, description="In a refereed battle, enemy sheets are hidden until scanned")
    yellow_steps: Literal[1, 2] = Field(1, description="Turns that a ship spends at Yellow alert on its way to Red")
    map_battles: Literal["refereed", "table"] = Field(
        "refereed", description="Where fleets meet on a star map, the bot referees, or the players fight at a table"
    )
    threads: bool = Field(True, description="Each refereed battle gets a thread of its own")
    decision_hours: int = Field(8, ge=1, le=336, description="Hours before a decision is made by default")
    turn_mode: Literal["phases", "chits"] = Field(
        "phases", description="In Star Cruiser, sides take turns (phases) or squadrons are drawn from a cup (chits)"
    )
    missile_flight_table: Literal["standard", "generous"] = Field(
        "standard", description="With generous, a Star Cruiser crew of CQ 0 or better flies one more missile a station"
    )
    blips: bool = Field(True, description="In Star Cruiser, a contact is a blip until it is identified")
    officers: bool = Field(
        False, description="New Star Cruiser and FASA ships have officers, as they always do on a star map"
    )
    officer_actions: bool = Field(
        False, description="Officers of Star Cruiser and FASA ships have actions other than the hail"
    )
    kafer_die: Literal[10, 6] = Field(10, description="The die for Kafer crew-quality rolls")
    kafer_thresholds: tuple[int, int, int] = Field(
        (5, 3, 2), description="Highest successful Kafer roll: fired on, contact fired on, detected"
    )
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

    @field_validator("recruits")
    @classmethod
    def _is_recruits(cls, value: str) -> str:
        try:
            return _parse_recruits(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    def changed(self, name: str, typed: str) -> "Options":
        return self.replace(**{name: _parse(name, typed)})

    def shown(self, name: str) -> str:
        return _show(getattr(self, name))


def option_named(typed: str) -> str:
    return keyword(typed, Options.model_fields, "option")


def describe(name: str) -> str:
    return Options.model_fields[name].description or ""


def suggestions(name: str) -> list[str]:
    """The values of an option, default first; for a number, the default alone."""
    field = Options.model_fields[name]
    if field.annotation is bool:
        return [_show(field.default), _show(not field.default)]
    if name == "recruits":
        return ["needed", "1", "2", "d3", "per-planet"]
    if name != "kafer_thresholds" and (values := get_args(field.annotation)):
        return [_show(value) for value in sorted(values, key=lambda value: value != field.default)]
    return [_show(field.default)]


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _parse(name: str, typed: str) -> Any:
    field = Options.model_fields[name]
    if name == "recruits":
        return _parse_recruits(typed)
    if name == "kafer_thresholds":
        numbers = re.split(r"[\s,/]+", typed.strip("[]() "))
        if len(numbers) != 3:
            raise Refusal(f"kafer_thresholds takes three numbers, such as `5 3 2`, not {quoted(typed)}.")
        return tuple(whole_number(number, name, 0, 10) for number in numbers)
    if field.annotation is bool:
        return choose(typed, _SWITCH, f"setting of {name}")
    if field.default == "auto":
        words = {"auto": "auto"} | {word: _show(on) for word, on in _SWITCH.items()}
        return choose(typed, words, f"setting of {name}")
    if field.annotation is int:
        least, most = field.metadata
        return whole_number(typed, name, least.ge, most.le)
    return choose(typed, {str(value): value for value in get_args(field.annotation)}, f"setting of {name}")


def _parse_recruits(typed: str) -> str:
    if slug(typed) in ("needed", "per-planet"):
        return slug(typed)
    try:
        dice = Expression.parse(typed)
    except Refusal:
        ways = "`needed`, a number, dice such as `d3`, or `per-planet`"
        raise Refusal(f"recruits takes {ways}, not {quoted(typed)}.") from None
    most = dice.constant + sum(max(number * sides, number) for number, sides in dice.groups)
    if not 0 <= most <= MOST_RECRUITS:
        raise Refusal(f"{quoted(typed)} gives up to {most} recruits a week; it must be 0 to {MOST_RECRUITS}.")
    return str(dice)
