"""Threshold checks, by dice or by cards, and the engineer's chances to undo them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.battle import current
from rules.battle.decisions import Chance
from rules.battle.spoils import commend
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.core.words import listed
from rules.fullthrust.cards import deck_symbols, read_card
from rules.fullthrust.casualties import Casualties, Peril
from rules.fullthrust.events import CardRead, CardsDrawn, SystemDie, ThresholdRolled
from rules.fullthrust.hull import loss_number
from rules.fullthrust.losses import Loss, Suffer, card_key, die_key
from rules.fullthrust.systems import System
from rules.fullthrust.vessel import Vessel, discreetly
from rules.officers.actions import Bill
from rules.officers.officer import Post
from rules.thresholds.deck import cards_for
from rules.thresholds.shoe import Drawn, Shoe, draw_cards

WORTH_OF_AN_EVENT = 9
COMMENDED_AT = 4


class Threshold(Frozen):
    ship: int
    by: int | None
    rows: tuple[int, ...] = ()
    """The hull rows that one attack filled."""
    strain: int = 0
    """Cards that pay for emergency thrust, for which neither officers nor core systems roll."""
    shock: int | None = None
    """The score on which an EMP burst takes each system. It always rolls dice, and for systems alone."""

    @property
    def need(self) -> int:
        return self.shock or loss_number(self.rows[-1], len(self.rows))

    @property
    def title(self) -> str:
        if not self.rows:
            return "EMP burst" if self.shock else "emergency thrust"
        return f"threshold{'s' * (len(self.rows) > 1)} {listed(map(str, self.rows))}"


class Check(Step):
    kind: Literal["check"] = "check"
    thresholds: tuple[Threshold, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        due = [threshold for threshold in self.thresholds if draft.get(Ship, threshold.ship).active]
        # A ship checked twice in one wave is shown the second check as the first would leave it.
        expected: dict[int, Vessel] = {}
        losses = []
        chances: list[tuple[int, Chance]] = []
        for n, threshold in enumerate(due):
            vessel = draft.get(Vessel, threshold.ship)
            vessel = draft.update(vessel, checks_made=(*vessel.checks_made, *threshold.rows))
            with discreetly(draft, vessel.id):
                loss, expected[vessel.id] = _check(draft, threshold, expected.get(vessel.id, vessel))
            losses.append(loss)
            sealed = vessel.veil is not None
            chances += ((worth, chance.but(sealed=sealed)) for worth, chance in _chances_to_save(n, loss, vessel))
        gravest_first = tuple(chance for _, chance in sorted(chances, key=lambda pair: -pair[0]))
        perils = tuple(Peril(ship=threshold.ship, need=threshold.need) for threshold in due if threshold.rows)
        return [Suffer(losses=tuple(losses), chances=gravest_first), Casualties(perils=perils)]


def _check(draft: Draft, threshold: Threshold, vessel: Vessel) -> tuple[Loss, Vessel]:
    ship, before = draft.get(Ship, threshold.ship), vessel
    drawn: tuple[Drawn, ...] = ()
    failed: list[str] = []
    if threshold.strain or (draft.options.thresholds == "cards" and not threshold.shock):
        drawn, vessel = _draw(draft, ship, vessel, threshold)
    else:
        failed += _roll(draft, ship, threshold.title, draft.get(Vessel, ship.id).working(), threshold.need)
    if threshold.rows and draft.options.core_systems and threshold.need < 6:
        core = [system for system in vessel.core if vessel.works(system.tag)]
        failed += _roll(draft, ship, "core systems", core, threshold.need + 1)
    if threshold.rows and threshold.need <= COMMENDED_AT and not failed and vessel == before and not vessel.veil:
        commend(draft, ship, (Post.ENGINEER, Post.CAPTAIN), f"brought {ship.name} clean through a 4+ threshold")
    return Loss(ship=ship.id, by=threshold.by, failed=tuple(failed), drawn=drawn), vessel


def _roll(draft: Draft, ship: Ship, what: str, systems: Sequence[System], need: int) -> list[str]:
    dice = tuple(SystemDie(system=s.tag, die=draft.dice.die(f"threshold: {ship.name} {s.tag}")) for s in systems)
    if dice:
        draft.emit(ThresholdRolled(ship=ship.ref, what=what, need=need, dice=dice))
    return [roll.system for roll in dice if roll.die >= need]


def _draw(draft: Draft, ship: Ship, vessel: Vessel, threshold: Threshold) -> tuple[tuple[Drawn, ...], Vessel]:
    battle = current(draft)
    cards = threshold.strain + sum(map(cards_for, threshold.rows))
    drawn = draw_cards(draft, deck_symbols(draft, battle, vessel), battle.turn if battle else 0, cards, ship.side)
    if battle and vessel.veil:
        draft.drop(Shoe, battle.id)  # or cards left out would show that two ships have one deck
    read = []
    for each in drawn:
        reading = read_card(vessel, each.card)
        vessel = reading.vessel
        event = each.event.name if each.event and not each.event.kept else None
        read.append(CardRead(card=each.card, hits=reading.hits, event=event))
    draft.emit(
        CardsDrawn(
            ship=ship.ref,
            what=threshold.title,
            cards=tuple(read),
            ftl_explosion=draft.options.ftl_explosion,
            brief=bool(battle and battle.refereed),
        )
    )
    return drawn, vessel


def _chances_to_save(n: int, loss: Loss, vessel: Vessel) -> Iterator[tuple[int, Chance]]:
    """Each with how much it is worth."""
    bill = Bill(ship=loss.ship, action="save-system")
    for tag in loss.failed:
        system = vessel.system(tag)
        worth = _worth(vessel, system)
        label, result = f"Save {tag}", f"{system.label} is saved"
        yield (
            worth,
            Chance(bill=bill, key=die_key(n, tag), subject=tag, label=label, result=result, advised=worth > 0),
        )
    in_all = _harm(vessel, loss.drawn)
    for root in dict.fromkeys(each.root for each in loss.drawn):
        # A card that spares nothing now may yet do so, once another has been cancelled.
        if _harm(vessel, [each for each in loss.drawn if each.root == root]):
            spared = list((in_all - _harm(vessel, [each for each in loss.drawn if each.root != root])).elements())
            card, worth = f"card {loss.drawn[root].card.number}", sum(worth for _, worth in spared)
            label = f"Cancel {card}: spares {', '.join(name for name, _ in spared) or 'nothing by itself'}"
            key, result = card_key(n, root), f"{card} is cancelled"
            yield worth, Chance(bill=bill, key=key, subject=card, label=label, result=result, advised=worth > 0)


def _harm(vessel: Vessel, drawn: Sequence[Drawn]) -> Counter[tuple[str, int]]:
    """The systems that these cards would take and the bad events that they bring, each with its worth."""
    harm: Counter[tuple[str, int]] = Counter()
    after = vessel
    for each in drawn:
        reading = read_card(after, each.card)
        harm.update((system.tag, _worth(vessel, system)) for system in reading.lost)
        harm.update([(each.event.name, WORTH_OF_AN_EVENT)] if each.event and not each.event.kept else [])
        after = reading.vessel
    return harm


def _worth(vessel: Vessel, system: System) -> int:
    """The last weapon and the last fire control matter, however small."""
    last = system.type == "fire-control" and len(vessel.working("fire-control")) == 1
    return system.spec.worth + 5 * (last or (vessel.armed and not vessel.knock_out(system.tag).armed))
