"""One palette for every frame, so that nothing flickers and a frame need store only what changed."""

from PIL import Image

from bot.pictures.battle_map.brush import mix
from bot.pictures.battle_map.grid import OFF_THE_TABLE
from bot.pictures.battle_map.side_colours import COLOURS
from bot.pictures.battle_map.terrain import AIR, DUST, PLANET, ROCK
from bot.pictures.canvas import DIM, INK, MUTED, PANEL, RULE, SPACE
from bot.pictures.zones import GOAL

_SHADES = 12


def palette(sides: int) -> Image.Image:
    inks = COLOURS[: max(1, sides)]
    colours = [SPACE, OFF_THE_TABLE, PANEL, ROCK, PLANET, RULE, DIM, MUTED, GOAL, mix(SPACE, GOAL, 0.5)]
    colours += [mix(SPACE, tint, share) for tint in (AIR, DUST) for share in (0.14, 0.2, 0.28, 0.38, 0.49)]
    colours += [mix(SPACE, ink, n / _SHADES) for ink in (INK, *inks) for n in range(1, _SHADES + 1)]
    colours += [mix(SPACE, mix(ink, INK, 0.25), n / 4) for ink in inks for n in range(1, 5)]
    picture = Image.new("P", (1, 1))
    picture.putpalette([channel for colour in colours for channel in colour])
    return picture
