"""The benchmarks run parts of the bot without its client, which is what usually installs the games."""

from bot.games import registry  # noqa: F401
