"""Ships and designs, as pages to look at."""

from collections.abc import Iterator

from bot.messages.post import Post
from bot.messages.referee import place_of
from bot.messages.roster import officer_line
from bot.messages.starcruiser import cruiser_sheet
from bot.messages.starmap import place_on_the_map
from bot.messages.starships import StarshipSheet, power_sealed, readings_of, starship_effects, starship_sheet
from bot.messages.text import bold, headed, lines, paragraphs, plain
from bot.messages.vessels import ShipSheet, as_scanned, vessel_sheet
from rules.battle.battle import Battle
from rules.battle.calls import Sheet
from rules.battle.standing import StandingOrders
from rules.campaign.games import game_of
from rules.campaign.week import duty_of
from rules.core.charter import Player, Side
from rules.core.model import Tagged
from rules.core.ships import Design, Ship
from rules.core.state import View
from rules.core.words import count
from rules.fasa.design import FasaDesign
from rules.fasa.starship import Starship
from rules.fullthrust.alert import title
from rules.fullthrust.design import FullThrustDesign
from rules.fullthrust.hand import Hand
from rules.fullthrust.referee.charting import remark_on
from rules.fullthrust.referee.craft.craft import Craft
from rules.fullthrust.referee.theatre import Position
from rules.fullthrust.vessel import Alert, Scan, Vessel
from rules.officers.officer import aboard
from rules.starcruiser.cruiser import Cruiser
from rules.starcruiser.design import CruiserDesign
from rules.starcruiser.hexes import motion_shown
from rules.starcruiser.referee.records import Bridge


def ship_line(view: View, ship: Ship) -> str:
    state = "" if ship.active else f", {ship.state}"
    place = f"; {where}" if ship.active and (where := whereabouts(view, ship)) else ""
    return f"{bold(ship.name)} ({plain(_design_of(view, ship))}): {game_of(ship).condition(view, ship)}{state}{place}"


def _design_of(view: View, ship: Ship) -> str:
    vessel = view.find(Vessel, ship.id)
    return "unidentified" if vessel and vessel.known is Scan.CONTACT else ship.design


def whereabouts(view: View, ship: Ship) -> str:
    if bridge := view.find(Bridge, ship.id):
        return motion_shown(bridge.at, bridge.course, bridge.speed)
    position, vessel = view.find(Position, ship.id), view.find(Vessel, ship.id)
    if position is None:
        return title(vessel.alert) if vessel and vessel.alert is not Alert.RED else ""
    if position.returns_on:
        return f"off the table until the end of turn {position.returns_on}"
    place = place_of(position.at, position.course, position.velocity)
    return "; ".join(filter(None, (place, plain(remark_on(view, position)))))


def _duties(view: View, ship: Ship) -> list[str]:
    battle, owner = view.find(Battle, ship.battle), view.find(Player, ship.owner)
    if not ship.afloat:
        return []
    duty = duty_of(view, ship)
    doing = [f"in {plain(battle.name)}"] if battle else [place_on_the_map(view, ship), duty and f"this week: {duty}"]
    return [
        *filter(None, doing),
        *([f"pool {ship.pool}"] if ship.pool else []),
        *([f"owned by {plain(owner.name)}"] if owner else []),
    ]


def ship_list(view: View, only: Side | None) -> list[Post]:
    fleets = (
        headed(
            plain(side.name),
            (
                "; ".join([ship_line(view, ship), *_duties(view, ship)])
                for ship in sorted(view.all(Ship), key=lambda ship: not ship.afloat)
                if ship.side == side.id
            ),
        )
        for side in ([only] if only else view.all(Side))
    )
    return [Post(paragraphs(*fleets) or "No ships yet. `/ship commission` builds one.", title="Fleets")]


def effects_on(view: View, ship: Ship) -> Iterator[str]:
    if starship := view.find(Starship, ship.id):
        yield from starship_effects(view, starship, weapons=False)
    vessel = view.find(Vessel, ship.id)
    effects = vessel.effects if vessel else ()
    for effect in dict.fromkeys(effects):
        times = f" ×{effects.count(effect)}" if effects.count(effect) > 1 else ""
        yield plain(effect.text) + times + (f" ({effect.duration})" if effect.duration else "")


def sealed_on(view: View, ship: Ship) -> Iterator[str]:
    """Nothing, unless the view is of the ship's own side."""
    hand, standing = view.find(Hand, ship.id), view.find(StandingOrders, ship.id)
    if view.find(Sheet, ship.id) and (referee := game_of(ship).referee):
        yield f"Orders: `{referee.line(view, ship)}`"
    yield from power_sealed(view, ship)
    for craft in view.all(Craft):
        if craft.mother == ship.id and (mission := craft.mission):
            quarry = view.find(Ship, mission.ship)
            task = f"{mission.task} {plain(quarry.name)}" if quarry else mission.task
            yield f"{craft.tag}{', still aboard' * craft.aboard}: {task}"
    for card in hand.cards if hand else ():
        yield f"Kept card {bold(card.name)}: {plain(card.text)}"
    for order in standing.orders if standing else ():
        reserve = f", holding back {count(order.reserve, 'action')}" if order.reserve else ""
        yield f"Standing order `{order.reaction}`: {order.policy}{reserve}"


def _scanned_page(view: View, ship: Ship, vessel: Vessel) -> Post:
    return Post(
        paragraphs(
            lines(plain(f"{view.side_name(ship.side)} · {_design_of(view, ship)}"), whereabouts(view, ship)),
            *as_scanned(ship, vessel),
            headed("In effect", effects_on(view, ship)),
            "The rest of its sheet is hidden until it is scanned: see `/rule sensors`.",
        ),
        title=plain(ship.name),
    )


def _facts(design: Design) -> str:
    if isinstance(design, FullThrustDesign):
        return f"{design.ship_class}, {design.edition.label}, mass {design.mass}, {design.points} points"
    return f"{'FASA' if isinstance(design, FasaDesign) else 'Star Cruiser'}, {design.points} points"


def _sheet_text(sheet: Vessel | Cruiser | Starship) -> str:
    if isinstance(sheet, Vessel):
        return vessel_sheet(sheet)
    return cruiser_sheet(sheet) if isinstance(sheet, Cruiser) else starship_sheet(sheet)


def _picture(view: View, ship: Ship, subtitle: str, sheet: Vessel | Cruiser | Starship) -> Tagged | None:
    if isinstance(sheet, Starship):
        fighting, readings = ship.active and ship.battle is not None, readings_of(view, ship)
        return StarshipSheet(title=ship.name, subtitle=subtitle, starship=sheet, in_battle=fighting, readings=readings)
    return ShipSheet(title=ship.name, subtitle=subtitle, vessel=sheet) if isinstance(sheet, Vessel) else None


def ship_page(view: View, ship: Ship) -> list[Post]:
    sheet = view.find(Vessel, ship.id) or view.find(Starship, ship.id) or view.get(Cruiser, ship.id)
    if isinstance(sheet, Vessel) and sheet.known < Scan.DAMAGE:
        return [_scanned_page(view, ship, sheet)]
    side, state = view.side_name(ship.side), "" if ship.active else f" · {ship.state}"
    subtitle = f"{side} · {ship.design}{state}"
    return [
        Post(
            paragraphs(
                lines(
                    f"{plain(subtitle)} ({plain(_facts(sheet.design))})",
                    "; ".join(_duties(view, ship)),
                    whereabouts(view, ship),
                ),
                _sheet_text(sheet),
                headed("In effect", effects_on(view, ship)),
                headed("Officers", (officer_line(view, officer) for officer in aboard(view, ship.id))),
                headed("Sealed", sealed_on(view, ship)),
            ),
            title=plain(ship.name),
            picture=_picture(view, ship, subtitle, sheet),
        )
    ]


def design_page(design: Design) -> list[Post]:
    head = f"{plain(_facts(design))}; {count(design.berths, 'berth')}"
    if isinstance(design, CruiserDesign):
        return [Post(lines(head, cruiser_sheet(Cruiser(id=0, design=design, cq=design.cq))), title=plain(design.name))]
    if isinstance(design, FasaDesign):
        built = StarshipSheet(title=design.name, subtitle=_facts(design), starship=Starship.built(0, design))
        return [Post(lines(_facts(design), starship_sheet(built.starship)), title=plain(design.name), picture=built)]
    assert isinstance(design, FullThrustDesign)
    vessel = Vessel(id=0, design=design)
    picture = ShipSheet(title=design.name, subtitle=_facts(design), vessel=vessel)
    return [Post(lines(head, vessel_sheet(vessel)), title=plain(design.name), picture=picture)]
