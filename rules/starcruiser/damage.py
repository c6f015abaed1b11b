"""Hull hits, whether reported from a table or rolled by the referee."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import wreck
from rules.battle.battle import current
from rules.battle.game import Hit
from rules.battle.officers.crew_rules import hurt_on
from rules.battle.officers.events import AvoidHit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.starcruiser.combat.carriers import carry
from rules.starcruiser.events import HullDamaged
from rules.starcruiser.officers.crew import CRITICAL_HURTS_ON, OFFICERS
from rules.starcruiser.ship import StarCruiserShip


class HullHits(Step):
    kind: Literal["hull-hits"] = "hull-hits"
    hit: Hit
    critical: bool = False

    def run(self, draft: Draft) -> Sequence[Step]:
        ship, sc_ship = draft.get(Ship, self.hit.ship), draft.get(StarCruiserShip, self.hit.ship)
        if not ship.active:
            return ()
        if self._is_avoided(draft, ship, sc_ship):
            return ()
        lost = OFFICERS.rows_lost(draft, ship)
        sc_ship = draft.update(sc_ship, damage=min(sc_ship.design.hull, sc_ship.damage + self.hit.points))
        if (battle := current(draft)) and self.hit.by and self.hit.points:
            draft.update(battle, bloodied=True)
        draft.emit(HullDamaged(ship=ship.ref, points=self.hit.points, hull=sc_ship.hull))
        if not sc_ship.hull_left:
            wreck(draft, ship, exploded=False, by=self.hit.by)
            carry(draft, ship, self.hit.by)
        elif (now := OFFICERS.rows_lost(draft, ship)) > lost:
            OFFICERS.risk_officers(draft, ship, hurt_on(now))
        elif self.critical:
            OFFICERS.risk_officers(draft, ship, CRITICAL_HURTS_ON)
        return ()

    def _is_avoided(self, draft: Draft, ship: Ship, sc_ship: StarCruiserShip) -> bool:
        """Only fire that would breach or destroy the ship is worth it."""
        after, firer = sc_ship.damage + self.hit.points, draft.find(Ship, self.hit.by)
        if self.hit.cause or (after < sc_ship.design.hull and sc_ship.design.breach(after) == sc_ship.breach):
            return False
        avoided = AvoidHit(points=self.hit.points, firer=firer.name if firer else "missiles")
        return OFFICERS.reacts(draft, ship, "avoid-damage", avoided)
