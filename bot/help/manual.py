"""The passages of the manual that `/help` and `/rule` answer with.

A comment marks one: `<!-- rule: name, other name; help: topic; options: pace, threads -->`. Under a heading, it marks
the text up to the next heading or `<!-- more -->`. At the end of a list item that begins in bold, it marks that item.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import bot

_PACKAGE = Path(bot.__file__).parent
# A wheel carries the pages inside the package; a clone has them beside it.
FOLDER = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parent / "docs"

_MARK = r"<!-- (?P<mark>(?:rule|help): [^>]+) -->"
_SECTION = re.compile(
    rf"^#+ (?P<title>[^\n]+)\n+{_MARK}\n(?P<text>.*?)(?=^#+ |^(?P<more><!-- more -->)|\Z)", re.MULTILINE | re.DOTALL
)
_ITEM = re.compile(rf"^- \*\*(?P<title>.+?)[.:]?\*\* (?P<text>.+) {_MARK}$", re.MULTILINE)
_LINK = re.compile(r"\[([^\]]+)\]\(([^)#]*)#?([^)]*)\)")
_TABLE_ROW = re.compile(r"^\| (?P<first>.+?) \| (?P<rest>.*?) ?\|$(?P<head>\n\| ---.*)?", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
    page: str = ""
    rules: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    continues: bool = False
    """Whether the manual says more than this text."""


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def passages() -> list[Passage]:
    return read_passages({path.name: path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.md"))})


def read_passages(pages: Mapping[str, str]) -> list[Passage]:
    """The marked passages of pages that are given by file name, in Discord's markdown."""
    found = [passage for name, text in pages.items() for passage in _marked(name, text)]
    commands = {
        (each.page, anchor(each.title)): f"/rule {each.rules[0]}" if each.rules else f"/help topic:{each.topics[0]}"
        for each in found
    }
    return [replace(each, text=_for_discord(each, commands)) for each in found]


def _marked(page: str, text: str) -> Iterator[Passage]:
    for match in (*_SECTION.finditer(text), *_ITEM.finditer(text)):
        fields = (field.split(": ") for field in match["mark"].split("; "))
        names = {key: tuple(values.split(", ")) for key, values in fields}
        yield Passage(
            match["title"],
            match["text"],
            page,
            rules=names.get("rule", ()),
            topics=names.get("help", ()),
            options=names.get("options", ()),
            continues=bool(match.groupdict().get("more")),
        )


def _for_discord(passage: Passage, commands: Mapping[tuple[str, str], str]) -> str:
    """Discord shows no comments, relative links or tables."""

    def link(match: re.Match[str]) -> str:
        command = commands.get((match[2] or passage.page, match[3]))
        return f"{match[1]} (`{command}`)" if command else match[1]

    def row(match: re.Match[str]) -> str:
        return f"{'-#' if match['head'] else '-'} {match['first']}: {match['rest'].replace(' | ', ' · ')}"

    text = _LINK.sub(link, re.sub(r" ?<!--.*?-->", "", passage.text))
    return _TABLE_ROW.sub(row, text).replace("```text\n", "```\n").strip()
