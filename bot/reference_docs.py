"""Writes the manual's reference page, and its numbers from data files. `make docs` runs it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

import typer
from discord import app_commands

from bot.cli import app
from bot.cogs import COMMANDS
from bot.cogs.slash import USUAL, Slash
from bot.messages.markdown import lines, paragraphs
from bot.messages.presenter import PRESENTERS
from rules.campaign.files.objectives import built_in_objectives
from rules.campaign.games import GAMES
from rules.cards.event_deck import EventCard, stock_cards
from rules.core import data
from rules.core.english import count
from rules.core.names import slug
from rules.core.options import Options, describe, option_fields, suggestions
from rules.officers.actions import COMMAND, actions
from rules.officers.officer import FIELDS, BridgePost

_SKILLS = (COMMAND, *(post.value for post in BridgePost if post in FIELDS))


def page() -> str:
    return (
        paragraphs(
            "# Reference",
            "`make docs` writes this page from the code. Do not edit it by hand.",
            "[Commands](#commands) · [Command line](#command-line) · [Options](#options) · "
            "[Action prices](#action-prices) · [Events](#events) · [Objectives](#objectives) · "
            "[Designs](#designs) · [Systems](#systems)",
            *_commands(),
            *_command_line(),
            *_options(),
            *_prices(),
            *_events(),
            *_objectives(),
            *_designs(),
            *_game_tables(),
        )
        + "\n"
    )


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = ((str(cell).replace("|", "\\|") for cell in row) for row in (head, ["---"] * len(head), *rows))
    return lines(*(f"| {' | '.join(row)} |" for row in cells))


def _commands() -> Iterator[str]:
    yield "## Commands"
    yield "An option in brackets may be left out. These mean the same wherever a command does not say otherwise:"
    yield _table(("Option", "Meaning"), ((f"`{name}`", meaning) for name, meaning in USUAL.items()))
    sections = {"Anywhere": [top for top in COMMANDS if isinstance(top, app_commands.Command)]}
    for top in COMMANDS:
        if isinstance(top, app_commands.Group):
            sections[f"/{top.name}"] = [each for each in top.walk_commands() if isinstance(each, app_commands.Command)]
    for title, commands in sections.items():
        yield f"### {title}"
        yield _table(("Command", "What it does", "Options"), map(_command, commands))


def _command(command: Slash) -> tuple[str, str, str]:
    names = (option.name if option.required else f"[{option.name}]" for option in command.parameters)
    own = (option for option in command.parameters if option.description != USUAL.get(option.name))
    return (
        f"`/{' '.join((command.qualified_name, *names))}`",
        command.description,
        "<br>".join(f"`{option.name}`: {option.description}" for option in own),
    )


def _command_line() -> Iterator[str]:
    yield "## Command line"
    program: Any = typer.main.get_command(app)
    yield _table(("Command", "What it does", "Flags"), map(_subcommand, program.commands.values()))


def _subcommand(command: Any) -> tuple[str, str, str]:
    flags = [each for each in command.params if each.param_type_name == "option"]
    arguments = (
        each.name.upper() if each.required else f"[{each.name.upper()}]" for each in command.params if each not in flags
    )
    spellings = (", ".join(f"`{name}`" for name in (*flag.opts, *flag.secondary_opts)) for flag in flags)
    return (
        f"`{' '.join(('wardroom', command.name, *arguments))}`",
        command.help,
        "<br>".join(f"{spelt}: {flag.help}" for spelt, flag in zip(spellings, flags, strict=True)),
    )


def _options() -> Iterator[str]:
    yield "## Options"
    yield "An umpire sets them with `/umpire option`."
    rows = ((f"`{name}`", f"`{Options().shown(name)}`", _values(name), describe(name)) for name in option_fields())
    yield _table(("Option", "Default", "Values", "Meaning"), rows)


def _values(name: str) -> str:
    field = option_fields()[name]
    if field.annotation is int:
        least, most = field.metadata
        return f"{least.ge} to {most.le}"
    free = field.annotation is str or int in get_args(field.annotation)
    return "such as " * free + ", ".join(f"`{value}`" for value in suggestions(name))


def _prices() -> Iterator[str]:
    yield "## Action prices"
    yield "Prices are in actions. Where there are three, they are for a small, medium and large body."
    rows = (
        (f"`{action.id}`", action.when, action.effect, *(_price(action.prices.get(skill, ())) for skill in _SKILLS))
        for action in actions().values()
    )
    yield _table(("Action", "When", "Effect", *(skill.title() for skill in _SKILLS)), rows)


def _price(price: int | tuple[int, ...]) -> str:
    return str(price) if isinstance(price, int) else "/".join(map(str, price))


def _events() -> Iterator[str]:
    yield "## Events"
    yield f"The stock deck has {len(stock_cards())} cards. [Damage](damage.md#rulings-on-events) has the rulings."
    rows = ((card.name, copies, _timing(card), card.text) for card, copies in Counter(stock_cards()).items())
    yield _table(("Event", "Cards", "When", "Effect"), rows)


def _timing(card: EventCard) -> str:
    if card.kept:
        return "kept until played"
    return f"{count(card.turns, 'turn')}, from the next" if card.turns else "by its own rule"


def _objectives() -> Iterator[str]:
    yield "## Objectives"
    yield "These are built in. [Battles](battles.md#objectives) has the rules, and `/battle status` each goal's points."
    rows = (
        (f"`{slug(objective.name)}`", objective.turns, *(f"{role.name}: {role.line}" for role in objective.roles))
        for objective in built_in_objectives()
    )
    yield _table(("Objective", "Turns", "Attacker", "Defender"), rows)


def _designs() -> Iterator[str]:
    yield "## Designs"
    yield "These are built in. `/ship design` shows one in full."
    rows = (
        (design.name, design.game, design.mass or "", design.points, design.berths)
        for game in GAMES.values()
        for design in game.every_design()
    )
    yield _table(("Design", "Game", "Mass", "Points", "Berths"), rows)


def _game_tables() -> Iterator[str]:
    for table in (table for presenter in PRESENTERS.values() for table in presenter.reference_tables()):
        yield from (f"## {table.heading}", table.introduction, _table(table.columns, table.rows))


def with_numbers(text: str) -> str:
    """Set each number that names its source, as `12<!--season.weeks-->` does, from that data file."""
    table = cache(data.table)

    def number(match: re.Match[str]) -> str:
        file, *keys = match[1].split(".")
        value: Any = table(file)
        for key in keys:
            value = value[int(key)] if isinstance(value, list) else value[key]
        return f"{value}<!--{match[1]}-->"

    return re.sub(r"\d+(?:[./]\d+)?<!--([\w./-]+)-->", number, text)


def main(path: Path) -> None:
    """Write the reference page to PATH, and set the numbers in the pages beside it."""
    path.write_text(page(), encoding="utf-8", newline="\n")
    for other in path.parent.glob("*.md"):
        other.write_text(with_numbers(other.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    typer.run(main)
