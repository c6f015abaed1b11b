"""House rules, and an umpire's order that was refused."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fasa import events


@render.register
def _(event: events.HouseRulesOn) -> Post:
    return Post(prose(f"FASA house rules now on: {listed(f'`{option}`' for option in event.options)}. See `/rule`."))


@render.register
def _(event: events.ShieldRefreshAsked) -> Post:
    return Post(
        prose(
            "Shields refill once a turn. If this club refills them every phase, the umpire should say so now: "
            "`/umpire option name:shield_refresh value:phase`."
        )
    )


@render.register
def _(event: events.UmpireOrderRefused) -> Post:
    public = f"{event.ship.name} could not carry out the umpire's order. Its side is told why."
    return Post(prose(event.refusal or public))
