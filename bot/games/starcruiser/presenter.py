"""How the bot shows Star Cruiser."""

from collections.abc import Iterator, Sequence

from bot.games.starcruiser import cog, events, kafer_cog
from bot.games.starcruiser.attack_odds import odds_page
from bot.games.starcruiser.messages import star_cruiser_sheet
from bot.messages.post import Post
from bot.messages.presenter import GameCommand, Presenter
from bot.messages.render import render
from rules.battle.battle import Battle
from rules.battle.maps.hex_map_view import HexMapShown, HexMapView
from rules.battle.maps.hexes import motion_shown
from rules.battle.maps.quick_map import QuickHexMap
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.starcruiser.design import GAME, StarCruiserDesign
from rules.starcruiser.map_view import map_for
from rules.starcruiser.quick_map import quick_plot_for
from rules.starcruiser.records import HexPosition, KnownContacts
from rules.starcruiser.ship import StarCruiserShip

EVENT_WORDING = events


class StarCruiserPresenter(Presenter):
    name = GAME
    table_guide = (
        "Fight it at the table. Report hull hits with `/ship damage`, wake Kafers with `/kafer roll`, "
        "draw squadrons with `/cruiser chit`, and end each turn with `/battle next`."
    )
    refereed_guide = (
        "Each side sees only what it detects: **Read** or `/battle map` shows your plot. When your ships are called, "
        "write a line for each, such as `Ship: F2 P1 F1; light 8-2`. `/help topic:star-cruiser` has the notation."
    )
    console_guide = (
        "The sides take turns to move, and each sees only what it detects. Lighting your sensors identifies blips, "
        "and shows you to the enemy. Guns fire at will at what comes close; missiles strike from afar."
    )
    order_hint = "Try F2 P1 F1, or to 4, -2; light 8-2; launch Dart at Name. Guns fire at will."
    has_odds = True
    slash_commands = (GameCommand(kafer_cog.group, before="fleet"), GameCommand(cog.group, before="fleet"))

    def ship_sheet(self, view: View, ship: Ship) -> str:
        return star_cruiser_sheet(view.get(StarCruiserShip, ship.id))

    def design_sheet(self, design: Design) -> str:
        assert isinstance(design, StarCruiserDesign)
        return star_cruiser_sheet(StarCruiserShip(id=0, design=design, cq=design.cq))

    def design_of(self, view: View, ship: Ship) -> Design:
        return view.get(StarCruiserShip, ship.id).design

    def whereabouts(self, view: View, ship: Ship) -> str:
        position = view.find(HexPosition, ship.id)
        if position and position.aboard:
            return f"aboard {view.get(Ship, position.aboard).name}"
        return motion_shown(position.at, position.course, position.speed) if position else ""

    def map_page(self, view: View, battle: Battle) -> list[Post]:
        if view.side not in battle.sides:
            raise Refusal(f"In {battle.name} each side has its own map, and you are on neither.")
        return [render(HexMapShown(chart=map_for(view, battle)))]

    def receipt_picture(self, view: View, battle: Battle, ships: Sequence[Ship]) -> HexMapView | None:
        return map_for(view, battle) if view.side in battle.sides else None

    def console_picture(
        self, view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None
    ) -> QuickHexMap | None:
        return quick_plot_for(view, battle, ships, focus) if view.side in battle.sides else None

    def hull_share(self, view: View, ship: Ship) -> float:
        sc_ship = view.get(StarCruiserShip, ship.id)
        return sc_ship.hull_left / sc_ship.design.hull

    def odds_page(self, view: View, ship: Ship, target: Ship) -> list[Post]:
        return odds_page(view, ship, target)

    def sealed_maps(self, view: View) -> Iterator[Post]:
        for contacts in view.all(KnownContacts):
            yield render(HexMapShown(chart=map_for(view, view.get(Battle, contacts.battle))))
