"""No file outside a game's own two folders and the registries names it. The import contracts cover imports."""

import re
from pathlib import Path

import pytest

from rules.campaign.games import GAMES
from rules.core.options import Options, OptionSet, option_fields

ROOT = Path(__file__).parent.parent
TERMS = {
    "full-thrust": r"kra'?vak|phalon|sa'?vasku|fleet.?book",
    "star-cruiser": r"kafer|crew.quality|stutterwarp",
    "fasa": r"kinshaya|superstructure|crew.efficiency|emergency.heading",
}
MAY_NAME_GAMES = (
    "rules/campaign/games.py",
    "bot/games/registry.py",
    "rules/api.py",  # it lists the public functions, whose names are promised
    "rules/core/upgrades/",  # they describe old files, as those were written
)


def folder_of(game):
    return type(GAMES[game]).__module__.split(".")[1]


def mentions(game, texts):
    words = re.compile("|".join((game.replace("-", ".?"), re.escape(GAMES[game].title), TERMS[game])), re.IGNORECASE)
    allowed = (*MAY_NAME_GAMES, f"rules/{folder_of(game)}/", f"bot/games/{folder_of(game)}/")
    others = {path: text for path, text in texts.items() if not path.startswith(allowed)}
    return [f"{path}: {found[0]}" for path, text in others.items() if (found := words.search(f"{path}\n{text}"))]


@pytest.fixture(scope="module")
def sources():
    paths = (path for top in ("rules", "bot") for path in (ROOT / top).rglob("*"))
    kept = (path for path in paths if path.suffix in (".py", ".html", ".css", ".sql"))
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in kept}


@pytest.mark.parametrize("game", TERMS)
def test_only_its_own_folders_and_the_registries_name_a_game(game, sources):
    assert mentions(game, sources) == []
    assert mentions(game, {"rules/core/stray.py": sources["rules/campaign/games.py"]})


@pytest.mark.parametrize("game", TERMS)
def test_each_game_declares_its_own_options(game):
    (own,) = (each for each in OptionSet.__subclasses__() if each.__module__ == f"rules.{folder_of(game)}.options")
    assert own.model_fields.keys() <= option_fields().keys() - Options.model_fields.keys()


def test_a_games_options_are_stored_beside_the_shared_ones_and_are_checked():
    options = Options.model_validate_json('{"pace": "two", "kafer_thresholds": [4, 3, 1], "targeting": "opposed"}')
    stored = options.replace(sensors=True).model_dump()
    assert [stored[name] for name in ("pace", "kafer_thresholds", "targeting")] == ["two", (4, 3, 1), "opposed"]
    for bad in ({"kafer_die": 7}, {"kafer_dice": 6}):
        with pytest.raises(ValueError, match="kafer_di"):
            Options(**bad)
