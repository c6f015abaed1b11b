"""Launching missiles and drones, and giving them new missions."""

from itertools import count

from rules.battle.maps.hexes import Hex, course_to
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.design import Ordnance
from rules.starcruiser.events import LaunchCut, NoStationFree, TaskFailed, TaskFailure
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task
from rules.starcruiser.records import Blip, HexPosition, KnownContacts, Remote, RemoteMission
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import largest_flight, working_stations


def goal_of(plot: KnownContacts, mission: RemoteMission) -> Hex | None:
    """A target that is not seen is sought where it last was."""
    contact = plot.contact(mission.target) or plot.numbered(mission.blip)
    return contact.at if contact else mission.goal


def follow_blips(draft: Draft, id: int, plot: KnownContacts) -> None:
    """A flight whose blip is identified goes for that ship. If the blip is gone, it stops."""
    for remote in (remote for remote in draft.get(HexPosition, id).remotes if remote.mission.blip):
        if not isinstance(found := plot.numbered(remote.mission.blip), Blip):
            mission = remote.mission.replace(blip=None, target=found.ship) if found else RemoteMission(goal=remote.at)
            draft.put(draft.get(HexPosition, id).with_remote(remote.tag, remote.replace(mission=mission)))


def _free_tag(position: HexPosition, letter: str) -> str:
    return next(tag for n in count(1) if not position.remote(tag := f"{letter}{n}"))


def _has_a_station(campaign: Campaign, position: HexPosition) -> bool:
    return len(position.remotes) < working_stations(campaign, position.id)


def launch_and_redirect(
    draft: Draft, ship: Ship, order: StarCruiserOrder, plot: KnownContacts, linked: set[str]
) -> None:
    """Orders written ahead may have been overtaken. What can no longer be done is told to the side."""
    own = Audience(sides=(ship.side,))
    for task in order.tasks:
        if hindrance := _carry_out(draft, draft.get(HexPosition, ship.id), task, task.tag in linked):
            draft.emit(TaskFailed(audience=own, ship=ship.ref, task=task, why=hindrance))
    for launch in order.launches:
        position, type = (
            draft.get(HexPosition, ship.id),
            draft.get(StarCruiserShip, ship.id).design.carried(launch.type),
        )
        if not _has_a_station(draft, position):
            draft.emit(NoStationFree(audience=own, ship=ship.ref, type=type.name))
            continue
        number = min(launch.count, position.left(type), largest_flight(draft, ship.id, type))
        if number < launch.count:
            draft.emit(LaunchCut(audience=own, ship=ship.ref, type=type.name, ordered=launch.count, launched=number))
        if number:
            draft.put(_launched(position, type, launch.replace(count=number), plot))


def _carry_out(draft: Draft, position: HexPosition, task: Task, linked: bool) -> TaskFailure | None:
    remote = position.remote(task.tag)
    if remote is None:
        return "gone"
    if task.word == "split":
        if remote.count < 2 or not linked or not _has_a_station(draft, position):
            return "cannot-split"
        half = remote.replace(tag=_free_tag(position, "M"), count=remote.count // 2, mission=task.mission)
        position = position.replace(remotes=(*position.remotes, half))
        remote = remote.replace(count=remote.count - half.count)
    elif task.word == "send":
        remote = remote.replace(mission=task.mission)
    elif task.word != "scuttle":
        if not linked:
            return "no-link"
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
