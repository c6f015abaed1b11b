"""`.env` as hosts write it."""

from pathlib import Path

import pytest

from bot.settings import Settings
from rules.core.refusal import Refusal


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.delenv("WARDROOM_DATABASE", raising=False)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)

    def read(text):
        (tmp_path / ".env").write_text(text, encoding="utf-8")
        return Settings.read(tmp_path / ".env")

    return read


@pytest.mark.parametrize("line", ['{}="{}"', "{}='{}'", "{}={}", 'export {} = "{}" # mine\r'])
@pytest.mark.parametrize("path", [r"C:\Users\tom\bots\new\wardroom.db", r"\\nas\a b\war.db", "/srv/é/w.db"])
def test_path_is_read_as_typed(read, line, path):
    settings = read(f"# Tom's\n{line.format('WARDROOM_DATABASE', path)}\nDISCORD_TOKEN=abc\n")
    assert (settings.wardroom_database, settings.token) == (Path(path), "abc")


@pytest.mark.parametrize("rest", ['="w.db', '="w.db\nOTHER="', '="a" b.db', ": w.db"])
def test_line_that_cannot_be_read_is_refused_and_not_passed_over(read, rest):
    with pytest.raises(Refusal, match="WARDROOM_DATABASE=value"):
        read(f"WARDROOM_DATABASE{rest}\n")


def test_environment_comes_before_the_file_unless_it_is_empty(read, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    monkeypatch.setenv("WARDROOM_DATABASE", "")
    settings = read("DISCORD_TOKEN=inner\nWARDROOM_DATABASE=w.db\nOTHER=1\n")
    assert (settings.token, settings.wardroom_database) == ("outer", Path("w.db"))
