"""Discord's markdown, and keeping what people typed out of it."""

import re
from collections.abc import Iterable
from datetime import datetime

from rules.core.events import Ref

_MARKUP = re.compile(r"[\\*_~|`\[\]<@]|:(?=//)|^[#>+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")


def plain(text: str | Ref) -> str:
    """Text that shows as it was typed: no formatting, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", text.name if isinstance(text, Ref) else text)


def bold(text: str | Ref) -> str:
    return f"**{plain(text)}**"


def prose(text: str) -> str:
    """A sentence from the rules, whose backticks mark code. Names never hold a backtick."""
    return "".join(f"`{part}`" if n % 2 else plain(part) for n, part in enumerate(text.split("`")))


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def headed(title: str, items: Iterable[str]) -> str:
    """A heading over a list, or nothing for an empty list."""
    return f"**{title}**\n{listing}" if (listing := bullets(items)) else ""


def when(moment: datetime) -> str:
    """Each reader sees it in their own zone."""
    stamp = int(moment.timestamp())
    return f"<t:{stamp}:F> (<t:{stamp}:R>)"


def mention(user: int) -> str:
    return f"<@{user}>"
