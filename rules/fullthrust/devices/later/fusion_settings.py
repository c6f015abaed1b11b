"""Setting fusion arrays as flares or torpedoes: free with a battle's first orders, and later a turn off line."""

from collections.abc import Iterable

from rules.battle.battle import battle_of
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.systems import System
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.ship import Effect
from rules.fullthrust.weapons.later.fusion_array import FUSION

_SETTINGS = {"flare": "surest close in, heaviest far off", "torpedo": "heaviest close in, surest far off"}


def _named(text: str) -> str:
    if not (typed := text.removeprefix("to ")):
        raise Refusal("Say how to set it: `set fusion flare` or `set fusion torpedo`.")
    names = {name: name for name in _SETTINGS} | {"flares": "flare", "torpedoes": "torpedo"}
    return choose(typed, names, "setting of a fusion array")


class SetFusion(Device):
    words = ("set fusion", "set fusion array", "set fusion arrays")
    effect = "after the first turn, it sits out a turn"
    types = (FUSION,)
    takes_text = True
    moments = ("prepare",)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return _named(text)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        return [Setting(name, f"Fusion {name}", detail) for name, detail in _SETTINGS.items()]

    def check(self, context: DeviceContext) -> None:
        if not self._changed(context):
            raise Refusal(f"That is already set to {_named(context.use.text)}.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for array in self._changed(context):
            ft_ship = context.ft_ship.set_to(array.tag, _named(context.use.text))
            resting = Effect(id=FUSION, text=f"{array.tag} is off line", turns=1, system=array.tag)
            context.draft.put(ft_ship.having(resting) if battle_of(context.draft, context.ship).joined else ft_ship)

    def _changed(self, context: DeviceContext) -> list[System]:
        wanted, ft_ship = _named(context.use.text), context.ft_ship
        return [s for s in context.systems() if (ft_ship.setting(s.tag) or s.spec.numbers["setting"]) != wanted]
