import pytest

from rules.core.refusal import Refusal
from rules.fullthrust.design.system_text import likely_meant, read_item
from rules.fullthrust.design.systems import Edition, catalogue

SECOND, FLEET_BOOK = Edition


@pytest.mark.parametrize(
    ("item", "edition", "number", "name"),
    [
        ("2 Class 2 battery", FLEET_BOOK, 2, "Beam-2"),
        ("3 class-3 beam batteries", FLEET_BOOK, 3, "Beam-3"),
        ("Class 1 beam", FLEET_BOOK, 1, "Beam-1"),
        ("Beam 2 (F) x3", FLEET_BOOK, 3, "Beam-2"),
        ("Level 1 screen", FLEET_BOOK, 1, "Screen"),
        ("Screens (level 2)", FLEET_BOOK, 2, "Screen"),
        ("2 Pulse torpedoes", FLEET_BOOK, 2, "Pulse torpedo"),
        ("Salvo missile launcher", FLEET_BOOK, 1, "Salvo launcher"),
        ("Two point defense systems", FLEET_BOOK, 2, "PDS"),
        ("2 B beams", SECOND, 2, "B battery"),
        ("3C", SECOND, 3, "C battery"),
    ],
)
def test_a_system_is_known_by_the_names_that_players_use(item, edition, number, name):
    found, system, _ = read_item(item, edition)
    assert (found, system.name, system.known) == (number, name, True)


def test_no_alias_takes_the_name_of_another_system():
    for type, spec in catalogue().items():
        edition = SECOND if spec.second else FLEET_BOOK
        if spec.cost(edition):
            assert {read_item(name, edition)[1].type for name in (spec.name, *spec.aliases)} == {type}


@pytest.mark.parametrize(
    ("item", "edition", "arcs"),
    [
        *((f"Beam-2 ({span})", FLEET_BOOK, "FP F FS") for span in ("FP-FS", "fp – fs", "FP to FS", "F-FP-FS")),
        ("Beam-3 (F-FP)", FLEET_BOOK, "FP F"),
        ("Beam-3 (AP-F, AS)", FLEET_BOOK, "AP FP F AS"),
        ("Beam-3 [F/FS]", FLEET_BOOK, "F FS"),
        ("Beam-3 F FS", FLEET_BOOK, "F FS"),
        ("A (P-S)", SECOND, "P F S"),
        ("A battery (fore, port)", SECOND, "P F"),
        ("B FS", SECOND, "F S"),
    ],
)
def test_arcs_may_be_a_list_or_a_span(item, edition, arcs):
    assert " ".join(read_item(item, edition)[1].arcs) == arcs


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("Beam-2 (AP-AS)", "either way round"),
        ("Beam-2 (FS-FP)", "either way round"),
        ("Beam-2 (all but A)", "cannot cover"),
        ("Beam (class 2)", "needs its class"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(item, cause):
    with pytest.raises(Refusal, match=cause):
        read_item(item, FLEET_BOOK)


@pytest.mark.parametrize("details", ["mass 3, points 12", "3 mass 12 points", "12 pts, mass: 3"])
def test_an_unknown_system_has_its_price_in_either_order(details):
    assert read_item(f"Disruptor ({details})", SECOND)[2] == (3, 12)


def test_a_hint_names_only_a_near_spelling_in_the_same_edition():
    slips = ("Salvo misile launcher", "Class 6 battery", "Beam-6", "Missile decoy")
    assert [likely_meant(slip, FLEET_BOOK) for slip in slips] == ["Salvo launcher", None, None, None]
