import pytest

from tests.rules.starcruiser.arena import arena, gorkon, hood, needs, volleys
from tests.table import BOB, text


def control(table, name="Hood M1"):
    return next(counter.facts[-1] for counter in table.chart().counters if counter.name == name)


def test_a_missile_has_full_control_to_15_less_to_30_and_none_at_31():
    table = arena(hood("Kennedy"), gorkon())
    table.play("launch Dart to 0, 0")
    found = []
    for apart in (15, 16, 30, 31):
        table.set("Hood", hex=f"0, {-apart}")
        found.append(control(table))
    assert found == ["flown at CQ 0", "flown at CQ -1", "flown at CQ -1", "no link"]


def test_a_drone_at_15_relays_full_control_13_further_to_one_flight():
    table = arena(hood("Kennedy", cq=1), gorkon())
    table.play("launch Eye to 0, 15; launch Dart to 0, 28; launch Dart to 0, 28")
    for _ in range(6):
        table.play()
    assert table.flights() == {"D1": (1, (0, 15)), "M1": (1, (0, 28)), "M2": (1, (0, 28))}
    assert (control(table), control(table, "Hood M2")) == ("flown at CQ +1 through D1", "flown at CQ 0")
    table.set("Hood", hex="0, -1")
    assert control(table) == "flown at CQ 0"


def test_a_fighter_relays_but_not_a_ship_nor_two_fighters_in_a_chain_nor_for_a_drone():
    wasps = (hood("Wasp", -90, name=name) for name in ("Near", "Far"))
    table = arena(hood("Kennedy"), hood("Kennedy", -13, name="Tern"), *wasps, gorkon())
    table.play("Hood: launch Eye to 0, 0; launch Dart to 0, 0")
    table.set("Hood", hex="0, -28")
    table.set("Near", hex="0, -20")
    table.set("Far", hex="0, -10")
    assert control(table) == "flown at CQ -1"
    table.set("Near", hex="0, -13")
    assert (control(table), control(table, "Hood D1")) == ("flown at CQ 0 through Near", "flown at CQ -1")


def test_a_flight_of_three_makes_seven_in_contact_five_beyond_and_stops_without_a_link():
    table = arena(hood("Kennedy", cq=2), gorkon())
    table.play("launch 3 Darts to 0, 90")
    reached = [table.flights()["M1"]]
    for ship in (-13, -27, 0):
        table.set("Hood", hex=f"0, {ship}")
        table.play()
        table.play()
        reached.append(table.flights()["M1"])
    assert reached == [(3, (0, y)) for y in (7, 12, 12, 19)]


@pytest.mark.parametrize(("order", "apart", "need", "damage"), [("", 1, 5, 4), (" range 2", 2, 6, 2)])
def test_a_flight_bursts_at_its_range_with_its_ships_crew_and_is_used_up(order, apart, need, damage):
    table = arena(hood(cq=1), gorkon(y=6))
    entry = table.play(f"launch 2 Dart at Gorkon{order}", Dart=[need, need])
    assert volleys(entry) == [("a flight of 2 Dart", "Gorkon", apart, "#1 #2")]
    assert (needs(entry), table.sc_ship().damage, table.flights()) == ([need, need], damage, {})


@pytest.mark.parametrize(("ship", "need"), [(-4, [6]), (-5, [7]), (-15, [])])
def test_a_waiting_missile_attacks_a_ship_that_comes_by_as_well_as_its_link_allows(ship, need):
    table = arena(hood(), gorkon(y=10, speed=3), hood(y=8, x=6, name="Tern"))
    table.play("Hood: launch Dart to 0, 6")
    table.set("Hood", hex=f"0, {ship}")
    assert needs(table.play()) == need


def test_a_guard_shoots_at_missiles_before_they_burst():
    entry = arena(hood(cq=1), gorkon("Cutter", 6)).play("launch 2 Dart at Gorkon", L1=[10])
    assert volleys(entry) == [("Gorkon", "a flight of 2 Dart", 1, "L1 L2"), ("a lone Dart", "Gorkon", 1, "#1")]


def test_a_drone_spots_for_its_side():
    table = arena(hood(), gorkon(y=20))
    assert table.sees() == []
    table.play("launch Eye to 0, 7")
    assert table.sees() == ["Gorkon"]


def test_launches_are_limited_by_crew_stations_and_stores():
    table = arena(hood(cq=1), gorkon())
    assert "flies 1 to 2 of Dart, not 3" in table.fault("launch 3 Dart at Gorkon")
    assert "flies 1 to 1 of Eye" in table.fault("launch 2 Eye at Gorkon")
    assert "2 working remote stations" in table.fault("launch Dart at Gorkon; " * 3)
    assert "0 of Ares left" in table.fault("launch Ares at Gorkon; " * 2)
    assert "range 2 at most" in table.fault("launch Dart at Gorkon range 3")
    generous = arena(hood(), gorkon(), missile_flight_table="generous")
    assert "flies 1 to 2 of Dart, not 3" in generous.fault("launch 3 Dart at Gorkon")


def test_a_split_takes_a_free_station_and_scuttling_frees_one():
    table = arena(hood(cq=2), gorkon())
    table.play("launch 3 Dart to 0, 2; launch Eye to 0, 0")
    table.play()
    assert "2 working remote stations" in table.fault("split M1 to 0, 5")
    table.play("scuttle D1; split M1 to 0, 5")
    assert table.flights() == {"M1": (2, (0, 2)), "M2": (1, (0, 5))}
    assert "cannot split" in table.fault("split M2 to 0, 0")


def test_a_station_knocked_out_drops_the_newest_link():
    table = arena(hood(), gorkon())
    table.play("launch Dart to 0, 2; launch Dart to 0, 3")
    table.set("Hood", **{"knocked-out": "Station1"})
    assert (control(table), control(table, "Hood M2")) == ("flown at CQ 0", "no link")


@pytest.mark.parametrize(
    ("field", "value", "news", "counts"),
    [
        ("knocked-out", "Station1 Station2", "no station free", []),
        ("launched", "Dart " * 5, "only 1 of Dart, not 3", [1]),
        ("launched", "Dart " * 6, "only 0 of Dart, not 3", []),
        ("cq", 1, "only 2 of Dart, not 3", [2]),
    ],
)
def test_a_launch_that_has_been_overtaken_does_what_it_still_can(field, value, news, counts):
    table = arena(hood(cq=2), gorkon())
    table.order("launch 3 Dart to 0, 5")
    table.set("Hood", **{field: value})
    assert news in text(table.play())
    assert [remote.count for remote in table.position().remotes] == counts


def test_an_order_for_a_flight_that_has_since_gone_is_reported():
    table = arena(hood(), gorkon("Cutter", 8))
    table.play()
    table.play("launch Dart to 0, 3")
    table.order("send M1 at Hood", BOB)
    table.set("Gorkon", flights="none")
    table.play()
    assert "could not send M1: it is gone" in text(table.play())


def test_a_kill_by_missile_does_not_tell_which_ship_flew_it():
    table = arena(hood(), gorkon(y=6, damage=19))
    entry = table.play("launch Dart at Gorkon", Dart=[10])
    told = text(entry.replace(events=tuple(event for event in entry.events if event.audience is None)))
    assert "**Gorkon** is **destroyed**" in told
    assert "Hood" not in told.partition("is over")[0]
