"""Which picture each subject gets."""

from functools import singledispatch

from bot.messages.starships import StarshipSheet
from bot.messages.vessels import ShipSheet
from bot.pictures.battle_map import battle_map
from bot.pictures.cards import cards_drawn
from bot.pictures.hex_map import hex_map
from bot.pictures.quick.battle import quick_map
from bot.pictures.quick.hexes import quick_plot
from bot.pictures.sheet import ship_sheet
from bot.pictures.star_map import star_map
from bot.pictures.starship import starship_picture
from rules.battle.chart import Chart
from rules.battle.quick_map import QuickMap
from rules.campaign.starmap.charts import StarChart
from rules.core.model import Tagged
from rules.fullthrust.events import CardsDrawn
from rules.starcruiser.referee.plotting import HexChart
from rules.starcruiser.referee.quick_plot import QuickPlot


@singledispatch
def draw(subject: Tagged) -> tuple[str, bytes]:
    """A file's name and its content."""
    raise TypeError(f"no picture for {subject.kind}")


@draw.register
def _(subject: CardsDrawn) -> tuple[str, bytes]:
    return "cards.png", cards_drawn(subject)


@draw.register
def _(subject: ShipSheet) -> tuple[str, bytes]:
    return "sheet.png", ship_sheet(subject.title, subject.subtitle, subject.vessel)


@draw.register
def _(subject: StarshipSheet) -> tuple[str, bytes]:
    return "sheet.png", starship_picture(subject)


@draw.register
def _(subject: Chart) -> tuple[str, bytes]:
    return "map.png", battle_map(subject)


@draw.register
def _(subject: QuickMap) -> tuple[str, bytes]:
    return "map.jpg", quick_map(subject.chart, subject.focus)


@draw.register
def _(subject: HexChart) -> tuple[str, bytes]:
    return "plot.png", hex_map(subject)


@draw.register
def _(subject: QuickPlot) -> tuple[str, bytes]:
    return "plot.jpg", quick_plot(subject.chart, subject.focus)


@draw.register
def _(subject: StarChart) -> tuple[str, bytes]:
    return "stars.png", star_map(subject)
