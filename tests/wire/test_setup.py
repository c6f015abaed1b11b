"""`wardroom setup`, in this process, with discord.py pointed at the mock."""

import asyncio
import stat
from types import SimpleNamespace

import pytest
from discord.http import Route
from typer.testing import CliRunner

from bot import cli
from bot.hosting import guided_setup
from bot.settings import Settings
from tests.wire import payloads
from tests.wire.mock_discord import answer, error


@pytest.fixture
def env(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
def started(monkeypatch):
    tokens = []
    monkeypatch.setattr(cli, "run", lambda: tokens.append(Settings.read().token))
    return tokens


@pytest.fixture
def setup(discord, started, monkeypatch, tmp_path):
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)

    async def setup(*typed, terminal=True):
        monkeypatch.setattr(guided_setup, "sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: terminal)))
        result = await asyncio.to_thread(CliRunner().invoke, cli.app, ["setup"], input="\n".join(typed) + "\n")
        assert payloads.TOKEN not in result.output
        assert isinstance(result.exception, SystemExit | None)
        return result

    return setup


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_good_token_is_saved_privately_beside_the_other_lines(setup, env, started, encoding):
    env.write_bytes("discord_token=old\r\n# José\r\nWARDROOM_DATABASE=C:\\new.db".encode(encoding))
    env.chmod(0o644)
    result = await setup(f' "{payloads.TOKEN}" ', "n")
    assert env.read_text("utf-8") == f"# José\nWARDROOM_DATABASE=C:\\new.db\nDISCORD_TOKEN={payloads.TOKEN}\n"
    assert stat.S_IMODE(env.stat().st_mode) == 0o600
    assert list(env.parent.iterdir()) == [env]
    assert f"client_id={payloads.APPLICATION}&scope=bot+applications.commands&permissions=" in result.output
    assert f"client_id={payloads.APPLICATION}&scope=applications.commands&integration_type=1" in result.output
    assert ("make run" in result.output, "User Install" in result.output) == (True, False)
    assert (result.exit_code, started) == (0, [])


async def test_enter_starts_the_bot_and_the_next_time_keeps_the_token(setup, started):
    await setup(payloads.TOKEN, "")
    await setup("", "")
    assert started == [payloads.TOKEN] * 2


async def test_other_token_in_the_environment_is_named_and_not_started(setup, started, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "another")
    assert "environment" in (await setup(payloads.TOKEN, "y")).output
    assert started == []


async def test_host_is_told_if_user_install_is_off(setup, discord):
    about = payloads.ABOUT | {"integration_types_config": {"0": {}}}
    discord.fault = lambda request: answer(about) if "applications" in request.route else None
    assert "tick User Install" in (await setup(payloads.TOKEN, "n")).output


async def test_each_failure_names_its_cause_and_saves_nothing(setup, discord, env, monkeypatch):
    async def failure(*typed, **how):
        result = await setup(*typed, **how)
        assert result.exit_code
        assert env.read_text() == "# mine\n"
        return result.stderr

    env.write_text("# mine\n")
    assert "needs a terminal" in await failure(payloads.TOKEN, terminal=False)
    assert "not a bot token" in await failure(payloads.APPLICATION)
    assert "not a bot token" in await failure("")
    assert discord.requests == []
    discord.fault = lambda request: error(401)
    assert "Discord refused that token" in await failure(payloads.TOKEN)
    monkeypatch.setattr(guided_setup, "SECONDS_TO_CHECK", 0.1)
    discord.fault = lambda request: error(500)
    assert "Cannot reach Discord" in await failure(payloads.TOKEN)
    await discord.stop()
    assert "Cannot reach Discord" in await failure(payloads.TOKEN)
