"""The end of a battle turn: rolls that are owed, and effects that start or run out."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight, wreck
from rules.battle.battle import is_refereed
from rules.battle.rolls import roll_for_ship
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fullthrust.alert_status import raise_alert
from rules.fullthrust.ship import Effect, FullThrustShip, sealed_if_hidden
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, at_post, note

POWER_CORE_BLOWS_ON = 5
MUTINY_ENDS_ON = 6
_ANNOUNCED_AT_THEIR_END = ("bridge", "bridge-hit", "sabotage", "yellow-streak")


class EndFullThrustTurn(Step):
    kind: Literal["full-thrust-end-turn"] = "full-thrust-end-turn"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        for id in self.ships:
            for rule in (_power_core, _mutiny, raise_alert, _count_down):
                if (ship := draft.get(Ship, id)).active:
                    with sealed_if_hidden(draft, id):
                        rule(draft, ship, draft.get(FullThrustShip, id))
        return ()


def _power_core(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    for effect in ft_ship.active("power-core"):
        if roll_for_ship(
            draft, ship, "power core", "rolls for its power core", POWER_CORE_BLOWS_ON, "it goes up", "it holds"
        ):
            wreck(draft, ship, exploded=False, by=effect.ship)


def _mutiny(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    if ft_ship.active("mutiny"):
        results = "the mutiny is put down", "the mutiny goes on"
        if roll_for_ship(draft, ship, "mutiny", "rallies its loyal crew", MUTINY_ENDS_ON, *results):
            draft.put(ft_ship.without("mutiny"))


def _count_down(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    going_on, ended = [], []
    for effect in ft_ship.effects:
        if effect.starts_in:
            going_on.append(effect.replace(starts_in=effect.starts_in - 1))
            if effect.starts_in == 1:
                draft.announce(f"Now in effect on {ship.name}. {effect.text}.", ship.ref)
        elif effect.turns == 1:
            ended.append(effect)
        else:
            going_on.append(effect if effect.turns is None else effect.replace(turns=effect.turns - 1))
    draft.update(ft_ship, effects=tuple(going_on), picks=ft_ship.picks if is_refereed(draft, ship) else ())
    for effect in ended:
        _expire(draft, ship, effect)


def _expire(draft: Draft, ship: Ship, effect: Effect) -> None:
    if effect.id == "life-support":
        draft.announce(f"Life support fails aboard {ship.name}.", ship.ref)
        with draft.sealed_for(None):
            take_out_of_fight(draft, ship, State.HULK)
    elif effect.id == "paranoia" and (captain := at_post(draft, ship.id, BridgePost.CAPTAIN)):
        note(draft, captain, f"Relieved of command of {ship.name} for the rest of a battle.", actions=0)
        named = ref(draft, captain)
        draft.announce(f"{named.name} is relieved, and has no actions for the rest of the battle.", ship.ref, named)
    elif effect.id in _ANNOUNCED_AT_THEIR_END:
        draft.announce(f"Over on {ship.name}: {effect.text.partition(':')[0]}.", ship.ref)
