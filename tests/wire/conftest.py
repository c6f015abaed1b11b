import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.bot.helpers import rows
from tests.wire import payloads, schema
from tests.wire.mock_discord import PATIENCE, REPLY, MockDiscord


@pytest.fixture
async def discord():
    """Every body that it was sent is then checked against Discord's schema, where that is at hand."""
    discord = MockDiscord()
    await discord.start()
    yield discord
    await discord.stop()
    if schema.DESCRIPTION.exists():
        assert [fault for request in discord.requests for fault in schema.faults_in(request)] == []


class Bot:
    """The process, and the members who use it. Its clock starts on a Monday, so week 1 has six days to run."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.process = None
        self._ahead = timedelta(0)
        self.skip(datetime(2030, 1, 7, 12, tzinfo=UTC) - self.now)

    @property
    def now(self):
        return datetime.now(UTC) + self._ahead

    def skip(self, time):
        self._ahead += time
        (self.folder / "new-clock").write_text(str(self._ahead.total_seconds()))
        (self.folder / "new-clock").replace(self.folder / "clock")

    async def launch(self, database="wardroom.db"):
        settings = {"DISCORD_TOKEN": payloads.TOKEN, "WARDROOM_DATABASE": database}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.wire.child", str(self.discord.port), "clock"),
            cwd=self.folder,
            env=os.environ | settings | {"PYTHONPATH": str(Path(__file__).parents[2])},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._output = asyncio.create_task(self.process.communicate())

    async def start(self, database="wardroom.db"):
        self.discord.greetings.clear()
        await self.launch(database)
        await self.discord.until(lambda: self.discord.greetings or self._output.done())
        assert self.discord.greetings, self._output.result()

    async def ended(self):
        """Its exit code, what it printed and what it logged."""
        said, logged = await asyncio.wait_for(asyncio.shield(self._output), PATIENCE)
        return self.process.returncode, said.decode(), logged.decode()

    async def interact(self, name, type, data, **more):
        interaction = payloads.interaction(next(self.discord.ids), name, type, data) | more
        await self.discord.dispatch("INTERACTION_CREATE", interaction)
        return interaction

    async def _reply_to(self, interaction):
        replies = await self.discord.until(
            lambda: [each for each in self.discord.to(REPLY) if each.ids["webhook_token"] == interaction["token"]]
        )
        assert "⚠" not in replies[0].text
        return replies[0].text

    async def slash(self, user, path, **options):
        return await self._reply_to(await self.interact(user, 2, payloads.slash(path, options)))

    async def press(self, user, post, label):
        message = payloads.message("1", payloads.CHANNEL, post.body)
        data = {"component_type": 2, "custom_id": post.buttons[label]}
        return await self.interact(user, 3, data, message=message)

    async def click(self, user, post, label):
        return await self._reply_to(await self.press(user, post, label))

    async def posted(self, words):
        return (await self.discord.until(lambda: [post for post in self.discord.posts if words in post.text]))[-1]

    async def at_rest(self):
        """To the bot, time that is skipped while a post or a deadline is in hand is time for which it was held up."""
        sql = "SELECT 1 FROM outbox UNION SELECT 1 FROM campaigns WHERE parked OR wake_at <= {}"
        await self.discord.until(lambda: not rows(self.folder / "wardroom.db", sql.format(self.now.timestamp())))

    async def open_battle(self):
        """Returns the call for turn 1's orders, which allows a day."""
        await self.slash("umpire", "campaign create", name="Wire")
        for user, side, ship in (("alice", "Federation", "Hood"), ("bob", "Klingon", "Kethra")):
            await self.slash(user, "campaign join", side=side)
            await self.slash(user, "ship commission", design="Heavy cruiser", name=ship)
        await self.slash("umpire", "umpire battle start", name="Duel")
        return await self.posted("turn 1 of 12: orders")


@pytest.fixture
async def bot(discord, tmp_path):
    bot = Bot(discord, tmp_path)
    yield bot
    if bot.process:
        if bot.process.returncode is None:
            bot.process.kill()
        print(*await bot.ended(), sep="\n")
