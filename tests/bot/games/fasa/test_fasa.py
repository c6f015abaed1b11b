"""What a player reads and is offered in a FASA battle, and what the other games' commands say to its ships."""

import pytest

from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.fleet.ships import OrderShip
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.officer import Officer
from tests.bot.helpers import private, public, refusal
from tests.table import ALICE, BOB, Table, text

CROWD = "captain, engineer, doctor, science, counselor, navigator, tactical"


@pytest.fixture
async def border(say, undrawn):
    await say(
        "umpire: /campaign create name:Border scenario:kinshaya-border",
        "alice: /campaign join side:Coalition",
        "bob: /campaign join side:Kinshaya",
        "umpire: /umpire option name:table_dice value:on",
        "umpire: /umpire battle start name:Crossing",
        'bob: /fasa allocate ship:Litany shields:"1 2 1 0 0 0" weapons:"B7 1, T8 2"',
    )


async def offered(say, line):
    return private(await say(line)).split("\n")


async def test_split_needs_no_campaign(say):
    assert "3 / 4 / 3" in private(await say("alice: /fasa split weapon:plasma_disruptor damage:10"))
    assert "5 / 14 / 5" in private(await say("alice: /fasa split weapon:plasma missile damage:24"))
    assert "**8 / 8 / 10**, over phases" in private(await say("alice: /fasa split weapon:pulse damage:26"))
    assert "Damage is 1 to" in refusal(await say("alice: /fasa split weapon:plasma_disruptor damage:0"))


async def test_todo_gives_a_fleet_one_line_and_a_few_ships_a_button_each(say, border):
    [fleet] = await say("alice: /todo")
    assert fleet.text.count("power for") == 1
    assert "Verdict and Red Talon in turn 1" in fleet.text
    assert "You are in Crossing, turn 1, power allocation." in private(await say('alice: click "More"'))
    assert private(await say("bob: /todo")).count("power for") == 3
    assert "Psalm uses" in private(await say('bob: click "Psalm: no change"'))
    assert "**phase 1**" in public(await say('bob: click "Begin phase 1"'))
    assert "power for" not in private(await say("alice: /todo"))


async def test_the_channel_hears_once_when_a_side_has_allocated_and_the_status_says_who_has_not(say, border):
    assert [sent.to for sent in await say("alice: /fasa allocate ship:Vigil movement:9")] == ["alice"]
    status = private(await say("bob: /battle status"))
    assert "No allocation given this turn: Seleya, Old Tooth," in status
    assert "Red Talon, Anathema, Canticle and Psalm." in status
    await say("alice: /todo")
    sent = await say('alice: click "No change"')
    assert public(sent) == "Coalition has sealed its power for turn 1."
    assert "Vigil uses 9 of its 32 power" in private(sent)
    assert "None of your ships" in refusal(
        (await say("bob: /battle withdraw", 'bob: click "Concede"', "bob: /fasa allocate ship:all"))[-1:]
    )


async def test_armed_weapons_are_offered_first_to_their_own_side_and_every_bank_can_be_aimed_at(say, border):
    await say("alice: /battle next")
    ours, theirs = [await offered(say, f"{who}: complete /fasa fire ship:Litany weapon:") for who in ("bob", "alice")]
    assert ours[:3] == ["B7 (EPB-8 a/s)", "T8 (EDT a/s)", "B1 (EPB-8 f/p)"]
    assert theirs[:2] == ["B1 (EPB-8 f/p)", "B2 (EPB-8 f/p)"]
    second = await offered(say, 'alice: complete /fasa fire ship:Vigil weapon:"B1, t"')
    assert second == ["B1, T1 (Photon torpedo f)", "B1, torpedoes"]
    assert await offered(say, "alice: complete /fasa arm ship:Seleya weapon:B1 mode:") == ["f", "p"]
    marks = await offered(say, "alice: complete /fasa fire ship:Vigil target:Litany aim:")
    assert {"bridge", "B8 (EPB-8 a/s)", "T8 (EDT a/s)"} <= set(marks)


async def test_a_weapon_is_taken_as_it_was_offered_or_by_its_name(say, border):
    sent = await say('alice: /fasa arm ship:Vigil weapon:"B1 (Phaser f/p/s), phaser cannon" power:4')
    assert "Arming: B1 B2 at 4." in private(sent)


async def test_undo_names_the_phase_and_a_kill_earns_points_for_the_officers(say, border):
    await say("alice: /battle next")
    assert "alice: begin turn 1, phase 1" in private(await say("umpire: /umpire undo"))
    await say("umpire: /umpire set target:Vigil field:pool value:0")
    assert public(await say("umpire: /umpire award ship:Vigil points:2")).count("which now has 2.") == 1
    sent = public(await say("alice: /ship damage ship:Psalm points:16 by:Vigil"))
    assert ("under the fire of Vigil" in sent, "pool" in sent) == (True, True)


def test_a_ship_without_officers_earns_no_points_and_cannot_train():
    """Campaigns of earlier formats hold such ships."""
    table = Table()
    table.commission("Vigil", "Border Cutter")
    table.commission("Psalm", "Kinshaya Scout Globe", by=BOB)
    bare = [ship.replace(berths=0, has_pool=False, pool=0) for ship in table.campaign.all(Ship)]
    table.campaign = Campaign.of([*(each for each in table.campaign.records() if not isinstance(each, Officer)), *bare])
    assert "`/fasa award`" in table.refused(OrderShip(ship="Vigil", order="train"), ALICE)
    table.fight()
    sent = text(table.do(ReportDamage(ship="Psalm", points=99, by="Vigil")))
    assert ("under the fire of Vigil" in sent, "pool" in sent, table.ship("Vigil").pool) == (True, False, 0)


async def test_only_the_first_battle_asks_how_often_shields_refill(say, undrawn):
    await say("umpire: /campaign create name:Border scenario:kinshaya-border")
    first, second = [await say(f"umpire: /umpire battle start ships:{s}") for s in ("Vigil,Psalm", "Seleya,Litany")]
    assert ("shield_refresh" in public(first), "shield_refresh" in public(second)) == (True, False)
    assert "every `phase`" in private(await say("umpire: /rule name:shield_refresh"))


async def test_reported_hit_reads_plainly_and_the_sheet_names_its_damage_once(say, border):
    await say("alice: /battle next")
    sent = await say('alice: /fasa hit ship:Litany damage:24 side:2 by:Icefall weapon:disruptor_missile dice:"2 6 6"')
    assert private(sent) == "✓ 🎯 **Litany**: Superstructure 30/36, power 60/60, casualties 12%."
    assert (
        "> Icefall (disruptor missile), 8 on shield 2 of Litany: the shield stops 4 and armour 3; **1 through**. "
        "Location **2**: B"
    ) in public(sent)
    assert private(await say("alice: /ship show ship:Litany")).count("damaged") == 1


async def test_a_bank_is_refused_once_for_a_cloak(say, border):
    await say("alice: /fasa allocate ship:Nightjar cloak:true", "alice: /battle next")
    sent = await say("bob: /fasa fire ship:Litany weapon:B7 target:Nightjar range:2 arc:a side:2")
    assert refusal(sent).count("Nightjar is cloaked") == 1
    sent = await say("bob: /fasa fire ship:Litany weapon:B7 target:Vigil range:9 arc:a side:2")
    assert refusal(sent) == "⚠ With 1 power, B7 reaches 8 hexes, not 9."


async def test_rule_knows_the_kinshayas_weapons_and_tactics(say):
    for name, words in {"EPB": "3 in the next phase", "EDT": "+2 to hit", "Kinshaya tactics": "In company"}.items():
        assert words in private(await say(f"alice: /rule name:{name}"))


async def test_commands_of_the_other_games_refuse_and_say_why(say, border):
    for command, why in {
        "/ship system ship:Vigil system:B2 state:knocked-out": "not a Full Thrust ship",
        "/officer act ship:Vigil action:evade": "needs the option `officer_actions`",
        "/hail surrender ship:Vigil target:Psalm": "has not yet lost a quarter of its strength",
        "/threshold odds ship:Vigil": "not a Full Thrust ship",
        "/battle fire ship:Vigil target:Psalm": "takes no orders. Report hits with Play.",
        "/battle map": "the players keep the map",
        "/ship commission design:Border Cutter name:Spare crew:" + CROWD: "berths, and that crew has 7 officers",
    }.items():
        assert why in refusal(await say(f"alice: {command}")), command
