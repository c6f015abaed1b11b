"""Table battles of each game, by tap."""

from copy import copy
from random import Random

import pytest

from bot.console.notices import result
from bot.messages.play import table_topic
from rules import engine
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.tabletop import ReportDamage
from rules.fasa.fire.commands import Fire
from rules.fasa.power.state import Power
from rules.starcruiser.ship import StarCruiserShip
from tests.bot.console.walking import Console
from tests.rules.fasa import arena
from tests.table import ALICE, BOB, UMPIRE, Table, duel


def at(table, member=ALICE):
    return Console(table, member, table_topic(table.battle.id))


def cruisers(**options):
    table = Table(turn_mode="chits", **options)
    for name, design, by in (
        ("Hood", "Colonial Cruiser", ALICE),
        ("Fang", "Kafer Battleship", BOB),
        ("Claw", "Kafer Battleship", BOB),
    ):
        table.commission(name, design, by)
    table.fight()
    return table


def test_damage_in_a_duel_takes_two_choices_and_shows_its_dice():
    table = duel(thresholds="dice")
    console = at(table).tap("Gorkon is hit", "5 points")
    gorkon, hood = table.ship("Gorkon").id, table.ship("Hood").id
    assert console.given == [ReportDamage(ship=f"#{gorkon}", points=5, by=f"#{hood}")]
    assert "**Gorkon** Hull 11/16" in console.text
    assert "threshold" in console.result.lower()
    assert "Firecon2" in console.result


def test_two_players_who_both_end_the_turn_end_one():
    table = duel()
    alice, bob = at(table), at(table, BOB)
    alice.tap("End turn")
    bob.tap("End turn")
    assert (table.battle.turn, bob.given) == (2, [])


def test_a_reaction_is_answered_from_the_battle_and_leads_back_to_it():
    table = duel(points={"captain": 200})
    table.do(SetStanding(ship="Hood", reaction="avoid-damage", policy="ask"), ALICE)
    console = at(table).tap("Hood is hit", "3 points", "Decide")
    assert "for 3 of" in console.text
    console.tap("Pass")
    assert "**Hood** Hull 13/16" in console.text


def test_a_kafer_rolls_once_a_turn():
    table = cruisers()
    console = at(table, BOB).tap("Kafer roll", "All Kafers", "Fired on")
    assert all(table.campaign.get(StarCruiserShip, table.ship(name).id).rolled_this_turn for name in ("Fang", "Claw"))
    assert "Kafer roll" not in console.taps


def test_a_fasa_shot_offers_only_weapons_that_are_armed_and_bear():
    table = arena.armed("B1 B9").go_to(1)
    console = at(table).tap("Hood", "Fire at Gorkon")
    assert [label for label in console.taps if label not in ("‹ Back", "Cancel")] == ["Forward", "Port", "Starboard"]
    console.tap("Port", "3 hexes", "Shield 5, rear", "Fire")
    hood, gorkon = (f"#{table.ship(name).id}" for name in ("Hood", "Gorkon"))
    assert console.given == [Fire(ship=hood, target=gorkon, weapon="B1 B9", range=3, arc="p", side=5)]
    assert "Fire at Gorkon" not in console.taps


def test_a_long_volley_still_ends_with_its_outcome():
    table = arena.armed("B1").go_to(1)
    entry = table.fire("B1")
    told = result(entry.replace(events=entry.events[:1] * 80 + entry.events), engine.view(table.campaign, ALICE.id))
    assert len(told) < 2100
    assert "**Gorkon**: Superstructure" in told.splitlines()[-1]


def test_tuning_movement_takes_power_from_the_weapons():
    table = arena.duel("Skiff")
    at(table).tap("Hood", "Balanced", "Tune movement", "18 power")
    plan = table.campaign.get(Power, table.ship("Hood").id).plan
    # Of 24 power, Balanced gives 1 to each shield.
    assert plan.shares == {"movement": 18, "shields": 6, "weapons": 0, "cloak": 0}


def test_no_screen_shows_the_enemys_power():
    def screens(table, member):
        found = []
        for seed in range(8):
            console = at(copy(table), member)
            console.table.do = lambda command, by: table.journal[0]
            console.wander(Random(seed))
            found += [console.layout, console.given]
        return [*found, at(table, member).tap("Gorkon").layout]

    twins = [arena.duel(), arena.duel()]
    twins[0].allocate("B1", "Gorkon", shields="1")
    twins[1].allocate("T1 B2", "Gorkon", shields="9")
    for member in (ALICE, UMPIRE):
        assert screens(twins[0].go_to(1), member) == screens(twins[1].go_to(1), member)


def full_thrust(seed):
    table = Table(seed=seed, extra_cards="on")
    for name, by in (("Hood", ALICE), ("Gorkon", BOB), ("Kor", BOB)):
        table.commission(name, "Fleet carrier" if name == "Kor" else "Heavy cruiser", by, captain=300)
    table.do(SetStanding(ship="all", reaction="all", policy="ask"), ALICE)
    table.fight()
    return table


GAMES = {
    "full-thrust": (full_thrust, {"act", "report-system", "report-damage", "next-turn"}),
    "star-cruiser": (lambda seed: cruisers(seed=seed), {"draw-chit", "roll-kafers", "report-damage"}),
    "fasa": (lambda seed: arena.duel(targeting="efficiency"), {"allocate", "fasa-fire", "fasa-hit", "lock-sensors"}),
    "kinshaya": (lambda seed: arena.duel("Globe", "Binary Globe"), {"allocate", "fasa-fire", "flip-shields"}),
}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_is_offered_at_a_table_is_refused(game):
    (opened, expected), given = GAMES[game], set()
    heavy = ["Over 20", "More ›", "Leave", *(f"{n} points" for n in range(7, 70))]
    for seed in range(12):
        if seed >= 2 and given >= expected:
            break
        table, random = opened(seed), Random(seed)
        consoles = [at(table, member) for member in (ALICE, BOB, ALICE, BOB, UMPIRE)]
        for _ in range(70):
            if table.battle.open:
                rarely = ["End turn", "Begin phase 2", "Begin phase 3"] * (random.random() < 0.7)
                random.choice(consoles).wander(random, avoid=[*heavy, *rarely])
        given |= {command.kind for console in consoles for command in console.given}
    assert given >= expected
