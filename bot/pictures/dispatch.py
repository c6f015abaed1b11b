"""Which picture each subject gets. A game's presenter registers those of its own."""

from functools import singledispatch

from bot.pictures.battle_map.render import battle_map
from bot.pictures.hex_map import hex_map
from bot.pictures.lineup import lineup
from bot.pictures.officer_card import officer_card
from bot.pictures.quick.battle import quick_map
from bot.pictures.quick.hexes import quick_plot
from bot.pictures.star_map.quick import QuickStarMap, quick_star_map
from bot.pictures.star_map.render import star_map
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.map_view import MapView
from rules.battle.maps.quick_map import QuickHexMap, QuickMap
from rules.campaign.planning.preview import Lineup
from rules.campaign.starmap.map_view import StarMapView
from rules.core.model import Tagged
from rules.officers.card import OfficerCard


@singledispatch
def draw(subject: Tagged) -> tuple[str, bytes]:
    """A file's name and its content."""
    raise TypeError(f"no picture for {subject.kind}")


@draw.register
def _(subject: MapView) -> tuple[str, bytes]:
    return "map.png", battle_map(subject)


@draw.register
def _(subject: QuickMap) -> tuple[str, bytes]:
    return "map.jpg", quick_map(subject.chart, subject.focus)


@draw.register
def _(subject: HexMapView) -> tuple[str, bytes]:
    return "plot.png", hex_map(subject)


@draw.register
def _(subject: QuickHexMap) -> tuple[str, bytes]:
    return "plot.jpg", quick_plot(subject.chart, subject.focus)


@draw.register
def _(subject: StarMapView) -> tuple[str, bytes]:
    return "stars.png", star_map(subject)


@draw.register
def _(subject: QuickStarMap) -> tuple[str, bytes]:
    return "stars.jpg", quick_star_map(subject)


@draw.register
def _(subject: Lineup) -> tuple[str, bytes]:
    return "fleets.png", lineup(subject)


@draw.register
def _(subject: OfficerCard) -> tuple[str, bytes]:
    return "officer.png", officer_card(subject)
