"""Printable cards: the sheets, the PDF, `wardroom deck` and `/threshold deck`."""

import threading
from io import BytesIO
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageChops
from typer.testing import CliRunner

from bot.cli import app
from bot.games.fullthrust import deck_upload
from bot.games.fullthrust.printing.card_faces import Faces
from bot.games.fullthrust.printing.paper import CARD, Paper, mm
from bot.games.fullthrust.printing.pdf import to_pdf
from bot.games.fullthrust.printing.sheets import PrintRun, cuts, print_sheets
from rules.cards.event_deck import EventCard, stock_cards
from rules.cards.symbols import stock_symbols
from rules.cards.threshold_deck import make_deck
from tests.bot.helpers import private, refusal

ALIEN = ("Ion-Ram", "Screen", "Fire control", "Thrust", "FTL")
LIST = "Ion-Ram\nScreen\nFire-Control\nThrust\nFTL\n"
RED = (255, 0, 0)


def png(picture):
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def deck(*arguments):
    return CliRunner().invoke(app, ["deck", *arguments], catch_exceptions=False)


def on_disk():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("icons").mkdir()
    Image.new("RGB", (20, 24), RED).save("icons/ion-ram.GIF")
    Path("alien.txt").write_text(LIST, encoding="utf-16")


@pytest.fixture
def runs(monkeypatch):
    """What was sent to be printed, where two blank sheets will do."""
    runs = []

    def blank(run):
        runs.append(run)
        return [png(Image.new("L", (30, 30)))] * 2

    monkeypatch.setattr("bot.games.fullthrust.deck_cli.print_sheets", blank)
    monkeypatch.setattr(deck_upload, "print_sheets", blank)
    return runs


def test_command_prints_every_card_that_the_bot_draws_in_order_and_every_event(folder):
    assert deck().exit_code == 0
    faces, cards = Faces({}, ftl_explosion=False), make_deck(stock_symbols(), True)
    blank = Image.new("L", CARD, "white")
    wanted = [*map(faces.threshold, cards[:100]), *[blank] * 5, *map(faces.threshold, cards[100:])]
    wanted += [*map(faces.event, stock_cards()), *[blank] * 4]
    xs, ys = cuts(Paper.a4)
    sheets = [Image.open(BytesIO(path.read_bytes())) for path in sorted(Path().glob("ftdeck0?.png"))]
    cut = [sheet.crop((x, y, x + CARD[0], y + CARD[1])) for sheet in sheets for y in ys[:-1] for x in xs[:-1]]
    inner = (mm(1), mm(1), CARD[0] - mm(1), CARD[1] - mm(1))
    assert max(ImageChops.difference(*two).crop(inner).getextrema()[1] for two in zip(cut, wanted, strict=True)) < 43
    assert [sheets[0].getpixel((x, ys[0] - mm(4))) for x in xs] == [0] * 4
    assert [sheets[0].getpixel((xs[0] - mm(4), y)) for y in ys] == [0] * 8
    pdf = pikepdf.open("ftdeck.pdf")
    assert [[*map(float, page.MediaBox)] for page in pdf.pages] == [[0, 0, 595.2, 841.92]] * 9


def test_own_icons_print_in_colour_on_letter_inside_a_quarter_inch_margin(monkeypatch):
    monkeypatch.setattr("bot.games.fullthrust.printing.sheets.make_deck", lambda *_: make_deck(ALIEN)[79:])
    [sheet] = print_sheets(PrintRun(ALIEN, (), Paper.letter, pictures={"Ion-Ram": Image.new("RGBA", (9, 30), RED)}))
    picture = Image.open(BytesIO(sheet))
    assert picture.size == (2550, 3300)
    assert RED in {colour for _, colour in picture.getcolors(9999)}
    xs, ys = cuts(Paper.letter)
    assert min(xs[0], ys[0], 2550 - xs[-1], 3300 - ys[-1]) > 75


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_pdf_holds_the_whole_of_each_picture(mode):
    noise = Image.effect_noise((600, 300), 90).convert(mode)
    pdf = pikepdf.open(BytesIO(to_pdf([png(noise)])))
    [page] = pdf.pages
    [picture] = page.Resources.XObject.values()
    assert list(page.MediaBox) == [0, 0, 144, 72]
    assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
    assert picture.read_bytes() == noise.tobytes()


def test_only_cards_with_ftl_warn_of_its_explosion():
    off, on = Faces({}, ftl_explosion=False), Faces({}, ftl_explosion=True)
    cards = make_deck(stock_symbols())[70:]
    warned = [card for card in cards if off.threshold(card) != on.threshold(card)]
    assert warned == [card for card in cards if any("FTL" in row for row in card.rows)] != []


def test_the_longest_event_stays_clear_of_the_cut():
    face = Faces({}, False).event(EventCard(name="W" * 60, text="Wombats swarm. " * 20, turns=100))
    left, top, right, bottom = ImageChops.invert(face).getbbox()
    assert min(left, top, CARD[0] - right, CARD[1] - bottom) >= mm(1.5)


def test_ftdecks_flags_choose_the_icons_the_list_and_the_name(folder, runs):
    result = deck("-i", "icons", "-S", "alien.txt", "-f", "out/v1.2", "-v", "--seed", "0", "--paper", "Letter")
    [run] = runs
    assert (run.symbols, list(run.pictures), run.seed, run.paper) == (ALIEN, ["Ion-Ram"], 0, Paper.letter)
    assert sorted(path.name for path in Path("out").iterdir()) == ["v1.2.pdf", "v1.201.png", "v1.202.png"]
    assert "Thrust 167 (our icon)" in result.stdout
    assert "drawn by Wardroom: Screen, Fire control, Thrust and FTL" in result.stdout


def test_with_no_flags_ftdecks_own_list_and_icons_are_found_in_this_folder(folder, runs):
    Path("alien.txt").rename("ft_systems.txt")
    Path("icons/ion-ram.GIF").rename("Ion-Ram.gif")
    deck()
    assert [(run.symbols, list(run.pictures)) for run in runs] == [(ALIEN, ["Ion-Ram"])]


def test_initials_stand_in_for_a_missing_icon_when_asked(folder, runs):
    assert "Ion-Ram 167 (initials)" in deck("-s", "alien.txt", "--initials", "-v").stdout


@pytest.mark.parametrize(
    ("written", "flags", "cause"),
    [
        ("", "", "empty"),
        ("A\nB\nC\nFTL", "", "only 4 different symbols"),
        (LIST, "", "No icon for Ion-Ram"),
        (LIST + "Harpoon", "-i icons", "no Harpoon.gif or Harpoon.png in icons"),
        (LIST + "Torn", "-i icons", "Cannot read the icon"),
        (LIST, "-i nowhere", "Cannot read the icon folder"),
        ("A\nB\nC\nFTL\nAA", "-i icons", "no icon for any symbol"),
        (LIST, "-s nowhere.txt", "Cannot read nowhere.txt"),
        (LIST, "-i icons -f alien.txt/deck", "Cannot write"),
        (LIST, "-i icons -f taken", "taken.pdf: it is a folder"),
    ],
)
def test_a_fault_gets_one_line_and_changes_no_file(folder, runs, written, flags, cause):
    Path("alien.txt").write_text(written)
    Path("icons/Torn.gif").write_bytes(b"GIF89a")
    Path("ftdeck01.png").write_bytes(b"earlier")
    Path("taken.pdf").mkdir()
    before = on_disk()
    result = deck("-s", "alien.txt", *flags.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
    assert on_disk() == before


def test_a_pdf_that_is_open_in_a_viewer_leaves_the_earlier_deck_whole(folder, runs, monkeypatch):
    Path("ftdeck01.png").write_bytes(b"earlier")
    Path("ftdeck.pdf").write_bytes(b"earlier")
    before, replace = on_disk(), Path.replace

    def locked(path, target):
        if path == Path("ftdeck.pdf"):
            raise PermissionError(13, "Permission denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert deck().stderr == "Cannot write ftdeck.pdf: Permission denied.\n"
    assert on_disk() == before


def test_a_large_deck_goes_in_parcels_within_discords_limits():
    sheet = png(Image.effect_noise((700, 600), 90))
    parcels = deck_upload.split_uploads([sheet] * 54)
    assert all(len(files) <= 10 and sum(len(data) for _, data in files) < 10 * 2**20 for files in parcels)
    files = [file for files in parcels for file in files]
    assert sum(len(pikepdf.open(BytesIO(data)).pages) for name, data in files if name.endswith(".pdf")) == 54
    assert sum(name.endswith(".png") for name, _ in files) == 54


async def test_with_no_campaign_the_stock_deck_is_printed_off_the_event_loop(say, runs, monkeypatch):
    threads, blank = [], deck_upload.print_sheets
    monkeypatch.setattr(deck_upload, "print_sheets", lambda run: threads.append(threading.get_ident()) or blank(run))
    [reply] = await say("alice: /threshold deck")
    assert runs == [PrintRun(stock_symbols(), stock_cards())]
    assert [name for name, _ in reply.files] == ["deck.pdf", "deck01.png", "deck02.png"]
    assert threading.get_ident() not in threads


async def test_a_campaign_prints_its_own_symbols_events_and_options(say, campaign, runs, tmp_path):
    (tmp_path / "alien.txt").write_text(LIST, encoding="utf-16")
    (tmp_path / "events.toml").write_text('event = [{name = "Mutiny", cards = 3}]')
    await say("umpire: /umpire load file:alien.txt", "umpire: /umpire load file:events.toml")
    await say("umpire: /umpire option name:ftl_explosion value:on", "alice: /threshold deck paper:LET")
    [run] = runs
    assert (run.symbols, len(run.events), run.paper, run.ftl_explosion) == (ALIEN, 3, Paper.letter, True)


async def test_a_player_in_a_battle_gets_its_fitted_deck(say, battle, runs):
    sent = await say("umpire: /umpire option name:deck value:fitted", "alice: /threshold deck")
    assert "Threshold cards for Skirmish" in private(sent)
    assert len(runs[0].symbols) == 10
    assert "Did you mean Skirmish?" in refusal(await say("alice: /threshold deck battle:Skirmsh"))
    assert "Try a4 or letter" in refusal(await say("alice: /threshold deck paper:B5"))


async def test_odds_set_cards_beside_dice_and_say_how_they_are_worked_out(say, campaign):
    text = private(await say("alice: /threshold odds ship:Hood"))
    assert text.count("; dice 17% / 33% / 50%") == 13
    assert "dice 2.17 / 4.33 / 6.50" in text
    assert "Exact: every order" in text
