import pytest

from bot.messages.news.deeds import deed_text
from rules.campaign.battles.end import EndBattle
from rules.campaign.files.load import Load
from rules.campaign.fleet.assignments import AnswerOffer, Assign, Retire
from rules.campaign.fleet.point_awards import AwardOfficer
from rules.campaign.players import Join
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.commands import CreateOfficer, Demote
from rules.officers.cultures import culture_of, ref
from rules.officers.events import AdmiralOffered, Died, Promoted
from rules.officers.officer import BridgePost, Health, Rank
from tests.table import ALICE, BOB, CAROL, Table, duel, events


@pytest.fixture
def table(ones):
    table = Table(recruits=0)
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    return table


@pytest.fixture
def award(table, load):
    """Gives an officer points, and returns the entry. `dice` are the bot's next rolls."""

    def award(officer, points, *dice):
        load(*dice)
        return table.do(AwardOfficer(officer=f"#{officer.id}", points=points))

    return award


@pytest.mark.parametrize(("die", "rank"), [(5, Rank.ENSIGN), (6, Rank.LIEUTENANT)])
def test_a_new_level_promotes_on_a_six(table, award, die, rank):
    entry = award(table.officer("Hood/engineer"), 10, die)
    assert table.officer("Hood/engineer").rank is rank
    assert [event.audience for event in events(entry, Promoted)] == [None] * (die == 6)


def test_nine_points_are_no_level_and_roll_nothing(table, award):
    assert award(table.officer("Hood/engineer"), 9, 6).rolls == ()


def test_three_levels_at_once_roll_three_dice_and_may_climb_three_ranks(table, award):
    entry = award(table.officer("Hood/engineer"), 30, 6, 6, 6, 6)
    assert [event.rank for event in events(entry, Promoted)] == ["Lieutenant", "Lieutenant-Commander", "Commander"]
    assert "Promoted to Commander." in [deed_text(line.deed) for line in table.officer("Hood/engineer").service]


def test_a_level_lost_and_regained_is_not_rolled_for_again(table, award):
    award(table.officer("Hood/engineer"), 10, 1)
    table.set("Hood/engineer", points=5)
    assert award(table.officer("Hood/engineer"), 5, 6).rolls == ()


def test_a_level_gained_in_a_battle_is_rolled_for_when_it_closes(load):
    table = duel(points={"engineer": 9})
    load(6)
    assert table.do(AwardOfficer(officer="Hood/engineer", points=1)).rolls == ()
    table.do(EndBattle())
    assert table.officer("Hood/engineer").rank is Rank.LIEUTENANT


@pytest.mark.parametrize(("points", "rank"), [(29, Rank.COMMANDER), (30, Rank.CAPTAIN)])
def test_a_commander_needs_thirty_points_to_make_captain(table, award, points, rank):
    first = table.officer("Hood/first officer")
    award(first, points, 1, 6 if points < 30 else 1, 6)
    assert table.now_is(first).rank is rank


def test_a_new_captain_leaves_the_ship_and_takes_the_largest_without_one_at_the_weeks_end(table, award):
    first = table.officer("Hood/first officer")
    for name, design in (("Ajax", "Destroyer"), ("Lion", "Battleship")):
        table.commission(name, design)
        table.set(f"{name}/captain", health="dead")
    award(first, 30, 1, 1, 6)
    assert table.now_is(first).ship is None
    table.do(Advance())
    assert table.officer("Lion/captain").id == first.id


def test_the_owner_may_pick_the_new_captains_ship(table, award):
    first = table.officer("Hood/first officer")
    table.commission("Ajax", "Destroyer")
    table.set("Ajax/captain", health="dead")
    award(first, 30, 1, 1, 6)
    table.do(Assign(officer=first.name, ship="Ajax"), ALICE)
    assert table.officer("Ajax/captain").id == first.id


def test_a_captain_may_refuse_admiral_twice_and_never_a_third_time(table, award):
    captain = table.officer("Hood/captain")
    for refusals in (0, 1):
        assert events(award(captain, 10, 6), AdmiralOffered)[0].mentions == (ALICE.id,)
        table.do(AnswerOffer(officer=captain.name, refusals=refusals, accept=False), ALICE)
        assert table.now_is(captain).rank is Rank.CAPTAIN
    assert not events(award(captain, 10, 6), AdmiralOffered)
    assert (table.now_is(captain).rank, table.now_is(captain).ship) == (Rank.ADMIRAL, None)


def test_an_unanswered_offer_of_admiral_is_refused_at_the_weeks_end(table, award):
    captain = table.officer("Hood/captain")
    award(captain, 10, 6)
    table.do(Advance())
    assert (table.now_is(captain).rank, table.now_is(captain).refusals) == (Rank.CAPTAIN, 1)
    assert "moved on" in table.refused(AnswerOffer(officer=captain.name, refusals=0, accept=True), ALICE)


def test_an_admiral_captains_a_ship_only_while_the_side_lacks_captains(table, award):
    admiral = table.officer("Hood/captain")
    award(admiral, 10, 6)
    table.do(AnswerOffer(officer=admiral.name, refusals=0, accept=True), ALICE)
    table.do(Assign(officer=admiral.name, ship="Hood"), ALICE)
    table.do(CreateOfficer(side="Federation", name="Pike", rank="captain"))
    table.do(Advance())
    assert (table.officer("Hood/captain").name, table.now_is(admiral).ship) == ("Pike", None)
    table.do(CreateOfficer(side="Federation", name="April", rank="captain"))
    assert "April is free" in table.refused(Assign(officer=admiral.name, ship="Hood"), ALICE)


def test_only_an_admiral_may_retire(table):
    assert "Only the rank of Admiral" in table.refused(Retire(officer="Hood/captain"), ALICE)
    table.do(CreateOfficer(side="Federation", name="Nogura", rank="admiral"))
    table.do(Retire(officer="Nogura"), ALICE)
    assert "is retired" in table.refused(Assign(officer="Nogura", ship="Hood"), ALICE)


def test_only_the_umpire_demotes_and_a_first_officer_who_is_no_commander_loses_the_post(table):
    first = table.officer("Hood/first officer")
    assert "Only an umpire" in table.refused(Demote(officer=first.name), ALICE)
    table.do(Demote(officer=first.name))
    assert (table.now_is(first).rank, table.now_is(first).posts) == (Rank.LIEUTENANT_COMMANDER, ())


def test_a_klingon_promotion_kills_the_lowest_ranked_senior_aboard(table, award):
    first = table.officer("Gorkon/first officer")
    entry = award(table.officer("Gorkon/engineer"), 10, 6)
    assert [(death.officer.id, death.audience) for death in events(entry, Died)] == [(first.id, None)]
    assert [officer.post for officer in table.crew("Gorkon")] == [
        BridgePost.CAPTAIN,
        BridgePost.TACTICAL,
        BridgePost.ENGINEER,
    ]


def test_a_federation_promotion_kills_nobody(table, award):
    assert not events(award(table.officer("Hood/engineer"), 10, 6), Died)


def test_a_promotion_with_no_senior_aboard_kills_nobody(table, award):
    table.set("Gorkon/captain", health="dead")
    entry = award(table.officer("Gorkon/first officer"), 30, 1, 1, 6)
    assert (len(events(entry, Promoted)), events(entry, Died)) == (1, [])


@pytest.mark.parametrize(("option", "die", "slain"), [("fair", 3, False), ("fair", 4, True), ("off", 6, False)])
def test_a_fair_assassination_needs_a_four_and_the_promotion_stands_either_way(load, option, die, slain):
    table = Table(assassination=option)
    table.commission("Gorkon", by=BOB)
    first = table.officer("Gorkon/first officer")
    load(6, die)
    table.do(AwardOfficer(officer="Gorkon/engineer", points=10))
    assert (table.now_is(first).health is Health.DEAD) == slain
    assert table.officer("Gorkon/engineer").rank is Rank.LIEUTENANT


@pytest.mark.parametrize(
    ("side", "culture"),
    [
        ("Cardassian Union", "Cardassian"),
        ("romulans", "Romulan"),
        ("Ferengi Alliance", "Ferengi"),
        ("New Anglia", "navy"),
    ],
)
def test_a_new_side_takes_the_culture_that_its_name_suggests(side, culture):
    table = Table()
    table.do(Join(side=side), CAROL)
    table.commission("Prize", by=CAROL)
    assert table.side(side).culture == culture
    assert table.officer("Prize/captain").name.split()[0] in culture_of(table.campaign, table.side(side).id).given


def test_a_culture_renames_ranks_and_posts():
    table = Table()
    table.do(Join(side="Union", culture="cardassian"), CAROL)
    table.commission("Prakesh", by=CAROL)
    assert ref(table.campaign, table.officer("Prakesh/captain")).name.startswith("Gul ")
    assert table.officer("Prakesh/adjutant").post is BridgePost.FIRST_OFFICER


def test_an_umpires_culture_with_one_name_still_names_every_officer_apart():
    table = Table()
    table.do(Load(text='NAME = "Gorn"\nGiven = ["Ssk"]\n[Ranks]\nCaptain = "Great Tooth"'))
    table.do(Join(side="Gorn"), CAROL)
    table.commission("Egg", by=CAROL)
    assert sorted(officer.name for officer in table.crew("Egg")) == ["Ssk", "Ssk 2", "Ssk 3", "Ssk 4"]
    assert ref(table.campaign, table.officer("Egg/captain")).name == "Great Tooth Ssk"
