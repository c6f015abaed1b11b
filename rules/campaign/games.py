"""The games whose ships can sail in a campaign."""

from rules.battle.game import Game
from rules.core.ships import Ship
from rules.fasa.game import Fasa
from rules.fullthrust.game import FullThrust
from rules.starcruiser.game import StarCruiser

_GAMES: tuple[Game, ...] = (FullThrust(), StarCruiser(), Fasa())
GAMES = {game.name: game for game in _GAMES}


def game_of(ship: Ship) -> Game:
    return GAMES[ship.game]
