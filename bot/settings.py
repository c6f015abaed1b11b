"""What the host sets, in the environment or in a `.env` file."""

import base64
import io
import re
from pathlib import Path

import discord
import platformdirs
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from rules.core.files.decoding import decode
from rules.core.refusal import Refusal

ENV_FILE = Path(".env")
PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, embed_links=True, attach_files=True)
INVITE_PERMISSIONS = PERMISSIONS | discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
"""Without those for threads, battles stay in the channel. A thread starts from a post, which must be readable."""
_QUOTED = re.compile(r"""^[^=#\n]+=[ \t]*["'].*""", re.MULTILINE)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr = SecretStr("")
    wardroom_database: Path = Field(default_factory=lambda: platformdirs.user_data_path("wardroom") / "wardroom.db")

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment comes before what `read` passes in."""
        return env_settings, init_settings

    @classmethod
    def read(cls, file: Path = ENV_FILE) -> "Settings":
        """A backslash is itself, in quotes too, as in a Windows path."""
        text = decode(file.read_bytes()) if file.exists() and not file.is_dir() else ""
        text = _QUOTED.sub(lambda line: line[0].replace("\\", "\\\\"), text)
        for binding in parse_stream(io.StringIO(text)):
            # Passed over, a mistyped line would start the bot on another database.
            for name in cls.model_fields:
                if (binding.error and name in binding.original.string.lower()) or (
                    (binding.key or "").lower() == name and "\n" in (binding.value or "")
                ):
                    raise Refusal(f"Write {name.upper()}=value on a line of its own, with both quotes or neither.")
        values = {name.lower(): value for name, value in dotenv_values(stream=io.StringIO(text)).items() if value}
        return cls(**{name: values[name] for name in cls.model_fields if name in values})  # type: ignore[arg-type]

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
