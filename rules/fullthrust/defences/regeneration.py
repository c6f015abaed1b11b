"""Regenerating armour. In each layer the plain boxes are lost first."""

from typing import Literal

from rules.core.draft import Draft
from rules.core.events import Event, Ref
from rules.core.ships import Ship
from rules.fullthrust.ship import FullThrustShip

REGROWS_ON = 5
BURNS_OUT_ON = 1


class ArmourRegenerated(Event):
    kind: Literal["armour-regenerated"] = "armour-regenerated"
    ship: Ref
    dice: tuple[int, ...]
    boxes: int
    burnt_out: int
    armour_left: int
    armour: int


def _to_regrow(ft_ship: FullThrustShip) -> list[int]:
    """By layer, the regenerating boxes that are lost and not burnt out."""
    regenerating = ft_ship.design.regenerating
    layers = zip(regenerating, ft_ship.layers_left, ft_ship.burnt_out or [0] * len(regenerating), strict=True)
    return [max(0, boxes - left - burnt) for boxes, left, burnt in layers]


def regenerate(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    if not (ft_ship.design.regenerating and any(owed := _to_regrow(ft_ship))):
        return
    dice = [[draft.dice.die(f"armour: {ship.name}") for _ in range(boxes)] for boxes in owed]
    grown = [sum(die >= REGROWS_ON for die in layer) for layer in dice]
    burnt = [layer.count(BURNS_OUT_ON) for layer in dice]
    after = ft_ship.with_layers([left + boxes for left, boxes in zip(ft_ship.layers_left, grown, strict=True)])
    before = ft_ship.burnt_out or [0] * len(burnt)
    draft.put(after.replace(burnt_out=tuple(old + new for old, new in zip(before, burnt, strict=True))))
    draft.emit(
        ArmourRegenerated(
            ship=ship.ref,
            dice=tuple(die for layer in dice for die in layer),
            boxes=sum(grown),
            burnt_out=sum(burnt),
            armour_left=after.armour_left,
            armour=after.design.armour,
        )
    )


def regrown(ft_ship: FullThrustShip) -> FullThrustShip:
    """After a battle, when every such box comes back."""
    if not ft_ship.design.regenerating:
        return ft_ship
    return ft_ship.with_layers(list(map(max, ft_ship.layers_left, ft_ship.design.regenerating)))
