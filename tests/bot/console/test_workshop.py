"""Designs are made by tap, in private, and are always legal."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.console.layout import MOST_OPTIONS
from rules import engine
from rules.campaign.files.export import export
from rules.campaign.fleet.designs import design_named, read_designs
from rules.campaign.fleet.workshop import CopyDesign, DesignInProgress, SaveDesign, edit_menus
from rules.campaign.games import GAMES
from rules.campaign.planning.plan_commands import BeginPlannedSeason, ChangePlan
from rules.campaign.players import Join
from rules.core.choices import Choice
from rules.core.participants import Member
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.systems import Edition, catalogue
from rules.fullthrust.design.toml_export import own_table
from tests.bot.console.setup.tables import created
from tests.bot.console.walking import Console
from tests.bot.helpers import attachment, refusal
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, text

WORKSHOP = GAMES["full-thrust"].workshop
HULLS = {hull.name: hull for hull in WORKSHOP.hulls()}
ESCORT = "Fleet Book escort hull"


def opened(table, start, member=ALICE):
    return Console(table, member, "workshop").tap(start)


def save(console, name):
    console.send(replace(console.taps["Save"], typed=name))
    return console


def work(table, member=ALICE):
    return table.campaign.get(DesignInProgress, member.id).design


def choices(items):
    """Every choice at any depth."""
    items = list(items)
    assert len(items) <= MOST_OPTIONS
    assert len({item.label for item in items}) == len(items)
    for item in items:
        yield from [item] if isinstance(item, Choice) else choices(item.items())


def assert_legal(design):
    """As the checks on a file find it."""
    (read,) = read_designs({"design": [own_table(design)]})
    assert (read, irregularities(read)) == (design, [])


def test_the_books_destroyer_is_made_by_tap_saved_and_commissioned():
    table = Table()
    console = opened(table, "Escort hull").tap("Add B battery", "Add B battery", "Add C battery", "Add PDAF")
    assert "Mass 14, 1 free" in console.text
    console.tap("Add PDAF")
    assert console.layout.picture.ft_ship.design == work(table)
    assert "Saved" in save(console, "Lance").text
    assert "alice saves a design" in text(table.journal[-1])
    assert design_named(table.campaign, "Lance") == design_named(table.campaign, "Destroyer").replace(name="Lance")
    table.commission("Hood", "Lance")


def test_a_fleet_book_ship_is_priced_at_each_tap_and_grows_to_hold_what_is_added():
    table = Table()
    console = opened(table, ESCORT)
    # Mass 30, and twice a hull of 9, a drive of 9 and an FTL drive of 3; and 4 for a fire control.
    assert (work(table).points, "Mass 30, 8 free" in console.text) == (76, True)
    console.tap("Add Beam-3", "Beam-3 (F)", "FP F FS")
    assert (work(table).points, work(table).mass) == (76 + 3 * 6, 30)
    console.tap("Add Pulse torpedo")
    # At mass 33 the drives are 10 and 3, beside the hull's 9 and the systems' 11. At 32 they are the same.
    assert work(table).mass == 33
    console.tap("Remove Beam-3 (FP F FS)", "Trim the spare mass", "Armour", "Armour +2")
    assert (work(table).armour, work(table).systems[0].type) == (2, "pulse-torpedo")
    assert work(table).mass < 30


@pytest.mark.parametrize(
    ("taps", "warning"),
    [
        ((), "no weapon"),
        (("Thrust", "Thrust 0"), "no drive"),
        (("Add Beam-2", "Add Pulse torpedo"), "need 2 fire controls to fire together, and it has 1"),
        (("Add Beam-2", "Remove Fire control"), "no fire control"),
        (("Add Salvo launcher", "Magazine (holds 3)", "Holds 0"), "nothing to launch"),
        (("Add ADFC",), "no point defence"),
        (("Add Beam-3", "Beam-3 (F)", "Arcs that take in the aft", "A"), "only the aft arc"),
    ],
)
def test_a_useless_design_is_warned_of(taps, warning):
    assert warning in opened(Table(), ESCORT).tap(*taps).text


def test_the_built_in_warships_draw_no_warning():
    assert not [each for design in GAMES["full-thrust"].every_design() for each in WORKSHOP.warnings(design)]


def test_a_magazine_is_swapped_for_another_sort():
    console = opened(Table(), ESCORT).tap("Add Salvo launcher", "Magazine (holds 3)", "Swap for Extended magazine")
    assert "Remove Extended magazine (holds 3)" in console.taps


def test_a_launcher_and_its_magazine_come_and_go_together():
    table = Table()
    for gone in ("Remove Salvo launcher (FP F FS)", "Remove Magazine (holds 3)"):
        table.do(CopyDesign(design="Terran sloop", replacing=True), ALICE)
        before = work(table).systems
        Console(table, ALICE, "workshop").tap("Add Salvo launcher", gone)
        assert work(table).systems == before


@pytest.mark.parametrize("hull", ["Capital ship hull", "Fleet Book capital ship hull"])
def test_every_system_with_a_price_can_be_added(hull):
    design = HULLS[hull]
    offered = list(choices(edit_menus(design)[0].items()))
    specs = (spec for spec in catalogue().values() if not spec.living)
    priced = {spec.name for spec in specs if spec.cost(design.edition) and not spec.feeds}
    assert {choice.label.removeprefix("Add ") for choice in offered} == priced
    assert offered[0].label == ("Add A battery" if design.edition is Edition.SECOND else "Add Beam-3")
    for choice in offered:
        assert_legal(choice.command.design)


@pytest.mark.parametrize(
    "taps",
    [
        ("More weapons", "Add Beam-4"),
        ("Star Trek weapons", "Add Phaser-2"),
        ("Alien weapons", "Add K-3"),
        ("Later weapons", "Graser", "Add Graser-2"),
    ],
)
def test_a_less_common_weapon_is_found_by_where_it_comes_from(taps):
    assert f"Remove {taps[-1].removeprefix('Add ')}" in str(list(opened(Table(), ESCORT).tap(*taps).taps))


@pytest.mark.parametrize("hull", ["Cruiser hull", "Merchant hull", ESCORT, "Fleet Book capital ship hull"])
def test_random_taps_reach_only_legal_designs_and_none_is_refused(hull):
    table, random = Table(), Random(hull)
    console = opened(table, hull)
    for _ in range(12):
        console.wander(random, avoid=("Save", "Start another"))
        assert work(table) == console.given[-1].design
        assert_legal(work(table))
    assert len(console.given) > 10


def test_a_copy_of_a_house_design_is_made_legal_and_says_so():
    table = Table()
    systems = '["beam-1 (F)", "beam-2 (FP AS)", "salvo launcher", "fire control", "Gizmo"]'
    table.bring(f'name = "Odd"\nedition = "fleet-book"\nmass = 20\nthrust = 2\nhull = 8\nsystems = {systems}')
    assert "To be legal, this copy changes or drops" in opened(table, "Copy Odd").text
    assert_legal(work(table))
    assert {system.type for system in work(table).systems} >= {"beam-1", "beam-2", "salvo-launcher", "magazine"}


def test_a_copy_of_a_legal_design_is_the_same():
    for design in GAMES["full-thrust"].every_design():
        assert WORKSHOP.copy(design) == design


def test_work_in_progress_is_known_only_to_its_author():
    table = Table()
    table.do(Join(side=table.campaign.side_name(table.campaign.side_of(ALICE.id))), CAROL)

    def known(member):
        view = engine.view(table.campaign, member.id)
        return export(table.campaign, [], table.now, view).dumps(), Console(table, member, "workshop").layout

    before = [known(member) for member in (BOB, CAROL, UMPIRE, ALICE)]
    console = opened(table, "Copy Frigate").tap("Add PDAF")
    after = [known(member) for member in (BOB, CAROL, UMPIRE, ALICE)]
    assert (after[:3], after[3] != before[3]) == (before[:3], True)
    assert not any(command.journaled for command in console.given)
    assert "not on a side" in table.refused(CopyDesign(design="Frigate"), Member(id=99, name="Dan"))


def test_saving_replaces_only_ones_own_design_and_an_undo_loses_no_work():
    table = Table()
    save(opened(table, "Copy Frigate"), "Picket")
    save(opened(table, "Copy Scout", BOB), "Picket")
    save(Console(table, ALICE, "workshop").tap("Add PDAF"), "Picket")
    assert [design_named(table.campaign, name).mass for name in ("Picket", "Picket (2)")] == [11, 4]
    assert "needs a name" in table.refused(SaveDesign(name=" "), ALICE)
    table.undo(table.journal[-1])
    assert (design_named(table.campaign, "Picket").mass, work(table).mass) == (10, 11)


def test_a_design_is_made_from_where_fleets_are_bought():
    table = created()
    table.do(ChangePlan(allowance=1000))
    table.do(BeginPlannedSeason())
    table.do(Join(side="Federation"), ALICE)
    console = Console(table, ALICE).tap("Clear", "Design a ship", "Escort hull", "Add A battery")
    save(console, "Lance").tap("‹ Back", "Add Lance", "Launch the fleet")
    assert table.designs_of("Federation") == ["Lance"]


async def test_the_command_asks_before_it_replaces_work_and_a_design_is_exported(say, undrawn):
    await say("umpire: /campaign create name:Yard", "alice: /campaign join side:Blue")
    await say('alice: /ship build design:"Terran sloop"', 'alice: choose "Add PDS"')
    await say("down 1m")
    assert "Remove PDS" in str(await say("alice: /ship build"))
    assert "Keep it" in (await say("alice: /ship build design:Frigate"))[-1].buttons
    assert "Mass 10" in (await say('alice: click "Replace it"'))[-1].text
    assert "not on a side" in refusal(await say("bob: /ship build"))
    await say('bob: /ship design design:"Terran sloop"')
    assert json.loads(attachment(await say('bob: click "Ship Builder JSON"')))["name"] == "Terran sloop"
