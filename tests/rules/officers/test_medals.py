"""Deeds, the medals that they earn, characters, obituaries and cards."""

from io import BytesIO

import pytest
from PIL import Image

from bot.messages.news.deeds import deed_text
from bot.messages.pages.roster import service_record
from bot.pictures.dispatch import draw
from rules import engine
from rules.battle.officers.commands import Act
from rules.campaign.fleet.assignments import RenameOfficer
from rules.core.last_seen import LastSeen
from rules.officers.cultures import character_of, cultures, read_culture
from rules.officers.deeds import OnMission
from rules.officers.events import Died, MedalWon
from rules.officers.medals import DeedCounts, count_deeds, public_record
from rules.officers.officer import Officer, ServiceLine
from tests.rules.campaign.starmap.sector import sector
from tests.rules.fullthrust.damage.test_casualties import with_dying_engineer
from tests.rules.fullthrust.officers.test_hails import HAIL, battered
from tests.table import ALICE, BOB, Table, duel, events, text


def card(table, officer, reader):
    view = engine.view(table.campaign, reader.id)
    return service_record(view, view.get(Officer, officer.id))[0].picture


@pytest.mark.parametrize(
    ("deeds", "medals"),
    [
        ({"battles": 2}, []),
        ({"battles": 3, "lives": 1}, ["Lifesaving Medal", "Campaign Medal"]),
        ({"kills": 2}, ["Combat Cross"]),
        ({"kills": 3}, ["Star of Valour", "Combat Cross"]),
    ],
)
def test_deeds_earn_medals(deeds, medals):
    assert [medal.name for medal in DeedCounts(**deeds).medals] == medals


def test_a_kill_is_the_commanders_and_the_gunners(ones):
    table = duel()
    table.hit("Gorkon", 40, by="Hood")
    kills = {officer.post: count_deeds(officer.service).kills for officer in table.crew("Hood")}
    assert kills == {"captain": 1, "tactical": 1, "engineer": 0, "first-officer": 0}
    assert deed_text(table.officer("Hood/captain").service[-1].deed) == "Destroyed Gorkon, aboard Hood."


def test_a_medal_is_announced_once_when_it_is_won(ones):
    table = Table()
    for name, player in (("Hood", ALICE), ("Gorkon", BOB), ("Kang", BOB), ("Koloth", BOB)):
        table.commission(name, by=player)
    table.fight()
    first, second = (table.hit(name, 40, by="Hood") for name in ("Gorkon", "Kang"))
    assert f"{table.officer('Hood/tactical').name} win the Combat Cross." in text(first)
    assert events(second, MedalWon) == []
    assert [won.medal for won in events(table.hit("Koloth", 40, by="Hood"), MedalWon)] == ["Star of Valour"]


def test_an_obituary_is_written_from_the_record(ones):
    table = duel()
    captain = table.officer("Hood/captain")
    table.hit("Gorkon", 40, by="Hood")
    entry = table.hit("Hood", 40, by="Gorkon")
    assert [event.deeds.kills for event in events(entry, Died) if event.officer.id == captain.id] == [1]
    assert "They destroyed 1 ship. They held the Combat Cross." in text(entry)
    assert character_of(table.campaign, captain).background in text(entry)
    assert card(table, captain, BOB).dead


def test_a_sealed_mission_is_in_no_public_obituary():
    table = sector()
    officer = table.officer("Hood/captain")
    assert table.campaign.find(LastSeen, officer.id)
    line = ServiceLine(week=1, deed=OnMission(what="succeeded", mission="Derelict"))
    officer = officer.replace(service=(*officer.service, line))
    assert count_deeds(officer.service).missions == 1
    assert count_deeds(public_record(table.campaign, officer)).missions == 0


def test_shipmates_differ_in_character_and_a_new_name_changes_none():
    table = duel()
    before = [character_of(table.campaign, officer) for officer in table.crew("Hood")]
    assert len({each.background for each in before}) == len(before)
    assert all(len(each.traits) == len(set(each.traits)) in (1, 2) for each in before)
    table.do(RenameOfficer(officer="Hood/captain", name="Kirk"), ALICE)
    assert [character_of(table.campaign, officer) for officer in table.crew("Hood")] == before


def test_every_built_in_culture_has_characters_and_an_umpires_need_not():
    assert all(culture.traits and culture.backgrounds for culture in cultures(duel().campaign))
    assert read_culture({"name": "Corsair", "given": ["Bram"]}).traits == ()


def test_a_card_grows_by_its_ribbons():
    table = duel()
    bare = card(table, table.officer("Hood/captain"), ALICE).replace(name="W" * 60)
    sizes = [
        Image.open(BytesIO(draw(each)[1])).size for each in (bare, bare.replace(deeds=DeedCounts(kills=3, lives=1)))
    ]
    assert sizes[0][0] == sizes[1][0] == 740
    assert sizes[1][1] > sizes[0][1]


def test_a_capture_is_the_deed_of_whoever_hailed_and_a_failed_hail_is_none():
    table = battered(6)
    table.do(HAIL.replace(dice="5"), ALICE)
    assert count_deeds(table.officer("Hood/captain").service).captures == 0
    table.do(HAIL.replace(dice="6"), ALICE)
    assert [count_deeds(officer.service).captures for officer in table.crew("Hood")[:2]] == [1, 0]


def test_a_life_saved_is_the_doctors_deed(stack):
    stack()
    table, engineer = with_dying_engineer()
    table.do(Act(ship="Hood", action="save-life"), ALICE)
    doctor = table.officer("Hood/doctor")
    assert deed_text(doctor.service[-1].deed) == f"Saved the life of Ensign {engineer.name}, aboard Hood."
    assert [medal.name for medal in card(table, doctor, BOB).deeds.medals] == ["Lifesaving Medal"]
