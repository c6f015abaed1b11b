"""An umpire's own charts."""

from bot.messages.markdown import prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.fasa.charts.load import ChartsLoaded


@render.register
def _(event: ChartsLoaded) -> Post:
    lettered = {"firing charts": event.firing, "damage charts": event.location, "plasma tables": event.plasma}
    lettered["stress charts"] = event.stress
    parts = [f"{name} {', '.join(letters)}" for name, letters in lettered.items() if letters]
    contents = "; ".join([*parts, *(f"the {name} table" for name in event.whole)])
    return Post(prose(f"FASA battles now take these from “{event.name}”: {contents}. Any others stay as they were."))
