import pytest

from rules.campaign.fleet.ships import Commission, RenameShip
from rules.core.refusal import Refusal
from tests.table import ALICE, Table


@pytest.fixture(scope="module")
def table():
    table = Table()
    for name in ("Kra'Vak", "Hood", "Hood II", "Ark Royal", "Jeanne d’Arc", "Málaga", "T-34"):
        table.commission(name, "Frigate")
    return table


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Kra’Vak", "Kra'Vak"),
        ("jeanne d'arc", "Jeanne d’Arc"),
        ("HOOD", "Hood"),
        ("Ark\xa0Royal", "Ark Royal"),
        (" ark  royal\u200b ", "Ark Royal"),
        ("Ark \u200b Royal", "Ark Royal"),
        ("malaga", "Málaga"),
        ("T–34", "T-34"),
        ("kr", "Kra'Vak"),
        ("royal", "Ark Royal"),
    ],
)
def test_a_ship_is_found_as_a_phone_types_it(table, typed, name):
    assert table.ship(typed).name == name


@pytest.mark.parametrize(
    ("typed", "reply"), [("Ho", "could be Hood II or Hood"), ("Ark Roayl", "Did you mean Ark Royal"), ("", "no ship")]
)
def test_a_name_that_fits_several_or_none_is_refused_with_the_nearest(table, typed, reply):
    with pytest.raises(Refusal, match=reply):
        table.ship(typed)


def test_an_officer_is_found_by_ship_and_post_by_name_or_as_the_bot_prints_them(table):
    captain = table.officer("KRA’VAK / Captain")
    assert captain == table.officer(captain.name.upper()) == table.officer(f"Captain {captain.name}")
    assert captain.ship == table.ship("Kra'Vak").id


@pytest.mark.parametrize(
    ("name", "cause"),
    [("KRA’VAK", "is taken"), (" \u200b", "needs a name"), ("x" * 61, "most is 60"), ("All", "its own meaning")],
)
def test_a_new_name_must_be_one_that_can_be_told_apart(table, name, cause):
    assert cause in table.refused(Commission(design="Scout", name=name), ALICE)
    assert cause in table.refused(RenameShip(ship="Hood", name=name), ALICE)
