"""Files as people save them: any Unicode encoding and line ending, any letter case, numbers in quotes."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic.fields import FieldInfo

from rules.core.english import shortened
from rules.core.files import limits as files_limits
from rules.core.model import stop_at_first_fault
from rules.core.names import LONGEST_NAME, nearest, quoted, slug, tidy
from rules.core.refusal import Refusal

LARGEST_FILE = 2_000_000
NOT_TEXT = "That file is not text. Save it as UTF-8 text: TOML, JSON or CSV."
_LONGEST_SECTION = 24
_JSON = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*(?s:.*?)\*/)*+(\{|\[\s*[{\]]|\[\s*\[\s*\{)")
_AMERICAN = {"armour": "armor"}
M = TypeVar("M", bound=BaseModel)


def decode(raw: bytes) -> str:
    """UTF-8, 16 or 32. A code page cannot be told from its bytes, so it is refused."""
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        if b"\0" in raw:
            raise Refusal(NOT_TEXT) from None
        line = len(error.object[: error.start + 1].splitlines())
        raise Refusal(f"Line {line} of that file is not UTF-8 text. Open the file, and save it as UTF-8.") from None
    if "\0" in text:
        raise Refusal(NOT_TEXT)
    return re.sub(r"\r+\n?", "\n", text).strip("\ufeff\x1a")


def parse(text: str) -> Any:
    """The JSON or TOML in a text, whichever it is."""
    # A block copied from a chat or the manual brings its fences. Their lines stay, for the line numbers.
    text = re.sub(r"(?m)^```\w* *$", "", text) if text.lstrip().startswith("```") else text
    if not text.strip():
        raise Refusal("That file is empty.")
    if _JSON.match(text):
        return _parse_as("JSON", partial(json.loads, object_pairs_hook=each_key_once), text)
    return _parse_as("TOML", tomllib.loads, text)


def each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, JSON keeps the last of two values without a word."""
    table: dict[str, Any] = {}
    for name, value in pairs:
        if name in table and table[name] != value:
            raise ValueError(f"an object has the key {quoted(name)} twice")
        table.setdefault(name, value)
    return table


def _parse_as(language: str, loads: Callable[[str], Any], text: str) -> Any:
    causes = []
    # Word processors and phones curl the quotes and harden the spaces.
    for attempt in dict.fromkeys((text, text.translate(str.maketrans("“”\xa0", '"" ')))):
        try:
            files_limits.check_text(attempt)
            document = loads(attempt)
        except Refusal as refusal:
            causes.append(str(refusal))
        except ValueError as error:
            causes.append(
                f"That file is not valid {language}: {_abridged(str(error))}.{_advice(language, error, attempt)}"
            )
        else:
            files_limits.check_document(document)
            return document
    raise Refusal(causes[0])


def _advice(language: str, error: ValueError, text: str) -> str:
    """The usual slips, for which a parser says only what it expected."""
    place = re.search(r"line (\d+),? column (\d+)[^,]*$", str(error))
    if not place:
        return ""
    *above, line = text.split("\n")[: int(place[1])]
    before, rest = "".join([*above, line[: int(place[2]) - 1]]).rstrip(), line[int(place[2]) - 1 :].lstrip()
    if rest.startswith(("//", "/*", "#")):
        return " JSON allows no comment: delete it." if language == "JSON" else " A comment in TOML starts with `#`."
    if language == "JSON" and before.endswith(",") and rest.startswith(("]", "}")):
        return " JSON allows no comma after the last item: delete it."
    if language == "TOML" and before.endswith("=") and rest[:1].isalpha():
        return " Put text in quotes, and write `true` and `false` in lower case."
    return ""


def _abridged(message: str) -> str:
    """A parser's message may repeat a key of any length, and ends with its place."""
    return tidy(message if len(message) <= 300 else f"{message[:200]}…{message[-100:]}")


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


class UserFileModel(BaseModel):
    """A table in a file that a person wrote."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        stop_at_first_fault(cls)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = _keys_of(cls)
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
                matched[name] = [value] if _is_one_of_a_list(cls, name, value) else value
        return matched


@cache
def _keys_of(model: type[UserFileModel]) -> dict[str, str]:
    """Each key by every spelling: `armor` for `armour`, and a list's in the singular or the plural."""
    own = {key(field.alias or name): field.alias or name for name, field in model.model_fields.items()}
    lists = (name for name, field in model.model_fields.items() if get_origin(field.annotation) in (tuple, dict))
    others = {spelling: name for name in lists for spelling in (plural(key(name)), key(name).removesuffix("s"))}
    return others | {_AMERICAN[word]: name for word, name in own.items() if word in _AMERICAN} | own


def plural(word: str) -> str:
    return f"{word[:-1]}ies" if word.endswith("y") else f"{word}s"


def _is_one_of_a_list(model: type[UserFileModel], name: str, value: Any) -> bool:
    """`lanes = "Birch"` or `[event]`. A text with commas may be one item or several, so it is not taken for either."""
    single = isinstance(value, dict) or (isinstance(value, str) and bool(re.fullmatch(r"[^,;\n]+", value)))
    return single and name in model.model_fields and _is_plain_list(model.model_fields[name])


def _is_plain_list(field: FieldInfo) -> bool:
    reads_its_own = any(isinstance(mark, BeforeValidator) for mark in field.metadata)
    return get_args(field.annotation)[1:] == (...,) and not reads_its_own


def read_as(model: type[M], document: Any, place: str) -> M:
    """Check a parsed document, or refuse it with the place of its first fault."""
    try:
        return model.model_validate(document)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    path = place_of(error["loc"])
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


def place_of(steps: Sequence[int | str]) -> str:
    """Where in a document something lies, with lists counted from 1."""
    return " ".join(str(step + 1) if isinstance(step, int) else shortened(tidy(step), LONGEST_NAME) for step in steps)


def section(document: Any, *names: str) -> Any:
    """The part of a document under any of these keys, or None."""
    tables = document.items() if isinstance(document, dict) else ()
    parts = (value for written, value in tables if len(written) <= _LONGEST_SECTION and key(written) in names)
    return next((part for part in parts if part is not None), None)
