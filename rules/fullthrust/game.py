"""Full Thrust as the campaign sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from rules.battle.agenda import Step
from rules.battle.game import Game, Hit
from rules.battle.referee import Referee
from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield
from rules.battle.tabletop_choices import TabletopChoices
from rules.battle.unseen_repairs import with_boxes
from rules.battle.workshop import Workshop
from rules.core.draft import Command, Draft
from rules.core.events import Event
from rules.core.files.decoding import key, section
from rules.core.model import Record
from rules.core.names import fold
from rules.core.ships import Design, Ship
from rules.core.state import Campaign, View
from rules.fullthrust.alert_status import at_alert
from rules.fullthrust.commands.cards import DrawEvent
from rules.fullthrust.commands.tabletop_choices import FullThrustTabletop
from rules.fullthrust.damage.corrections import FIELDS, correct, values
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.defences.regeneration import regrown
from rules.fullthrust.design import ship_builder_import
from rules.fullthrust.design.design import GAME, FullThrustDesign
from rules.fullthrust.design.imported_again import plays_more
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.system_text import likely_meant
from rules.fullthrust.design.systems import Edition, spellings
from rules.fullthrust.design.toml_export import table_of
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.events import SystemsLost
from rules.fullthrust.officers.use_action import use_action
from rules.fullthrust.referee import FullThrustReferee
from rules.fullthrust.season import FullThrustSeason
from rules.fullthrust.ship import Alert, FullThrustShip, Scan
from rules.fullthrust.turn_end import EndFullThrustTurn
from rules.fullthrust.workshop.workshop import FullThrustWorkshop
from rules.officers.actions import ActionCost
from rules.officers.officer import aboard


class FullThrust(Game):
    name = GAME
    title = "Full Thrust"
    referee: Referee | None = FullThrustReferee()
    season: GameSeason | None = FullThrustSeason()
    workshop: Workshop | None = FullThrustWorkshop()
    map_units: Literal["mu", "hexes"] | None = "mu"
    has_labels = True
    tabletop: TabletopChoices = FullThrustTabletop()
    carries_officers = True
    corrections: tuple[str, ...] = FIELDS
    design_keys: tuple[str, ...] = ("ships", "hull", "mass", "thrust")
    alerts: tuple[str, ...] = tuple(alert.value for alert in Alert)
    sealed_rulings: tuple[type[Command], ...] = (DrawEvent,)

    def read_design(self, table: Any, place: str) -> Design:
        return ship_builder_import.read_ship(table, place) if self.recognises(table) else read_design(table, place)

    def recognises(self, table: Any) -> bool:
        """The Ship Builder's hull and systems are tables, where ours are a number and texts."""
        parts = section(table, "systems", "weapons")
        has_tables = isinstance(parts, list) and any(isinstance(part, dict) for part in parts)
        return isinstance(section(table, "hull"), dict) or (has_tables and section(table, "game") is None)

    def designs_in(self, document: Any) -> Sequence[Any]:
        return list(ship_builder_import.ships_in(document))

    def remarks(self, campaign: Campaign, design: Design) -> Iterator[str]:
        assert isinstance(design, FullThrustDesign)
        for unknown in design.unknown_systems:
            slip = f" (did you mean {meant}?)" if (meant := likely_meant(unknown, design.edition)) else ""
            if design.edition is Edition.SECOND and spellings().get(key(unknown)):
                slip = " (only Fleet Book designs have it)"
            yield f"unknown system {unknown}{slip}: kept, and rolled at thresholds"
        yield from design.notes
        fitted = {system.spec.counts_as or system.type for system in design.systems}
        if "fire-control" not in fitted and any(system.spec.beam for system in design.systems):
            yield "it has no fire control, so its beams cannot fire at ships"
        if irregular := irregularities(design):
            yield f"a house design: {'; '.join(irregular)}"

    def plays_more(self, earlier: Design, design: Design) -> bool:
        return (
            isinstance(earlier, FullThrustDesign)
            and isinstance(design, FullThrustDesign)
            and plays_more(earlier, design)
        )

    def write_design(self, design: Design) -> dict[str, Any] | None:
        assert isinstance(design, FullThrustDesign)
        return table_of(design)

    def export_format(self, design: Design) -> str | None:
        assert isinstance(design, FullThrustDesign)
        return "Ship Builder JSON" if design.edition is Edition.FLEET_BOOK and not design.power else None

    def export_design(self, design: Design) -> dict[str, Any]:
        assert isinstance(design, FullThrustDesign)
        return builder_ship(design)

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        assert isinstance(design, FullThrustDesign)
        draft.put(FullThrustShip(id=ship, design=design))

    def refit(self, draft: Draft, ship: Ship, design: Design) -> None:
        """It keeps its damage. The systems that it gains all work."""
        ft_ship = draft.get(FullThrustShip, ship.id)
        if isinstance(design, FullThrustDesign) and plays_more(ft_ship.design, design):
            gone = {s.tag for s in ft_ship.design.systems} - {s.tag for s in design.systems}
            lost, groups = ([tag for tag in tags if tag not in gone] for tags in (ft_ship.lost, ft_ship.groups_lost))
            draft.update(ft_ship, design=design, lost=tuple(lost), groups_lost=tuple(groups))
            draft.update(ship, design=design.name)

    def forget(self, draft: Draft, ship: Ship) -> None:
        draft.drop(FullThrustShip, ship.id)
        draft.drop(KeptCards, ship.id)

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(FullThrustShip, ship.id).condition

    def hull_left(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).hull_left

    def is_merchant(self, campaign: Campaign, ship: Ship) -> bool:
        return campaign.get(FullThrustShip, ship.id).design.merchant

    def hides_damage(self, campaign: Campaign) -> bool:
        return campaign.options.sensors

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        ft_ship = campaign.get(FullThrustShip, ship.id)
        return any((ft_ship.damage, ft_ship.armour_lost, ft_ship.lost, ft_ship.groups_lost, ft_ship.parties_lost))

    def repair(self, draft: Draft, ship: Ship) -> None:
        """All systems and armour, and as many boxes as the deepest damaged row holds."""
        ft_ship = draft.get(FullThrustShip, ship.id)
        deepest = ft_ship.replace(damage=max(0, ft_ship.damage - 1)).rows_filled
        damage = max(0, ft_ship.damage - ft_ship.design.rows[deepest])
        draft.put(FullThrustShip(id=ship.id, design=ft_ship.design).with_damage(damage))

    def repair_systems(self, draft: Draft, ship: Ship) -> bool:
        ft_ship = draft.get(FullThrustShip, ship.id)
        mended = ft_ship.replace(armour_lost=0, layers_lost=(), lost=(), cold=(), groups_lost=(), parties_lost=0)
        # Docking settles the threshold checks, so all must, or others could tell which ships had docked.
        draft.put(mended.with_damage(mended.damage))
        return mended != ft_ship

    def hull_damage(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).damage

    def repair_hull(self, draft: Draft, ship: Ship, boxes: int) -> None:
        ft_ship = draft.get(FullThrustShip, ship.id)
        unseen = with_boxes(ft_ship.unseen, ship, boxes)
        draft.put(ft_ship.with_damage(ft_ship.damage - boxes).replace(unseen=unseen))

    def strike(self, hit: Hit) -> Step:
        return ResolveHits(hits=(hit,))

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        caught = {fold(name): Alert(status) for name, status in field.alerts}
        ft_ship = draft.get(FullThrustShip, ship.id).replace(unseen=None)
        draft.put(at_alert(ft_ship, caught.get(fold(ship.name), ft_ship.alert), field.scramble))

    def end_turn(self, ships: Sequence[Ship]) -> Step:
        return EndFullThrustTurn(ships=tuple(ship.id for ship in ships))

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        """One-shot weapons are reloaded and fighters recovered. Damage, and spent biomass with it, waits for repair."""
        ft_ship = at_alert(draft.get(FullThrustShip, ship.id), Alert.RED, scramble=False)
        lasting = ("damage", "armour_lost", "layers_lost", "lost", "groups_lost", "parties_lost", "checks_made")
        after = FullThrustShip(
            id=ship.id, design=ft_ship.design, **{field: getattr(ft_ship, field) for field in lasting}
        )
        if ft_ship.design.power:
            after = after.with_damage(ft_ship.design.hull - ft_ship.hull_left).replace(groups_lost=())
        draft.put(regrown(after))
        draft.drop(KeptCards, ship.id)

    def use_spare_actions(self, draft: Draft, ship: Ship) -> None:
        while any(o.hurt for o in aboard(draft, ship.id)) and ActionCost(ship=ship.id, action="cure").payer(draft):
            use_action(draft, ship, "cure", None, None)

    def values(self, view: View, ship: Ship) -> Mapping[str, object]:
        return values(view, ship)

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str | None:
        return correct(draft, ship, field, typed)

    def unscanned(self, view: View) -> Sequence[Record]:
        return [ft_ship for ft_ship in view.all(FullThrustShip) if ft_ship.known < Scan.SYSTEMS]

    def without_settled_choices(self, campaign: Campaign, event: Event) -> Event:
        return _with_open_picks(campaign, event) if isinstance(event, SystemsLost) and event.picks else event


def _with_open_picks(campaign: Campaign, event: SystemsLost) -> SystemsLost:
    ship, ft_ship = campaign.find(Ship, event.ship.id), campaign.find(FullThrustShip, event.ship.id)
    if not (ship and ship.afloat and ft_ship):
        return event.replace(picks=())
    open = {pick.lost for pick in ft_ship.picks if pick.lost in ft_ship.lost}
    picks = (
        pick.replace(instead=tuple(filter(ft_ship.works, pick.instead))) for pick in event.picks if pick.lost in open
    )
    return event.replace(picks=tuple(pick for pick in picks if pick.instead))
