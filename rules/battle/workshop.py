"""What a game gives the design workshop."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from rules.core.choices import Menu
from rules.core.draft import Command
from rules.core.ships import Design

DesignToCommand = Callable[[Design], Command]


class Workshop(Protocol):
    """Every design that it gives is legal."""

    def hulls(self) -> Sequence[Design]:
        """Bare ships to start from."""

    def copy(self, design: Design) -> Design | None:
        """The nearest legal design, if there is one."""

    def differences(self, original: Design, copy: Design) -> Iterable[str]:
        """What making the copy legal does to it, in a few words each."""

    def facts(self, design: Design) -> str:
        """One line, such as its mass and how much of that is free."""

    def warnings(self, design: Design) -> Sequence[str]:
        """A sentence for each thing that makes it useless."""

    def menus(self, design: Design, command: DesignToCommand) -> Sequence[Menu]:
        """Four at most. Each choice is the command for the design as it would then be."""
