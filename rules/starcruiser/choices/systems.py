"""Sensors, the guard order, repairs, a fleet commander's pick, and taking orders back."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.starcruiser.choices.chooser import HexChooser, offer_to_all
from rules.starcruiser.choices.summary import (
    chance_words,
    guard_words,
    launch_words,
    lit_words,
    nearest_blip,
    system_name,
    task_words,
)
from rules.starcruiser.orders.model import StarCruiserOrder
from rules.starcruiser.records import POWER, Guard, contacts_of
from rules.starcruiser.sectors import SECTORS, run_of
from rules.starcruiser.turn.chit_command import DrawChit
from rules.starcruiser.turn.chit_draw import Cup, still_fighting
from rules.starcruiser.turn.fleet_commanders import picks_left

AHEAD = run_of(8, 2)
_ARCS = {"ahead": AHEAD, "to starboard": run_of(2, 4), "astern": run_of(4, 6), "to port": run_of(6, 8)}
_BEARINGS = (
    "bow",
    "starboard bow",
    "starboard beam",
    "starboard quarter",
    "stern",
    "port quarter",
    "port beam",
    "port bow",
)
_SEEN = "whatever it lights sees it"
Lit = tuple[int, ...]


def sensor_choices(ships: Sequence[HexChooser], start: str) -> Iterator[Choice]:
    """The usual settings, for both halves of the turn at once."""

    def setting(lit: Lit, after: Lit | None, each: HexChooser) -> StarCruiserOrder | None:
        return each.order.replace(lit=lit, lit_after=after) if each.design.active else None

    first, reach = ships[0], f"range {max(each.firer.active for each in ships)}"
    blip = None if ships[1:] else nearest_blip(first.view, first.call.battle, first.firer)
    settings = (
        ("ping all round", SECTORS, (), dotted(reach, "dark again for the enemy's move")),
        ("light all round", SECTORS, None, dotted(reach, _SEEN)),
        ("light ahead", AHEAD, None, dotted(reach, _SEEN)),
        ("go dark", (), None, "only listen"),
    )
    for label, lit, after, detail in settings:
        chance = f"{blip.name}: {chance_words(first.view, first.firer, lit, blip)}" if blip else None
        yield from offer_to_all(
            ships, f"{start}{label}".capitalize(), partial(setting, lit, after), dotted(chance, detail)
        )


def sensor_menu(chooser: HexChooser) -> Iterator[Menu]:
    order = chooser.order
    own = chooser.position.lit if order.lit is None else order.lit
    after = own if order.lit_after is None else order.lit_after

    def items() -> Iterator[Item]:
        yield from sensor_choices([chooser], "")
        yield Menu("For its own move", partial(_arcs, chooser, lambda lit: order.replace(lit=lit)), lit_words(own))
        later = partial(_arcs, chooser, lambda lit: order.replace(lit_after=lit))
        yield Menu("For the enemy's move", later, lit_words(after))

    if chooser.design.active:
        yield Menu("Sensors", items, lit_words(own) + f", then {lit_words(after)}" * (after != own))


def _arcs(chooser: HexChooser, order_for: Callable[[Lit], StarCruiserOrder]) -> Iterator[Item]:
    def ending(first: int) -> Iterator[Choice]:
        for last in run_of(first, first - 2)[1:]:
            detail = f"{_BEARINGS[first - 1]} to {_BEARINGS[last - 1]}"
            yield from chooser.offer(f"Sectors {first} to {last}", order_for(run_of(first, last)), detail)

    yield from chooser.offer("Dark", order_for(()), "only listen")
    yield from chooser.offer("All round", order_for(SECTORS), _SEEN)
    for name, lit in _ARCS.items():
        yield from chooser.offer(name.capitalize(), order_for(lit), f"sectors {lit[0]} to {lit[-1]}")
    for first in SECTORS:
        yield Menu(f"From sector {first}", partial(ending, first), f"clockwise from the {_BEARINGS[first - 1]}")


def guard_menu(ships: Sequence[HexChooser], label: str) -> Iterator[Menu]:
    """Flights of missiles guard too, so a ship without guns has the order."""
    armed = [each for each in ships if each.design.gun or any(type.shots for type in each.design.ordnance)]
    furthest = max((gun.damage for each in armed for gun in each.design.gun), default=1)

    def offer(label: str, guard: Guard, detail: str) -> Iterator[Choice]:
        return offer_to_all(armed, label, lambda each: each.order.replace(guard=guard), detail)

    def items() -> Iterator[Choice]:
        for reach in (*range(1, furthest + 1), 0):
            detail = f"-{reach - 1} damage and to hit" if reach > 1 else "full damage"
            for against, words in (("all", "Anything"), ("missiles", "Missiles"), ("ships", "Ships")):
                guard = Guard.model_validate({"against": against, "reach": reach})
                yield from offer(f"{words} within {reach}", guard, detail)
            if reach == 1:
                yield from offer("No guard", Guard(against="off"), "saves its guns for its own move")

    if now := {each.order.guard or each.position.guard for each in armed}:
        yield Menu(label, items, guard_words(now.pop()) if len(now) == 1 else "fire during the enemy's move")


def repair_choices(chooser: HexChooser) -> Iterator[Choice]:
    """With one system out there is nothing to choose."""
    lost = chooser.position.lost
    for system in lost if len(lost) > 1 else ():
        usual = system == (POWER if POWER in lost else lost[0])
        detail = dotted("one roll after its move", "first unless told otherwise" * usual)
        yield from chooser.offer(f"Repair {system_name(system)}", chooser.order.replace(repair=system), detail)


def pick_menu(chooser: HexChooser) -> Iterator[Menu]:
    view, battle, side = chooser.view, chooser.call.battle, chooser.ship.side
    cup = view.find(Cup, battle)
    if cup is None or not cup.has_fleet_commanders:
        return
    pick, left = contacts_of(view, battle, side).pick, picks_left(view, cup, side)

    def items() -> Iterator[Choice]:
        for n, squadron in enumerate(cup.squadrons):
            if left and squadron.side == side and (ships := still_fighting(view, squadron)):
                command = DrawChit(squadron=squadron.name, battle=f"#{battle}")
                yield Choice(f"Activate {squadron.name}", command, ", ".join(ship.name for ship in ships), n == pick)
        if pick is not None:
            yield Choice("No pick", DrawChit(battle=f"#{battle}", take_back=True), "leave it to the draw")

    now = f"{left} left this turn" if pick is None else cup.squadrons[pick].name
    yield from submenu("Fleet commander's pick", items, dotted(now, "a squadron acts next"))


def take_back_choices(chooser: HexChooser) -> Iterator[Choice]:
    view, order = chooser.view, chooser.order
    cancelled = {
        "the move": order.replace(intent=None, move=None),
        "the fire orders": order.replace(volleys=(), hold_fire=False, at_will=False),
        "the sensors' setting": order.replace(lit=None, lit_after=None),
        "the guard order": order.replace(guard=None),
        "the repair": order.replace(repair=None),
        "the decoy": order.replace(decoy=None),
        "the fighters' launch": order.replace(launch_fighters=False),
    }
    for n, task in enumerate(order.tasks):
        cancelled[task_words(view, task)] = order.replace(tasks=order.tasks[:n] + order.tasks[n + 1 :])
    for n, launch in enumerate(order.launches):
        cancelled[launch_words(view, launch)] = order.replace(launches=order.launches[:n] + order.launches[n + 1 :])
    for what, rest in (cancelled | {"everything": StarCruiserOrder()}).items():
        if rest != order:
            yield from chooser.offer(f"Cancel {what}", rest)
