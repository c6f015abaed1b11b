"""Setting pulsers for close, medium or long range, which is done with a battle's first orders."""

from collections.abc import Iterable, Sequence

from rules.battle.battle import battle_of
from rules.core.english import count
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder

_SETTINGS = catalogue()["pulser"].numbers["settings"]


def _named(text: str) -> str:
    names: dict[str, str] = {name: name for name in _SETTINGS} | {"short": "close"}
    if not (typed := text.removeprefix("to ").removesuffix(" range")):
        raise Refusal("Say how to set them: `set pulsers close`, `medium` or `long`.")
    return choose(typed, names, "setting of a pulser")


class SetPulsers(Device):
    words = ("set pulsers", "set pulser")
    effect = "now, for the whole battle"
    types = ("pulser", "close-pulser", "long-pulser")
    takes_text = True
    moments = ("prepare",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return super().is_aboard(view, ship) and not battle_of(view, ship).joined

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return _named(text)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        for name, each in _SETTINGS.items():
            yield Setting(name, f"{name.title()} range", f"{count(each['dice'], 'die', 'dice')} to {each['reach']} MU")

    def check(self, context: DeviceContext) -> None:
        context.systems()
        _named(context.use.text)
        if battle_of(context.draft, context.ship).joined:
            raise Refusal("Pulsers are set with a battle's first orders, and stay so.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        named = {tag for use in context.order.uses if use.word == self.words[0] for tag in use.tags}
        for pulser in (each for each in context.systems() if context.use.tags or each.tag not in named):
            context.draft.put(context.ft_ship.set_to(pulser.tag, _named(context.use.text)))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Of those that the design leaves at medium, the ones that bear all round are kept for a brawl."""
        tags = tuple(pulser.tag for pulser in solver.ft_ship.working("pulser") if len(pulser.arcs) == 6)
        free = tags and solver.ft_ship.thrust and not battle_of(solver.campaign, solver.ship).joined
        return [self.use(text="close", tags=tags)] if free else []
