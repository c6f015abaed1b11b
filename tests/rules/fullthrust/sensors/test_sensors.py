import pytest

from bot.messages.pages.ships import ship_list, ship_page
from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.hidden_designs import design_to_read
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign
from rules.fullthrust.damage.threshold_odds import threshold_odds
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.fire.odds import odds_against
from rules.fullthrust.ship import FullThrustShip, Scan
from tests.rules.fullthrust.arena import attacks, gorkon, hood
from tests.rules.fullthrust.shadows import export_for, shadows, told, view_of
from tests.table import ALICE, BOB, CAROL, UMPIRE

pytestmark = pytest.mark.usefixtures("dice")
QUIET = "all: hold fire"


def veiled(*ships, **options):
    return shadows(*ships, sensors="on", **options)


def known(table, player=ALICE, ship="Gorkon"):
    return view_of(table, player).get(FullThrustShip, table.ship(ship).id).known


def page(table, player=ALICE, ship="Gorkon"):
    (post,) = ship_page(view_of(table, player), table.ship(ship))
    return post


def test_with_sensors_off_every_sheet_is_open_and_there_is_nothing_to_scan():
    table = shadows(hood(), gorkon())
    assert "Hull 16/16" in page(table).text
    assert "Sensors are off" in table.fault("scan Gorkon")


def test_ships_start_as_unidentified_contacts_to_all_but_their_own_side():
    table = veiled(hood("enhanced sensors"), gorkon())
    for player in (ALICE, CAROL):
        shown = page(table, player).text + ship_list(view_of(table, player), None)[0].text
        assert ("unidentified" in shown, "Heavy cruiser" in shown, "16/16" in shown) == (True, False, False)
        assert page(table, player).picture is None
    assert "Hull 16/16" in page(table, BOB).text


def test_odds_need_a_full_scan(dice):
    table = veiled(hood("superior sensors"), gorkon())
    ships = table.ship("Hood"), table.ship("Gorkon")
    with pytest.raises(Refusal, match="not scanned"):
        odds_against(view_of(table, ALICE), *ships)
    with pytest.raises(Refusal, match="hidden"):
        threshold_odds(view_of(table, ALICE), ships[1])
    dice("scan", 4)
    table.play(QUIET)
    assert odds_against(view_of(table, ALICE), *ships).shots


@pytest.mark.parametrize(("distance", "learnt"), [(36, Scan.IDENTIFIED), (36.1, Scan.CONTACT)])
def test_a_ship_is_identified_passively_within_36(distance, learnt):
    table = veiled(hood(), gorkon(y=distance))
    table.play(QUIET)
    assert (known(table), known(table, BOB, "Hood")) == (learnt, learnt)


@pytest.mark.parametrize(("distance", "learnt"), [(54, Scan.IDENTIFIED), (54.1, Scan.CONTACT)])
def test_an_active_scan_identifies_within_54_and_reveals_the_scanner(distance, learnt):
    table = veiled(hood(), gorkon(y=distance))
    entry = table.play("scan Gorkon; hold fire")
    assert (known(table), known(table, BOB, "Hood"), entry.rolls) == (learnt, learnt, ())


def test_a_ship_makes_one_scan_a_turn():
    table = veiled(hood("enhanced sensors"), gorkon(y=50), gorkon(name="Kang", y=45))
    table.play("scan Gorkon; hold fire")
    assert (known(table), known(table, ship="Kang")) == (Scan.IDENTIFIED, Scan.CONTACT)


FACTS = ("Heavy cruiser", "Mass 32, a warship", "thrust 4, screen level 1", "PDAF1", "Hull 13/16")


@pytest.mark.parametrize(
    ("sensors", "die", "facts"),
    [
        *(("enhanced", die, facts) for die, facts in ((1, 1), (2, 1), (3, 2), (4, 3), (5, 4))),
        ("superior", 1, 2),
        ("superior", 3, 4),
    ],
)
def test_each_score_of_a_scan_shows_more_of_the_ship_as_built(dice, sensors, die, facts):
    table = veiled(hood(f"{sensors} sensors"), gorkon())
    table.set("Gorkon", damage=3)
    table.knock_out("Gorkon", "Screen1")
    dice("scan", die)
    table.play(QUIET)
    assert [fact for fact in FACTS if fact in page(table).text] == list(FACTS[:facts])
    assert "knocked out" not in page(table).text


def test_superior_sensors_that_roll_6_against_ecm_that_rolls_1_reveal_everything(dice):
    table = veiled(hood("superior sensors"), gorkon("individual ECM"))
    table.knock_out("Gorkon", "Screen1")
    dice("scan", 6)
    dice("ECM", 1)
    assert "rolled 6 +2, less 1 for ECM" in told(table, table.play(QUIET, "ecm on; hold fire"), ALICE)
    assert "knocked out" in page(table).text


def test_damage_is_known_for_a_turn_and_the_rest_for_the_battle(dice):
    table = veiled(hood("enhanced sensors"), gorkon())
    dice("scan", 6, 1)
    table.play(QUIET)
    assert "Hull 16/16" in page(table).text
    table.play(QUIET)
    assert known(table) is Scan.SYSTEMS


def test_ecm_takes_its_die_off_the_scan_only_while_it_is_ordered_on(dice):
    table = veiled(hood("enhanced sensors"), gorkon("individual ECM"))
    never = table.fork()
    dice("scan", 6, 6, 5, 6)
    dice("ECM", 3, 1)
    never.play(QUIET)
    levels = []
    for order in ("ecm on; hold fire", "hold fire", "ecm off; hold fire"):
        table.play(QUIET, order)
        levels.append(known(table))
    assert (known(never), levels) == (Scan.DAMAGE, [Scan.MASS, Scan.DRIVES, Scan.DAMAGE])


@pytest.mark.parametrize(
    ("ecm", "distance", "covered"), [("area", 12, True), ("area", 12.1, False), ("individual", 1, False)]
)
@pytest.mark.parametrize("jammer", [ALICE, BOB])
def test_area_ecm_covers_friends_within_12_and_spoils_their_own_scans_too(dice, ecm, distance, covered, jammer):
    escort = hood(f"{ecm} ECM", name="Owl", by=jammer, x=distance, y=0 if jammer is ALICE else 10)
    table = veiled(hood("enhanced sensors"), gorkon(), escort)
    orders = {ALICE: f"{QUIET} | Hood: scan Gorkon; hold fire", BOB: QUIET}
    orders[jammer] += " | Owl: ecm on; hold fire"
    dice("scan", 4)
    table.play(*orders.values())
    assert known(table) is (Scan.MASS if covered else Scan.DRIVES)


def test_fire_meets_the_screens_that_a_hidden_ship_really_has_and_ignores_its_ecm():
    table = veiled(hood("enhanced sensors"), gorkon("individual ECM"))
    table.play(QUIET, "ecm on; hold fire")
    table.knock_out("Gorkon", "Screen1")
    (fired,) = attacks(table.play("fire at Gorkon"))
    assert (fired.screens, len(fired.weapons[0].faces), fired.weapons[0].need) == (0, 3, 4)


def test_nothing_is_scanned_through_a_planet_or_a_cloak():
    table = veiled(hood("superior sensors"), gorkon(), gorkon("basic cloak", name="Kang", x=10, y=0))
    table.do(PlaceBody(x=0, y=5, diameter=4))
    table.play(QUIET, f"{QUIET} | Kang: cloak; hold fire")
    assert (known(table), known(table, ship="Kang"), known(table, BOB, "Hood")) == (Scan.CONTACT,) * 3


def test_the_scanned_side_cannot_tell_how_much_was_learnt(dice):
    twins = [veiled(hood("enhanced sensors"), gorkon()) for _ in range(2)]
    dice("scan", 3, 6)
    for table in twins:
        table.play(QUIET)
    assert export_for(twins[0], BOB) == export_for(twins[1], BOB)
    assert export_for(twins[0], ALICE) != export_for(twins[1], ALICE)


@pytest.mark.parametrize(("sensors", "alike"), [("on", True), ("off", False)])
def test_the_enemy_cannot_tell_which_systems_a_threshold_took(dice, sensors, alike):
    exports, lost = [], []
    for faces in ((6, 1, 1), (1, 1, 6)):
        table = shadows(hood(), gorkon(), sensors=sensors)
        dice("Hood", 6, 6, 6)
        dice("threshold", *faces)
        table.play("fire A1 at Gorkon")
        lost.append(table.ft_ship("Gorkon").lost)
        table.play(QUIET)
        exports.append(export_for(table, ALICE))
    assert lost == [("A1",), ("B2",)]
    assert (exports[0] == exports[1]) is alike


def test_an_export_has_no_sheet_for_a_ship_until_its_systems_are_scanned(dice):
    table = veiled(hood("enhanced sensors"), gorkon())
    dice("scan", 4, 5)
    sheets = []
    for _ in range(2):
        table.play(QUIET)
        sheets.append([r.design.name for r in export_for(table, ALICE).records if isinstance(r, FullThrustShip)])
    assert sheets == [["enhanced sensors"], ["enhanced sensors", "Heavy cruiser"]]


def test_an_imported_design_is_hidden_from_strangers_until_a_ship_of_it_is_scanned(dice):
    def readable(table, player, name):
        exported = [each.design.name for each in export_for(table, player).records if isinstance(each, CampaignDesign)]
        try:
            design_to_read(view_of(table, player), name)
        except Refusal:
            return False, name in exported
        return True, name in exported

    ships = hood("enhanced sensors"), gorkon("area ECM")
    table = veiled(*ships)
    assert readable(table, ALICE, "area ECM") == readable(table, ALICE, "basic cloak") == (False, False)
    assert readable(table, BOB, "area ECM") == readable(table, UMPIRE, "area ECM") == (True, True)
    assert readable(shadows(*ships), ALICE, "area ECM") == (True, True)
    dice("scan", 5)
    table.play(QUIET)
    assert readable(table, ALICE, "area ECM") == (True, True)


def test_sheets_are_open_again_after_the_battle():
    table = veiled(hood(), gorkon())
    table.do(EndBattle())
    assert "Hull 16/16" in page(table).text
