"""The order that says how a living ship shares its power, from now on."""

from collections.abc import Iterable, Iterator

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.power import DEFAULT, POWER, Split, plan_words, read_plan, sharing_rules
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.ship import Effect, FullThrustShip

MOST_OFFERED = 12


def _planned(ft_ship: FullThrustShip, side: int, words: str) -> FullThrustShip:
    plan = Effect(id=POWER, text=f"Power: {words}", system=words, secret_to=side)
    return ft_ship.without(POWER) if words == DEFAULT else ft_ship.without(POWER).having(plan)


class SharePower(Device):
    words = ("power",)
    label = "Power"
    effect = "how it is shared, until you change it"
    takes_text = True
    standing = True
    moments = ("prepare",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return bool(view.get(FullThrustShip, ship.id).design.power)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        return plan_words(read_plan(text))

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        ft_ship = view.get(FullThrustShip, ship.id)
        for name, preset in sharing_rules().presets.items():
            thrust = _planned(ft_ship, ship.side, name).budget.bought_thrust
            now = "in force: " * (preset is ft_ship.budget.plan)
            yield Setting(name, name.capitalize(), f"{now}thrust up to {thrust}; {preset.detail}")
        yield from _tunings(ft_ship)

    def check(self, context: DeviceContext) -> None:
        ft_ship, plan = context.ft_ship, read_plan(context.use.text)
        if not ft_ship.design.power:
            raise Refusal(f"Only a Sa'Vasku ship shares its power, and {context.ship.name} is not one.")
        if context.use.tags:
            raise Refusal("`power` is for the whole ship, and takes no systems.")
        if isinstance(plan, Split) and sum(plan) > ft_ship.power:
            raise Refusal(f"{context.ship.name} has {ft_ship.power} power, and that takes {sum(plan)}.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        context.draft.put(_planned(context.ft_ship, context.ship.side, plan_words(read_plan(context.use.text))))


def _tunings(ft_ship: FullThrustShip) -> Iterator[Setting]:
    """Each fixes the figures, and takes from the attack pool or gives to it."""
    budget = ft_ship.budget
    now = budget.usual_split
    screens = {budget.screens_for(power): power for power in reversed(range(budget.screen_power(budget.power) + 1))}
    tunings = [
        *(
            ("Fix the thrust", f"Thrust {n}", {"move": budget.cost_of_thrust(n)})
            for n in range(min(MOST_OFFERED, ft_ship.drive_thrust) + 1)
        ),
        *(
            ("Fix the screens", f"Screen level {n}", {"defence": screens[n]})
            for n in sorted(screens)
            if len(screens) > 1
        ),
        *(("Fix the repair pool", f"Repair pool {n}", {"repair": n}) for n in range(MOST_OFFERED + 1)),
    ]
    for heading, label, pool in tunings:
        wanted = now._replace(attack=0, **pool)
        if sum(wanted) <= ft_ship.power:
            split = wanted.cut_to(ft_ship.power)
            yield Setting(str(split), label, ", ".join(f"{name} {n}" for name, n in split._asdict().items()), heading)
