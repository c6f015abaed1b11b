"""Orders that come as data are checked as text is, can be previewed, and are offered as choices."""

import pytest

from rules.campaign.battles.order_commands import SetOrders
from rules.campaign.files.load import Load
from rules.core.choices import Choice
from rules.core.refusal import Refusal
from rules.core.state import View
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.model import LaserOrder, Launch, StarCruiserOrder, Task
from rules.starcruiser.records import Guard, RemoteMission
from rules.starcruiser.referee import StarCruiserReferee
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.table import ALICE

REFEREE = StarCruiserReferee()


def view(table):
    return View(table.campaign, ALICE.id, table.side("Federation").id)


def command(table, order):
    return SetOrders(call=table.call.id, orders=((table.ship("Hood").id, order),))


def preview(table, order):
    return REFEREE.preview(view(table), table.call, table.ship("Hood"), order)


def choices(table):
    def set_orders(orders):
        return SetOrders(call=table.call.id, orders=tuple(orders.items()))

    menus = REFEREE.choices(view(table), table.call, table.ship("Hood"), set_orders)
    return {choice.label: choice for menu in menus for choice in menu.items() if isinstance(choice, Choice)}


def illegal_orders(table):
    enemy, itself = table.ship("Gorkon").id, table.ship("Hood").id
    at = RemoteMission(target=enemy)
    dart = Launch(type="Dart", count=1, mission=at)
    return [
        ({"move": HexMove(speed=40, steps="F" * 40)}, "Speed 40 is beyond it"),
        ({"move": HexMove(speed=0, steps="P" * 6)}, "5 hexsides at most"),
        ({"lit": (1, 3)}, "neighbouring sectors"),
        ({"lit_after": (9, 1)}, "neighbouring sectors"),
        ({"guard": Guard(reach=-1)}, "A range is 0 to 999"),
        ({"hold_fire": True, "at_will": True}, "both hold fire"),
        ({"volleys": (LaserOrder(target=itself),)}, "Hood is not an enemy"),
        ({"volleys": (LaserOrder(target=9999),)}, "not an enemy"),
        ({"volleys": (LaserOrder(target=enemy, guns=("L9",)),)}, "has no gun"),
        ({"volleys": (LaserOrder(target=enemy, guns=("L1", "L1")),)}, "L1 already has a target"),
        ({"volleys": (LaserOrder(target=enemy),) * 61}, "60 orders at most"),
        ({"launches": (dart.replace(type="Spear"),)}, "carries no"),
        ({"launches": (dart.replace(count=0),)}, "not 0"),
        ({"launches": (dart.replace(mission=RemoteMission()),)}, "either at a ship or to a hex"),
        ({"launches": (dart.replace(mission=at.replace(reach=3)),)}, "range 2 at most"),
        ({"launches": (dart.replace(mission=RemoteMission(goal=(10**7, 0))),)}, "The map runs"),
        ({"launches": (dart.replace(type="Ares"),) * 2}, "0 of Ares left"),
        ({"launches": (dart,) * 3}, "2 working remote stations"),
        ({"tasks": (Task(tag="M1", word="scuttle"),)}, "no flight or drone"),
    ]


def test_an_illegal_order_is_refused_and_its_preview_says_why():
    table = arena(hood(), gorkon(y=3))
    for fields, cause in illegal_orders(table):
        order = StarCruiserOrder(**fields)
        assert cause in table.refused(command(table, order), ALICE)
        assert cause in preview(table, order).illegal


def test_a_preview_has_the_end_of_the_move_and_the_damage_from_there():
    table = arena(hood(), gorkon(y=5))
    table.do(
        Load(
            text="""die = 10
        detection = [{ low = 0, high = 99, reach = 100 }]
        to-hit = [{ low = 0, high = 0, need = 6 }]
        damage = [{ low = 1, high = 9, location = "hull" }, { low = 10, high = 10, location = "critical" }]"""
        )
    )
    order = StarCruiserOrder(move=HexMove(speed=2, steps="FF"))
    seen = preview(table, order)
    assert (seen.end.at, seen.end.course, seen.end.velocity) == ((0, 2), 12, 2)
    # At range 3, L1 does 4 - 2 and L2 is out of reach. Half the shots hit, and one hit in ten is doubled.
    assert seen.damage == {table.ship("Gorkon").id: pytest.approx(2 * 0.5 * 1.1)}
    assert preview(table, order.replace(hold_fire=True)).damage == {}


def test_an_undetected_enemy_is_neither_offered_nor_previewed():
    table = arena(hood(), gorkon(y=100))
    assert "Fire at Gorkon" not in choices(table)
    with pytest.raises(Refusal, match="Only its own side"):
        REFEREE.preview(view(table), table.call, table.ship("Gorkon"), StarCruiserOrder())


def test_taps_give_the_same_order_as_text():
    tapped, typed = (arena(hood(speed=3), gorkon(y=5)) for _ in range(2))
    for label in ("Faster", "⟲ Port", "Fire at Gorkon"):
        tapped.do(choices(tapped)[label].command, ALICE)
    typed.order("Hood: speed 4 P1; fire at Gorkon")
    assert tapped.sheet() == typed.sheet()
    assert choices(tapped)["Fire at Gorkon"].chosen


@pytest.mark.parametrize("cq", [-3, 0, 3])
@pytest.mark.parametrize("label", ["⟲ Port", "Starboard ⟳", "Faster", "Slower"])
def test_a_helm_button_is_withdrawn_at_the_crews_limit_and_nothing_offered_is_refused(cq, label):
    table = arena(hood(speed=2, cq=cq), gorkon(y=5))
    for _ in range(10):
        offered = choices(table)
        for choice in offered.values():
            table.fork().do(choice.command, ALICE)
        if label not in offered:
            return
        table.do(offered[label].command, ALICE)
    pytest.fail(f"{label} has no limit")
