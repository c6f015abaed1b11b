import pytest

from rules.campaign.umpire.corrections import Correct
from rules.starcruiser.events import SealedValueSet
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.table import duel, events


def test_the_next_move_starts_from_what_the_umpire_set():
    table = arena(hood(), gorkon())
    table.set("Hood", hex="(4, -2)", course=6, speed=3)
    table.play()
    assert table.motion() == (4, -5, 6, 3)


def test_only_the_ships_side_is_told_the_value():
    table = arena(hood(), gorkon())
    entry = table.do(Correct(target="Hood", field="hex", value="47, 53"))
    told = [event.audience.sides for event in events(entry, SealedValueSet) if "47" in event.typed]
    assert told == [(table.side("Federation").id,)]


def test_the_umpire_knocks_out_and_restores_systems():
    table = arena(hood(), gorkon(y=1))
    table.set("Hood", **{"knocked-out": "l1, station2"})
    assert volleys(table.fork().play()) == [("Hood", "Gorkon", 1, "L2")]
    table.set("Hood", **{"knocked-out": "none"})
    assert volleys(table.play()) == [("Hood", "Gorkon", 1, "L1 L2")]


def test_the_umpire_removes_flights_and_gives_back_missiles():
    table = arena(hood(), gorkon())
    table.play("launch Ares to 0, 3; launch Eye to 0, 4")
    table.set("Hood", flights="d1")
    assert table.flights() == {"D1": (1, (0, 4))}
    assert "0 of Ares left" in table.fault("launch Ares to 0, 3")
    table.set("Hood", launched="Eye")
    assert table.order("launch Ares to 0, 3").saved


@pytest.mark.parametrize(
    ("field", "value", "says"),
    [
        ("hex", "4", "two numbers"),
        ("hex", "4, 1.5", "whole number"),
        ("course", "3", "no hexside"),
        ("speed", "1.5", "whole number"),
        ("knocked-out", "L9", "no system"),
        ("flights", "all", "Name those that stay"),
        ("launched", "Ares Ares", "more than Hood carries"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused(field, value, says):
    assert says in arena(hood(), gorkon()).refused(Correct(target="Hood", field=field, value=value))


def test_a_ship_at_a_table_has_no_hex():
    assert "only in a refereed battle" in duel("Kafer Picket").refused(Correct(target="Hood", field="hex", value="1 1"))


def test_a_revived_ship_fights_on_from_where_it_fell():
    table = arena(hood(), gorkon(y=4, speed=1, damage=19), gorkon(name="Chang"))
    table.play(L1=[10])
    table.play()
    table.set("Gorkon", damage=0, state="active")
    assert volleys(table.play()) == [("Hood", "Gorkon", 4, "L1")]
    table.play()
    assert table.motion("Gorkon") == (0, 3, 6, 1)


@pytest.mark.parametrize("mode", ["phases", "chits"])
def test_destroying_the_only_ship_called_ends_the_battle(mode):
    table = arena(hood(), gorkon(), turn_mode=mode)
    table.set("Hood", state="destroyed")
    table.wait(days=7)
    assert table.battle.winner == table.side("Klingon").id


def test_the_umpire_brings_a_flight_back_and_moves_it():
    table = arena(hood(), gorkon())
    table.set("Hood", flight="m1 1 Ares 4, -2")
    assert table.flights() == {"M1": (1, (4, -2))}
    table.set("Hood", flight="M1 1 Ares 0 3")
    assert table.flights() == {"M1": (1, (0, 3))}
    assert "has no M9 out" in table.refused(Correct(target="Hood", field="flights", value="M9"))


def test_the_umpire_says_which_guns_have_fired():
    table = arena(hood(), gorkon(y=1))
    table.set("Hood", fired="L1")
    assert volleys(table.play()) == [("Hood", "Gorkon", 1, "L2")]
