import re
from contextlib import suppress
from random import Random

import pytest

from bot.messages.events.orders import outcome_line
from rules import engine
from rules.battle.officers.commands import Act, DemandSurrender
from rules.campaign.battles.order_commands import OrderFire, OrderMove, form_for
from rules.campaign.files.load import Load
from rules.campaign.fleet.assignments import RenameOfficer
from rules.campaign.fleet.ships import RenameShip
from rules.campaign.players import LeaveSide
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import PlayCard
from rules.fullthrust.order import FireOrder, FullThrustOrder, OrderedAction, PlayedCard, line_of
from rules.fullthrust.table.movement import Move
from tests.rules.fullthrust.arena import arena, gorkon, hood, thrown
from tests.table import ALICE, BOB

pytestmark = pytest.mark.usefixtures("dice")


def squadron():
    table = arena(
        hood("Light cruiser", velocity=8, captain=200, tactical=20, engineer=20),
        hood("Gunboat", name="Ajax", x=2, velocity=8),
        gorkon(name="Gr'oth", y=8),
        gorkon(name="Koloth", x=3, y=8),
    )
    table.befall("Hood", "Miracle Worker", "Sensor Wizard")
    return table


@pytest.mark.parametrize(
    "typed",
    [
        "Hood: P2+4",
        "hood: p2 +4",
        "Hood: P2,+4",
        "Hood: P2, +4.",
        "Hood: 8P2+4:12",
        "Hood: 8P2+4: 12",
        "Hood 8P2+4:12",
        "Hood: port 2 +4",
        "Hood: +4 P2",
        "Hood: P2; +4",
        "Ho: P 2 + 4",
        "“Hood”:\u00a0P2+4",
        "**Hood:** P2+4",
        "- `Hood: P2+4`",
        "```\nHood: P2+4\n```",
        "```text\r\nHood: P2+4\r\n```",
        "```Hood: P2+4```",
        "Hood: P2 | Hood: +4",
    ],
)
def test_a_move_is_read_however_it_is_typed(typed):
    receipt = squadron().order(typed)
    assert [(line.line, outcome_line(line)) for line in receipt.saved] == [
        ("Hood: P2+4", "ends at -8.2, 8.2, course 10, velocity 12")
    ]
    assert receipt.faults == ()


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("P2+4; fire B1 B2 at Gr’oth; TAS; evade Gr'oth", "P2+4; fire B1 B2 at Gr'oth; TAS; evade Gr'oth"),
        ("port 2", "P2"),
        ("starboard 1 −2", "S1-2"),
        ("S1–2", "S1-2"),
        ("hold", "hold"),
        ("hold, hold fire", "hold; hold fire"),
        ("p1 fire b1, b2 on kol, eas x2", "P1; fire B1 B2 at Koloth; EAS x2"),
        ("fire “Gr’oth”", "fire at Gr'oth"),
        ("halve gr; hail koloth; na", "halve-attack Gr'oth; hail Koloth; NA"),
        ("boost shot b2 ×2", "boost-shot B2 x2"),
        ("repair b1 ftl", "repair B1 FTL"),
        ("repair B1, fire control and hull breach, hold fire", "hold fire; repair B1 Firecon1 hull-breach"),
        ("play sensor on gr'oth, koloth", "play Sensor Wizard on Gr'oth and Koloth"),
    ],
)
def test_a_line_is_printed_back_in_the_books_notation(typed, printed):
    assert [line.line for line in squadron().order(f"Hood: {typed}").saved] == [f"Hood: {printed}"]


@pytest.mark.parametrize(
    ("line", "cause", "example"),
    [
        ("Hood: P4", "can turn 3 points at most", "Hood: P3"),
        ("Hood: 7P2+4:11", "has velocity 8, not 7", "Hood: P2+4"),
        ("Hood: 8P2+4:11", "would have velocity 12, not 11", "Hood: P2+4"),
        ("Hood: P1; P1", "one move a turn", "Hood: P1"),
        ("Hood: P1; fier at Koloth", "Did you mean fire?", "Hood: P1"),
        ("Hood: +1; fire at Kolath", "Did you mean Koloth?", "Hood: +1"),
        ("Hood: fire A1 at Koloth", "It has B1, B2 and B3", None),
        ("Hood: fire PDAF1 at Koloth", "cannot fire PDAF1", None),
        ("Hood: fire at Ajax", "on your own side", None),
        ("Hood: evade", "Gr'oth or Koloth", None),
        ("Hood: TAS x3 by tactical", "0/2 actions", "Hood: TAS x2 by "),
        ("Hood: avoid-damage", "/officer standing", None),
        ("Hood: play Helmsman", "no card kept by Hood", None),
        ("Hood: \u0301", "not an order", None),
        ("Hood: ¨", "not an order", None),
        ("Hod: P1", "Did you mean Hood?", None),
        ("P1", "does not begin with a ship's name", None),
    ],
)
def test_a_bad_line_gives_its_place_its_cause_and_a_line_that_works(line, cause, example):
    table = squadron()
    receipt = table.order(f"Ajax: +1\n{line}")
    (fault,) = receipt.faults
    assert fault.startswith("Line 2: ")
    assert cause in fault
    assert (table.line("Ajax"), table.call.ready) == ("Ajax: +1", ())
    if example is None:
        assert "Try `" not in fault
        return
    corrected = re.findall("`([^`]*)`", fault)[-1]
    assert corrected.startswith(example)
    assert table.order(corrected).saved[0].line == corrected


def test_an_enemys_ship_takes_no_orders_and_an_empty_sheet_is_refused():
    assert "belongs to Klingon" in squadron().fault("Koloth: +1")
    assert "no orders on it. A line reads like `Hood: P1+2" in squadron().fault(" | \n```\n```")


def test_lines_merge_by_ship_and_the_form_holds_them():
    table = squadron()
    table.order("Hood: P1; TAS | Ajax: +1")
    table.order("Hood: S1")
    assert form_for(engine.view(table.campaign, ALICE.id), table.call) == "Hood: S1\nAjax: +1"


def test_every_order_command_edits_one_part_of_the_line():
    table = squadron()
    for command in [
        OrderFire(ship="Hood", target="Gr’oth", weapons="B"),
        OrderMove(ship="Hood", order="S1"),
        OrderFire(ship="Hood", target="Koloth", weapons="b2"),
        OrderMove(ship="Hood", order="P2 -1"),
        Act(ship="Hood", action="boost-shields", times=2),
        DemandSurrender(ship="Hood", target="Koloth"),
        PlayCard(ship="Hood", card="miracle"),
    ]:
        table.do(command, ALICE)
    rest = "boost-shields x2; hail Koloth; play Miracle Worker"
    assert table.line("Hood") == f"Hood: P2-1; fire B1 B3 at Gr'oth; fire B2 at Koloth; {rest}"
    table.do(OrderFire(ship="Hood", target="hold"), ALICE)
    assert table.line("Hood") == f"Hood: P2-1; hold fire; {rest}"
    assert table.call.ready == ()


def test_an_umpires_own_card_can_be_played_whatever_words_its_name_has():
    table = squadron()
    table.do(Load(text='event = [{name = "Hands on Deck", text = "x", kept = true}]'))
    table.befall("Hood", "Hands on Deck")
    table.do(PlayCard(ship="Hood", card="hands"), ALICE)
    assert table.line("Hood") == "Hood: play Hands on Deck"


AWKWARD = [
    *("A|B", "A; B", "NCC: 1701", "Dawn at Sea", "at Ajax", "Fire and Ice", "Stand by Me", "True Aim Two", "A, fire"),
    *("Hold Fire", "Fire at Will", "Will", "Miracle Worker", "Fire", "Hold", "NA", "FTL", "TAS", "By", "On", "And"),
    *("7", "B1", "X2", "Rex 2", "P2+4", "-1", "Red 1 Fire", "Kra’Vak", "The “Duke”", "- Dash", "*", ":", ";", "|"),
    *("İzmir II", "Straße 9", "Drone #{koloth}", "#{koloth}: P1", "St. Elmo.", "🚀"),
]


def random_order(rng, table):
    enemies = [ship.id for ship in map(table.ship, (f"#{id}" for id in table.battle.ships[2:]))]
    captain, tags = table.crew(f"#{table.battle.ships[0]}")[0].id, rng.sample(["B1", "B2", "B3"], 3)
    volleys = [FireOrder(target=enemies[0], weapons=tuple(tags[: rng.randint(0, 2)]))]
    volleys += [FireOrder(target=enemies[1], weapons=(tags[2],))] * bool(volleys[0].weapons)
    spends = [
        OrderedAction(action="evade", ship=enemies[0], officer=rng.choice([None, captain])),
        OrderedAction(action="halve-attack", ship=enemies[1]),
        OrderedAction(action="hail", ship=enemies[0], times=rng.randint(1, 2)),
        OrderedAction(action="boost-shields", shorthand=rng.choice(["TAS", "EAS", None]), times=rng.randint(1, 2)),
        OrderedAction(action="boost-shot", battery=rng.choice([None, "B1"]), officer=captain),
        OrderedAction(action="second-guess", shorthand=rng.choice(["NA", None])),
    ]
    cards = [PlayedCard(card="Miracle Worker"), PlayedCard(card="Sensor Wizard", scans=tuple(rng.sample(enemies, 2)))]
    return FullThrustOrder(
        move=rng.choice([Move(turn=-2, change=4), Move(change=-1), Move(turn=rng.randint(-3, 3))]),
        volleys=tuple(volleys),
        rest=rng.choice([None, "hold fire", "fire at will"]),
        spends=tuple(rng.sample(spends, rng.randint(3, 6))),
        cards=tuple(rng.sample(cards, rng.randint(1, 2))),
        repairs=tuple(rng.sample(["B1", "FTL", "Drive", "Firecon1", "hull-breach"], rng.randint(0, 3))),
    )


@pytest.mark.parametrize("name", AWKWARD)
def test_a_printed_line_reads_back_as_the_same_order_whatever_anyone_is_called(name):
    rng = Random(name)
    for renamed in ("Hood", "Gr'oth"):
        table = squadron()
        own, name = table.ship("Hood").id, name.format(koloth=table.ship("Koloth").id)
        table.do(RenameOfficer(officer="Hood/captain", name=name))
        table.do(RenameShip(ship=renamed, name=name))
        for order in (random_order(rng, table) for _ in range(2)):
            line = line_of(table.campaign, table.ship(f"#{own}"), order)
            assert table.order(f"Ajax: hold fire\n{line}").faults == (), line
            assert table.sheet(f"#{own}") == order, line


@pytest.mark.parametrize("name", ["A|B", "A; B", "NCC: 1701", "Dawn at Sea", "Hold Fire", "X2", "Kra’Vak", "7", "Will"])
def test_an_awkward_name_needs_no_quotes(name):
    table = squadron()
    table.do(RenameShip(ship="Koloth", name=name))
    id = table.ship(name).id
    table.order(f"Ajax: +1 | Hood: fire B1 at {name}; evade {name}; hold fire")
    assert (table.sheet("Hood").volleys[0].target, table.sheet("Hood").spends[0].ship) == (id, id)
    table.order(f"Gr'oth: S1 | {name}: S2", BOB)
    assert table.sheet(name).move == Move(turn=2)
    table.do(OrderFire(ship="Ajax", target=name), ALICE)
    assert table.sheet("Ajax").volleys == (FireOrder(target=id),)


def test_no_ships_name_can_spoil_the_computers_orders():
    table = squadron()
    table.do(RenameShip(ship="Ajax", name=f"#{table.ship('Koloth').id}:"))
    table.do(LeaveSide(), BOB)
    assert thrown(table.play(bob=None), "Koloth")


def test_any_text_is_saved_or_refused_and_what_is_saved_can_be_fought():
    vocabulary = (
        "Hood: Ajax: all: Gr'oth Koloth fire at on by aiming hold will evade halve hail TAS NA FTL play sensor repair "
        'boost cure upgrade captain Drive B1 Needle1 P2 S999 +4 -1 8 :12 x2 x0 ; ; ; , | " ` ``` # #1 #99999999999 '
        "\u0301 ¨ ² ½ ٣ \0 \ud7ff İ ß / * - \\ ( emergency-thrust tune-engines and"
    )
    words = vocabulary.split(" ")
    rng, table, saved = Random(1), squadron(), 0
    for _ in range(400):
        text = rng.choice(["Hood: ", "Ajax: ", ""]) + rng.choice([" ", " ", ""]).join(
            rng.choices(words, k=rng.randint(1, 5))
        )
        with suppress(Refusal):
            saved += len(table.order(text).saved)
    assert saved > 10
    table.play()
    assert table.battle.turn == 2 or table.call.asks == "late-moves"
