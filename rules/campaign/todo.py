"""What waits on each player. All of it is public knowledge, and all of it has a default."""

from collections.abc import Iterator
from datetime import datetime

from rules.battle.battle import Battle, open_battles
from rules.battle.decisions import Decision, asking
from rules.battle.draw_offers import draw_offer, yet_to_accept
from rules.battle.orders.calls import CallForOrders, call_event, waited_for
from rules.campaign.events import Owed
from rules.campaign.fleet.assignments import Assign, captains_to_place
from rules.campaign.fleet.point_awards import Share
from rules.campaign.games import GAMES
from rules.campaign.proposals import Proposal
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.todo import is_asked_for_fleet_orders
from rules.campaign.teams.disputes import open_disputes
from rules.core.english import count, listed
from rules.core.participants import Player
from rules.core.ships import Ship, answering_for, fleet
from rules.core.state import Campaign
from rules.core.todo import TodoItem
from rules.officers.cultures import ref
from rules.officers.officer import Officer
from rules.officers.points_and_promotion import offer_of_admiral


def todo_items(campaign: Campaign, user: int, now: datetime) -> Iterator[TodoItem]:
    for decision in campaign.all(Decision):
        if mine := [asked for asked in decision.open if asked.player == user]:
            battle = campaign.get(Battle, decision.battle)
            yield TodoItem(f"a decision in {battle.name}", asking(campaign, decision, user, mine))
    for call in campaign.all(CallForOrders):
        battle = campaign.get(Battle, call.battle)
        if user in waited_for(campaign, call, now):
            yield TodoItem(f"orders for turn {call.turn} of {battle.name}", call_event(campaign, call, ()))
    for proposal in campaign.all(Proposal):
        if user in (member.id for member in proposal.answered_by(campaign)):
            yield TodoItem(f"an answer to {proposal.mover.name}", proposal.announcement())
    yield from _rulings(campaign, user)
    if (side := campaign.side_of(user)) is not None:
        for battle in open_battles(campaign):
            if side in yet_to_accept(campaign, battle):
                yield TodoItem(f"an answer to the offer of a draw in {battle.name}", draw_offer(campaign, battle))
        yield from _careers(campaign, side)
        ships = [ship for ship in fleet(campaign, side) if answering_for(campaign, ship, now) == user]
        yield from _pools(campaign, ships)
        for game in GAMES.values():
            yield from game.todo_items(campaign, ships)


def _rulings(campaign: Campaign, user: int) -> Iterator[TodoItem]:
    if campaign.info.is_umpire(user):
        for dispute in open_disputes(campaign):
            yield TodoItem(f"a ruling on {dispute.by.name}'s dispute", dispute.announcement())


def _careers(campaign: Campaign, side: int) -> Iterator[TodoItem]:
    for officer in campaign.all(Officer):
        if officer.side == side and officer.offered_admiral and officer.serving:
            offer = offer_of_admiral(campaign, officer)
            yield TodoItem(f"an answer for {ref(campaign, officer).name}", offer, betrays_orders=True)
    for captain, default, open in captains_to_place(campaign, side):
        ship = default if default in open else open[0]
        yield TodoItem(
            f"a ship for {ref(campaign, captain).name}, who otherwise takes {default.name}",
            shortcut=(f"{captain.name} takes {ship.name}", Assign(officer=f"#{captain.id}", ship=f"#{ship.id}")),
            betrays_orders=True,
        )


def _pools(campaign: Campaign, ships: list[Ship]) -> Iterator[TodoItem]:
    crewed = {officer.ship for officer in campaign.all(Officer)}
    if pools := [ship for ship in ships if ship.pool and ship.id in crewed and ship.battle is None]:
        points = count(sum(ship.pool for ship in pools), "point")
        names = listed((f"{ship.name} {ship.pool}" for ship in pools), most=6)
        share = ("Share evenly", Share(ship="all"))
        yield TodoItem(f"{points} to share among the crews ({names})", shortcut=share, betrays_orders=True)


def owed(campaign: Campaign, now: datetime) -> tuple[Owed, ...]:
    """Everyone who is here and owes something."""
    players = (player for player in campaign.all(Player) if player in campaign.present(player.side, now))
    debts = ((player, owed_by(campaign, player.id, now)) for player in players)
    return tuple(
        Owed(
            player=player.id,
            name=player.name,
            chores=tuple(item.text for item in items),
            asked=tuple(item.text for item in items if item.question and not item.betrays_orders),
        )
        for player, items in debts
        if items
    )


def owed_by(campaign: Campaign, user: int, now: datetime) -> tuple[TodoItem, ...]:
    """As much of it as may be said in public."""
    star_map, waiting, side = campaign.find(StarMap, 0), todo_items(campaign, user, now), campaign.side_of(user)
    if not (side and star_map and star_map.home_of(side)):
        return tuple(waiting)
    asked = (TodoItem("fleet orders"),) if is_asked_for_fleet_orders(campaign, side, user) else ()
    return (*asked, *(todo_item for todo_item in waiting if not todo_item.betrays_orders))
