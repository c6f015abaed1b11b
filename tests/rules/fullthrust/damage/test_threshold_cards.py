import pytest

from rules.battle.officers.commands import Act
from rules.campaign.battles.tabletop import NextTurn
from rules.cards.draw_pile import DrawPile
from rules.cards.threshold_deck import Card
from rules.core.ships import State
from rules.fullthrust.commands.cards import DrawThreshold
from rules.fullthrust.commands.tabletop_reports import LoseInstead
from rules.fullthrust.damage.threshold_cards import read_card
from rules.fullthrust.events import CardsDrawn, EventCardApplied, ThresholdRolled
from rules.officers.events import WoundsRolled
from tests.rules.fullthrust.designs import FURIOUS, TWELVE_BOXES
from tests.table import ALICE, BOB, duel, events


def helpless(design="Heavy cruiser", **options):
    """Nobody aboard Hood has an action to spend."""
    return duel(design, points={"captain": 0}, **options)


def drawn(entry):
    return [read.card.number for read in events(entry, CardsDrawn)[0].cards]


def draw(table, check=1, **more):
    command = DrawThreshold(ship="Hood", check=check, **more)
    return table.confirm(command) if check in table.ft_ship("Hood").checks_made else table.do(command)


@pytest.mark.parametrize(("damage", "points", "cards"), [(0, 6, 1), (6, 6, 2), (12, 6, 3), (0, 12, 3), (0, 18, 6)])
def test_thresholds_draw_one_two_and_three_cards_and_officers_roll_once_an_attack(damage, points, cards):
    table = helpless("Battleship")
    table.set("Hood", damage=damage)
    entry = table.hit("Hood", points)
    assert (len(drawn(entry)), len(events(entry, WoundsRolled))) == (cards, 1)


def test_core_systems_roll_dice_beside_the_cards(stack):
    stack()
    table = helpless("Twelve", designs=TWELVE_BOXES)
    (core,) = events(draw(table, 3, dice="4 4 5"), ThresholdRolled)
    assert (core.need, table.ft_ship("Hood").lost) == (5, ("Power-core",))


@pytest.mark.parametrize(
    ("card", "lost"),
    [
        ("C,Missile,Screen,A", ("Screen1",)),
        ("C,Missile,AA", ()),
        ("A,FTL/A,FTL/A,FTL", ("A1", "FTL")),
        ("Thrust,A/Thrust,A/Thrust,A", ("Drive", "Drive", "A1")),
    ],
    ids=["from the left", "no match", "only undamaged systems", "thrust matches twice"],
)
def test_each_row_damages_one_system_of_the_first_symbol_that_the_ship_still_has(stack, card, lost):
    stack(card)
    table = helpless()
    draw(table)
    assert table.ft_ship("Hood").lost == lost


def test_nobody_picks_among_three_like_batteries(stack):
    stack("B")
    table = helpless()
    draw(table)
    assert (len(table.ft_ship("Hood").lost), table.ft_ship("Hood").picks) == (1, ())


@pytest.fixture
def picked(stack):
    """A battlecruiser has A1 with three arcs, and A2 and A3 with two. A card has taken one."""
    stack("A")
    table = helpless("Battlecruiser")
    draw(table)
    return table


def test_the_battery_with_the_fewest_arcs_goes_unless_its_owner_picks_another(picked):
    (lost,) = picked.ft_ship("Hood").lost
    assert len(picked.ft_ship("Hood").system(lost).arcs) == 2
    swap = LoseInstead(ship="Hood", lost=lost, instead="A1")
    assert "belongs to Federation" in picked.refused(swap, BOB)
    assert "has been made" in picked.refused(swap.replace(instead="B1"), ALICE)
    picked.do(swap, ALICE)
    assert picked.ft_ship("Hood").lost == ("A1",)


def test_the_owners_pick_lasts_until_the_turn_ends(picked):
    picked.do(NextTurn())
    swap = LoseInstead(ship="Hood", lost=picked.ft_ship("Hood").lost[0], instead="A1")
    assert "moved on" in picked.refused(swap, ALICE)


@pytest.mark.parametrize(
    ("system", "symbol"),
    [
        ("Beam-4", "A"),
        ("Beam-3", "A"),
        ("Beam-2", "B"),
        ("Beam-1", "C"),
        ("PDS", "PDAF"),
        ("ADFC", "ADAF"),
        ("Salvo launcher", "Missile"),
        ("Salvo rack", "Missile"),
        ("Magazine", "Missile"),
    ],
)
def test_fleet_book_systems_answer_to_the_stock_symbols(system, symbol):
    ft_ship = helpless("Twelve", designs=TWELVE_BOXES.replace("Beam-2", system)).ft_ship("Hood")
    assert [lost.name for lost in read_card(ft_ship, Card(number=1, rows=((symbol,),))).lost] == [system]


def test_a_system_with_no_symbol_joins_the_battles_deck_as_the_twenty_ninth():
    table = helpless("Twelve", designs=TWELVE_BOXES.replace("Beam-2", "Tea urn"))
    table.do(DrawThreshold(ship="Gorkon", check=1))
    assert table.campaign.all(DrawPile)[0].symbols[28:] == ("Tea urn",)


def test_a_fitted_deck_has_the_symbols_of_both_sides_ships_and_no_others():
    table = helpless("Furious", designs=FURIOUS, deck="fitted")
    draw(table)
    assert set(table.campaign.all(DrawPile)[0].symbols) == {
        *("A", "B", "C", "Screen", "Pulse torpedo", "PDAF", "ADAF"),
        *("Fire control", "Damage control", "Thrust", "FTL"),
    }


@pytest.mark.parametrize(("shuffle", "left"), [("turn", [100, 99, 98, 100]), ("draw", [100, 100, 99, 100])])
def test_cards_stay_out_until_the_turn_ends_or_only_for_their_own_draw(shuffle, left):
    table = helpless(shuffle=shuffle)
    entries = [draw(table, 1), draw(table, 2), table.do(NextTurn()), draw(table, 1)]
    assert [roll.sides for entry in entries for roll in entry.rolls if roll.why == "threshold card"] == left


def test_a_deck_that_runs_out_is_reshuffled_without_the_draw_under_way(stack):
    stack(blanks=4)
    table = helpless()
    assert [drawn(draw(table, 3)), drawn(draw(table, 3))] == [[1, 2, 3], [4, 1, 2]]


def test_draw_cards_chain(stack):
    stack("draw 2", "draw 3", "A", "B", "Screen", "PDAF", "FTL")
    table = helpless(extra_cards="on")
    assert drawn(draw(table)) == [1, 2, 3, 4, 5, 6]
    assert len(table.ft_ship("Hood").lost) == 4


def test_a_chain_ends_even_in_a_deck_of_nothing_but_draw_cards(stack):
    stack(*["draw 3"] * 5, blanks=0)
    assert drawn(draw(helpless(extra_cards="on"))) == [1, 2, 3, 4, 5]


def test_an_event_card_draws_an_event(stack):
    stack("event")
    assert len(events(draw(helpless(extra_cards="on"), dice="6"), EventCardApplied)) == 1


@pytest.mark.parametrize(
    ("option", "die", "state"), [("on", 6, State.EXPLODED), ("on", 5, State.ACTIVE), ("off", 6, State.ACTIVE)]
)
def test_a_lost_ftl_drive_may_explode_the_ship_on_a_six(stack, option, die, state):
    stack("FTL")
    table = helpless(ftl_explosion=option)
    entry = table.hit("Hood", 5, dice=str(die))
    assert table.ship("Hood").state is state
    assert events(entry, CardsDrawn)[0].ftl_explosion == (option == "on")


def saving_the_first_card(check):
    table = duel(points={"captain": 0, "engineer": 10})
    draw(table, check)
    return table, table.do(Act(ship="Hood", action="save-system", target="card 1"), ALICE)


def test_one_action_cancels_all_three_rows_of_a_card(stack):
    stack("A/Screen/Thrust", "FTL")
    table, _ = saving_the_first_card(2)
    assert (table.ft_ship("Hood").lost, table.officer("Hood/engineer").actions) == (("FTL",), 0)


def test_a_cancelled_card_takes_with_it_the_cards_and_event_that_it_drew(stack):
    stack("draw 2", "A", "event", "FTL")
    table, entry = saving_the_first_card(2)
    assert (table.ft_ship("Hood").lost, events(entry, EventCardApplied)) == (("FTL",), [])


def test_a_later_card_is_read_against_the_ship_as_the_cancelling_leaves_it(stack):
    stack("A", "A,Screen")
    table, _ = saving_the_first_card(2)
    assert table.ft_ship("Hood").lost == ("A1",)
