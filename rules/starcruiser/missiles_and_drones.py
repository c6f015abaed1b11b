"""Launching missiles and drones, and giving them new missions."""

from itertools import count

from rules.battle.hexes import Hex, course_to
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.craft import largest_flight, working_stations
from rules.starcruiser.design import Ordnance
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task
from rules.starcruiser.records import HexPosition, KnownContacts, Remote, RemoteMission
from rules.starcruiser.ship import StarCruiserShip


def goal_of(plot: KnownContacts, mission: RemoteMission) -> Hex | None:
    """A target that is not seen is sought where it last was."""
    contact = plot.contact(mission.target)
    return contact.at if contact else mission.goal


def _free_tag(bridge: HexPosition, letter: str) -> str:
    return next(tag for n in count(1) if not bridge.remote(tag := f"{letter}{n}"))


def _has_a_station(campaign: Campaign, bridge: HexPosition) -> bool:
    return len(bridge.remotes) < working_stations(campaign, bridge.id)


def work_the_stations(draft: Draft, ship: Ship, order: StarCruiserOrder, plot: KnownContacts, linked: set[str]) -> None:
    """Orders written ahead may have been overtaken. What can no longer be done is told to the side."""
    for task in order.tasks:
        if hindrance := _do(draft, draft.get(HexPosition, ship.id), task, task.tag in linked):
            draft.tell(f"{ship.name} could not {task.word} {task.tag}: {hindrance}.", ship.ref, side=ship.side)
    for launch in order.launches:
        bridge, type = draft.get(HexPosition, ship.id), draft.get(StarCruiserShip, ship.id).design.carried(launch.type)
        if not _has_a_station(draft, bridge):
            draft.tell(f"{ship.name} has no station free for {type.name}.", ship.ref, side=ship.side)
            continue
        number = min(launch.count, bridge.left(type), largest_flight(draft, ship.id, type))
        if number < launch.count:
            news = f"{ship.name} can now launch only {number} of {type.name}, not {launch.count}."
            draft.tell(news, ship.ref, side=ship.side)
        if number:
            draft.put(_launched(bridge, type, launch.replace(count=number), plot))


def _do(draft: Draft, bridge: HexPosition, task: Task, linked: bool) -> str | None:
    remote = bridge.remote(task.tag)
    if remote is None:
        return "it is gone"
    if task.word == "split":
        if remote.count < 2 or not linked or not _has_a_station(draft, bridge):
            return "that takes two missiles, a link and a free station"
        half = remote.replace(tag=_free_tag(bridge, "M"), count=remote.count // 2, mission=task.mission)
        bridge = bridge.replace(remotes=(*bridge.remotes, half))
        remote = remote.replace(count=remote.count - half.count)
    elif task.word == "send":
        remote = remote.replace(mission=task.mission)
    elif task.word != "scuttle":
        if not linked:
            return "it has no link"
        remote = remote.replace(lit=task.word == "light")
    draft.put(bridge.with_remote(task.tag, None if task.word == "scuttle" else remote))
    return None


def _launched(bridge: HexPosition, type: Ordnance, launch: Launch, plot: KnownContacts) -> HexPosition:
    """It leaves before its ship moves, already facing where it is going."""
    goal = goal_of(plot, launch.mission)
    remote = Remote(
        tag=_free_tag(bridge, type.sort[0].upper()),
        type=type.name,
        count=launch.count,
        at=bridge.at,
        course=course_to(bridge.at, goal) if goal else bridge.course,
        speed=None,
        mission=launch.mission,
    )
    return bridge.replace(remotes=(*bridge.remotes, remote), launched=(*bridge.launched, *[type.name] * launch.count))
