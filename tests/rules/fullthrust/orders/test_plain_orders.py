"""Sheets as people write them: on phones, in plain words, and on order forms."""

import pytest

from bot.messages.events.orders import readiness_line
from rules import engine
from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove, Ready, form_for
from rules.campaign.fleet.ships import RenameShip
from rules.core.draft import NeedsConfirmation
from rules.core.ships import ship_named
from tests.rules.fullthrust.arena import arena, gorkon, hood, thrown
from tests.table import ALICE, BOB

pytestmark = pytest.mark.usefixtures("dice")


def squadron():
    """Hood has thrust 6, and may turn 3 points. Its label is F1, Ajax's F2, Gr'oth's K1 and Koloth's K2."""
    return arena(
        hood("Light cruiser", velocity=8),
        hood("Light cruiser", name="Ajax", x=2, velocity=8),
        gorkon(name="Gr'oth", y=8),
        gorkon(name="Koloth", x=3, y=8),
    )


def form(table, player=ALICE):
    return form_for(engine.view(table.campaign, player.id), table.call).split("\n")


WORDINGS = {
    "S1+1": ["1S+1", "+1 1S", "right 1, accelerate 1", "turn one point to starboard and speed up by one", "R1 +1"],
    "P2": ["2P", "turn left 2", "2 left", "left two", "turn port 2 points", "L2", "course 10", "come to heading 10"],
    "+2": ["accelerate 2", "speed 10", "speed +2", "accelerate to 10", "+2 # close in", "+2 // go", "plus 2"],
    "-3": ["slow down 3", "decelerate by 3", "brake 3", "slow to 5", "hold course and slow down 3"],
    "+6": ["full speed", "Full speed ahead!", "all ahead full", "max thrust"],
    "P2+4": ["full speed; P2", "turn left 2, full speed", "Move: P2+4", "Turn: P2 Speed: +4", "P2/+4"],
    "P3": ["hard to port", "hard left"],
    "hold": ["hold course and speed", "straight ahead", "steady", "no change"],
    "hold fire": ["don’t shoot", "Fire: none", "hold your fire", "weapons hold", "ceasefire"],
    "fire at will": ["weapons free", "open fire", "Fire: at will"],
    "fire at Gr'oth": [
        *("shoot Groth", "target Gr oth", "fire all weapons at Gr'oth", "fire at the Groth", "fire at K1"),
        *("fire K1", "attack Groth", "open fire on IKS Groth", "fire at K1 Gr'oth", "shoot at Groth with everything"),
    ],
    "fire B1 B2 at Koloth": ["shoot Koloth with B1 and B2", "B1, B2 at Koloth", "fire B1 B2 Koloth", "B1 B2 -> K2"],
    "fire B1 at Koloth; fire B2 at Gr'oth": ["fire B1 at Koloth, B2 at Groth", "B1 at Koloth and B2 at Groth"],
    "fire B1 at Koloth; fire at Gr'oth": ["fire at Groth; fire B1 at Koloth"],
    "P1+2; fire at Koloth": [
        *("P1+2. Fire at Koloth.", "P1+2 and fire at Koloth", "fire at Koloth, P1+2", "fire at Koloth then P1+2"),
        *("shoot Koloth and turn left 1 and speed up 2", "Move: P1+2 Fire: Koloth", "P1+2 shoot Koloth"),
    ],
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, some in WORDINGS.items() for typed in some])
def test_plain_words_are_saved_as_what_they_mean(typed, meant):
    receipt = squadron().order(f"Hood: {typed}")
    assert ([line.line for line in receipt.saved], receipt.faults) == ([f"Hood: {meant}"], ())


@pytest.mark.parametrize(
    ("sheet", "hoods", "ajaxs"),
    [
        ("1. Hood: +2\n2) Ajax: P1", "+2", "P1"),
        ("Hood - P1+2\nAjax – 2P", "P1+2", "P2"),
        ("Hood - 2\nAjax -> +1", "-2", "+1"),
        ("Hood, turn left 1\nAjax = +1", "P1", "+1"),
        ("Hood, Ajax: +2", "+2", "+2"),
        ("Hood and F2: +2", "+2", "+2"),
        ("Hood: +2; Ajax: +1", "+2", "+1"),
        ("Hood: fire at Koloth Ajax: +1", "fire at Koloth", "+1"),
        ("F1: +1 | F2 Ajax: +2", "+1", "+2"),
        ("F1 +1\nUSS Ajax (light cruiser): +2", "+1", "+2"),
        ("Hood\nMove: P1+2\nFire: Koloth\n\nAjax:\n- S1\n- hold fire", "P1+2; fire at Koloth", "S1; hold fire"),
        (
            "Orders for turn 1\nPlayer: Al\n---\nShip: Hood\nMove: +1\nFire:\n## Ajax\n+2\nSent from my iPhone",
            "+1",
            "+2",
        ),
        ("# the plan\nHood: +1\nFire: Koloth\nAjax Move: P1 Fire: none", "+1; fire at Koloth", "P1; hold fire"),
        ("all: hold fire\nAjax: P1", "hold fire", "P1; hold fire"),
        ("Ajax: P1\nall: hold fire", "hold fire", "P1; hold fire"),
        ("all: fire at Koloth\nAjax: hold fire", "fire at Koloth", "hold fire"),
        ("Ajax: fire at Groth\nall ships: fire at Koloth", "fire at Koloth", "fire at Gr'oth"),
        ("all: P1+2\nAjax: -1", "P1+2", "P1-1"),
        ("all: +2\nAjax: hold", "+2", "hold"),
        ("all: +2\nHood: hold\nAjax: hold", "+2", "+2"),
        ("others: +2\nAjax: P1", "+2", "P1"),
        ("Hood +2, Ajax +1", "+2", "+1"),
        ("Hood and Ajax full speed", "+6", "+6"),
        ("Hood: +1 # close in Ajax: +2", "+1", "+2"),
        ("Hood: +1\n# Ajax: +2", "+1", "hold"),
        ("Hi all,\na) Hood: hold fire, P1\nThanks,\nAlice", "P1; hold fire", "hold"),
        ("Hood\nall ahead full", "+6", "hold"),
        ("all: full speed\nAjax: P1", "+6", "P1+5"),
        ("Hood: fire at Koloth P1+2", "P1+2; fire at Koloth", "hold"),
        ("all but Ajax: +2", "+2", "hold"),
        ("everyone hold fire", "hold fire", "hold fire"),
    ],
)
def test_a_sheet_is_read_however_it_is_laid_out(sheet, hoods, ajaxs):
    table = squadron()
    assert table.order(sheet).faults == ()
    assert form(table) == [f"Hood: {hoods}", f"Ajax: {ajaxs}"]


def test_a_ship_with_a_line_of_its_own_still_holds_fire_with_the_fleet():
    assert thrown(squadron().play("all: hold fire\nAjax: P1"), "Ajax") == {}


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Hood: P1 S1 P1", "one move a turn, and that has P1 S1 and P1. Try `Hood: P1 S1`"),
        ("Hood: turn right", "how many points to turn. Try `Hood: S1`"),
        ("Hood: stop", "Try `Hood: -6`"),
        ("Hood: +2 (hold fire)", "not an order"),
        ("Hood: same", "not an order"),
        ("Hood: slow down", "by how much. Try `Hood: -1`"),
        ("Hood", "No orders follow"),
        ("Hood:\n+1\nZebedee\nP1", "Lines 2, 3 and 4: “Zebedee”"),
        ("Hood: +1\nFire: Koloth\nHelm: fier at Koloth", "Did you mean fire?"),
        ("Hood, Ajaks: +1", "Did you mean Ajax?"),
        ("Turn 2\nHood: +1", "headed turn 2, and this is turn 1"),
    ],
)
def test_orders_that_are_not_wholly_understood_leave_the_old_ones(typed, says):
    table = squadron()
    table.order("Hood: S2", ready=False)
    fault = table.fault(typed)
    assert (says in fault, "Hood: hold`" in fault, table.line("Hood")) == (True, False, "Hood: S2")


def test_a_refused_change_takes_back_ready_and_stays_in_its_authors_form_until_it_is_mended():
    table = squadron()
    table.order("all: +2")
    receipt = table.order("Hood: P9; fire at Gr'oth\nAjaks: +1", keep_refused=True)
    assert (table.call.ready, "Not Ready any more" in readiness_line(receipt)) == ((), True)
    assert (table.line("Hood"), form(table)) == ("Hood: +2", ["Ajaks: +1", "Hood: P9; fire at Gr'oth", "Ajax: +2"])
    assert form(table, BOB) == ["Gr'oth: hold", "Koloth: hold"]
    table.order("Hood: P1")
    assert form(table) == ["Hood: P1", "Ajax: +2"]


@pytest.mark.parametrize(
    "command", [OrderMove(ship="Hood", order="P9"), OrderFire(ship="Hood", target="Ajax"), GiveOrders(text=" ")]
)
def test_a_refusal_says_that_its_author_is_still_ready(command):
    table = squadron()
    table.order("all: +2")
    assert "still Ready" in table.refused(command, ALICE)


def test_a_label_names_its_ship_in_any_command_unless_a_ship_has_that_name():
    table = squadron()
    view = engine.view(table.campaign, ALICE.id)
    assert [ship_named(view, typed).name for typed in ("F2", "k1", "K2 Koloth")] == ["Ajax", "Gr'oth", "Koloth"]
    table.do(RenameShip(ship="Hood", name="F2"))
    assert [line.line for line in table.order("F2: +1").saved] == ["F2: +1"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fire at Gr'oth", "fire B1 at Koloth; fire at Gr'oth"),
        ("fire B2 at Gr'oth; fire at will", "fire B2 at Gr'oth; fire B1 at Koloth; fire at will"),
        ("hold fire", "fire B1 at Koloth; hold fire"),
        ("+1", "+1; fire B1 at Koloth; fire at will"),
    ],
)
def test_aiming_some_weapons_keeps_the_fire_of_the_others(before, after):
    table = squadron()
    table.order(f"Hood: {before}")
    table.do(OrderFire(ship="Hood", target="Koloth", weapons="B1"), ALICE)
    assert table.line("Hood") == f"Hood: {after}"


def test_ready_asks_again_only_of_the_player_whose_ship_would_leave_the_table():
    table = arena(hood(velocity=100), gorkon())
    table.do(Ready(), BOB)
    with pytest.raises(NeedsConfirmation) as asked:
        table.do(Ready(), ALICE)
    assert asked.value.details == ["Hood: it leaves the table."]
    assert "Hood: it leaves the table" in readiness_line(table.order("Hood: hold"))
    assert table.waited_for == [ALICE.id]
    table.do(asked.value.confirmed, ALICE)
    assert table.waited_for == []
