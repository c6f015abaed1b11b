"""`wardroom run` as a host starts it, but on the simulated Discord, with a command that is slow to be answered."""

import asyncio
import logging
import socket
from unittest import mock

import simcord

from bot.cli import app
from bot.client import Wardroom
from bot.interactions.context import Context
from bot.sandbox import simcord_patches

acknowledge = Context.acknowledge


async def acknowledge_once_stopping(context, done):
    print("in hand", flush=True)
    while not context.interaction.client.stopping:  # noqa: ASYNC110 - the bot has no event for it
        await asyncio.sleep(0.01)
    await acknowledge(context, done)
    print("answered", flush=True)


async def start(bot, token):
    simcord_patches.speed_up()
    env = simcord.Env(bot, settle_timeout=60, shard_count=1)
    await env.start()
    guild = env.create_guild("Club")
    logging.getLogger("discord.http").warning("A library quotes %s", token)
    await guild.add_member(guild.owner).slash(guild.create_text_channel("campaign"), "campaign create", name="Hosted")
    await asyncio.Event().wait()


if __name__ == "__main__":
    with (
        mock.patch.object(socket, "getaddrinfo", side_effect=AssertionError("a test looked up a host")),
        mock.patch.object(Wardroom, "start", start),
        mock.patch.object(Context, "acknowledge", acknowledge_once_stopping),
    ):
        app(["run"])
