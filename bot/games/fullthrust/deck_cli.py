"""`wardroom deck`: finding the icons, and saving the sheets."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from PIL import Image

from bot.games.fullthrust.printing.paper import Paper
from bot.games.fullthrust.printing.pdf import to_pdf
from bot.games.fullthrust.printing.sheets import PrintRun, print_sheets
from bot.hosting.terminal import fail, read_file
from bot.pictures.icons import has_drawing
from rules.cards.event_deck import stock_cards
from rules.cards.symbols import Listing, read_symbols, stock_symbols, symbol_key
from rules.cards.threshold_deck import make_deck
from rules.core.english import listed
from rules.core.files.decoding import decode
from rules.core.refusal import Refusal

FTDECK_LIST = Path("ft_systems.txt")
_ENDINGS = (".gif", ".png")
MOST_PIXELS = 20_000_000
_KEPT_SIZE = (192, 192)
"""Over twice the size at which an icon is printed, and a whole list's icons still fit in memory."""


def find_icons(symbols: Sequence[str], folder: Path | None, beside: Path, initials: bool) -> dict[str, Path]:
    """With no folder named, only symbols that we cannot draw are looked for: here, as ftdeck does, then `beside`."""
    wanted = [symbol for symbol in symbols if folder or not has_drawing(symbol)]
    if not wanted:
        return {}
    folders = [folder] if folder else list(dict.fromkeys((Path.cwd(), beside.resolve())))
    files = {key: path for each in reversed(folders) for key, path in _icons_in(each).items()}
    found = {symbol: files[symbol_key(symbol)] for symbol in wanted if symbol_key(symbol) in files}
    missing = [symbol for symbol in wanted if symbol not in found and not has_drawing(symbol)]
    if missing and not initials:
        raise Refusal(
            f"No icon for {listed(missing, most=10)}: there is no {missing[0]}.gif or {missing[0]}.png in "
            f"{listed(map(str, folders), 'or')}. Name the icons' folder with -i, or print letters with --initials."
        )
    if folder and not found and not initials:
        raise Refusal(f"{folder} has no icon for any symbol, such as {symbols[0]}.gif. Leave out -i to use ours.")
    return found


def _icons_in(folder: Path) -> dict[str, Path]:
    """Of a GIF and a PNG with one name, the PNG wins."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in _ENDINGS]
    except OSError as error:
        raise Refusal(f"Cannot read the icon folder {folder}: {error.strerror}.") from None
    return {symbol_key(path.stem): path for path in sorted(paths, key=lambda path: path.suffix.lower())}


def open_icon(path: Path) -> Image.Image:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning), Image.open(path) as file:
            if file.width * file.height > MOST_PIXELS:
                raise Refusal(f"The icon {path} has {file.width * file.height:,} pixels; the most is {MOST_PIXELS:,}.")
            # Converted as it is, 16-bit grey would be clipped to white.
            picture = (file.point(lambda level: level / 257) if file.mode == "I;16" else file).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(f"Cannot read the icon {path}. Save it again as a small GIF or PNG.") from None
    picture.thumbnail(_KEPT_SIZE)
    return picture


def deck_files(name: str, sheets: Sequence[bytes]) -> dict[Path, bytes]:
    """The sheets are numbered as ftdeck's are. A name that is a folder's gets ftdeck's own, inside it."""
    base = Path(name).expanduser()
    if name.endswith(("/", "\\")) or base.name in ("", ".."):
        base /= "ftdeck"
    stem = base.stem if base.suffix.lower() in (*_ENDINGS, ".pdf") else base.name
    pictures = {base.with_name(f"{stem}{n:02d}.png"): sheet for n, sheet in enumerate(sheets, 1)}
    return pictures | {base.with_name(f"{stem}.pdf"): to_pdf(sheets)}


def save_all(files: Mapping[Path, bytes]) -> None:
    """Into one folder: every file, or else none, and an earlier deck stays as it was."""
    path = next(iter(files))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".deck-") as spare, ExitStack() as undo:
            for path, content in files.items():
                if path.is_dir():
                    raise Refusal(f"Cannot write {path}: it is a folder.")
                Path(spare, path.name).write_bytes(content)
            for n, path in enumerate(files):
                if path.exists():
                    undo.callback(path.replace(Path(spare, f"{n}.old")).replace, path)
                undo.callback(Path(spare, path.name).replace(path).unlink)
            undo.pop_all()
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def deck(
    icons: Annotated[
        Path | None, typer.Option("--icons", "-i", "-I", metavar="DIR", help="GIF or PNG icons, in place of ours.")
    ] = None,
    symbols: Annotated[
        Path | None,
        typer.Option(
            "--symbols", "-s", "-S", metavar="FILE", help=f"One name a line. Unset, {FTDECK_LIST} or the stock 28."
        ),
    ] = None,
    name: Annotated[
        str, typer.Option("--name", "-f", "-F", metavar="NAME", help="Write NAME01.png and so on, and NAME.pdf.")
    ] = "ftdeck",
    verbose: Annotated[bool, typer.Option("--verbose", "-v", "-V", help="List each symbol's count and icon.")] = False,
    seed: Annotated[int | None, typer.Option(help="Deal another deck. Unset, it is the one the bot draws.")] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the sheets.")] = Paper.a4,
    initials: Annotated[bool, typer.Option("--initials", help="Print letters for a symbol with no icon.")] = False,
    ftl_explosion: Annotated[
        bool, typer.Option("--ftl-explosion", help="Say on cards with FTL that a lost drive explodes on a 6.")
    ] = False,
) -> None:
    """Make threshold and event cards to print, as PNG sheets and a PDF."""
    source = symbols or (FTDECK_LIST if FTDECK_LIST.is_file() else None)
    try:
        listing = read_symbols(decode(read_file(source))) if source else Listing(stock_symbols())
    except Refusal as refusal:
        fail(f"{source}: {refusal}", 2)
    try:
        found = find_icons(listing.symbols, icons, source.parent if source else Path(), initials)
        pictures = {symbol: open_icon(path) for symbol, path in found.items()}
        sheets = print_sheets(PrintRun(listing.symbols, stock_cards(), paper, ftl_explosion, seed, pictures))
        save_all(files := deck_files(name, sheets))
    except Refusal as refusal:
        fail(refusal, 2)
    typer.echo(f"{len(listing.symbols)} symbols, from {source or 'the stock list'}. {listing.remark}".strip())
    if icons and (ours := [symbol for symbol in listing.symbols if symbol not in found]):
        typer.echo(f"Not in {icons}, so drawn by Wardroom: {listed(ours)}.")
    if verbose:
        counts = Counter(s for card in make_deck(listing.symbols, True, seed) for row in card.rows for s in row)
        for symbol in listing.symbols:
            icon = found.get(symbol, "our icon" if has_drawing(symbol) else "initials")
            typer.echo(f"  {symbol} {counts[symbol]} ({icon})")
    first, *_, last, pdf = files
    typer.echo(f"100 threshold cards, 30 extra cards and {len(stock_cards())} events, on {paper.label}.")
    typer.echo(f"Wrote {first} to {last}, and {pdf}.")
