"""The fight aboard each boarded ship, which follows ships' fire."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import this_battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.fullthrust.boarding.events import BoardersFought, BridgeRushed, TakenByBoarders
from rules.fullthrust.boarding.parties import MARINES, lose_marines
from rules.fullthrust.damage.damage_control import MOST_PARTIES_TO_A_JOB, REPELLING
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.ship import BoardingParty, Effect, FullThrustShip, sealed_if_hidden
from rules.fullthrust.table.positions import BattleTable
from rules.officers.casualties import kill, roll_casualties
from rules.officers.cultures import ref
from rules.officers.deeds import Feat, Killed
from rules.officers.officer import Officer, note

KILLS_ON = 4
LED_KILLS_ON = 3
LEADER_HIT_ON = 6
OVERRUN_HIT_ON = 4
BRIDGE_FALLS_ON = 6
"""Less one for each hull row filled, of which there must be one."""


class FightBoarders(Step):
    kind: Literal["fight-boarders"] = "fight-boarders"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle, hits = this_battle(draft), list[Hit]()
        for id in [each.id for each in draft.each(FullThrustShip, battle.ships) if each.boarders]:
            if (ship := draft.get(Ship, id)).active:
                draft.update(draft.get(BattleTable, battle.id), last_shot=battle.turn)
                hits += _fight(draft, ship)
            else:
                boarders = draft.get(FullThrustShip, id).boarders
                _settle(draft, ship, (), () if ship.afloat else boarders)
        return [ResolveHits(hits=tuple(hits))] if hits else ()


def _leaders(draft: Draft, parties: Sequence[BoardingParty]) -> list[Officer]:
    officers = (draft.find(Officer, party.leader) for party in parties)
    return [officer for officer in officers if officer and officer.on_duty and officer.ship]


def _fight(draft: Draft, ship: Ship) -> list[Hit]:
    """Boarders take on the marines one for one, unless they have the numbers to finish the hull."""
    ft_ship = draft.get(FullThrustShip, ship.id)
    boarders = sorted(ft_ship.boarders, key=lambda party: party.leader is not None)
    marines = ft_ship.working(MARINES)
    engaged = range(0 if len(boarders) - len(marines) >= ft_ship.hull_left else min(len(marines), len(boarders)))

    def dice(who: str, number: int) -> tuple[int, ...]:
        return tuple(draft.dice.die(f"{who} aboard {ship.name}") for _ in range(number))

    crews = Counter(n % len(boarders) for n in range(min(ft_ship.parties, MOST_PARTIES_TO_A_JOB * len(boarders))))
    crew_dice = dice("crew", len(crews))
    standing = [n for n in range(len(boarders)) if n not in crews or crew_dice[n] < 7 - crews[n]]
    marine_dice = dice("marines", len(marines) if standing else 0)
    boarder_dice = dice("boarders", sum(n in engaged for n in standing))
    need = LED_KILLS_ON if _leaders(draft, boarders) else KILLS_ON
    fallen = marines[: sum(die >= need for die in boarder_dice)]
    standing = standing[sum(die >= KILLS_ON for die in marine_dice) :]

    busy = Effect(id=REPELLING, text="Repelling boarders: no repairs", turns=1)
    draft.put(ft_ship.having(busy).replace(lost=(*ft_ship.lost, *(unit.tag for unit in fallen))))
    with sealed_if_hidden(draft, ship.id):
        draft.emit(
            BoardersFought(
                ship=ship.ref,
                crew_dice=crew_dice,
                marine_dice=marine_dice,
                boarder_dice=boarder_dice,
                killed=len(boarders) - len(standing),
                left=len(standing),
                marines_killed=len(fallen),
            )
        )
    dead = [party for n, party in enumerate(boarders) if n not in standing]
    _settle(draft, ship, *_regrouped([boarders[n] for n in standing], dead))
    return _press_on(draft, ship, sum(n not in engaged for n in standing)) if standing else []


def _regrouped(left: list[BoardingParty], dead: list[BoardingParty]) -> tuple[list[BoardingParty], list[BoardingParty]]:
    """An officer whose party is killed joins one that has no leader, if any is left."""
    for n, party in enumerate(dead):
        unled = next((m for m, other in enumerate(left) if other.leader is None), None)
        if party.leader and unled is not None:
            left[unled], dead[n] = left[unled].replace(leader=party.leader), party.replace(leader=None)
    return left, dead


def _settle(draft: Draft, ship: Ship, left: Sequence[BoardingParty], dead: Sequence[BoardingParty]) -> None:
    """An officer with no party left rolls twice, and is then beamed home."""
    draft.update(draft.get(FullThrustShip, ship.id), boarders=tuple(left))
    for party in dead:
        lose_marines(draft, party.ship, party.tag)
    for parties, need in ((left, LEADER_HIT_ON), (dead, OVERRUN_HIT_ON), (dead, OVERRUN_HIT_ON)):
        for officer in roll_casualties(draft, ship.ref, _leaders(draft, parties), need):
            kill(draft, officer, Killed(cause="action", ship=ship.ref))


def _press_on(draft: Draft, ship: Ship, wreckers: int) -> list[Hit]:
    ft_ship = draft.get(FullThrustShip, ship.id)
    leader = next(iter(_leaders(draft, ft_ship.boarders)), None)
    most = Counter(party.ship for party in ft_ship.boarders).most_common(1)[0][0]
    by = draft.get(Ship, (leader and leader.ship) or most)
    if wreckers * ft_ship.alert.hull_damage >= ft_ship.hull_left:
        draft.put(ft_ship.with_damage(ft_ship.design.hull - 1))
    elif not (leader and _rushes_the_bridge(draft, ship, ft_ship, leader)):
        cause = f"boarders from {by.name}"
        hit = Hit(ship=ship.id, by=by.id, points=wreckers, pierce=wreckers, deep=wreckers, cause=cause, told=True)
        return [hit] if wreckers else []
    capture(draft, ship, by, leader)
    return []


def _rushes_the_bridge(draft: Draft, ship: Ship, ft_ship: FullThrustShip, leader: Officer) -> bool:
    if ft_ship.working(MARINES) or not ft_ship.rows_filled:
        return False
    die, need = draft.dice.die(f"bridge of {ship.name}"), max(2, BRIDGE_FALLS_ON - ft_ship.rows_filled)
    with sealed_if_hidden(draft, ship.id):
        draft.emit(BridgeRushed(ship=ship.ref, leader=ref(draft, leader), die=die, need=need))
    return die >= need


def capture(draft: Draft, ship: Ship, by: Ship, leader: Officer | None = None) -> None:
    """It is then as a ship that has surrendered: a prize, unless its own side wins."""
    expose(draft, ship)
    draft.update(draft.get(FullThrustShip, ship.id), boarders=())
    if leader:
        note(draft, leader, Feat(what="took-ship", whom=ship.name, ship=by.ref))
    draft.emit(TakenByBoarders(ship=ship.ref, by=by.ref, leader=ref(draft, leader) if leader else None))
    take_out_of_fight(draft, draft.update(ship, captor=by.side), State.SURRENDERED, by=by.id, boarded=True)
