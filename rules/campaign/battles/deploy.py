"""Choosing a deployment in a battle's first call."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.battle.approach.deployment import Deployment, Flank, Formation, Speed
from rules.battle.approach.events import DeploymentChosen
from rules.battle.battle import Battle, enter_battle
from rules.battle.orders.calls import CallForOrders, battle_of_call, open_call, resume_command, set_ready
from rules.battle.orders.entry import ships_to_order
from rules.campaign.battles.resolve import referee_of
from rules.core.choices import Choice, Menu
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View

FORMATIONS: dict[Formation, tuple[str, str]] = {
    "line": ("Line abreast", "all come into range together"),
    "wedge": ("Wedge", "the first ship leads, the rest fall back on each side"),
    "column": ("Column", "one behind another, on a narrow front"),
}
SPEEDS: dict[Speed, tuple[str, str]] = {
    "slow": ("Slow", "stay longer at long range"),
    "cruising": ("Cruising", "room to speed up or slow down"),
    "fast": ("Fast", "close quickly, but turn wide"),
}
FLANKS: dict[Flank, tuple[str, str]] = {
    "port": ("Port flank", "start well to your left"),
    "centre": ("Centre", "the direct line"),
    "starboard": ("Starboard flank", "start well to your right"),
}


class Deploy(Command):
    """For the ships that the author gives orders to."""

    kind: Literal["deploy"] = "deploy"
    sealed: ClassVar[bool] = True
    call: int
    deployment: Deployment

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, None))
        call, referee, view = open_call(draft, battle, self.call), referee_of(draft, battle), draft.view()
        ships = [ship for ship in ships_to_order(view, call) if referee.approach.deployable(view, ship)]
        if not ships:
            raise Refusal(f"You have no ship to deploy in {battle.name}: each has been placed, or has moved.")
        referee.approach.deploy(draft, call, ships, self.deployment)
        resume_command(draft, battle)
        if referee.order_entry(draft, call, draft.author, view.side).warnings():
            set_ready(draft, call, [draft.author.id], False)
        chosen = DeploymentChosen(by=draft.author.name, ships=tuple(s.ref for s in ships), deployment=self.deployment)
        draft.emit(chosen.replace(has_speed=referee.approach.has_speed, audience=Audience(sides=(ships[0].side,))))


def deployment_words(deployment: Deployment, ships: int, has_speed: bool = True) -> str:
    """A lone ship has no formation."""
    labels = FORMATIONS[deployment.formation][0], SPEEDS[deployment.speed][0] * has_speed, FLANKS[deployment.flank][0]
    return ", ".join(filter(None, labels[ships == 1 :])).lower()


def deployment_menu(view: View, call: CallForOrders, ships: Sequence[Ship]) -> Menu | None:
    """None if none of these ships may be deployed. What is chosen now is in its detail, and is not offered again."""
    approach = referee_of(view, view.get(Battle, call.battle)).approach
    free = [(ship, place) for ship in ships if (place := approach.deployable(view, ship))]
    if not free:
        return None
    now = free[0][1].chosen or approach.usual

    def offer(label: str, detail: str, **change: object) -> Iterator[Choice]:
        if (deployment := now.replace(**change)) != now:
            yield Choice(label, Deploy(call=call.id, deployment=deployment), detail)

    def items() -> Iterator[Choice]:
        for flank, (label, detail) in FLANKS.items():
            yield from offer(label, detail, flank=flank)
        for speed, (label, detail) in SPEEDS.items() if approach.has_speed else ():
            most = max(approach.starting_speed(view, ship, speed) for ship, _ in free)
            yield from offer(label, f"speed {most} · {detail}", speed=speed)
        for formation, (label, detail) in FORMATIONS.items() if free[1:] else ():
            yield from offer(label, detail, formation=formation)

    return Menu("Deploy", items, deployment_words(now, len(free), approach.has_speed))
