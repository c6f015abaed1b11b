"""What one side has sealed shows to nobody else.

These are public: who holds each system, the score, that a side has given orders, and a battle.
"""

from random import Random

import pytest

from rules import engine
from rules.campaign.files.export import export
from rules.campaign.fleet.ships import OrderShip
from rules.campaign.news import Gazette
from rules.campaign.starmap.ai.orders import AskStaff, CancelOrders
from rules.campaign.starmap.map_view import map_for
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.campaign.starmap.shipyards import Build
from rules.core.refusal import Refusal
from tests.rules.campaign.starmap.sector import ONLOOKER, sector
from tests.table import ALICE, BOB, UMPIRE, events, text

SHIPS = ("Gorkon", "Fang", "Claw")
UNSEEN = ("Kronos", "Beta", "Mid", "Nook", "Romulus")
"""From Earth, the Federation sees only Alpha."""


def known(table, member):
    """The chart, and the export, which holds the member's whole view and all that they have been told."""
    view = engine.view(table.campaign, member.id)
    return map_for(view), export(table.campaign, table.journal, table.now, view).dumps().split("\n")


def alike(twins):
    return all(known(twins[0], member) == known(twins[1], member) for member in (ALICE, ONLOOKER, UMPIRE))


@pytest.fixture(scope="module")
def start():
    """The Klingons hold all but Earth and Alpha. Gorkon is damaged."""
    table = sector(recruits="per-planet")
    table.add("Fang", "Destroyer", "Klingon", at="Mid")
    table.add("Claw", "Frigate", "Klingon", at="Nook")
    table.place(Gorkon="Beta")
    table.turn()
    table.place(Gorkon="Romulus")
    table.turn()
    table.place(Gorkon="Kronos")
    table.set("Gorkon", damage=7)
    table.set("Fang", damage=2)
    return table


def give_orders(table, dice, times, kinds):
    """Entries are numbered in public, so each twin gives as many orders as the other."""
    while times:
        ship = dice.choice(SHIPS)
        orders = {
            "move": MoveFleet(
                ships=ship, destination=dice.choice(UNSEEN), stance=dice.choice(("engage", "avoid", "surprise"))
            ),
            "duty": OrderShip(ship=ship, order=dice.choice(("repair", "ready"))),
            "train": OrderShip(ship=ship, order="train"),
            "build": Build(design=dice.choice(("Courier", "Scout")), yard=dice.choice(("Kronos", "Mid"))),
            "mission": SendMission(ship=ship),
            "cancel": CancelOrders(ship=ship),
            "staff": AskStaff(),
        }
        try:
            table.do(orders[dice.choice(kinds or list(orders))], BOB)
        except Refusal:
            continue
        times -= 1


@pytest.mark.parametrize("seed", range(8))
def test_no_sealed_order_shows_before_the_week_turns(start, seed):
    twins, dice = (start.fork(), start.fork()), Random(seed)
    for table in twins:
        give_orders(table, dice, 8, None)
    assert alike(twins)
    assert known(twins[0], BOB) != known(twins[1], BOB)


@pytest.mark.parametrize("seed", range(12))
def test_moves_stances_docking_training_and_launches_out_of_sight_do_not_show_when_it_does(start, seed):
    twins, dice = (start.fork(), start.fork()), Random(seed)
    for table, first in zip(twins, (Build(design="Frigate"), CancelOrders(ship="Claw")), strict=True):
        table.do(first, BOB)
        give_orders(table, dice, 8, ("move", "move", "duty", "train", "cancel"))
        table.turn()
    assert alike(twins)
    assert any("is launched" in line for line in twins[0].dispatch("Klingon"))


def test_manoeuvres_among_a_sides_own_systems_never_show(start):
    twins, dice = (start.fork(), start.fork()), Random(0)
    for _ in range(5):
        for table in twins:
            give_orders(table, dice, 4, ("move", "move", "duty", "train"))
            table.turn()
    assert alike(twins)
    assert known(twins[0], BOB) != known(twins[1], BOB)


@pytest.mark.parametrize(
    "secret", [Build(design="Frigate"), OrderShip(ship="Gorkon", order="train"), SendMission(ship="Gorkon")]
)
def test_a_battle_shows_nothing_of_the_ships_and_officers_that_were_not_in_it(start, ones, secret):
    twins = start.fork(), start.fork()
    for table, order in zip(twins, (secret, CancelOrders(ship="Claw")), strict=True):
        table.do(order, BOB)
        table.place(Hood="Mid")
        table.turn()
        table.end("Federation")
        table.turn()
    assert alike(twins)
    assert known(twins[0], BOB) != known(twins[1], BOB)


def test_the_gazette_is_the_same_even_if_the_weeks_moves_end_in_battle(start):
    twins = start.fork(), start.fork()
    for table, destination in zip(twins, ("Alpha", "Nook"), strict=True):
        table.move("Hood", "Alpha")
        table.move("Fang", destination, "surprise")
    one, other = (events(table.turn(), Gazette) for table in twins)
    assert one == other
    assert twins[0].ship("Fang").battle != twins[1].ship("Fang").battle


def test_a_side_sees_its_own_systems_and_their_neighbours_and_dates_the_rest():
    table = sector()
    table.place(Hood="Alpha", Gorkon="Mid")
    assert [star for star in ("Earth", "Alpha", "Mid", "Beta") if table.star(star).in_sight] == [
        "Earth",
        "Alpha",
        "Mid",
    ]
    table.place(Hood="Earth")
    table.move("Gorkon", "Kronos", "avoid")
    table.turn()
    mid, (seen,) = table.star("Mid"), table.star("Mid").squadrons
    assert (mid.in_sight, mid.seen, seen.ships[0].name, seen.route, seen.stance) == (False, 1, "Gorkon", (), None)
    assert table.star("Beta").seen is None
    table.place(Gorkon="Alpha")
    assert (table.star("Mid").squadrons, len(table.star("Alpha").squadrons)) == ((), 1)


def test_the_umpires_placing_of_a_ship_names_the_system_only_to_its_side():
    table = sector()
    table.place(Gorkon="Nook")
    entry = table.journal[-1].as_seen_by(ALICE.id, table.side("Federation").id)
    assert "The umpire moves Gorkon" in text(entry)
    assert "Nook" not in entry.model_dump_json()
