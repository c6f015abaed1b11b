"""`/umpire set`: any correction to a ship, an officer or a side. It sets the value and triggers nothing."""

import re
from typing import Literal

from rules.battle.answers import open_for
from rules.battle.battle import is_refereed
from rules.battle.standing_orders import StandingOrders
from rules.campaign.fleet.claims import introduce
from rules.campaign.fleet.ships import require_in_port
from rules.campaign.games import game_of
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.unseen import crews_are_sealed, unknown_ship_called
from rules.campaign.teams.shares import new_owner
from rules.campaign.umpire.audit import ValueChanged
from rules.campaign.umpire.events import Corrected, SideCorrected, SupplyCorrected
from rules.campaign.umpire.field_values import after_adding, value_of
from rules.campaign.umpire.former_crew import bring_back, land_crew
from rules.core.draft import Command, Draft
from rules.core.english import count
from rules.core.events import Audience
from rules.core.last_seen import LastSeen
from rules.core.names import OutOfRange, choose, find, fold, keyword, matching, new_name, tidy, whole_number
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State, fleet, labelled, ship_named
from rules.core.state import Campaign, View
from rules.officers import deeds
from rules.officers.cultures import culture_for, culture_of, ref
from rules.officers.lookup import officer_named
from rules.officers.officer import POINTS_PER_LEVEL, Health, Officer, aboard, note, put_ashore

MOST = 100_000
_HULL = ("damage", "hull")
SHIP_FIELDS = ("pool", "points", "owner", "side", "state")
OFFICER_FIELDS = ("points", "rank", "field", "health", "actions", "refusals")
SIDE_FIELDS = ("victory-points", "planets", "supply", "commissioned", "culture", "name")


def target_named(campaign: Campaign, typed: str) -> Ship | Side | Officer:
    ships = sorted(campaign.all(Ship), key=lambda ship: not ship.afloat)
    known: list[Ship | Side | Officer] = [*ships, *campaign.all(Side), *campaign.all(Officer)]
    fits = matching(typed, known)
    exact = bool(fits) and fold(fits[0].name) == fold(typed)
    if (fits and all(isinstance(fit, Ship) for fit in fits)) or (not exact and labelled(campaign, typed)):
        return ship_named(campaign, typed)
    if not fits and ("/" in typed or " " in typed.strip()):
        return officer_named(campaign, typed)
    return find(typed, known, "ship, officer or side")


def fields_of(target: Ship | Side | Officer) -> tuple[str, ...]:
    if isinstance(target, Ship):
        return (*game_of(target).corrections, *SHIP_FIELDS)
    return SIDE_FIELDS if isinstance(target, Side) else OFFICER_FIELDS


class Correct(Command):
    kind: Literal["correct"] = "correct"
    target: str
    field: str
    value: str
    reason: str | None = None

    def summary(self) -> str:
        """The value may be one that a side keeps secret."""
        return self.summary_without("value")

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("set a value")
        target = unknown_ship_called(draft, self.target) or target_named(draft.view(), self.target)
        field = keyword(self.field, fields_of(target), f"field of {target.name}")
        side = target.id if isinstance(target, Side) else target.side
        subject = ref(draft, introduce(draft, target)) if isinstance(target, Officer) else None
        public, own = View(draft, 0, None), View(draft, 0, side)
        was, was_to_side = value_of(public, target, field), value_of(own, target, field)
        total = after_adding(was_to_side, field, self.value)
        unseen = _is_out_of_sight(draft, target, field)
        # Setting a hull tells only what was typed, but adding to it would tell of repairs.
        sealed = unseen and (total is not None or field not in _HULL)
        with draft.sealed_for(side if sealed else None):
            if total is None:
                reads = _set(draft, target, field, self.value)
            else:
                unknown = draft.side_of(draft.author.id) != side and (unseen or was is None)
                reads = self._add(draft, target, field, None if unknown else was_to_side, total)
        if isinstance(target, Officer) and not sealed:
            _show_health(draft, draft.get(Officer, target.id))
        now_to_side = value_of(own, target, field)
        new = None if sealed else value_of(public, target, field)
        if new and isinstance(target, Ship) and not target.battle and field in ("state", "side", *_HULL):
            # On a star map, others still have the ship as they last saw it.
            new = value_of(View(draft, 0, draft.get(Ship, target.id).side), target, field)
        change = ValueChanged(
            subject=target.name,
            field=field,
            old=None if unseen else was,
            new=new,
        )
        if isinstance(target, Side):
            draft.emit(SideCorrected(side=target.name, field=field, value=reads, old=change.old))
        else:
            named = target.ref if isinstance(target, Ship) else subject
            assert named
            told = Corrected(subject=named, field=field, reads=reads, old=change.old, new=change.new)
            draft.emit(told.replace(reads=None) if sealed else told)
            if sealed and reads:
                draft.emit(told.replace(old=was_to_side, new=now_to_side, audience=Audience(sides=(side,))))
        draft.emit(change)
        if change.new is None:
            draft.emit(change.replace(new=tidy(self.value), audience=Audience(users=(draft.author.id,))))
        to_side = change.replace(old=was_to_side, new=now_to_side or change.new)
        if to_side != change:
            draft.emit(to_side.replace(audience=Audience(sides=(side,))))
        draft.give_reason(self.reason)

    def _add(self, draft: Draft, target: Ship | Side | Officer, field: str, old: str | None, total: str) -> str | None:
        """An old value that the author may not know stops at its limit, since a refusal would tell it."""
        try:
            return _set(draft, target, field, total)
        except OutOfRange as refusal:
            if old is None:
                return _set(draft, target, field, str(refusal.nearest))
            raise Refusal(f"{target.name} has {field} {old}, so {tidy(self.value)} makes {total}. {refusal}") from None


def _set(draft: Draft, target: Ship | Side | Officer, field: str, typed: str) -> str | None:
    """The target is as the author knows it, so the real record is looked up. Returns how the value now reads."""
    if isinstance(target, Side):
        return _correct_side(draft, target, field, typed)
    if isinstance(target, Ship):
        return _correct_ship(draft, draft.get(Ship, target.id), field, typed)
    reads = _correct_officer(draft, draft.get(Officer, target.id), field, typed)
    note(draft, target, deeds.Correction(value=reads))
    return reads


def _is_out_of_sight(campaign: Campaign, target: Ship | Side | Officer, field: str) -> bool:
    """In a season, other sides know these values only as they were after the last battle. A public death is not one."""
    if isinstance(target, Side) or target.battle or not crews_are_sealed(campaign, target.side):
        return False
    if isinstance(target, Officer):
        return field != "health" or View(campaign, 0, None).get(Officer, target.id).health is not Health.DEAD
    return field in ("pool", "points", *_HULL)


def _show_health(draft: Draft, officer: Officer) -> None:
    """Those who heard of a death learn that it was corrected."""
    last = draft.find(LastSeen, officer.id)
    if last and isinstance(seen := last.known, Officer) and not officer.battle:
        service = (*seen.service, officer.service[-1])
        draft.update(
            last, known=seen.replace(health=officer.health, sickbay_since=officer.sickbay_since, service=service)
        )


def _correct_supply(draft: Draft, side: Side, typed: str) -> None:
    holdings = draft.find(SideHoldings, side.id)
    if holdings is None:
        raise Refusal(f"Supply is kept only for a side with a home on a star map, and {side.name} has none.")
    supply = draft.update(holdings, supply=whole_number(typed, "supply", 0, MOST)).supply
    draft.emit(SupplyCorrected(side=side.name, old=holdings.supply, new=supply, audience=Audience(sides=(side.id,))))


def _correct_side(draft: Draft, side: Side, field: str, typed: str) -> str | None:
    if field == "supply":
        _correct_supply(draft, side, typed)
        return None
    value: str | int
    if field == "culture":
        value = culture_for(draft, side.name, typed)
    elif field == "name":
        value = new_name(typed, "side", (other.name for other in draft.all(Side) if other.id != side.id))
    else:
        value = whole_number(
            typed, field, -MOST if field == "victory-points" else 0, 100 if field == "planets" else MOST
        )
    draft.update(side, **{field.replace("-", "_"): value})
    return str(value)


def _correct_ship(draft: Draft, ship: Ship, field: str, typed: str) -> str | None:
    if open_for(draft, ship):
        raise Refusal(f"{ship.name} has a decision open. `/umpire battle resolve` settles it.")
    if field in game_of(ship).corrections:
        if is_refereed(draft, ship):
            # As the battle's own entry, it goes with the same undos whether or not it changed a sealed value.
            draft.battle = ship.battle
        return game_of(ship).correct(draft, ship, field, typed)
    if field in ("pool", "points"):
        pool = whole_number(typed, "the pool", 0, MOST)
        return (
            f"{count(draft.update(ship, pool=pool, stale_pool=min(pool, ship.stale_pool)).pool, 'point')} in the pool"
        )
    if field == "owner":
        players, mention = draft.players(ship.side), re.fullmatch(r"<@!?([0-9]+)>", typed.strip())
        mentioned = [player for player in players if mention and player.id == int(mention[1])]
        owner = mentioned[0] if mentioned else find(typed, players, f"player of {draft.side_name(ship.side)}")
        draft.update(ship, owner=owner.id)
        return f"owned by {owner.name}"
    if field == "side":
        return _transfer(draft, ship, draft.side_named(typed))
    return _set_state(draft, ship, typed)


def _transfer(draft: Draft, ship: Ship, side: Side) -> str:
    require_in_port(ship, "change sides")
    if side.id == ship.side:
        raise Refusal(f"{ship.name} already belongs to {side.name}.")
    for officer in aboard(draft, ship.id):
        put_ashore(draft, officer)
    game_of(ship).on_battle_end(draft, ship)
    draft.drop(StandingOrders, ship.id)
    draft.update(ship, side=side.id, owner=new_owner(draft, side.id), charged=0)
    return f"{side.name}, with its old crew in their own reserve"


def _set_state(draft: Draft, ship: Ship, typed: str) -> str:
    states = [
        State.ACTIVE,
        State.DESTROYED,
        State.EXPLODED,
        *([State.WITHDRAWN, State.HULK] if ship.battle else []),
    ]
    state = choose(typed, {state.value: state for state in states}, "state")
    afloat = ship.replace(state=state).afloat
    if afloat and not game_of(ship).hull_left(draft, ship):
        raise Refusal(f"{ship.name} has no hull left. Set its `damage` first.")
    if afloat and not ship.afloat and fold(ship.name) in (fold(other.name) for other in fleet(draft.view())):
        raise Refusal(f"Another {ship.name} is afloat. Rename that one first.")
    draft.update(ship, state=state, captor=None, lost_week=None if afloat else draft.week)
    if afloat == ship.afloat or not ship.berths:
        return state
    if not afloat:
        land_crew(draft, ship)
        return f"{state}, with its officers in the reserve"
    if bring_back(draft, ship):
        return f"{state}, and those of its officers who are still in the reserve return"
    return f"{state}, with no officers until `/officer assign` posts some"


def _correct_officer(draft: Draft, officer: Officer, field: str, typed: str) -> str:
    culture = culture_of(draft, officer.side)
    if field == "points":
        points = whole_number(typed, field, 0, MOST)
        rolled = max(officer.levels_rolled, points // POINTS_PER_LEVEL)
        return f"{points} points, level {draft.update(officer, points=points, levels_rolled=rolled).level}"
    if field == "rank":
        return culture.rank_title(draft.update(officer, rank=culture.rank_named(typed), offered_admiral=False).rank)
    if field == "field":
        fields = tuple(dict.fromkeys(culture.field_named(word) for word in typed.split(",")))
        return ", ".join(draft.update(officer, fields=fields).fields)
    if field == "refusals":
        return count(draft.update(officer, refusals=whole_number(typed, field, 0, 2)).refusals, "refusal")
    if field == "actions":
        if officer.battle is None:
            raise Refusal(f"{officer.name} is not in a battle. Actions refill from `points` when one opens.")
        actions = whole_number(typed, field, 0, 99)
        officer = draft.update(officer, actions=actions, allowance=max(actions, officer.allowance))
        return f"{actions}/{officer.allowance} actions"
    health = choose(typed, {health.value: health for health in Health}, "state of health")
    # Only sickbay heals, and only a battle's end would otherwise send the injured there.
    carried_in = health is Health.INJURED and officer.battle is None
    health = Health.SICKBAY if carried_in else health
    since = (officer.sickbay_since or draft.week) if health is Health.SICKBAY else None
    officer = draft.update(officer, health=health, sickbay_since=since)
    if health is Health.DEAD:
        put_ashore(draft, draft.update(officer, leave=None, offered_admiral=False, captive_until=None))
    return "injured, and so in sickbay" if carried_in else health
