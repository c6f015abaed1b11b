"""Two games that differ only in a secret, and the probes by which someone can tell them apart."""

import re
import sqlite3
from contextlib import closing

import simcord

from bot.interactions.modals import FIELD
from bot.sandbox import simcord_patches
from bot.services.component_ids import BUTTON_ID
from rules import engine
from rules.cards.odds import CardOdds
from tests.bot.secrecy.screens import every_screen

VIEWERS = ("alice", "carol")
SCREENS, DETAILS, MISSED = BY_TAP = ["every screen", "every post's Details", "what Play and /todo say was missed"]
"""Probes that are no command."""


def lines(text):
    return text.strip().split("\n")


def by_reader(sent):
    """The outbox posts while a private reply is still being sent, so only the order within each is fixed."""
    return sorted(sent, key=lambda message: (message.to == "everyone", message.to))


def skip_the_printing(monkeypatch):
    """Both are slow: the deck's file holds what it would be printed from, and card odds are not worked out."""
    monkeypatch.setattr("bot.games.fullthrust.deck_upload.print_sheets", lambda run: [repr(run).encode()])
    monkeypatch.setattr("bot.games.fullthrust.deck_upload.to_pdf", b"".join)
    monkeypatch.setattr("rules.fullthrust.damage.threshold_odds.card_odds", lambda *_: CardOdds(({},) * 3, exact=True))


def _buttons_on(message):
    """The console's own are left to `every_screen`."""
    return [each for row in message.components for each in row["components"] if re.match(BUTTON_ID, each["custom_id"])]


class Twins:
    """Both games, taking turns in one bot's database."""

    def __init__(self, server, say, viewers=VIEWERS):
        self.server, self.say, self._viewers = server, say, viewers
        self.pressed = set()
        self.games = []
        self.posted = []
        """For each game, all that was sent while its own script was played."""
        self._standing_buttons = {}
        self._details = {}
        self._game = self._loaded = None

    async def set_up(self, opening, scripts):
        await self._play(opening)
        common, shared = self._saved(), self._details_since(0)
        for script in scripts:
            await self._restore(common)
            since = len(simcord_patches.stored_messages(self.server.env))
            self.posted.append(await self._play(script))
            self.games.append(self._saved())
            self._details[self.games[-1]] = [*shared, *self._details_since(since)]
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

    @property
    def campaign(self):
        """Of the game that is being probed, secrets and all."""
        return self._loaded.campaign

    def _saved(self):
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.server.path)) as live:
            live.backup(copy)
        return copy

    async def _restore(self, game):
        service = self.server.bot.service
        self.server.bot.trial_entropy = lambda id: bytes(32)  # or each trial would have dice of its own
        if self._game is not game or self._loaded is not await service.load(1):
            with closing(sqlite3.connect(self.server.path)) as live:
                live.execute("PRAGMA synchronous = OFF")
                game.backup(live)
            service._cache.forget(1)
            self._game, self._loaded = game, await service.load(1)

    def _buttons(self, viewer, since):
        messages = simcord_patches.stored_messages(self.server.env)[since:]
        visible = [message for message in messages if message.visible_to(self.server.member(viewer).id)]
        if since:  # one deed's posts and replies race, as in `by_reader`
            visible.sort(key=lambda message: message.is_ephemeral)
        newest = {
            button["label"]: (simcord.ResponseMessage(self.server.env, message), button["custom_id"])
            for message in visible
            for button in _buttons_on(message)
        }
        return list(newest.values())

    def _details_since(self, since):
        env = self.server.env
        return [
            (simcord.ResponseMessage(env, message), button["custom_id"])
            for message in simcord_patches.stored_messages(env)[since:]
            for button in _buttons_on(message)
            if button["label"] == "Details" and not message.is_ephemeral
        ]

    async def _missed(self, game, viewer):
        """Each is given as a first look, since a look is remembered."""
        seen = []
        for deed in ("/todo", 'click "Play"'):
            self._game = None
            await self._restore(game)
            seen += await self.say(f"{viewer}: {deed}")
        return seen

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
        """With no probe, the buttons that are already in the channel. A tuple is several deeds in a row."""
        await self._restore(game)
        if probe is None:
            return await self._press(viewer, self._standing_buttons[viewer])
        if probe == SCREENS:
            view = engine.view(self.campaign, self.server.member(viewer).id)
            return list(every_screen(view, self.server.env.now()))
        if probe == DETAILS:
            return [len(self._details[game]), *await self._press(viewer, self._details[game])]
        if probe == MISSED:
            return await self._missed(game, viewer)
        since, sent = len(simcord_patches.stored_messages(self.server.env)), []
        for deed in probe if isinstance(probe, tuple) else [probe]:
            sent += await self.say(f"{viewer}: {deed}")
        if self.server.forms.get(viewer):
            sent += await self.say(f'{viewer}: submit "all: P1 | Kethra: P4; play Helmsman"')
        return [*by_reader(sent), *await self._press(viewer, self._buttons(viewer, since))]

    async def telling(self, viewer, probes):
        """The probes by which the viewer can tell the games apart."""
        first, second = [[await self.seen(game, viewer, probe) for probe in probes] for game in self.games]
        assert all(seen for seen in first)
        return [probe for probe, one, other in zip(probes, first, second, strict=True) if one != other]


def overheard(twins):
    """What each twin posted to anyone but Bob."""
    return [[sent for sent in posted if sent.to != "bob"] for posted in twins.posted]
