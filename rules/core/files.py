"""Files as people save them: any common encoding and line ending, any letter case, numbers in quotes."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from rules.core.names import LONGEST_NAME, nearest, quoted, slug, tidy
from rules.core.refusal import Refusal

LARGEST_FILE = 2_000_000
M = TypeVar("M", bound=BaseModel)


def decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r+\n?", "\n", text).strip("\ufeff\x1a")
    raise Refusal("That file is not text. Save it as plain text, in TOML or JSON.")


def parse(text: str) -> Any:
    """The JSON or TOML in a text, whichever it is."""
    # A block copied from a chat or the manual brings its fences. Their lines stay, for the line numbers.
    text = re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text
    if not text.strip():
        raise Refusal("That file is empty.")
    if re.match(r"\s*(\{|//|\[\s*[{\]]|\[\s*\[\s*\{)", text):
        return _parse_as("JSON", partial(json.loads, object_pairs_hook=_each_key_once), text)
    return _parse_as("TOML", tomllib.loads, text)


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, JSON keeps the last of two values without a word."""
    table: dict[str, Any] = {}
    for name, value in pairs:
        if table.setdefault(name, value) != value:
            raise ValueError(f"an object has the key {quoted(name)} twice")
    return table


def _parse_as(language: str, loads: Callable[[str], Any], text: str) -> Any:
    errors = []
    # Word processors and phones curl the quotes and harden the spaces.
    for attempt in (text, text.translate(str.maketrans("“”\xa0", '"" '))):
        try:
            return loads(attempt)
        except RecursionError:
            raise Refusal("That file is nested too deeply to be read.") from None
        except ValueError as error:
            errors.append(error)
    raise Refusal(f"That file is not valid {language}: {tidy(str(errors[0]))}.")


def key(text: str) -> str:
    """The form in which `numArcs`, `NUMARCS` and `num_arcs` are one key."""
    return slug(text).replace("-", "")


def _name(text: str) -> str:
    if not 0 < len(tidy(text)) <= LONGEST_NAME:
        raise ValueError(f"must have 1 to {LONGEST_NAME} characters")
    return tidy(text)


Word = BeforeValidator(lambda value: slug(value) if isinstance(value, str) else value)
"""Marks a field that holds one of the game's own words, in any case."""
Name = Annotated[str, AfterValidator(_name)]
Text = Annotated[str, AfterValidator(tidy)]


class Typed(BaseModel):
    """A table in a file that a person wrote."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = {key(field.alias or name): field.alias or name for name, field in cls.model_fields.items()}
        matched: dict[str, Any] = {}
        for written, value in table.items():
            name = known.get(key(written)) or str(written)
            if name not in known.values() and cls.model_config["extra"] == "forbid":
                hint = "".join(f" (did you mean {near}?)" for near in nearest(written, known.values(), 1))
                raise ValueError(f"has the unknown key {quoted(written)}{hint}")
            if name in matched:
                raise ValueError(f"has the key {quoted(written)} twice")
            if value is True and name in cls.model_fields and cls.model_fields[name].annotation in (int, int | None):
                raise ValueError(f"needs a number for {name}, not true")
            if value is not None:
                matched[name] = value
        return matched


def read_as(model: type[M], document: Any, place: str) -> M:
    """Check a parsed document, or refuse it with the place of its first fault."""
    try:
        return model.model_validate(document)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = " ".join(str(step + 1) if isinstance(step, int) else tidy(step) for step in error["loc"])
    if error["type"] == "missing":
        fault = "is missing"
    elif error["type"] == "value_error":
        fault = error["msg"].removeprefix("Value error, ")
    elif error["type"] in ("model_type", "dict_type"):
        fault = "should be a table of keys and values"
    else:
        found = "" if isinstance(error["input"], dict | list) else f", not {quoted(str(error['input']))}"
        fault = re.sub(r"^\w+ |, unable to.*", "", error["msg"]).replace("valid tuple", "list") + found
    raise Refusal(f"{place}: {path or 'it'} {fault}.")


def section(document: Any, *names: str) -> Any:
    """The part of a document under any of these keys, or None."""
    tables = document.items() if isinstance(document, dict) else ()
    return next((value for written, value in tables if key(written) in names), None)
