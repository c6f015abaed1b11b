"""The numbers of the entries in a player's export tell nothing of the enemy's sealed orders."""

from rules import engine
from rules.battle.standing_orders import SetStanding
from rules.campaign.chat import RollDice
from rules.campaign.files.export import export
from rules.campaign.files.verify_dice import verify
from rules.campaign.umpire.undo import AskToUndo
from tests.table import ALICE, BOB, duel


def played(sealed_orders):
    table = duel()
    for _ in range(sealed_orders):
        table.do(SetStanding(ship="Gorkon", reaction="dodge", policy="never"), BOB)
    table.do(RollDice(dice="2d6"), BOB)
    table.do(AskToUndo(entry=table.hit("Hood", 1).number), ALICE)
    return table


def export_for(table, player):
    return export(table.campaign, table.journal, table.now, engine.view(table.campaign, player.id))


def test_players_export_is_the_same_however_many_sealed_orders_the_enemy_gave():
    assert export_for(played(0), ALICE).dumps() == export_for(played(3), ALICE).dumps()


def test_rolls_name_their_entry_by_its_number_in_the_same_export():
    exported = export_for(played(3), ALICE)
    assert [entry.number for entry in exported.journal] == list(range(1, len(exported.journal) + 1))
    (rolled,) = (entry.number for entry in exported.journal if entry.summary == "roll dice")
    assert [roll.entry for roll in exported.rolls if roll.stream == "roll"] == [rolled, rolled]
    assert verify(exported).fault is None


def test_umpires_export_keeps_the_journals_numbers():
    table = played(3)
    exported = export(table.campaign, table.journal, table.now, None)
    assert [entry.number for entry in exported.journal] == [entry.number for entry in table.journal]
