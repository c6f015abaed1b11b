"""What the bot has to say, and packing it into messages that fit Discord's limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import field_validator

from bot.messages.markdown import mention
from rules.core.english import shortened
from rules.core.model import Frozen, Subkind, Tagged

LONGEST_CONTENT = 2000
LONGEST_EMBED = 4096
LONGEST_TITLE = 256
LONGEST_BODY = 6000 - LONGEST_TITLE
"""A message's embeds share 6000 characters."""
LONGEST_LABEL = 80
MOST_BUTTONS = 25
MOST_FILES = 9
MOST_MENTIONS = 40
PLAY = "Play"
"""The label of the button that comes first in any message."""


class Page(Tagged):
    """Something to look at, where a button leads to no command."""


class Button(Frozen):
    """Its target is the command or page that it stands for."""

    label: str
    target: Subkind[Tagged]
    main: bool = False

    @field_validator("label")
    @classmethod
    def _fits(cls, label: str) -> str:
        return shortened(label, LONGEST_LABEL)


@dataclass(frozen=True)
class Post:
    """Markdown of any length. One with a title starts a new message; one without carries on the last."""

    text: str = ""
    title: str | None = None
    buttons: tuple[Button, ...] = ()
    picture: Tagged | None = None
    mentions: tuple[int, ...] = ()
    ping: str = ""
    """A line that follows the mentions at the top of the message, which is all that a phone previews."""
    picture_first: bool = False


class Message(Frozen):
    kind: Literal["message"] = "message"
    title: str | None = None
    body: str = ""
    buttons: tuple[Button, ...] = ()
    pictures: tuple[Subkind[Tagged], ...] = ()
    mentions: tuple[int, ...] = ()
    ping: str = ""
    picture_first: bool = False
    battle: int | None = None
    """It goes to this battle's thread, if there is one."""
    thread_name: str | None = None
    """It goes to the channel, and the battle's thread is then opened from it."""

    @property
    def is_embedded(self) -> bool:
        """Whether the body is an embed's, where a mention would ping nobody."""
        return bool(self.title or self.picture_first)

    @property
    def content(self) -> str:
        body = "" if self.is_embedded else self.body
        mentions = " ".join(call for call in map(mention, self.mentions) if call not in body + self.ping)
        parts = (f"{mentions} {self.ping}".strip(), body) if self.ping else (body, mentions)
        return "\n".join(filter(None, parts))

    @property
    def panels(self) -> list[str]:
        """The body as the texts of one embed or two. No line is so long that the second could overflow."""
        if len(self.body) <= LONGEST_EMBED:
            return [self.body]
        cut = self.body.rindex("\n", 0, LONGEST_EMBED)
        return [self.body[:cut].rstrip(), self.body[cut:].lstrip("\n")]

    @property
    def fits(self) -> bool:
        return (
            len(self.content) <= LONGEST_CONTENT
            and len(self.body) <= LONGEST_BODY
            and len(self.buttons) <= MOST_BUTTONS
            and len(self.pictures) <= MOST_FILES
            and len(self.mentions) <= MOST_MENTIONS
        )

    def joined(self, more: "Message") -> "Message":
        # Without a blank line after a list or a quotation, what follows is drawn inside it.
        ends_block = _in_block(self.body.rpartition("\n")[2]) and not _in_block(more.body) and more.body[:1] != "\n"
        return Message(
            title=self.title,
            body=("\n\n" if ends_block else "\n").join(filter(None, (self.body, more.body))),
            buttons=tuple({button.target: button for button in (*self.buttons, *more.buttons)}.values()),
            pictures=(*self.pictures, *more.pictures),
            mentions=tuple(dict.fromkeys((*self.mentions, *more.mentions))),
            ping="\n".join(filter(None, (self.ping, more.ping))),
            picture_first=self.picture_first or more.picture_first,
        )


def _in_block(line: str) -> bool:
    return line.startswith(("- ", "  ", "> "))


def pack(posts: Iterable[Post]) -> list[Message]:
    """As few messages as will hold the posts, split between lines, with nothing left out."""
    messages = [Message()]
    for post in posts:
        if post.title:
            messages.append(Message(title=shortened(post.title, LONGEST_TITLE)))
        elif _look_alike(post.buttons, messages[-1].buttons):
            messages.append(Message(title=_continued(messages[-1].title)))
        for piece in _pieces(post):
            if (longer := messages[-1].joined(piece)).fits:
                messages[-1] = longer
            else:
                messages.append(piece.replace(title=_continued(messages[-1].title)))
    return [_finished(message) for message in messages if message != Message()]


def _finished(message: Message) -> Message:
    play_first = sorted(message.buttons, key=lambda button: button.label != PLAY)
    return message.replace(body=message.body.strip(), buttons=tuple(play_first))


def _look_alike(buttons: Iterable[Button], others: Sequence[Button]) -> bool:
    """Two Accept buttons under one message would leave the reader guessing which answers what."""
    return any(one.label == other.label and one.target != other.target for one in buttons for other in others)


def _continued(title: str | None) -> str | None:
    return title and shortened(title.removesuffix(" (continued)"), LONGEST_TITLE - 12) + " (continued)"


def _pieces(post: Post) -> Iterator[Message]:
    """The least that can go in a message. A blank line travels with the line after it."""
    gap = ""
    for line in post.text.split("\n"):
        for part in _wrapped(line):
            yield Message(body=gap + part)
            gap = ""
        gap = "" if line else "\n"
    yield from (Message(ping=part) for part in _wrapped(post.ping))
    yield from (Message(mentions=(user,)) for user in post.mentions)
    yield from (Message(pictures=(picture,), picture_first=post.picture_first) for picture in [post.picture] if picture)
    yield from (Message(buttons=(button,)) for button in post.buttons)


def _wrapped(line: str) -> Iterator[str]:
    """A line too long for any message breaks after a comma, at a space, or else anywhere but inside an escape."""
    while len(line) >= LONGEST_CONTENT:
        head = line[: LONGEST_CONTENT - 1]
        to_comma = head[: head.rfind(", ") + 1]
        head = to_comma or head.rpartition(" ")[0] or head.rstrip("\\") or head[: len(head) // 2 * 2]
        yield head
        line = line[len(head) :].lstrip(" ")
    if line:
        yield line
