"""`wardroom play`: a script, or the keyboard, and the transcript."""

import json
import re
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.sandbox.script import ScriptError, perform
from bot.sandbox.server import SentMessage, SimServer

FAULT = 1
UNREADABLE = 2


@dataclass
class ScriptRunner:
    folder: Path
    out: Path | None
    as_json: bool
    forgiving: bool = False
    """At the keyboard, a line that cannot be read is only pointed out."""

    async def run(self, lines: Iterable[str], database: Path | None, seed: int | None) -> int:
        """Returns the exit code."""
        with tempfile.TemporaryDirectory() as scratch:
            async with SimServer.open(database or Path(scratch, "wardroom.db"), seed) as server:
                understood = await self._run(server, lines)
                for error in server.errors():
                    print(error, file=sys.stderr)
                return FAULT if server.errors() else 0 if understood else UNREADABLE

    async def _run(self, server: SimServer, lines: Iterable[str]) -> bool:
        for number, line in enumerate((line.strip().lstrip("\ufeff") for line in lines), 1):
            if not line or line.startswith("#"):
                continue
            try:
                self._print(server, number, line, await perform(server, line, self.folder))
            except ScriptError as error:
                print(f"line {number}: {error}", file=sys.stderr)
                if not self.forgiving:
                    return False
        return True

    def _print(self, server: SimServer, number: int, line: str, sent: Sequence[SentMessage]) -> None:
        taken: set[Path] = set()
        files = [[self._save(number, *file, taken) for file in message.files] for message in sent]
        if self.as_json:
            messages = [_as_json(message, saved) for message, saved in zip(sent, files, strict=True)]
            print(json.dumps({"line": number, "messages": messages}, ensure_ascii=False), flush=True)
            return
        print(f"> {line}")
        for message, saved in zip(sent, files, strict=True):
            buttons = " ".join(f"[{label}]" for label in message.buttons)
            menus = (f"[{menu.placeholder} ▾] {' | '.join(menu.options)}" for menu in message.menus)
            body = "\n".join(
                filter(None, (_readable(server, message.text), *menus, buttons, *(f"(file {path})" for path in saved)))
            )
            print(
                f"  to {message.to}{' (edited)' * message.edited}:",
                *(f"    {line}".rstrip() for line in body.split("\n")),
                sep="\n",
            )
        print(flush=True)

    def _save(self, number: int, name: str, content: bytes, taken: set[Path]) -> str:
        path = Path(self.out or "", f"{number}-{name}")
        if path in taken:
            path = path.with_name(f"{number}.{len(taken)}-{name}")
        taken.add(path)
        if self.out:
            path.write_bytes(content)
        return str(path)


def _as_json(message: SentMessage, files: Sequence[str]) -> dict[str, object]:
    return {
        "to": message.to,
        "text": message.text,
        "content": message.content,
        "buttons": message.buttons,
        "menus": [{"placeholder": menu.placeholder, "options": menu.options} for menu in message.menus],
        "files": files,
        **({"edited": True} if message.edited else {}),
    }


def _readable(server: SimServer, text: str) -> str:
    """Mentions and timestamps as Discord would show them."""
    for name, member in server.members.items():
        text = re.sub(rf"(?<!\\){member.mention}", f"@{name}".replace("\\", "\\\\"), text)
    text = re.sub(r" \(<t:[0-9]+:R>\)", "", text)
    return re.sub(r"<t:([0-9]+):\w>", lambda t: f"{datetime.fromtimestamp(int(t[1]), UTC):%a %d %b %Y %H:%M} UTC", text)
