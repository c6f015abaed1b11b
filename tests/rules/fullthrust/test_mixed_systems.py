"""Systems of different books, where they meet."""

import pytest

from rules.campaign.battles.order_commands import Ready
from rules.core.choices import Choice
from rules.core.draft import NeedsConfirmation
from rules.fullthrust.events import CardsDrawn
from tests.rules.fullthrust.aliens.living import living
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.fullthrust.choices.test_menus import find, ship_menus
from tests.rules.fullthrust.refits import book, dice_thrown, fight
from tests.table import ALICE, events


@pytest.mark.parametrize("cloak", ["cloaking device", "cloaking field"])
def test_a_cloaked_ship_that_breaks_off_runs_until_it_can_jump(cloak):
    table = fight(hood(book(cloak), x=-20, y=-15), gorkon(book("beam-2"), x=30, y=22))
    table.play("Hood: cloak 1")
    table.order("Hood: break off")
    assert not table.sheet("Hood").jump
    table.play()
    assert table.sheet("Hood").jump


@pytest.mark.parametrize(
    ("mount", "order", "out", "defends"),
    [
        (("gatling (F FS AS)",), "hold", (), True),
        (("gatling (F FS AS)",), "roll", (), False),
        (("gatling (AP FP F)",), "roll", (), True),
        (("turret (all)", "gatling (turret)"), "hold", (), True),
        (("turret (all)", "gatling (turret)"), "hold", ("Turret1",), False),
    ],
)
def test_a_gun_defends_to_starboard_only_if_it_can_point_that_way(dice, mount, order, out, defends):
    table = fight(hood(book(*mount)), gorkon(book("fighter bay"), x=20, y=4, course=9))
    table.knock_out("Hood", *out)
    table.play(f"Hood: {order}; hold fire", "Gorkon: attack Hood")
    assert bool(dice_thrown(table.play("Hood: hold fire"), "Hood")) == defends


def test_self_destruct_is_the_last_choice_and_is_asked_about():
    table = fight(hood(book("suicide charge", "transporter-1")), gorkon(book()))
    last = [*find(ship_menus(table), "Officers and systems").items()][-1]
    assert last.label == "Self-destruct"
    table.do(last.command, ALICE)
    with pytest.raises(NeedsConfirmation) as question:
        table.do(Ready(), ALICE)
    assert "blows itself up" in str(vars(question.value))


@pytest.mark.parametrize(("movement", "move"), [("cinematic", "+5"), ("vector", "MD5")])
def test_emergency_thrust_may_be_paid_for_with_a_card(movement, move):
    ships = hood(engineer=99), gorkon(y=30)
    table = arena(*ships, thresholds="cards", emergency_thrust_cost="card", movement=movement)
    entry = table.play(f"Hood: {move}; emergency-thrust; hold fire")
    assert table.position("Hood").velocity == 5
    assert [drawn.cause for drawn in events(entry, CardsDrawn)] == ["emergency-thrust"]


@pytest.mark.parametrize(("first", "power"), [("fire at Gorkon", 10), ("power speed; break off", 26)])
def test_no_choice_is_refused_to_a_living_ship_that_lacks_the_power_both_to_fire_and_to_move(first, power):
    table = fight(hood(living("stinger", power=power), y=-20), gorkon(book(), y=20))
    table.order(f"Hood: {first}")
    menus = [find(ship_menus(table), label) for label in ("Manoeuvre", "Fire")]
    commands = {item.label: item.command for menu in menus for item in menu.items() if isinstance(item, Choice)}
    assert "Close on Gorkon" in commands
    for command in commands.values():
        table.fork().do(command, ALICE)
