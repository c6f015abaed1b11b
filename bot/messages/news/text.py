"""An item of news as plain text. Each kind registers its words with `news_text`."""

from dataclasses import dataclass
from functools import singledispatch

from rules.campaign.news import StoredNews
from rules.core.events import Event

MOST_NAMED = 8


@dataclass(frozen=True)
class NewsLine:
    """A story, with the name that it stands under."""

    subject: str | None
    text: str

    def __str__(self) -> str:
        return f"{self.subject}: {self.text}" if self.subject else self.text


@singledispatch
def news_text(item: Event) -> str | NewsLine:
    raise TypeError(f"no words for {item.kind}")


def news_line(item: Event) -> NewsLine:
    text = news_text(item)
    return text if isinstance(text, NewsLine) else NewsLine(None, text)


def sentence(item: Event) -> str:
    return str(news_text(item))


@news_text.register
def _(item: StoredNews) -> NewsLine:
    return NewsLine(item.subject, item.text)
