"""What the host sets, in the environment or in a `.env` file."""

import base64
import re
from pathlib import Path

import discord
import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True, attach_files=True)
INVITE_PERMISSIONS = PERMISSIONS | discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
"""Without those for threads, battles stay in the channel. A thread starts from a post, which must be readable."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr = SecretStr("")
    wardroom_database: Path = Field(default_factory=lambda: platformdirs.user_data_path("wardroom") / "wardroom.db")

    @classmethod
    def read(cls, file: Path = Path(".env")) -> "Settings":
        """Windows editors and shells save `.env` with a byte-order mark, as UTF-16, or in the old code page."""
        head = file.read_bytes()[:2] if file.is_file() else b""
        encoding = "utf-16" if head in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        try:
            return cls(_env_file=file, _env_file_encoding=encoding)
        except UnicodeError:
            return cls(_env_file=file, _env_file_encoding="latin-1")

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().removeprefix("Bot ")

    @property
    def application_id(self) -> int | None:
        """A bot's token begins with its id, in base64. None if this is no such token."""
        parts = re.fullmatch(r"([\w-]{20,32})\.[\w-]+\.[\w-]+", self.token, re.ASCII)
        if not parts or len(parts[1]) % 4 == 1:
            return None
        digits = base64.urlsafe_b64decode(parts[1] + "==")
        return int(digits) if digits.isdigit() else None
