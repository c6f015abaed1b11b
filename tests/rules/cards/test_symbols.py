import pytest

from rules.campaign.files.load import Load
from rules.cards.symbols import read_symbols, stock_symbols, symbols_for, symbols_of
from rules.cards.threshold_deck import Card, make_deck
from rules.core.files.decoding import decode
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import DrawThreshold
from rules.fullthrust.damage.threshold_cards import read_card
from rules.fullthrust.events import CardsDrawn
from tests.table import ALICE, Table, duel, events, text

ALIEN = ("K-Gun", "Needle beam", "Fire control", "Thrust", "FTL")
LIST = "K-Gun\nNeedle-Beam\nFire-Control\nThrust\nFTL\n"


def test_the_stock_symbols_in_ftdecks_spelling_are_the_stock_symbols():
    written = "\r\n".join(symbol.title().replace(" ", "-") for symbol in stock_symbols())
    assert read_symbols(decode(written.encode())).symbols == stock_symbols()


@pytest.mark.parametrize(
    "raw",
    [
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        LIST.encode("utf-16"),
        LIST.replace("\n", ".GIF\r").encode(),
        LIST.replace("\n", " ,,\n\n").encode(),
        f"```text\n# size = 5\n{LIST}```".encode(),
        b'"K-Gun.png"\nneedle_beam  # sharp\nFIRECONTROL\n\tthrust\nftl',
        b'Symbols = ["K-Gun", "Needle-Beam.gif", "fire control", "Thrust", "FTL"]',
        b'{"symbols": ["K-Gun", "Needle-Beam", "fire control", "Thrust", "FTL"]}',
    ],
)
def test_a_list_reads_alike_however_it_was_saved(raw):
    assert read_symbols(decode(raw)).symbols == ALIEN


def test_a_list_padded_with_repeats_counts_each_once_and_says_so():
    listing = read_symbols(LIST + "k gun\nFTL\nFTL")
    assert (listing.symbols, listing.repeated) == (ALIEN, ("K-Gun", "FTL"))


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("", "empty"),
        ("# nothing\n\n", "empty"),
        ("symbols = []", "empty"),
        ("A\nB\nC\nFTL\nftl.gif", "only 4 different symbols"),
        ("A, B, C, Thrust, FTL", "Line 1 .* several names"),
        (LIST + ".gif", "Line 6 .* not a name"),
        (LIST + "x" * 61, "Line 6 .* not a name"),
        ('symbols = "A, Thrust"', "should be a list"),
        ("\n".join(map(str, range(836))), "room for 835"),
    ],
    ids=range(9),
)
def test_a_list_that_makes_no_deck_is_refused_with_its_cause(written, cause):
    with pytest.raises(Refusal, match=cause):
        read_symbols(written)


def test_a_system_spelt_otherwise_than_its_symbol_is_hit_by_it_and_adds_no_other():
    assert symbols_for(["k gun", "Screen"], fitted=False, usual=ALIEN) == (*ALIEN, "Screen")
    reading = read_card(duel().ft_ship("Hood"), Card(number=1, rows=(("K-Gun", "FIRE-CONTROL"),)))
    assert [system.symbol for system in reading.lost] == ["Fire control"]


def test_a_loaded_list_serves_the_campaigns_draws_with_the_systems_that_it_lacks():
    table = duel()
    assert "5 symbols" in text(table.do(Load(text=LIST)))
    deck = make_deck((*ALIEN, "A", "ADAF", "B", "Damage control", "PDAF", "Screen"))
    [drawn] = events(table.do(DrawThreshold(ship="Hood", check=3)), CardsDrawn)
    assert [read.card in deck for read in drawn.cards] == [True] * 3


def test_only_an_umpire_loads_a_list_and_undo_brings_back_the_stock_one():
    table = Table()
    assert "umpire" in table.refused(Load(text=LIST), ALICE)
    table.do(Load(text=f"symbols = {list(ALIEN)}"))
    assert symbols_of(table.campaign) == ALIEN
    table.undo()
    assert symbols_of(table.campaign) == stock_symbols()


@pytest.mark.parametrize("seed", [0, 7])
def test_a_seed_deals_another_deck(seed):
    assert len({make_deck(stock_symbols(), False, each) for each in (None, seed, seed + 1)}) == 3
