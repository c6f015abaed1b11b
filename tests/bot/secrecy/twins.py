"""Two games that differ only in a secret, and the probes by which someone can tell them apart."""

import re
import sqlite3
from contextlib import closing

from bot.interactions.modals import FIELD
from bot.sandbox import simcord_patches
from bot.services.component_ids import BUTTON_ID
from rules.cards.odds import CardOdds

VIEWERS = ("alice", "carol")


def lines(text):
    return text.strip().split("\n")


def by_reader(sent):
    """The outbox posts while a private reply is still being sent, so only the order within each is fixed."""
    return sorted(sent, key=lambda message: (message.to == "everyone", message.to))


def skip_the_printing(monkeypatch):
    """Both are slow: the deck's file holds what it would be printed from, and card odds are not worked out."""
    monkeypatch.setattr("bot.games.fullthrust.deck_upload.print_sheets", lambda run: [repr(run).encode()])
    monkeypatch.setattr("bot.games.fullthrust.deck_upload.to_pdf", b"".join)
    monkeypatch.setattr(
        "rules.fullthrust.damage.threshold_odds.card_odds", lambda deck, room: CardOdds(({},) * 3, exact=True)
    )


class Twins:
    """Both games, taking turns in one bot's database."""

    def __init__(self, server, say, viewers=VIEWERS):
        self.server, self.say, self._viewers = server, say, viewers
        self.pressed = set()
        self.games = []
        self.posted = []
        """For each game, all that was sent while its own script was played."""
        self._standing_buttons = {}
        self._game = self._loaded = None

    async def set_up(self, opening, scripts):
        await self._play(opening)
        common = self._saved()
        for script in scripts:
            await self._restore(common)
            self.posted.append(await self._play(script))
            self.games.append(self._saved())
        self._standing_buttons = {viewer: self._buttons(viewer, 0) for viewer in self._viewers}

    async def _play(self, script):
        posted = []
        for line in lines(script):
            reply, *_ = sent = by_reader(await self.say(line))
            assert reply.text.startswith("✓") or reply.files, (line, reply.text)
            posted += sent
        return posted

    def close(self):
        for game in self.games:
            game.close()

    def _saved(self):
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.server.path)) as live:
            live.backup(copy)
        return copy

    async def _restore(self, game):
        service = self.server.bot.service
        if self._game is not game or self._loaded is not await service.load(1):
            with closing(sqlite3.connect(self.server.path)) as live:
                live.execute("PRAGMA synchronous = OFF")
                game.backup(live)
            service._cache.forget(1)
            self._game, self._loaded = game, await service.load(1)

    def _buttons(self, viewer, since):
        messages = simcord_patches.stored_messages(self.server.env)[since:]
        visible = [message for message in messages if message.visible_to(self.server.member(viewer).id)]
        labels = dict.fromkeys(b["label"] for m in visible for row in m.components for b in row["components"])
        return [self.server.newest_button(viewer, label) for label in labels]

    async def _press(self, viewer, buttons):
        member, seen = self.server.member(viewer), []
        for message, custom_id in buttons:
            self.pressed.add(re.fullmatch(BUTTON_ID, custom_id)["kind"])
            result = await member.click(message, custom_id=custom_id)
            if result.modal:
                await member.submit_modal(result, {FIELD: "Resolute: P1; fire at Kethra\nKethra: play Marksman"})
            seen += [custom_id, result.modal, *by_reader(self.server.news())]
        return seen

    async def seen(self, game, viewer, probe):
        """With no probe, the buttons that are already in the channel."""
        await self._restore(game)
        if probe is None:
            return await self._press(viewer, self._standing_buttons[viewer])
        since = len(simcord_patches.stored_messages(self.server.env))
        sent = await self.say(f"{viewer}: {probe}")
        if self.server.forms.get(viewer):
            sent += await self.say(f'{viewer}: submit "all: P1 | Kethra: P4; play Helmsman"')
        return [*by_reader(sent), *await self._press(viewer, self._buttons(viewer, since))]

    async def telling(self, viewer, probes):
        """The probes by which the viewer can tell the games apart."""
        first, second = [[await self.seen(game, viewer, probe) for probe in probes] for game in self.games]
        assert all(seen for seen in first)
        return [probe for probe, one, other in zip(probes, first, second, strict=True) if one != other]
