"""The helm. Each choice adds a step to the plot, ahead of any run straight on."""

from collections.abc import Iterator

from rules.core.choices import Choice, Menu, dotted, submenu
from rules.fasa.choices.refereed.chooser import FasaChooser
from rules.fasa.choices.refereed.summary import ending, move_words
from rules.fasa.movement import plot, stress
from rules.fasa.orders.forecast import TurnForecast


def _added(chooser: FasaChooser, label: str, step: str, detail: str = "") -> Iterator[Choice]:
    """A plot by phases that has no room for the step runs on through them instead."""

    def effect(forecast: TurnForecast) -> str:
        return dotted(_stress(forecast) if step in plot.EMERGENCY else None, detail)

    steps = chooser.order.plot.rstrip(plot.AHEAD)
    rest = chooser.order.plot[len(steps) :]
    for start in dict.fromkeys((steps, steps.replace(plot.NEXT_PHASE, ""))):
        order = chooser.order.replace(intent=None, plot=start + step + rest)
        if choice := next(chooser.offer(label, order, effect), None):
            yield choice
            return


def _stress(forecast: TurnForecast) -> str:
    warp, superstructure = stress.stress_of(forecast.view, forecast.fasa_ship, forecast.speed)
    return f"costs {warp} warp and {superstructure} superstructure, and -{stress.TO_HIT} to hit"


def _undo(chooser: FasaChooser, label: str) -> Iterator[Choice]:
    if whole := chooser.order.plot:
        steps = whole.rstrip(plot.AHEAD)
        shorter = steps[:-1] + whole[len(steps) :] if steps else ""
        yield from chooser.offer(label, chooser.order.replace(plot=shorter if shorter.strip(plot.NEXT_PHASE) else ""))


def helm_menu(chooser: FasaChooser) -> Menu:
    def items() -> Iterator[Choice]:
        yield from _added(chooser, "⟲ Port", plot.PORT)
        yield from _added(chooser, "Forward", plot.FORWARD)
        yield from _added(chooser, "Starboard ⟳", plot.STARBOARD)
        yield from _undo(chooser, "Undo step")

    return Menu("Helm", items, move_words(chooser.view, chooser.order), as_buttons=True, stays_open=True)


def steps_menu(chooser: FasaChooser) -> Iterator[Menu]:
    """With the helm's buttons, these can make any plot."""

    def items() -> Iterator[Choice]:
        order = chooser.order
        yield from _added(chooser, "Emergency turn to port", plot.HARD_PORT)
        yield from _added(chooser, "Emergency turn to starboard", plot.HARD_STARBOARD)
        yield from _added(chooser, "Astern", plot.ASTERN, "one hex a phase at most")
        yield from _added(chooser, "Wait", plot.WAIT, "spends a movement point in place")
        if plot.AHEAD not in order.plot:
            onward = order.replace(intent=None, plot=order.plot + plot.AHEAD)
            yield from chooser.offer("Then straight on", onward, ending)
            if order.plot.count(plot.NEXT_PHASE) < len(chooser.forecast.points) - 1:
                later = order.replace(intent=None, plot=order.plot + plot.NEXT_PHASE)
                yield from chooser.offer("Next phase", later, "the steps so far are one phase's")
        yield from _undo(chooser, "Undo step")

    return submenu("Other steps", items, "emergency turns, astern, wait", stays=True)
