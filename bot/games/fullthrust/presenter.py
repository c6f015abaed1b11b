"""How the bot shows Full Thrust."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cogs import hail, officer, umpire
from bot.cogs import ship as ship_cog
from bot.games.fullthrust import cog, events, threshold_cog
from bot.games.fullthrust.academy.screens import Academy
from bot.games.fullthrust.attack_odds import odds_page
from bot.games.fullthrust.deck_cli import deck
from bot.games.fullthrust.events.map_key import place_of
from bot.games.fullthrust.pictures.drawn_cards import cards_drawn
from bot.games.fullthrust.pictures.ship_sheet import ship_sheet
from bot.games.fullthrust.ship_sheet import FullThrustSheet, as_scanned, full_thrust_sheet
from bot.messages.events.map_remarks import remarks_shown
from bot.messages.markdown import bold, headed, lines, paragraphs, plain
from bot.messages.post import Post
from bot.messages.presenter import GameCommand, Presenter, ReferenceTable
from bot.messages.render import render
from bot.pictures.dispatch import draw
from rules.battle.battle import Battle, ships_in
from rules.battle.maps.map_view import MapView
from rules.battle.maps.quick_map import QuickMap
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fullthrust.alert_status import title
from rules.fullthrust.commands.trials import BareCardsDrawn
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.design.design import GAME, FullThrustDesign
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.systems import Edition, catalogue
from rules.fullthrust.events import CardsDrawn
from rules.fullthrust.fire.fire_arcs import rolled_over
from rules.fullthrust.map_view import map_event, map_with_orders, remarks_on
from rules.fullthrust.quick_map import quick_map_for
from rules.fullthrust.ship import Alert, FullThrustShip, Scan
from rules.fullthrust.table.positions import Position

EVENT_WORDING = events


@draw.register
def _(subject: CardsDrawn | BareCardsDrawn) -> tuple[str, bytes]:
    return "cards.png", cards_drawn(subject)


@draw.register
def _(subject: FullThrustSheet) -> tuple[str, bytes]:
    return "sheet.png", ship_sheet(subject.title, subject.subtitle, subject.ft_ship)


def _as_built(design: Design) -> FullThrustShip:
    assert isinstance(design, FullThrustDesign)
    return FullThrustShip(id=0, design=design)


class FullThrustPresenter(Presenter):
    name = GAME
    table_guide = (
        "Fight it at the table. Report each attack with `/ship damage`, spend actions with `/officer act`, "
        "and end each turn with `/battle next`. Preparations come before the first damage."
    )
    refereed_guide = (
        "Each turn, everyone fires at what they see and then moves. Write a line for each ship, such as "
        "`Ship: P2+2; fire at Enemy`. `/help topic:orders` has the notation."
    )
    console_guide = (
        "Each turn, every ship fires from where it stands, and then all move at once. So steer for next turn's shot: "
        "the shaded arcs show where your guns will reach, and nearer hits harder. A ship keeps its speed until you "
        "change it, and fires at will unless you name a target."
    )
    order_hint = "Try P1+2, or turn left 1, speed up 2; fire at Name. With no fire order, a ship fires at will."
    academy = Academy()
    has_odds = True
    slash_commands = (
        GameCommand(threshold_cog.group, before="battle"),
        GameCommand(cog.system, ship_cog.group),
        GameCommand(cog.alert, ship_cog.group),
        GameCommand(cog.act, officer.group, before="standing"),
        GameCommand(cog.surrender, hail.group, before="message"),
        GameCommand(cog.body, umpire.battles, before="resolve"),
        GameCommand(cog.event, umpire.group, before="undo"),
    )
    terminal_commands = (deck,)

    def ship_sheet(self, view: View, ship: Ship) -> str:
        return full_thrust_sheet(view.get(FullThrustShip, ship.id))

    def design_sheet(self, design: Design) -> str:
        return full_thrust_sheet(_as_built(design))

    def design_of(self, view: View, ship: Ship) -> Design:
        return view.get(FullThrustShip, ship.id).design

    def design_facts(self, design: Design) -> str:
        assert isinstance(design, FullThrustDesign)
        book = "house design" if irregularities(design) else design.edition.label
        return f"{design.ship_class}, {book}, mass {design.mass}, {design.points} points"

    def design_picture(self, design: Design) -> FullThrustSheet:
        return FullThrustSheet(title=design.name, subtitle=self.design_facts(design), ft_ship=_as_built(design))

    def ship_picture(self, view: View, ship: Ship, subtitle: str) -> FullThrustSheet:
        ft_ship, position = view.get(FullThrustShip, ship.id), view.find(Position, ship.id)
        if position and position.rolled:
            design = ft_ship.design.replace(systems=tuple(map(rolled_over, ft_ship.design.systems)))
            ft_ship, subtitle = ft_ship.replace(design=design), f"{subtitle} · rolled, arcs swapped"
        return FullThrustSheet(title=ship.name, subtitle=subtitle, ft_ship=ft_ship)

    def hidden_ship_page(self, view: View, ship: Ship) -> Post | None:
        ft_ship = view.get(FullThrustShip, ship.id)
        if ft_ship.known >= Scan.DAMAGE:
            return None
        head = plain(f"{view.side_name(ship.side)} · {self.design_name(view, ship)}")
        return Post(
            paragraphs(
                lines(head, self.whereabouts(view, ship)),
                *as_scanned(ship, ft_ship),
                headed("In effect", self.effects(view, ship)),
                "The rest of its sheet is hidden until it is scanned: see `/rule sensors`.",
            ),
            title=plain(ship.name),
        )

    def design_name(self, view: View, ship: Ship) -> str:
        return "unidentified" if view.get(FullThrustShip, ship.id).known is Scan.CONTACT else ship.design

    def whereabouts(self, view: View, ship: Ship) -> str:
        position, alert = view.find(Position, ship.id), view.get(FullThrustShip, ship.id).alert
        if position is None:
            return "" if alert is Alert.RED else title(alert)
        if position.returns_on:
            return f"off the table until the end of turn {position.returns_on}"
        place = place_of(position.at, position.course, position.velocity)
        return "; ".join(filter(None, (place, plain(remarks_shown(remarks_on(view, position))))))

    def effects(self, view: View, ship: Ship) -> Iterator[str]:
        effects = view.get(FullThrustShip, ship.id).effects
        for effect in dict.fromkeys(effects):
            times = f" ×{effects.count(effect)}" if effects.count(effect) > 1 else ""
            yield plain(effect.text) + times + (f" ({effect.duration})" if effect.duration else "")

    def sealed(self, view: View, ship: Ship) -> Iterator[str]:
        for craft in view.all(Craft):
            if craft.mother == ship.id and (mission := craft.mission):
                target = view.find(Ship, mission.ship)
                task = f"{mission.task} {plain(target.name)}" if target else mission.task
                yield f"{craft.tag}{', still aboard' * craft.aboard}: {task}"
        kept = view.find(KeptCards, ship.id)
        for card in kept.cards if kept else ():
            yield f"Kept card {bold(card.name)}: {plain(card.text)}"

    def map_page(self, view: View, battle: Battle) -> list[Post]:
        now = map_event(view, battle, f"turn {battle.turn}")
        chart = now.chart.replace(plots=map_with_orders(view, battle, ships_in(view, battle)).plots)
        edges = chart.edges
        return [
            replace(render(now.replace(chart=chart)), title=plain(chart.title)),
            Post(f"-# The table: x from {edges.left:g} to {edges.right:g}, y from {edges.bottom:g} to {edges.top:g}."),
        ]

    def receipt_picture(self, view: View, battle: Battle, ships: Sequence[Ship]) -> MapView | None:
        chart = map_with_orders(view, battle, ships)
        return chart if chart.plots else None

    def console_picture(self, view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None) -> QuickMap:
        return quick_map_for(view, battle, ships, focus)

    def hull_share(self, view: View, ship: Ship) -> float:
        ft_ship = view.get(FullThrustShip, ship.id)
        return ft_ship.hull_left / ft_ship.design.hull

    def odds_page(self, view: View, ship: Ship, target: Ship) -> list[Post]:
        return odds_page(view, ship, target)

    def reference_tables(self) -> Iterator[ReferenceTable]:
        rows = (
            (spec.name, ", ".join(spec.aliases), ", ".join(editions), spec.symbol or "its own")
            for spec in catalogue().values()
            if (editions := [edition.label for edition in Edition if spec.cost(edition)])
        )
        introduction = "The Full Thrust systems that a [design file](formats.md#designs) may name."
        yield ReferenceTable("Systems", introduction, ("System", "Also written", "Editions", "Card symbol"), rows)
