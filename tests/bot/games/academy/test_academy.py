import pytest

from bot.games.fullthrust.academy.lessons import SEND, progress_at
from bot.games.fullthrust.academy.screens import screen_of
from bot.store import campaigns
from rules.core.refusal import Refusal
from tests.bot.games.academy.paths import check_every_path_from

HARD_AWAY = ("⟲ Port", "⟲ Port", "Slower", "Slower")
AS_TAUGHT = ("Starboard ⟳", "Faster")


def tapped(*labels):
    progress = progress_at("")
    for label in labels:
        progress = progress_at(next(path for path, choice in progress.taps.items() if choice.label == label))
    return progress


@pytest.mark.parametrize("helm", [AS_TAUGHT, HARD_AWAY])
def test_every_path_from_this_move_meets_all_five_lessons_in_four_turns(helm):
    check_every_path_from(tapped(*helm).path)


def test_steering_as_taught_brings_the_guns_that_the_lesson_promises():
    assert "with 1 of 4 guns bearing" in screen_of(tapped()).text()
    assert "with 4 of 4 guns bearing" in screen_of(tapped(*AS_TAUGHT)).text()
    assert all("4 guns" in choice.detail for choice in tapped(*AS_TAUGHT, "Send").choices)
    assert all("1 gun" in choice.detail for choice in tapped(*HARD_AWAY, "Send").choices)


def test_changing_ones_mind_does_not_lengthen_the_path():
    assert tapped("Faster", *["Faster", "Slower"] * 60).path == tapped("Faster").path
    fire = ("Faster", "Send")
    assert tapped(*fire, *["Fire at Fang", "Fire at Kethra"] * 60).path == tapped(*fire, "Fire at Kethra").path


@pytest.mark.parametrize("path", ["z", SEND, "c_c", "é"])
def test_path_that_was_never_offered_is_refused(path):
    with pytest.raises(Refusal, match="/help"):
        progress_at(path)


async def test_anyone_plays_it_from_help_in_private_across_a_restart_and_no_campaign_is_made(server, say, undrawn):
    sent = [*await say("carol: /help"), *await say('carol: click "Academy"'), *await say('carol: click "Faster"')]
    await say("restart")
    progress_at.cache_clear()
    for _ in range(10):
        screen = sent[-1]
        if "Play again" in screen.buttons:
            break
        choose = screen.menus and "Send" not in screen.buttons
        tap = f'choose "{screen.menus[0].options[0]}"' if choose else f'click "{screen.buttons[-1]}"'
        sent += await say(f"carol: {tap}")
    assert "You have passed" in sent[-1].text
    assert {message.to for message in sent} == {"carol"}
    assert await campaigns.in_guild(server.bot.service.database, server.guild.id) == []


async def test_it_is_played_in_a_direct_message(server, undrawn):
    carol = server.member("carol").user
    help = await carol.slash("help")
    academy = await carol.click(help.response, label="Academy")
    await carol.click(academy.response, label="Faster")
    assert "faster by 1" in server.news()[-1].text
