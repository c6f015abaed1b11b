"""Launching missiles and drones, and orders for those that are out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.battle.maps.hexes import Hex, ahead, distance, hex_count, turned
from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.english import count
from rules.starcruiser.ai.captain import WIDEST_FLIGHT
from rules.starcruiser.choices.chooser import HexChooser, hex_menu, offer_to_all
from rules.starcruiser.choices.summary import launch_words, mission_words, task_words
from rules.starcruiser.design import Ordnance
from rules.starcruiser.orders.intents import CENTRE, FAR_SIDE, USUAL_START, hex_of
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task
from rules.starcruiser.records import Blip, Contact, Remote, RemoteMission
from rules.starcruiser.units import decoys_left, largest_flight

NEAREST = 3
"""How many targets for missiles are in a Fire menu."""
WithMission = Callable[[RemoteMission], StarCruiserOrder]


def _left(chooser: HexChooser, type: Ordnance) -> int:
    return chooser.position.left(type) - sum(each.count for each in chooser.order.launches if each.type == type.name)


def _usual_flight(chooser: HexChooser, type: Ordnance) -> int:
    return min(largest_flight(chooser.view, chooser.ship.id, type), WIDEST_FLIGHT, _left(chooser, type))


def _launching(chooser: HexChooser, type: Ordnance, mission: RemoteMission) -> StarCruiserOrder:
    launch = Launch(type=type.name, count=_usual_flight(chooser, type), mission=mission)
    return chooser.order.replace(launches=(*chooser.order.launches, launch))


def _missile(chooser: HexChooser) -> Ordnance | None:
    """The first type of which it has any left."""
    return next((type for type in chooser.design.ordnance if type.shots and _left(chooser, type) > 0), None)


def _range(start: Hex, enemy: Contact | Blip) -> str:
    return f"{'last seen at ' * bool(enemy.lost_on)}range {distance(start, enemy.at)}"


def _at(enemy: Contact | Blip) -> RemoteMission:
    return RemoteMission(blip=enemy.number) if isinstance(enemy, Blip) else RemoteMission(target=enemy.ship)


def _in_sight(chooser: HexChooser) -> list[Contact | Blip]:
    """Ships before blips."""
    enemies: list[Contact | Blip] = [*chooser.contacts, *chooser.blips]
    return [enemy for enemy in enemies if not enemy.lost_on]


def quick_launches(chooser: HexChooser) -> Iterator[Choice]:
    if type := _missile(chooser):
        flight = f"{_usual_flight(chooser, type)} {type.name} of {_left(chooser, type)} left"
        for enemy in _in_sight(chooser)[:NEAREST]:
            order = _launching(chooser, type, _at(enemy))
            yield from chooser.offer(
                f"Missiles at {enemy.name}", order, dotted(_range(chooser.position.at, enemy), flight)
            )


def fleet_launches(fleet: Sequence[HexChooser]) -> Iterator[Choice]:
    def launching(enemy: Contact | Blip, each: HexChooser) -> StarCruiserOrder | None:
        type = _missile(each)
        return _launching(each, type, _at(enemy)) if type else None

    def away(enemy: Contact | Blip) -> int:
        return min(distance(each.position.at, enemy.at) for each in fleet)

    for enemy in sorted(_in_sight(fleet[0]), key=lambda enemy: (isinstance(enemy, Blip), away(enemy)))[:NEAREST]:
        detail = f"range {away(enemy)} · a flight each"
        yield from offer_to_all(fleet, f"All launch at {enemy.name}", partial(launching, enemy), detail)


def _missions(chooser: HexChooser, verb: str, start: Hex, order_for: WithMission) -> Iterator[Item]:
    def to(label: str, at: Hex) -> Iterator[Choice]:
        return chooser.offer(label, order_for(RemoteMission(goal=at)), f"{hex_count(distance(start, at))} away")

    enemies: list[Contact | Blip] = [*chooser.contacts, *chooser.blips]
    for enemy in enemies:
        order = order_for(_at(enemy))
        yield from chooser.offer(f"{verb} at {enemy.name}", order, _range(start, enemy))
    for place in (FAR_SIDE, CENTRE):
        yield from to(f"{verb} to {place}", hex_of(chooser.position, place))
    yield from hex_menu(f"{verb} to a hex", start, to)


def _bursts(chooser: HexChooser, type: Ordnance, mission: RemoteMission, order_for: WithMission) -> Iterator[Choice]:
    if type.shots and not mission.goal:
        for reach in (*range(1, type.damage + 1), 0):
            beyond = max(0, reach - 1)
            detail = dotted(f"damage {type.damage - beyond}", f"-{beyond} to hit" * bool(beyond))
            yield from chooser.offer(f"Burst at range {reach}", order_for(mission.replace(reach=reach)), detail)


def flight_menus(chooser: HexChooser) -> Iterator[Menu]:
    view, order = chooser.view, chooser.order
    for type in chooser.design.ordnance:
        left = count(_left(chooser, type), type.sort)
        detail = dotted(f"{left} left", f"speed {type.ma}", f"damage {type.damage}" * bool(type.shots))
        missions = partial(_missions, chooser, "Launch", chooser.position.at, partial(_launching, chooser, type))
        yield from submenu(f"Launch {type.name}", missions, detail)
    for n, launch in enumerate(order.launches):
        yield from submenu(f"Change launch {n + 1}", partial(_change, chooser, n), launch_words(view, launch))
    for remote in chooser.position.remotes:
        tasks = (task_words(view, task) for task in order.tasks if task.tag == remote.tag)
        detail = dotted(f"{remote.count} {remote.type} {mission_words(view, remote.mission)}", *tasks)
        label = f"{'Flight' if chooser.design.carried(remote.type).shots else 'Drone'} {remote.tag}"
        yield from submenu(label, partial(_tasks, chooser, remote), detail)


def decoy_menu(chooser: HexChooser) -> Iterator[Menu]:
    at, course = chooser.position.at, chooser.position.course

    def to(label: str, goal: Hex) -> Iterator[Choice]:
        return chooser.offer(label, chooser.order.replace(decoy=goal), f"{hex_count(distance(at, goal))} away")

    def items() -> Iterator[Item]:
        for way, hexsides in (("ahead", 0), ("to port", -1), ("to starboard", 1)):
            yield from to(f"Decoy {way}", ahead(at, turned(course, hexsides), USUAL_START))
        yield from hex_menu("Decoy to a hex", at, to)

    if left := decoys_left(chooser.view, chooser.ship):
        yield from submenu("Launch a decoy", items, f"{left} left · it and the ship become blips")


def _change(chooser: HexChooser, n: int) -> Iterator[Choice]:
    launches = chooser.order.launches
    launch, type = launches[n], chooser.design.carried(launches[n].type)

    def changed(*new: Launch) -> StarCruiserOrder:
        return chooser.order.replace(launches=(*launches[:n], *new, *launches[n + 1 :]))

    yield from chooser.offer("Do not launch", changed())
    most = largest_flight(chooser.view, chooser.ship.id, type)
    for number in range(1, most + 1) if most > 1 else ():
        detail = "each beyond the first slows it by 1" * (number > 1)
        yield from chooser.offer(f"Flight of {number}", changed(launch.replace(count=number)), detail)
    yield from _bursts(chooser, type, launch.mission, lambda mission: changed(launch.replace(mission=mission)))


def _tasks(chooser: HexChooser, remote: Remote) -> Iterator[Item]:
    order, type = chooser.order, chooser.design.carried(remote.type)

    def tasked(word: str, mission: RemoteMission | None = None) -> StarCruiserOrder:
        """In place of any order that it contradicts. A drone can both be sent and have its sensor set."""
        beside = {"send": ("light", "dark"), "light": ("send",), "dark": ("send",)}.get(word, ())
        task = Task.model_validate({"tag": remote.tag, "word": word, "mission": mission or RemoteMission()})
        kept = (each for each in order.tasks if each.tag != remote.tag or each.word in beside)
        return order.replace(tasks=(*kept, task))

    yield from _missions(chooser, "Send", remote.at, partial(tasked, "send"))
    halves = partial(_missions, chooser, "Half", remote.at, partial(tasked, "split"))
    if remote.count > 1:
        yield from submenu("Split", halves, "half take a new mission, and a station")
    sent = next(
        (
            task
            for task in reversed(order.tasks)
            if task.tag == remote.tag and (task.mission.target or task.mission.blip)
        ),
        None,
    )
    word, mission = (sent.word, sent.mission) if sent else ("send", remote.mission)
    yield from _bursts(chooser, type, mission, partial(tasked, word))
    if type.active:
        yield from chooser.offer("Light its sensor", tasked("light"), f"range {type.active} · it will be seen")
        yield from chooser.offer("Darken its sensor", tasked("dark"))
    yield from chooser.offer("Scuttle", tasked("scuttle"), "frees its station")
