"""Who takes and leaves sides, and who umpires."""

from bot.messages.markdown import prose, when
from bot.messages.post import Post
from bot.messages.render import render
from rules.campaign.player_events import (
    JoinRequested,
    PlayerAway,
    PlayerBack,
    PlayerJoined,
    PlayerLeft,
    PlayerReplaced,
    SideFounded,
    UmpireAppointed,
)
from rules.campaign.proposals import ProposalDropped
from rules.core.english import count


@render.register
def _(event: SideFounded) -> Post:
    return Post(prose(f"{event.by} founds the side {event.side} (culture: {event.culture})."))


@render.register
def _(event: PlayerJoined) -> Post:
    taking = f", and takes command of {count(event.ships, 'ship')}" if event.ships else ""
    culture = "" if event.ships or event.mentions else f" (culture: {event.culture})"  # the side may be new
    return Post(prose(f"{event.player} joins {event.side}{culture}{taking}."), mentions=event.mentions)


@render.register
def _(event: PlayerLeft) -> Post:
    return Post(prose(f"{event.player} {'no longer plays' if event.removed else 'leaves'} {event.side}."))


@render.register
def _(event: PlayerAway) -> Post:
    stand_in = event.stand_in or "the computer"
    text = f"{event.player} is away. Nothing will wait for them, and {stand_in} will command their ships, until"
    return Post(prose(text) + f" {when(event.until)}.")


@render.register
def _(event: PlayerBack) -> Post:
    return Post(prose(f"{event.player} is back."))


@render.register
def _(event: PlayerReplaced) -> Post:
    return Post(prose(f"{event.by} takes over from {event.player} for {event.side}."), mentions=event.mentions)


@render.register
def _(event: UmpireAppointed) -> Post:
    deed = f"dismisses {event.member} as umpire" if event.dismissed else f"appoints {event.member} an umpire"
    return Post(prose(f"{event.by} {deed}."))


@render.register
def _(event: JoinRequested) -> Post:
    coming = f", coming from {event.coming_from}" if event.coming_from else ""
    return Post(prose(f"{event.player} asks to join {event.side}{coming}."))


@render.register
def _(event: ProposalDropped) -> Post:
    heads = {
        "declined": f"{event.by} declines",
        "withdrawn": f"{event.by} withdraws",
        "expired": "Expired without an answer",
        "overtaken": "Lapsed, since the battle has moved on",
    }
    return Post(f"{prose(heads[event.why])}: {render(event.request).text}")
