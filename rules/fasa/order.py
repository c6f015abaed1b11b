"""A ship's order for a refereed turn, and how it is written."""

from collections.abc import Iterator
from typing import Literal, Self

from rules.battle.officers.ordered import CrewedOrder, action_clauses
from rules.battle.orders.calls import SavedOrder
from rules.battle.orders.text import spelt
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.design.design import FasaDesign
from rules.fasa.movement.plot import plot_shown
from rules.fasa.power.state import FlipOrder, PowerOrder
from rules.fasa.ship import FasaShip

When = Literal["best", "first", "within", "shield-down", "phase"]
Arc = Literal["f", "p", "s", "a"]
ARC_WORDS: dict[Arc, str] = {"f": "forward", "p": "port", "s": "starboard", "a": "aft"}


class FasaFireOrder(Frozen):
    target: int | None = None
    """None is at will: the nearest enemy that each weapon can hit."""
    weapons: tuple[str, ...] = ()
    """Tags. None named is all."""
    when: When = "best"
    number: int | None = None
    """The range to be `within`, the `phase`, or the shield that must be down, where None is whichever faces."""
    aim: str | None = None
    """A system, or a weapon's tag."""


class ScanOrder(Frozen):
    target: int
    question: str = "shields"


class FasaOrder(CrewedOrder):
    """`power`, `flip` and `keep_pods` stand from turn to turn, so None leaves each as it is."""

    kind: Literal["fasa-order"] = "fasa-order"
    plot: str = ""
    """The steps for the phases still to come. With none, and no intent, the ship stays where it is."""
    power: PowerOrder | None = None
    fire: tuple[FasaFireOrder, ...] = ()
    """With none, the ship fires at will. A weapon follows the first that names it and may yet give it a shot."""
    hold_fire: bool = False
    """For the weapons that `fire` leaves."""
    scan: ScanOrder | None = None
    search: Arc | None = None
    """For cloaked ships. Unset, it is the arc in which the nearest was last seen."""
    flip: FlipOrder | None = None
    repair: str | None = None
    """The system that damage control tries first."""
    keep_pods: bool | None = None

    def fire_for(self, tag: str) -> list[FasaFireOrder]:
        """In the order in which a weapon tries them. One that no order covers fires at will."""
        orders = [each for each in self.fire if tag in each.weapons] + [each for each in self.fire if not each.weapons]
        return orders or [FasaFireOrder()] * (not self.hold_fire)

    def aimed(self, fire: FasaFireOrder) -> Self:
        """One that names weapons changes only their orders. One that names none replaces all fire orders."""
        if not fire.weapons:
            return self.replace(fire=(fire,), hold_fire=False)
        left = ((each, tuple(tag for tag in each.weapons if tag not in fire.weapons)) for each in self.fire)
        kept = (each.replace(weapons=tags) for each, tags in left if tags or not each.weapons)
        return self.replace(fire=(*kept, fire))


def order_of(campaign: Campaign, ship: Ship) -> FasaOrder:
    saved = campaign.find(SavedOrder, ship.id)
    return saved.order if saved and isinstance(saved.order, FasaOrder) else FasaOrder()


def _name(campaign: Campaign, id: int) -> str:
    return spelt(campaign.get(Ship, id).name)


def tags_shown(design: FasaDesign, tags: tuple[str, ...]) -> str:
    """A whole bank goes by its own tag."""
    return " ".join(design.tags_by(dict.fromkeys(tags, True)).get(True, ()))


def power_clauses(design: FasaDesign, power: PowerOrder) -> Iterator[str]:
    yield power.preset
    if power.movement is not None:
        yield f"movement {power.movement}"
    if power.shields is not None:
        yield f"shields {' '.join(map(str, power.shields))}"
    if power.weapons is not None:
        lots = design.tags_by({each.tag: (each.power, each.mode) for each in power.weapons})
        armed = (" ".join([*tags, str(each), *[mode] * (mode != "normal")]) for (each, mode), tags in lots.items())
        yield f"arm {', '.join(armed) or 'none'}"


def condition_shown(fire: FasaFireOrder) -> str:
    """Nothing for the best chance, which is the usual."""
    return {
        "best": "",
        "first": "first chance",
        "within": f"within {fire.number}",
        "phase": f"in phase {fire.number}",
        "shield-down": f"when shield {f'{fire.number} ' * bool(fire.number)}is down",
    }[fire.when]


def _fire_clause(campaign: Campaign, design: FasaDesign, fire: FasaFireOrder) -> str:
    target, aim = _name(campaign, fire.target) if fire.target else "will", fire.aim and f"aim {fire.aim}"
    return " ".join(filter(None, ("fire", tags_shown(design, fire.weapons), "at", target, condition_shown(fire), aim)))


def _flip_clause(campaign: Campaign, flip: FlipOrder) -> str:
    to = _name(campaign, flip.ship) if flip.ship else flip.side or "nearest"
    split = f" split {flip.split[0]} {flip.split[1]} {flip.split[0]}" if flip.split else ""
    return "no flip" if flip.off else f"flip to {to}{split}"


def line_of(campaign: Campaign, ship: Ship, order: FasaOrder) -> str:
    design = campaign.get(FasaShip, ship.id).design
    if intent := order.intent:
        clauses = [intent.clause(_name(campaign, intent.ship) if intent.ship else None)]
    else:
        clauses = [plot_shown(order.plot) if order.plot else "hold"]
    clauses += power_clauses(design, order.power) if order.power else ()
    clauses += (_fire_clause(campaign, design, fire) for fire in order.fire)
    clauses += ["hold fire"] * order.hold_fire
    clauses += [f"scan {_name(campaign, order.scan.target)} for {order.scan.question}"] if order.scan else []
    clauses += [f"search {ARC_WORDS[order.search]}"] if order.search else []
    clauses += [_flip_clause(campaign, order.flip)] if order.flip else []
    clauses += [f"repair {order.repair}"] if order.repair else []
    clauses += [] if order.keep_pods is None else ["keep pods" if order.keep_pods else "drop pods"]
    clauses += action_clauses(campaign, order)
    return f"{_name(campaign, ship.id)}: {'; '.join(clauses)}"
