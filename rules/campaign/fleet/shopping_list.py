"""The fleet that a side is choosing, before it is launched."""

from typing import Literal

from rules.core.model import Sealed


class ShoppingList(Sealed):
    """The id is the side's."""

    kind: Literal["shopping-list"] = "shopping-list"
    designs: tuple[str, ...] | None = None
    """A name for each ship. None stands for the suggested fleet."""
