"""Whether players can reach the bot through Discord."""

import logging
from datetime import datetime, timedelta

import discord
from discord.utils import utcnow

from bot.services.errors import NETWORK_ERRORS, status_of

ANSWER_HOLDS = timedelta(minutes=1)
"""So that a thousand deadlines at one hour cost a few requests."""

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._answered: datetime | None = None
        self.shards: set[int] = set()
        """Those whose gateway session is up."""

    def reaches(self, guild: int) -> bool:
        server = self._client.get_guild(guild)
        return server is not None and not server.unavailable and server.shard_id in self.shards

    async def answers(self) -> bool:
        """Discord's API can fail while its gateway stays up, and then no command works."""
        if self._answered and timedelta(0) <= utcnow() - self._answered < ANSWER_HOLDS:
            return True
        try:
            await self._client.http.request(discord.http.Route("GET", "/users/@me"))
        except NETWORK_ERRORS as error:
            if status_of(error) == 401:
                self._client.dispatch("token_refused")
            else:
                log.warning("Deadlines are held, because Discord is failing or out of reach (%s)", error)
            return False
        self._answered = utcnow()
        return True
