"""`/threshold deck`: which deck is meant, and its files in batches that Discord will take."""

from collections.abc import Sequence

from bot.games.fullthrust.printing.paper import Paper
from bot.games.fullthrust.printing.pdf import to_pdf
from bot.games.fullthrust.printing.sheets import PrintRun, print_sheets
from bot.messages.markdown import bullets, paragraphs, plain
from bot.messages.post import Post
from bot.services.export_files import LARGEST_UPLOAD
from bot.services.send_kwargs import Attachment
from rules.battle.battle import Battle, open_battles
from rules.cards.event_deck import deck_of, stock_cards
from rules.cards.options import CardOptions
from rules.cards.symbols import stock_symbols, symbols_of
from rules.core.english import count
from rules.core.names import find
from rules.core.state import View
from rules.fullthrust.damage.threshold_cards import battle_symbols, partly_hidden
from rules.fullthrust.options import FullThrustOptions

MOST_ATTACHMENTS = 10
MOST_BYTES = LARGEST_UPLOAD - 2**18
"""For a whole message, with room for a PDF's own pages and for the request."""

Upload = tuple[Post, list[Attachment]]


def deck_uploads(view: View | None, battle: str | None, paper: Paper) -> list[Upload]:
    """Slow, so not for the event loop. With no campaign it is the stock deck."""
    if view:
        meant = _battle_meant(view, battle)
        symbols = battle_symbols(view, meant) if meant else symbols_of(view)
        run = PrintRun(symbols, deck_of(view).cards, paper, view.options.of(FullThrustOptions).ftl_explosion)
        title, notes = f"Threshold cards for {plain(meant.name if meant else view.info.name)}", _notes(view, meant)
    else:
        run, title, notes = PrintRun(stock_symbols(), stock_cards(), paper), "The stock threshold cards", []
    sheets = print_sheets(run)
    text = paragraphs(
        f"{len(sheets)} sheets of {paper.label}, as a PDF and as pictures. Print at actual size, and cut at the marks.",
        bullets(
            (
                "Sheets 1 to 5 have the 100 threshold cards, numbered as the bot draws them.",
                f"The rest have the 30 extra cards and {count(len(run.events), 'event card')}.",
                *notes,
            )
        ),
        f"**{len(run.symbols)} symbols**: {', '.join(map(plain, run.symbols))}",
    )
    first, *more = split_uploads(sheets)
    return [(Post(text, title), first), *((Post("More of the deck."), files) for files in more)]


def _battle_meant(view: View, typed: str | None) -> Battle | None:
    if typed is not None:
        return view.by_number(Battle, typed) or find(typed, reversed(view.all(Battle)), "battle")
    battles = [battle for battle in open_battles(view) if view.side is None or view.side in battle.sides]
    return battles[0] if len(battles) == 1 else None


def _notes(view: View, battle: Battle | None) -> list[str]:
    options = view.options
    in_play = options.of(CardOptions).extra_cards
    notes = [f"The extra cards are {'in play: shuffle them in' if in_play else 'not in play here'}."]
    if options.of(FullThrustOptions).ftl_explosion:
        notes.append("Cards with FTL say that a lost drive explodes on a 6.")
    if options.of(FullThrustOptions).thresholds == "dice":
        notes.append("This campaign rolls its thresholds with dice.")
    if partly_hidden(view, battle):
        notes.append("Unscanned ships are left out. With sensors on, each ship draws from a deck of its own.")
    if not battle:
        why = (
            "Each battle has a fitted deck"
            if options.of(CardOptions).deck == "fitted"
            else "A battle with other systems has a deck"
        )
        notes.append(f"{why} of its own: name it with `battle`.")
    return notes


def split_uploads(sheets: Sequence[bytes]) -> list[list[Attachment]]:
    """The PDF comes first, and in parts if it must."""
    pictures = [(f"deck{n:02d}.png", sheet) for n, sheet in enumerate(sheets, 1)]
    parts = _grouped(pictures, len(pictures))
    pdfs = [
        (f"deck-part{n}.pdf" if len(parts) > 1 else "deck.pdf", to_pdf([sheet for _, sheet in part]))
        for n, part in enumerate(parts, 1)
    ]
    return _grouped([*pdfs, *pictures], MOST_ATTACHMENTS)


def _grouped(files: Sequence[Attachment], most: int) -> list[list[Attachment]]:
    groups: list[list[Attachment]] = []
    for file in files:
        if not groups or len(groups[-1]) == most or sum(len(data) for _, data in (*groups[-1], file)) > MOST_BYTES:
            groups.append([])
        groups[-1].append(file)
    return groups
