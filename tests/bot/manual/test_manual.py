"""The manual and the help say only what is so: their commands exist, and their examples work."""

import doctest
import json
import re
from pathlib import Path

import pytest

from bot import reference_docs
from bot.sandbox.demo_menu import WELCOME, set_scene
from bot.sandbox.script import all_commands
from rules import api
from rules.campaign.games import GAMES
from rules.campaign.umpire.corrections import OFFICER_FIELDS, SHIP_FIELDS, SIDE_FIELDS
from rules.core import data
from rules.core.options import describe, option_fields
from rules.fullthrust.craft.fighter_types import fighter_rules
from rules.fullthrust.devices import ALL as DEVICES
from tests.benchmarks.__main__ import PARTS
from tests.bot.helpers import private

ROOT = Path(__file__).parents[3]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))
}
TEXTS = PAGES | {"welcome": WELCOME}
FORMATS = PAGES["docs/formats.md"]
NAMED_EXAMPLES = dict(re.findall(r"^```\w+\n# (\S+)\n(.*?)^```", FORMATS, re.MULTILINE | re.DOTALL))
CREATE = "umpire: /campaign create name:Test"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def mentions(text):
    """Slash commands in backticks, or at the start of a line of an example."""
    return re.findall(r"(?:`|^|^\w+: (?:complete )?)/([a-z][^`\n]*)", text, re.MULTILINE)


def fault_in(mention):
    commands = all_commands()
    name = max((name for name in commands if f"{mention} ".startswith(f"{name} ")), key=len, default=None)
    if name is None:
        return "no such command"
    given = set(re.findall(r"(?<!\S)([a-z_]+):", re.sub(r'"[^"]*"', "", mention)))
    if unknown := given - {option.name for option in commands[name].parameters}:
        return f"no option {unknown.pop()}"
    return None


def test_reference_page_is_up_to_date():
    assert PAGES["docs/reference.md"] == reference_docs.page(), "run `make docs`"


def test_reference_lists_every_command():
    listed = re.findall(r"^\| `/([^`]+)`", reference_docs.page(), re.MULTILINE)
    assert len(listed) == len(all_commands())
    assert "ship damage ship points [by] [dice] [pierce] [hull] [piercing]" in listed


def test_check_of_mentions_finds_a_wrong_command_and_a_wrong_option():
    text = 'Use `/ship sink`, or:\n/ship show ship:"a b:c"\nalice: /ship show name:Hood'
    assert [fault_in(mention) for mention in mentions(text)] == ["no such command", None, "no option name"]


@pytest.mark.parametrize("name", TEXTS)
def test_every_command_mentioned_exists_with_its_options(name):
    assert {mention: fault for mention in mentions(TEXTS[name]) if (fault := fault_in(mention))} == {}


def anchors(page):
    headings = re.findall(r"^#+ (.+)", re.sub(r"^```.*?^```", "", page, flags=re.MULTILINE | re.DOTALL), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_somewhere(name):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', PAGES[name]):
        file, _, anchor = link.partition("#")
        path = (ROOT / name).parent / file if file else ROOT / name
        if not path.exists() or (anchor and anchor not in anchors(path.read_text(encoding="utf-8"))):
            broken.append(link)
    assert broken == []


def test_readme_lists_every_page():
    contents = PAGES["README.md"].partition("## Manual")[2]
    assert [name for name in PAGES if name != "README.md" and f"]({name})" not in contents] == []


@pytest.mark.parametrize("name", ["docs/dice.md", "docs/extending.md"])
def test_python_examples_give_what_they_show(name):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0))
    assert result.attempted
    assert not result.failed


def test_recipe_for_checking_a_roll_agrees_with_the_bot():
    secret = bytes.fromhex("ab" * 32)
    assert f"\n{[api.roll(secret, 'open', n, 6) for n in range(5)]}\n" in PAGES["docs/dice.md"]
    assert api.commitment(secret)[:16] in PAGES["docs/dice.md"]


def test_public_functions_listed_are_those_of_the_api():
    assert set(re.findall(r"^\| `(\w+)\(", PAGES["docs/extending.md"], re.MULTILINE)) == set(api.__all__)


def test_umpires_page_lists_every_field_that_can_be_set():
    fields = {*SHIP_FIELDS, *OFFICER_FIELDS, *SIDE_FIELDS, *(f for game in GAMES.values() for f in game.corrections)}
    assert {field for field in fields if f"`{field}`" not in PAGES["docs/umpires.md"]} == set()


LOADED = {
    "designs.toml": "**Raider**",
    "cruisers.toml": "**Kafer Scout**, 90 points",
    "starships.toml": "**Orion Runner**, 130 points",
    "charts.toml": "firing charts K; damage charts B; the cloak table; the repair table",
    "tables.toml": "Club tables",
    "scenario.toml": "**Collectors** (190 points): Due Diligence",
    "objectives.toml": "Seize the relay",
    "map.toml": "Homes: Federation at Sol. Open to a new side this week, or else to the computer: Kronos.",
    "missions.toml": "38 away missions, among them Lost Probe",
    "events.toml": "event deck of 6 cards",
    "culture.toml": "The culture Corsair is ready",
}


@pytest.mark.parametrize("example", blocks(FORMATS, "toml"), ids=lambda example: example.split()[1])
async def test_example_file_loads(say, undrawn, tmp_path, example):
    name = example.split()[1]
    (tmp_path / name).write_text(example, encoding="utf-8")
    sent = await say(CREATE, f"umpire: /umpire load file:{name}")
    assert LOADED[name] in "\n".join(message.text for message in sent if message.to == "everyone")


async def test_example_spreadsheet_loads(say, tmp_path):
    (tmp_path / "charts.csv").write_text(blocks(FORMATS, "csv")[0], encoding="utf-8")
    sent = await say(CREATE, "umpire: /umpire load file:charts.csv")
    assert "firing charts K, L; damage charts B." in "\n".join(message.text for message in sent)


def test_every_number_of_a_season_is_quoted_from_its_file():
    file = data.table("season")
    tables = (file, *(table for table in file.values() if isinstance(table, dict)))
    numbers = {key for table in tables for key, value in table.items() if re.match(r"\[?\d", str(value))}
    assert set(re.findall(r"<!--season\.(?:\w+\.)??([a-z_]+)(?:\.\d)?-->", PAGES["docs/star-map.md"])) == numbers


@pytest.mark.parametrize("name", ["docs/architecture.md", "docs/extending.md"])
def test_every_path_and_name_in_the_code_that_is_mentioned_exists(name):
    paths = re.findall(r"`((?:bot|rules|data|docs|tests)/[\w/.]+)`", PAGES[name])
    assert [path for path in paths if not (ROOT / path).exists() and not (ROOT / "tests" / path).exists()] == []
    sources = (path.read_text(encoding="utf-8") for top in ("bot", "rules") for path in (ROOT / top).rglob("*.py"))
    words = set(re.findall(r"\w+", "\n".join(sources)))
    names = re.findall(r"`(?:\w+\.)?([A-Z]\w*|\w*_\w+)`", PAGES[name])
    assert set(names) - words == set()


def test_benchmarks_page_has_every_part():
    assert set(re.findall(r"(?m)^\| `(\w+)`†? \|", PAGES["docs/benchmarks.md"])) == set(PARTS)


def test_fasa_page_names_every_fasa_option():
    options = [name for name in option_fields() if describe(name).startswith("FASA")]
    assert "kinshaya" in options
    assert [name for name in options if f"`{name}`" not in PAGES["docs/fasa.md"]] == []


async def test_example_script_runs_to_a_gazette_without_a_refusal(say, undrawn, tmp_path):
    (tmp_path / "designs.toml").write_text(NAMED_EXAMPLES["designs.toml"], encoding="utf-8")
    texts = [message.text for line in NAMED_EXAMPLES["rehearsal.txt"].splitlines() for message in await say(line)]
    assert [text for text in texts if "⚠" in text] == []
    assert "Raider" in texts
    assert any("Battle 1, turn 1\n" in text for text in texts)
    assert any("Gazette: week 1" in text for text in texts)


async def test_every_clause_of_the_notation_is_understood(say, undrawn):
    tables = PAGES["docs/orders.md"].partition("## The notation")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.+?) \|", tables, re.MULTILINE)
    clauses = [clause for cell in cells for clause in re.findall(r"`(.+?)`", cell)]
    await say(
        f"{CREATE} scenario:neutral-zone", "alice: /campaign join side:Federation", "umpire: /umpire battle start"
    )
    replies = [
        await say(f'alice: /battle orders text:"Resolute: {clause}" ready:false') for clause in [*clauses, "waltz"]
    ]
    assert len(clauses) > 20
    assert ["not an order" in reply.text for reply, *_ in replies] == [False] * len(clauses) + [True]


async def test_example_sheet_is_legal_in_the_demo(server, say, undrawn):
    text = PAGES["docs/orders.md"]
    sheet = re.findall(r"^`?((?:Resolute|Meridian|Kestrel): [^`\n]+)", text, re.MULTILINE)
    await set_scene(server, "battle", "alice")
    sent = await say(f'alice: /battle orders text:"{" | ".join(sheet)}" ready:false')
    assert private(sent).split("Orders for turn 1")[1].count("ends at") == 3


def test_every_type_of_fighter_is_listed():
    assert [type for type in fighter_rules()["types"] if f"`{type}`" not in PAGES["docs/fighters.md"]] == []


def test_every_device_is_in_the_manual():
    manual = "".join(text for path, text in PAGES.items() if path.startswith("docs/") and "extending" not in path)
    assert [each.words[0] for each in DEVICES if f"`{each.words[0]}" not in manual] == []


PICKET = (
    f"{CREATE} scenario:kafer-picket",
    "alice: /campaign join side:Colonial",
    "umpire: /umpire battle start scenario:kafer-picket",
)


async def test_example_star_cruiser_sheet_is_legal_in_kafer_picket(say, undrawn):
    text = PAGES["docs/star-cruiser.md"]
    sheet = re.findall(r"^`?((?:Meridian|Plover|Kestrel|Curlew|Dunlin): [^`\n]+)", text, re.MULTILINE)
    await say(*PICKET)
    receipt = private(await say(f'alice: /battle orders text:"{" | ".join(sheet)}" ready:false'))
    assert "⚠" not in receipt
    assert receipt.count("Ends at") == 3


async def test_every_clause_of_the_star_cruiser_notation_is_understood(say, undrawn):
    table = PAGES["docs/star-cruiser.md"].partition("## The notation")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.+?) \|", table, re.MULTILINE)
    clauses = [clause for cell in cells for clause in re.findall(r"`(.+?)`", cell)]
    await say(*PICKET)
    replies = [
        await say(f'alice: /battle orders text:"Meridian: {clause}" ready:false') for clause in [*clauses, "ram"]
    ]
    assert len(clauses) > 20
    assert ["not an order" in reply.text for reply, *_ in replies] == [False] * len(clauses) + [True]


async def test_every_key_of_an_export_is_described(say):
    [reply] = await say(f"{CREATE} scenario:neutral-zone", "umpire: /campaign export")
    export = json.loads(reply.files[0][1])
    described = set(re.findall(r"`(\w+)`", FORMATS.partition("## Exports")[2]))
    assert {*export, *export["secrets"][0], *export["rolls"][0]} - described == set()
