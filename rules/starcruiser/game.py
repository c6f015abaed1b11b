"""Star Cruiser as the campaign sees it. Of a ship's damage, the bot keeps only its hull hits."""

from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import Literal

import data
from rules.battle.agenda import Step
from rules.battle.battle import current
from rules.battle.battlefield import Battlefield
from rules.battle.game import Hit, Referee
from rules.battle.spoils import wreck
from rules.core.draft import Draft
from rules.core.names import whole_number
from rules.core.ships import Design, Ship
from rules.core.state import Campaign
from rules.starcruiser.crew import BEST_CQ, WORST_CQ
from rules.starcruiser.cruiser import GAME, Cruiser, CruiserDesign, read_design

WEEKS_TO_MEND_A_HULL = 4


@cache
def _invented() -> tuple[CruiserDesign, ...]:
    return tuple(read_design(table, table["name"]) for table in data.table(f"designs/{GAME}")["design"])


class HullHits(Step):
    kind: Literal["hull-hits"] = "hull-hits"
    hit: Hit

    def run(self, draft: Draft) -> Sequence[Step]:
        ship, cruiser = draft.get(Ship, self.hit.ship), draft.get(Cruiser, self.hit.ship)
        if not ship.active:
            return ()
        cruiser = draft.update(cruiser, damage=min(cruiser.design.hull, cruiser.damage + self.hit.points))
        if (battle := current(draft)) and self.hit.by and self.hit.points:
            draft.update(battle, bloodied=True)
        draft.announce(f"{ship.name} takes {self.hit.points} damage: {cruiser.condition}.", ship.ref)
        if not cruiser.hull_left:
            wreck(draft, ship, exploded=False, by=self.hit.by)
        return ()


class EndTurn(Step):
    kind: Literal["star-cruiser-end-turn"] = "star-cruiser-end-turn"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for id in self.ships:
            draft.update(draft.get(Cruiser, id), rolled_this_turn=False)
        return ()


class StarCruiser:
    name = GAME
    referee: Referee | None = None
    carries_officers = False
    corrections: tuple[str, ...] = ("damage", "cq")

    def designs(self) -> Sequence[Design]:
        return _invented()

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        assert isinstance(design, CruiserDesign)
        draft.put(Cruiser(id=ship, design=design, cq=design.cq))

    def forget(self, draft: Draft, ship: Ship) -> None:
        draft.drop(Cruiser, ship.id)

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        return campaign.get(Cruiser, ship.id).condition

    def hull_left(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(Cruiser, ship.id).hull_left

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        return campaign.get(Cruiser, ship.id).damage > 0

    def repair(self, draft: Draft, ship: Ship) -> None:
        cruiser = draft.get(Cruiser, ship.id)
        draft.update(cruiser, damage=max(0, cruiser.damage - ceil(cruiser.design.hull / WEEKS_TO_MEND_A_HULL)))

    def strike(self, hit: Hit) -> Step:
        return HullHits(hit=hit)

    def take_station(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        """Star Cruiser ships have no alert status."""

    def end_turn(self, ships: Sequence[Ship]) -> Step:
        return EndTurn(ships=tuple(ship.id for ship in ships))

    def stand_down(self, draft: Draft, ship: Ship) -> None:
        """Kafers sink back to where they began. Other crews keep what the umpire has given them."""
        cruiser = draft.get(Cruiser, ship.id)
        cq = cruiser.design.cq if cruiser.design.kafer else cruiser.cq
        draft.update(cruiser, cq=cq, stirred=False, rolled_this_turn=False)

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str:
        cruiser = draft.get(Cruiser, ship.id)
        least, most = (WORST_CQ, BEST_CQ) if field == "cq" else (0, cruiser.design.hull - 1)
        return draft.update(cruiser, **{field: whole_number(typed, field, least, most)}).condition
