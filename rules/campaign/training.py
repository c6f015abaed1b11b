"""A week's training, aboard and ashore."""

from collections.abc import Iterator, Sequence

from rules.battle.awards import add_to_pool, awards
from rules.campaign.fleet.assignments import end_leave
from rules.campaign.news import ShipsTrained, TrainedAshore
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.officers.cultures import plain_ref
from rules.officers.officer import Health, Officer, aboard
from rules.officers.points_and_promotion import add_points

TRAINING_ASHORE = 1


def train_ships(draft: Draft, ships: Sequence[Ship]) -> Iterator[ShipsTrained]:
    points = awards()["training"].points
    for ship in ships:
        add_to_pool(draft, ship, points)
    if ships:
        yield ShipsTrained(ships=tuple(ship.ref for ship in ships), points=points)


def pay_for_service(draft: Draft, ships: Sequence[Ship]) -> None:
    """A week aboard on a star map, for those below Captain. In a battle, a new level counts from the next."""
    juniors = (o for ship in ships for o in aboard(draft, ship.id) if o.on_duty and not o.is_captain)
    add_points(draft, {officer.id: draft.options.service_points for officer in juniors})


def train_ashore(draft: Draft, side: int) -> Iterator[TrainedAshore]:
    """The fit who are ashore earn a point, and those who went to train go back aboard."""
    officers = draft.where(Officer, "side", side)
    students = [o for o in officers if o.serving and o.ship is None and o.health is Health.FIT]
    add_points(draft, {officer.id: TRAINING_ASHORE for officer in students})
    for officer in officers:
        if officer.leave:
            end_leave(draft, officer)
    if students:
        yield TrainedAshore(officers=tuple(map(plain_ref, students)), points=TRAINING_ASHORE)
