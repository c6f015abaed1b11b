"""What a player sees when orders are refused, or would lose a ship."""

from tests.bot.helpers import private, public, refusal


async def test_refused_change_takes_back_ready_and_is_in_the_form_even_after_a_restart(say, refereed):
    await say("alice: /battle orders text:+2")
    reply = refusal(await say('alice: /battle orders text:"Hood: P1 S1 P1"'))
    assert ("Try `Hood: P1 S1`" in reply, "Not Ready any more" in reply) == (True, True)
    assert public(await say("bob: /battle ready", "restart")) == ""
    (form,) = await say('alice: click "Orders"')
    assert form.text == "Turn 1: Duel\nHood: P1 S1 P1"
    assert "Duel, turn 1" in public(await say('alice: submit "Hood: P1"'))


async def test_errors_come_first_in_a_receipt(say, refereed):
    reply = private(await say(r'alice: /battle orders text:"Hood: +1\nHod: P1"'))
    assert (reply.startswith("⚠ Line 2"), "`Hood: +1`" in reply) == (True, True)


async def test_labels_on_the_map_name_ships_in_commands(say, refereed):
    assert "Hood firing on Kra'Vak" in private(await say("alice: /battle odds ship:F1 target:K1"))
    assert "fire at Kra'Vak" in private(await say("alice: /battle fire ship:f1 target:k1"))


async def test_ready_asks_again_before_a_ship_runs_into_a_planet(say, refereed):
    await say(
        "umpire: /umpire battle place ship:Hood x:-10 y:0 course:3 velocity:12",
        "umpire: /umpire battle body name:Harrow x:0 y:0 diameter:8",
        "bob: /battle ready",
    )
    for press in ('alice: click "Ready"', "alice: /battle ready", "alice: /battle orders text:hold"):
        sent = await say(press)
        assert ("Hood: it runs into Harrow, and cannot survive" in private(sent), public(sent)) == (True, "")
    assert "Duel, turn 1" in public(await say('alice: click "Ready anyway"'))
