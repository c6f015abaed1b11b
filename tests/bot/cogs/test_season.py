"""A season on the star map, as its players read it."""

import pytest

from tests.bot.helpers import private, public

MAP = """
weeks = 3
system = [
    { name = "Sol", x = 0, y = 0, value = 1, yard = true, home = true, lanes = ["Barnard"] },
    { name = "Barnard", x = 1, y = 0, value = 2, lanes = ["Organia"] },
    { name = "Organia", x = 2, y = 0, value = 4, lanes = ["Morska"] },
    { name = "Morska", x = 3, y = 0, value = 2, lanes = ["Kronos"] },
    { name = "Kronos", x = 4, y = 0, value = 1, yard = true, home = true },
]
"""
TURN = "umpire: /umpire turn advance"


@pytest.fixture
async def season(say, undrawn, campaign, tmp_path):
    """Hood is at Sol and Kra'Vak at Kronos, each two lanes from Organia."""
    (tmp_path / "map.toml").write_text(MAP)
    return await say("umpire: /umpire load file:map.toml")


@pytest.fixture
async def under_way(say, season):
    return await say(
        "alice: /fleet mission ship:Hood",
        "alice: /fleet move ships:all destination:Organia",
        "bob: /fleet move ships:all destination:Organia",
        TURN,
    )


async def test_umpires_receipt_for_a_map_gives_its_terms(season):
    assert private(season).startswith("✓ The map has 5 systems. Homes: Federation at Sol and Klingon at Kronos.")


async def test_todo_leads_a_newcomer_to_the_map_and_still_does_once_orders_are_in(say, season):
    [page] = await say("alice: /todo")
    assert "fleet orders for week 1" in page.text
    assert "A mission waits at Sol." in private(await say('alice: click "More"'))
    chart = private(await say('alice: click "Map"'))
    assert "Lanes: Sol to Barnard; Barnard to Organia; Organia to Morska; Morska to Kronos." in chart
    assert "**Klingon**: Kronos (pays 1, yard)" in chart
    assert private(await say('alice: click "Plan for me"')).startswith("✓ Your staff")
    assert "Fleet orders for week 1 are in" in private(await say("alice: /todo", 'alice: click "More"'))
    assert "Hood: at **Sol**, bound for Barnard" in private(await say('alice: click "Map"'))


async def test_everyone_hears_of_a_system_taken_in_peace_and_only_its_side_of_a_mission(say, under_way):
    gazette = public(under_way)
    assert "**Federation takes Barnard; Klingon takes Morska.**" in gazette
    assert "Hood" not in gazette
    dispatch = private(await say('alice: click "Read"'))
    assert ("Barnard is ours." in dispatch, "went down from Hood" in dispatch) == (True, True)
    assert "Morska is ours." in private(await say("bob: /todo", 'bob: click "Dispatch"'))


async def test_pools_and_promotion_rolls_are_in_their_sides_dispatch_and_log_and_not_in_the_gazette(say, season):
    await say("umpire: /umpire option name:recruits value:1", "umpire: /umpire option name:service_points value:0")
    await say("umpire: /umpire set target:Hood field:pool value:20", TURN)
    gazette = public(await say(TURN)) + private(await say('umpire: click "Details"'))
    assert [word for word in ("Promotion rolls", "Pools shared") if word in gazette] == []
    assert "Pools shared by default: Hood." in private(await say('alice: click "Read"'))
    assert "reaches level" not in private(await say("bob: /campaign log"))
    assert "-# Recruits: Federation 1 and Klingon 1." in gazette
    assert "trained ashore" not in gazette
    assert "reaches level 3: rolled" in private(await say("alice: /campaign log"))


async def test_ship_list_says_where_own_ships_are_and_when_others_were_seen(say, season):
    await say("alice: /fleet move ships:Hood destination:Organia stance:avoid")
    listing = private(await say("alice: /ship list"))
    assert "Hull 16/16; at Sol, bound for Organia (avoid); this week: ready" in listing
    assert "Hull 16/16; not in sight; owned by bob" in listing
    await say("bob: /fleet move ships:all destination:Morska", TURN, TURN)
    assert "seen at Morska;" in private(await say("alice: /ship show ship:Kra"))
    assert "seen at" not in private(await say("umpire: /ship list"))


async def test_destinations_are_offered_nearest_first(say, season):
    offered = private(await say("bob: complete /fleet move ships:Kra'Vak destination:"))
    assert offered.split("\n") == ["Morska", "Organia", "Barnard", "Sol", "Kronos"]


async def test_status_gives_the_last_week_and_no_allowance_once_the_season_is_under_way(say, under_way):
    status = private(await say("alice: /campaign status"))
    assert "The season ends with week 3." in status
    assert "alice; 1 ship; home at Sol\n" in status


async def test_table_battle_opens_by_itself_and_its_result_takes_the_system(say, under_way):
    opening = public(await say("umpire: /umpire option name:map_battles value:table", TURN))
    assert "Battle of Organia begins" in opening
    assert "Set up a planet 8 MU across" in opening
    await say("bob: /officer standing ship:all reaction:all policy:never", "alice: /ship damage ship:Kra points:16")
    assert "Federation takes Organia." in public(await say("alice: /battle next"))
    assert "Build one with `/fleet build`" in private(await say("bob: /todo"))
    ending = public(await say(TURN))
    assert "**Federation ends the last week 4 points ahead of Klingon.**" in ending
    assert "- Battle of Organia: Federation beat Klingon. Federation takes Organia." in ending
    assert "Kra'Vak (Klingon Heavy cruiser): destroyed. Lost with it: " in ending
    assert "Federation wins the season" in ending
    assert "Most honoured" not in ending


async def test_ships_in_battle_are_said_to_be_fighting_and_a_table_has_its_deadline(say, under_way):
    await say("umpire: /umpire option name:map_battles value:table", TURN)
    assert "- Hood: fighting in **Battle of Organia**\n" in private(await say("alice: /fleet map"))
    await say("alice: /fleet move ships:Hood destination:Morska")
    assert "**Battle of Organia**, then bound for Morska; engage" in private(await say("alice: /fleet map"))
    assert "the referee takes it over" in private(await say("alice: /battle status"))
