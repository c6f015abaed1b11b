"""Orders that are given as data: saving them, previewing them, and the choices that make them."""

import pytest

from rules.battle.events import OrdersSaved
from rules.campaign.battles.order_commands import OrderFire, SetOrders, choices_for
from rules.core.draft import Command
from rules.core.model import load_tagged
from rules.core.state import View
from rules.fullthrust.order import DeviceOrder, FireOrder, FullThrustOrder, OrderedAction, PlayedCard
from rules.fullthrust.referee import FullThrustReferee
from rules.fullthrust.table.movement import Move
from rules.starcruiser.orders.model import StarCruiserOrder
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.table import ALICE, BOB, UMPIRE, events


def setting(table, order, ship="Hood", **more):
    return SetOrders(call=table.call.id, orders=((table.ship(ship).id, order),), **more)


def view_of(table, player=ALICE):
    return View(table.campaign, player.id, table.campaign.side_of(player.id))


def preview(table, order, by=ALICE):
    return FullThrustReferee().preview(view_of(table, by), table.call, table.ship("Hood"), order)


def menu(table, label):
    menus = choices_for(view_of(table), table.call, table.ship("Hood"))
    return {choice.label: choice for each in menus if each.label == label for choice in each.items()}


def test_a_typed_order_is_saved_as_its_text_would_be():
    typed, written = arena(), arena()
    volley = FireOrder(target=typed.ship("Gorkon").id, weapons=("A1",))
    command = setting(typed, FullThrustOrder(move=Move(turn=-1, change=2), volleys=(volley,)), ready=True)
    assert load_tagged(Command, command.model_dump(mode="json")) == command
    assert events(typed.do(command, ALICE), OrdersSaved) == [written.order("Hood: P1+2; fire A1 at Gorkon")]
    assert list(typed.campaign.records()) == list(written.campaign.records())


def test_it_says_ready_only_when_asked_to():
    table = arena()
    for ready, expected in ((None, ()), (True, (ALICE.id,)), (None, (ALICE.id,)), (False, ())):
        table.do(setting(table, FullThrustOrder(), ready=ready), ALICE)
        assert table.call.ready == expected


def test_it_is_refused_for_an_enemy_an_unknown_ship_or_an_old_call():
    table = arena()
    command = setting(table, FullThrustOrder())
    assert "belongs to Federation" in table.refused(command, BOB)
    assert "no ship #999" in table.refused(command.replace(orders=((999, FullThrustOrder()),)), ALICE)
    assert "no ship an order" in table.refused(command.replace(orders=()), ALICE)
    assert "Full Thrust" in table.refused(setting(table, StarCruiserOrder()), ALICE)
    table.play()
    assert "moved on" in table.refused(command, ALICE)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"move": Move(change=9)}, "has thrust 4"),
        ({"volleys": (FireOrder(target=999),)}, "no ship #999"),
        ({"spends": (OrderedAction(action="dance"),)}, "no action"),
        ({"spends": (OrderedAction(action="evade"),)}, "needs a ship"),
        ({"spends": (OrderedAction(action="save-life"),)}, "answers the dice"),
        ({"spends": (OrderedAction(action="boost-shields", times=0),)}, "times, not 0"),
        ({"spends": (OrderedAction(action="boost-shields", officer=999),)}, "no officer #999"),
        ({"uses": (DeviceOrder(word="dance"),)}, "not an order"),
        ({"cards": (PlayedCard(card="Marksman", scans=(999,)),)}, "no ship #999"),
        ({"repairs": ("Z9",)}, "no system"),
    ],
)
def test_an_illegal_order_is_refused_and_its_preview_says_why(parts, cause):
    table, order = arena(), FullThrustOrder(**parts)
    assert cause in table.refused(setting(table, order), ALICE)
    assert cause in preview(table, order).illegal


def test_a_preview_gives_the_end_of_the_move_and_the_damage_expected():
    table = arena(hood(velocity=4), gorkon("Barge"))
    target = table.ship("Gorkon").id
    found = preview(table, FullThrustOrder(move=Move(change=2), volleys=(FireOrder(target=target, weapons=("A1",)),)))
    assert (found.illegal, found.warnings, found.end.course, found.end.velocity) == (None, (), 12, 6)
    assert found.end.at == pytest.approx((0, 6))
    # Three dice within 12 MU. On an unscreened ship each scores 1 on a 4 or a 5, and 2 on a 6.
    assert found.damage == {target: pytest.approx(3 * 4 / 6)}
    assert preview(table, FullThrustOrder(rest="hold fire")).damage == {}


def test_a_preview_warns_of_the_edge_and_tells_an_enemy_nothing():
    table = arena(hood(velocity=100), gorkon())
    assert preview(table, FullThrustOrder()).warnings == ("it leaves the table",)
    assert "belongs to" in preview(table, FullThrustOrder(), BOB).illegal
    assert choices_for(view_of(table, BOB), table.call, table.ship("Hood")) == []


def test_an_umpire_cannot_find_a_sealed_card_by_trying_it():
    table, order = arena(), FullThrustOrder(cards=(PlayedCard(card="Marksman"),))
    table.befall("Hood", "Marksman")
    assert preview(table, order).illegal is None
    assert "sealed" in preview(table, order, UMPIRE).illegal
    assert "sealed" in table.refused(setting(table, order), UMPIRE)


def test_the_helm_buttons_add_up_and_stop_at_the_ships_thrust():
    table = arena(hood(velocity=4), gorkon())
    for label in ("⟲ Port", "⟲ Port", "Faster", "Faster"):
        table.do(menu(table, "Helm")[label].command, ALICE)
    assert (table.line("Hood"), list(menu(table, "Helm"))) == ("Hood: P2+2", ["Slower", "Starboard ⟳"])


def test_the_fire_menu_lists_only_targets_that_bear_with_the_best_first():
    table = arena(hood(), gorkon(y=30, name="Far"), gorkon(), gorkon(y=-10, name="Astern"))
    choices = menu(table, "Fire")
    del choices["Weapon by weapon"]
    assert list(choices) == ["Fire at will", "Fire at Gorkon", "Fire at Far", "Hold fire"]
    for label, choice in choices.items():
        table.do(choice.command, ALICE)
        assert [each.label for each in menu(table, "Fire").values() if getattr(each, "chosen", False)] == [label]


@pytest.mark.parametrize("name", ["Fire at Will", "P1; hold", "Tom aiming High"])
def test_battle_fire_takes_any_name_as_a_name(name):
    table = arena(hood(), gorkon(name=name))
    table.do(OrderFire(ship="Hood", target=name, weapons="A1"), ALICE)
    assert table.sheet("Hood").volleys == (FireOrder(target=table.ship(name).id, weapons=("A1",)),)
