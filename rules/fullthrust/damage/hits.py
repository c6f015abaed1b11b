"""The steps that resolve hits, in order: avoidance, armour and hull, threshold checks, lost systems, event cards.

A card may do damage of its own, which starts again from the first. Each step's rule is in the module named for it.
"""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Reactable, Step
from rules.battle.game import Hit
from rules.battle.officers.casualties import Casualties, CasualtyRisk
from rules.cards.event_deck import EventCard
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.damage.armour_and_hull import report_unharmed, take_damage
from rules.fullthrust.damage.avoid_damage import avoided_in_advance, chances_to_avoid
from rules.fullthrust.damage.event_cards import DrawnEvent, apply_card
from rules.fullthrust.damage.explosions import destroy
from rules.fullthrust.damage.system_loss import Loss, card_key, die_key, lose_systems
from rules.fullthrust.damage.threshold_checks import Threshold, make_checks
from rules.fullthrust.events import (
    Unharmed,
)
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden


class ResolveHits(Step):
    """Attacks whose dice have been thrown, in the order that settles who gets the credit."""

    kind: Literal["strike"] = "strike"
    hits: tuple[Hit, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        hits = []
        for hit in self.hits:
            if not draft.get(Ship, hit.ship).active:
                report_unharmed(draft, hit, "out-of-the-fight")
            elif avoided_in_advance(draft, hit):
                report_unharmed(draft, hit, "avoided-in-advance")
            else:
                hits.append(hit)
        return [ApplyDamage(hits=tuple(hits), chances=tuple(chances_to_avoid(draft, hits)))]


class ApplyDamage(Reactable):
    kind: Literal["land"] = "land"
    hits: tuple[Hit, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        fatal, thresholds, aimed = [], [], []
        for n, hit in enumerate(self.hits):
            if why := self._why_harmless(draft, n):
                with sealed_if_hidden(draft, hit.ship):
                    report_unharmed(draft, hit, why)
                continue
            rows, ft_ship = take_damage(draft, hit), draft.get(FullThrustShip, hit.ship)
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
            destroy(draft, draft.get(Ship, hit.ship), hit.by)
        if not (thresholds or aimed):
            return ()
        return [LoseSystems(losses=tuple(aimed)), ThresholdCheck(thresholds=tuple(thresholds))]

    def _why_harmless(self, draft: Draft, n: int) -> Unharmed | None:
        ship = self.hits[n].ship
        if str(n) in self.taken:
            return "avoided"
        if not draft.get(Ship, ship).active:
            return "out-of-the-fight"
        return None if draft.get(FullThrustShip, ship).hull_left else "already-wrecked"


class ThresholdCheck(Step):
    kind: Literal["check"] = "check"
    thresholds: tuple[Threshold, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        due = [threshold for threshold in self.thresholds if draft.get(Ship, threshold.ship).active]
        losses, chances = make_checks(draft, due)
        perils = tuple(CasualtyRisk(ship=threshold.ship, need=threshold.need) for threshold in due if threshold.rows)
        return [LoseSystems(losses=losses, chances=chances), Casualties(perils=perils)]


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
                lose_systems(draft, loss, drawn, [tag for tag in loss.failed if die_key(n, tag) not in self.taken])
            events += [ApplyEventCard(ship=loss.ship, by=loss.by, card=each.event) for each in drawn if each.event]
        return events


class ApplyEventCard(Step):
    kind: Literal["befall"] = "befall"
    ship: int
    by: int | None
    card: EventCard

    def run(self, draft: Draft) -> Sequence[Step]:
        ship = draft.get(Ship, self.ship)
        if not ship.active:
            return ()
        with sealed_if_hidden(draft, ship.id):
            consequence = apply_card(draft, DrawnEvent(ship, self.by, self.card))
        if isinstance(consequence, Hit):
            return [ResolveHits(hits=(consequence,))]
        return [Casualties(perils=(consequence,))] if consequence else ()
