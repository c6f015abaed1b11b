import pytest

from rules import engine
from rules.battle.officers.commands import DemandSurrender
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.chat import SendMessage
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.commands import Free
from rules.core.events import Speech
from rules.core.ships import State
from rules.officers.officer import reserve
from tests.table import ALICE, BOB, CAROL, Table, duel, events

pytestmark = pytest.mark.usefixtures("ones")
HAIL = DemandSurrender(ship="Hood", target="Gorkon")


def battered(damage, **options):
    """Gorkon is a battleship, with four rows of 6. Players may type in dice."""
    table = Table(table_dice="on", recruits=0, **options)
    table.commission("Hood", captain=40)
    table.commission("Gorkon", "Battleship", by=BOB)
    table.set("Gorkon", damage=damage)
    table.fight()
    return table


@pytest.fixture
def struck():
    table = battered(6)
    table.do(HAIL.replace(dice="6"), ALICE)
    return table


@pytest.mark.parametrize(("damage", "need"), [(6, 6), (11, 6), (12, 5), (18, 4)])
def test_a_ship_surrenders_on_seven_less_its_filled_rows_and_a_failed_hail_is_spent(damage, need):
    table = battered(damage)
    table.do(HAIL.replace(dice=str(need - 1)), ALICE)
    assert (table.ship("Gorkon").state, table.officer("Hood/captain").actions) == (State.ACTIVE, 3)
    table.do(HAIL.replace(dice=str(need)), ALICE)
    assert (table.ship("Gorkon").state, table.ship("Hood").pool) == (State.SURRENDERED, 3)


def test_a_ship_with_no_row_filled_cannot_be_hailed():
    assert "no hull row filled" in battered(5).refused(HAIL, ALICE)


def test_a_friend_cannot_be_hailed():
    assert "your own side" in battered(6).refused(HAIL.replace(ship="Gorkon"), BOB)


def test_the_hail_limit_allows_one_hail_for_each_filled_row():
    table = battered(6, hail_limit="row")
    table.do(HAIL, ALICE)
    assert "Fill another first" in table.refused(HAIL, ALICE)
    table.set("Gorkon", damage=12)
    table.do(HAIL, ALICE)
    assert table.officer("Hood/captain").actions == 2


def test_a_surrendered_ship_is_neither_fired_on_nor_hailed(struck):
    for command in (HAIL, ReportDamage(ship="Gorkon", points=1)):
        assert "out of the fight: surrendered" in struck.refused(command, ALICE)


@pytest.mark.parametrize(("winner", "side"), [("Federation",) * 2, (None, "Federation"), ("Klingon",) * 2])
def test_a_surrendered_ship_is_a_prize_unless_its_own_side_won(struck, winner, side):
    struck.do(EndBattle(winner=winner))
    assert (struck.ship("Gorkon").side, struck.ship("Gorkon").state) == (struck.side(side).id, State.ACTIVE)
    assert len(struck.crew("Gorkon")) == (5 if side == "Klingon" else 0)


def test_a_prizes_officers_are_prisoners_for_two_weeks_or_until_the_umpire_frees_them(struck):
    captain, klingon = struck.officer("Gorkon/captain"), struck.side("Klingon").id
    struck.do(EndBattle(winner="Federation"))
    struck.do(Advance())
    assert reserve(struck.campaign, klingon) == []
    struck.do(Free(officer=captain.name))
    assert len(reserve(struck.campaign, klingon)) == 1
    struck.do(Advance())
    assert len(reserve(struck.campaign, klingon)) == 5


def test_a_player_may_not_type_in_dice_unless_the_option_allows():
    table = duel()
    table.set("Gorkon", damage=5)
    assert "Only umpires may type in dice" in table.refused(HAIL.replace(dice="6"), ALICE)


@pytest.mark.parametrize("private", [False, True])
def test_a_private_message_is_read_by_the_two_sides_alone(private):
    table = duel()
    entry = table.do(SendMessage(ship="Hood", target="Gorkon", text="Stand down", private=private), ALICE)
    for member, reads in ((ALICE, True), (BOB, True), (CAROL, not private)):
        seen = entry.as_seen_by(member.id, engine.view(table.campaign, member.id).side)
        assert ("Stand down" in seen.model_dump_json()) == reads
        assert events(seen, Speech)[0].speaker.id == table.officer("Hood/captain").id
