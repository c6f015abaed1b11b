"""Manoeuvre, for one ship or a fleet: standing intents, and the moves that have a name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules.battle.battle import battle_of
from rules.battle.maps.hexes import Hex, distance, hex_count, shown
from rules.battle.objectives.goals import places_in
from rules.battle.orders.intents import Intent
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.english import count
from rules.starcruiser.choices.chooser import HexChooser, hex_menu, offer_to_all
from rules.starcruiser.choices.hangar import fleet_hangar_choices, hangar_choices
from rules.starcruiser.choices.helm import exact_move_menu
from rules.starcruiser.choices.summary import manoeuvre_words
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.movement import HexMove, HexMoveLimits
from rules.starcruiser.orders.intents import CENTRE, FAR_SIDE, START, hex_of, route_for
from rules.starcruiser.orders.model import StarCruiserOrder, landing_on, move_limits
from rules.starcruiser.records import Blip, Contact, HexPosition
from rules.starcruiser.ship import StarCruiserShip

NEAREST = 5
"""How many enemies to close on are in the first menu."""
NEAREST_BLIPS = 3
DISTANCES = (*range(1, 13), 15, 20)


def manoeuvre_menu(chooser: HexChooser) -> Menu:
    def items() -> Iterator[Item]:
        yield from hangar_choices(chooser)
        yield from _Manoeuvres([chooser], for_all=False).items()
        yield from exact_move_menu(chooser)

    return Menu("Manoeuvre", items, manoeuvre_words(chooser.view, chooser.ship, chooser.order))


def fleet_manoeuvre_menu(fleet: Sequence[HexChooser]) -> Menu:
    now = {manoeuvre_words(each.view, each.ship, each.order) for each in fleet}
    return Menu("Fleet manoeuvre", _Manoeuvres(fleet, for_all=True).items, now.pop() if len(now) == 1 else "")


def _in_reach(design: StarCruiserDesign, apart: int) -> int:
    return sum(gun.damage >= apart for gun in design.gun)


def _straight(speed_of: Callable[[HexMoveLimits], int], chooser: HexChooser) -> StarCruiserOrder:
    speed = speed_of(move_limits(chooser.view, chooser.ship))
    return chooser.order.replace(intent=None, move=HexMove(speed=speed, steps="F" * speed))


@dataclass(frozen=True)
class _Manoeuvres:
    ships: Sequence[HexChooser]
    for_all: bool

    def items(self) -> Iterator[Item]:
        first = self.ships[0]
        known = sorted(first.contacts, key=lambda contact: self._away(contact.at))
        seen, lost = ([each for each in known if bool(each.lost_on) == is_lost] for is_lost in (False, True))
        yield from self._close_on(seen[:NEAREST])
        yield from submenu("Close on another", partial(self._close_on, seen[NEAREST:]))
        blips = sorted(first.blips, key=lambda blip: (bool(blip.lost_on), self._away(blip.at)))
        yield from self._close_on_blips(blips[:NEAREST_BLIPS])
        yield from submenu("Close on another blip", partial(self._close_on_blips, blips[NEAREST_BLIPS:]))
        yield from self._search_for(lost[:NEAREST])
        if self.for_all:
            yield from fleet_hangar_choices(self.ships)
        if not seen:
            yield from self._places()
        yield from submenu("Keep a distance", partial(self._keep, seen), "hold a range that suits guns or missiles")
        yield from submenu("Follow", partial(self._follow, seen), "stay astern of a ship")
        if known or blips:
            yield from self._intent("Break off", Intent(goal="break-off"), "run from every enemy that is known")
        yield from self._offer("Hold course", partial(_straight, lambda limits: limits.speed))
        yield from self._offer("Full speed", partial(_straight, lambda limits: limits.speeds[-1]), "straight ahead")
        yield from self._offer("Stop", partial(_straight, lambda limits: limits.speeds[0]), "or slow all it can")
        if seen:
            yield from self._places()
        yield from hex_menu("Go to a hex", first.position.at, self._go_to_hex)

    def _away(self, at: Hex) -> int:
        return min(distance(each.position.at, at) for each in self.ships)

    def _offer(
        self, label: str, order_for: Callable[[HexChooser], StarCruiserOrder | None], detail: str = ""
    ) -> Iterator[Choice]:
        worded = f"All {label[0].lower()}{label[1:]}" if self.for_all and not label.startswith("Hex ") else label
        ships = [each for each in self.ships if not (self.for_all and each.position.aboard)]
        return offer_to_all(ships, worded, order_for, detail)

    def _intent(self, label: str, intent: Intent, detail: str) -> Iterator[Choice]:
        def order_for(each: HexChooser) -> StarCruiserOrder | None:
            if intent.ship == each.ship.id or landing_on(each.view, each.ship, intent):
                return None
            return each.order.replace(intent=intent, move=None)

        return self._offer(label, order_for, detail)

    def _close_on(self, enemies: Sequence[Contact]) -> Iterator[Choice]:
        first = self.ships[0]
        for enemy in enemies:
            intent, detail = Intent(goal="close-on", ship=enemy.ship), f"{hex_count(self._away(enemy.at))} away"
            if not self.for_all:
                end = route_for(first.view, first.ship, intent, first.helmsman).end
                detail = dotted(detail, f"ends at range {distance(end, enemy.at)}")
            yield from self._intent(f"Close on {enemy.name}", intent, detail)

    def _close_on_blips(self, blips: Sequence[Blip]) -> Iterator[Choice]:
        for blip in blips:
            detail = dotted(
                f"{'last seen ' * bool(blip.lost_on)}{hex_count(self._away(blip.at))} away", f"at {shown(blip.at)}"
            )
            yield from self._intent(f"Close on {blip.name}", Intent(goal="go-to", place=blip.name), detail)

    def _search_for(self, lost: Sequence[Contact]) -> Iterator[Choice]:
        for enemy in lost:
            detail = f"last seen on turn {enemy.lost_on}, {hex_count(self._away(enemy.at))} away"
            yield from self._intent(f"Search for {enemy.name}", Intent(goal="go-to", place=shown(enemy.at)), detail)

    def _places(self) -> Iterator[Choice]:
        """One that every ship has reached is left out."""
        first = self.ships[0]
        for goal in places_in(first.view, battle_of(first.view, first.ship), first.ship.side):
            yield from self._intent(f"Go to {goal.place}", Intent(goal="go-to", place=goal.place), "the objective")
        places = (
            ("Search ahead", FAR_SIDE, "cross to the far side"),
            ("Go to the centre", CENTRE, ""),
            ("Go back to the start", START, ""),
        )
        for label, place, detail in places:
            if away := max(distance(each.position.at, hex_of(each.position, place)) for each in self.ships):
                yield from self._intent(
                    label, Intent(goal="go-to", place=place), dotted(detail, f"{hex_count(away)} away")
                )

    def _go_to_hex(self, label: str, at: Hex) -> Iterator[Choice]:
        return self._intent(label, Intent(goal="go-to", place=shown(at)), f"{hex_count(self._away(at))} away")

    def _keep(self, enemies: Sequence[Contact]) -> Iterator[Menu]:
        for enemy in enemies:
            yield Menu(f"From {enemy.name}", partial(self._distances, enemy), f"{hex_count(self._away(enemy.at))} away")

    def _distances(self, enemy: Contact) -> Iterator[Choice]:
        theirs = self.ships[0].view.get(StarCruiserShip, enemy.ship or 0).design
        for apart in DISTANCES:
            ours = sum(_in_reach(each.design, apart) for each in self.ships)
            detail = f"in range of {count(ours, 'gun')} of yours, {_in_reach(theirs, apart)} of theirs"
            intent = Intent(goal="keep-from", ship=enemy.ship, distance=apart)
            yield from self._intent(f"Keep {apart} from {enemy.name}", intent, detail)

    def _follow(self, enemies: Sequence[Contact]) -> Iterator[Choice]:
        view, side = self.ships[0].view, self.ships[0].ship.side
        friends = (ship for ship in self.ships[0].present if ship.side == side)
        for ship in friends:
            yield from self._follow_one(ship.id, ship.name, view.get(HexPosition, ship.id).at)
        for enemy in enemies:
            yield from self._follow_one(enemy.ship, enemy.name, enemy.at)

    def _follow_one(self, id: int | None, name: str, at: Hex) -> Iterator[Choice]:
        away = max(distance(each.position.at, at) for each in self.ships)
        return self._intent(f"Follow {name}", Intent(goal="follow", ship=id), f"{hex_count(away)} away")
