"""Deadlines that move, and the campaign's clock stopping and starting."""

from bot.messages.markdown import prose, when
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.deadline_events import CampaignPaused, CampaignResumed, DeadlineMoved, Halted, Rescheduled
from rules.core.english import count


@render.register
def _(event: DeadlineMoved) -> Post:
    cause = {
        "outage": "Wardroom was away, so",
        "pause": "After the pause,",
        "umpire": "By the umpire's leave,",
        "newcomer": "To give the new player a day,",
    }
    deadline = f"the end of week {event.week}"
    if event.battle or event.asker:
        deadline = f"the deadline in {event.battle}" if event.battle else f"the time to answer {event.asker}"
    moves = prose(f"{cause[event.why]} {deadline} moves")
    if event.at is None:
        return Post(f"{moves} {count(event.hours, 'hour')} later. The campaign is still paused.")
    return Post(f"{moves} to {when(event.at)}.")


@render.register
def _(event: CampaignPaused) -> Post:
    return Post("The campaign is paused: no deadline runs, for the week or in any battle.")


@render.register
def _(event: CampaignResumed) -> Post:
    return Post(f"The campaign resumes. Week {event.week} ends {when(event.at)}.")


@render.register
def _(event: Rescheduled) -> Post:
    return Post(prose(f"The week now turns every {event.schedule}. Week {event.week} ends") + f" {when(event.at)}.")


@render.register
def _(event: Halted) -> Post:
    text = (
        f"A deadline failed three times through a fault in Wardroom, so {event.name} is paused. Nothing is lost. "
        "The host's log has the cause, and `/umpire turn resume` tries again."
    )
    return Post(prose(text), mentions=event.mentions)
