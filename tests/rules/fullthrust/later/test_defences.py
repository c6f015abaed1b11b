import pytest
from icepool import Again, Die

from rules.campaign.battles.start import Place
from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.games import GAMES
from rules.core.choices import Menu
from rules.core.state import View
from rules.fullthrust.craft.events import CraftAttacked, PointDefenceFired
from rules.fullthrust.damage.threshold_odds import threshold_odds
from rules.fullthrust.defences.regeneration import ArmourRegenerated, regrown
from rules.fullthrust.defences.stealth import stealth_level
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.events import CardsDrawn, ThresholdRolled
from rules.fullthrust.fire.odds import odds_against
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.referee_events import Fired
from rules.fullthrust.sensors.events import ShipScanned
from rules.fullthrust.sensors.lock_on import lock_range
from tests.rules.fullthrust.arena import attacks, gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, idle
from tests.table import BOB, events, text

pytestmark = pytest.mark.usefixtures("dice")
QUIET = "all: hold fire"
GUNS = book("beam-3", "pulse torpedo", "needle beam", "firecon")


def hull(*systems, armour=0, **keys):
    return "\n".join([book(*systems, armour=armour), *(f"{name} = {value}" for name, value in keys.items())])


def moved(table, ship, x, y):
    table.do(Place(ship=ship, x=x, y=y, course=6, velocity=0))
    return table


def shots(table, firer="Hood", target="Gorkon"):
    solver = solver_for(table.campaign, table.ship(firer))
    return {shot.battery.tag: shot for shot in solver.shots(table.ship(target))}


def advice(table, word, ship="Hood", enemy="Gorkon"):
    solver = solver_for(table.campaign, table.ship(ship))
    return bool(list(DEVICES[word].advise(solver, [table.ship(enemy)], FullThrustOrder())))


@pytest.mark.parametrize(
    ("design", "ends"),
    [
        (hull(stealth=1), (10, 20, 30)),
        (hull("stealth field", stealth=1), (8, 16, 24)),
        (book("3 stealth field"), (8, 16, 24)),
    ],
)
def test_stealth_shrinks_each_band_of_a_beam_3(design, ends):
    table = fight(hood(book("beam-3")), gorkon(design))
    for dice, end in zip((3, 2, 1), ends, strict=True):
        for y, wanted in ((end, dice), (end + 0.1, dice - 1)):
            assert sum(shot.dice for shot in shots(moved(table, "Gorkon", 0, y)).values()) == wanted


def test_a_shot_at_a_stealthy_ship_tells_both_ranges():
    entry = fight(hood(book("beam-3")), gorkon(hull(stealth=1))).play("fire at Gorkon")
    assert "10.0 MU, counted as 12.0 MU" in text(entry)


@pytest.mark.parametrize(("built", "by_rows_lost"), [(1, [1, 1, 0, 0]), (2, [2, 1, 1, 0])])
def test_a_stealth_hull_fails_with_its_rows(built, by_rows_lost):
    ft_ship = fight(hood(book("beam-3")), gorkon(hull(stealth=built))).ft_ship("Gorkon")
    assert [stealth_level(ft_ship.with_damage(20 * rows)) for rows in range(4)] == by_rows_lost


def test_at_stealth_2_a_ship_must_go_active_to_aim_beyond_24_and_is_then_at_stealth_1():
    table = fight(hood(hull("beam-3", stealth=2)), gorkon(book("beam-3"), y=28))
    assert "go active" in table.fault("fire at Gorkon")
    assert (advice(table, "go active"), advice(table, "go passive")) == (True, False)
    assert not events(table.play("fire at will", "fire at will"), Fired)
    entry = table.play("go active; fire at Gorkon", "fire at will")
    assert (len(attacks(entry)), len(attacks(entry, "Gorkon"))) == (1, 1)
    assert not advice(table, "go passive")
    table.play("hold fire", "+4; hold fire")
    assert advice(table, "go passive")
    table.play("go passive; fire at Gorkon")
    assert stealth_level(table.ft_ship("Hood")) == 2


def test_an_unscanned_ships_defences_show_in_no_offer_and_still_spoil_the_shot():
    tables = [fight(hood(book("beam-3")), gorkon(each, y=23), sensors="on") for each in (book(), hull(stealth=2))]
    bare, stealthy = ([(s.dice, s.aim) for s in shots(table).values()] for table in tables)
    assert bare == stealthy
    assert [sum(thrown(table.play("fire at Gorkon"))["Gorkon"].values()) for table in tables] == [2, 1]


def test_a_holofield_hinders_beams_torpedoes_and_needles_beyond_6():
    table = fight(hood(GUNS), gorkon(book("holofield"), y=6))
    beam, needle, torpedo = shots(table)
    assert {(shot.aim.modifier, shot.aim.distance) for shot in shots(table).values()} == {(0, 6)}
    far = shots(moved(table, "Gorkon", 0, 7))
    assert needle not in far
    assert [far[tag].battery.weapon.needs(far[tag].aim) for tag in (beam, torpedo)] == [5, 5]
    assert torpedo not in shots(moved(table, "Gorkon", 0, 18.1))
    table.knock_out("Gorkon", "Holofield1")
    assert torpedo in shots(table)


@pytest.mark.parametrize(
    ("systems", "die"),
    [
        (("holofield",), Die([0, 0, 0, 0, 1, 1 + Again], again_depth=12)),
        (("2 screen", "area screen"), Die([0, 0, 0, 0, 1, 1])),
    ],
)
def test_a_beams_odds_agree_with_icepools(systems, die):
    table = fight(hood(book("beam-3")), gorkon(book(*systems).replace("hull = 80", "hull = 40")))
    totals = odds_against(table.campaign, table.ship("Hood"), table.ship("Gorkon")).totals
    assert totals[:8] == pytest.approx([float((3 @ die).probability(n)) for n in range(8)])


@pytest.mark.parametrize(
    ("kor", "screens"),
    [((6, 10), 2), ((6.1, 10), 1), ((0, 6), 1), ((0, 6.1), 2)],
    ids=["edge", "outside", "fire from inside", "fire from outside"],
)
def test_an_area_screen_adds_a_level_for_friends_within_6_against_fire_from_outside(kor, screens):
    table = fight(hood(book("beam-3")), gorkon(book("screen")), gorkon(book("area screen"), x=3, name="Kor"))
    (fired,) = attacks(moved(table, "Kor", *kor).play("fire at Gorkon"))
    assert fired.screens == screens


def test_an_advanced_area_screen_weakens_a_torpedo_and_covers_no_enemy_or_holofield(dice):
    kor = gorkon(book("advanced area screen", "beam-3").replace("hull = 80", "hull = 40"), y=14, name="Kor")
    table = fight(
        hood(GUNS), gorkon(book()), kor, gorkon(book("holofield"), x=1, name="Kang"), hood(book(), y=9, name="Owl")
    )
    assert {
        shot.aim.screens for shot in [*shots(table, target="Kang").values(), *shots(table, "Kor", "Owl").values()]
    } == {0}
    torpedo = list(shots(table))[-1]
    dice(f"Hood {torpedo}", 6, 4)
    table.play(f"Hood: fire {torpedo} at Gorkon | Owl: hold fire")
    assert damage(table) == 3


def test_regenerating_boxes_go_last_return_on_5_and_burn_out_on_1(dice):
    table = fight(hood(book("beam-3")), gorkon(hull(armour=5, regenerating=3)))
    dice(f"Hood {next(iter(shots(table)))}", 6, 6, 5, 1, 1)
    dice("armour: Gorkon", 5, 1, 4)
    entry = table.play("fire at Gorkon")
    assert (table.ft_ship("Gorkon").armour_left, damage(table)) == (1, 0)
    assert "regrows 1 box of armour" in text(entry)
    dice("armour: Gorkon", 6)
    assert [event.dice for event in events(idle(table, 1), ArmourRegenerated)] == [(6,)]
    assert not events(idle(table, 1), ArmourRegenerated)
    assert (table.ft_ship("Gorkon").armour_left, regrown(table.ft_ship("Gorkon")).armour_left) == (2, 3)


def test_a_flawed_ship_fails_one_sooner_by_dice_and_draws_one_more_card(dice):
    ships = hood(book("beam-3")), gorkon(hull("PDS", flawed="true"))
    table = fight(*ships)
    pds = threshold_odds(View(table.campaign, 0, None), table.ship("Gorkon")).systems[0]
    assert pds.dice == (2 / 6, 3 / 6, 4 / 6)
    dice("threshold: Gorkon PDS1", 5)
    entry = table.do(ReportDamage(ship="Gorkon", points=20))
    assert (events(entry, ThresholdRolled)[0].need, table.ft_ship("Gorkon").lost) == (5, ("PDS1",))
    entry = fight(*ships, thresholds="cards").do(ReportDamage(ship="Gorkon", points=20))
    assert len(events(entry, CardsDrawn)[0].cards) == 2


@pytest.mark.parametrize(
    ("design", "fighters", "missiles"),
    [(book("holofield", "4 ECM device"), 2, 2), (hull("ECM device", stealth=2), 5, 3), (book("area ECM device"), 6, 6)],
)
def test_small_craft_must_come_nearer(design, fighters, missiles):
    table = fight(hood(book("beam-3")), gorkon(design))
    assert [lock_range(table.campaign, table.ship("Gorkon"), 6, each) for each in (False, True)] == [fighters, missiles]


def test_fighters_close_in_on_a_ship_with_ecm():
    table = fight(hood(book("fighter bay")), gorkon(book("holofield", "3 ECM device")))
    entries = [table.play("attack Gorkon"), idle(table, 1)]
    assert craft(table, "Hood Bay1").at == pytest.approx((0, 9))
    assert any(events(entry, CraftAttacked) for entry in entries)


def salvo_near(*systems, x=3):
    """Gorkon has moved 6 MU from a salvo, and Kor is abreast of it."""
    ships = hood(book("salvo rack", "beam-1")), gorkon(book().replace("thrust = 4", "thrust = 6"), course=12)
    table = moved(fight(*ships, gorkon(book(*systems), x=3, name="Kor")), "Kor", x, 16)
    table.play("salvo at Gorkon", "Gorkon: +6; hold fire | Kor: hold fire")
    return table


def test_area_ecm_shakes_a_salvo_off_a_friend_and_silences_its_own_guns():
    table = salvo_near("area ECM device", "beam-1")
    assert events(idle(table.fork(), 1), CraftAttacked)
    assert advice(table, "area ecm", "Kor", "Hood")
    assert "Area ECM" in table.fault("Kor: area ecm; fire at Hood", BOB)
    assert not events(table.play(QUIET, "Kor: area ecm; hold fire | Gorkon: hold fire"), CraftAttacked)


@pytest.mark.parametrize(("y", "scanned"), [(42, True), (42.1, False)])
def test_each_level_of_ecm_takes_6_off_sensors(y, scanned):
    table = fight(hood(book("enhanced sensors")), gorkon(book("2 ECM device"), y=42), sensors="on")
    assert bool(events(idle(moved(table, "Gorkon", 0, y), 1), ShipScanned)) is scanned


@pytest.mark.parametrize(("x", "number"), [(5, 2), (11, 1), (13, 0)])
def test_an_ads_throws_two_dice_within_6_and_one_within_12(x, number):
    assert dice_thrown(idle(salvo_near("ADS", x=x), 1), "Kor") == number


def test_an_ads_splits_its_dice_and_grapeshot_throws_four_once():
    table = fight(hood(book("2 salvo rack")), gorkon(book("ADS")))
    table.play("salvo at Gorkon")
    assert [len(event.dice) for event in events(idle(table, 1), PointDefenceFired)] == [1, 1]
    table = fight(hood(book("2 salvo rack", "beam-1")), gorkon(book("grapeshot")))
    table.play("salvo at Gorkon")
    assert (dice_thrown(idle(table, 1), "Gorkon"), table.ft_ship("Gorkon").spent) == (4, ("Grapeshot1",))


@pytest.mark.parametrize(("adfc", "salvoes"), [("ADFC", 1), ("advanced ADFC", 2)])
def test_an_advanced_adfc_covers_every_friend_within_6(adfc, salvoes):
    friends = gorkon(book(), x=-4), gorkon(book(), x=4, name="Kang"), gorkon(book(adfc, "2 PDS"), y=13, name="Kor")
    table = fight(hood(book("2 salvo rack", "firecon")), *friends)
    table.play("fire Rack1 at Gorkon; fire Rack2 at Kang")
    assert len(events(idle(table, 1), PointDefenceFired)) == salvoes


@pytest.mark.parametrize(
    ("design", "label"), [(hull("beam-3", stealth=2), "Go active"), (book("area ECM device"), "Area ECM")]
)
def test_each_order_is_offered_by_tap(design, label):
    def labels(items):
        for item in items:
            yield from labels(item.items()) if isinstance(item, Menu) else [item.label]

    table = fight(hood(design), gorkon(book("beam-3"), y=28))
    view = View(table.campaign, 0, table.ship("Hood").side)
    assert label in labels(
        GAMES["full-thrust"].referee.choices(view, table.call, table.ship("Hood"), lambda orders: orders)
    )
