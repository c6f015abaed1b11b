"""`wardroom run`, pointed at the mock, with a clock that the test can put forward."""

import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket

HOST = "127.0.0.1"


def main(port, clock):
    def refuse_other_addresses(event, arguments):
        if event == "socket.connect" and arguments[1] != (HOST, port):
            raise PermissionError(f"only the mock may be reached, not {arguments[1]}")
        if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] != HOST:
            raise PermissionError(f"only the mock may be looked up, not {arguments[0]}")

    sys.addaudithook(refuse_other_addresses)
    discord.http.Route.BASE = f"http://{HOST}:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    discord.utils.utcnow = lambda: datetime.now(UTC) + timedelta(seconds=float(clock.read_text()))

    from bot.cli import app

    app(["run"])


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
