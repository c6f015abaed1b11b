"""A refereed battle's public posts are short, and Details has the rest."""

import re

import pytest

from bot.sandbox import simcord_patches
from tests.benchmarks.reports import MOST, fight, of_the_turn, words_in
from tests.bot.helpers import private, public

FIGHT = ('alice: /battle orders text:"Hood: hold"', 'bob: /battle orders text:"Kra\'Vak: hold"')


@pytest.mark.parametrize(("ships", "turns"), [(10, 40), (60, 4)])
async def test_turn_is_one_short_message_with_no_dice_ids_or_places(server, undrawn, tmp_path, ships, turns):
    told = ""
    async for messages in fight(server, tmp_path, ships, turns=turns):
        (message,) = of_the_turn(messages)
        assert words_in(message) <= MOST
        assert "Details" in message.buttons
        assert not re.search(r"`|rolled|needing|\bcards? \d|\d\.\d", message.text)
        told += message.text
    assert "is destroyed" in told


async def test_picture_comes_before_the_text(server, say, refereed):
    await say(*FIGHT)
    picture, text = [m for m in simcord_patches.stored_messages(server.env) if not m.is_ephemeral][-1].embeds
    assert picture.get("image")
    assert not picture.get("description")
    assert text["title"] == "⚔️ Duel, turn 1"
    assert not text.get("image")


async def test_details_has_every_shot_and_place_and_its_id_has_no_entry_number(server, say, refereed):
    await say(*FIGHT)
    assert re.fullmatch(r"w:1:details:@\d+", server.newest_button("carol", "Details")[1])
    sent = await say('carol: click "Details"')
    assert public(sent) == ""
    assert private(sent).count("fires on") == 2
    assert "at -8.0, 0.0, course 3, velocity 2" in private(sent)


async def test_sums_in_details_and_the_closing_post_agree_with_each_turn(server, say, undrawn, tmp_path):
    earned, dead, sums = {}, [], 0
    async for messages in fight(server, tmp_path, 10):
        details = private(await say('carol: click "Details"'))
        for ship, terms, total in re.findall(r"^- (\w+): (\d+(?: \+ \d+)+) = (\d+)", details, re.MULTILINE):
            assert terms.split(" + ") == re.findall(rf"\*\*{ship}\*\* takes (\d+) damage", details)
            assert sum(map(int, terms.split(" + "))) == int(total)
            sums += 1
        for ship, points in re.findall(r"^(\w+) earns (\d+) point", details, re.MULTILINE):
            earned[ship] = earned.get(ship, 0) + int(points)
        dead += re.findall(r"🕯️ \*\*(.+?)\*\* \(\w+\) is dead", details)
        closing = messages[-1].text
    assert sums
    assert earned
    assert dead
    assert closing.startswith("🏁 Battle of Mizar is over\n")
    outcomes = details.partition(" is over\n")[2]
    for ship, points in earned.items():
        (in_all,) = re.findall(rf"\b{ship} (\d+)", closing)
        if re.search(rf"- {ship}: .*(destroyed|exploded)", outcomes):
            assert int(in_all) == points
        else:
            assert int(in_all) > points  # it came through the battle as well
    assert sorted(outcomes.partition("**Killed**\n- ")[2].partition("\n\n")[0].split("\n- ")) == sorted(dead)
    assert f" and {len(dead) - 8} more." in closing


async def test_scenario_opens_in_a_few_lines_and_details_has_the_roster(say):
    told = public(await say('umpire: /campaign create name:"Zone" scenario:neutral-zone'))
    assert "Resolute, Meridian and Kestrel" in told
    assert "Captain" not in told
    assert len(told.splitlines()) <= 10
    assert private(await say('carol: click "Details"')).count("- Captain: ") == 6
