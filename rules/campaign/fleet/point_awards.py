"""Sharing out a ship's pool, and the umpire's awards."""

from typing import Literal

from rules.battle.awards import add_to_pool, take_from_pool
from rules.campaign.fleet.claims import introduce
from rules.campaign.fleet.events import OfficerAwarded, OwnersShipUsed, VictoryPointsAwarded
from rules.campaign.fleet.starting_points import spread, starting_pools, with_starting_points
from rules.campaign.starmap.unseen import ship_ruled_on
from rules.core.draft import Command, Draft
from rules.core.english import count
from rules.core.last_seen import LastSeen
from rules.core.names import fold, tidy
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ships, require_afloat
from rules.officers import deeds
from rules.officers.cultures import ref
from rules.officers.lookup import officer_named, require_serving
from rules.officers.officer import Officer, aboard, note
from rules.officers.points_and_promotion import even_shares, give_points, hold_promotion_board

MOST_AWARDED_IN_A_BATTLE = 3
MOST_POINTS = 1000


def require_points(points: int) -> None:
    if not 1 <= points <= MOST_POINTS:
        raise Refusal(f"`points` is 1 to {MOST_POINTS}, not {points}. `/umpire set` corrects a total.")


class Share(Command):
    kind: Literal["share"] = "share"
    ship: str
    officer: str | None = None
    points: int | None = None

    def apply(self, draft: Draft) -> None:
        named = own_ships(draft, self.ship)
        whole_side = fold(self.ship) == "all"
        starting = starting_pools(draft.view(), named[0].side) if whole_side else with_starting_points(draft, named)
        if self.officer and starting:
            self._spread(draft, starting, self.officer, None if whole_side and named[1:] else named[0].id)
        elif len(named) > 1 and (self.officer or self.points):
            raise Refusal(
                "`all` shares every pool evenly, or gives starting points to an `officer` in the first week. "
                "Name one ship to give an `officer` or `points`."
            )
        else:
            self._share_aboard(draft, named)
        hold_promotion_board(draft)

    def _spread(self, draft: Draft, ships: list[Ship], typed: str, named: int | None) -> None:
        officer, held = officer_named(draft.view(), typed, named), sum(ship.pool for ship in ships)
        if officer.side != ships[0].side:
            raise Refusal(f"{ref(draft, officer).name} does not serve {draft.side_name(ships[0].side)}.")
        require_serving(draft, officer)
        if officer.battle is not None:
            raise Refusal(f"{ref(draft, officer).name} is in a battle, and can have these points once it is over.")
        if self.points is None and named is None:
            raise Refusal(f"Say how many `points`. Your ships have {count(held, 'starting point')}.")
        points = held if self.points is None else self.points
        if not 1 <= points <= held:
            source = "Your fleet" if ships[1:] else ships[0].name
            raise Refusal(f"{source} has {count(held, 'starting point')} left, so it cannot share {points}.")
        for ship, share in spread(draft, ships, officer, points):
            notify_owner(draft, ship, OwnersShipUsed(by=draft.author.name, ship=ship.ref, what="share", points=share))

    def _share_aboard(self, draft: Draft, named: list[Ship]) -> None:
        for ship in [ship for ship in named if ship.pool and aboard(draft, ship.id)] or named[:1]:
            crew, points = aboard(draft, ship.id), ship.pool if self.points is None else self.points
            if not ship.pool or not crew:
                raise Refusal(f"{ship.name} has {'no officers aboard' if ship.pool else 'no points in its pool'}.")
            if not 1 <= points <= ship.pool:
                raise Refusal(f"{ship.name} has {count(ship.pool, 'point')} in its pool, so it cannot share {points}.")
            if self.officer:
                crew = [officer_named(draft.view(), self.officer, ship.id)]
                if crew[0].ship != ship.id:
                    raise Refusal(f"{ref(draft, crew[0]).name} is not aboard {ship.name}, whose pool is for its crew.")
            left = take_from_pool(draft, ship, points).pool
            give_points(draft, even_shares(crew, points), "pool", ship.ref, left)
            notify_owner(draft, ship, OwnersShipUsed(by=draft.author.name, ship=ship.ref, what="share", points=points))


class AwardOfficer(Command):
    kind: Literal["award-officer"] = "award-officer"
    officer: str
    points: int
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("award points")
        officer = officer_named(draft.view(), self.officer)
        require_serving(draft, officer)
        require_points(self.points)
        introduce(draft, officer)
        awarded = 0 if officer.battle is None else officer.awarded + self.points
        if awarded > MOST_AWARDED_IN_A_BATTLE:
            raise Refusal(
                f"An officer may be awarded {MOST_AWARDED_IN_A_BATTLE} points in one battle, and "
                f"{ref(draft, officer).name} has had {officer.awarded}. There is no cap once it is over."
            )
        deed = deeds.Awarded(points=self.points, citation=tidy(self.reason or "").rstrip("."))
        line = note(draft, officer, deed, awarded=awarded).service[-1]
        last = draft.find(LastSeen, officer.id) if officer.battle is None else None
        if last and isinstance(seen := last.known, Officer):
            draft.update(last, known=seen.replace(points=seen.points + self.points, service=(*seen.service, line)))
            draft.emit(OfficerAwarded(officer=ref(draft, seen), points=self.points))
        with draft.sealed_for(officer.side if last else None):
            give_points(draft, {officer.id: self.points}, "umpire")
            hold_promotion_board(draft)
        draft.give_reason(self.reason)


class AwardShip(Command):
    kind: Literal["award-ship"] = "award-ship"
    ship: str
    points: int
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("award victory points")
        ship = ship_ruled_on(draft, self.ship)
        require_afloat(ship)
        require_points(self.points)
        side = draft.get(Side, ship.side)
        side = draft.update(side, victory_points=side.victory_points + self.points)
        ship = add_to_pool(draft, ship, self.points)
        pool = ship.pool if ship.has_pool and not draft.find(LastSeen, ship.id) else None
        draft.emit(
            VictoryPointsAwarded(
                ship=ship.ref, side=side.name, points=self.points, total=side.victory_points, pool=pool
            )
        )
        draft.give_reason(self.reason)
