"""Choosing which pod a launcher fires at ships, and what a leech does afterwards."""

from collections.abc import Iterable, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting, Upkeep
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import LEECH, FullThrustShip
from rules.fullthrust.weapons.savasku.pod_launcher import LANCE, LAUNCHER

_BITE = catalogue()[LAUNCHER].numbers[LEECH]
_PODS = {LEECH: f"{_BITE} damage a turn, until it is repaired", LANCE: "a die of piercing damage"}
NEARLY_DEAD = 6
"""Hull boxes. The computer fires a lance at such a ship, which would not last long enough for a leech."""


def _named(text: str) -> str:
    if not (typed := text.removeprefix("to ")):
        raise Refusal("Say which pod: `set pods leech` or `lance`. Interceptors fire by themselves.")
    return choose(typed, {pod: pod for pod in _PODS}, "pod to fire at a ship")


class SetPods(Device):
    words = ("set pods", "set pod")
    effect = "leech or lance, until you change it"
    types = (LAUNCHER,)
    takes_text = True
    moments = ("prepare",)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return _named(text)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        return [Setting(pod, f"{pod.title()} pods", detail) for pod, detail in _PODS.items()]

    def check(self, context: DeviceContext) -> None:
        context.systems()
        _named(context.use.text)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        named = {tag for use in context.order.uses if use.word == self.words[0] for tag in use.tags}
        for launcher in (each for each in context.systems() if context.use.tags or each.tag not in named):
            context.draft.put(context.ft_ship.set_to(launcher.tag, _named(context.use.text)))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        for launcher in solver.ft_ship.working(LAUNCHER):
            for volley in (volley for volley in order.volleys if launcher.tag in volley.weapons):
                pod = LANCE if solver.campaign.get(FullThrustShip, volley.target).hull_left <= NEARLY_DEAD else LEECH
                if pod != (solver.ft_ship.setting(launcher.tag) or LEECH):
                    yield self.use(text=pod, tags=(launcher.tag,))


class LeechesFeed(Upkeep):
    def work(self, draft: Draft, ship: Ship) -> Iterable[Hit]:
        leeches = draft.get(FullThrustShip, ship.id).active(LEECH)
        return [Hit(ship=ship.id, by=leech.ship, points=_BITE, cause="a leech") for leech in leeches]
