"""An umpire's correction to a ship whose state is hidden."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.fullthrust.damage.corrections import HiddenShipCorrected


@render.register
def _(event: HiddenShipCorrected) -> Post:
    if event.refusal:
        return Post(prose(f"The umpire could not set {event.ship.name}, so please tell them. {event.refusal}"))
    return Post(prose(f"The umpire sets {event.ship.name}: {event.condition}."))
