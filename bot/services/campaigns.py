"""Loading a campaign, and the only way to change one."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from discord.utils import utcnow

from bot.reports.public_messages import public_messages
from bot.services.cache import Cache
from bot.services.workers import off_loop
from bot.store import campaigns, journal
from bot.store import channels as store_channels
from bot.store.campaigns import CampaignChannel, Change, Loaded
from bot.store.database import Database
from rules import engine
from rules.campaign.deadlines import next_deadline
from rules.campaign.lifecycle import Close
from rules.campaign.seasons.begin import BeginSeason
from rules.campaign.seasons.carry_over import carried_over
from rules.campaign.teams.pings import not_to_ping
from rules.core.dice.roller import Entropy
from rules.core.draft import Command
from rules.core.journal import Entry
from rules.core.participants import WARDROOM, Member, Side
from rules.core.refusal import Refusal
from rules.core.state import Campaign


def fresh_secret(_: int) -> bytes:
    return secrets.token_bytes(32)


@dataclass(frozen=True)
class Committed:
    loaded: Loaded
    entry: Entry


def _change(
    outcome: engine.Applied, interaction: int | None, history: Sequence[Entry] | None = None
) -> tuple[Campaign, Change]:
    """With a `history`, the campaign is new to the database."""
    campaign, entry = outcome.campaign, outcome.entry
    deadline = next_deadline(campaign)
    unplayed = [s.id for s in campaign.all(Side) if not campaign.players(s.id)] if entry.author == WARDROOM else ()
    unpinged = not_to_ping(campaign, entry.events, entry.at)
    posts = [
        post.replace(mentions=tuple(user for user in post.mentions if user not in unpinged)) if unpinged else post
        for post in public_messages(entry, campaign, unplayed)
    ]
    return campaign, Change(
        history=history or (),
        entries=[entry],
        interaction=interaction,
        written=outcome.written if history is None else list(campaign.records()),
        dropped=outcome.dropped,
        undone=outcome.undone,
        wake_at=deadline.due if deadline else None,
        posts=posts,
        journaled=not isinstance(entry.command, Command) or entry.command.journaled,
        erases=isinstance(entry.command, Close) and entry.command.erase is not None,
    )


class CampaignService:
    """The rules run off the event loop, under their own campaign's lock alone."""

    def __init__(self, database: Database, on_commit: Callable[[int], None], entropy: Entropy = fresh_secret) -> None:
        """`on_commit` is given the campaign's channel, which may now have posts to send and a new deadline."""
        self.database = database
        self._on_commit = on_commit
        self._entropy = entropy
        self._cache = Cache()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cache_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, id: int, in_play: bool = True) -> Loaded:
        """The campaign as last committed. It takes no campaign's lock, so autocomplete never waits on a turn.

        One that is wanted only for a deadline is not `in_play`.
        """
        if (loaded := self._cache.get(id)) is None:
            async with self._cache_lock(id):
                loaded = self._cache.get(id) or await campaigns.load(self.database, id)
        if loaded is None:
            raise Refusal("That campaign has been erased.")
        return self._cache.keep(loaded, in_play)

    async def at(self, *channels: int | None) -> Loaded | None:
        """The campaign in the first of these channels that has one."""
        for channel in filter(None, channels):
            if (id := await campaigns.in_channel(self.database, channel)) is not None:
                return await self.load(id)
        return None

    async def submit(self, id: int, command: Command, author: Member, interaction: int | None = None) -> Committed:
        """Apply a command once, however often its interaction is delivered."""
        in_play = author != WARDROOM
        async with self._lock((await self.load(id, in_play)).home):
            loaded = await self.load(id, in_play)
            if earlier := await self._applied(loaded, interaction):
                return Committed(loaded, earlier)
            history: Sequence[Entry] = ()
            if (first := command.reaches_back_to(loaded.campaign)) is not None:
                first = min(first, await journal.week_began(self.database, id))
                history = await journal.unread(self.database, id, first, loaded.last_entry)
            signed = engine.Submission(command, author, utcnow(), loaded.last_entry + 1)
            made = await off_loop(
                lambda: _change(engine.apply(loaded.campaign, signed, self._entropy, history), interaction)
            )
            reopens = loaded.campaign.info.closed and not made[0].info.closed
            if reopens and await campaigns.in_channel(self.database, loaded.home.channel) != id:
                raise Refusal(f"Another season has followed {loaded.campaign.info.name}, so it stays closed.")
            async with self._cache_lock(id):
                return await self._commit(loaded, loaded.home, *made)

    async def create(
        self,
        home: CampaignChannel,
        command: Command,
        author: Member,
        interaction: int,
        brought: tuple[Campaign, Sequence[Entry]] = (Campaign({}), ()),
        earlier: Sequence[Change] = (),
    ) -> Committed:
        """Start a campaign in a channel: from nothing, or from an export's records, journal and earlier seasons."""
        async with self._lock(home):
            if present := await self.at(home.channel):
                if entry := await self._applied(present, interaction):
                    return Committed(present, entry)
                if not present.campaign.info.closed:
                    name = present.campaign.info.name
                    raise Refusal(f"{name} already lives in this channel. Use another, or `/umpire close` it first.")
            campaign, history = brought
            signed = engine.Submission(command, author, utcnow(), len(history) + 1)
            made = await off_loop(lambda: _change(engine.apply(campaign, signed, self._entropy), interaction, history))
            return await self._commit(None, home, *made, earlier)

    async def begin_season(self, id: int, command: BeginSeason, author: Member, interaction: int) -> Committed:
        """The next season is a new campaign in the same channel, so the one that has ended stays as it is."""
        async with self._lock((await self.load(id)).home):
            ended = await self.load(id)
            present = await self.at(ended.home.channel) or ended
            if earlier := await self._applied(present, interaction):
                return Committed(present, earlier)
            if present.id != id:
                raise Refusal(f"{present.campaign.info.name} has already followed {ended.campaign.info.name}.")
            if not ended.campaign.info.closed:
                raise Refusal(f"{ended.campaign.info.name} has not ended. An umpire ends it with `/umpire close`.")
            signed = engine.Submission(command, author, utcnow(), 1)
            made = await off_loop(
                lambda: _change(engine.apply(carried_over(ended.campaign), signed, self._entropy), interaction, ())
            )
            return await self._commit(None, ended.home, *made)

    async def move(self, id: int, home: CampaignChannel) -> None:
        """To another channel of its server, with its earlier seasons."""
        old = (await self.load(id)).home
        if home == old:
            raise Refusal("The campaign already lives in this channel.")
        first, second = sorted((old, home), key=lambda each: each.channel)
        async with self._lock(first), self._lock(second):
            if await self.at(home.channel):
                raise Refusal("This channel has had a campaign of its own. Use `/todo` in one that has not.")
            for each in sorted({id, *await campaigns.ended_in(self.database, old.channel)}, reverse=True):
                async with self._cache_lock(each):
                    await store_channels.move(self.database, each, home.channel)
                    self._cache.forget(each)
        self._on_commit(old.channel)
        self._on_commit(home.channel)

    async def _applied(self, loaded: Loaded, interaction: int | None) -> Entry | None:
        if not interaction or interaction > loaded.last_interaction:
            return None
        return await journal.by_interaction(self.database, loaded.id, interaction)

    async def _commit(
        self,
        before: Loaded | None,
        home: CampaignChannel,
        campaign: Campaign,
        change: Change,
        earlier: Sequence[Change] = (),
    ) -> Committed:
        id, last_interaction = (before.id, before.last_interaction) if before else (None, 0)
        (entry,) = change.entries
        # Should the commit fail in a way that leaves its outcome unknown, the next reader asks the database.
        try:
            id = await campaigns.commit(self.database, id, home, change, earlier)
        except BaseException:
            self._cache.forget(id or 0)
            raise
        last_entry = entry.number if change.journaled else entry.number - 1
        loaded = Loaded(id, home, campaign, last_entry, max(last_interaction, change.interaction or 0))
        if change.erases:
            self._cache.forget(id)
        else:
            self._cache.keep(loaded, in_play=entry.author != WARDROOM)
        self._on_commit(home.channel)
        return Committed(loaded, entry)

    def _lock(self, home: CampaignChannel) -> asyncio.Lock:
        return self._locks.setdefault(home.channel, asyncio.Lock())

    def _cache_lock(self, id: int) -> asyncio.Lock:
        """Held to load or to commit, so that a slow load never puts an older campaign in the cache."""
        return self._cache_locks.setdefault(id, asyncio.Lock())
