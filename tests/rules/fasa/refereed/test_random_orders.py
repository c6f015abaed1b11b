"""Seeded battles of every built-in ship, on orders that are put together at random."""

import os
from contextlib import suppress
from random import Random

import pytest

from rules.campaign.battles.order_commands import GiveOrders, SetOrders
from rules.campaign.battles.start import StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.games import GAMES
from rules.core.refusal import Refusal
from rules.fasa.referee import FasaReferee
from tests.rules.fasa.refereed.battle import Refereed
from tests.table import ALICE, BOB

CLAUSES = (
    ("close on {}", "keep 5 from {}", "follow {}", "go to 2, 3", "F2 P1", "EP F1 / B1 / ES", "S1 ahead", "break off"),
    ("attack", "attack", "defend", "run", "cloak", "movement 6", "shields 1", "shields 1 3 1 0 0 0"),
    ("arm beams", "arm B1 double", "arm B1 spread", "arm T1 spread", "arm B1 p", "arm torpedoes", "arm none"),
    ("fire at {} first chance", "fire B1 at {} when shield is down", "fire at will within 5", "fire at {} aim warp"),
    ("scan {} for weapons", "search port", "flip to 4", "flip to {}", "keep pods", "repair warp", "fire T1 at {}"),
)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FASA_BATTLES", 1))))
def test_an_order_that_stands_can_always_be_shown_given_again_and_fought(honest, seed):
    random, referee = Random(seed), FasaReferee()
    table = Refereed(seed, targeting="opposed", pace=random.choice(("one", "two")), battle_turns=6)
    names = {ALICE: ("Hood", "Kent"), BOB: ("Gorkon", "Kang")}
    for player, ships in names.items():
        for name in ships:
            table.commission(name, random.choice(GAMES["fasa"].designs()).name, by=player)
    table.do(StartBattle(battle_kind="refereed"))
    while table.battle.open:
        for player, enemy in ((ALICE, BOB), (BOB, ALICE)):
            for ship in (ship for ship in map(table.ship, names[player]) if ship.active):
                target = random.choice(names[enemy])
                line = "; ".join(random.choice(each).format(target) for each in CLAUSES if random.random() < 0.5)
                with suppress(Refusal):
                    table.do(GiveOrders(text=f"{ship.name}: {line}", ready=False), player)
                order = referee.order(view := table.view(ship.name), ship)
                assert referee.preview(view, table.call, ship, order).illegal is None
                table.do(GiveOrders(text=referee.line(view, ship), ready=False), player)
                assert referee.order(table.view(ship.name), ship) == order
                table.do(SetOrders(call=table.call.id, orders=((ship.id, order),)), player)
        table.do(Resolve())
