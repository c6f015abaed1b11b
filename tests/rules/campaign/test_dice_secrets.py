import json

from rules import engine
from rules.campaign.battles.end import EndBattle
from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.restore import Restore
from rules.campaign.files.verify_dice import verify
from rules.campaign.lifecycle import ExportAll, ImportCampaign, end_campaign
from rules.campaign.umpire.clock import Resume
from rules.core.dice.roller import CAMPAIGN, NO_SIDE, Secret
from rules.core.draft import Draft
from rules.core.state import Campaign
from rules.fullthrust.commands.cards import DrawEvent
from tests.table import ALICE, BOB, UMPIRE, Table, text


def dumped(table, member=None):
    viewer = engine.view(table.campaign, member.id) if member else None
    return export(table.campaign, table.journal, table.now, viewer).dumps()


def secret_of(table, battle):
    (secret,) = (each for each in table.campaign.all(Secret) if each.battle == battle and not each.revealed)
    return secret.secret


def in_battle():
    table = Table(scenario="neutral-zone")
    table.fight()
    return table, secret_of(table, table.ship("Kethra").battle)


def test_retired_secret_moves_with_the_campaign_and_is_revealed_when_its_battle_ends():
    table, secret = in_battle()
    table.do(ExportAll())
    table.campaign, journal = restore(read_export(json.loads(dumped(table))))
    table.journal, table.seed = list(journal), 1
    table.do(ImportCampaign())
    table.do(Resume())
    assert secret not in dumped(table, ALICE)
    assert secret in text(table.do(EndBattle()))
    assert verify(read_export(json.loads(dumped(table, ALICE)))).fault is None


def test_restoring_a_backup_replaces_every_secret_and_reveals_only_the_weeks():
    table, battle = in_battle()
    week, lasting = secret_of(table, None), secret_of(table, CAMPAIGN)
    table.do(Restore(as_of=table.now))
    assert [secret in dumped(table, ALICE) for secret in (week, battle, lasting)] == [True, False, False]
    live = {each.secret for each in table.campaign.all(Secret) if not each.revealed and not each.retired}
    assert len(live - {week, battle, lasting}) == 3


def test_older_campaign_commits_to_its_own_secret_at_the_first_card():
    table = Table(scenario="neutral-zone")
    table.campaign = Campaign.of(r for r in table.campaign.records() if not (isinstance(r, Secret) and r.id < 0))
    assert "commitment for the campaign" in text(table.do(DrawEvent(ship="Kethra")))
    assert "commitment" not in text(table.do(DrawEvent(ship="Resolute")))


def test_older_weeks_secret_that_drew_a_card_is_held_until_the_campaign_ends():
    table = Table(scenario="neutral-zone")
    secret = secret_of(table, None)
    drew = (
        r.replace(counts=(("side-3", 1),)) if getattr(r, "secret", "") == secret else r
        for r in table.campaign.records()
    )
    table.campaign = Campaign.of(drew)
    table.wait(weeks=2)
    assert secret not in dumped(table, ALICE)
    draft = Draft(table.campaign, UMPIRE, table.now, table.entropy)
    end_campaign(draft)
    assert secret in [getattr(event, "secret", "") for event in draft.events]


def test_typed_die_of_a_hidden_sheet_is_only_in_its_own_sides_export():
    table, _ = in_battle()
    draft = Draft(table.campaign, UMPIRE, table.now, table.entropy)
    draft.dice.thrown = (4,)
    with draft.sealed_for(table.side("Klingon").id):
        draft.dice.die("threshold: Kethra A1")
    table.journal[-1] = table.journal[-1].replace(rolls=tuple(draft.dice.rolls), battle=table.ship("Kethra").battle)
    assert ["threshold: Kethra" in dumped(table, member) for member in (ALICE, BOB)] == [False, True]
    table.do(EndBattle())
    assert "threshold: Kethra" in dumped(table, ALICE)


def test_hidden_roll_outside_a_battle_is_not_made_under_the_weeks_secret():
    table = Table()
    draft = Draft(table.campaign, UMPIRE, table.now, table.entropy)
    draft.dice.draw(6, "hidden", hidden_for=NO_SIDE)
    draft.dice.draw(6, "open")
    assert [draft.get(Secret, roll.secret).label for roll in draft.dice.rolls] == ["the campaign", "Week 1"]
