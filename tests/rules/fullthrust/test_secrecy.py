from datetime import timedelta

import pytest

from rules import engine
from rules.battle.events import OrdersDisclosed
from rules.battle.officers.commands import Act, DemandSurrender
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove, Ready
from rules.campaign.files.export import export
from rules.campaign.umpire.undo import Undo
from rules.core.draft import NeedsConfirmation
from rules.core.refusal import Refusal
from rules.fullthrust.commands.cards import PlayCard
from tests.rules.fullthrust.arena import arena, gorkon, hood
from tests.rules.test_random_play import Monkey
from tests.table import ALICE, BOB, CAROL, UMPIRE, events, text

pytestmark = pytest.mark.usefixtures("dice")


def exported(table, player):
    return export(table.campaign, table.journal, table.now, engine.view(table.campaign, player.id)).dumps()


def test_after_the_turn_every_revision_is_on_record_with_its_author_and_time_but_not_its_cards():
    table = arena(hood(), gorkon(), carol="Federation")
    table.befall("Hood", "Marksman")
    start = table.now
    table.order("P1; play Marksman")
    table.wait(hours=1)
    table.order("Hood: S1", CAROL)
    assert "P1" not in exported(table, BOB)
    (disclosed,) = events(table.play(), OrdersDisclosed)
    assert [(each.author, each.at - start, each.line) for each in disclosed.revisions[:2]] == [
        ("alice", timedelta(0), "Hood: P1"),
        ("carol", timedelta(hours=1), "Hood: S1"),
    ]
    assert (disclosed.audience, "Marksman" in exported(table, BOB)) == (None, False)


def test_undo_shows_nothing_of_sealed_orders_whichever_command_gave_them():
    table = arena()
    table.befall("Hood", "Marksman")
    first, *_ = [
        table.do(command, ALICE)
        for command in (
            SetStanding(ship="Hood", reaction="evade", policy="auto"),
            GiveOrders(text="P1"),
            OrderMove(ship="Hood", order="S1"),
            OrderFire(ship="Hood", target="Gorkon"),
            Act(ship="Hood", action="halve-attack"),
            DemandSurrender(ship="Hood", target="Gorkon"),
            PlayCard(ship="Hood", card="Marksman"),
        )
    ]
    with pytest.raises(NeedsConfirmation) as question:
        table.do(Undo(entry=first.number))
    assert [line.partition(": ")[2] for line in question.value.details] == ["a sealed order"] * 7
    assert "Gorkon" not in text(table.undo(first))
    assert table.line("Hood") == "Hood: hold"


def test_an_umpires_sheet_for_both_sides_shows_neither_the_others_lines():
    table = arena()
    entry = table.do(GiveOrders(text="Hood: P1+3 | Gorkon: S2+2"), UMPIRE)
    assert "acted for Federation and Klingon" in text(entry)
    assert ("S2+2" in exported(table, ALICE), "P1+3" in exported(table, BOB)) == (False, False)
    assert ("P1+3" in exported(table, ALICE), "S2+2" in exported(table, BOB)) == (True, True)


def test_an_umpire_who_steers_a_ship_learns_nothing_of_its_line_or_its_cards():
    table = arena()
    table.befall("Hood", "Marksman")
    table.order("evade Gorkon")
    assert "evade" not in text(table.do(OrderMove(ship="Hood", order="P1"), UMPIRE))
    assert "sealed" in table.fault("Hood: play Marksman", UMPIRE)


def test_no_command_tells_a_player_anything_of_what_the_enemy_keeps_sealed():
    twins = [arena(hood(captain=90), hood(name="Ajax", x=2), gorkon(tactical=20)) for _ in range(2)]
    secrets = [("Helmsman", "S6; play Helmsman; evade Hood", "auto"), ("Marksman", "hold fire; TAS; NA", "ask")]
    for table, (card, line, policy) in zip(twins, secrets, strict=True):
        table.befall("Gorkon", card)
        table.order(line, BOB)
        table.do(SetStanding(ship="Gorkon", reaction="all", policy=policy), BOB)

    def reply(table, command):
        try:
            return table.do(command, ALICE).as_seen_by(ALICE.id, table.side("Federation").id)
        except Refusal as refusal:
            return str(refusal)

    monkey, carried_out = Monkey(0, refereed=True), set()
    monkey.table = twins[0]
    kinds = [*monkey.kinds * 4, *["give-orders", "steer", "aim", "act", "demand-surrender"] * 12]
    # Random commands are mostly refused, and which are not changes whenever a kind is added.
    sound = [
        GiveOrders(text="Hood: P1; fire at Gorkon"),
        OrderMove(ship="Hood", order="S1"),
        OrderFire(ship="Hood", target="Gorkon"),
        Ready(),
        SetStanding(ship="Hood", reaction="evade", policy="auto"),
    ]
    for command in [*sound, *map(monkey.command, kinds)]:
        kind, tables = command.kind, [table.fork() for table in twins]
        first, second = (reply(table, command) for table in tables)
        assert first == second
        if not isinstance(first, str) and kind not in carried_out:
            carried_out.add(kind)
            assert exported(tables[0], ALICE) == exported(tables[1], ALICE)
    assert carried_out >= {"give-orders", "steer", "aim", "ready", "set-standing"}
