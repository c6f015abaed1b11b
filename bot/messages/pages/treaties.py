"""`/treaty list`: what stands, what is offered, and the reader's letters."""

from collections.abc import Iterator

from bot.messages.markdown import bold, bullets
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.diplomacy.commands import Signing
from rules.campaign.diplomacy.letters import mailbox_of
from rules.campaign.diplomacy.prisoners import Exchanging
from rules.campaign.diplomacy.treaties import Treaty, standing
from rules.campaign.proposals import Proposal
from rules.campaign.starmap.permissions import may_command
from rules.core.participants import Side
from rules.core.state import Campaign

MOST_LETTERS = 20


def treaty_lines(campaign: Campaign) -> str:
    def line(treaty: Treaty) -> str:
        sides = " and ".join(bold(campaign.side_name(side)) for side in treaty.sides)
        span = "which ends when the week turns" if treaty.ended_by else f"since week {treaty.signed_week}"
        return f"{sides}: {treaty.terms}, {span}."

    offers = (each.request for each in campaign.all(Proposal) if isinstance(each.motion, Signing | Exchanging))
    return bullets([*map(line, standing(campaign)), *(render(offer).text for offer in offers)]) or "No treaty stands."


def treaty_page(campaign: Campaign, user: int) -> Iterator[Post]:
    """An umpire also reads the letters of the umpires' own sides."""
    yield Post(treaty_lines(campaign), title="Treaties")
    for side in campaign.all(Side):
        if may_command(campaign, user, side.id):
            letters = mailbox_of(campaign, side.id).letters
            if letters[MOST_LETTERS:]:
                yield Post(f"-# The latest {MOST_LETTERS} letters. `/campaign export` has them all.")
            yield from map(render, letters[-MOST_LETTERS:])
