"""Knocking systems out, and all that follows: core failures, FTL explosions, events and points."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Reactable, Step
from rules.battle.awards import credit, wreck
from rules.battle.rolls import roll_for_ship
from rules.cards.draw_pile import Drawn
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.events import DieCheck
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.fullthrust.damage.event_cards import ApplyEventCard
from rules.fullthrust.damage.threshold_cards import read_card
from rules.fullthrust.design.systems import DRIVE, FTL
from rules.fullthrust.events import SystemsLost
from rules.fullthrust.ship import Effect, FullThrustShip, sealed_if_hidden

FTL_EXPLODES_ON = 6
BRIDGE_LOST_FOR_GOOD_ON = 6


class Loss(Frozen):
    """What one check will do to a ship, but for what its officers save."""

    ship: int
    by: int | None
    failed: tuple[str, ...] = ()
    drawn: tuple[Drawn, ...] = ()


def die_key(loss: int, tag: str) -> str:
    return f"{loss}:{tag}"


def card_key(loss: int, root: int) -> str:
    return f"{loss}:card {root}"


class LoseSystems(Reactable):
    kind: Literal["suffer"] = "suffer"
    losses: tuple[Loss, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        events: list[Step] = []
        for n, loss in enumerate(self.losses):
            if not draft.get(Ship, loss.ship).active:
                continue
            drawn = [each for each in loss.drawn if card_key(n, each.root) not in self.taken]
            with sealed_if_hidden(draft, loss.ship):
                _suffer(draft, loss, drawn, [tag for tag in loss.failed if die_key(n, tag) not in self.taken])
            events += [ApplyEventCard(ship=loss.ship, by=loss.by, card=each.event) for each in drawn if each.event]
        return events


def _suffer(draft: Draft, loss: Loss, drawn: Sequence[Drawn], failed: Sequence[str]) -> None:
    ship, before = draft.get(Ship, loss.ship), draft.get(FullThrustShip, loss.ship)
    ft_ship = before
    for each in drawn:
        reading = read_card(ft_ship, each.card)
        ft_ship = reading.ft_ship.replace(picks=(*ft_ship.picks, *reading.picks))
    for tag in failed:
        ft_ship = ft_ship.knock_out(tag) if ft_ship.works(tag) else ft_ship
    draft.put(ft_ship)
    lost = ft_ship.lost[len(before.lost) :]
    picks = [
        pick.replace(instead=tuple(filter(ft_ship.works, pick.instead))) for pick in ft_ship.picks[len(before.picks) :]
    ]
    draft.emit(
        SystemsLost(
            ship=ship.ref,
            systems=tuple(_describe(before, ft_ship, tag) for tag in dict.fromkeys(lost)),
            picks=tuple(pick for pick in picks if pick.instead),
        )
    )
    for tag in lost:
        _core_failure(draft, ship, tag, loss.by)
    if before.mobile and not ft_ship.mobile:
        credit(draft, loss.by, ship, "crippled")
    if before.armed and not ft_ship.armed:
        credit(draft, loss.by, ship, "disarmed")
    if FTL in lost and drawn and draft.options.ftl_explosion:
        _ftl_explosion(draft, ship, loss.by)


def _describe(before: FullThrustShip, after: FullThrustShip, tag: str) -> str:
    if tag == DRIVE:
        return f"Drive (thrust {after.drive_thrust} of {after.design.thrust})"
    with_group = tag in after.groups_lost and tag not in before.groups_lost
    return after.system(tag).label + " with the group inside" * with_group


def _core_failure(draft: Draft, ship: Ship, tag: str, by: int | None) -> None:
    system = draft.get(FullThrustShip, ship.id).system(tag)
    if system.spec.role != "core":
        return
    turns = None
    if system.type == "power-core":
        text = "at each turn's end a 5 or 6 destroys the ship, unless it is repaired, dumped or abandoned"
        draft.announce(f"The power core of {ship.name} is hit: {text}.", ship.ref)
    else:
        turns = die = draft.dice.die(f"{system.name.lower()}: {ship.name}")
        if system.type == "life-support":
            text, lasts = "unless it is repaired, the ship becomes a hulk", f"after {count(die, 'turn')}"
        else:
            text = "it coasts, and cannot fire, launch or use point defence"
            turns, lasts = (None, "for good") if die == BRIDGE_LOST_FOR_GOOD_ON else (die, f"for {count(die, 'turn')}")
        draft.emit(
            DieCheck(subject=ship.ref, what=f"loses its {system.name.lower()}", die=die, result=f"{text} {lasts}")
        )
    effect = Effect(id=system.type, text=f"{system.name} hit: {text}", turns=turns, ship=by)
    ft_ship = draft.put(draft.get(FullThrustShip, ship.id).having(effect))
    if system.type == "bridge" and turns is None:
        draft.update(ft_ship, beyond_repair=(*ft_ship.beyond_repair, tag))


def _ftl_explosion(draft: Draft, ship: Ship, by: int | None) -> None:
    if roll_for_ship(
        draft, ship, "FTL explosion", "loses its FTL drive", FTL_EXPLODES_ON, "it explodes", "no explosion"
    ):
        wreck(draft, ship, exploded=True, by=by)
