from rules.battle.approach.events import TurnsFlown
from rules.battle.objectives.events import GoalScored
from rules.campaign.battles.order_commands import GiveOrders
from rules.campaign.battles.start import StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.players import Join
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.rules.fasa.arena import refusal
from tests.rules.fasa.refereed.battle import Refereed, duel, shots
from tests.table import ALICE, BOB, CAROL, events


def lurkers(*names):
    table = Refereed()
    table.do(Join(side="Gorn"), CAROL)
    for name, by in zip(names, (ALICE, BOB, CAROL), strict=False):
        table.commission(name, "Romulan Lurker", by=by)
    return table


def test_an_objective_is_refereed_and_a_ship_can_be_sent_to_its_place():
    table = lurkers("Hood", "Gorkon")
    table.do(StartBattle(objective="Run the blockade"))
    entry = table.place("Hood", 11, 0, 2).turn("go to the jump line; run")
    assert [(each.do, each.points) for each in events(entry, GoalScored)] == [("leave", 12)]


def test_a_cloaked_ship_holds_no_place():
    def scores(power):
        table = lurkers("Hood", "Gorkon")
        table.do(StartBattle(objective="Hold the beacon"))
        table.place("Hood", 7, 0, 12).place("Gorkon", 40, 0, 12)
        return bool(events(table.turn(f"hold; {power}"), GoalScored))

    assert (scores("defend"), scores("cloak")) == (True, False)


def test_allies_see_through_each_others_cloaks_and_fire_only_on_the_enemy():
    table = lurkers("Hood", "Gorkon", "Tooth")
    sign(table, "alliance")
    table.do(StartBattle(battle_kind="refereed"))
    table.place("Hood", 0, 0, 12).place("Gorkon", 0, 1, 6).place("Tooth", 0, 9, 6)
    assert "not an enemy" in refusal(table.write, "fire at Gorkon")
    table.do(GiveOrders(text="Tooth: hold; hold fire", ready=False), CAROL)
    assert shots(table.turn("hold; arm B1", "hold; arm none")) == [(1, "B1", 9, 2)]
    table.turn(gorkon="F2; cloak")
    assert table.pose("Gorkon", seen_by="Hood").at == (0, -1)


def test_turns_far_out_of_range_are_flown_at_once():
    table = duel("Skiff", "Skiff").place("Gorkon", 0, 50, 6)
    for ship, enemy in (("Hood", "Gorkon"), ("Gorkon", "Hood")):
        table.write(f"close on {enemy}; movement 12", ship)
    [flown] = events(table.do(Resolve()), TurnsFlown)
    # They close by 8 a turn, and are called once within chart R's 16 and twice the 8 that either could fly.
    assert (flown.first, flown.last, table.battle.turn) == (2, 3, 4)
