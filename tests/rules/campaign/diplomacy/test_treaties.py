"""Treaties: how they are made and ended, what they do on the map, and how the computer answers."""

import pytest

from bot.messages.news.text import sentence
from rules import engine
from rules.battle.battle import open_battles
from rules.campaign.battles.start import Challenge, StartBattle
from rules.campaign.diplomacy.commands import EndTreaty, OfferTreaty
from rules.campaign.diplomacy.treaties import treaty_between
from rules.campaign.events import CampaignClosed
from rules.campaign.lifecycle import Close
from rules.campaign.players import LeaveSide
from rules.campaign.proposals import Consent, Proposal
from rules.campaign.starmap.map_view import map_for
from tests.rules.campaign.starmap.sector import PLAYERS, crossing, facing, sector
from tests.table import ALICE, BOB, CAROL, Table, events, text


def sign(table, terms, side="Federation", other="Klingon"):
    table.do(OfferTreaty(side=other, terms=terms), PLAYERS[side])
    return table.do(Consent(proposal=table.campaign.all(Proposal)[-1].id, accept=True), PLAYERS[other])


def terms(table, side="Federation", other="Klingon"):
    treaty = treaty_between(table.campaign, table.side(side).id, table.side(other).id)
    return treaty and treaty.terms


def test_an_offer_binds_only_once_the_other_side_accepts():
    table = sector(sides=3)
    table.do(OfferTreaty(side="Klingon", terms="truce"), ALICE)
    accept = Consent(proposal=table.campaign.all(Proposal)[0].id, accept=True)
    assert "for bob to answer" in table.refused(accept, ALICE) == table.refused(accept, CAROL)
    assert "already offered" in table.refused(OfferTreaty(side="Klingon", terms="truce"), ALICE)
    assert terms(table) is None
    table.do(accept, BOB)
    assert terms(table) == "truce"


def test_to_offer_what_was_offered_is_to_accept_it():
    table = sector()
    table.do(OfferTreaty(side="Klingon", terms="alliance"), ALICE)
    table.do(OfferTreaty(side="Federation", terms="alliance"), BOB)
    assert (terms(table), table.campaign.all(Proposal)) == ("alliance", [])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (OfferTreaty(side="Federation", terms="truce"), "your own side"),
        (OfferTreaty(side="Klingon", terms="marriage"), "marriage"),
        (OfferTreaty(side="Federation", terms="truce", for_side="Klingon"), "Only its own players"),
        (EndTreaty(side="Klingon"), "no treaty"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(command, cause):
    assert cause in sector().refused(command, ALICE)


@pytest.mark.parametrize("kind", ["truce", "alliance"])
def test_sides_at_peace_meet_without_a_battle_and_the_stronger_takes_the_system(kind):
    table = facing()
    table.add("Escort", "Frigate", "Klingon", at="Mid")
    sign(table, kind)
    table.turn()
    assert (open_battles(table.campaign), table.at("Hood", "Gorkon")) == ([], "Mid Mid")
    assert table.holder("Mid") == "Klingon"


def test_allies_pass_on_a_lane_and_take_nothing_from_each_other():
    table = crossing()
    sign(table, "alliance")
    table.turn(3)
    assert (open_battles(table.campaign), table.at("Hood", "Gorkon")) == ([], "Kronos Earth")
    assert (table.holder("Kronos"), table.holder("Earth")) == ("Klingon", "Federation")


def test_a_truce_closes_the_border():
    table = sector()
    table.place(Hood="Beta")
    sign(table, "truce")
    table.move("Hood", "Kronos")
    table.turn()
    assert table.at("Hood") == "Beta"
    assert "Hood stayed at Beta: the truce with Klingon closes its systems." in table.dispatch()


@pytest.mark.parametrize(("kind", "shared"), [("truce", False), ("alliance", True)])
def test_only_allies_share_sight(kind, shared):
    table = sector(sides=3)
    table.place(Gorkon="Nook")
    sign(table, kind)
    (star,) = (s for s in map_for(engine.view(table.campaign, ALICE.id)).stars if s.system.name == "Romulus")
    assert (star.in_sight, [each.side for each in star.squadrons]) == (shared, ["Romulan"] * shared)


def test_notice_takes_effect_as_the_week_turns_and_is_news():
    table = facing()
    sign(table, "alliance")
    table.turn()
    assert "Federation and Klingon sign an alliance." in table.news("war")
    assert "their alliance ends with week 2" in text(table.do(EndTreaty(side="Federation"), BOB))
    assert "at peace" in table.refused(StartBattle())
    table.turn()
    assert "Klingon breaks its alliance with Federation. They are at war again." in table.news("war")
    assert (terms(table), table.battle.name) == (None, "Battle of Mid")


def test_a_new_treaty_takes_back_a_notice():
    table = sector()
    sign(table, "alliance")
    table.do(EndTreaty(side="Federation"), BOB)
    sign(table, "alliance")
    table.turn()
    assert terms(table) == "alliance"


def test_sides_at_peace_cannot_challenge_each_other():
    table = Table()
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    sign(table, "truce")
    assert "at peace" in table.refused(Challenge(side="Klingon"), ALICE)


def three_at_mid():
    table = sector(sides=3)
    table.place(Hood="Mid")
    table.turn()
    table.place(Gorkon="Mid", Talon="Mid")
    return table


def test_allies_win_together_and_the_holder_keeps_the_system():
    table = three_at_mid()
    sign(table, "alliance")
    table.turn()
    table.end("Klingon")
    assert [table.side(side).won for side in PLAYERS] == [1, 1, 0]
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Mid Mid", "Federation")
    assert table.at("Talon") != "Mid"


def test_a_side_at_peace_with_both_stays_out_of_their_battle_and_keeps_its_system():
    table = three_at_mid()
    sign(table, "alliance")
    sign(table, "alliance", other="Romulan")
    table.turn()
    assert table.ship("Hood").battle is None
    table.end("Klingon")
    assert (table.at("Hood", "Gorkon"), table.holder("Mid")) == ("Mid Mid", "Federation")


@pytest.mark.parametrize(
    ("points", "notice", "winners"),
    [
        ((20, 12, 15), False, ["Federation", "Klingon"]),
        ((20, 8, 15), False, ["Federation"]),
        ((20, 18, 15), True, ["Federation"]),
        ((14, 13, 15), False, ["Romulan"]),
    ],
)
def test_allies_share_the_season_if_their_average_beats_every_other_side(points, notice, winners):
    table = sector(sides=3)
    sign(table, "alliance")
    for side, own in zip(PLAYERS, points, strict=True):
        table.set(side, victory_points=own)
    if notice:
        table.do(EndTreaty(side="Klingon"), ALICE)
    (closed,) = events(table.confirm(Close()), CampaignClosed)
    assert [side.name for side in closed.verdict.winners] == winners
    assert ("as allies, with 20 and 12" in sentence(closed.verdict)) == bool(winners[1:])


def computer_romulans(**points):
    table = sector(sides=3)
    table.do(LeaveSide(), CAROL)
    for side, own in points.items():
        table.set(side, victory_points=own)
    return table


@pytest.mark.parametrize(
    ("leader", "kind", "accepted"),
    [
        ("Klingon", "alliance", True),
        ("Federation", "truce", False),
        ("Romulan", "truce", True),
        ("Romulan", "alliance", False),
    ],
)
def test_the_computer_leans_against_the_leader(leader, kind, accepted):
    table = computer_romulans(**{leader: 9})
    table.do(OfferTreaty(side="Romulan", terms=kind), ALICE)
    assert terms(table, other="Romulan") == (kind if accepted else None)


def test_the_computer_keeps_its_word_and_remembers_a_betrayal():
    table = computer_romulans(Klingon=90)
    table.do(OfferTreaty(side="Romulan", terms="truce"), ALICE)
    table.place(Hood="Nook")
    table.move("Gorkon", "Beta")
    table.turn(2)
    assert terms(table, other="Romulan") == "truce"
    assert table.ship("Hood").fought_week is None
    table.do(EndTreaty(side="Romulan"), ALICE)
    table.turn()
    assert "You broke your word" in text(table.do(OfferTreaty(side="Romulan", terms="truce"), ALICE))
    assert terms(table, other="Romulan") is None


def test_the_computer_keeps_one_enemy():
    table = computer_romulans()
    table.do(OfferTreaty(side="Romulan", terms="truce"), ALICE)
    assert "no other enemy" in text(table.do(OfferTreaty(side="Romulan", terms="truce"), BOB))


def test_the_computer_stands_by_an_ally_that_is_betrayed():
    table = sector(sides=3)
    sign(table, "truce")
    sign(table, "truce", other="Romulan")
    sign(table, "alliance", "Klingon", "Romulan")
    table.do(LeaveSide(), CAROL)
    table.do(EndTreaty(side="Klingon"), ALICE)
    table.turn()
    assert (terms(table, other="Romulan"), terms(table, "Klingon", "Romulan")) == (None, "alliance")
