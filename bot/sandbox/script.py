"""Reading one line of a script, and doing it as Discord would deliver it."""

import re
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

import simcord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.cogs import COMMANDS
from bot.cogs.slash import Slash
from bot.interactions.modals import FIELD
from bot.sandbox.server import SentMessage, SimServer
from rules.core.english import listed
from rules.core.names import nearest

_UNITS = {"m": "minutes", "h": "hours", "d": "days"}
_QUOTED = r'"((?:[^"\\]|\\.)*)"(?=\s|$)|“([^”]*)”(?=\s|$)'
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
LONGEST_WAIT = timedelta(days=3650)


class ScriptError(Exception):
    """A line that Discord itself could not have delivered."""


@cache
def all_commands() -> dict[str, Slash]:
    walked = (
        each for top in COMMANDS for each in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    )
    return {each.qualified_name: each for each in walked if isinstance(each, app_commands.Command)}


async def perform(server: SimServer, line: str, folder: Path | None) -> list[SentMessage]:
    """Returns all that was sent because of the line. Files are relative to `folder`; with none, none is read."""
    line = line.strip()
    try:
        if line.lower() == "restart":
            await server.restart()
        elif passing := re.fullmatch(r"(wait|down)\s+([^:]*)", line, re.IGNORECASE):
            await (server.wait if passing[1].lower() == "wait" else server.restart)(duration(passing[2]))
        elif spoken := re.fullmatch(r"([^\s:/][^:/]{0,31}?)\s*:\s*(.+)", line):
            return [*await _act(server, spoken[1], spoken[2], folder), *server.news()]
        else:
            raise ScriptError('expected `name: /command`, `name: click "Label"`, `wait 7d`, `down 36h` or `restart`')
    except simcord.SetupError as error:
        raise ScriptError(str(error)) from None
    return server.news()


def duration(text: str) -> timedelta:
    span = r"([0-9]{1,7}(?:\.[0-9]+)?)\s*([mhd])\s*"
    spans = re.findall(span, text.lower()) if re.fullmatch(f"(?:{span})+", text.lower()) else []
    total = sum((timedelta(**{_UNITS[unit]: float(amount)}) for amount, unit in spans), timedelta(0))
    if not spans or total > LONGEST_WAIT:
        raise ScriptError(f"{text!r} is not a time such as 90m, 36h or 7d, of ten years at most")
    return total


async def _act(server: SimServer, who: str, deed: str, folder: Path | None) -> list[SentMessage]:
    member, (verb, _, rest) = server.member(who), deed.partition(" ")
    if verb.lower() == "click":
        label = _value(rest.strip())
        button = server.newest_button(who, label)
        if button is None:
            raise ScriptError(f"{who} can see no button labelled {label!r}")
        return _form_in(server, who, await member.click(button[0], custom_id=button[1]))
    if verb.lower() == "choose":
        labels = _labels(rest.strip())
        menu = server.newest_menu(who, labels)
        if menu is None:
            raise ScriptError(f"{who} can see no menu with {listed(map(repr, labels))}")
        return _form_in(server, who, await member.select(menu[0], menu[2], custom_id=menu[1]))
    if verb.lower() == "submit":
        if who not in server.forms:
            raise ScriptError(f"{who} has no form open")
        await member.submit_modal(server.forms.pop(who), {FIELD: _value(rest.strip())})
    elif verb.lower() == "complete":
        command, typed = _parse(rest.strip())
        if not typed:
            raise ScriptError("complete needs an option to type in, such as `ship:Ho`")
        option, partial = typed.popitem()
        given = _convert(server, command, typed, folder)
        choices = await member.autocomplete(server.channel, command.qualified_name, option, partial, **given)
        return [SentMessage(to=who, text="\n".join(choice["name"] for choice in choices))]
    else:
        command, typed = _parse(deed)
        given = _convert(server, command, typed, folder)
        return _form_in(server, who, await member.slash(server.channel, command.qualified_name, **given))
    return []


def _form_in(server: SimServer, who: str, result: simcord.InteractionResult) -> list[SentMessage]:
    if result.modal is None:
        return []
    server.forms[who] = result
    field = result.modal["components"][0]["component"]
    return [SentMessage(to=who, text=f"{result.modal['title']}\n{field.get('value', '')}")]


def _parse(text: str) -> tuple[Slash, dict[str, str]]:
    """A value in quotes may hold anything. One without runs up to the next option's name."""
    head = re.match(r"/([\w-]+(?:\s+[\w-]+(?![\w:-]))*)\s*", text)
    name = " ".join(head[1].lower().split()) if head else text
    command = all_commands().get(name)
    if head is None or command is None:
        near = "".join(f"; did you mean /{each}?" for each in nearest(name, all_commands(), most=1))
        raise ScriptError(f"there is no command /{name.lstrip('/')}{near}")
    names = [parameter.name for parameter in command.parameters]
    typed, rest = {}, text[head.end() :]
    while rest:
        pair = re.match(rf"(\w+):(?!\s+\w+:)\s*({_QUOTED}|.*?(?=\s+[a-z_]+:|$))\s*|(\w+):\s*", rest)
        option = (pair[1] or pair[5]).lower() if pair else rest
        if pair is None or option not in names or option in typed:
            takes = f"the options {listed(names)}, once each" if names else "no options"
            raise ScriptError(f"/{name} takes {takes}, and not {option!r}")
        typed[option], rest = _value(pair[2] or ""), rest[pair.end() :]
    return command, typed


def _value(text: str) -> str:
    quoted = re.fullmatch(_QUOTED, text)
    if quoted is None and text.startswith('"'):
        raise ScriptError(f"the quotes in {text} are not closed")
    if quoted is None or quoted[1] is None:
        return quoted[2] if quoted else text
    return re.sub(r'\\([n"\\])', lambda escape: "\n" if escape[1] == "n" else escape[1], quoted[1])


def _labels(text: str) -> list[str]:
    """One label, or several in quotes, with or without commas between them."""
    quoted = r""""(?:[^"\\]|\\.)*"|“[^”]*”"""
    several = re.fullmatch(rf"(?:(?:{quoted})[\s,]*)+", text)
    return [_value(label) for label in (re.findall(quoted, text) if several else [text])]


def _convert(server: SimServer, command: Slash, typed: dict[str, str], folder: Path | None) -> dict[str, Any]:
    types = {parameter.name: parameter.type for parameter in command.parameters}
    given: dict[str, Any] = {}
    for option, text in typed.items():
        try:
            given[option] = _as(types[option], text, server, folder)
        except (ValueError, KeyError):
            raise ScriptError(
                f"Discord takes only a {types[option].name} value for {option}, and not {text!r}"
            ) from None
        except OSError as error:
            raise ScriptError(f"cannot read {error.filename}: {error.strerror}") from None
    return given


def _as(type: OptionType, text: str, server: SimServer, folder: Path | None) -> Any:
    match type:
        case OptionType.integer:
            return int(text)
        case OptionType.number:
            return float(text)
        case OptionType.boolean:
            return _BOOLEANS[text.lower()]
        case OptionType.user:
            return server.member(text.removeprefix("@"))
        case OptionType.attachment:
            if folder is None:
                raise ScriptError("to attach a file, type / and pick the command from the list")
            return Path(text).name, (folder / text).read_bytes()
    return text
