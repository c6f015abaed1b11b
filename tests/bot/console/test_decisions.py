"""Decisions, challenges, joining and going away, by tap."""

from random import Random

from bot.messages.play import draw_topic
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.order_commands import GiveOrders
from rules.campaign.battles.start import StartBattle
from rules.campaign.umpire.commands import CreateOfficer, SetOption
from rules.campaign.umpire.undo import AskToUndo
from rules.fasa.crew_efficiency import AwardEfficiency
from rules.fasa.ship import FasaShip
from rules.officers.officer import Rank
from tests.bot.console.walking import Console
from tests.bot.helpers import CREATE, public
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel


def fleets(seed=0):
    table = Table(seed=seed)
    for name, by in (("Hood", ALICE), ("Ajax", ALICE), ("Gorkon", BOB)):
        table.commission(name, by=by)
    return table


def test_a_newcomer_asks_to_join_and_the_side_accepts():
    table = fleets()
    Console(table, CAROL).tap("Join Klingon")
    assert table.campaign.side_of(CAROL.id) is None
    Console(table, BOB).tap("Accept")
    assert table.campaign.side_of(CAROL.id) == table.side("Klingon").id


def test_a_challenge_with_some_ships_leaves_the_others_free():
    table = fleets()
    Console(table, ALICE).tap("Challenge a side", "Some ships, at a table", "Ajax")
    Console(table, BOB).tap("Accept")
    assert set(table.battle.ships) == {table.ship("Ajax").id, table.ship("Gorkon").id}
    assert not table.battle.refereed


def test_a_challenge_whose_ships_are_fighting_can_only_be_declined():
    table = fleets()
    Console(table, ALICE).tap("Challenge a side", "All ships, refereed")
    table.fight()
    assert list(Console(table, BOB).taps) == ["Decline", "‹ Back"]


def test_going_away_and_coming_back():
    table = fleets()
    side = table.side("Federation").id
    console = Console(table, ALICE, "away").tap("3 days")
    assert not table.campaign.present(side, table.now)
    console.tap("I am back")
    assert table.campaign.present(side, table.now)


def test_a_draw_is_accepted():
    table = duel()
    table.do(Withdraw(draw=True), ALICE)
    Console(table, BOB, draw_topic(table.battle.id, 1)).tap("Accept draw")
    assert (table.battle.open, table.battle.winner) == (False, None)


def test_a_request_to_undo_says_what_it_takes_back():
    table = duel()
    table.do(AskToUndo(entry=table.hit("Hood", 2).number), ALICE)
    console = Console(table, BOB)
    assert "- umpire: report damage" in console.text
    console.tap("Confirm undo")
    assert table.ft_ship("Hood").damage == 0


def test_an_undone_order_is_shown_until_it_is_dismissed():
    table = fleets()
    table.do(StartBattle())
    table.undo(table.do(GiveOrders(text="Hood: P1", ready=False), ALICE))
    console = Console(table, ALICE)
    assert "undone" in console.text.lower()
    assert "Dismiss" not in console.tap("Dismiss").taps


async def test_the_opening_post_leads_a_newcomer_to_a_side(server, say):
    await say(f"{CREATE} scenario:neutral-zone", 'alice: click "Play"')
    assert "Klingon" in public(await say('alice: choose "Join Klingon"'))


def test_a_captain_is_given_a_ship():
    table = fleets()
    table.set("Ajax/captain", rank="commander")
    table.do(CreateOfficer(side="Federation", name="Nelson", rank="captain"))
    console = Console(table, ALICE)
    assert "Unanswered, they take Ajax" in console.text
    console.tap("Take Ajax")
    assert table.officer("Nelson").ship == table.ship("Ajax").id


def test_a_promotion_is_accepted():
    table = fleets()
    captain = table.officer("Hood/captain")
    table.campaign = type(table.campaign).of([*table.campaign.records(), captain.replace(offered_admiral=True)])
    Console(table, ALICE).tap("Accept promotion")
    assert table.now_is(captain).rank is Rank.ADMIRAL


def test_a_perk_is_picked():
    table = Table()
    table.commission("Orb", "Kinshaya Scout Globe")
    table.do(SetOption(name="crew_campaign", value="on"))
    table.do(AwardEfficiency(ship="Orb", points=15))
    Console(table, ALICE).tap("Gunnery")
    assert table.campaign.get(FasaShip, table.ship("Orb").id).crew.perks == ("gunnery",)


def test_no_answer_that_is_offered_is_refused():
    given, refereed = set(), ("All ships, refereed", "Some ships, refereed", "For an objective")
    for seed in range(4):
        table, random = fleets(seed), Random(seed)
        for _ in range(25):
            console = Console(table, random.choice((ALICE, BOB, CAROL, UMPIRE)))
            console.topic = random.choice(("", "challenge", "away")) if console.member in (ALICE, BOB) else ""
            console.wander(random, avoid=["Umpire", "Week 1", "Story", *refereed])
            given |= {command.kind for command in console.given}
    assert given >= {"join", "challenge", "consent", "away"}
