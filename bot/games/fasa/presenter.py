"""How the bot shows FASA."""

from collections.abc import Iterable, Iterator, Sequence
from types import MappingProxyType

from bot.games.fasa import cog, events
from bot.games.fasa.attack_odds import odds_page
from bot.games.fasa.events.refereed import pose_shown
from bot.games.fasa.messages import briefed, damage_to_come, next_button, unsealed
from bot.games.fasa.pictures.ship_sheet import fasa_sheet_picture, power_picture
from bot.games.fasa.ship_sheet import FasaSheet, fasa_sheet, power_in_brief, power_sealed, readings_of, ship_effects
from bot.messages.markdown import lines, paragraphs
from bot.messages.post import Button, Post
from bot.messages.presenter import GameCommand, Presenter
from bot.messages.render import render
from bot.pictures.dispatch import draw
from rules.battle.battle import Battle, open_battles
from rules.battle.events import BattleOpened
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.quick_map import QuickHexMap
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fasa.design.design import GAME, FasaDesign
from rules.fasa.events import FasaMapShown, PhaseBegan, Tally
from rules.fasa.fire.commands import Fire, ReportHit
from rules.fasa.movement.map_view import map_for
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.phases import ALLOCATION, Phases
from rules.fasa.power.readings import PowerPicture
from rules.fasa.ship import FasaShip

EVENT_WORDING = events


@draw.register
def _(subject: FasaSheet) -> tuple[str, bytes]:
    return "sheet.png", fasa_sheet_picture(subject)


@draw.register
def _(subject: PowerPicture) -> tuple[str, bytes]:
    return "power.png", power_picture(subject)


def _as_built(design: Design) -> FasaShip:
    assert isinstance(design, FasaDesign)
    return FasaShip.built(0, design)


class FasaPresenter(Presenter):
    name = GAME
    table_guide = (
        "Fight it on your own map. Seal each ship's power with `/fasa allocate`; `/battle next` then begins each "
        "of the three phases, in which you `/fasa fire`. `/rule fasa-table` has the rest."
    )
    refereed_guide = (
        "Each turn, write a line for each ship, such as `Ship: close on Name; attack; fire at Name within 8`. "
        "Power stands until you change it. `/help topic:fasa` has the notation."
    )
    console_guide = (
        "Each turn, share out power and choose a move. Ships then move and fire in three phases, "
        "each weapon at its best chance. Keep a strong shield towards the enemy."
    )
    order_hint = "Try close on Name, or F2 P1 F1; attack, defend or run; fire at Name within 8."
    has_odds = True
    slash_commands = (GameCommand(cog.group, before="fleet"),)
    headlines = MappingProxyType({Fire: (Tally,), ReportHit: (Tally,)})

    def ship_sheet(self, view: View, ship: Ship) -> str:
        return fasa_sheet(view.get(FasaShip, ship.id))

    def design_sheet(self, design: Design) -> str:
        return fasa_sheet(_as_built(design))

    def design_of(self, view: View, ship: Ship) -> Design:
        return view.get(FasaShip, ship.id).design

    def design_picture(self, design: Design) -> FasaSheet:
        return FasaSheet(title=design.name, subtitle=self.design_facts(design), fasa_ship=_as_built(design))

    def ship_picture(self, view: View, ship: Ship, subtitle: str) -> FasaSheet:
        return FasaSheet(
            title=ship.name,
            subtitle=subtitle,
            fasa_ship=view.get(FasaShip, ship.id),
            in_battle=ship.active and ship.battle is not None,
            readings=readings_of(view, ship),
        )

    def effects(self, view: View, ship: Ship) -> Iterable[str]:
        return ship_effects(view, view.get(FasaShip, ship.id), weapons=False)

    def sealed(self, view: View, ship: Ship) -> Iterable[str]:
        return power_sealed(view, ship)

    def status_details(self, view: View, ship: Ship) -> list[str]:
        effects = "; ".join(ship_effects(view, view.get(FasaShip, ship.id)))
        return [effects and f"In effect: {effects}", *power_in_brief(view, ship)]

    def opening_buttons(self, event: BattleOpened) -> tuple[Button, ...]:
        return () if event.refereed else (next_button(event.battle, 1, ALLOCATION),)

    def moment(self, view: View, battle: Battle) -> str:
        phases = view.get(Phases, battle.id)
        if not battle.refereed:
            return phases.shown
        return f"turn {phases.turn}" + f", after phase {phases.phase}" * bool(phases.phase)

    def status_head(self, view: View, battle: Battle, waiting: str) -> str:
        phases = view.get(Phases, battle.id)
        kind = "refereed" if battle.refereed else "table"
        head = lines(f"A {kind} battle, in {self.moment(view, battle)}.", waiting, unsealed(view, phases))
        return paragraphs(head, damage_to_come(view, phases))

    def next_turn_button(self, view: View, battle: Battle) -> Button:
        phases = view.get(Phases, battle.id)
        return next_button(battle.id, phases.turn, phases.phase)

    def whereabouts(self, view: View, ship: Ship) -> str:
        if (position := view.find(FasaPosition, ship.id)) is None:
            return ""
        lost = position.hidden and view.side not in position.team
        return f"{'last seen ' * lost}at {pose_shown(position.at, position.course)}"

    def map_page(self, view: View, battle: Battle) -> list[Post]:
        return [render(FasaMapShown(chart=map_for(view, battle)))]

    def receipt_picture(self, view: View, battle: Battle, ships: Sequence[Ship]) -> HexMapView:
        return map_for(view, battle, ships)

    def console_picture(self, view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None) -> QuickHexMap:
        return QuickHexMap(chart=map_for(view, battle, ships), focus=focus.name if focus else None)

    def hull_share(self, view: View, ship: Ship) -> float:
        fasa_ship = view.get(FasaShip, ship.id)
        return fasa_ship.superstructure / fasa_ship.design.superstructure

    def odds_page(self, view: View, ship: Ship, target: Ship) -> list[Post]:
        return odds_page(view, ship, target)

    def sealed_maps(self, view: View) -> Iterator[Post]:
        for battle in open_battles(view):
            if any(each.hidden and view.side in each.team for each in view.each(FasaPosition, battle.ships)):
                yield from self.map_page(view, battle)

    def private_events(self, events: list[Event], entry: Entry, view: View) -> list[Event]:
        began = next((event for event in entry.events if isinstance(event, PhaseBegan) and event.phase), None)
        return briefed(events, began, view) if began and events else events
