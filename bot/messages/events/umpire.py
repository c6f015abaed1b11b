"""What an umpire rules."""

from bot.messages.markdown import plain, prose, when
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.campaign.chat import Announced
from rules.campaign.starmap.records import place_of
from rules.campaign.umpire.events import (
    Corrected,
    EncounterDelayed,
    OfficerCreated,
    OfficerDemoted,
    OfficerFreed,
    OptionChanged,
    OrderUndone,
    Peeked,
    SealedOrdersUndone,
    SideCorrected,
    SupplyCorrected,
    UndoneOrdersDismissed,
    UndoRequested,
)
from rules.campaign.umpire.undone_orders import DismissUndoneOrders
from rules.core.english import listed
from rules.core.options import describe, option_fields

_SEALED = "a sealed value, which its own side is told"


@render.register
def _(event: OptionChanged) -> Post:
    about = f" {describe(event.name)}." if event.name in option_fields() else ""
    return Post(prose(f"Option `{event.name}` is now `{event.value}`.{about}"))


@render.register
def _(event: Peeked) -> Post:
    return Post(prose(f"Umpire {event.umpire} looks at what {event.side} keeps sealed."))


@render.register
def _(event: OfficerCreated) -> Post:
    facts = f"{listed(event.fields)}, {event.points} points, level {event.level}"
    return Post(prose(f"{event.officer.name} ({facts}) joins the reserve of {event.side}."))


@render.register
def _(event: OfficerDemoted) -> Post:
    return Post(
        prose(f"{event.officer.name} is demoted to {event.rank}{', and joins the reserve' * event.to_reserve}.")
    )


@render.register
def _(event: OfficerFreed) -> Post:
    return Post(prose(f"{event.officer.name} is freed, and joins the reserve."))


@render.register
def _(event: Corrected) -> Post:
    change = f" from {event.old} to {event.new}" if event.old and event.new else ""
    reads = "" if change and event.reads == event.new else f" It now reads: {event.reads or _SEALED}."
    return Post(prose(f"{event.subject.name}: {event.field} is set{change}.{reads}"))


@render.register
def _(event: SideCorrected) -> Post:
    was = f" It was {event.old}." if event.old else ""
    return Post(prose(f"{event.side}: {event.field} is set to {event.value or _SEALED}.{was}"))


@render.register
def _(event: SupplyCorrected) -> Post:
    return Post(prose(f"The umpire sets the supply of {event.side} to {event.new}. It was {event.old}."))


@render.register
def _(event: SealedOrdersUndone) -> Post:
    return Post("Any sealed order given since then is undone too. `/todo` shows yours.", mentions=event.mentions)


@render.register
def _(event: EncounterDelayed) -> Post:
    return Post(prose(f"The battle {place_of(event.system, event.lane_to)} will open") + f" {when(event.at)}.")


@render.register
def _(event: UndoneOrdersDismissed) -> Post:
    return Post("The undone orders are off your list.")


@render.register
def _(event: OrderUndone) -> Post:
    order = render(event.receipt).text if event.receipt else plain(event.typed)
    head = plain(f"an order of {event.author}'s was undone, so give it again if you still want it")
    buttons = (Button(label="Dismiss undone orders", target=DismissUndoneOrders()),) if event.last else ()
    return Post(f"- {head}: {order}", buttons=buttons)


@render.register
def _(event: Announced) -> Post:
    return Post(prose(f"From umpire {event.umpire}: {event.text}"))


@render.register
def _(event: UndoRequested) -> Post:
    return Post(prose(f"{event.player} asks to undo, in {event.battle}:"))
