"""Star Cruiser as the campaign sees it. Of a ship's damage, only its hull hits outlast a battle."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, Literal

from rules.battle.agenda import Step
from rules.battle.game import Game, Hit
from rules.battle.officers.ordered import HeldActions
from rules.battle.referee import Referee
from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield
from rules.battle.tabletop_choices import TabletopChoices
from rules.battle.unseen_repairs import after_correction, with_boxes
from rules.core.draft import Draft
from rules.core.events import Audience, Event
from rules.core.files.decoding import section
from rules.core.names import fold, new_name, whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship
from rules.core.state import Campaign, View
from rules.starcruiser import corrections as starcruiser_corrections
from rules.starcruiser import tables
from rules.starcruiser.choices.tabletop import StarCruiserTabletop
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ
from rules.starcruiser.damage import HullHits
from rules.starcruiser.design import GAME, StarCruiserDesign, read_design
from rules.starcruiser.events import CrewQualitySet
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.records import HexPosition
from rules.starcruiser.referee import StarCruiserReferee
from rules.starcruiser.season import StarCruiserSeason
from rules.starcruiser.ship import BEST_RATING, StarCruiserShip
from rules.starcruiser.turn.chit_draw import Cup, refill

WEEKS_TO_REPAIR_A_HULL = 4


class EndStarCruiserTurn(Step):
    kind: Literal["star-cruiser-end-turn"] = "star-cruiser-end-turn"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for id in self.ships:
            draft.update(draft.get(StarCruiserShip, id), rolled_this_turn=False)
        if cup := draft.find(Cup, draft.battle):
            refill(draft, cup)
        return ()


class TablesLoaded(Event):
    kind: Literal["cruiser-tables-loaded"] = "cruiser-tables-loaded"
    name: str


class StarCruiser(Game):
    name = GAME
    title = "Star Cruiser"
    referee: Referee | None = StarCruiserReferee()
    map_units: Literal["mu", "hexes"] | None = "hexes"
    season: GameSeason | None = StarCruiserSeason()
    tabletop: TabletopChoices = StarCruiserTabletop()
    carries_officers = True
    design_keys: tuple[str, ...] = ("ma",)
    file_keys: tuple[str, ...] = tables.KEYS
    file_hint: str | None = "Star Cruiser tables (`detection`)"
    corrections: tuple[str, ...] = (
        "damage",
        "cq",
        "squadron",
        "rating",
        "fleet-rating",
        *starcruiser_corrections.FIELDS,
    )

    def read_design(self, table: Any, place: str) -> Design:
        if self.recognises(table):
            raise Refusal(f'{place} has `ma`, as a Star Cruiser design does. Add `game = "star-cruiser"`.')
        return read_design(table, place)

    def recognises(self, table: Any) -> bool:
        """A file whose hull is a table is another program's, and may hold any key."""
        unnamed = section(table, "game") is None and not isinstance(section(table, "hull"), dict)
        return unnamed and section(table, "ma") is not None

    def load_document(self, draft: Draft, document: Any) -> None:
        loaded = draft.put(tables.LoadedTables(id=draft.new_id(), tables=tables.read_tables(document)))
        draft.emit(TablesLoaded(name=loaded.tables.name))

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        assert isinstance(design, StarCruiserDesign)
        draft.put(StarCruiserShip(id=ship, design=design, cq=design.cq))

    def forget(self, draft: Draft, ship: Ship) -> None:
        draft.drop(StarCruiserShip, ship.id)

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(StarCruiserShip, ship.id).condition

    def hull_left(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(StarCruiserShip, ship.id).hull_left

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        return campaign.get(StarCruiserShip, ship.id).damage > 0

    def repair(self, draft: Draft, ship: Ship) -> None:
        sc_ship = draft.get(StarCruiserShip, ship.id)
        draft.update(sc_ship, damage=max(0, sc_ship.damage - ceil(sc_ship.design.hull / WEEKS_TO_REPAIR_A_HULL)))

    def hull_damage(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(StarCruiserShip, ship.id).damage

    def repair_hull(self, draft: Draft, ship: Ship, boxes: int) -> None:
        was = draft.get(StarCruiserShip, ship.id)
        draft.update(was, damage=was.damage - boxes, unseen=with_boxes(was.unseen, ship, boxes))

    def strike(self, hit: Hit) -> Step:
        return HullHits(hit=hit)

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        draft.update(draft.get(StarCruiserShip, ship.id), unseen=None)
        for given in (given for given in field.assignments if fold(given.ship) == fold(ship.name)):
            draft.update(draft.get(StarCruiserShip, ship.id), **given.model_dump(exclude={"ship"}))

    def end_turn(self, ships: Sequence[Ship]) -> Step:
        return EndStarCruiserTurn(ships=tuple(ship.id for ship in ships))

    def use_spare_actions(self, draft: Draft, ship: Ship) -> None:
        OFFICERS.use_spare_actions(draft, ship)

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        """Kafers sink back to where they began. Other crews keep what the umpire has given them."""
        sc_ship = draft.get(StarCruiserShip, ship.id)
        cq = sc_ship.design.cq if sc_ship.design.kafer else sc_ship.cq
        draft.update(sc_ship, cq=cq, stirred=False, rolled_this_turn=False, kept_by=None, prepared=())
        draft.drop(HeldActions, ship.id)
        draft.drop(Cup, ship.battle or 0)

    def values(self, view: View, ship: Ship) -> Mapping[str, object]:
        values: dict[str, object] = {}
        if sc_ship := view.find(StarCruiserShip, ship.id):
            values |= {"damage": sc_ship.damage, "squadron": sc_ship.squadron}
            values |= {"rating": sc_ship.rating, "fleet-rating": sc_ship.fleet_rating}
            values |= {} if sc_ship.masked else {"cq": sc_ship.cq}
        if position := view.find(HexPosition, ship.id):
            values |= {
                "hex": position.at,
                "course": position.course,
                "speed": position.speed,
                "knocked-out": position.lost,
                "fired": position.fired,
                "flights": [remote.tag for remote in position.remotes],
                "flight": [f"{remote.tag} {remote.count} {remote.type} {remote.at}" for remote in position.remotes],
                "launched": position.launched,
            }
        return values

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str | None:
        sc_ship = draft.get(StarCruiserShip, ship.id)
        if field in starcruiser_corrections.FIELDS:
            starcruiser_corrections.correct(draft, ship, field, typed)
            return None
        if field == "squadron":
            squadron = None if fold(typed) == "none" else new_name(typed, field)
            draft.update(sc_ship, squadron=squadron)
            return f"squadron {squadron or 'none'}, when squadrons are next formed"
        bounds = {"cq": (WORST_CQ, BEST_CQ), "rating": (1, BEST_RATING), "fleet-rating": (0, BEST_RATING)}
        value = whole_number(typed, field, *bounds.get(field, (0, sc_ship.design.hull - 1)))
        if field == "damage":
            sc_ship = sc_ship.replace(unseen=after_correction(draft, sc_ship.unseen, ship, sc_ship.damage - value))
            return draft.update(sc_ship, damage=value).replace(unseen=None).shown_to(None).condition
        sc_ship = draft.update(sc_ship, **{field.replace("-", "_"): value})
        if field == "cq" and sc_ship.kept_by:
            own = Audience(sides=(ship.side,))
            draft.emit(CrewQualitySet(audience=own, ship=ship.ref, hull=sc_ship.hull, cq=sc_ship.cq))
            return None
        return f"{field} {value}" if "rating" in field else sc_ship.shown_to(None).condition
