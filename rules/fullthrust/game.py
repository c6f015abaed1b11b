"""Full Thrust as the campaign sees it."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.battle.agenda import Step
from rules.battle.game import Game, Hit, Referee
from rules.battle.setup import Battlefield
from rules.core.draft import Draft
from rules.core.names import fold, whole_number
from rules.core.ships import Design, Ship
from rules.core.state import Campaign
from rules.fullthrust.alert_status import at_alert
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.design.design import GAME, FullThrustDesign
from rules.fullthrust.design.system_text import likely_meant
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.referee import FullThrustReferee
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.turn_end import EndFullThrustTurn


class FullThrust(Game):
    name = GAME
    referee: Referee | None = FullThrustReferee()
    carries_officers = True
    corrections: tuple[str, ...] = ("damage", "hull", "armour")

    def read_design(self, table: Any, place: str) -> Design:
        return read_design(table, place)

    def remarks(self, campaign: Campaign, design: Design) -> Iterator[str]:
        assert isinstance(design, FullThrustDesign)
        for unknown in design.unknown_systems:
            slip = f" (did you mean {meant}?)" if (meant := likely_meant(unknown, design.edition)) else ""
            yield f"unknown system {unknown}{slip}: kept, and rolled at thresholds"
        yield from design.notes
        fitted = {system.type for system in design.systems}
        if "fire-control" not in fitted and any(system.spec.beam for system in design.systems):
            yield "it has no fire control, so its beams cannot fire at ships"
        if "salvo-launcher" in fitted and not fitted & {"magazine", "extended-magazine"}:
            yield "it has no magazine, so its salvo launchers have nothing to fire"

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        assert isinstance(design, FullThrustDesign)
        draft.put(FullThrustShip(id=ship, design=design))

    def forget(self, draft: Draft, ship: Ship) -> None:
        draft.drop(FullThrustShip, ship.id)
        draft.drop(KeptCards, ship.id)

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(FullThrustShip, ship.id).condition

    def hull_left(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).hull_left

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        ft_ship = campaign.get(FullThrustShip, ship.id)
        return any((ft_ship.damage, ft_ship.armour_lost, ft_ship.lost, ft_ship.groups_lost, ft_ship.parties_lost))

    def repair(self, draft: Draft, ship: Ship) -> None:
        """All systems and armour, and as many boxes as the deepest damaged row holds."""
        ft_ship = draft.get(FullThrustShip, ship.id)
        deepest = ft_ship.replace(damage=max(0, ft_ship.damage - 1)).rows_filled
        damage = max(0, ft_ship.damage - ft_ship.design.rows[deepest])
        draft.put(FullThrustShip(id=ship.id, design=ft_ship.design).with_damage(damage))

    def strike(self, hit: Hit) -> Step:
        return ResolveHits(hits=(hit,))

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        caught = {fold(name): Alert(status) for name, status in field.alerts}
        ft_ship = draft.get(FullThrustShip, ship.id).replace(unseen=None)
        draft.put(at_alert(ft_ship, caught.get(fold(ship.name), ft_ship.alert), field.scramble))

    def end_turn(self, ships: Sequence[Ship]) -> Step:
        return EndFullThrustTurn(ships=tuple(ship.id for ship in ships))

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        """One-shot weapons are reloaded and fighters recovered. Damage waits for a week's repair."""
        ft_ship = at_alert(draft.get(FullThrustShip, ship.id), Alert.RED, scramble=False)
        lasting = ("damage", "armour_lost", "lost", "groups_lost", "parties_lost", "checks_made")
        draft.put(
            FullThrustShip(id=ship.id, design=ft_ship.design, **{field: getattr(ft_ship, field) for field in lasting})
        )
        draft.drop(KeptCards, ship.id)

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str:
        ft_ship = draft.update(draft.get(FullThrustShip, ship.id), unseen=None)
        hull, armour = ft_ship.design.hull, ft_ship.design.armour
        if field == "armour":
            return draft.update(ft_ship, armour_lost=armour - whole_number(typed, "armour left", 0, armour)).condition
        if field == "hull":
            ft_ship = ft_ship.replace(damage=hull - whole_number(typed, "hull left", 1, hull))
        else:
            ft_ship = ft_ship.replace(damage=whole_number(typed, "damage", 0, hull - 1))
        made = tuple(check for check in ft_ship.checks_made if check <= ft_ship.rows_filled)
        return draft.put(ft_ship.replace(checks_made=made)).condition
