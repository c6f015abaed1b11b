import pytest

from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.table import text


@pytest.mark.parametrize(
    ("design", "cq", "radius"), [("Piedrabuena", 0, 7), ("Wombat", 0, 5), ("Kennedy", -3, 10), ("Kennedy", 2, 19)]
)
def test_contact_reaches_as_far_as_the_best_sensor_lit_or_not_and_at_least_five(design, cq, radius):
    table = arena(hood(design, cq=cq), hood("Wombat", radius, name="Tern"), gorkon())
    assert table.chart().networks == (("Hood", "Tern"),)
    table.set("Tern", hex=f"0, {radius + 1}")
    assert table.chart().networks == (("Hood",), ("Tern",))


def test_two_pairs_are_two_networks_until_a_chain_joins_them():
    line = [hood("Wombat", y, name=name) for name, y in (("Ash", 0), ("Box", 5), ("Elm", 20), ("Fir", 25))]
    table = arena(*line, hood("Wasp", -50, name="Wasp"), gorkon(y=10))
    assert table.chart().networks == (("Ash", "Box"), ("Elm", "Fir"), ("Wasp",))
    table.set("Wasp", hex="0, 15")
    assert table.chart().networks == (("Ash", "Box", "Elm", "Fir", "Wasp"),)
    table.set("Wasp", **{"knocked-out": "Passive"})
    assert table.chart().networks == (("Ash", "Box"), ("Elm", "Fir", "Wasp"))


def test_a_drone_is_no_link_in_a_network():
    table = arena(hood(), hood("Wombat", 14, name="Tern"), gorkon())
    table.play("Hood: launch Eye to 0, 7")
    assert table.flights() == {"D1": (1, (0, 7))}
    assert table.chart().networks == (("Hood",), ("Tern",))


@pytest.mark.parametrize(
    ("design", "course", "reach"),
    [("Wombat", 6, 10), ("Shade", 6, 7), ("Masked", 4, 7), ("Masked", 12, 16), ("Masked", 2, 16), ("Masked", 10, 16)],
)
def test_the_stern_sectors_show_the_second_signature_and_half_as_much_again(design, course, reach):
    assert arena(hood(), gorkon(design, reach, course=course)).sees() == ["Gorkon"]
    assert arena(hood(), gorkon(design, reach + 1, course=course)).sees() == []


def test_a_good_crew_sees_further_and_is_harder_to_see():
    assert arena(hood(cq=3), gorkon(y=13)).sees() == ["Gorkon"]
    assert arena(hood(), gorkon(y=8, cq=3)).sees() == []


@pytest.mark.parametrize(("order", "seen"), [("dark", False), ("light 8-1", True), ("light 2-8", False)])
def test_a_lit_ship_finds_and_is_found_only_in_the_sectors_that_it_lights(order, seen):
    table = arena(hood(), gorkon("Shade", 10))
    table.play(order)
    assert (bool(table.sees()), bool(table.sees("Klingon"))) == (seen, seen)


def test_a_lit_ship_is_spotted_far_beyond_its_own_sensors():
    table = arena(hood(), gorkon())
    table.play("light all")
    assert (table.sees(), table.sees("Klingon")) == ([], ["Hood"])


@pytest.mark.parametrize(
    ("lamp", "order", "seen"), [(2, "light 4-5", True), (3, "light 4-5", False), (2, "light 8-2", False)]
)
def test_a_ship_within_a_lit_sensors_range_shows_its_reflection_to_any_listener(lamp, order, seen):
    """The lamp is the target's own friend, so it reports nothing itself."""
    table = arena(hood(y=-10), gorkon("Shade", 0), gorkon(y=lamp, course=12, name="Lamp"))
    table.play()
    assert "Gorkon" not in table.sees()
    table.play(f"Lamp: {order}")
    assert ("Gorkon" in table.sees()) == seen


def test_after_a_ping_both_remember_where_the_other_was():
    table = arena(hood(), gorkon("Shade", 10, course=4))
    table.play("ping all")
    table.play("F2")
    assert table.position().lit == ()
    for side, at in (("Federation", (0, 10)), ("Klingon", (0, 0))):
        assert [(contact.at, contact.lost_on) for contact in table.contacts(side)] == [(at, 1)]


def test_what_is_not_detected_cannot_be_fired_on():
    table = arena(hood(), gorkon(y=3))
    table.set("Hood", **{"knocked-out": "Passive"})
    entry = table.play("fire at Gorkon")
    assert volleys(entry) == []
    assert "no shot at Gorkon" in text(entry)


def test_firing_gives_a_ship_away():
    table = arena(hood(), gorkon(y=3))
    assert table.contacts("Klingon") == ()
    table.play()
    assert [contact.at for contact in table.contacts("Klingon")] == [(0, 0)]


def test_one_post_sets_the_sensors_for_both_halves_of_the_turn():
    table = arena(hood(), gorkon("Shade", 10, course=4))
    assert table.order("dark; then light 8-2").saved[0].line == "Hood: hold; dark; then light 8-2"
    assert table.sees() == []
    table.play()
    assert (table.position().lit, table.sees()) == ((8, 1, 2), ["Gorkon"])
