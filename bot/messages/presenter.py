"""What the bot needs from each game: its pages, its hints and its commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from discord import app_commands

from bot.messages.markdown import lines, plain
from bot.messages.post import Button, Page, Post
from rules.battle.battle import Battle, ships_in
from rules.battle.events import BattleOpened
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.games import GAMES, games_of
from rules.core.draft import Command
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.model import Tagged
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import View


@dataclass(frozen=True)
class GameCommand:
    """A game's slash command or group, and its place among those that all games share."""

    command: app_commands.Command[Any, ..., Any] | app_commands.Group
    group: app_commands.Group | None = None
    before: str | None = None
    """The name of the command that it is listed before. Unset, it is the last."""


@dataclass(frozen=True)
class ReferenceTable:
    heading: str
    introduction: str
    columns: tuple[str, ...]
    rows: Iterable[tuple[str, ...]]


class Presenter(Protocol):
    """A game subclasses this, and need not write what has a value or a body here.

    Its module also imports the wording of its events, and registers a `draw` for each picture of its own.
    """

    name: str
    """The same as its `Game`'s."""
    table_guide: str = (
        "Fight it at the table. Report damage with `/ship damage`, and end each turn with `/battle next`."
    )
    refereed_guide: str = "Each turn, write a line of orders for each ship."
    console_guide: str = "Each turn, choose orders for each ship."
    """How a refereed turn goes, for one who plays by tap."""
    order_hint: str | None = None
    """Shown in the orders form, in 100 characters at most."""
    academy: Page | None = None
    """A guided first battle, which `/help` offers."""
    has_odds: bool = False
    slash_commands: Sequence[GameCommand] = ()
    terminal_commands: Sequence[Callable[..., None]] = ()
    headlines: Mapping[type[Command], tuple[type[Event], ...]] = {}
    """The events that a command's receipt quotes, where that is not its first."""

    def ship_sheet(self, view: View, ship: Ship) -> str:
        """The body of `/ship show`."""

    def design_sheet(self, design: Design) -> str:
        """The body of `/ship design`."""

    def design_of(self, view: View, ship: Ship) -> Design: ...

    def design_facts(self, design: Design) -> str:
        return f"{GAMES[self.name].title}, {design.points} points"

    def design_page(self, design: Design) -> Post:
        head = f"{plain(self.design_facts(design))}; {count(design.berths, 'berth')}"
        return Post(
            lines(head, self.design_sheet(design)), title=plain(design.name), picture=self.design_picture(design)
        )

    def design_picture(self, design: Design) -> Tagged | None:
        return None

    def ship_picture(self, view: View, ship: Ship, subtitle: str) -> Tagged | None:
        return None

    def hidden_ship_page(self, view: View, ship: Ship) -> Post | None:
        """Shown in place of a sheet that the reader may not see whole."""
        return None

    def design_name(self, view: View, ship: Ship) -> str:
        """As far as the reader knows it."""
        return ship.design

    def whereabouts(self, view: View, ship: Ship) -> str:
        return ""

    def effects(self, view: View, ship: Ship) -> Iterable[str]:
        return ()

    def sealed(self, view: View, ship: Ship) -> Iterable[str]:
        """What only the ship's side knows, besides its orders."""
        return ()

    def status_details(self, view: View, ship: Ship) -> Sequence[str] | None:
        """The lines under a ship in `/battle status`. None for its officers, effects and sealed orders."""
        return None

    def opening_buttons(self, event: BattleOpened) -> tuple[Button, ...]:
        return ()

    def moment(self, view: View, battle: Battle) -> str:
        return f"turn {battle.turn}"

    def status_head(self, view: View, battle: Battle, waiting: str) -> str:
        early = "" if battle.joined else " Preparations may still be made."
        kind = "refereed" if battle.refereed else "table"
        return lines(f"A {kind} battle, in {self.moment(view, battle)}.{early}", waiting)

    def next_turn_button(self, view: View, battle: Battle) -> Button:
        """For a table battle."""
        return Button(label="End turn", target=NextTurn(battle=f"#{battle.id}", turn=battle.turn))

    def map_page(self, view: View, battle: Battle) -> list[Post]:
        """Of a refereed battle."""
        raise Refusal(f"{GAMES[self.name].title} battles have no map. `/battle status` shows the ships.")

    def receipt_picture(self, view: View, battle: Battle, ships: Sequence[Ship]) -> Tagged | None:
        """For orders that were just given to these ships."""
        return None

    def console_picture(self, view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None) -> Tagged | None:
        """These ships' orders as they stand, zoomed in on the `focus`. It is drawn at every tap, so must be quick."""
        return None

    def hull_share(self, view: View, ship: Ship) -> float | None:
        """How much of one of the reader's own ships is left, from 0 to 1."""
        return None

    def sealed_maps(self, view: View) -> Iterable[Post]:
        """The maps that only the view's side may see."""
        return ()

    def odds_page(self, view: View, ship: Ship, target: Ship) -> list[Post]:
        """For a game that `has_odds`."""
        games = listed(GAMES[name].title for name, presenter in PRESENTERS.items() if presenter.has_odds)
        raise Refusal(f"Odds are worked out for {games}, and {ship.name} is a {GAMES[self.name].title} ship.")

    def private_events(self, events: list[Event], entry: Entry, view: View) -> list[Event]:
        """A chance to regroup what an entry of any game tells one reader in private."""
        return events

    def reference_tables(self) -> Iterable[ReferenceTable]:
        """Its own part of the manual's reference page."""
        return ()


PRESENTERS: dict[str, Presenter] = {}
"""By the game's name. `bot.games.registry` fills it."""


def academy_buttons() -> tuple[Button, ...]:
    pages = [presenter.academy for presenter in PRESENTERS.values() if presenter.academy]
    return tuple(Button(label="Academy", target=page, main=True) for page in pages[:1])


def presenter_of(subject: Ship | Design | BattleOpened) -> Presenter:
    return PRESENTERS[subject.game]


def presenter_in(view: View, battle: Battle) -> Presenter:
    """Where games are mixed, that of the one that sets the turn."""
    return PRESENTERS[games_of(ships_in(view, battle))[0].name]
