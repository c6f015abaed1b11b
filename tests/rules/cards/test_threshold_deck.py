from collections import Counter

import pytest

from rules.cards.symbols import stock_symbols, symbols_for
from rules.cards.threshold_deck import make_deck
from rules.core.refusal import Refusal


def test_a_deck_has_50_cards_of_one_row_33_of_two_and_17_of_three():
    assert Counter(len(card.rows) for card in make_deck(stock_symbols())) == {1: 50, 2: 33, 3: 17}


def test_the_stock_deck_has_28_symbols():
    names = (
        "a,b,c,screen,needle beam,pulse torpedo,pdaf,adaf,aa,submunition,missile,needle missile,emp missile,"
        "nova cannon,wave gun,fighter bay,minelayer,minesweeper,reflex field,enhanced sensors,superior sensors,"
        "individual ecm,area ecm,fire control,damage control,ortillery,thrust,ftl"
    )
    assert sorted(symbol.lower() for symbol in stock_symbols()) == sorted(names.split(","))


@pytest.mark.parametrize("size", [*range(5, 61), 83, 84, 166, 167, 168, 400])
def test_rows_hold_five_different_symbols_whose_counts_differ_by_one_at_most_in_all_and_by_column(size):
    symbols = tuple(f"s{n}" for n in range(size))
    rows = [row for card in make_deck(symbols) for row in card.rows]
    assert (len(rows), {len(set(row)) for row in rows}) == (167, {5})
    for cells in ([symbol for row in rows for symbol in row], *zip(*rows, strict=True)):
        counts = Counter(cells)
        assert max(counts.values()) - min(counts[symbol] for symbol in symbols) <= 1


@pytest.mark.parametrize("symbols", ["abcd", "abcdea"])
def test_a_deck_needs_five_symbols_all_different(symbols):
    with pytest.raises(Refusal, match="at least 5"):
        make_deck(tuple(symbols))


def test_a_fitted_deck_is_padded_from_stock_to_ten_symbols():
    symbols = symbols_for(["Thrust", "FTL", "K-gun"], fitted=True)
    assert len(set(symbols)) == 10
    assert {"Thrust", "FTL", "K-gun"} <= set(symbols) <= {*stock_symbols(), "K-gun"}


def test_the_extra_cards_are_5_blanks_10_draw_twos_5_draw_threes_and_10_events():
    specials = Counter(card.special for card in make_deck(stock_symbols(), True))
    assert specials == {None: 100, "no effect": 5, "draw 2": 10, "draw 3": 5, "event": 10}
