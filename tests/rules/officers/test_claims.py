"""A player who has claimed an officer."""

from bot.reports.missed import missed
from rules import engine
from rules.campaign.chat import SendMessage
from rules.campaign.fleet.claims import ClaimOfficer, OfficerClaimed, claimed_by
from rules.campaign.fleet.point_awards import AwardOfficer
from rules.campaign.players import AddPlayer, LeaveSide
from rules.core.events import Speech
from rules.officers.officer import Rank
from tests.bot.console.test_week import Console
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE, BOB, CAROL, UMPIRE, Table, duel, events

CLAIM = ClaimOfficer(officer="Hood/engineer")


def test_a_claim_is_for_a_free_officer_of_your_own_side():
    table = duel()
    table.do(AddPlayer(member=CAROL, side="Federation"))
    table.do(CLAIM, ALICE)
    assert "belongs to Federation" in table.refused(CLAIM, BOB)
    assert "a side that you play" in table.refused(CLAIM, UMPIRE)
    assert f"{ALICE.name} has already claimed" in table.refused(CLAIM, CAROL)
    table.do(LeaveSide(), ALICE)
    table.do(CLAIM, CAROL)
    assert claimed_by(table.campaign, ALICE.id) is None
    assert claimed_by(table.campaign, CAROL.id) == table.officer("Hood/engineer")


def test_the_claimed_officer_speaks_in_the_players_hails():
    table = duel()
    hail = SendMessage(ship="Hood", target="Gorkon", text="Stand down")
    assert events(table.do(hail, ALICE), Speech)[0].speaker.id == table.officer("Hood/captain").id
    table.do(CLAIM, ALICE)
    assert events(table.do(hail, ALICE), Speech)[0].speaker.id == table.officer("Hood/engineer").id


def test_their_death_heads_the_news_of_that_player_alone(ones):
    table = duel()
    name = table.officer("Hood/engineer").name
    table.do(CLAIM, ALICE)
    entry = table.hit("Hood", 40)
    alice, bob = (missed([entry], engine.view(table.campaign, who.id)).text for who in (ALICE, BOB))
    assert alice.splitlines()[1] == f"🕯️ You, **Ensign {name}**, are dead. Lost with Hood."
    assert "You," not in bob


def test_a_promotion_heads_the_news(ones, load):
    table = Table(recruits=0)
    table.commission("Hood")
    table.do(CLAIM, ALICE)
    load(6)
    entry = table.do(AwardOfficer(officer="Hood/engineer", points=10))
    line = missed([entry], engine.view(table.campaign, ALICE.id)).text.splitlines()[1]
    assert line == f"You, **Lieutenant {table.officer('Hood/engineer').name}**, are promoted, and unhurt aboard Hood."


def test_a_claim_does_not_tell_a_sealed_promotion(ones, load):
    table = sector()
    load(6)
    table.do(AwardOfficer(officer="Hood/engineer", points=10))
    assert table.officer("Hood/engineer").rank is Rank.LIEUTENANT
    assert events(table.do(CLAIM, ALICE), OfficerClaimed)[0].officer.name.startswith("Ensign ")


def test_an_officer_is_claimed_by_tap_and_may_then_be_named():
    table = Table(recruits=0)
    table.commission("Hood")
    captain, console = table.officer("Hood/captain"), Console(table)
    console.tap("Be an officer", f"Captain {captain.name}")
    assert claimed_by(table.campaign, ALICE.id) == captain
    assert "Name your officer" in Console(table).offered()
