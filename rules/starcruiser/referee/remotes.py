"""Launching missiles and drones, and giving them new missions."""

from itertools import count

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.cruiser import Cruiser
from rules.starcruiser.design import Ordnance
from rules.starcruiser.hexes import Hex, course_to
from rules.starcruiser.referee.craft import largest_flight, working_stations
from rules.starcruiser.referee.orders import CruiserOrder, Launch, Task
from rules.starcruiser.referee.records import Bridge, Mission, Plot, Remote


def goal_of(plot: Plot, mission: Mission) -> Hex | None:
    """A target that is not seen is sought where it last was."""
    contact = plot.contact(mission.target)
    return contact.at if contact else mission.goal


def _free_tag(bridge: Bridge, letter: str) -> str:
    return next(tag for n in count(1) if not bridge.remote(tag := f"{letter}{n}"))


def _has_a_station(campaign: Campaign, bridge: Bridge) -> bool:
    return len(bridge.remotes) < working_stations(campaign, bridge.id)


def work_the_stations(draft: Draft, ship: Ship, order: CruiserOrder, plot: Plot, linked: set[str]) -> None:
    """Orders written ahead may have been overtaken. What can no longer be done is told to the side."""
    for task in order.tasks:
        if hindrance := _do(draft, draft.get(Bridge, ship.id), task, task.tag in linked):
            draft.tell(f"{ship.name} could not {task.word} {task.tag}: {hindrance}.", ship.ref, side=ship.side)
    for launch in order.launches:
        bridge, type = draft.get(Bridge, ship.id), draft.get(Cruiser, ship.id).design.carried(launch.type)
        if not _has_a_station(draft, bridge):
            draft.tell(f"{ship.name} has no station free for {type.name}.", ship.ref, side=ship.side)
            continue
        number = min(launch.count, bridge.left(type), largest_flight(draft, ship.id, type))
        if number < launch.count:
            news = f"{ship.name} can now launch only {number} of {type.name}, not {launch.count}."
            draft.tell(news, ship.ref, side=ship.side)
        if number:
            draft.put(_launched(bridge, type, launch.but(count=number), plot))


def _do(draft: Draft, bridge: Bridge, task: Task, linked: bool) -> str | None:
    remote = bridge.remote(task.tag)
    if remote is None:
        return "it is gone"
    if task.word == "split":
        if remote.count < 2 or not linked or not _has_a_station(draft, bridge):
            return "that takes two missiles, a link and a free station"
        half = remote.but(tag=_free_tag(bridge, "M"), count=remote.count // 2, mission=task.mission)
        bridge = bridge.but(remotes=(*bridge.remotes, half))
        remote = remote.but(count=remote.count - half.count)
    elif task.word == "send":
        remote = remote.but(mission=task.mission)
    elif task.word != "scuttle":
        if not linked:
            return "it has no link"
        remote = remote.but(lit=task.word == "light")
    draft.put(bridge.with_remote(task.tag, None if task.word == "scuttle" else remote))
    return None


def _launched(bridge: Bridge, type: Ordnance, launch: Launch, plot: Plot) -> Bridge:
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
    return bridge.but(remotes=(*bridge.remotes, remote), launched=(*bridge.launched, *[type.name] * launch.count))
