"""The parts of the bot that an interaction may use."""

import asyncio
from typing import Any

from discord.ext import commands

from bot.interactions.rate_limits import Throttle
from bot.services.campaigns import CampaignService
from bot.services.outbox import Outbox
from rules.core.dice.roller import Entropy


class RunningBot(commands.AutoShardedBot):
    service: CampaignService
    outbox: Outbox
    trial_entropy: Entropy
    throttle: Throttle
    tap_throttle: Throttle
    answering: set[asyncio.Task[Any]]
    """The interactions in hand, which are finished before the bot stops."""
    stopping: bool
