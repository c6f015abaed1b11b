"""Discord's REST API and gateway, on a loopback port."""

import asyncio
import json
from dataclasses import dataclass
from itertools import count

from aiohttp import web

from tests.wire import payloads

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
POSTS = "/channels/{channel_id}/messages"
REPLY = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
COMMANDS = "/applications/{application_id}/commands"
PATIENCE = 35
"""Seconds. It is spent only by a test that fails, and is less than the outbox's second wait."""


@dataclass
class Request:
    method: str
    route: str
    ids: dict
    body: object
    files: int

    @property
    def text(self):
        embeds = (embed.get(part) for embed in self.body.get("embeds") or () for part in ("title", "description"))
        return "\n".join(filter(None, (self.body.get("content"), *embeds)))

    @property
    def buttons(self):
        return {each["label"]: each["custom_id"] for row in self.body["components"] for each in row["components"]}


def answer(body, status=200):
    """discord.py reads JSON only under this exact type, and takes a 429 with no Via for a ban."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", "Via": "1.1 mock"}
    )


def error(status, code=0, **more):
    return answer({"message": "Refused by the mock", "code": code, **more}, status)


class MockDiscord:
    def __init__(self):
        self.requests = []
        self.posts = []
        """Those that the channel and its threads show."""
        self.fault = lambda request: None
        """Given each request, it may return an answer in place of the usual one."""
        self.socket = None
        self.greetings = []
        """Each IDENTIFY and RESUME. The first is answered at once, and later ones when the test says so."""
        self.ids = map(str, count(900_000_000_000_000_000))
        self._messages = {}
        self._sequence = count(1)

    async def start(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        for method, route, usual in (
            ("GET", "/users/@me", lambda _: payloads.BOT),
            ("GET", "/oauth2/applications/@me", lambda _: payloads.ABOUT),
            ("GET", "/gateway/bot", lambda _: {"url": self.gateway, "shards": 1, "session_start_limit": {}}),
            ("GET", COMMANDS, lambda _: []),
            ("PUT", COMMANDS, lambda _: []),
            ("POST", CALLBACK, lambda request: {"interaction": {"id": request.ids["interaction_id"]}}),
            ("PATCH", REPLY, self._reply),
            ("POST", "/webhooks/{webhook_id}/{webhook_token}", self._reply),
            ("POST", POSTS, self.post),
            ("POST", POSTS + "/{message_id}/threads", lambda request: {"id": request.ids["message_id"]}),
        ):
            app.router.add_route(method, f"/api/v10{route}", self._handler(route, usual))
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway = f"ws://127.0.0.1:{self.port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):  # noqa: ASYNC110 - it may be about anything
                await asyncio.sleep(0.01)
        return result

    def to(self, route):
        return [request for request in self.requests if request.route == route]

    def _handler(self, route, usual):
        async def handle(sent):
            body, files = None, 0
            if sent.content_type == "multipart/form-data":
                form = await sent.post()
                body, files = json.loads(form["payload_json"]), len(form) - 1
            elif sent.can_read_body:
                body = await sent.json()
            self.requests.append(request := Request(sent.method, route, dict(sent.match_info), body, files))
            fault = self.fault(request)
            return answer(usual(request)) if fault is None else fault

        return handle

    def _reply(self, request):
        return payloads.message(next(self.ids), payloads.CHANNEL, request.body)

    def post(self, request):
        """A nonce that was seen before gets the earlier message, and makes no new one."""
        nonce = request.body["nonce"] if request.body.get("enforce_nonce") else object()
        if nonce not in self._messages:
            self._messages[nonce] = payloads.message(next(self.ids), request.ids["channel_id"], request.body)
            self.posts.append(request)
        return self._messages[nonce]

    async def _gateway(self, sent):
        """It sends plain text frames, which discord.py takes whatever compression it asked for."""
        socket = web.WebSocketResponse()
        await socket.prepare(sent)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op = frame.json()["op"]
            if op == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif op in (IDENTIFY, RESUME):
                self.socket = socket
                if not self.greetings:
                    await self.welcome()
                self.greetings.append(op)
        return socket

    async def dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def welcome(self):
        await self.dispatch("READY", payloads.ready(self.gateway))
        await self.dispatch("GUILD_CREATE", payloads.SERVER)

    async def drop(self, resumable=True):
        """End the session, and wait until the bot asks for it again or for a new one."""
        before = len(self.greetings)
        if resumable:
            await self.socket.close(code=4000)
        else:
            await self.socket.send_json({"op": INVALID_SESSION, "d": False})
        await self.until(lambda: len(self.greetings) > before)
        assert self.greetings[-1] == (RESUME if resumable else IDENTIFY)
