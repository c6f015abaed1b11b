"""A yard's work on a hull, which other sides learn of at the ship's next battle, or they would know where it is."""

from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Ship


class UnseenRepairs(Frozen):
    side: int
    boxes: int
    """Below 0, damage that an umpire has added in secret."""

    def damage_known(self, damage: int, hull: int) -> int:
        """What other sides take the ship's damage to be."""
        return max(0, min(max(hull - 1, damage), damage + self.boxes))


def with_boxes(unseen: UnseenRepairs | None, ship: Ship, boxes: int) -> UnseenRepairs:
    return UnseenRepairs(side=ship.side, boxes=boxes + (unseen.boxes if unseen else 0))


def after_correction(draft: Draft, unseen: UnseenRepairs | None, ship: Ship, boxes: int) -> UnseenRepairs | None:
    """An umpire has taken so many boxes off the damage. Unless the ruling is sealed, all now know the truth."""
    return with_boxes(unseen, ship, boxes) if draft.dice.hidden_for else None
