"""The base classes of everything that is stored.

Left to its defaults, pydantic loses data without a word: a subclass in a base-typed field saves as
`{}`, and `model_copy` checks nothing. Here every stored class has a literal `kind`, `Subkind[Base]`
fields keep the subclass, and `replace` is the only way to copy with changes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, FailFast, SerializeAsAny, WrapValidator


def stop_at_first_fault(model: type[BaseModel]) -> None:
    """Pydantic would gather a fault for each item of a list, and a damaged file's would not fit in memory."""
    for field in model.__pydantic_fields__.values():
        if get_origin(field.annotation) is tuple and FailFast() not in field.metadata:
            field.metadata = [FailFast(), *field.metadata]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        stop_at_first_fault(cls)

    def replace(self, **changes: Any) -> Self:
        """A validated copy with these changes, sharing all that stays."""
        return type(self)(**{**self.__dict__, **changes})


KINDS: dict[str, type["Tagged"]] = {}


class Tagged(Frozen):
    """A class that can be read back from JSON without knowing its type beforehand."""

    kind: str

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        kind = cls.__pydantic_fields__["kind"].default
        if isinstance(kind, str) and KINDS.setdefault(kind, cls) is not cls:
            raise TypeError(f"{cls.__name__} and {KINDS[kind].__name__} share the kind {kind!r}")


def _revive(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    kind = value.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"unknown kind {kind!r}")
    return KINDS[kind].model_validate(value)


T = TypeVar("T", bound=Tagged)
Subkind = Annotated[SerializeAsAny[T], BeforeValidator(_revive)]


@lru_cache(maxsize=128)
def _first_like(value: Tagged) -> Tagged:
    return value


def _share(value: Any, validate: Callable[[Any], Tagged]) -> Tagged:
    return _first_like(validate(value)) if isinstance(value, dict) else validate(value)


Shared = Annotated[T, WrapValidator(_share)]
"""For a large value that many records hold alike, such as a design. Loading keeps one copy of it."""


def load_tagged(base: type[T], document: Any) -> T:
    """Rebuild whichever subclass of `base` was saved as this document."""
    value = _revive(document)
    if not isinstance(value, base):
        raise ValueError(f"expected a {base.__name__.lower()}")
    return value


class Record(Tagged):
    """One stored row of a campaign: a ship, an officer, a side, a battle."""

    id: int
    undoable: ClassVar[bool] = True
    growing: ClassVar[tuple[str, ...]] = ()
    """Tuples that lengthen as the campaign goes on. The journal does not repeat the start that a command left alone."""
    lasts: ClassVar[bool] = False
    """Whether it goes unchanged into the next season, as what was loaded from a file does."""
    may_be_unseen: ClassVar[bool] = False
    """Whether a `LastSeen` with the same id decides what other sides know of it."""
    public: ClassVar[bool] = True
    """Whether the class has no rule of secrecy, so that a view need not ask each record. It is set for you."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.public = cls.seen_by is Record.seen_by and cls.shown_to is Record.shown_to

    def seen_by(self, side: int | None) -> bool:
        """Whether a player of this side (None: an onlooker) may know the record."""
        return True

    def shown_to(self, side: int | None) -> Self | None:
        """As much of the record as such a player may know."""
        return self if self.seen_by(side) else None


class Sealed(Record):
    """A record that only its own side may know."""

    side: int

    def seen_by(self, side: int | None) -> bool:
        return side == self.side


class Personal(Record):
    """A record that only one member may know, and no side. The id is the member's."""

    def seen_by(self, side: int | None) -> bool:
        return False
