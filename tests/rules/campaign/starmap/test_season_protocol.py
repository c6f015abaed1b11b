"""A second game joins the star map by writing only a `GameSeason`; and the map's records of format 2 still open."""

import pytest

from bot.messages.news.text import sentence
from rules.battle.battle import open_battles
from rules.battle.season import GameSeason
from rules.campaign.games import GAMES
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import Encounter, ShipLocation
from rules.core.refusal import Refusal
from rules.core.upgrades.format3 import upgrade
from rules.starcruiser.game import StarCruiser
from tests.rules.campaign.starmap.sector import Sector, a_map


class ShortSeason(GameSeason):
    def hull_size(self, campaign, ship):
        return 10

    def strength(self, campaign, ship):
        return ship.points

    def speed(self, campaign, ship):
        return 1


@pytest.fixture
def table(monkeypatch):
    game = GAMES[StarCruiser.name]
    monkeypatch.setattr(game, "season", ShortSeason())
    table = Sector(0, map_battles="refereed")
    table.add("Hood")
    table.add("Kiev", game.designs()[0].name)
    table.add("Gorkon", game.designs()[0].name, side="Klingon")
    table.load(a_map())
    return table


def test_the_map_is_for_the_game_with_the_most_ships(table):
    assert table.campaign.get(StarMap, 0).game == StarCruiser.name
    with pytest.raises(Refusal, match="for Star Cruiser ships, and Hood is not one"):
        table.move("Hood", "Mid")


def test_another_games_ships_move_and_meet(table):
    table.place(Kiev="Alpha", Gorkon="Beta")
    table.move("Kiev", "Mid")
    table.move("Gorkon", "Mid")
    table.turn()
    (battle,) = open_battles(table.campaign)
    assert (battle.name, battle.refereed) == ("Battle of Mid", True)
    table.end(winner="Federation")
    assert (table.holder("Mid"), table.at("Kiev", "Gorkon")) == ("Federation", "Mid Beta")


@pytest.mark.parametrize(("alert", "duty"), [("white", "repair"), ("green", "train"), ("red", "ready")])
def test_a_stored_alert_becomes_the_duty_that_caused_it(alert, duty):
    stored = {"kind": "station", "id": 3, "side": 1, "system": "Mid", "alert": alert}
    assert ShipLocation.model_validate(upgrade(stored)).duty == duty


@pytest.mark.parametrize("outcome", [None, "Klingon takes Mid."])
def test_a_stored_encounter_keeps_its_outcome(outcome):
    stored = {"kind": "encounter", "id": 9, "system": "Mid", "week": 2, "ships": [3, 4], "due": "2026-01-05T00:00:00Z"}
    encounter = Encounter.model_validate(upgrade(stored | {"outcome": outcome}))
    assert (encounter.settled, encounter.outcome and sentence(encounter.outcome)) == (bool(outcome), outcome)
