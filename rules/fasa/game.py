"""FASA as the campaign sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import Any, Literal

from rules.battle.agenda import Step, perform
from rules.battle.answers import settle_all
from rules.battle.battle import Battle, open_battles
from rules.battle.game import Game, Hit
from rules.battle.officers.ordered import HeldActions
from rules.battle.referee import Referee
from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield
from rules.battle.tabletop_choices import TabletopChoices
from rules.battle.unseen_repairs import with_boxes
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.files.decoding import section
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import Campaign, View
from rules.core.todo import TodoItem
from rules.fasa import corrections, crew_efficiency
from rules.fasa.charts import charts
from rules.fasa.charts.csv_import import read_sheet
from rules.fasa.charts.load import load_charts
from rules.fasa.choices.menus import FasaTabletop
from rules.fasa.commands import thrown
from rules.fasa.damage import damage_superstructure, tally
from rules.fasa.design.design import GAME, FasaDesign
from rules.fasa.design.toml_import import read_design, remarks
from rules.fasa.events import SuperstructureHit
from rules.fasa.house_rules import ask_about_shields, switch_on
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.phases import Phases
from rules.fasa.power.state import Power
from rules.fasa.referee import FasaReferee
from rules.fasa.season import FasaSeason, opening_power, with_systems_mended
from rules.fasa.ship import FasaShip
from rules.fasa.todo import allocations_owed, perks_owed
from rules.fasa.turn.steps import EndFasaTurn, NextPhase, announce_phase, has_a_phase_to_come

WEEKS_TO_REPAIR_A_HULL = 4


class DirectDamage(Step):
    """Damage that names no shield side, such as a neighbour's explosion."""

    kind: Literal["fasa-batter"] = "fasa-batter"
    hit: Hit

    def run(self, draft: Draft) -> Sequence[Step]:
        ship = draft.get(Ship, self.hit.ship)
        if ship.active:
            draft.emit(SuperstructureHit(ship=ship.ref, points=self.hit.points))
            damage_superstructure(draft, ship, self.hit.points, self.hit.by)
            tally(draft, ship)
        return ()


class Fasa(Game):
    name = GAME
    title = "FASA"
    referee: Referee | None = FasaReferee()
    map_units: Literal["mu", "hexes"] | None = "hexes"
    season: GameSeason | None = FasaSeason()
    has_phases = True
    carries_officers = True
    tabletop: TabletopChoices = FasaTabletop()
    why_no_pool: str | None = (
        "This FASA ship has no officers to train. An umpire raises its crew's efficiency: `/fasa award`."
    )
    design_keys: tuple[str, ...] = ("superstructure", "warp")
    file_keys: tuple[str, ...] = charts.TABLES
    file_hint: str | None = "FASA charts (`[firing]`)"
    spreadsheet_hint: str | None = "FASA charts need a heading row such as `Range, A, B` or `Damage A, Location`."
    corrections: tuple[str, ...] = corrections.FIELDS

    def read_design(self, table: Any, place: str) -> Design:
        return read_design(table, place)

    def recognises(self, table: Any) -> bool:
        """A file whose hull is a table is another program's, and may hold any key."""
        foreign = isinstance(section(table, "hull"), dict) or section(table, "game", "mass", "ma") is not None
        return section(table, *self.design_keys) is not None and not foreign

    def load_document(self, draft: Draft, document: Any) -> None:
        load_charts(draft, charts.read_charts(document))

    def load_spreadsheet(self, draft: Draft, text: str) -> bool:
        if sheet := read_sheet(text):
            load_charts(draft, sheet)
        return sheet is not None

    def remarks(self, campaign: Campaign, design: Design) -> Iterable[str]:
        assert isinstance(design, FasaDesign)
        return remarks(campaign, design)

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        assert isinstance(design, FasaDesign)
        draft.put(FasaShip.built(ship, design))

    def forget(self, draft: Draft, ship: Ship) -> None:
        draft.drop(FasaShip, ship.id)

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(FasaShip, ship.id).condition

    def hull_left(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FasaShip, ship.id).superstructure

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        now = campaign.get(FasaShip, ship.id)
        return any((now.damage, now.warp_lost, now.impulse_lost, now.tracks, now.grids_out, now.weapons, now.pods_gone))

    def repair(self, draft: Draft, ship: Ship) -> None:
        """Every system, and a quarter of the superstructure. Armour cannot be replaced."""
        was = draft.get(FasaShip, ship.id)
        damage = max(0, was.damage - ceil(was.design.superstructure / WEEKS_TO_REPAIR_A_HULL))
        draft.put(FasaShip(id=was.id, design=was.design, crew=was.crew, armour=was.armour, damage=damage))

    def repair_systems(self, draft: Draft, ship: Ship) -> bool:
        was = draft.get(FasaShip, ship.id)
        return draft.put(with_systems_mended(was)) != was

    def hull_damage(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FasaShip, ship.id).damage

    def repair_hull(self, draft: Draft, ship: Ship, boxes: int) -> None:
        was = draft.get(FasaShip, ship.id)
        draft.update(was, damage=was.damage - boxes, unseen=with_boxes(was.unseen, ship, boxes))

    def strike(self, hit: Hit) -> Step:
        return DirectDamage(hit=hit)

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        draft.put(Phases(id=draft.get(Ship, ship.id).battle or 0))
        draft.put(opening_power(draft, ship, field))
        draft.update(draft.get(FasaShip, ship.id), unseen=None)

    def next_phase(self, draft: Draft, battle: Battle, phase: int | None, dice: str | None) -> bool:
        phases = draft.get(Phases, battle.id)
        if phase not in (None, phases.phase):
            raise Refusal(f"The phase has moved on: {battle.name} is in {phases.shown}.")
        if not has_a_phase_to_come(draft, battle):
            return False
        settle_all(draft)
        perform(draft, NextPhase(), thrown=thrown(draft, dice))
        return True

    def end_of_turn_dice(self, draft: Draft, typed: str | None) -> tuple[int, ...]:
        return thrown(draft, typed, 100)

    def end_turn(self, ships: Sequence[Ship]) -> Step:
        return EndFasaTurn()

    def use_spare_actions(self, draft: Draft, ship: Ship) -> None:
        OFFICERS.use_spare_actions(draft, ship)

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        fasa_ship = draft.get(FasaShip, ship.id)
        crew = fasa_ship.crew.replace(casualties=0, suspended=())
        draft.update(fasa_ship, crew=crew, cloaked=False, declared=(), lock=None, fell_at=None, prepared=())
        draft.drop(HeldActions, ship.id)
        draft.drop(Power, ship.id)
        draft.drop(Phases, ship.battle or 0)

    def values(self, view: View, ship: Ship) -> Mapping[str, object]:
        fasa_ship = view.find(FasaShip, ship.id)
        if fasa_ship is None:
            return {}
        crew = fasa_ship.crew
        harmed = [*dict(fasa_ship.weapons), *(track.system for track in fasa_ship.tracks), *fasa_ship.grids_out]
        harmed += ["pods"] * fasa_ship.pods_gone
        position = view.find(FasaPosition, ship.id)
        return {
            **({"hex": position.at, "course": position.course} if position and not position.hidden else {}),
            "damage": fasa_ship.damage,
            "warp": fasa_ship.warp,
            "impulse": fasa_ship.impulse,
            "armour": fasa_ship.armour,
            "mended": [f"{system} damaged" for system in harmed] or "nothing damaged",
            "casualties": f"{crew.casualties:g}",
            "perks": crew.perks,
            "efficiency": crew.efficiency,
            "starting-efficiency": crew.start,
            "captain": crew.captain,
            "tactical": crew.tactical,
        }

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str:
        return corrections.correct(draft, ship, field, typed)

    def on_commission(self, draft: Draft, design: Design) -> None:
        assert isinstance(design, FasaDesign)
        switch_on(draft, design)

    def on_battle_opened(self, draft: Draft, battle: Battle) -> None:
        ask_about_shields(draft, battle)

    def on_table_turn(self, draft: Draft, battle: Battle) -> None:
        if phases := draft.find(Phases, battle.id):
            announce_phase(draft, battle, phases)

    def news(self, campaign: Campaign) -> Iterable[Event]:
        return crew_efficiency.news(campaign)

    def todo_items(self, campaign: Campaign, ships: Sequence[Ship]) -> Iterable[TodoItem]:
        return (*allocations_owed(campaign, ships), *perks_owed(campaign, ships))

    def faults(self, campaign: Campaign) -> Iterator[str]:
        ships = [ship for ship in campaign.all(Ship) if ship.battle and campaign.find(FasaShip, ship.id)]
        if {(ship.id, ship.side) for ship in ships} != {(power.id, power.side) for power in campaign.all(Power)}:
            yield "a FASA ship's power and its battle do not go together"
        turns = {battle.id: battle.turn for battle in open_battles(campaign)}
        if {ship.battle: turns.get(ship.battle or 0) for ship in ships} != {p.id: p.turn for p in campaign.all(Phases)}:
            yield "a FASA battle has lost count of its phases"
