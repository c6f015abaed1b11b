"""Manoeuvre, for one ship or a fleet: standing intents, and the plots that have a name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.battle.battle import battle_of, ships_in
from rules.battle.maps.hex_bounds import offered_around
from rules.battle.maps.hexes import shown
from rules.battle.objectives.goals import places_in
from rules.battle.orders.intents import Intent
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.fasa.choices.refereed.chooser import NEAREST, FasaChooser, OrderChange, away, enemies_of_fleet, offer_to_all
from rules.fasa.choices.refereed.helm import steps_menu
from rules.fasa.choices.refereed.summary import move_words
from rules.fasa.fire.odds import mean_at_range
from rules.fasa.movement.helm import CENTRE
from rules.fasa.movement.plot import AHEAD
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.order import FasaFireOrder, FasaOrder
from rules.fasa.ship import FasaShip

DISTANCES = (*range(1, 13), 14, 16, 18, 20, 24)


def manoeuvre_menu(chooser: FasaChooser) -> Menu:
    def items() -> Iterator[Item]:
        yield from _FasaManoeuvres([chooser], for_all=False).items()
        yield from steps_menu(chooser)

    return Menu("Manoeuvre", items, move_words(chooser.view, chooser.order))


def fleet_manoeuvre_menu(fleet: Sequence[FasaChooser]) -> Menu:
    now = {move_words(each.view, each.order) for each in fleet}
    return Menu("Fleet manoeuvre", _FasaManoeuvres(fleet, for_all=True).items, now.pop() if len(now) == 1 else "")


def _hunting(enemy: int, chooser: FasaChooser) -> FasaOrder:
    order = chooser.order.replace(plot="", intent=Intent(goal="close-on", ship=enemy), scan=None, search=None)
    return order.aimed(FasaFireOrder(target=enemy, when="first"))


@dataclass(frozen=True)
class _FasaManoeuvres:
    ships: Sequence[FasaChooser]
    for_all: bool

    def items(self) -> Iterator[Item]:
        first, enemies = self.ships[0], enemies_of_fleet(self.ships)
        yield from self._close_on(enemies[:NEAREST])
        yield from submenu("Close on another", partial(self._close_on, enemies[NEAREST:]))
        for goal in places_in(first.view, battle_of(first.view, first.ship), first.ship.side):
            yield from self._intent(f"Go to {goal.place}", Intent(goal="go-to", place=goal.place), "the objective")
        yield from submenu("Keep a distance", partial(self._keep, enemies), "bow on, at a range that suits you")
        yield from self._intent("Break off", Intent(goal="break-off"), "run from the nearest enemy")
        yield from self._offer("Go straight on", lambda each: each.order.replace(intent=None, plot=AHEAD))
        yield from self._offer(
            "Stay still", lambda each: each.order.replace(intent=None, plot=""), "spends no power on movement"
        )
        yield from submenu("Follow", self._follow, "stay astern of a ship")
        yield Menu("Go to a hex", self._columns, "by column, then row")

    def _offer(self, label: str, change: OrderChange, detail: str = "") -> Iterator[Choice]:
        worded = f"All {label[0].lower()}{label[1:]}" if self.for_all and not label.startswith("Hex ") else label
        return offer_to_all(self.ships, worded, change, detail)

    def _intent(self, label: str, intent: Intent, detail: str = "") -> Iterator[Choice]:
        return self._offer(label, lambda each: each.order.replace(intent=intent, plot=""), detail)

    def _close_on(self, enemies: Sequence[FasaPosition]) -> Iterator[Choice]:
        for enemy in enemies:
            name, gap = self.ships[0].name(enemy.id), away(self.ships, enemy)
            if enemy.hidden:
                yield from self._offer(
                    f"Hunt {name}", partial(_hunting, enemy.id), dotted(gap, "fires once it is found")
                )
            else:
                yield from self._intent(f"Close on {name}", Intent(goal="close-on", ship=enemy.id), gap)

    def _keep(self, enemies: Sequence[FasaPosition]) -> Iterator[Item]:
        if len(enemies) == 1:
            yield from self._distances(enemies[0])
            return
        for enemy in enemies:
            yield Menu(f"From {self.ships[0].name(enemy.id)}", partial(self._distances, enemy), away(self.ships, enemy))

    def _distances(self, enemy: FasaPosition) -> Iterator[Choice]:
        view, name = self.ships[0].view, self.ships[0].name(enemy.id)
        for apart in DISTANCES:
            ours = sum(mean_at_range(view, each.fasa_ship, apart) for each in self.ships)
            theirs = mean_at_range(view, view.get(FasaShip, enemy.id), apart)
            detail = f"forward weapons, fully armed: yours do {ours:.0f}, its {theirs:.0f}"
            intent = Intent(goal="keep-from", ship=enemy.id, distance=apart)
            yield from self._intent(f"Keep {apart} from {name}", intent, detail)

    def _follow(self) -> Iterator[Choice]:
        first = self.ships[0]
        ships = (ship for ship in ships_in(first.view, battle_of(first.view, first.ship)) if ship.active)
        for ship in sorted(ships, key=lambda ship: ship.side != first.ship.side):
            yield from self._intent(f"Follow {ship.name}", Intent(goal="follow", ship=ship.id))

    def _columns(self) -> Iterator[Item]:
        own, _ = self.ships[0].position.at
        return (Menu(f"Column {x}", partial(self._rows, x), "its own" * (x == own)) for x in offered_around(own))

    def _rows(self, x: int) -> Iterator[Choice]:
        for y in reversed(offered_around(self.ships[0].position.at[1])):
            detail = CENTRE * ((x, y) == (0, 0))
            yield from self._intent(f"Hex {shown((x, y))}", Intent(goal="go-to", place=shown((x, y))), detail)
