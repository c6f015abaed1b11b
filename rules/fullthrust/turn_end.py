"""The end of a battle turn: rolls that are owed, and effects that start or run out."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import is_refereed
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fullthrust.alert_status import raise_alert
from rules.fullthrust.damage.core_systems import roll_for_power_core
from rules.fullthrust.damage.mutiny import roll_to_end_mutiny
from rules.fullthrust.defences.regeneration import regenerate
from rules.fullthrust.events import CaptainRelieved, EffectEnded, EffectStarted, LifeSupportFailed
from rules.fullthrust.ship import Effect, FullThrustShip, sealed_if_hidden
from rules.officers import deeds
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, at_post, note

_ANNOUNCED_AT_THEIR_END = ("bridge", "bridge-hit", "sabotage", "yellow-streak")


class EndFullThrustTurn(Step):
    kind: Literal["full-thrust-end-turn"] = "full-thrust-end-turn"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for id in self.ships:
            for rule in (roll_for_power_core, roll_to_end_mutiny, raise_alert, regenerate, _count_down):
                if (ship := draft.get(Ship, id)).active:
                    with sealed_if_hidden(draft, id):
                        rule(draft, ship, draft.get(FullThrustShip, id))
        return ()


def _count_down(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    going_on, ended = [], []
    for effect in ft_ship.effects:
        if effect.starts_in:
            going_on.append(effect.replace(starts_in=effect.starts_in - 1))
            if effect.starts_in == 1:
                draft.emit(EffectStarted(ship=ship.ref, effect=effect))
        elif effect.turns == 1:
            ended.append(effect)
        else:
            going_on.append(effect if effect.turns is None else effect.replace(turns=effect.turns - 1))
    draft.update(ft_ship, effects=tuple(going_on), pools=None, picks=ft_ship.picks if is_refereed(draft, ship) else ())
    for effect in ended:
        _expire(draft, ship, effect)


def _expire(draft: Draft, ship: Ship, effect: Effect) -> None:
    if effect.id == "life-support":
        draft.emit(LifeSupportFailed(ship=ship.ref))
        with draft.sealed_for(None):
            take_out_of_fight(draft, ship, State.HULK)
    elif effect.id == "paranoia" and (captain := at_post(draft, ship.id, BridgePost.CAPTAIN)):
        note(draft, captain, deeds.Aboard(what="lost-command", ship=ship.ref), actions=0)
        draft.emit(CaptainRelieved(ship=ship.ref, captain=ref(draft, captain)))
    elif effect.id in _ANNOUNCED_AT_THEIR_END:
        draft.emit(EffectEnded(ship=ship.ref, effect=effect))
