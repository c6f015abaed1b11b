import pytest

from bot.messages.render import render
from rules.battle.answers import Answer
from rules.battle.officers.commands import Act
from rules.battle.officers.events import HailNotMade
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.order_commands import OrderMove
from rules.core.ships import State
from rules.fullthrust.events import CardsDrawn
from rules.fullthrust.officers.events import ActionNotSpent
from rules.officers.officer import Health
from tests.rules.fullthrust.arena import FAR_OFF, arena, attacks, gorkon, hood, thrown
from tests.table import ALICE, BOB, events, text

pytestmark = pytest.mark.usefixtures("dice")
FIRE = "fire at Hood"


def veteran(enemy=None, design="Heavy cruiser", velocity=0, **options):
    """Hood's captain has twelve actions, and nobody else aboard has any."""
    return arena(hood(design, velocity=velocity, captain=120), enemy or gorkon(), **options)


def spent(table):
    return 12 - table.actions("Hood/captain")


def stand(table, reaction, policy, **more):
    table.do(SetStanding(ship="Hood", reaction=reaction, policy=policy, **more), ALICE)


def test_an_evaded_attack_throws_no_dice():
    table = veteran()
    assert thrown(table.play("evade Gorkon", FIRE), "Gorkon") == {}
    assert spent(table) == 2
    assert thrown(table.play(bob=FIRE), "Gorkon")


def test_a_halved_attack_rounds_up_and_loses_its_weakest_dice():
    table = veteran()
    assert thrown(table.play("halve Gorkon", FIRE), "Gorkon") == {"Hood": {"A1": 3, "B3": 2}}
    assert spent(table) == 1


def test_an_a_battery_within_twelve_throws_four_dice_with_one_boost():
    table = veteran()
    assert thrown(table.play("fire A1 B1 at Gorkon; boost-shot")) == {"Gorkon": {"A1": 4, "B1": 2}}
    assert thrown(table.play("fire A1 B1 at Gorkon; boost B1 x2")) == {"Gorkon": {"A1": 3, "B1": 4}}
    assert thrown(table.play("fire A1 at Gorkon")) == {"Gorkon": {"A1": 3}}
    assert spent(table) == 3


def test_shields_boosted_past_three_stop_every_beam_for_one_turn_but_no_torpedo(dice):
    table = veteran(gorkon("Gunboat"))
    dice("Gorkon", 6, 6, 6, 6, 2)
    table.play("TAS x4; hold fire", "fire A1 Torpedo1 at Hood")
    assert (table.ft_ship("Hood").damage, table.ft_ship("Hood").screens, spent(table)) == (2, 1, 3)


def test_tas_and_eas_are_paid_by_the_post_that_they_name():
    table = arena(hood(tactical=20, engineer=20), gorkon())
    table.play("EAS", FIRE)
    assert (table.actions("Hood/tactical"), table.actions("Hood/engineer")) == (2, 1)
    table.play("TAS x2", FIRE)
    assert (table.actions("Hood/tactical"), table.actions("Hood/engineer")) == (0, 1)


def test_preparations_on_the_first_sheet_last_the_battle():
    table = veteran(design="Light cruiser", velocity=1)
    entry = table.play("P4+2; upgrade B1; reinforce-shields; tune-turning; fire B1 at Gorkon", FIRE)
    assert (thrown(entry), attacks(entry, "Gorkon")[0].screens) == ({"Gorkon": {"B1": 3}}, 2)
    assert (table.flight("Hood")[2:], spent(table)) == ((8, 3), 9)
    assert "is done before a battle" in table.fault("tune-engines")
    assert (table.ft_ship("Hood").screens, table.ft_ship("Hood").turn_limit) == (2, 4)


def test_tuned_engines_give_seven_thrust_and_still_turn_with_three():
    table = veteran(FAR_OFF, "Light cruiser", velocity=1)
    table.do(Act(ship="Hood", action="tune-engines"), ALICE)
    assert "3 points at most" in table.fault("P4")
    table.play("P3+4")
    assert table.flight("Hood")[2:] == (9, 5)


def test_emergency_thrust_is_for_speed_and_costs_a_die_of_hull_for_each_point_used(dice):
    table = veteran(FAR_OFF, velocity=1)
    assert "2 points at most" in table.fault("P3; emergency-thrust x2")
    dice("emergency thrust", 1, 3)
    table.play("+6; emergency-thrust x3")
    assert (table.position("Hood").velocity, table.ft_ship("Hood").damage, spent(table)) == (7, 4, 2)


def test_emergency_thrust_may_cost_a_card_instead():
    table = veteran(FAR_OFF, thresholds="cards", emergency_thrust_cost="card")
    (drawn,) = events(table.play("+5; emergency-thrust"), CardsDrawn)
    assert (len(drawn.cards), table.ft_ship("Hood").damage) == (1, 0)


def test_a_cure_on_the_sheet():
    table = veteran()
    table.set("Hood/engineer", health="injured")
    table.play("cure engineer")
    assert (table.officer("Hood/engineer").health, spent(table)) == (Health.FIT, 1)


@pytest.mark.parametrize(("die", "state"), [(5, State.ACTIVE), (6, State.SURRENDERED)])
def test_a_hail_is_rolled_after_the_fire_that_fills_the_row(dice, die, state):
    table = arena(hood(captain=120), gorkon(velocity=3), gorkon(name="Koloth", y=60))
    dice("Hood", 6, 6, 5)
    dice("surrender", die)
    table.play("fire A1 at Gorkon; hail Gorkon", "Gorkon: S1; hold fire")
    assert (table.ship("Gorkon").state, spent(table)) == (state, 1)
    assert table.position("Gorkon").course == (7 if state is State.ACTIVE else 6)


def test_a_ship_that_has_struck_drifts_and_neither_fires_nor_is_fired_on(dice):
    table = arena(hood(captain=120), gorkon(velocity=3), gorkon(name="Koloth", y=60))
    table.set("Gorkon", damage=10)
    dice("surrender", 5)
    table.play("hold fire; hail Gorkon")
    assert "out of the fight: surrendered" in table.fault("fire at Gorkon")
    entry = table.play(bob=None)
    assert (thrown(entry), thrown(entry, "Gorkon"), table.flight("Gorkon")) == ({}, {}, (0, 4, 6, 3))


@pytest.mark.parametrize(
    ("line", "reply", "why"),
    [
        ("evade Gorkon", "hold fire", "No attack came from Gorkon"),
        ("halve Gorkon", "fire C1 at Hood", "threw only one die"),
        ("TAS", "fire Torpedo1 at Hood", "No beam was fired at it"),
        ("boost B1; fire A1 at Gorkon", "hold fire", "B1 had no shot"),
        ("hail Gorkon", "hold fire", "no hull row filled"),
        ("+1; emergency-thrust", "hold fire", "would not have changed its move"),
    ],
)
def test_an_action_that_would_change_nothing_is_not_spent_and_only_its_side_is_told(line, reply, why):
    table = veteran(gorkon("Gunboat"))
    unspent = events(table.play(line, reply), ActionNotSpent | HailNotMade)
    (notice,) = (event for event in unspent if why in render(event).text)
    assert (notice.audience.sides, spent(table)) == ((table.side("Federation").id,), 0)


def test_a_sheet_whose_officer_or_target_is_gone_spends_nothing_and_says_why():
    table = arena(hood(tactical=20), gorkon(), gorkon(name="Koloth", x=2))
    table.order("boost-shot by tactical; evade Koloth")
    table.set("Hood/tactical", health="dead")
    table.set("Koloth", state="destroyed")
    told = text(table.play())
    assert "is not aboard Hood" in told
    assert "No attack came from Koloth" in told
    assert table.actions("Hood/captain") == 2


def test_a_standing_order_whose_officer_is_gone_spends_nothing_and_says_why(dice):
    table = veteran()
    stand(table, "avoid-damage", "auto")
    table.set("Hood/captain", health="dead")
    dice("Gorkon", 6, 6, 6)
    assert "The standing order for avoid-damage spent nothing. Nobody aboard Hood" in text(table.play(bob=FIRE))
    assert table.ft_ship("Hood").damage == 6


@pytest.mark.parametrize(
    ("faces", "reserve", "damage", "price"), [([6, 6, 5], 0, 0, 3), ([6, 6], 0, 4, 0), ([6, 6, 5], 10, 5, 0)]
)
def test_auto_avoids_damage_that_would_fill_a_row_unless_it_must_hold_actions_back(dice, faces, reserve, damage, price):
    table = veteran()
    stand(table, "avoid-damage", "auto", reserve=reserve)
    dice("Gorkon", *faces)
    table.play(bob=FIRE)
    assert (table.ft_ship("Hood").damage, spent(table)) == (damage, price)


def test_with_no_standing_order_an_attack_is_blunted_only_if_it_threatens_a_row():
    table = veteran(gorkon(y=30), standing=None)
    assert (thrown(table.play(bob=FIRE), "Gorkon"), spent(table)) == ({"Hood": {"A1": 1}}, 0)
    table = veteran(standing=None)
    table.set("Hood", damage=1)
    assert (sum(thrown(table.fork().play(bob=FIRE), "Gorkon")["Hood"].values())) == 5
    table.set("Hood", damage=4)
    assert (thrown(table.play(bob=FIRE), "Gorkon"), spent(table)) == ({}, 2)


def test_an_attack_that_is_evaded_by_standing_order_is_not_boosted_and_costs_its_firer_nothing():
    table = veteran(gorkon(captain=120), standing=None)
    table.set("Hood", damage=4)
    entry = table.play("hold fire", f"{FIRE}; boost A1")
    assert (thrown(entry, "Gorkon"), spent(table), table.actions("Gorkon/captain")) == ({}, 2, 12)


def test_an_attack_is_boosted_before_a_standing_order_halves_it():
    table = veteran(gorkon(captain=120), standing=None)
    table.set("Hood", damage=1)
    entry = table.play("hold fire", f"{FIRE}; boost A1; boost A1")
    assert sum(thrown(entry, "Gorkon")["Hood"].values()) == 6  # 9 dice and 2 more, halved and rounded up


def test_auto_saves_a_system_that_matters_and_a_life(dice):
    table = veteran()
    stand(table, "save-system", "auto")
    stand(table, "save-life", "auto")
    table.set("Hood/engineer", health="injured")
    dice("Gorkon", 6, 6, 5)
    dice("threshold: Hood A1", 6)
    dice("threshold: Hood PDAF1", 6)
    dice(f"casualty: {table.officer('Hood/engineer').name}", 6)
    table.play(bob=FIRE)
    assert (table.ft_ship("Hood").lost, table.officer("Hood/engineer").health) == (("PDAF1",), Health.INJURED)
    assert spent(table) == 1 + 3


def asked(dice):
    table = veteran(velocity=2)
    stand(table, "avoid-damage", "ask")
    dice("Gorkon", 6, 6, 5)
    table.play("+1", FIRE)
    return table


@pytest.mark.parametrize(("answer", "damage"), [("take", 0), ("act", 0), ("pass", 5), ("wait", 0)])
def test_a_decision_holds_the_turn_until_it_is_answered_or_eight_hours_pass(dice, answer, damage):
    table = asked(dice)
    table.wait(hours=7, minutes=59)
    assert (table.call, table.flight("Hood")) == (None, (0, 0, 12, 2))
    assert "waits for a decision from alice" in table.fault("S1", BOB)
    commands = {
        "take": Answer(decision=table.decision.id, take=1),
        "pass": Answer(decision=table.decision.id, player=ALICE.id),
        "act": Act(ship="Hood", action="avoid-damage"),
    }
    table.do(commands[answer], ALICE) if answer in commands else table.wait(minutes=1)
    assert (table.ft_ship("Hood").damage, table.flight("Hood"), table.call.turn) == (damage, (0, 3, 12, 3), 2)


def test_a_second_guess_moves_after_seeing_the_others():
    table = veteran(gorkon(velocity=2), velocity=2)
    table.play("+1; NA", "+2")
    assert (table.call.asks, table.waited_for, spent(table)) == ("late-moves", [ALICE.id], 1)
    assert (table.flight("Gorkon"), table.flight("Hood")) == ((0, 6, 6, 4), (0, 0, 12, 2))
    assert "has moved" in table.fault("Gorkon: S1", BOB)
    assert "only the move is left" in table.fault("fire at Gorkon")
    table.play("-1", None)
    assert (table.flight("Hood"), table.call.turn) == ((0, 1, 12, 1), 2)


def test_a_late_move_is_reminded_and_if_missed_is_flown_as_first_written_with_no_absence():
    table = veteran(velocity=2)
    table.play("+1; NA")
    reminder, _ = table.wait(hours=8)
    assert reminder.events[0].mentions == (ALICE.id,)
    assert (table.flight("Hood"), table.battle.absent, table.call.turn) == ((0, 3, 12, 3), (), 2)


def test_late_movers_write_at_once_and_unseen():
    table = arena(hood(velocity=2), gorkon(velocity=2))
    table.play("NA", "NA")
    table.do(OrderMove(ship="Hood", order="+1"), ALICE)
    assert (table.waited_for, table.flight("Hood")[1]) == ([ALICE.id, BOB.id], 0)
    table.play(bob="-1")
    assert (table.flight("Hood")[1], table.flight("Gorkon")[1]) == (3, 9)


@pytest.mark.parametrize("event", ["Thruster Control Failure", "Yellow Streak"])
def test_nobody_pays_or_waits_for_a_late_move_with_no_helm(event):
    table = veteran()
    table.suffer("Hood", event)
    table.play("NA")
    assert (table.call.turn, spent(table)) == (3, 0)


def test_nobody_waits_for_a_late_move_once_the_last_enemy_is_gone(dice):
    table = veteran(gorkon("Scout"))
    dice("Hood", 6)
    table.play("NA")
    assert table.battle.winner == table.side("Federation").id
