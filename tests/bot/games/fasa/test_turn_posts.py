"""A refereed FASA turn's public post."""

from bot.pictures.dispatch import draw
from bot.reports.details import details
from bot.reports.public_messages import public_messages
from bot.reports.story import story_of
from bot.reports.turn_news import news_of
from rules.battle.maps.hex_map_view import HexMapView
from rules.core.events import Ref
from rules.fasa.events import Cause, FasaMapShown, FireDeclared, Harm, Struck, Tally
from rules.fasa.ship import Condition
from tests.rules.fasa.refereed.battle import IDLE, duel
from tests.table import events

HOOD, GORKON = Ref(what="ship", id=1, name="Hood"), Ref(what="ship", id=2, name="Gorkon")


def headline(superstructure, *hits):
    left = Condition(superstructure=superstructure, full_superstructure=20, power=1, full_power=1, casualties=0)
    told = [
        FireDeclared(ship=HOOD, target=GORKON, range=3, arc="f", side=2),
        *(Struck(ship=GORKON, cause=Cause(weapon="B1"), side=2, points=9, shield=s, harm=harm) for s, harm in hits),
        Tally(ship=GORKON, hits=len(hits), shots=3, condition=left),
    ]
    return story_of(news_of(told)).headline


def test_a_ships_news_is_what_got_through():
    assert headline(20, (9, ())) == "**Gorkon is hit, but nothing gets through.**"
    hull, engine = Harm(what="superstructure", points=3), Harm(what="engine", points=9, items=("warp",))
    assert headline(17, (6, (hull,)), (0, (engine,))).endswith(" Hood (superstructure 17/20) and loses 9 power.**")
    assert headline(20, (0, (Harm(what="generator", points=1),))).endswith(" Hood and loses shield 2.**")


def test_the_post_is_short_with_its_map_and_the_dice_are_in_details():
    table = duel().place("Gorkon", 0, 2, 6)
    entry = table.turn("F1; fire at Gorkon in phase 3", "hold; fire at Hood first chance")
    (post,) = public_messages(entry, table.campaign)
    assert "🎲" not in post.body
    assert len(post.body.split()) <= 80
    assert isinstance(post.pictures[0], HexMapView)
    assert {(shot.ends, shot.own) for shot in post.pictures[0].shots} >= {(((0, 1), (0, 2)), True)}
    assert draw(post.pictures[0])[1].startswith(b"\x89PNG")
    assert any("🎲" in each.text for each in details(entry, table.view()))
    (shown,) = events(table.turn(IDLE, IDLE), FasaMapShown)
    assert (shown.chart.shots, shown.chart.title[-12:]) == ((), "after turn 2")


def test_a_quiet_turn_gives_the_range():
    table = duel("Skiff", "Skiff")
    (post,) = public_messages(table.turn("F1; hold fire"), table.campaign)
    assert "**No shot is fired.** The nearest enemies are 5 hexes apart." in post.body
