"""An umpire makes a season by tap and saves it, and players buy their fleets."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from bot.console.setup.saving import season_file
from rules import engine
from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import designs
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.lifecycle import Create
from rules.campaign.planning.create import CreateFromFile, Tempo
from rules.campaign.planning.fleets import cost, suggested_fleet
from rules.campaign.planning.plan import plan_of, system_names
from rules.campaign.planning.plan_commands import BeginPlannedSeason, ChangePlan, ChangePlannedSide, RenameSystem
from rules.campaign.planning.purchases import BuyFleet, ListFleet
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.setup.generator import generate
from rules.core.participants import Side
from rules.core.ships import Ship
from rules.officers.cultures import culture_of
from tests.bot.console.setup.tables import EmptyTable, created
from tests.bot.console.walking import Console
from tests.bot.helpers import attachment, refusal
from tests.table import ALICE, BOB, CAROL, UMPIRE

DESIGN = '[[design]]\nname = "Q \\"ship\\" \\\\ 1"\nmass = 10\nthrust = 4\nsystems = ["2 C", "PDAF"]'
Q_SHIP = 'Q "ship" \\ 1'
CULTURE = 'name = "Hiver"\ngiven = ["Zz", "Yy"]\nwarlike = true\n[posts]\ncaptain = "Queen"'
AWKWARD = ('O\'Neil "Red" \\n', "[map] # = x", "No", "true", "Ærø, 北斗 🚀", "2026")


def typed(console, label, text):
    console.send(replace(console.taps[label], typed=text))
    return console


def saved(table):
    return season_file(engine.view(table.campaign, UMPIRE.id))


def season(table):
    campaign, star_map = table.campaign, table.campaign.get(StarMap, 0)
    return {
        "map": (star_map.game, star_map.systems, star_map.last_week),
        "homes": [(home.system, campaign.side_name(home.side)) for home in star_map.homes],
        "sides": [(side.name, culture_of(campaign, side.id), side.commissioned) for side in campaign.all(Side)],
        "ships": [(ship.name, ship.design, ship.points, campaign.side_name(ship.side)) for ship in table.ships],
        "buying": [campaign.side_name(each.side) for each in campaign.all(ShoppingList)],
        "rest": (campaign.options, designs(campaign)),
    }


def begun():
    table = created()
    table.do(ChangePlan(allowance=1000))
    table.bring(DESIGN)
    table.do(BeginPlannedSeason())
    table.do(Join(side="Federation"), ALICE)
    table.do(Join(side="Klingon"), BOB)
    return table


def test_a_season_is_made_by_tap():
    table = created(seed=7)
    console = Console(table, UMPIRE).tap("Number of sides", "3 sides", "Length", "8 weeks")
    typed(console, generate(3, 7).system[0].name, "Hub").tap("Another map", "Klingon", "Add Destroyer", "Add Frigate")
    typed(console.tap("Add Destroyer", "Remove Frigate", "Culture", "Ferengi"), "Rename", "Traders")
    console.tap("‹ Back", "Begin and invite")
    star_map = table.campaign.get(StarMap, 0)
    assert [system.name for system in star_map.systems] == ["Hub", *(each.name for each in generate(3, 8).system[1:])]
    assert (star_map.last_week, table.side("Traders").culture) == (8, "Ferengi")
    assert [side.name for side in table.campaign.all(Side)] == ["Federation", "Traders", "Romulan"]
    assert table.designs_of("Traders") == ["Destroyer", "Destroyer"]


@pytest.mark.parametrize(
    ("title", "game", "aliens"), [("Star Cruiser", "star-cruiser", "Kafer"), ("FASA", "fasa", "Kinshaya")]
)
def test_a_season_of_another_game_has_its_sides_ships_and_officers(title, game, aliens):
    table = created()
    Console(table, UMPIRE).tap("Game", title, aliens, "The suggested fleet", "‹ Back", "Begin and invite")
    table.wait(days=8)
    assert table.campaign.get(StarMap, 0).game == game
    for ship in table.campaign.all(Ship):
        assert (ship.game, bool(ship.berths)) == (game, True)
        assert ship.design.startswith(aliens) == (ship.side == table.side(aliens).id)
    assert len({ship.side for ship in table.campaign.all(Ship)}) == 2


def test_a_saved_season_with_awkward_names_reads_back_the_same():
    table = created('The "Club\'s" \\ War', sides=6, tempo=Tempo(battle_hours=48))
    table.bring(DESIGN)
    table.do(Load(text=CULTURE))
    table.do(ChangePlan(briefing='Say """hello""" \\ #1', weeks=6))
    for n, name in enumerate(AWKWARD):
        table.do(RenameSystem(place=n, name=name))
        table.do(ChangePlannedSide(seat=n, name=name, fleet=(Q_SHIP, "Frigate") * (n % 2)))
    table.do(ChangePlannedSide(seat=1, culture="Hiver"))
    text = saved(table)
    assert ('"2 C battery (P F S)"' in text, "saved_design" in text) == (True, False)
    table.do(BeginPlannedSeason())
    assert [side.name for side in table.campaign.all(Side)] == list(AWKWARD)
    assert [system.name for system in table.campaign.get(StarMap, 0).systems[:6]] == list(AWKWARD)
    assert saved(table) == text
    loaded, opened = EmptyTable(Create(name="Other")), EmptyTable(CreateFromFile(text=text))
    loaded.do(Load(text=text))
    assert season(loaded) == season(opened) == season(table)
    assert opened.campaign.info.name == table.campaign.info.name
    for faulty in ('{"kind": "side"}', '{"kind": "buy-fleet"}', "{"):
        assert "saved" in loaded.refused(Load(text=f"briefing = 'x'\nsaved_design = ['{faulty}']"))


async def test_the_saved_file_creates_a_campaign(say, undrawn, tmp_path):
    await say("umpire: /campaign create name:Draft", 'umpire: click "Play"', 'umpire: choose "Make a season"')
    (tmp_path / "season.toml").write_bytes(attachment(await say('umpire: click "Save as a file"')))
    await say("umpire: /umpire close erase:Draft")
    assert "not both" in refusal(await say("umpire: /campaign create scenario:border-war file:season.toml"))
    assert {"Join Federation", "Join Klingon"} <= set(
        (await say("umpire: /campaign create file:season.toml"))[-1].buttons
    )


def test_a_name_is_refused_if_taken_and_a_new_map_never_repeats_one():
    table = created(seed=1)
    names = [system.name for system in generate(2, 1).system]
    assert "is taken" in table.refused(RenameSystem(place=0, name=names[1].upper()))
    assert "the most is 24" in table.refused(RenameSystem(place=0, name="x" * 25))
    assert "is taken" in table.refused(ChangePlannedSide(seat=0, name="klingon"))
    assert "Only an umpire" in table.refused(ChangePlan(seed=2), ALICE)
    coming = next(system.name for system in generate(2, 2).system[1:] if system.name not in names)
    table.do(RenameSystem(place=0, name=coming))
    table.do(ChangePlan(seed=2))
    renamed = list(system_names(plan_of(table.campaign)).values())
    assert (renamed[0], len(set(renamed))) == (coming, len(names))


def test_a_side_founded_meanwhile_gets_a_home_and_keeps_its_ships():
    table = created()
    table.do(ChangePlannedSide(seat=0, fleet=("Frigate",)))
    table.do(Join(side="Pirates"), CAROL)
    table.commission("Amundsen", "Destroyer", by=CAROL)
    console = Console(table, UMPIRE).tap("Pirates")
    assert list(console.taps) == ["‹ Back", "Design a ship"]
    console.tap("‹ Back", "Begin and invite")
    assert list(map(table.campaign.side_name, table.campaign.get(StarMap, 0).sides)) == ["Federation", "Pirates"]
    assert (table.designs_of("Federation"), table.designs_of("Pirates")) == (["Frigate"], ["Destroyer"])
    assert "no star map" in table.refused(BeginPlannedSeason())


def test_a_player_buys_a_fleet_within_the_allowance():
    table = begun()
    console = Console(table, ALICE).tap("Clear", "Add Superdreadnought", "Add Battlecruiser", "Add Scout")
    assert "989 of 1000 points: **11** left" in console.text
    assert not [label for label in console.taps if label.startswith("Add")]
    assert "has 1000 to spend" in table.refused(ListFleet(designs=("Superdreadnought",) * 2), ALICE)
    assert "no Full Thrust design" in table.refused(ListFleet(designs=("Kafer Picket",)), ALICE)
    console.tap("Remove Battlecruiser", f"Add {Q_SHIP}", "Launch the fleet")
    assert table.designs_of("Federation") == [Q_SHIP, "Scout", "Superdreadnought"]
    assert {ship.owner for ship in table.ships} == {ALICE.id}
    assert "no ship on it" in table.refused(BuyFleet(), ALICE)


def test_a_list_is_sealed_until_it_is_launched():
    table = begun()

    def known():
        return [list(engine.view(table.campaign, each.id).all(ShoppingList)) for each in (BOB, UMPIRE)]

    before = known(), Console(table, BOB).layout, saved(table)
    entry = table.do(ListFleet(designs=("Battleship",)), ALICE)
    assert (known(), Console(table, BOB).layout, saved(table)) == before
    assert (entry.summary, entry.events) == ("a sealed order", ())


@pytest.mark.parametrize("allowance", [15, 100, 500, 750, 1000, 1500, 3000])
def test_the_suggested_fleet_spends_most_of_the_allowance(allowance):
    assert 0.8 * allowance <= cost(suggested_fleet("full-thrust", allowance)) <= allowance


def test_nothing_that_is_offered_is_refused():
    random, table = Random(1), created()
    for _ in range(15):
        Console(table, UMPIRE, "plan").wander(random, avoid=("Begin and invite",))
    table.do(ChangePlannedSide(seat=0, fleet=()))
    table.do(BeginPlannedSeason())
    table.do(Join(side=table.campaign.all(Side)[0].name), ALICE)
    for _ in range(10):
        Console(table, ALICE, "buy").wander(random, avoid=("Launch the fleet",))
    assert len(table.journal) > 18


def test_as_the_first_week_ends_lists_are_launched_and_the_rest_get_the_suggested_fleet():
    table = created(sides=3)
    table.do(ChangePlan(allowance=1000))
    table.do(BeginPlannedSeason())
    for member, side, listed in ((ALICE, "Federation", ("Scout",)), (BOB, "Klingon", ())):
        table.do(Join(side=side), member)
        table.do(ListFleet(designs=listed), member)
    table.wait(days=4)
    suggested = sorted(design.name for design in suggested_fleet("full-thrust", 1000))
    assert [table.designs_of(side) for side in ("Federation", "Klingon", "Romulan")] == [
        ["Scout"],
        suggested,
        suggested,
    ]
    assert (table.campaign.week, list(table.campaign.all(ShoppingList))) == (2, [])
    assert "no allowance left" in table.refused(ListFleet(designs=("Scout",)), ALICE)


def test_a_season_may_be_planned_for_weeks_and_its_beginning_undone():
    table = created()
    table.wait(days=9)
    table.undo(table.do(BeginPlannedSeason()))
    Console(table, UMPIRE).tap("Begin and invite")
    assert table.campaign.get(StarMap, 0).first_week == 2
    assert table.campaign.info.week_due - table.now >= timedelta(days=2)
