"""The host's log, which people paste into bug reports, and so holds no token and no secret."""

import logging
import re
import sys

HIDDEN = "[hidden]"
_PRIVATE = re.compile(
    r"""
      [\w-]{20,}\.[\w-]{6,}\.[\w-]{25,}            # a bot's token
    | (?<![\w-])aW50ZXJhY3Rpb24[\w-]+              # an interaction's, as a failed request's address holds it
    | [0-9a-f]{32,}                                # a dice secret
    | (?<=input_value=).*(?=,\ input_type=)        # whatever pydantic would not take, such as a sealed order
    | (?<=with\ text\ ').*                         # a row that sqlite3 could not decode
    """,
    re.VERBOSE | re.ASCII,
)


def redacted(text: str, token: str = "") -> str:
    return _PRIVATE.sub(HIDDEN, text.replace(token, HIDDEN) if token else text)


class RedactingFormatter(logging.Formatter):
    """It works on the finished text, so it covers tracebacks and other libraries' messages."""

    def __init__(self, layout: str = "%(message)s", token: str = "") -> None:
        super().__init__(layout)
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._token)


def _in_one_line(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback at each try to reconnect."""
    if record.exc_info and record.exc_info[1]:
        record.msg, record.args = "%s (%r)", (record.getMessage(), record.exc_info[1])
        record.exc_info = None
    return True


def log_to_stderr(token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s", token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("discord.shard").addFilter(_in_one_line)
    logging.captureWarnings(True)
    sys.excepthook = lambda *error: logging.getLogger(__name__).critical("Wardroom has crashed", exc_info=error)
