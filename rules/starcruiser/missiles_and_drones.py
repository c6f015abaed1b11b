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


def _free_tag(position: HexPosition, letter: str) -> str:
    return next(tag for n in count(1) if not position.remote(tag := f"{letter}{n}"))


def _has_a_station(campaign: Campaign, position: HexPosition) -> bool:
    return len(position.remotes) < working_stations(campaign, position.id)


def work_the_stations(draft: Draft, ship: Ship, order: StarCruiserOrder, plot: KnownContacts, linked: set[str]) -> None:
    """Orders written ahead may have been overtaken. What can no longer be done is told to the side."""
    for task in order.tasks:
        if hindrance := _do(draft, draft.get(HexPosition, ship.id), task, task.tag in linked):
            draft.tell(f"{ship.name} could not {task.word} {task.tag}: {hindrance}.", ship.ref, side=ship.side)
    for launch in order.launches:
        position, type = (
            draft.get(HexPosition, ship.id),
            draft.get(StarCruiserShip, ship.id).design.carried(launch.type),
        )
        if not _has_a_station(draft, position):
            draft.tell(f"{ship.name} has no station free for {type.name}.", ship.ref, side=ship.side)
            continue
        number = min(launch.count, position.left(type), largest_flight(draft, ship.id, type))
        if number < launch.count:
            news = f"{ship.name} can now launch only {number} of {type.name}, not {launch.count}."
            draft.tell(news, ship.ref, side=ship.side)
        if number:
            draft.put(_launched(position, type, launch.replace(count=number), plot))


def _do(draft: Draft, position: HexPosition, task: Task, linked: bool) -> str | None:
    remote = position.remote(task.tag)
    if remote is None:
        return "it is gone"
    if task.word == "split":
        if remote.count < 2 or not linked or not _has_a_station(draft, position):
            return "that takes two missiles, a link and a free station"
        half = remote.replace(tag=_free_tag(position, "M"), count=remote.count // 2, mission=task.mission)
        position = position.replace(remotes=(*position.remotes, half))
        remote = remote.replace(count=remote.count - half.count)
    elif task.word == "send":
        remote = remote.replace(mission=task.mission)
    elif task.word != "scuttle":
        if not linked:
            return "it has no link"
        remote = remote.replace(lit=task.word == "light")
    draft.put(position.with_remote(task.tag, None if task.word == "scuttle" else remote))
    return None


def _launched(position: HexPosition, type: Ordnance, launch: Launch, plot: KnownContacts) -> HexPosition:
    """It leaves before its ship moves, already facing where it is going."""
    goal = goal_of(plot, launch.mission)
    remote = Remote(
        tag=_free_tag(position, type.sort[0].upper()),
        type=type.name,
        count=launch.count,
        at=position.at,
        course=course_to(position.at, goal) if goal else position.course,
        speed=None,
        mission=launch.mission,
    )
    return position.replace(
        remotes=(*position.remotes, remote), launched=(*position.launched, *[type.name] * launch.count)
    )
