"""Allies in a refereed battle: the Federation and the Klingons against the Romulans."""

import pytest

from bot.messages.news.text import sentence
from rules import engine
from rules.battle.events import BattleClosed, BattleOpened
from rules.battle.objectives.score import score_of
from rules.campaign.battles.order_commands import GiveOrders
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.diplomacy.commands import EndTreaty
from rules.campaign.gazette import battle_news
from rules.campaign.players import Join, LeaveSide
from rules.campaign.umpire.clock import Advance
from rules.core.refusal import Refusal
from rules.starcruiser.events import LasersFired
from rules.starcruiser.map_view import map_for
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.table import ALICE, BOB, CAROL, Table, events, text


def allied(design="Heavy cruiser", enemy=None, seed=0, **options):
    table = Table(seed, **options)
    table.do(Join(side="Romulan"), CAROL)
    for name, by, own in (("Hood", ALICE, design), ("Gorkon", BOB, design), ("Talon", CAROL, enemy or design)):
        table.commission(name, own, by)
    sign(table, "alliance")
    table.do(StartBattle(battle_kind="refereed"))
    return table


def answer(table, sheet, by):
    try:
        return text(table.do(GiveOrders(text=sheet), by))
    except Refusal as refusal:
        return str(refusal)


def shots(entries):
    """Who fired on whom, in either game."""
    fire = (e for entry in entries for e in entry.events if "fire" in e.kind and hasattr(e, "target"))
    return {((e.firer if isinstance(e, LasersFired) else e.ship).name, e.target.name) for e in fire}


def test_the_opening_lists_allies_as_one_force():
    (opened,) = events(allied().journal[-1], BattleOpened)
    assert [force.side for force in opened.forces] == ["Federation and Klingon", "Romulan"]


def test_an_order_to_fire_on_an_ally_is_refused():
    assert "is an ally" in answer(allied(), "Hood: fire at Gorkon", ALICE)


def test_fire_at_will_spares_an_ally_at_point_blank_even_after_the_treaty_has_ended():
    table = allied()
    for ship, x, course in (("Hood", 0, 3), ("Gorkon", 4, 9), ("Talon", 200, 9)):
        table.do(Place(ship=ship, x=x, y=0, course=course, velocity=0))
    table.do(EndTreaty(side="Federation"), BOB)
    table.do(Advance())
    for member in (ALICE, BOB, CAROL):
        table.do(GiveOrders(text="hold"), member)
    table.wait(hours=1)
    assert table.battle.turn == 2
    assert not table.battle.bloodied


@pytest.mark.parametrize(
    ("design", "enemy", "options"),
    [
        ("Heavy cruiser", "Destroyer", {}),
        ("Kafer Battlecruiser", "Colonial Frigate", {"turn_mode": "phases"}),
        ("Kafer Battlecruiser", "Colonial Frigate", {"turn_mode": "chits"}),
    ],
)
def test_the_computers_allies_fire_only_on_the_enemy_share_the_score_and_win_together(design, enemy, options):
    table = allied(design, enemy, **options)
    for member in (ALICE, BOB, CAROL):
        table.do(LeaveSide(), member)
    table.wait(days=40)
    fired = shots(table.journal)
    ours = {"Hood", "Gorkon", "Barb"}  # a Barb is a Kafer missile
    targets = {target for firer, target in fired if firer in ours}
    assert "Talon" in targets
    assert not targets & ours
    federation, klingon, _ = score_of(table.campaign, table.battle).values()
    assert federation == klingon
    assert [table.side(side).won for side in ("Federation", "Klingon", "Romulan")] == [1, 1, 0]
    (closing,) = (entry for entry in table.journal if events(entry, BattleClosed))
    assert "**Federation and Klingon** win," in text(closing)
    assert "Federation and Klingon defeated Romulan" in sentence(battle_news(table.campaign, table.battle))


def test_a_star_cruiser_plot_shows_an_ally_as_a_friend():
    table = allied("Colonial Cruiser")
    chart = map_for(engine.view(table.campaign, ALICE.id), table.battle)
    assert {counter.name for counter in chart.counters if counter.own} == {"Hood", "Gorkon"}
