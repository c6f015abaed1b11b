"""Kafer crews improve under threat: one roll a turn, each success a step of crew quality."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import UseDice
from rules.battle.battle import battle_meant, battle_of, is_refereed, ships_in
from rules.core.draft import Command, Draft
from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.core.names import fold, keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship, own_ship
from rules.core.state import Campaign
from rules.starcruiser.crew_quality import BEST_CQ
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.ship import Performance, StarCruiserShip, WakingRoll

STIMULI = ("fired-on", "contact-fired-on", "detected")
_END_THE_TURN = " `/battle next` ends the turn."
_GIVE_A_STIMULUS = f" Give a `stimulus`: {', '.join(STIMULI)}."


class KaferRoll(Frozen):
    ship: Ref
    stimulus: str | None
    """None in a quiet turn."""
    die: int
    need: int
    was: int
    now: Performance


class KafersRolled(Event):
    kind: Literal["kafers-rolled"] = "kafers-rolled"
    sides: int
    rolls: tuple[KaferRoll, ...]


def is_kafer(campaign: Campaign, ship: Ship) -> bool:
    sc_ship = campaign.find(StarCruiserShip, ship.id)
    return bool(sc_ship and sc_ship.design.kafer)


class RollKafers(Command):
    """Without a ship, every Kafer of the author's that may roll does, in the order of their commissioning."""

    kind: Literal["roll-kafers"] = "roll-kafers"
    ship: str | None = None
    stimulus: str | None = None
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        stimulus = keyword(self.stimulus, STIMULI, "stimulus") if self.stimulus else None
        ships = [own_ship(draft, self.ship)] if self.ship and fold(self.ship) != "all" else self._kafers(draft)
        if is_refereed(draft, ships[0]):
            raise Refusal(f"{ships[0].name} is in a refereed battle, where Kafers roll by themselves each turn.")
        if ships[0].battle is None and not draft.by_umpire:
            raise Refusal(f"{ships[0].name} is not in a battle, and outside one only an umpire may roll for it.")
        hindrances = {ship.id: why_not_roll(draft, ship, stimulus) for ship in ships}
        if all(hindrances.values()):
            raise Refusal(_said_once(list(filter(None, hindrances.values()))[:5]))
        draft.enter(ships[0].battle)
        draft.dice.thrown = draft.thrown(self.dice, draft.options.of(StarCruiserOptions).kafer_die)
        rolls = tuple(roll_for(draft, ship, stimulus) for ship in ships if not hindrances[ship.id])
        draft.emit(KafersRolled(sides=draft.options.of(StarCruiserOptions).kafer_die, rolls=rolls))
        UseDice(dice=()).run(draft)

    def _kafers(self, draft: Draft) -> Sequence[Ship]:
        side = draft.side_of(draft.author.id)
        kafers = [ship for ship in draft.all(Ship) if ship.active and is_kafer(draft, ship)]
        kafers = [ship for ship in kafers if ship.side == side] or (kafers if draft.by_umpire else [])
        if not kafers:
            raise Refusal("You have no Kafer ship. Try `/ship commission design:Kafer Battleship`.")
        battles = {ship.battle for ship in kafers} - {None}
        if battles:
            battle = battle_meant(draft, f"#{min(filter(None, battles))}" if len(battles) == 1 else None, side)
            kafers = [ship for ship in ships_in(draft, battle) if ship in kafers]
        if not kafers:
            raise Refusal("Your Kafers are in several battles. Say which `ship`.")
        draft.act_for(kafers[0].side, kafers[0].name)
        return kafers


def _said_once(hindrances: Sequence[str]) -> str:
    """Advice that several ships share comes once, after them all."""
    causes = " ".join(hindrances)
    for advice in (_END_THE_TURN, _GIVE_A_STIMULUS):
        if advice in causes:
            causes = causes.replace(advice, "") + advice
    return causes


def why_not_roll(campaign: Campaign, ship: Ship, stimulus: str | None) -> str | None:
    if not is_kafer(campaign, ship):
        return f"{ship.name} has no Kafer crew: it is a {ship.design}."
    sc_ship = campaign.get(StarCruiserShip, ship.id)
    if not ship.active:
        return f"{ship.name} is out of the fight: {ship.state}."
    if sc_ship.cq >= BEST_CQ:
        return f"{ship.name} is already at CQ +{BEST_CQ}, the best there is."
    if sc_ship.rolled_this_turn:
        return f"{ship.name} has rolled this turn.{_END_THE_TURN}"
    if stimulus is None and not sc_ship.stirred:
        return f"Nothing has roused {ship.name} yet.{_GIVE_A_STIMULUS}"
    return None


def roll_for(draft: Draft, ship: Ship, stimulus: str | None) -> KaferRoll:
    """Once roused, a crew rolls in quiet turns too, as for hostiles detected."""
    sc_ship = draft.get(StarCruiserShip, ship.id)
    need = draft.options.of(StarCruiserOptions).kafer_thresholds[STIMULI.index(stimulus or "detected")]
    die = draft.dice.die(f"Kafer crew quality: {ship.name}", draft.options.of(StarCruiserOptions).kafer_die)
    after = draft.update(sc_ship, cq=sc_ship.cq + (die <= need), stirred=True, rolled_this_turn=bool(ship.battle))
    if sc_ship.kept_by:
        turn, sides = battle_of(draft, ship).turn, draft.options.of(StarCruiserOptions).kafer_die
        kept = WakingRoll(turn=turn, stimulus=stimulus, die=die, sides=sides, need=need, cq=after.cq)
        draft.update(after, rolls=(*after.rolls, kept))
    return KaferRoll(ship=ship.ref, stimulus=stimulus, die=die, need=need, was=sc_ship.cq, now=after.now)
