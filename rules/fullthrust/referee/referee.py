"""The Full Thrust referee as the campaign sees it."""

from collections.abc import Sequence

from rules.battle.agenda import Step
from rules.battle.battle import Battle, ships_in
from rules.battle.battlefield import Battlefield, Start
from rules.battle.calls import Call
from rules.battle.clerk import Clerk
from rules.battle.events import TurnFought
from rules.battle.refused import RefusedLines
from rules.battle.seats import COMPUTER
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.core.words import listed
from rules.fullthrust.referee import phases
from rules.fullthrust.referee.captain import Captain
from rules.fullthrust.referee.charting import charted
from rules.fullthrust.referee.checking import danger_to, nearest_legal
from rules.fullthrust.referee.craft.craft import Craft
from rules.fullthrust.referee.craft.hangars import embark
from rules.fullthrust.referee.deployment import deploy, place
from rules.fullthrust.referee.firing import OpenFire
from rules.fullthrust.referee.orders import line_of, order_of
from rules.fullthrust.referee.sensors import draw_veils
from rules.fullthrust.referee.sheets import FullThrustClerk
from rules.fullthrust.referee.splash import reckon_splash
from rules.fullthrust.referee.theatre import Position, Theatre
from rules.fullthrust.referee.turn import CallForMovement, Manoeuvre, MoveLate, call_for_the_turn
from rules.fullthrust.vessel import Vessel


class FullThrustReferee:
    clerk: type[Clerk] = FullThrustClerk

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        return None

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        return all([campaign.find(Theatre, battle.id), *(campaign.find(Position, id) for id in battle.ships)])

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        place(draft, ship, start)

    def line(self, view: View, ship: Ship) -> str:
        return line_of(view, ship, order_of(view, ship))

    def warnings(self, view: View, call: Call, ship: Ship) -> Sequence[str]:
        return [f"{ship.name}: {danger}."] if (danger := danger_to(view, call, ship)) else []

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        deploy(draft, battle, field)
        embark(draft, battle)
        draw_veils(draft, battle)
        systems = (system for ship in ships_in(draft, battle) for system in draft.get(Vessel, ship.id).design.systems)
        idle = dict.fromkeys(s.name for s in systems if not s.known)
        if idle:
            draft.announce(
                f"The referee does not know these systems, which only roll at thresholds: {listed(idle, most=12)}."
            )
        draft.emit(charted(draft, battle, "deployment"))
        call_for_the_turn(draft, battle)

    def stand_in(self, draft: Draft, call: Call, ships: Sequence[Ship]) -> None:
        for side in dict.fromkeys(ship.side for ship in ships):
            clerk = FullThrustClerk(draft, call, COMPUTER, side)
            wishes = list(Captain(clerk.view, call).orders([ship for ship in ships if ship.side == side]))
            for ship, order in wishes:
                # By number, since the computer has no reason to risk a name that reads as an order.
                line = line_of(clerk.view, ship, nearest_legal(draft, call, ship, order), by_number=True)
                clerk.take_down(line)

    def heading(self, campaign: Campaign, call: Call) -> TurnFought:
        battle = campaign.get(Battle, call.battle)
        opening = None if battle.joined else charted(campaign, battle, "deployment").chart
        part = "" if call.asks == phases.WHOLE_TURN else call.asks
        return TurnFought(name=battle.name, turn=battle.turn, part=part, opening=opening)

    def resolve(self, call: Call) -> Sequence[Step]:
        steps: dict[str, list[Step]] = {
            phases.WHOLE_TURN: [OpenFire(), Manoeuvre()],
            phases.FIRE: [OpenFire(), CallForMovement()],
            phases.MOVEMENT: [Manoeuvre()],
            phases.LATE_MOVES: [MoveLate(ships=call.ships)],
        }
        return steps[call.asks]

    def clear(self, draft: Draft, battle: Battle) -> None:
        reckon_splash(draft, battle)
        for craft in (craft for craft in draft.all(Craft) if craft.battle == battle.id):
            draft.drop(Craft, craft.id)
        draft.drop(Theatre, battle.id)
        for id in battle.ships:
            draft.drop(Position, id)
            draft.drop(RefusedLines, id)
