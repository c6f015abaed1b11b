"""What a planet suffers from the fire that is aimed at the bases in it."""

from collections import Counter

from rules.battle.battle import Battle
from rules.core.draft import Draft
from rules.core.participants import Side
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.events import SplashCounted
from rules.fullthrust.table.positions import BattleTable, Position


def count_splash_damage(draft: Draft, battle: Battle) -> None:
    """As the battle closes, each side that went over a planet's limit pays its penalty once."""
    for planet in draft.get(BattleTable, battle.id).bodies:
        totals: Counter[int] = Counter()
        for id in (id for id in battle.ships if draft.get(Position, id).surface == planet.name):
            for firer, points in draft.get(FullThrustShip, id).splash:
                totals[firer] += points
        for id, points in totals.items():
            side = draft.get(Side, id)
            over = planet.splash_limit is not None and points > planet.splash_limit
            if over:
                draft.update(side, victory_points=side.victory_points - planet.splash_penalty)
            draft.emit(
                SplashCounted(
                    side=id,
                    side_name=side.name,
                    planet=planet.name,
                    damage=points,
                    over_limit=planet.splash_limit if over else None,
                    penalty=planet.splash_penalty if over else 0,
                )
            )
