"""What is chosen for a turn's story."""

from bot.reports.story import story_of
from bot.reports.turn_news import news_of
from rules.battle.events import ShipFell
from rules.core.events import Ref
from rules.core.ships import State
from rules.fullthrust.events import DamageTaken, LostSystem, SystemsLost
from rules.fullthrust.referee_events import RepairRoll, RepairsTried

HOOD, KRA, WASP = (Ref(what="ship", id=id, name=name) for id, name in enumerate(("Hood", "Kra", "*Wasp*"), 1))


def hit(ship, by, points, left):
    armour = {"on_armour": 0, "armour_left": 0, "armour": 0}
    hull = {"on_hull": points, "hull_left": left, "hull": 16, "rows": ()}
    return DamageTaken(ship=ship, by=by, cause=None, points=points, parties_lost=0, **armour, **hull)


def test_ship_that_falls_is_the_headline_and_hits_on_one_ship_are_one_line():
    events = [hit(HOOD, KRA, 2, 14), hit(HOOD, WASP, 5, 9), ShipFell(ship=KRA, state=State.DESTROYED, by=HOOD)]
    story = story_of(news_of(events))
    assert story.headline.startswith("**Kra is destroyed.** Hood ")
    (line,) = story.changes
    assert line.startswith("Hood ")
    assert line.endswith(r" \*Wasp\* and Kra (hull 9/16).")


def test_readers_own_ship_comes_first():
    news = news_of([hit(HOOD, KRA, 1, 15), hit(KRA, HOOD, 8, 8)])
    assert story_of(news).headline.startswith("**Kra ")
    assert story_of(news, is_own=HOOD.__eq__).headline.startswith("**Hood ")


def test_system_lost_and_repaired_in_one_turn_is_no_news():
    systems = (LostSystem(label="A1 (A battery)", tag="A1"), LostSystem(label="Firecon2", tag="Firecon2"))
    repair = RepairsTried(ship=HOOD, engineer=None, jobs=(RepairRoll(system="Firecon2", dice=(6,), need=6, done=True),))
    story = story_of(news_of([SystemsLost(ship=HOOD, systems=systems), repair]))
    assert (story.headline, story.changes) == ("**Hood loses an A battery.**", ())


def test_ships_that_there_is_no_room_for_are_counted():
    ships = [Ref(what="ship", id=id, name=f"S{id}") for id in range(60)]
    story = story_of(news_of(ShipFell(ship=ship, state=State.DESTROYED) for ship in ships))
    told = len(story.changes)  # the headline, and all but the last line
    assert story.changes[-1] == f"Also out of the fight: S{told}, S{told + 1}, S{told + 2} and {57 - told} more."
