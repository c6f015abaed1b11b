"""Hull hits, whether reported from a table or rolled by the referee."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import wreck
from rules.battle.battle import current
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.starcruiser.combat.carriers import carry
from rules.starcruiser.events import HullDamaged
from rules.starcruiser.ship import StarCruiserShip


class HullHits(Step):
    kind: Literal["hull-hits"] = "hull-hits"
    hit: Hit

    def run(self, draft: Draft) -> Sequence[Step]:
        ship, sc_ship = draft.get(Ship, self.hit.ship), draft.get(StarCruiserShip, self.hit.ship)
        if not ship.active:
            return ()
        sc_ship = draft.update(sc_ship, damage=min(sc_ship.design.hull, sc_ship.damage + self.hit.points))
        if (battle := current(draft)) and self.hit.by and self.hit.points:
            draft.update(battle, bloodied=True)
        draft.emit(HullDamaged(ship=ship.ref, points=self.hit.points, hull=sc_ship.hull))
        if not sc_ship.hull_left:
            wreck(draft, ship, exploded=False, by=self.hit.by)
            carry(draft, ship, self.hit.by)
        return ()
