"""How the bot shows FASA."""

from collections.abc import Iterable
from types import MappingProxyType

from bot.games.fasa import cog, events
from bot.games.fasa.messages import briefed, damage_to_come, next_button, unsealed
from bot.games.fasa.pictures.ship_sheet import fasa_sheet_picture
from bot.games.fasa.ship_sheet import FasaSheet, fasa_sheet, power_in_brief, power_sealed, readings_of, ship_effects
from bot.messages.markdown import lines, paragraphs, plain
from bot.messages.post import Button, Post
from bot.messages.presenter import GameCommand, Presenter
from bot.pictures.dispatch import draw
from rules.battle.battle import Battle
from rules.battle.events import BattleOpened
from rules.core.events import Event
from rules.core.journal import Entry
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.fasa.design.design import GAME, FasaDesign
from rules.fasa.events import PhaseBegan, Tally
from rules.fasa.fire.commands import Fire, ReportHit
from rules.fasa.phases import ALLOCATION, Phases
from rules.fasa.ship import FasaShip

EVENT_WORDING = events


@draw.register
def _(subject: FasaSheet) -> tuple[str, bytes]:
    return "sheet.png", fasa_sheet_picture(subject)


def _as_built(design: Design) -> FasaShip:
    assert isinstance(design, FasaDesign)
    return FasaShip.built(0, design)


class FasaPresenter(Presenter):
    name = GAME
    table_guide = (
        "Fight it on your own map. Seal each ship's power with `/fasa allocate`; `/battle next` then begins each "
        "of the three phases, in which you `/fasa fire`. `/help topic:fasa` has the rest."
    )
    slash_commands = (GameCommand(cog.group, before="fleet"),)
    headlines = MappingProxyType({Fire: (Tally,), ReportHit: (Tally,)})

    def ship_sheet(self, view: View, ship: Ship) -> str:
        return fasa_sheet(view.get(FasaShip, ship.id))

    def design_sheet(self, design: Design) -> str:
        return fasa_sheet(_as_built(design))

    def design_of(self, view: View, ship: Ship) -> Design:
        return view.get(FasaShip, ship.id).design

    def design_page(self, design: Design) -> Post:
        """Its ships carry no officers, so it counts no berths."""
        text = lines(self.design_facts(design), self.design_sheet(design))
        return Post(text, title=plain(design.name), picture=self.design_picture(design))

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
        return (next_button(event.battle, 1, ALLOCATION),)

    def moment(self, view: View, battle: Battle) -> str:
        return view.get(Phases, battle.id).shown

    def status_head(self, view: View, battle: Battle, waiting: str) -> str:
        phases = view.get(Phases, battle.id)
        head = lines(f"A table battle, in {phases.shown}.", waiting, unsealed(view, phases))
        return paragraphs(head, damage_to_come(view, phases))

    def next_turn_button(self, view: View, battle: Battle) -> Button:
        phases = view.get(Phases, battle.id)
        return next_button(battle.id, phases.turn, phases.phase)

    def private_events(self, events: list[Event], entry: Entry, view: View) -> list[Event]:
        began = next((event for event in entry.events if isinstance(event, PhaseBegan) and event.phase), None)
        return briefed(events, began, view) if began and events else events
