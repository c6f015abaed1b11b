"""Declaring a slash command, with one description for each option that many share."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any

from discord import app_commands

from bot.interactions.command_sync import ANYWHERE

Callback = Callable[..., Coroutine[Any, Any, None]]
Slash = app_commands.Command[Any, ..., None]

USUAL = {
    "battle": "Which battle, if there are several",
    "course": "A clock number, 1 to 12",
    "day": "The day on which the week turns",
    "design": "A built-in or imported design",
    "dice": "Dice thrown at a real table, in order: 6 4 1",
    "officer": "A name, or Ship/post",
    "reason": "Why, for the record",
    "ship": "The ship",
    "side": "The side",
    "time": "The local time, such as 20:00",
    "timezone": "A city, country or offset: London, Germany, EST, UTC+2",
    "user": "The member",
    "velocity": "MU a turn",
    "x": "MU from the centre, towards course 3",
    "y": "MU from the centre, towards course 12",
}


def slash(group: app_commands.Group | None, description: str, /, **options: str) -> Callable[[Callback], Slash]:
    """The command is named after its function, less any trailing underscore."""

    def declare(callback: Callback) -> Slash:
        command: Slash = app_commands.Command(
            name=callback.__name__.rstrip("_"), description=description, callback=callback
        )
        names = list(inspect.signature(callback).parameters)[1:]
        app_commands.describe(**{name: options.get(name) or USUAL[name] for name in names})(command)
        if group:
            group.add_command(command)
        return command

    return declare


def anywhere(command: Slash) -> Slash:
    """Marks a command that needs no campaign, and so may be installed to an account and used in any server or DM."""
    command.extras[ANYWHERE] = True
    return command
