"""What can be reported and ordered for a Full Thrust ship at a table, by tap."""

from collections.abc import Iterator
from functools import partial

from rules.battle.battle import enemies_of
from rules.battle.tabletop_choices import Offer, TabletopChoices, TabletopQuestion, may_order, with_items
from rules.core.choices import Choice, Menu
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.alert_status import ALLOWS, SetAlert, title
from rules.fullthrust.commands.action_choices import action_choices
from rules.fullthrust.commands.boarding import BOARDS_WITH, ReportCapture
from rules.fullthrust.commands.cards import DrawThreshold, PlayCard
from rules.fullthrust.commands.tabletop_reports import LoseInstead, ReportSystem
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.damage.layers import layers_of
from rules.fullthrust.design.systems import System
from rules.fullthrust.savasku.tabletop import biomass_choices
from rules.fullthrust.ship import BREACH, Alert, FullThrustShip, Scan
from rules.fullthrust.table.positions import is_surface_base


class FullThrustTabletop(TabletopChoices):
    def has_armour(self, view: View, ship: Ship) -> bool:
        return view.get(FullThrustShip, ship.id).armour_left > 0

    def has_layers(self, view: View, ship: Ship) -> bool:
        ft_ship = view.get(FullThrustShip, ship.id)
        return sum(map(bool, layers_of(ft_ship, is_surface_base(view, ft_ship)))) > 1

    def for_ship(self, view: View, ship: Ship) -> Iterator[Menu]:
        if not ship.active:
            return
        if may_order(view, ship):
            yield Menu("Officers and hails", partial(action_choices, view, ship))
        yield Menu("Knocked out", partial(_knocked_out, view, ship))
        yield Menu("Repaired", partial(_repaired, view, ship))
        yield Menu("Cards, fighters and alert", partial(_rare, view, ship))


def _report(ship: Ship, system: System, state: str) -> ReportSystem:
    return ReportSystem(ship=f"#{ship.id}", system=system.tag, state=state)


def _knocked_out(view: View, ship: Ship) -> Iterator[Offer]:
    """Whoever knocks a system out may earn points for it, so with several enemies it asks which."""
    ft_ship, enemies = view.get(FullThrustShip, ship.id), enemies_of(view, ship)

    def by(report: ReportSystem) -> Iterator[Choice]:
        yield from (Choice(f"By {enemy.name}", report.replace(by=enemy.name)) for enemy in enemies)
        yield Choice("By no ship", report)

    for system in (system for system in (*ft_ship.design.systems, *ft_ship.core) if ft_ship.works(system.tag)):
        label, report = f"Lose {system.tag}", _report(ship, system, "knocked-out")
        if enemies[1:]:
            yield TabletopQuestion(label, partial(by, report), system.label, question="Who did it")
        else:
            yield Choice(label, report.replace(by=enemies[0].name if enemies else None), system.label)


def _repaired(view: View, ship: Ship) -> Iterator[Choice]:
    ft_ship = view.get(FullThrustShip, ship.id)
    for system in map(ft_ship.system, dict.fromkeys(ft_ship.lost)):
        if system.type != "damage-control":
            yield Choice(f"Repair {system.tag}", _report(ship, system, "repaired"), system.label)
    if ft_ship.active(BREACH):
        yield Choice("Seal a hull breach", ReportSystem(ship=f"#{ship.id}", system=BREACH, state="repaired"))


def _rare(view: View, ship: Ship) -> Iterator[Offer]:
    ft_ship = view.get(FullThrustShip, ship.id)
    if may_order(view, ship):
        yield from _owners_choices(view, ship, ft_ship)
    yield from with_items(TabletopQuestion("Biomass", partial(biomass_choices, ship, ft_ship), question="How much"))
    for system in ft_ship.working():
        if system.spec.one_shot or not system.known:
            yield Choice(f"Fire {system.tag}", _report(ship, system, "spent"), f"{system.label} is spent")
        if system.tag in ft_ship.launched:
            yield Choice(f"Recover {system.tag}", _report(ship, system, "recovered"), system.label)
        elif system.fighters and system.tag not in ft_ship.groups_lost:
            yield Choice(f"Launch {system.tag}", _report(ship, system, "launched"), system.label)
    yield from with_items(
        TabletopQuestion(
            "Taken by boarders", partial(_captors, view, ship), "it is out of the fight", question="Whose"
        ),
        TabletopQuestion("Threshold check", partial(_checks, ship, ft_ship), "with no damage marked", question="Which"),
        TabletopQuestion("Alert status", partial(_alerts, view, ship, ft_ship), title(ft_ship.alert), question="Go to"),
    )


def _owners_choices(view: View, ship: Ship, ft_ship: FullThrustShip) -> Iterator[Offer]:
    kept, id = view.find(KeptCards, ship.id), f"#{ship.id}"
    for card in dict.fromkeys(kept.cards if kept else ()):
        yield Choice(f"Play {card.name}", PlayCard(ship=id, card=card.name), card.text)
    for pick in (pick for pick in ft_ship.picks if pick.lost in ft_ship.lost):
        for tag in filter(ft_ship.works, pick.instead):
            yield Choice(f"Lose {tag} instead of {pick.lost}", LoseInstead(ship=id, lost=pick.lost, instead=tag))
    for core in (core for core in ft_ship.core if core.type == "power-core" and ft_ship.active(core.type)):
        ways = (
            Choice("Dump the core", _report(ship, core, "dumped"), "the ship is left a drifting hulk"),
            Choice("Abandon ship", _report(ship, core, "abandoned"), "the ship is lost, and its officers live"),
        )
        yield TabletopQuestion("Power core", partial(iter, ways), "it may explode", question="Leave the fight")


def _captors(view: View, ship: Ship) -> Iterator[Choice]:
    for enemy in enemies_of(view, ship):
        theirs = view.get(FullThrustShip, enemy.id)
        if theirs.known < Scan.SYSTEMS or any(system.type in BOARDS_WITH for system in theirs.design.systems):
            yield Choice(f"Boarders from {enemy.name}", ReportCapture(ship=f"#{ship.id}", by=enemy.name))


def _checks(ship: Ship, ft_ship: FullThrustShip) -> Iterator[Choice]:
    for check in (1, 2, 3):
        command = DrawThreshold(ship=f"#{ship.id}", check=check)
        yield Choice(f"Check {check}", command, "already made" * (check in ft_ship.checks_made))


def _alerts(view: View, ship: Ship, ft_ship: FullThrustShip) -> Iterator[Choice]:
    """In a battle, only an umpire raises it."""
    order = list(Alert)
    for alert in order if view.is_umpire else order[: order.index(ft_ship.alert)] * may_order(view, ship):
        if alert is not ft_ship.alert:
            yield Choice(title(alert), SetAlert(ship=f"#{ship.id}", status=alert.value), ALLOWS[alert])
