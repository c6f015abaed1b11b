"""The registry of games. Nothing else in the campaign imports one."""

from collections.abc import Iterable

from rules.battle.game import Game
from rules.core.ships import Ship
from rules.fasa.game import Fasa
from rules.fullthrust.game import FullThrust
from rules.starcruiser.game import StarCruiser

GAMES: dict[str, Game] = {game.name: game for game in (FullThrust(), StarCruiser(), Fasa())}
"""By name. The first is the game of a design that names none. It is read afresh at each use, so one may be added."""


def game_of(ship: Ship) -> Game:
    return GAMES[ship.game]


def games_of(ships: Iterable[Ship]) -> list[Game]:
    """One with phases comes first, so that its turn is over before another can stop for a decision."""
    return sorted({game_of(ship) for ship in ships}, key=lambda game: (not game.has_phases, game.name))
