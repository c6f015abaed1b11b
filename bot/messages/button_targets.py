"""Where buttons lead, when it is not to a command."""

from typing import Literal

from bot.messages.post import Button, Page
from rules.core.draft import Command
from rules.core.model import Subkind


class Todo(Page):
    kind: Literal["todo"] = "todo"


class Read(Page):
    """Whatever in one entry was private to the reader."""

    kind: Literal["read"] = "read"
    entry: int


class Details(Page):
    """All of one entry that the reader may see, of which its post told the gist."""

    kind: Literal["details"] = "details"
    entry: int


def details_button(entry: int) -> Button:
    return Button(label="Details", target=Details(entry=entry))


class BattleStatus(Page):
    kind: Literal["battle-status"] = "battle-status"
    battle: int


class FleetMap(Page):
    kind: Literal["fleet-map"] = "fleet-map"


class Log(Page):
    kind: Literal["log"] = "log"
    before: int | None = None
    about: str | None = None
    """Such as `ship:12`."""


class Audit(Page):
    kind: Literal["audit"] = "audit"
    before: int | None = None


class MoveHere(Page):
    kind: Literal["move-here"] = "move-here"


class Confirmation(Page):
    """A command that waits for its author to confirm it."""

    kind: Literal["confirmation"] = "confirmation"
    command: Subkind[Command]


class OrdersForm(Page):
    kind: Literal["orders-form"] = "orders-form"
    call: int


class BattleReport(Page):
    kind: Literal["battle-report"] = "battle-report"
    battle: int
