"""The command line."""

import asyncio
import io
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import discord
import typer

from bot.client import Wardroom
from bot.games.registry import GAME_PRESENTERS
from bot.hosting import backups, integrity_check
from bot.hosting.gc_tuning import tune_gc
from bot.hosting.guided_setup import set_up
from bot.hosting.invitation import invitation
from bot.hosting.log_setup import log_to_stderr, redacted
from bot.hosting.terminal import fail, read_file
from bot.serve import serve
from bot.services.errors import NETWORK_ERRORS
from bot.services.export_files import LARGEST_EXPORT, open_export
from bot.settings import Settings
from bot.store import backup_files
from bot.store.database import Database
from bot.store.errors import Unusable
from rules.campaign.files.verify_dice import verify as verify_export
from rules.core.english import count
from rules.core.files.decoding import decode
from rules.core.refusal import Refusal

app = typer.Typer(
    help="Wardroom umpires play-by-post starship campaigns on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Seed = Annotated[int | None, typer.Option(help="Fix the dice secrets and generated names.")]
DatabaseFile = Annotated[Path | None, typer.Option(help="The database, if it is not the one that `run` uses.")]


@app.callback()
def _speak_utf8() -> None:
    # Redirected output on Windows would otherwise fail at the first emoji.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")


def _check_database(path: Path, code: int = 1) -> None:
    async def open_and_close() -> None:
        await (await Database.open(path)).close()

    try:
        asyncio.run(open_and_close())
    except Unusable as error:
        fail(error, code)


def _settings() -> Settings:
    try:
        return Settings.read()
    except Refusal as refusal:
        fail(f".env: {refusal}", 2)
    except OSError as error:
        fail(f"Cannot read .env: {error.strerror}.", 2)


def _database(given: Path | None) -> Path:
    return (given or _settings().wardroom_database).expanduser()


def _require_simulator() -> None:
    if find_spec("simcord") is None:
        fail('This needs the simulated Discord. In Wardroom\'s folder, run: pip install ".[demo]"')


@app.command()
def setup() -> None:
    """Ask for the bot's token, check and save it, and print the invitation."""
    if set_up(_settings()) != _settings().token:
        fail("DISCORD_TOKEN is also set in the environment, which comes first. Unset it, then use `make run`.")
    if typer.confirm("Start Wardroom now? Ctrl+C stops it", default=True):
        run()
    else:
        typer.echo("Start it from this folder with `make run`, or `wardroom run`.")


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    settings = _settings()
    if not settings.token:
        fail("DISCORD_TOKEN is not set. Run `make setup` or `wardroom setup`, which saves it in .env.")
    if settings.application_id is None:
        fail("DISCORD_TOKEN is not a bot token. Copy it from the Bot page of your Discord application.")
    path = settings.wardroom_database.expanduser()
    _check_database(path)
    typer.echo(f"Database: {path.resolve()}")
    typer.echo(invitation(settings.application_id))
    log_to_stderr(settings.token)
    tune_gc()
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(Wardroom(path), settings.token))
    except Unusable as error:
        fail(error)
    except discord.LoginFailure:
        fail("Discord refused DISCORD_TOKEN. Reset the token on your application's Bot page, and update .env.")
    except (*NETWORK_ERRORS, OSError, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        fail(f"Cannot reach Discord: {' '.join(redacted(str(error), settings.token).split())}")
    typer.echo("Wardroom has stopped.")


@app.command()
def backup(file: Path, db: DatabaseFile = None) -> None:
    """Copy the database to a new file. The bot may be running."""
    if file.exists():
        fail(f"{file} already exists. Name a new file.")
    try:
        backup_files.copy(path := _database(db), file)
    except Unusable as error:
        fail(error)
    typer.echo(f"Copied {path} to {file}. It holds all that is sealed, so guard it like the original.")


@app.command()
def check(db: DatabaseFile = None) -> None:
    """Check the database's integrity, the rules' invariants and every roll. The bot may be running."""
    try:
        findings = asyncio.run(integrity_check.check(path := _database(db)))
    except Unusable as error:
        fail(error)
    for fault in findings.faults:
        typer.echo(f"FAILED: {fault}")
    if findings.faults:
        raise typer.Exit(1)
    typer.echo(f"OK: {path} is sound, with {count(findings.campaigns, 'campaign')}.")


@app.command()
def restore(file: Path, db: DatabaseFile = None) -> None:
    """Put a backup in the database's place. Campaigns come back paused, with new dice secrets."""
    try:
        restored = asyncio.run(backups.restore(file, path := _database(db).resolve()))
    except Unusable as error:
        fail(error)
    typer.echo(f"Restored {path} from {file}, with {count(restored.paused, 'campaign')} paused.")
    if restored.replaced:
        typer.echo(f"The file that was there is kept as {restored.replaced}.")
    if restored.faults:
        fail("\n".join(restored.faults))


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Serve on this local port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    seed: Seed = None,
) -> None:
    """Try the bot in your browser, on a simulated Discord."""
    _require_simulator()
    from bot.sandbox.demo import serve

    try:
        asyncio.run(serve(port, browser, seed))
    except KeyboardInterrupt:
        typer.echo("The demo has ended.")
    except OSError as error:
        fail(f"Cannot serve the demo: {error.strerror or error}.")


@app.command()
def play(
    script: Annotated[Path | None, typer.Argument(help="Without one, lines are read from the keyboard.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each line.")] = False,
    db: Annotated[Path | None, typer.Option(help="Keep the campaign in this file.")] = None,
    out: Annotated[Path | None, typer.Option(help="Save attachments in this folder.")] = None,
    seed: Seed = None,
) -> None:
    """Run a script of commands through the bot, on a simulated Discord."""
    _require_simulator()
    from bot.sandbox.play import ScriptRunner

    try:
        lines = iter(decode(read_file(script, LARGEST_EXPORT)).split("\n")) if script else sys.stdin
        if out:
            out.mkdir(parents=True, exist_ok=True)
    except (Refusal, OSError) as error:
        fail(error, 2)
    if db:
        _check_database(db, 2)
    rehearsal = ScriptRunner(
        script.parent if script else Path(), out, json, forgiving=not script and sys.stdin.isatty()
    )
    raise typer.Exit(asyncio.run(rehearsal.run(lines, db, seed)))


for _presenter in GAME_PRESENTERS:
    for _command in _presenter.terminal_commands:
        app.command()(_command)


@app.command()
def verify(file: Path) -> None:
    """Check every roll in an export against the commitments that were posted."""
    try:
        exported = open_export(read_file(file, LARGEST_EXPORT))
    except Refusal as refusal:
        fail(f"{file}: {refusal}")
    verdict = verify_export(exported)
    if verdict.fault:
        typer.echo(f"FAILED: {verdict.fault}")
        raise typer.Exit(1)
    typer.echo("Compare these commitments with the ones posted in the channel:")
    for secret in exported.secrets:
        typer.echo(f"  {secret.commitment}  {secret.label}{'' if secret.secret else ' (not yet revealed)'}")
    tally = verdict.tally
    typer.echo(
        f"OK: {tally['checked']} rolls checked, {tally['pending']} pending under an unrevealed secret, "
        f"{tally['typed']} typed in from a table. Of them all, {tally['void']} were undone."
    )
