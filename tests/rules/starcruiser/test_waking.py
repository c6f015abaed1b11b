"""The Kafers' rolls are sealed while a battle lasts, and told to everyone when it ends."""

from bot.messages.render import render
from bot.reports.closing_post import in_short
from bot.reports.details import details
from bot.reports.public_messages import public_messages
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.campaign.lifecycle import Create
from rules.core.events import Ref
from rules.core.state import View
from rules.starcruiser.kafer_disclosure import Waking, WakingDisclosed
from rules.starcruiser.kafers import KafersRolled
from rules.starcruiser.ship import StarCruiserShip, WakingRoll
from tests.duels import QuickTable


def test_every_roll_is_told_at_the_end_and_none_before():
    table = QuickTable(1)
    table.do(Create(name="Picket", scenario="kafer-picket"))
    table.do(StartBattle(scenario="kafer-picket"))
    while table.battle.turn < 5:
        table.meet_next_deadline()
    sealed = [roll for event in table.events(KafersRolled) for roll in event.rolls]
    assert sealed
    assert not table.events(WakingDisclosed)
    for side in (None, table.campaign.side_named("Colonial").id):
        assert not any(ship.rolls for ship in View(table.campaign, 0, side).all(StarCruiserShip))

    entry = table.do(EndBattle())
    (told,) = table.events(WakingDisclosed)
    assert sorted(
        (crew.ship.name, roll.die, roll.need, roll.cq) for crew in told.crews for roll in crew.rolls
    ) == sorted((roll.ship.name, roll.die, roll.need, roll.now.cq) for roll in sealed)
    posted = str(public_messages(entry, table.campaign))
    assert "The Kafers stirred on turn" in posted
    assert "needing" not in posted
    in_full = "\n".join(post.text for post in details(entry, View(table.campaign, 0, None)))
    assert in_full.count(" on a d6, needing ") == len(sealed)
    assert not any(ship.rolls for ship in table.campaign.all(StarCruiserShip))


def crew(name, dice, cq, lost_on=None):
    rolls, now = [], -3
    for turn, die in enumerate(dice, 2):
        now += die <= 5
        rolls.append(WakingRoll(turn=turn, stimulus="fired-on", die=die, sides=10, need=5, cq=now))
    return Waking(ship=Ref(what="ship", id=1, name=name), rolls=tuple(rolls), cq=cq, lost_on=lost_on)


def test_the_story_gives_each_crews_fate():
    crews = (crew("Gnat", [9], -3, lost_on=3), crew("Ember", [7, 1], -2), crew("Hunger", [6, *[5] * 6], 3))
    event = WakingDisclosed(crews=crews)
    assert in_short(event) == (
        "🎲 The Kafers stirred on turn 3. Hunger was wide awake by turn 8, Ember reached CQ -2 and Gnat died asleep."
    )
    assert "Turn 2, fired on: 9 on a d10, needing 1-5; stayed at -3" in render(event).text
    assert in_short(WakingDisclosed(crews=crews[:1])) == "🎲 The Kafers never woke."
