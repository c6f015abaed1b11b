"""What players tell the bot from the table about a ship's systems."""

from collections.abc import Callable
from typing import Literal

from rules.battle.agenda import perform
from rules.battle.awards import pay_out, take_out_of_fight
from rules.battle.battle import end_preparations, enemies_of, enter_as_reporter, fighting_ship
from rules.battle.events import Reported
from rules.core.draft import Command, Draft
from rules.core.names import choose, find, slug
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State, own_ship, ship_named
from rules.fullthrust.damage.hits import LoseSystems
from rules.fullthrust.damage.system_loss import Loss
from rules.fullthrust.design.systems import DRIVE, System
from rules.fullthrust.events import BreachRepaired, PickChanged, SystemReported
from rules.fullthrust.ship import BREACH, FullThrustShip, ship_state_of
from rules.officers import deeds
from rules.officers.officer import aboard, note, put_ashore

STATES = ("knocked-out", "repaired", "spent", "launched", "recovered", "dumped", "abandoned")
_SYNONYMS = {
    **dict.fromkeys(("out", "lost", "damaged", "destroyed", "down", "disabled", "hit"), "knocked-out"),
    **dict.fromkeys(("working", "ok", "fixed", "up"), "repaired"),
    "fired": "spent",
}


class ReportSystem(Command):
    kind: Literal["report-system"] = "report-system"
    ship: str
    system: str
    state: str
    by: str | None = None

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        state = choose(self.state, {state: state for state in STATES} | _SYNONYMS, "state")
        if state in ("dumped", "abandoned") and ship.battle:
            fighting_ship(draft, f"#{ship.id}")  # its owner's own choice, in any kind of battle
        else:
            enter_as_reporter(draft, ship, "change its systems")
        ft_ship = ship_state_of(draft, ship)
        if slug(self.system) in (BREACH, "breach"):
            _seal_breach(draft, ship, ft_ship, state)
        elif state == "knocked-out":
            system = ft_ship.system_named(self.system, ft_ship.working())
            if not ft_ship.works(system.tag):
                raise Refusal(f"{system.label} of {ship.name} is already out of action.")
            by = find(self.by, enemies_of(draft, ship), "enemy in this battle").id if self.by else None
            end_preparations(draft)
            perform(draft, LoseSystems(losses=(Loss(ship=ship.id, by=by, failed=(system.tag,)),)))
        else:
            likely = {"repaired": ft_ship.lost, "recovered": ft_ship.launched}.get(state)
            ready = [system for system in ft_ship.working() if system.tag not in ft_ship.launched]
            system = ft_ship.system_named(self.system, ready if likely is None else [*map(ft_ship.system, likely)])
            _CHANGES[state](draft, ship, ft_ship, system)
        if draft.battle:
            draft.emit(Reported())


def _seal_breach(draft: Draft, ship: Ship, ft_ship: FullThrustShip, state: str) -> None:
    breaches = ft_ship.active(BREACH)
    if state != "repaired" or not breaches:
        raise Refusal(f"A hull breach can only be `repaired`, and {ship.name} has {len(breaches) or 'none'}.")
    draft.put(ft_ship.rid_of(BREACH))
    draft.emit(BreachRepaired(ship=ship.ref))


def _repaired(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    if system.tag not in ft_ship.lost:
        raise Refusal(f"{system.label} of {ship.name} is not knocked out.")
    if system.type == "damage-control":
        raise Refusal("A lost damage control party is not repaired. A week in the dockyard replaces it.")
    regrown = bool(ft_ship.design.power) and ft_ship.hull_left > 1
    ft_ship = draft.put(ft_ship.mend(system.tag).consuming(regrown))
    thrust = (ft_ship.drive_thrust, ft_ship.design.thrust) if system.tag == DRIVE else None
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="repaired", thrust=thrust))


def _spent(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    if (system.known and not system.spec.one_shot) or not ft_ship.works(system.tag):
        raise Refusal(f"{system.label} of {ship.name} is not a one-shot weapon that is still loaded.")
    draft.update(ft_ship, spent=(*ft_ship.spent, system.tag))
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="spent"))


def _launched(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    if not system.fighters or not ft_ship.works(system.tag) or system.tag in (*ft_ship.launched, *ft_ship.groups_lost):
        raise Refusal(f"{system.label} of {ship.name} is not a working bay with a group inside.")
    draft.update(ft_ship, launched=(*ft_ship.launched, system.tag))
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="launched"))


def _recovered(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    if system.tag not in ft_ship.launched:
        raise Refusal(f"{system.label} of {ship.name} has no group out.")
    if not ft_ship.works(system.tag):
        raise Refusal(f"{system.label} of {ship.name} is knocked out, and cannot recover a group.")
    draft.update(ft_ship, launched=tuple(tag for tag in ft_ship.launched if tag != system.tag))
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="recovered"))


def _require_failing_core(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    draft.act_for(ship.side, ship.name)
    if system.type != "power-core" or not ft_ship.active("power-core"):
        raise Refusal("Only a power core that has been hit can be dumped or abandoned.")
    draft.put(ft_ship.without("power-core"))


def _dumped(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    _require_failing_core(draft, ship, ft_ship, system)
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="dumped"))
    take_out_of_fight(draft, ship, State.HULK)


def _abandoned(draft: Draft, ship: Ship, ft_ship: FullThrustShip, system: System) -> None:
    _require_failing_core(draft, ship, ft_ship, system)
    draft.emit(SystemReported(ship=ship.ref, tag=system.tag, label=system.label, state="abandoned"))
    take_out_of_fight(draft, ship, State.DESTROYED, by=ft_ship.active("power-core")[0].ship)
    pay_out(draft, ship)
    for officer in aboard(draft, ship.id):
        put_ashore(draft, note(draft, officer, deeds.Aboard(what="abandoned", ship=ship.ref)))


_CHANGES: dict[str, Callable[[Draft, Ship, FullThrustShip, System], None]] = {
    "repaired": _repaired,
    "spent": _spent,
    "launched": _launched,
    "recovered": _recovered,
    "dumped": _dumped,
    "abandoned": _abandoned,
}


class LoseInstead(Command):
    """The owner's pick among unlike systems of the symbol that a card hit."""

    kind: Literal["lose-instead"] = "lose-instead"
    ship: str
    lost: str
    instead: str

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        draft.enter(ship.battle)
        ft_ship = ship_state_of(draft, ship)
        offered = [pick for pick in ft_ship.picks if pick.lost == self.lost and self.instead in pick.instead]
        if not offered or self.lost not in ft_ship.lost or not ft_ship.works(self.instead):
            raise Refusal("That choice has been made, or the turn has moved on.")
        mended = ft_ship.mend(self.lost).replace(
            groups_lost=tuple(tag for tag in ft_ship.groups_lost if tag != self.lost),
            picks=tuple(pick for pick in ft_ship.picks if pick.lost != self.lost),
        )
        draft.put(mended.knock_out(self.instead))
        draft.emit(
            PickChanged(ship=ship.ref, lost=self.instead, label=ft_ship.system(self.instead).label, spared=self.lost)
        )
