"""Deployment on hexes, and the turns of searching before there is any contact."""

from collections.abc import Sequence

from rules.battle.approach.approach import Approach
from rules.battle.approach.deployment import Deployable, Deployment, Speed
from rules.battle.battle import Battle, battle_of
from rules.battle.maps.hex_map_view import HexMapShown
from rules.battle.maps.hexes import Hex, ahead, turned
from rules.battle.orders.calls import CallForOrders
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.carriers import carry_all
from rules.starcruiser.events import DecoyDestroyed, LasersFired
from rules.starcruiser.orders.intents import plot_intents
from rules.starcruiser.orders.model import move_end, move_limits, order_of
from rules.starcruiser.records import HexPosition, contacts_of

ABREAST = 2
FLANK = 6
"""Hexes from the direct line."""


class StarCruiserApproach(Approach):
    usual = Deployment(speed="slow")

    def deployable(self, view: View, ship: Ship) -> Deployable | None:
        """A side that moves second may deploy until then, unless it has met the enemy."""
        position, battle = view.find(HexPosition, ship.id), battle_of(view, ship)
        if position is None or position.deployable is None or not ship.active:
            return None
        plot = contacts_of(view, battle.id, ship.side)
        met = battle.joined and (position.fired_on or plot.contacts or plot.blips)
        return None if met else position.deployable

    def starting_speed(self, view: View, ship: Ship, speed: Speed) -> int:
        most = move_limits(view, ship).limits.max_speed
        return {"slow": 0, "cruising": (most + 1) // 2, "fast": most}[speed]

    def deploy(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship], deployment: Deployment) -> None:
        """Nobody looks again until the next detection phase, so trying a flank scouts nothing."""
        for ship in ships:
            position = draft.get(HexPosition, ship.id)
            if place := position.deployable:
                at = _hex_for(place, deployment)
                speed = self.starting_speed(View(draft, 0, ship.side), ship, deployment.speed)
                draft.update(position, at=at, start=at, speed=speed, deployable=place.replace(chosen=deployment))
        carry_all(draft, draft.get(Battle, call.battle))
        plot_intents(draft, draft.get(Battle, call.battle), ())

    def computers_deployment(self, view: View, ships: Sequence[Ship]) -> Deployment:
        """It has an enemy to find, so it comes under way."""
        return self.usual if view.options.computer == "cadet" else Deployment(speed="cruising")

    def end_deployment(self, draft: Draft, call: CallForOrders) -> None:
        sides = {ship.side for ship in draft.each(Ship, call.ships)}
        for position in draft.each(HexPosition, draft.get(Battle, call.battle).ships):
            if position.deployable and position.side in sides:
                draft.update(position, deployable=None)

    def is_quiet(self, draft: Draft, call: CallForOrders) -> bool:
        """Never against other players, who would learn from it whether they had been detected."""
        battle, side = draft.get(Battle, call.battle), draft.get(Ship, call.ships[0]).side
        if any(draft.players(other) for other in battle.sides if other != side):
            return False
        view = View(draft, 0, side)
        plot = contacts_of(view, battle.id, side)
        if plot.live_blips or any(not contact.lost_on for contact in plot.contacts):
            return False
        if any(isinstance(event, LasersFired | DecoyDestroyed) and event.seen_by(0, side) for event in draft.events):
            return False
        return all(_is_on_its_way(view, ship) for ship in view.each(Ship, call.ships) if ship.active)

    def join_pictures(self, draft: Draft) -> None:
        """Each side has only the last of its plots."""
        last = {event.audience: event for event in draft.events if isinstance(event, HexMapShown)}
        draft.events[:] = (e for e in draft.events if not isinstance(e, HexMapShown) or e is last[e.audience])


def _is_on_its_way(view: View, ship: Ship) -> bool:
    """One that has arrived, or has missiles or drones out, wants orders."""
    position = view.get(HexPosition, ship.id)
    if position.aboard:
        return True
    return not position.remotes and move_end(view, ship, order_of(view, ship))[0] != position.at


def _hex_for(place: Deployable, deployment: Deployment) -> Hex:
    """A line runs up and down the map."""
    start = place.start
    across, astern = deployment.station(place.number)
    if deployment.formation == "line":
        at = int(place.usual.at[0]), int(place.usual.at[1])
    else:
        at = ahead((int(start.at[0]), int(start.at[1]) + across * ABREAST), turned(start.course, 3), astern * ABREAST)
    if start.course in (12, 6):
        return at[0] + FLANK * deployment.to_starboard * (1 if start.course == 12 else -1), at[1]
    return at[0], at[1] + FLANK * deployment.to_starboard * (1 if start.course > 6 else -1)
