"""What a group does when it is caught by fighters, or fired on by ships' guns."""

from collections.abc import Iterable, Sequence

from rules.battle.teams import is_enemy
from rules.core.names import keyword
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.dogfights import speed_of
from rules.fullthrust.craft.fighter_bays import groups_of
from rules.fullthrust.craft.fighter_types import fighter_type_of
from rules.fullthrust.devices.craft_orders import GroupOrder
from rules.fullthrust.devices.device import DeviceContext, Moment, Setting
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder

_TACTICS = {"refuse": ("refuse",), "evade": ("evade",), "both": ("refuse", "evade"), "none": ()}


class Tactics(GroupOrder):
    words = ("tactics",)
    label = "Fighter tactics"
    effect = "refuse dogfights, or evade guns"
    takes_text = True

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return True

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        return [
            Setting("refuse", "Refuse dogfights", "groups as fast get a free shot"),
            Setting("evade", "Evade ships' guns", "1 endurance in each turn under fire"),
            Setting("both", "Refuse and evade"),
            Setting("none", "Stand and fight", "as usual"),
        ]

    def _tactics(self, context: DeviceContext) -> tuple[str, ...]:
        return _TACTICS[keyword(context.use.text, list(_TACTICS), "tactic")]

    def check(self, context: DeviceContext) -> None:
        super().check(context)
        self._tactics(context)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for group in self.chosen(context):
            context.draft.update(group, tactics=self._tactics(context))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """A poor dogfighter refuses while it is faster than every enemy group."""
        view = solver.campaign
        poor = [group for group in groups_of(view, solver.ship) if fighter_type_of(view, group).poor_dogfighter]
        out = craft_in(view, solver.ship.battle, "fighters") if poor else ()
        fastest = max((speed_of(view, each) for each in out if is_enemy(view, solver.ship, each.side)), default=None)
        for text in ("refuse", "none") if fastest else ():
            suited = (group for group in poor if (speed_of(view, group) > (fastest or 0)) == (text == "refuse"))
            if tags := tuple(group.tag for group in suited if group.tactics != _TACTICS[text]):
                yield self.use(text=text, tags=tags)
