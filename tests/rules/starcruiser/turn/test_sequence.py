import pytest

from rules.campaign.battles.end import Withdraw
from rules.starcruiser.kafers import KafersRolled, RollKafers
from rules.starcruiser.records import HexPosition, KnownContacts, StarCruiserBattle
from rules.starcruiser.turn.chit_command import DrawChit
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.table import ALICE, BOB, events, text


def rolls(entry):
    return [(roll.ship.name, roll.need) for event in events(entry, KafersRolled) for roll in event.rolls]


def test_a_turn_is_one_post_from_the_intruder_and_then_one_from_the_native():
    table, calls = arena(hood(speed=1), gorkon(speed=1)), []
    for _ in range(3):
        calls.append((table.call.turn, table.waited_for, table.motion()[1], table.motion("Gorkon")[1]))
        table.play("hold")
    assert calls == [(1, [ALICE.id], 0, 100), (1, [BOB.id], 1, 100), (2, [ALICE.id], 1, 99)]


def test_orders_written_ahead_wait_for_the_ships_move_and_are_used_once():
    table = arena(hood(), gorkon())
    table.order("F1 S1", BOB, ready=True)
    table.play()
    assert (table.motion("Gorkon"), table.waited_for) == ((0, 100, 6, 0), [BOB.id])
    table.play()
    assert (table.motion("Gorkon"), table.line("Gorkon")) == ((0, 99, 8, 2), "Gorkon: hold")


def test_each_kafer_rolls_at_the_end_of_the_turn_on_its_own_stimulus_and_only_its_side_is_told():
    kafers = [gorkon("Alpha", y, name=name) for name, y in (("Gorkon", 4), ("Chang", 10), ("Kang", 16), ("Kor", 23))]
    table = arena(hood(), *kafers, gorkon("Alpha", -6, name="Koloth"))
    assert rolls(table.play()) == []
    entry = table.play(Kafer=[5, 4, 3, 2])
    assert rolls(entry) == [("Gorkon", 5), ("Chang", 3), ("Kang", 3), ("Koloth", 2)]
    assert [table.sc_ship(ship.name).cq for ship in kafers] == [-2, -3, -2, -3]
    assert events(entry, KafersRolled)[0].audience.sides == (table.side("Klingon").id,)
    assert "roll by themselves" in table.refused(RollKafers(ship="Gorkon", stimulus="detected"), BOB)


def test_five_under_fire_then_four_in_contact_then_two_in_quiet():
    table, found = arena(hood(), gorkon("Alpha", 4), gorkon(y=3, name="Chang")), []
    for order, die in (("fire at Gorkon", 5), ("fire at Chang", 4), (None, 2)):
        table.play(order)
        entry = table.play(Kafer=[die])
        found.append((*rolls(entry), table.sc_ship().cq))
        if order == "fire at Chang":
            table.set("Hood", hex="0, -90")
    assert found == [(("Gorkon", 5), -2), (("Gorkon", 3), -2), (("Gorkon", 2), -1)]


@pytest.mark.parametrize(("scout", "cq", "rolled"), [(13, -3, [("Gorkon", 2)]), (14, -3, []), (13, 3, [])])
def test_a_fighters_sighting_sets_its_network_rolling_unless_already_at_plus_three(scout, cq, rolled):
    table = arena(hood(), gorkon("Alpha", 24, cq=cq), gorkon("Wasp", scout, name="Wasp"))
    table.play()
    assert rolls(table.play()) == rolled


def test_a_ship_destroyed_this_turn_still_alarms_its_network():
    table = arena(hood(), gorkon("Alpha", 9), gorkon(y=4, damage=19, name="Chang"))
    table.play(L1=[10])
    assert not table.ship("Chang").active
    assert rolls(table.play()) == [("Gorkon", 3)]


def chits(apart=5):
    """The first chit is Blue's, and so is the second."""
    blue = hood(squadron="Blue", rating=2), hood("Wombat", -apart, course=6, name="Tern", squadron="Blue")
    return arena(*blue, gorkon(y=4, squadron="Red"), turn_mode="chits")


def test_a_second_activation_renews_the_move_and_the_guns():
    table = chits()
    assert volleys(table.play("Hood: F1")) == [("Hood", "Gorkon", 3, "L1")]
    assert volleys(table.play("Hood: F1")) == [("Hood", "Gorkon", 2, "L1")]
    assert (table.call.turn, table.called) == (1, ["Gorkon"])
    table.play()
    assert table.call.turn == 2


def test_a_new_turn_is_announced_before_its_first_chit():
    table = chits()
    *early, last = (text(table.play()) for _ in range(3))
    assert "begins" not in "".join(early)
    assert last.index("turn 2 begins") < last.index("The chit of Blue is drawn")


@pytest.mark.parametrize(("apart", "cut_off", "ends"), [(9, False, -12), (10, True, -11)])
def test_a_ship_that_is_cut_off_moves_only_in_its_squadrons_first_activation(apart, cut_off, ends):
    table = chits(apart)
    assert ("Tern is out of contact" in text(table.play("Tern: F1"))) == cut_off
    table.play("Tern: F2")
    assert table.motion("Tern")[1] == ends


def test_kafers_roll_once_a_turn_however_many_activations_it_has():
    table = arena(hood(squadron="Blue", rating=2), gorkon("Alpha", 4), turn_mode="chits")
    assert [rolls(table.play()) for _ in range(3)] == [[], [], [("Gorkon", 5)]]


def fleets():
    """Four squadrons a side, each named for its one ship. Hood has the first chit, and Fir is out of contact."""
    ours = [hood("Wombat", -y, name=name, squadron=name) for name, y in (("Ash", 10), ("Box", 15), ("Fir", 40))]
    theirs = [gorkon(y=y, name=name, squadron=name) for name, y in (("Kang", 4), ("Kor", 9), ("Koloth", 12))]
    flagships = hood(squadron="Hood", fleet_rating=2), gorkon(y=3, squadron="Gorkon", fleet_rating=1, damage=19)
    return arena(flagships[0], *ours, flagships[1], *theirs, turn_mode="chits")


def test_fleet_commanders_pick_up_to_their_ratings_and_the_side_that_did_not_just_act_goes_first():
    table = fleets()
    table.do(DrawChit(squadron="Box"), ALICE)
    table.do(DrawChit(squadron="Kor"), BOB)
    table.play()
    assert table.called == ["Kor"]
    assert "as many picks" in table.refused(DrawChit(squadron="Kang"), BOB)
    table.play()
    assert table.called == ["Box"]
    table.do(DrawChit(squadron="Hood"), ALICE)
    table.play()
    assert table.called == ["Hood"]
    assert "as many picks" in table.refused(DrawChit(squadron="Ash"), ALICE)
    assert "leaving 6 in the cup" in text(table.play())


def test_a_squadron_out_of_contact_with_the_flagship_cannot_be_picked():
    table = fleets()
    table.do(DrawChit(squadron="Fir"), ALICE)
    assert "not In Contact with Fir" in text(table.play())
    assert table.called == ["Ash"]


def test_a_fleet_commander_lost_this_turn_makes_no_pick():
    table = fleets()
    table.do(DrawChit(squadron="Kor"), BOB)
    table.play(L1=[10])
    assert (table.ship("Gorkon").active, table.called) == (False, ["Ash"])


def test_a_squadron_that_the_umpire_revives_still_has_its_activation():
    red = gorkon(y=4, squadron="Red", damage=19), gorkon(name="Chang", squadron="Green")
    table = arena(hood(squadron="Blue"), *red, turn_mode="chits")
    table.play(L1=[10])
    assert table.called == ["Chang"]
    table.set("Gorkon", damage=0, state="active")
    table.play()
    assert (table.call.turn, table.called) == (1, ["Gorkon"])


@pytest.mark.parametrize("mode", ["phases", "chits"])
def test_a_side_that_withdraws_takes_the_turns_fire_and_then_the_table_is_cleared(mode):
    table = arena(hood(), gorkon(y=4), turn_mode=mode)
    table.confirm(Withdraw(), BOB)
    table.order("fire at Gorkon", ready=True)
    assert [volley for entry in table.wait(seconds=0) for volley in volleys(entry)] == [("Hood", "Gorkon", 4, "L1")]
    assert (table.battle.open, table.battle.winner) == (False, table.side("Federation").id)
    assert not [
        record for kind in (HexPosition, KnownContacts, StarCruiserBattle) for record in table.campaign.all(kind)
    ]


def test_undoing_a_move_puts_back_the_ship_its_missiles_and_the_damage():
    table = arena(hood(), gorkon(y=5))
    before = table.position(), table.sc_ship(), table.contacts("Klingon")
    entry = table.play("F2; light all; launch Eye to 0, 3", L1=[10])
    assert (table.sc_ship().damage, len(table.flights())) == (2, 1)
    table.undo(entry)
    assert (table.position(), table.sc_ship(), table.contacts("Klingon")) == before
    assert table.called == ["Hood"]


def test_a_move_with_no_fire_says_so():
    assert "No shot is fired" in text(arena(hood(), gorkon()).play())
    assert "No shot is fired" not in text(arena(hood(), gorkon(y=1)).play())
