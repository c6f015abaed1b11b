"""The rockets of one pod that are on target. Each that point defence misses does a d3, half-piercing."""

from collections.abc import Iterator, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft, CraftMission, launch, target_in_sight
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.weapon import half_piercing, smaller_die


class Rockets(PlacedOrdnance):
    type = "rockets"
    danger = 1.0

    def reach(self, craft: Craft) -> float:
        return 0

    def detail(self, craft: Craft) -> str:
        return f"{count(craft.strength, 'rocket')} on target"

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        return target_in_sight(draft, craft)

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for target in targets if kills < craft.strength else ():
            run = AttackRun(draft, craft, target)
            dice = [run.die() for _ in range(craft.strength - kills)]
            yield run.hit("missile", dice, [half_piercing(*run.warhead([smaller_die(die, 3) for die in dice]))])


def send_rockets(draft: Draft, ship: Ship, tag: str, target: Ship, hits: int) -> None:
    """They are drawn where it is bound. Like all small craft, they cannot find a cloaked ship."""
    here, there = draft.get(Position, ship.id), draft.get(Position, target.id)
    if hits and not there.hidden_by:
        at, mission = holding_on(draft, there), CraftMission(task="attack", ship=target.id)
        launch(draft, ship, tag, "salvo", Rockets.type, at=at, trail=(here.at,), strength=hits, mission=mission)
