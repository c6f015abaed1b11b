"""What the demo offers a newcomer: the academy, a battle or a season, each at one tap."""

from typing import Any

import discord

from bot.messages.markdown import prose
from bot.messages.presenter import academy_buttons
from bot.sandbox.script import ScriptError, perform
from bot.sandbox.server import MANAGER, SimServer
from bot.services.component_ids import custom_id
from rules.battle.battle import Battle
from rules.core import data

WELCOME = (
    "👋 **Welcome to Wardroom.** Take your pick.\n"
    "- **Academy**: learn by doing, in five minutes.\n"
    "- **Battle**: three ships a side, against the computer.\n"
    "- **Season**: a war on a star map. To end a week, choose Home, Umpire, Turn the week."
)
SCENES = {"demo:battle": "Battle", "demo:season": "Season"}
"""Labels by custom id. Each has a script in `data/demo`."""


async def set_scene(server: SimServer, scene: str, player: str) -> None:
    """It takes the place of any campaign in the channel."""
    assert server.bot
    loaded = await server.bot.service.at(server.channel.id)
    closing = [f"{MANAGER}: /umpire close", f'{MANAGER}: click "Close the campaign"']
    script = data.read(f"demo/{scene}.txt").decode().format(player=player).splitlines()
    for line in (*(closing if loaded and not loaded.campaign.info.closed else ()), *script):
        if not line.startswith("#"):
            await perform(server, line, data.FOLDER / "demo")


async def run_typed(server: SimServer, player: str, text: str) -> str:
    """A command on each line. Returns what went wrong, if the bot could not be asked."""
    try:
        for line in filter(str.strip, text.splitlines()):
            await perform(server, f"{player}: {line.strip()}", None)
    except ScriptError as error:
        return f"⚠ That was not sent: {prose(str(error))}"
    return "That command opens a form. Type / and pick it from the list." * bool(server.forms.pop(player, None))


class DemoMenu:
    def __init__(self, server: SimServer) -> None:
        assert server.bot
        self._server, self._bot = server, server.bot
        self._wanted: list[tuple[str, str]] = []
        self._playing = ""
        self._bot.add_listener(self._take_tap, "on_interaction")

    async def post(self) -> None:
        view = discord.ui.View(timeout=None)
        for button in academy_buttons():
            id = await custom_id(self._bot.service.database, 0, button.target)
            view.add_item(discord.ui.Button(label=button.label, custom_id=id, style=discord.ButtonStyle.primary))
        for id, label in SCENES.items():
            view.add_item(discord.ui.Button(label=label, custom_id=id))
        view.stop()
        await self._bot.get_partial_messageable(self._server.channel.id).send(WELCOME, view=view)

    async def _take_tap(self, interaction: discord.Interaction[Any]) -> None:
        """A script cannot run inside an interaction, so it waits for `catch_up`."""
        tap: Any = interaction.data
        if (id := tap.get("custom_id")) in SCENES:
            self._wanted.append((SCENES[id].lower(), interaction.user.name))
            await interaction.response.defer()

    async def catch_up(self) -> bool:
        """Set the scene that was asked for, or offer the choice again after one. Returns whether it did either."""
        if self._wanted:
            self._playing, player = self._wanted.pop()
            await set_scene(self._server, self._playing, player)
        elif self._playing and await self._is_over():
            self._playing = ""
            await self.post()
        else:
            return False
        return True

    async def _is_over(self) -> bool:
        loaded = await self._bot.service.at(self._server.channel.id)
        if loaded is None or loaded.campaign.info.closed:
            return True
        return self._playing == "battle" and not any(battle.open for battle in loaded.campaign.all(Battle))
