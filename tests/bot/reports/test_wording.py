"""News that would say one thing twice."""

from bot.console.screens.week_text import map_week_text
from bot.reports.officer_news import add_cure
from bot.reports.turn_news import TurnNews
from rules import engine
from rules.core.events import Ref
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE


def test_a_doctor_who_is_their_own_patient_is_named_once():
    news, ship = TurnNews(), Ref(what="ship", id=1, name="Hood")
    doctor, other = (Ref(what="officer", id=id, name=name) for id, name in ((2, "Ash"), (3, "Birch")))
    add_cure(news, doctor, ship, doctor)
    add_cure(news, doctor, ship, other)
    assert [(item.text.count("Ash"), item.text.count("Birch")) for item in news.items] == [(1, 0), (1, 1)]


def test_claims_to_empty_systems_share_a_line():
    table = sector()
    table.add("Ajax", at="Alpha")
    table.move("Hood", "Alpha")
    table.move("Ajax", "Mid")
    table.turn()
    assert "✉️ Alpha and Mid are ours." in map_week_text(engine.view(table.campaign, ALICE.id), table.holdings())
