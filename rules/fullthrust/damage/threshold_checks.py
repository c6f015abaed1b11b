"""Threshold checks, by dice or by cards, and the engineer's chances to undo them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.battle.awards import commend
from rules.battle.battle import current
from rules.battle.decisions import ReactionOption
from rules.battle.officers.events import SaveSystem
from rules.cards.draw_pile import Drawn, DrawPile, draw_cards
from rules.cards.threshold_deck import cards_for
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Ship
from rules.fullthrust.damage import emp_tests
from rules.fullthrust.damage.system_loss import Loss, card_key, die_key
from rules.fullthrust.damage.threshold_cards import deck_symbols, read_card
from rules.fullthrust.design.hull_rows import loss_number
from rules.fullthrust.design.systems import System
from rules.fullthrust.events import CardRead, CardsDrawn, CheckCause, SystemDie, ThresholdRolled
from rules.fullthrust.officers.commendations import CleanThreshold
from rules.fullthrust.officers.reaction_effects import CancelCard
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.officers.actions import ActionCost
from rules.officers.officer import BridgePost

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
    tests: tuple[str | None, ...] = ()
    """An EMP projector's hits, with the system that each is aimed at. They test only one system each."""

    @property
    def need(self) -> int:
        return self.shock or loss_number(self.rows[-1], len(self.rows))

    @property
    def cause(self) -> CheckCause:
        return "hull-rows" if self.rows else "emp" if self.shock else "emergency-thrust"


def make_checks(draft: Draft, due: Sequence[Threshold]) -> tuple[tuple[Loss, ...], tuple[ReactionOption, ...]]:
    """What each check would take, and the chances to save it, the gravest first."""
    # A ship checked twice in one step is shown the second check as the first would leave it.
    expected: dict[int, FullThrustShip] = {}
    losses = []
    chances: list[tuple[int, ReactionOption]] = []
    for n, threshold in enumerate(due):
        ft_ship = draft.get(FullThrustShip, threshold.ship)
        ft_ship = draft.update(ft_ship, checks_made=(*ft_ship.checks_made, *threshold.rows))
        with sealed_if_hidden(draft, ft_ship.id):
            loss, expected[ft_ship.id] = _check(draft, threshold, expected.get(ft_ship.id, ft_ship))
        losses.append(loss)
        sealed = ft_ship.hidden_sheet is not None
        chances += ((worth, chance.replace(sealed=sealed)) for worth, chance in _chances_to_save(n, loss, ft_ship))
    return tuple(losses), tuple(chance for _, chance in sorted(chances, key=lambda pair: -pair[0]))


def _is_flawed(ft_ship: FullThrustShip, threshold: Threshold) -> bool:
    """A flaw tells only when a hull row fills."""
    return ft_ship.design.flawed and bool(threshold.rows)


def _check(draft: Draft, threshold: Threshold, ft_ship: FullThrustShip) -> tuple[Loss, FullThrustShip]:
    ship, before = draft.get(Ship, threshold.ship), ft_ship
    drawn: tuple[Drawn, ...] = ()
    failed: list[str] = []
    need = 0 if threshold.strain else threshold.need - _is_flawed(ft_ship, threshold)
    if threshold.tests:
        failed += emp_tests.roll(draft, ship, threshold.tests, threshold.need)
    elif threshold.strain or (draft.options.of(FullThrustOptions).thresholds == "cards" and not threshold.shock):
        drawn, ft_ship = _draw(draft, ship, ft_ship, threshold)
    else:
        failed += _roll(
            draft, ship, threshold.cause, threshold.rows, draft.get(FullThrustShip, ship.id).working(), need
        )
    if threshold.rows and draft.options.of(FullThrustOptions).core_systems and need < 6 and not ft_ship.design.power:
        core = [system for system in ft_ship.core if ft_ship.works(system.tag)]
        failed += _roll(draft, ship, "core-systems", threshold.rows, core, need + 1)
    if threshold.rows and need <= COMMENDED_AT and not failed and ft_ship == before and not ft_ship.hidden_sheet:
        commend(draft, ship, (BridgePost.ENGINEER, BridgePost.CAPTAIN), CleanThreshold(ship=ship.name))
    return Loss(ship=ship.id, by=threshold.by, failed=tuple(failed), drawn=drawn), ft_ship


def _roll(
    draft: Draft, ship: Ship, cause: CheckCause, rows: tuple[int, ...], systems: Sequence[System], need: int
) -> list[str]:
    dice = tuple(SystemDie(system=s.tag, die=draft.dice.die(f"threshold: {ship.name} {s.tag}")) for s in systems)
    if dice:
        draft.emit(ThresholdRolled(ship=ship.ref, cause=cause, rows=rows, need=need, dice=dice))
    rolls = zip(systems, dice, strict=True)
    return [system.tag for system, roll in rolls if roll.die + system.spec.numbers.get("threshold", 0) >= need]


def _draw(
    draft: Draft, ship: Ship, ft_ship: FullThrustShip, threshold: Threshold
) -> tuple[tuple[Drawn, ...], FullThrustShip]:
    battle = current(draft)
    cards = threshold.strain + sum(map(cards_for, threshold.rows)) + _is_flawed(ft_ship, threshold)
    drawn = draw_cards(draft, deck_symbols(draft, battle, ft_ship), battle.turn if battle else 0, cards, ship.side)
    if battle and ft_ship.hidden_sheet:
        draft.drop(DrawPile, battle.id)  # or cards left out would show that two ships have one deck
    read = []
    for each in drawn:
        reading = read_card(ft_ship, each.card)
        ft_ship = reading.ft_ship
        event = each.event.name if each.event and not each.event.kept else None
        read.append(CardRead(card=each.card, hits=reading.hits, event=event))
    draft.emit(
        CardsDrawn(
            ship=ship.ref,
            cause=threshold.cause,
            rows=threshold.rows,
            cards=tuple(read),
            ftl_explosion=draft.options.of(FullThrustOptions).ftl_explosion,
            brief=bool(battle and battle.refereed),
        )
    )
    return drawn, ft_ship


def _chances_to_save(n: int, loss: Loss, ft_ship: FullThrustShip) -> Iterator[tuple[int, ReactionOption]]:
    """Each with how much it is worth."""
    bill = ActionCost(ship=loss.ship, action="save-system")
    for tag in loss.failed:
        system = ft_ship.system(tag)
        worth = _worth(ft_ship, system)
        save = SaveSystem(tag=tag, system=system.label)
        yield worth, ReactionOption(bill=bill, key=die_key(n, tag), subject=tag, reaction=save, advised=worth > 0)
    in_all = _harm(ft_ship, loss.drawn)
    for root in dict.fromkeys(each.root for each in loss.drawn):
        # A card that spares nothing now may yet do so, once another has been cancelled.
        if harms := _harm(ft_ship, [each for each in loss.drawn if each.root == root]):
            spared = list((in_all - _harm(ft_ship, [each for each in loss.drawn if each.root != root])).elements())
            card, worth = loss.drawn[root].card.number, sum(worth for _, worth in spared)
            cancel = CancelCard(
                card=card, spares=tuple(name for name, _ in spared), harms=tuple(name for name, _ in harms)
            )
            key, subject = card_key(n, root), f"card {card}"
            yield worth, ReactionOption(bill=bill, key=key, subject=subject, reaction=cancel, advised=worth > 0)


def _harm(ft_ship: FullThrustShip, drawn: Sequence[Drawn]) -> Counter[tuple[str, int]]:
    """The systems that these cards would take and the bad events that they bring, each with its worth."""
    harm: Counter[tuple[str, int]] = Counter()
    after = ft_ship
    for each in drawn:
        reading = read_card(after, each.card)
        harm.update((system.tag, _worth(ft_ship, system)) for system in reading.lost)
        harm.update([(each.event.name, WORTH_OF_AN_EVENT)] if each.event and not each.event.kept else [])
        after = reading.ft_ship
    return harm


def _worth(ft_ship: FullThrustShip, system: System) -> int:
    """The last weapon and the last fire control matter, however small."""
    last = system.type == "fire-control" and len(ft_ship.working("fire-control")) == 1
    return system.spec.worth + 5 * (last or (ft_ship.armed and not ft_ship.knock_out(system.tag).armed))
