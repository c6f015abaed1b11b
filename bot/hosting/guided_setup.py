"""`wardroom setup`: from no token to an invitation."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

import discord
import typer
from pydantic import SecretStr

from bot.hosting.invitation import invitation
from bot.hosting.log_setup import redacted
from bot.hosting.terminal import fail
from bot.interactions.command_sync import may_be_user_installed
from bot.services.errors import NETWORK_ERRORS
from bot.settings import ENV_FILE, Settings
from rules.core.files.decoding import decode

SECONDS_TO_CHECK = 20
STEPS = """Wardroom needs a Discord application of your own.
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token, and copy the token. Leave the privileged intents off.
"""
_TOKEN_LINE = re.compile(r"^[ \t]*(?:export[ \t]+)?DISCORD_TOKEN[ \t]*=.*\n?", re.IGNORECASE | re.MULTILINE)


def set_up(settings: Settings) -> str:
    """Returns the token, once Discord has taken it and it is saved."""
    if not sys.stdin.isatty():
        fail(
            "Setup asks for the token, so it needs a terminal. Without one, put DISCORD_TOKEN in .env, and use `run`.",
            2,
        )
    typer.echo(STEPS)
    keep = ", or press Enter to keep the one that is set" if settings.token else ""
    typed = typer.prompt(f"Paste the token{keep} (it will not show)", "", hide_input=True, show_default=False)
    given = Settings.model_construct(discord_token=SecretStr(typed.strip().strip("\"'") or settings.token))
    if given.application_id is None:
        fail("That is not a bot token, so nothing was saved. Copy it from the Bot page, and run setup again.")
    application = _check(given.token)
    try:
        save_token(given.token, ENV_FILE)
    except OSError as error:
        fail(f"The token is good, but .env cannot be written: {error.strerror}.")
    typer.echo(f"Discord knows this bot as {application.name}. Its token is saved in {ENV_FILE.resolve()}.\n")
    typer.echo(invitation(application.id))
    if not may_be_user_installed(application):
        typer.echo("The personal link works once you tick User Install on the application's Installation page.")
    typer.echo("\nOpen the invite link, and pick your server. Once the bot runs, type /campaign create in a channel.")
    return given.token


def _check(token: str) -> discord.AppInfo:
    async def log_in() -> discord.AppInfo:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(SECONDS_TO_CHECK):
            await client.login(token)
            assert client.application
            return client.application

    try:
        return asyncio.run(log_in())
    except discord.LoginFailure:
        fail("Discord refused that token, so nothing was saved. Reset it on the Bot page, and run setup again.")
    except (*NETWORK_ERRORS, OSError) as error:
        cause = " ".join(redacted(str(error), token).split()) or "no answer"
        fail(f"Cannot reach Discord, so nothing was saved ({cause}). Check the network, and run setup again.")


def save_token(token: str, file: Path) -> None:
    """Other lines are kept. The file is replaced whole, by one that only its owner could ever read."""
    file = file.resolve()
    others = _TOKEN_LINE.sub("", decode(file.read_bytes())).rstrip("\n") if file.exists() else ""
    handle, name = tempfile.mkstemp(prefix=".env.", dir=file.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as new:
            new.write(f"{others}\nDISCORD_TOKEN={token}\n".lstrip("\n"))
            new.flush()
            os.fsync(handle)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
