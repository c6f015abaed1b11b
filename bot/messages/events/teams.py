"""Ships that change hands, silent players, vacant seats, held pings and disputes."""

from bot.messages.markdown import bold, lines, plain, when
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.campaign.teams.disputes import CloseDispute
from rules.campaign.teams.events import (
    DisputeClosed,
    Disputed,
    NewcomerBriefed,
    PingsSet,
    SeatVacant,
    ShipsHandedOver,
    ShipsReceived,
    SideCovered,
    StillOwed,
    WeekMissed,
)
from rules.campaign.teams.seats import TakeSeat
from rules.core import zones
from rules.core.english import listed

_MOST_NAMED = 6
_LEVELS = {
    "all": "You are pinged for everything.",
    "due": "You are pinged only for what is due.",
    "never": "You are never pinged. `/todo` shows what is due.",
}


def _names(names: tuple[str, ...]) -> str:
    return plain(listed(names, most=_MOST_NAMED))


@render.register
def _(event: ShipsHandedOver) -> Post:
    return Post(f"{plain(event.by)} hands ships to {plain(event.to)}.", mentions=event.mentions)


@render.register
def _(event: ShipsReceived) -> Post:
    return Post(f"{plain(event.player)} now commands {_names(event.ships)}.")


@render.register
def _(event: SideCovered) -> Post:
    text = f"{plain(event.side)} is silent: the computer gives its fleet orders until one of its players acts."
    return Post(text, mentions=event.mentions)


@render.register
def _(event: WeekMissed) -> Post:
    text = f"{plain(event.player)} missed a week: {plain(event.stand_in)} commands their ships until they act."
    return Post(text, mentions=event.mentions)


@render.register
def _(event: SeatVacant) -> Post:
    why = f"{plain(event.player)} has been silent for two weeks" if event.player else "nobody plays it"
    button = Button(label=f"Take a seat: {event.side}", target=TakeSeat(side=event.side_id))
    return Post(f"{bold(event.side)} has a vacant seat: {why}.", buttons=(button,), mentions=event.mentions)


@render.register
def _(event: NewcomerBriefed) -> Post:
    team = f", with {_names(event.teammates)}" * bool(event.teammates)
    week = f"Week {event.week}" + f" of {event.last_week}" * bool(event.last_week)
    scores = ", ".join(f"{(bold if name == event.side else plain)(name)} {points}" for name, points in event.scores)
    return Post(
        lines(
            f"**Briefing for {plain(event.player)}.** You play {bold(event.side)}{team}.",
            f"- Your ships: {_names(event.ships) or 'none yet'}.",
            f"- We hold {_names(event.systems) or 'no system'}, with {event.supply} supply."
            * (event.supply is not None),
            f"- {week}. Victory points: {scores}.",
            f"- Due: {_names(event.chores) or 'nothing'}. The week ends {when(event.week_due)}.",
        )
    )


@render.register
def _(event: PingsSet) -> Post:
    quiet = "You have no quiet hours."
    if event.quiet:
        start, end = event.quiet
        quiet = f"Quiet hours are {start:%H:%M} to {end:%H:%M} {plain(zones.described(event.zone))}."
    return Post(_LEVELS[event.level] + f" {quiet}" * (event.level != "never"))


@render.register
def _(event: StillOwed) -> Post:
    due = f", due <t:{int(event.due.timestamp())}:R>" if event.due else ""
    return Post(f"⏰ Still waiting{due}: {plain(listed(event.chores, most=3))}", mentions=event.mentions)


@render.register
def _(event: Disputed) -> Post:
    head = f"{plain(event.by)} raises a dispute" + (f" in {plain(event.battle)}" if event.battle else "")
    held = f"The battle's clock is held for a day: its deadline is now {when(at)}." if (at := event.held_until) else ""
    return Post(
        lines(
            f"⚖️ {head}:",
            f"> {plain(event.reason)}",
            held,
            "Its clock has been held once, and runs on." * event.already_held,
        ),
        ping=f"{head}: an umpire's ruling is due" * bool(event.mentions),
        buttons=(Button(label="Close the dispute", target=CloseDispute(dispute=event.dispute)),),
        mentions=event.mentions,
    )


@render.register
def _(event: DisputeClosed) -> Post:
    deed = "withdraws their dispute" if event.withdrawn else f"closes the dispute that {plain(event.raised_by)} raised"
    return Post(f"{plain(event.by)} {deed}.", mentions=event.mentions)
