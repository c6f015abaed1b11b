"""The odds, against cards dealt one by one and read with the game's own rule."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from rules import engine
from rules.cards.odds import cards_read
from rules.cards.symbols import stock_symbols
from rules.cards.threshold_deck import Card, make_deck
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fullthrust.damage import threshold_odds as module
from rules.fullthrust.damage.threshold_cards import battle_symbols, partly_hidden, read_card
from rules.fullthrust.damage.threshold_odds import threshold_odds
from rules.fullthrust.ship import HiddenSheet, Scan
from tests.table import ALICE, BOB, duel


def hoods(table):
    return threshold_odds(engine.view(table.campaign, ALICE.id), table.ship("Hood"))


def refit(table, ft_ship):
    table.campaign = Campaign.of([*table.campaign.records(), ft_ship])


def by_cards(found, check):
    return {(risk.system.tag, risk.again): risk.cards[check - 1] for risk in found.systems if risk.cards[check - 1]}


@pytest.mark.parametrize(("check", "step"), [(1, 1), (2, 4), (3, 9)])
def test_odds_by_cards_are_those_of_every_draw_read_in_turn(monkeypatch, check, step):
    table, deck = duel(), make_deck(stock_symbols())[::-step]
    monkeypatch.setattr(module, "make_deck", lambda symbols, extra_cards: deck)
    draws, hits = list(permutations(deck, check)), Counter()
    for draw in draws:
        ft_ship = table.ft_ship("Hood")
        for card in draw:
            ft_ship = read_card(ft_ship, card).ft_ship
        hits.update((tag, tag in ft_ship.lost[:n]) for n, tag in enumerate(ft_ship.lost))
    found = hoods(table)
    assert found.exact
    assert by_cards(found, check) == pytest.approx({hit: n / len(draws) for hit, n in hits.items()})


def test_odds_with_the_extra_cards_are_within_a_point_of_thirty_thousand_deals():
    table, deck, chance, hits = duel(extra_cards="on"), make_deck(stock_symbols(), True), Random(1), Counter()
    aboard = Counter(system.symbol for system in table.ft_ship("Hood").working()) + Counter(["Thrust"])
    for _ in range(30_000):
        left, pile, owed = dict(aboard), list(deck), 3
        while owed:
            card = pile.pop(chance.randrange(len(pile)))
            owed += card.draws - 1
            for row in card.rows:
                if symbol := next((symbol for symbol in row if left.get(symbol)), None):
                    left[symbol] -= 1
                    hits[symbol, aboard[symbol] - left[symbol]] += 1
    found = hoods(table)
    assert not found.exact
    for symbol, most in aboard.items():
        ours = sorted((risk.cards[2] for risk in found.systems if risk.system.symbol == symbol), reverse=True)
        assert ours == pytest.approx([hits[symbol, n + 1] / 30_000 for n in range(most)], abs=0.01)


def test_a_draw_two_among_a_blank_and_two_plain_cards_reads_both_one_time_in_twelve():
    plain = [Card(number=n, rows=(("A",),)) for n in (1, 2)]
    deck = [*plain, Card(number=3, special="draw 2"), Card(number=4, special="no effect")]
    assert cards_read(deck, 1) == pytest.approx({0: 3 / 12, 1: 8 / 12, 2: 1 / 12})


def test_dice_take_each_working_system_one_two_and_three_times_in_six_and_never_twice():
    table = duel()
    refit(table, table.ft_ship("Hood").knock_out("A1"))
    found = hoods(table).systems
    assert "A1" not in [risk.system.tag for risk in found]
    assert Counter((risk.again, risk.dice) for risk in found) == {
        (False, (1 / 6, 2 / 6, 3 / 6)): 12,
        (True, (0,) * 3): 1,
    }


def test_a_wreck_has_no_odds():
    table = duel()
    table.hit("Hood", 99)
    with pytest.raises(Refusal, match="Hood is destroyed"):
        hoods(table)


@pytest.mark.parametrize(("scan", "hidden"), [(Scan.DRIVES, True), (Scan.SYSTEMS, False)])
def test_neither_the_odds_nor_the_deck_tell_more_of_a_ship_than_a_scan_has(scan, hidden):
    table = duel("Superdreadnought", deck="fitted")
    hidden_sheet = HiddenSheet(side=table.ship("Hood").side, scans=((table.ship("Gorkon").side, scan),))
    refit(table, table.ft_ship("Hood").replace(hidden_sheet=hidden_sheet))
    enemy = engine.view(table.campaign, BOB.id)
    with pytest.raises(Refusal, match="hidden from you"):
        threshold_odds(enemy, table.ship("Hood"))
    assert ("Fighter bay" not in battle_symbols(enemy, table.battle)) is partly_hidden(enemy, table.battle) is hidden
    assert "Fighter bay" in battle_symbols(table.campaign, table.battle)
    assert "Bay1" in [risk.system.tag for risk in hoods(table).systems]
