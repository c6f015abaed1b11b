"""What a game offers by tap at a table, and the helpers that its menus share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.battle.battle import Battle, enemies_of
from rules.battle.tabletop_reports import NOBODY
from rules.core.choices import Checklist, Choice, Menu
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View

MOST_POINTS_LISTED = 69
"""Three pages of a menu. A larger hit is typed."""
Offer = Choice | Menu | Checklist


@dataclass(frozen=True)
class TabletopQuestion(Menu):
    """A menu that asks one of several questions in a row."""

    question: str = ""


class TabletopChoices:
    """A game subclasses this. As it stands, it offers nothing but the report of damage that all games share."""

    hit_question = "How many points"
    """What a report of damage asks first, once the firer is known."""

    def for_battle(self, view: View, battle: Battle) -> Iterable[Choice | Menu]:
        """Two buttons at most, beside the one that ends the turn."""
        return ()

    def for_ship(self, view: View, ship: Ship) -> Iterable[Menu]:
        """Four at most, for any ship in the battle, whoever owns it. An empty one is not shown."""
        return ()

    def hits(self, view: View, ship: Ship) -> Iterable[Offer] | None:
        """In place of the shared report of damage to this ship."""
        return None

    def has_armour(self, view: View, ship: Ship) -> bool:
        """Whether the shared report must ask how many points passed it."""
        return False

    def has_layers(self, view: View, ship: Ship) -> bool:
        """Whether it must also offer the hits that pass more than one layer of it."""
        return False

    def decisions(self, view: View, ship: Ship) -> Iterable[TabletopQuestion]:
        """What waits on the player who answers for this ship, in or out of battle."""
        return ()


def passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Refusal:
        return False
    return True


def with_items(*menus: Menu) -> Iterator[Menu]:
    return (menu for menu in menus if next(iter(menu.items()), None) is not None)


def may_order(view: View, ship: Ship) -> bool:
    """An umpire is offered the ships of a side that nobody plays."""
    return ship.side == view.side or (view.is_umpire and not view.players(ship.side))


def firers_at(view: View, ship: Ship) -> list[Ship | None]:
    """Whose fire on this ship the reader may report. None is nobody's."""
    enemies = enemies_of(view, ship)
    if view.is_umpire or view.side == ship.side:
        return [*enemies, None]
    return [enemy for enemy in enemies if enemy.side == view.side]


def by_whom(firers: Sequence[Ship | None], then: Callable[[str], Iterable[Offer]], question: str) -> Iterator[Offer]:
    """`then` is given the firer as a command names it. A lone enemy is not asked for."""

    def firer_prompt(firer: Ship | None) -> TabletopQuestion:
        label, by = (f"By {firer.name}", f"#{firer.id}") if firer else ("By no ship", NOBODY)
        return TabletopQuestion(label, partial(then, by), question=question)

    ships = [firer for firer in firers if firer]
    if len(ships) == 1:
        yield from then(f"#{ships[0].id}")
    yield from (firer_prompt(firer) for firer in firers if firer is None or ships[1:])
