"""Commissioning, naming, scrapping and weekly orders."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.battle.standing_orders import StandingOrders
from rules.campaign.events import Commissioned, CrewMember
from rules.campaign.fleet.crews import create_crew, crew_from_reserve, posts_for, posts_named
from rules.campaign.fleet.designs import design_named
from rules.campaign.fleet.events import OwnersShipUsed, Renamed, ShipScrapped, WeeklyOrderGiven
from rules.campaign.fleet.starting_points import take_back
from rules.campaign.games import GAMES, game_of
from rules.campaign.players import MayFoundASide, side_or_new
from rules.campaign.starmap.map import StarMap, on_the_map, require_the_seasons_game, season_of
from rules.campaign.starmap.movement.fleet_orders import order_on_the_map
from rules.campaign.teams.shares import new_owner
from rules.core.draft import A_SEALED_ORDER, Command, Draft, NeedsConfirmation
from rules.core.names import choose, fold, new_name
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Design, Ship, State, WeeklyOrder, fleet, notify_owner, own_ship, own_ships
from rules.officers import deeds
from rules.officers.cultures import culture_of, ref
from rules.officers.officer import BridgePost, Officer, aboard, note, put_ashore

MOST_SHIPS = 1000
ORDERS: dict[str, WeeklyOrder] = {"train": "train", "repair": "repair", "ready": "ready"}


def launch(
    draft: Draft,
    side: int,
    design: Design,
    name: str,
    owner: int | None,
    with_new_crew: bool,
    posts: Sequence[BridgePost] = (),
    points: Mapping[BridgePost, int] = {},
) -> Ship:
    """With no `owner`, it goes to the player who has least. A new crew is charged to the allowance."""
    if draft.count_where(Ship, "afloat", True) >= MOST_SHIPS:
        raise Refusal(f"This campaign has {MOST_SHIPS} ships afloat, which is the most.")
    if draft.find(StarMap, 0):
        require_the_seasons_game(draft, design)
        season_of(draft).require_fit(draft, design)
    namesakes = draft.view().where(Ship, "name_key", fold(name))
    ship = draft.put(
        Ship(
            id=draft.new_id(),
            name=new_name(name, "ship", (ship.name for ship in namesakes if ship.afloat)),
            side=side,
            owner=owner or new_owner(draft, side),
            game=design.game,
            design=design.name,
            points=design.points,
            mass=design.mass,
            berths=design.berths,
            has_label=GAMES[design.game].has_labels,
            has_pool=GAMES[design.game].why_no_pool is None or design.berths > 0,
            charged=design.points if with_new_crew else 0,
            pool=draft.options.starting_points if with_new_crew and design.berths else 0,
            started_week=draft.week if with_new_crew else None,
        )
    )
    GAMES[design.game].launch(draft, ship.id, design)
    owning_side = draft.get(Side, side)
    draft.update(owning_side, commissioned=owning_side.commissioned + ship.charged)
    if with_new_crew:
        create_crew(draft, ship, posts_for(draft, ship, posts), points)
    else:
        crew_from_reserve(draft, ship, posts)
    return ship


def commission(
    draft: Draft,
    side: Side,
    design: Design,
    name: str,
    posts: Sequence[BridgePost] = (),
    points: Mapping[BridgePost, int] = {},
    owner: int | None = None,
) -> None:
    left = max(0, draft.options.fleet_points - draft.get(Side, side.id).commissioned)
    crewed = design.points <= left or draft.by_umpire
    _require_no_yard(draft, side, design, left)
    ship = launch(draft, side.id, design, name, owner, crewed, posts, points)
    _announce(draft, ship, None if crewed else left)
    game_of(ship).on_commission(draft, design)


def _require_no_yard(draft: Draft, side: Side, design: Design, allowance: int) -> None:
    """On a star map a player has the allowance for the first week, and must pay for every other ship."""
    star_map = draft.find(StarMap, 0)
    if draft.by_umpire or not (star_map and star_map.home_of(side.id) and design.game == star_map.game):
        return
    if draft.week > star_map.first_week:
        raise Refusal("The season is under way, so new ships are paid for with supply. Use `/fleet build`.")
    if design.points > allowance:
        raise Refusal(
            f"A {design.name} is {design.points} points, and {side.name} has {allowance} of its allowance left. "
            "On a star map, further ships are paid for with supply: `/fleet build`."
        )


def _announce(draft: Draft, ship: Ship, allowance_left: int | None) -> None:
    culture = culture_of(draft, ship.side)
    crew = (
        CrewMember(post=culture.post_title(officer.posts[0]), officer=ref(draft, officer), points=officer.points)
        for officer in aboard(draft, ship.id)
    )
    draft.emit(
        Commissioned(
            ship=ship.ref,
            side=draft.side_name(ship.side),
            design=ship.design,
            points=ship.points,
            condition=game_of(ship).condition(draft, ship),
            crew=tuple(crew),
            pool=ship.pool,
            berths=ship.berths,
            allowance_left=allowance_left,
        )
    )


class Commission(MayFoundASide):
    kind: Literal["commission"] = "commission"
    design: str
    name: str
    side: str | None = None
    crew: str | None = None

    def apply(self, draft: Draft) -> None:
        side = (
            side_or_new(draft, self.side, self) if self.side else draft.get(Side, draft.own_side("`side:Federation`"))
        )
        draft.act_for(side.id, "That fleet")
        posts = posts_named(draft, side.id, self.crew or "")
        owner = draft.author.id if draft.side_of(draft.author.id) == side.id else None
        commission(draft, side, design_named(draft, self.design), self.name, posts, owner=owner)


def require_in_port(ship: Ship, deed: str) -> None:
    if ship.battle is not None:
        raise Refusal(f"{ship.name} is in a battle, and cannot {deed} until that is over.")


def _why_no_refund(draft: Draft, ship: Ship) -> Literal["fought", "season"] | None:
    """A refund goes to the allowance, which on a star map lasts only for the first week."""
    if ship.fought_week is not None:
        return "fought"
    sailed = on_the_map(draft, ship) and draft.week > draft.get(StarMap, 0).first_week
    return "season" if sailed else None


def _is_worth_nothing(draft: Draft, ship: Ship) -> bool:
    spare = draft.options.fleet_points - draft.get(Side, ship.side).commissioned + ship.charged
    return on_the_map(draft, ship) and (spare <= 0 or _why_no_refund(draft, ship) is not None)


class Scrap(Command):
    kind: Literal["scrap"] = "scrap"
    ship: str
    for_nothing: bool = False
    """The player has been told that, on the star map, this buys no other ship."""

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        require_in_port(ship, "be scrapped")
        if _is_worth_nothing(draft, ship) and not (self.for_nothing or draft.by_umpire):
            raise NeedsConfirmation(
                f"Scrapping {ship.name} gives no supply, and no allowance that you could spend. Scrap it anyway?",
                "Scrap it",
                self.replace(ship=f"#{ship.id}", for_nothing=True),
            )
        notify_owner(draft, ship, OwnersShipUsed(by=draft.author.name, ship=ship.ref, what="scrap"))
        for officer in aboard(draft, ship.id):
            put_ashore(draft, note(draft, officer, deeds.Aboard(what="paid-off", ship=ship.ref)))
        draft.drop(StandingOrders, ship.id)
        draft.update(ship, state=State.SCRAPPED, pool=0, stale_pool=0, order=None)
        if why := _why_no_refund(draft, ship):
            draft.emit(ShipScrapped(ship=ship.ref, why_no_refund=why))
        else:
            self._refund(draft, ship)

    def _refund(self, draft: Draft, ship: Ship) -> None:
        """The officers that it came with go too, wherever they now serve, or a side would get captains for nothing."""
        crew = [officer for officer in draft.all(Officer) if officer.came_with == ship.id]
        for officer in crew:
            if officer.battle is not None:
                raise Refusal(
                    f"{ref(draft, officer).name} came with {ship.name} and would go with it, but is in a battle."
                )
            draft.drop(Officer, officer.id)
        take_back(draft, ship)
        side = draft.get(Side, ship.side)
        refund = None if _is_worth_nothing(draft, ship) else ship.charged
        draft.update(side, commissioned=max(0, side.commissioned - ship.charged))
        game_of(ship).forget(draft, ship)
        draft.drop(Ship, ship.id)
        draft.emit(ShipScrapped(ship=ship.ref, refund=refund, leaving=len(crew)))


class RenameShip(Command):
    kind: Literal["rename-ship"] = "rename-ship"
    ship: str
    name: str

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        taken = (other.name for other in fleet(draft.view()) if other.id != ship.id)
        renamed = draft.update(ship, name=new_name(self.name, "ship", taken))
        draft.emit(Renamed(old=ship.name, subject=renamed.ref))


class OrderShip(Command):
    kind: Literal["order-ship"] = "order-ship"
    ship: str
    order: str

    def apply(self, draft: Draft) -> None:
        named, order = own_ships(draft, self.ship), choose(self.order, ORDERS, "weekly order")
        if mapped := [ship for ship in named if on_the_map(draft, ship)]:
            draft.summary = A_SEALED_ORDER
            order_on_the_map(draft, mapped, order)
        if others := [ship for ship in named if ship not in mapped]:
            self._order_in_public(draft, others, order)

    def _order_in_public(self, draft: Draft, named: Sequence[Ship], order: WeeklyOrder) -> None:
        if order == "train":
            if not any(ship.has_pool for ship in named):
                raise Refusal(str(game_of(named[0]).why_no_pool))
            named = [ship for ship in named if ship.has_pool]
        ships = [ship for ship in named if ship.battle is None]
        if not ships:
            require_in_port(named[0], "take a weekly order")
        for ship in ships:
            draft.update(ship, order=order)
            notify_owner(draft, ship, OwnersShipUsed(by=draft.author.name, ship=ship.ref, what=order))
        draft.emit(
            WeeklyOrderGiven(ships=tuple(ship.ref for ship in ships), order=order, in_battle=len(named) - len(ships))
        )
