"""Campaign options. Nearly all default to the rules as written; a description serves help and the manual."""

import re
from typing import Any, Literal, Self, TypeVar, cast, get_args, get_origin

from pydantic import ConfigDict, Field, field_validator, model_validator
from pydantic.fields import FieldInfo

from rules.core.dice.rolls import Expression
from rules.core.model import Frozen
from rules.core.names import choose, keyword, quoted, slug, whole_number
from rules.core.refusal import Refusal

MOST_RECRUITS = 20
_SWITCH = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
Level = Literal["cadet", "captain", "admiral"]
"""Of the computer, weakest first."""
LARGEST_IN_A_LIST = 10
_SETS: list[type["OptionSet"]] = []


class OptionSet(Frozen):
    """A game subclasses this with its own options, which every `Options` then holds beside the shared ones."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        if taken := cls.model_fields.keys() & option_fields().keys():
            raise TypeError(f"{cls.__name__} repeats the option {min(taken)}")
        _SETS.append(cls)
        _SETS.sort(key=lambda each: each.__module__)


Set = TypeVar("Set", bound=OptionSet)


class Options(Frozen):
    """Those that all games share are its fields. The rest are stored beside them, and read through `of`."""

    model_config = ConfigDict(extra="allow")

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
        description="Posts per refereed turn: one, or two to stop at each of its phases",
    )
    battle_turns: int = Field(12, ge=1, le=100, description="Turns after which points decide a refereed battle")
    battle_hours: int = Field(24, ge=1, le=336, description="Hours to give orders in a refereed battle")
    computer: Level = Field("captain", description="How well the computer plays: cadet, captain or admiral")
    sensors: bool = Field(False, description="In a refereed battle, enemy sheets are hidden until scanned")
    map_battles: Literal["refereed", "table"] = Field(
        "refereed", description="Where fleets meet on a star map, the bot referees, or the players fight at a table"
    )
    threads: bool = Field(True, description="Each refereed battle gets a thread of its own")
    decision_hours: int = Field(8, ge=1, le=336, description="Hours before a decision is made by default")
    officer_actions: bool = Field(False, description="Officers in every game have actions other than the hail")

    @model_validator(mode="before")
    @classmethod
    def _with_every_set(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if unknown := given.keys() - option_fields().keys():
            raise ValueError(f"has the unknown option {quoted(str(min(unknown)))}")
        sets = (each(**{name: given[name] for name in each.model_fields if name in given}) for each in _SETS)
        return given | {name: value for each in sets for name, value in each}

    @field_validator("recruits")
    @classmethod
    def _is_recruits(cls, value: str) -> str:
        try:
            return _parse_recruits(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None

    def of(self, options: type[Set]) -> Set:
        """Itself, typed as one game's options, since it has each of them as an attribute."""
        return cast(Set, self)

    def replace(self, **changes: Any) -> Self:
        return type(self)(**(dict(self) | changes))

    def changed(self, name: str, typed: str) -> "Options":
        return self.replace(**{name: _parse(name, typed)})

    def shown(self, name: str) -> str:
        return _show(getattr(self, name))


def option_fields() -> dict[str, FieldInfo]:
    """Every option by name, the shared ones first."""
    sets: list[type[Frozen]] = [Options, *_SETS]
    return {name: field for each in sets for name, field in each.model_fields.items()}


def option_named(typed: str) -> str:
    return keyword(typed, option_fields(), "option")


def describe(name: str) -> str:
    return option_fields()[name].description or ""


def suggestions(name: str) -> list[str]:
    """The values of an option, default first; for a number, the default alone."""
    field = option_fields()[name]
    if field.annotation is bool:
        return [_show(field.default), _show(not field.default)]
    if name == "recruits":
        return ["needed", "1", "2", "d3", "per-planet"]
    if get_origin(field.annotation) is not tuple and (values := get_args(field.annotation)):
        return [_show(value) for value in sorted(values, key=lambda value: value != field.default)]
    return [_show(field.default)]


def _show(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _parse(name: str, typed: str) -> Any:
    field = option_fields()[name]
    if name == "recruits":
        return _parse_recruits(typed)
    if get_origin(field.annotation) is tuple:
        numbers = re.split(r"[\s,/]+", typed.strip("[]() "))
        if len(numbers) != len(field.default):
            raise Refusal(
                f"{name} takes {len(field.default)} numbers, such as `{_show(field.default)}`, not {quoted(typed)}."
            )
        return tuple(whole_number(number, name, 0, LARGEST_IN_A_LIST) for number in numbers)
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
