"""Fire: at will, everything at one target, or not at all."""

from collections.abc import Iterator

from rules.battle.orders.preview import Preview
from rules.core.choices import Choice, Menu
from rules.core.english import listed
from rules.core.ships import Ship
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FireOrder
from rules.fullthrust.orders.preview import enemies_in_sight


def fire_menu(chooser: Chooser) -> Menu:
    order = chooser.order
    targets = dict.fromkeys(ship.name for ship in chooser.view.each(Ship, (volley.target for volley in order.volleys)))
    now = f"at {listed(targets, most=3)}" if targets else "at will" if order.fires_at_will else "hold fire"
    return Menu("Fire", lambda: _choices(chooser), now)


def _choices(chooser: Chooser) -> Iterator[Choice]:
    at_will = chooser.order.replace(volleys=(), rest=None)
    if not (preview := chooser.preview(at_will)).illegal:
        detail = _expected(preview) if preview.damage else "nothing to fire at"
        chosen = chooser.order.fires_at_will and not chooser.order.volleys
        yield Choice("Fire at will", chooser.set_orders({chooser.ship.id: at_will}), detail, chosen)
    yield from _targets(chooser)
    silent = at_will.replace(rest="hold fire")
    if not chooser.preview(silent).illegal:
        yield chooser.choice("Hold fire", silent)


def _targets(chooser: Chooser) -> list[Choice]:
    """Those that a weapon bears on, with the most damage first."""
    view, ship = chooser.view, chooser.ship
    gunner, found = FireSolver(view, ship), []
    enemies = (enemy.ship for enemy in view.cached(enemies_in_sight, chooser.call.battle, ship.side))
    for target in filter(gunner.shots, enemies):
        order = chooser.order.replace(volleys=(FireOrder(target=target.id),), rest=None)
        if not (preview := chooser.preview(order)).illegal:
            detail = f"{gunner.distance(target):.1f} MU, {_expected(preview)}"
            found.append((sum(preview.damage.values()), chooser.choice(f"Fire at {target.name}", order, detail)))
    return [choice for _, choice in sorted(found, key=lambda each: -each[0])]


def _expected(preview: Preview) -> str:
    return f"about {sum(preview.damage.values()):.1f} damage"
