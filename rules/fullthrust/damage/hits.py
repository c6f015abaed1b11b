"""The damage pipeline's first steps: avoiding an attack, armour and hull, and wrecks."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules.battle.agenda import Reactable, Step
from rules.battle.awards import wreck
from rules.battle.battle import current
from rules.battle.decisions import ReactionOption
from rules.battle.game import Hit
from rules.battle.rolls import roll_for_ship
from rules.battle.standing_orders import given_standing
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.damage.system_loss import LoseSystems, Loss
from rules.fullthrust.damage.threshold_checks import Threshold, ThresholdCheck
from rules.fullthrust.events import DamageTaken
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.fullthrust.table.positions import is_dug_in
from rules.officers.actions import ActionCost

EXPLODES_ON = 6


def share_out(ft_ship: FullThrustShip, soft: int, pierce: int, deep: int, buried: bool) -> tuple[int, int]:
    """The boxes of armour and of hull that an attack takes.

    A base's planet stops all that armour can, and the armour that it bought lies behind that.
    `deep` is the part of `pierce` that passes both.
    """
    if buried:
        soft, pierce = pierce - deep, deep
    on_armour = min(ft_ship.armour_left, soft)
    return on_armour, min(ft_ship.hull_left, (soft - on_armour + pierce) * ft_ship.alert.hull_damage)


def damaged(campaign: Campaign, ft_ship: FullThrustShip, hit: Hit) -> FullThrustShip:
    on_armour, on_hull = share_out(ft_ship, hit.points - hit.pierce, hit.pierce, hit.deep, is_dug_in(campaign, ft_ship))
    return ft_ship.replace(armour_lost=ft_ship.armour_lost + on_armour, damage=ft_ship.damage + on_hull)


class ResolveHits(Step):
    """Attacks whose dice have been thrown, in the order that settles who gets the credit."""

    kind: Literal["strike"] = "strike"
    hits: tuple[Hit, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        hits = tuple(hit for hit in self.hits if _can_land(draft, hit))
        return [ApplyDamage(hits=hits, chances=tuple(_chances_to_avoid(draft, hits)))]


def _can_land(draft: Draft, hit: Hit) -> bool:
    ship, ft_ship = draft.get(Ship, hit.ship), draft.get(FullThrustShip, hit.ship)
    if not ship.active:
        draft.announce(f"The {hit.points} damage to {ship.name} lapses: it is {ship.state}.", ship.ref)
        return False
    if hit.cause is None and any(effect.ship == hit.by for effect in ft_ship.active("avoid-damage")):
        draft.announce(f"{ship.name} avoids the {hit.points} damage, as its officers arranged.", ship.ref)
        return False
    return True


def _chances_to_avoid(draft: Draft, hits: Sequence[Hit]) -> Iterator[ReactionOption]:
    """The heaviest attack first. It is worth avoiding if fewer rows would be filled without it."""

    def rows_after(ship: int, but_for: int | None) -> int:
        ft_ship = draft.get(FullThrustShip, ship)
        for n, hit in enumerate(hits):
            ft_ship = damaged(draft, ft_ship, hit) if hit.ship == ship and n != but_for else ft_ship
        return ft_ship.rows_filled

    for n, hit in sorted(enumerate(hits), key=lambda pair: -pair[1].points):
        firer, bill = draft.find(Ship, hit.by), ActionCost(ship=hit.ship, action="avoid-damage")
        crewed = bill.payer(draft) or given_standing(draft, draft.get(Ship, hit.ship), bill.action)
        if firer and hit.cause is None and (hit.points or hit.aimed) and crewed:
            yield ReactionOption(
                bill=bill,
                key=str(n),
                subject=firer.name,
                label=f"Avoid {hit.points} damage from {firer.name}",
                result=f"the {hit.points} damage from {firer.name} is avoided",
                advised=bool(hit.aimed) or rows_after(hit.ship, n) < rows_after(hit.ship, None),
                about=(firer.ref,),
            )


class ApplyDamage(Reactable):
    kind: Literal["land"] = "land"
    hits: tuple[Hit, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        fatal, thresholds, aimed = [], [], []
        for n, hit in enumerate(self.hits):
            before = draft.get(FullThrustShip, hit.ship)
            if str(n) in self.taken or not before.hull_left or not draft.get(Ship, hit.ship).active:
                continue
            ft_ship = draft.put(damaged(draft, before, hit))
            rows = tuple(range(before.rows_filled + 1, ft_ship.rows_filled + 1)) if ft_ship.hull_left else ()
            with sealed_if_hidden(draft, hit.ship):
                _report(draft, hit, before, ft_ship, rows)
            if is_dug_in(draft, ft_ship) and hit.points > hit.pierce and (firer := draft.find(Ship, hit.by)):
                ft_ship = draft.update(ft_ship, splash=(*ft_ship.splash, (firer.side, hit.points - hit.pierce)))
            if hit.shock:
                thresholds.append(Threshold(ship=hit.ship, by=hit.by, shock=hit.shock))
            if hit.aimed:
                draft.update(ft_ship, beyond_repair=(*ft_ship.beyond_repair, *hit.aimed))
                aimed.append(Loss(ship=hit.ship, by=hit.by, failed=hit.aimed))
            if not ft_ship.hull_left:
                fatal.append(hit)
            elif rows:
                thresholds.append(Threshold(ship=hit.ship, by=hit.by, rows=rows))
        for hit in fatal:
            _destroy(draft, hit)
        return (
            [LoseSystems(losses=tuple(aimed)), ThresholdCheck(thresholds=tuple(thresholds))]
            if thresholds or aimed
            else []
        )


def _report(draft: Draft, hit: Hit, before: FullThrustShip, after: FullThrustShip, rows: tuple[int, ...]) -> None:
    firer = draft.find(Ship, hit.by) if hit.cause is None else None
    if (battle := current(draft)) and (firer or hit.told):
        draft.update(battle, bloodied=True)
        as_told = after.alert.hull_damage == 1 and not is_dug_in(draft, after)
        if hit.told and as_told and not rows and before.parties == after.parties:
            return  # the report has told of the shot, and ends with every ship's hull
    draft.emit(
        DamageTaken(
            ship=draft.get(Ship, hit.ship).ref,
            by=firer.ref if firer else None,
            cause=hit.cause,
            points=hit.points,
            on_armour=after.armour_lost - before.armour_lost,
            condition=after.condition,
            rows=rows,
            splash=hit.points - hit.pierce if is_dug_in(draft, after) else 0,
            multiplied=after.alert.hull_damage,
            parties_lost=before.parties - after.parties if after.hull_left else 0,
        )
    )


def _destroy(draft: Draft, hit: Hit) -> None:
    ship, exploded = draft.get(Ship, hit.ship), False
    if draft.options.explosions and draft.options.thresholds == "dice":
        exploded = roll_for_ship(draft, ship, "explosion", "breaks up", EXPLODES_ON, "it explodes", "no explosion")
    wreck(draft, ship, exploded, hit.by)
