"""What is done with ships and officers between battles."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.fleet.claims import OfficerClaimed
from rules.campaign.fleet.events import (
    OfficerAwarded,
    OfficerMoved,
    OfficerPosted,
    OfficerRetired,
    OwnersShipUsed,
    Renamed,
    ShipScrapped,
    ShoreTrainingBegun,
    VictoryPointsAwarded,
    WeeklyOrderGiven,
)
from rules.core.english import count, listed


@render.register
def _(event: ShipScrapped) -> Post:
    if event.why_no_refund:
        why = "It has fought" if event.why_no_refund == "fought" else "The season is under way"
        return Post(prose(f"{event.ship.name} is scrapped. {why}, so there is no refund; its crew join the reserve."))
    refund = "" if event.refund is None else f": {event.refund} points are refunded"
    going = f", and {count(event.leaving, 'officer')} who came with it leave the service" if event.leaving else ""
    return Post(prose(f"{event.ship.name} is scrapped{refund}{going}."))


@render.register
def _(event: Renamed) -> Post:
    return Post(prose(f"{event.old} is {'renamed' if event.subject.what == 'ship' else 'now'} {event.subject.name}."))


@render.register
def _(event: WeeklyOrderGiven) -> Post:
    busy = f" {count(event.in_battle, 'ship')} in battle took no order." if event.in_battle else ""
    names = listed((ship.name for ship in event.ships), most=12)
    return Post(prose(f"{names} will {'stand ready' if event.order == 'ready' else event.order} this week.{busy}"))


@render.register
def _(event: OwnersShipUsed) -> Post:
    deeds = {
        "scrap": f"scrapped {event.ship.name}",
        "share": f"shared {count(event.points, 'point')} from the pool of {event.ship.name}",
    }
    deed = deeds.get(event.what, f"ordered {event.ship.name} to {event.what} this week")
    return Post(prose(f"{event.by} {deed}."))


@render.register
def _(event: OfficerPosted) -> Post:
    return Post(prose(posting_text(event)))


def posting_text(event: OfficerPosted) -> str:
    """Without markdown."""
    role = "temporary commander" if event.temporary else event.post or "a passenger"
    text = f"{event.officer.name} joins {event.ship.name} as {role}."
    if event.relieved:
        going = f"stays as {event.relieved_stays_as}" if event.relieved_stays_as else "joins the reserve"
        text += f" {event.relieved} {going}."
    if event.made_room:
        text += f" {event.made_room} joins the reserve."
    return text + " They leave sickbay, still injured." * event.from_sickbay


@render.register
def _(event: OfficerMoved) -> Post:
    deed = "is recalled to duty, still injured" if event.to == "duty" else "joins the reserve"
    return Post(prose(f"{event.officer.name} {deed}."))


@render.register
def _(event: ShoreTrainingBegun) -> Post:
    back = ", and will then return to the ship if the place is still free" if event.will_return else ""
    return Post(prose(f"{event.officer.name} trains ashore this week for 1 point{back}."))


@render.register
def _(event: OfficerRetired) -> Post:
    return Post(prose(f"{event.officer.name} retires with honour, and {event.points} points."))


@render.register
def _(event: OfficerAwarded) -> Post:
    return Post(prose(f"{event.officer.name} is awarded {count(event.points, 'point')} by the umpire."))


@render.register
def _(event: VictoryPointsAwarded) -> Post:
    earned = (
        f"{event.ship.name} earns {count(event.points, 'victory point')} for {event.side}, which now has {event.total}."
    )
    return Post(prose(earned if event.pool is None else f"{earned} Its pool has {count(event.pool, 'point')}."))


@render.register
def _(event: OfficerClaimed) -> Post:
    return Post(prose(f"{event.player} now plays {event.officer.name}."))
