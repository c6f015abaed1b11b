"""The points that ships earn, the pools that hold them, and what follows when a ship falls."""

from functools import cache

from rules.battle.battle import Commendation, current
from rules.battle.events import PointsEarned, ShipFell
from rules.battle.officers.game_rules import officers_dice
from rules.battle.teams import is_enemy
from rules.core import data
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.model import Frozen
from rules.core.ships import Ship, State
from rules.officers.cultures import ref
from rules.officers.deeds import Feat
from rules.officers.escape_pods import launch_pods
from rules.officers.events import Gain
from rules.officers.officer import BridgePost, Officer, aboard, at_post, note
from rules.officers.points_and_promotion import add_points, even_shares, give_points, shares_by_need


class Award(Frozen):
    points: int
    why: str


@cache
def awards() -> dict[str, Award]:
    return {name: Award(**table) for name, table in data.table("awards").items()}


def add_to_pool(draft: Draft, ship: Ship, points: int) -> Ship:
    ship = draft.get(Ship, ship.id)
    return draft.update(ship, pool=ship.pool + points * ship.has_pool)


def take_from_pool(draft: Draft, ship: Ship, points: int) -> Ship:
    """The oldest points go first."""
    return draft.update(ship, pool=ship.pool - points, stale_pool=max(0, ship.stale_pool - points))


def share_by_need(draft: Draft, ship: Ship, points: int) -> tuple[Gain, ...]:
    """From the pool, without a post. Nothing happens if there are no points, or nobody is aboard."""
    if not (points and (crew := aboard(draft, ship.id))):
        return ()
    gains = add_points(draft, shares_by_need(crew, points))
    take_from_pool(draft, ship, points)
    return gains


def credit(draft: Draft, by: int | None, victim: Ship, award: str) -> None:
    """Pay a ship for what it did to an enemy. Each award is made once for each victim."""
    ship, victim = draft.find(Ship, by), draft.get(Ship, victim.id)
    if ship is None or not ship.has_pool or not is_enemy(draft, victim, ship.side) or award in victim.claimed:
        return
    if victim.battle:
        draft.update(victim, claimed=(*victim.claimed, award))
    points = awards()[award].points
    ship = add_to_pool(draft, ship, points)
    if ship.battle:
        ship = draft.update(ship, earned=ship.earned + points)
    draft.emit(PointsEarned(ship=ship.ref, points=points, award=award, victim=victim.name, pool=ship.pool))
    if not ship.afloat:
        pay_out(draft, ship)


def pay_out(draft: Draft, ship: Ship) -> None:
    """A lost ship's pool goes to its survivors, and a prize's to the crew that is taken off."""
    ship = draft.get(Ship, ship.id)
    survivors = (draft.find(Officer, id) for id in ship.survivors)
    crew = aboard(draft, ship.id) or [officer for officer in survivors if officer and officer.serving]
    if crew:
        give_points(draft, even_shares(crew, ship.pool), "last-of-pool", ship.ref)
    take_from_pool(draft, ship, ship.pool)


def take_out_of_fight(draft: Draft, ship: Ship, state: State, by: int | None = None, boarded: bool = False) -> Ship:
    """Take a ship out of the fight, with the credit for whoever did it."""
    battle, victor = current(draft), draft.find(Ship, by)
    ship = draft.update(
        ship, state=state, fell_on_turn=battle.turn if battle else None, felled_by=victor.side if victor else None
    )
    draft.emit(ShipFell(ship=ship.ref, state=state, by=victor.ref if victor else None, boarded=boarded))
    if state in awards():
        credit(draft, by, ship, state)
    return ship if ship.afloat else draft.update(ship, lost_week=draft.week)


def _note_kill(draft: Draft, victim: Ship, by: int | None) -> None:
    """In the records of whoever commanded the victor, and of its Tactical Officer."""
    victor = draft.find(Ship, by)
    if victor is None or not is_enemy(draft, victim, victor.side):
        return
    for officer in aboard(draft, victor.id):
        if officer.on_duty and officer.post in (BridgePost.CAPTAIN, BridgePost.TACTICAL):
            note(draft, officer, Feat(what="destroyed-ship", whom=victim.name, ship=victor.ref))


def wreck(draft: Draft, ship: Ship, exploded: bool, by: int | None) -> None:
    with draft.sealed_for(None), officers_dice(draft, ship):
        _note_kill(draft, ship, by)
        take_out_of_fight(draft, ship, State.EXPLODED if exploded else State.DESTROYED, by)
        survivors = launch_pods(draft, ship.ref, exploded)
        pay_out(draft, draft.update(ship, survivors=tuple(officer.id for officer in survivors)))


def commend(draft: Draft, ship: Ship, posts: tuple[BridgePost, ...], what: Event) -> None:
    """Put forward the holder of the first of these posts that is filled, for the battle's report."""
    battle = current(draft)
    officer = next(filter(None, (at_post(draft, ship.id, post) for post in posts)), None)
    if battle and officer and all(deed.officer.id != officer.id for deed in battle.deeds):
        draft.update(battle, deeds=(*battle.deeds, Commendation(officer=ref(draft, officer), what=what)))
