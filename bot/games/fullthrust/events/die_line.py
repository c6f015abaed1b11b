"""The line that tells of one die."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import rolled
from rules.core.events import Ref


def die_line(ship: Ref, what: str, die: int, need: int | None, result: str) -> Post:
    return Post(f"🎲 {plain(ship)} {plain(what)}: {rolled(die, need)}; {plain(result)}.")
