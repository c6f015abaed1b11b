"""The Star Cruiser referee as the campaign sees it."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.battle.agenda import Step
from rules.battle.approach.approach import Approach
from rules.battle.approach.deployment import Deployable
from rules.battle.battle import Battle, battle_of, ships_in
from rules.battle.control import COMPUTER
from rules.battle.events import TurnFought
from rules.battle.maps.hexes import COURSES, ahead, course_to, turned
from rules.battle.orders.calls import CallForOrders, Order
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.preview import Preview
from rules.battle.orders.refused_lines import RefusedLines
from rules.battle.referee import OrdersToCommand
from rules.battle.setup import Battlefield, Start, abreast
from rules.battle.teams import team_name, teams_among
from rules.core.choices import Menu
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.starcruiser.ai import StarCruiserAI
from rules.starcruiser.choices.chooser import HexChooser
from rules.starcruiser.choices.menus import fleet_menus, menus_for
from rules.starcruiser.choices.summary import situation_of, summary_of
from rules.starcruiser.combat.carriers import carry, stow
from rules.starcruiser.events import IntruderChosen, MovingOrderSet, PlacedOnHex, TablesChosen
from rules.starcruiser.kafer_disclosure import disclose_waking
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.orders.entry import StarCruiserOrderEntry
from rules.starcruiser.orders.intents import USUAL_START, plot_intents
from rules.starcruiser.orders.model import StarCruiserOrder, line_of, order_of
from rules.starcruiser.orders.preview import preview, require_known
from rules.starcruiser.records import HexPosition, KnownContacts, StarCruiserBattle, contacts_of
from rules.starcruiser.season import cut_power_of_the_unready
from rules.starcruiser.sensors.blips import BlipTracks
from rules.starcruiser.sensors.detection import Detection
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of
from rules.starcruiser.turn.approach import ABREAST, StarCruiserApproach
from rules.starcruiser.turn.chit_draw import Cup, form_squadrons
from rules.starcruiser.turn.fleet_commanders import flagship, picks_left
from rules.starcruiser.turn.sequence import Activate, open_the_turn

CENTRE = (0, 0)


def _usual_starts(teams: int) -> Iterator[Start]:
    """Evenly round the centre, and facing it. More than six stand further out, to keep as far apart."""
    if teams == 2:
        places = [((-USUAL_START, 0), 2), ((USUAL_START, 0), 8)]
    else:
        radius = ceil(USUAL_START * max(1, teams / len(COURSES)))
        ring = [ahead(ahead(CENTRE, c, radius), turned(c, 2), n) for c in (8, 10, 12, 2, 4, 6) for n in range(radius)]
        places = [(at := ring[n * len(ring) // teams], course_to(at, CENTRE)) for n in range(teams)]
    return (Start(name="", at=at, course=course, velocity=0, by_default=True) for at, course in places)


def _position(ship: Ship, start: Start, file: int = 0) -> HexPosition:
    """Further ships of a side stand above and below the first."""
    if start.course not in COURSES or any(part % 1 for part in start.at):
        raise Refusal(
            f"{ship.name} sails on hexes, so it needs whole numbers for x and y, "
            f"and a course of {listed(map(str, COURSES), 'or')}."
        )
    at = int(start.at[0]), int(start.at[1]) + abreast(file) * ABREAST
    position = HexPosition(id=ship.id, side=ship.side, at=at, start=at, course=start.course, speed=start.velocity)
    deployable = Deployable(side=ship.side, start=start, number=file, usual=start.replace(at=at))
    return position.replace(deployable=deployable) if start.by_default else position


class StarCruiserReferee:
    order_entry: type[OrderEntry] = StarCruiserOrderEntry
    approach: Approach = StarCruiserApproach()

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        return None

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        plotted = {plot.side for plot in campaign.all(KnownContacts) if plot.battle == battle.id}
        placed = all(campaign.find(HexPosition, id) for id in battle.ships)
        return placed and plotted == set(battle.sides) and bool(campaign.find(StarCruiserBattle, battle.id))

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        """Neither side remembers what it saw of the table before."""
        battle, position = battle_of(draft, ship), draft.put(_position(ship, start))
        carry(draft, ship)
        stow(draft, ship, anywhere=False)
        draft.drop(BlipTracks, battle.id)
        for id in battle.ships:
            draft.update(draft.get(HexPosition, id), has_detected=False)
        for side in battle.sides:
            draft.update(contacts_of(draft, battle.id, side), contacts=(), blips=(), decoys=())
        Detection(draft, battle).mark_plots()
        plot_intents(draft, battle, ())
        motion = position.at, position.course, position.speed
        draft.emit(
            PlacedOnHex(ship=ship.ref), PlacedOnHex(audience=Audience(sides=(ship.side,)), ship=ship.ref, motion=motion)
        )

    def order(self, view: View, ship: Ship) -> StarCruiserOrder:
        return order_of(view, ship)

    def preview(self, view: View, call: CallForOrders, ship: Ship, order: Order) -> Preview:
        return preview(view, call, ship, order)

    def choices(self, view: View, call: CallForOrders, ship: Ship, set_orders: OrdersToCommand) -> Sequence[Menu]:
        require_known(view, ship)
        return menus_for(HexChooser(view, call, ship, set_orders))

    def fleet_choices(
        self, view: View, call: CallForOrders, ships: Sequence[Ship], set_orders: OrdersToCommand
    ) -> Sequence[Menu]:
        for ship in ships:
            require_known(view, ship)
        return fleet_menus([HexChooser(view, call, ship, set_orders) for ship in ships])

    def summary(self, view: View, call: CallForOrders, ship: Ship) -> str:
        require_known(view, ship)
        return summary_of(view, call, ship)

    def situation(self, view: View, call: CallForOrders, ship: Ship) -> str:
        require_known(view, ship)
        return situation_of(view, call, ship)

    def line(self, view: View, ship: Ship) -> str:
        return line_of(view, ship, order_of(view, ship))

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        """The Intruder is the side that the scenario places first, or else the older."""
        if field.bodies:
            raise Refusal("That scenario has asteroids or planets, and a Star Cruiser map has none.")
        by_side, by_ship = ({fold(start.name): start for start in starts} for starts in (field.sides, field.ships))
        listing = [*by_side, *(fold(draft.side_name(side)) for side in battle.sides)]
        sides = sorted(battle.sides, key=lambda side: listing.index(fold(draft.side_name(side))))
        teams = teams_among(draft, battle.id, sides)
        for team, usual in zip(teams, _usual_starts(len(teams)), strict=True):
            for side in team:
                draft.put(KnownContacts(id=draft.new_id(), side=side, battle=battle.id))
            for file, ship in enumerate(ship for ship in ships_in(draft, battle) if ship.side in team):
                own, start = by_ship.get(fold(ship.name)), by_side.get(fold(draft.side_name(ship.side)), usual)
                draft.put(_position(ship, own) if own else _position(ship, start, file))
                draft.update(draft.get(StarCruiserShip, ship.id), kept_by=ship.side)
        for ship in ships_in(draft, battle):
            stow(draft, ship, anywhere=fold(ship.name) not in by_ship)
        cut_power_of_the_unready(draft, battle, field)
        others, blips = tuple(team[0] for team in teams[2:]), draft.options.of(StarCruiserOptions).blips
        draft.put(StarCruiserBattle(id=battle.id, intruder=sides[0], native=teams[1][0], others=others, blips=blips))
        draft.emit(TablesChosen(name=tables_of(draft).name))
        if draft.options.of(StarCruiserOptions).turn_mode == "chits":
            form_squadrons(draft, battle)
        elif others:
            draft.emit(MovingOrderSet(team_names=tuple(team_name(draft, battle.id, team[0]) for team in teams)))
        else:
            draft.emit(IntruderChosen(side=sides[0], side_name=team_name(draft, battle.id, sides[0])))
        open_the_turn(draft, battle)

    def give_ai_orders(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> None:
        if not ships:
            return
        order_entry = StarCruiserOrderEntry(draft, call, COMPUTER, ships[0].side)
        for ship in ships:
            order_entry.set_order(ship, StarCruiserAI(order_entry.view, order_entry.battle, ship).order())
        _pick_own_squadron(draft, order_entry.battle, ships)

    def heading(self, campaign: Campaign, call: CallForOrders) -> TurnFought:
        return TurnFought(
            name=campaign.get(Battle, call.battle).name, turn=call.turn, part=call.asks, squadron=call.squadron
        )

    def resolve(self, call: CallForOrders) -> Sequence[Step]:
        return [Activate(ships=call.ships)]

    def clear(self, draft: Draft, battle: Battle) -> None:
        disclose_waking(draft, battle)
        for side in battle.sides:
            draft.drop(KnownContacts, contacts_of(draft, battle.id, side).id)
        draft.drop(StarCruiserBattle, battle.id)
        draft.drop(BlipTracks, battle.id)
        for id in battle.ships:
            draft.drop(HexPosition, id)
            draft.drop(RefusedLines, id)


def _pick_own_squadron(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> None:
    """As fleet commander, the computer moves its own squadron again when there is an enemy in sight."""
    cup, plot = draft.find(Cup, battle.id), contacts_of(draft, battle.id, ships[0].side)
    flag = flagship(draft, cup, plot.side) if cup and picks_left(draft, cup, plot.side) else None
    in_sight = any(contact.ship and not contact.lost_on for contact in plot.contacts)
    if cup and flag and in_sight and any(ship.id == flag.id for ship in ships):
        draft.update(plot, pick=cup.acted[-1])
